/* The JSON report: one case to a line. */
#include "host/report/report.h"

#include "host/report/json/json.h"

static void add_case(FILE *body, const case_result *result, int64_t index) {
    json_t *shown = case_as_json(result);
    (void)fputs(index > 0 ? ",\n  " : "\n  ", body);
    (void)json_dumpf(shown, body, 0);
    json_decref(shown);
}

static void write_head(FILE *stream, const report_totals *totals, const advice_list *all) {
    const int64_t *counts = totals->by_status;
    (void)all;
    (void)fprintf(stream,
                  "{\"format\": 1,\n \"version\": \"%s\",\n \"summary\": {\"passed\": %jd, "
                  "\"failed\": %jd, \"error\": %jd, \"skipped\": %jd},\n \"cases\": [",
                  AIV_VERSION, (intmax_t)counts[STATUS_PASSED], (intmax_t)counts[STATUS_FAILED],
                  (intmax_t)counts[STATUS_ERROR], (intmax_t)counts[STATUS_SKIPPED]);
}

/* Takes over the list, and gives each entry a line. */
static void write_list(FILE *stream, const char *key, json_t *list) {
    (void)fprintf(stream, ",\n \"%s\": [", key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        (void)fputs(i > 0 ? ",\n  " : "\n  ", stream);
        (void)json_dumpf(json_array_get(list, i), stream, 0);
    }
    (void)fputs("\n ]", stream);
    json_decref(list);
}

static void write_tail(FILE *stream, const report_totals *totals, const advice_list *all) {
    (void)fputs("\n ]", stream);
    if (totals->operators != NULL) {
        write_list(stream, "operators", operators_as_json(totals->operators));
        write_list(stream, "causes", causes_as_json(totals->operators));
    }
    if (all != NULL) {
        json_t *list = aiv_allocated(json_array());
        AIV_EACH(const advice, a, *all) {
            put_advice(put_entry(list), a);
        }
        (void)fputs(",\n \"advice\": ", stream);
        (void)json_dumpf(list, stream, 0);
        json_decref(list);
    }
    (void)fputs("}\n", stream);
}

const report_format report_json = {
    .option = "json", .add = add_case, .head = write_head, .tail = write_tail};
