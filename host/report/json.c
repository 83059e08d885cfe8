/* The JSON report: one case to a line. */
#include "host/report/report.h"

static void add_case(FILE *body, json_t *record, int64_t index) {
    json_t *shown = json_copy(record);
    (void)json_object_del(shown, "trace");
    (void)fputs(index > 0 ? ",\n  " : "\n  ", body);
    (void)json_dumpf(shown, body, 0);
    json_decref(shown);
}

static void write_head(FILE *stream, const report_totals *totals, json_t *extra) {
    const int64_t *counts = totals->by_status;
    (void)extra;
    (void)fprintf(stream,
                  "{\"format\": 1,\n \"version\": \"%s\",\n \"summary\": {\"passed\": %jd, "
                  "\"failed\": %jd, \"error\": %jd, \"skipped\": %jd},\n \"cases\": [",
                  AIV_VERSION, (intmax_t)counts[STATUS_PASSED], (intmax_t)counts[STATUS_FAILED],
                  (intmax_t)counts[STATUS_ERROR], (intmax_t)counts[STATUS_SKIPPED]);
}

static void write_tail(FILE *stream, const report_totals *totals, json_t *extra) {
    (void)totals;
    (void)fputs("\n ]", stream);
    if (json_object_size(extra) > 0) {
        (void)fputs(",\n ", stream);
        (void)json_dumpf(extra, stream, JSON_EMBED);
    }
    (void)fputs("}\n", stream);
}

const report_format report_json = {
    .option = "json", .add = add_case, .head = write_head, .tail = write_tail};
