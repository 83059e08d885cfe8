#include "host/report/report.h"

void report_count_distances(int64_t counts[JUDGE_BINS], const json_t *output) {
    const json_t *histogram = json_object_get(output, "ulp_histogram");
    for (int32_t bin = 0; bin < JUDGE_BINS; bin++) {
        counts[bin] += record_integer(histogram, judge_bin_name(bin));
    }
}

static bool has_flushed(const json_t *record) {
    const json_t *sites = json_object_get(record, "sites");
    bool flushed = false;
    for (size_t i = 0; i < json_array_size(sites); i++) {
        flushed = flushed || record_site_flushed(json_array_get(sites, i));
    }
    return flushed;
}

void report_count(report_totals *totals, json_t *record) {
    totals->cases++;
    totals->by_status[record_status_of(record)]++;
    totals->seconds += record_number(record, "seconds");
    if (record_failed_as_expected(record)) {
        return;
    }
    const char *name = NULL;
    const json_t *output = NULL;
    totals->remarked += record_has_remarks(record) ? 1 : 0;
    totals->flushing += has_flushed(record) ? 1 : 0;
    json_object_foreach(json_object_get(record, "outputs"), name, output) {
        report_count_distances(totals->distances, output);
    }
}
