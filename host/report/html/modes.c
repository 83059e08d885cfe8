/* The site-by-mode table. */
#include "host/report/html/html.h"

#include <string.h>

static const aiv_algo cheapest_first[] = {AIV_INTRINSIC,
                                          AIV_PRECISION_1ULP_FTZ_TRUE,
                                          AIV_DIFF_COMPENSATION,
                                          AIV_PRECISION_0ULP_FTZ_TRUE,
                                          AIV_PRECISION_1ULP_FTZ_FALSE,
                                          AIV_FAST_INVERSE,
                                          AIV_PRECISION_0ULP_FTZ_FALSE};

enum { MODE_COUNT = sizeof cheapest_first / sizeof cheapest_first[0] };

typedef struct columns {
    const char *algos[MODE_COUNT];
    size_t count;
} columns;

static const json_t *outcome_of(const json_t *detail, const char *algo) {
    size_t i = 0;
    const json_t *outcome = NULL;
    json_array_foreach(json_object_get(detail, "modes"), i, outcome) {
        if (strcmp(record_text(outcome, "algo"), algo) == 0) {
            return outcome;
        }
    }
    return NULL;
}

/* The modes that some site has. */
static columns columns_of(const json_t *details) {
    columns used = {0};
    for (size_t mode = 0; mode < MODE_COUNT; mode++) {
        const char *algo = aiv_algo_name(cheapest_first[mode]);
        bool is_used = false;
        for (size_t i = 0; i < json_array_size(details); i++) {
            is_used = is_used || outcome_of(json_array_get(details, i), algo) != NULL;
        }
        if (is_used) {
            used.algos[used.count++] = algo;
        }
    }
    return used;
}

static void write_cell(FILE *stream, const json_t *detail, const char *algo) {
    const json_t *outcome = outcome_of(detail, algo);
    if (outcome == NULL) {
        html_printf(stream, "<td class=\"none\">&ndash;");
        return;
    }
    const bool passed = json_is_true(json_object_get(outcome, "passed"));
    const bool chosen = strcmp(record_text(detail, "algo"), algo) == 0;
    html_printf(stream, "<td class=\"%s\"><b>%s</b> <small>%s ULP, %s cycles</small>",
                chosen ? "chosen" : (passed ? "passes" : "fails"),
                chosen ? "use" : (passed ? "passes" : "fails"),
                html_ulp_text(record_number(outcome, "max_ulp")).text,
                html_count_text(record_number(outcome, "site_cycles")).text);
}

static void write_row(FILE *stream, const json_t *detail, const columns *used) {
    const char *file = record_text(detail, "file");
    const char *slash = strrchr(file, '/');
    html_printf(stream, "<tr><th scope=\"row\">%s <small>%s, %s:%jd</small>",
                record_text(detail, "site"), record_text(detail, "instruction"),
                slash != NULL ? slash + 1 : file, record_integer(detail, "line"));
    for (size_t i = 0; i < used->count; i++) {
        write_cell(stream, detail, used->algos[i]);
    }
}

void html_mode_table(FILE *stream, const json_t *advice) {
    const json_t *details = json_object_get(advice, "details");
    const columns used = columns_of(details);
    html_printf(stream, "<table class=\"modes\"><tr><th>Site");
    for (size_t i = 0; i < used.count; i++) {
        html_printf(stream, "<th>%s", used.algos[i]);
    }
    for (size_t i = 0; i < json_array_size(details); i++) {
        write_row(stream, json_array_get(details, i), &used);
    }
    html_printf(stream, "</table>\n");
}
