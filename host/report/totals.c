#include "host/report/report.h"

static bool has_flushed(const case_result *result) {
    AIV_EACH(const result_site, site, result->sites) {
        if (result_site_flushed(&site->info)) {
            return true;
        }
    }
    return false;
}

void report_count(report_totals *totals, const case_result *result) {
    totals->cases++;
    totals->by_status[result->status]++;
    totals->seconds += result->seconds;
    if (result_failed_as_expected(result)) {
        return;
    }
    totals->remarked += result_has_remarks(result) ? 1 : 0;
    totals->flushing += has_flushed(result) ? 1 : 0;
    AIV_EACH(const result_output, output, result->outputs) {
        for (int32_t bin = 0; bin < JUDGE_BINS; bin++) {
            totals->distances[bin] += output->verdict.histogram[bin];
        }
    }
}
