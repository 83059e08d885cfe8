/* The site-by-mode table. */
#include "host/report/html/html.h"
#include "host/report/text.h"

#include <string.h>

static const aiv_algo cheapest_first[] = {AIV_INTRINSIC,
                                          AIV_PRECISION_1ULP_FTZ_TRUE,
                                          AIV_DIFF_COMPENSATION,
                                          AIV_PRECISION_0ULP_FTZ_TRUE,
                                          AIV_PRECISION_1ULP_FTZ_FALSE,
                                          AIV_FAST_INVERSE,
                                          AIV_PRECISION_0ULP_FTZ_FALSE};

enum { MODE_COUNT = sizeof cheapest_first / sizeof cheapest_first[0] };

static const advice_outcome *outcome_of(const advice_site *site, aiv_algo algo) {
    AIV_EACH(const advice_outcome, outcome, site->modes) {
        if (outcome->algo == algo) {
            return outcome;
        }
    }
    return NULL;
}

static bool has_column(const advice *a, aiv_algo algo) {
    bool is_used = false;
    AIV_EACH(const advice_site, site, a->sites) {
        is_used = is_used || outcome_of(site, algo) != NULL;
    }
    return is_used;
}

static void write_cell(FILE *stream, const advice_site *site, aiv_algo algo) {
    const advice_outcome *outcome = outcome_of(site, algo);
    if (outcome == NULL) {
        html_printf(stream, "<td class=\"none\">&ndash;");
        return;
    }
    const bool passed = outcome->failure == NULL;
    const bool chosen = site->info.algo == algo;
    html_printf(stream,
                "<td class=\"%s\"><b>%s</b> <small>%s of tolerance</small><br><small>%s ULP, %s "
                "cycles</small>",
                chosen ? "chosen" : (passed ? "passes" : "fails"),
                chosen ? "use" : (passed ? "passes" : "fails"),
                text_share(outcome->tolerance_used).text, html_ulp_text(outcome->max_ulp).text,
                html_count_text(outcome->site_cycles).text);
    if (outcome->integers > 0) {
        html_printf(stream, "<br><small>%s flipped</small>",
                    html_count_text((double)outcome->flipped).text);
    }
}

static void write_row(FILE *stream, const advice *a, const advice_site *site) {
    const aiv_site_report *info = &site->info;
    html_printf(stream, "<tr><th scope=\"row\">%s <small>%s, ", info->name,
                result_instruction_name(info->math, a->is_ascend_c));
    if (site->stack.count > 0) {
        html_printf(stream, "%s</small>", site->stack.items[0].function);
    } else {
        html_printf(stream, "%s:%d</small>", basename(info->at.file), (int)info->at.line);
    }
    for (size_t i = 0; i < MODE_COUNT; i++) {
        if (has_column(a, cheapest_first[i])) {
            write_cell(stream, site, cheapest_first[i]);
        }
    }
}

void html_mode_table(FILE *stream, const advice *a) {
    html_printf(stream, "<table class=\"modes\"><tr><th>Site");
    for (size_t i = 0; i < MODE_COUNT; i++) {
        if (has_column(a, cheapest_first[i])) {
            html_printf(stream, "<th>%s", aiv_algo_name(cheapest_first[i]));
        }
    }
    AIV_EACH(const advice_site, site, a->sites) {
        write_row(stream, a, site);
    }
    html_printf(stream, "</table>\n");
}
