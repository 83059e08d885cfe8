/* The JUnit XML report: one suite, in which a case's class is its file. */
#include "host/base/arena.h"
#include "host/report/escape.h"
#include "host/report/report.h"
#include "host/report/text.h"

#include <stdlib.h>

static void write_attribute(FILE *stream, const char *name, const char *value) {
    (void)fprintf(stream, " %s=\"", name);
    escape_xml(stream, value);
    (void)fputc('"', stream);
}

static void write_problem(FILE *body, json_t *record, const char *element, const char *type) {
    char *details = NULL;
    size_t size = 0;
    FILE *stream = aiv_allocated(open_memstream(&details, &size));
    text_details(stream, record, false);
    (void)fclose(stream);

    (void)fprintf(body, "      <%s", element);
    write_attribute(body, "type", type);
    write_attribute(body, "message", record_text(record, "message"));
    (void)fputc('>', body);
    escape_xml(body, details);
    (void)fprintf(body, "</%s>\n", element);
    free(details);
}

static void add_case(FILE *body, json_t *record, int64_t index) {
    const result_status status = record_status_of(record);
    (void)index;
    (void)fputs("    <testcase", body);
    write_attribute(body, "name", record_text(record, "name"));
    write_attribute(body, "classname", record_text(record, "file"));
    (void)fprintf(body, " time=\"%.3f\"%s>\n", record_number(record, "seconds"),
                  status == STATUS_PASSED ? "/" : "");
    if (status == STATUS_FAILED) {
        write_problem(body, record, "failure", record_text(record, "failure"));
    } else if (status == STATUS_ERROR) {
        write_problem(body, record, "error", "error");
    } else if (status == STATUS_SKIPPED) {
        (void)fputs("      <skipped", body);
        write_attribute(body, "message", record_text(record, "message"));
        (void)fputs("/>\n", body);
    }
    (void)fputs(status == STATUS_PASSED ? "" : "    </testcase>\n", body);
}

static void write_counts(FILE *stream, const report_totals *totals) {
    (void)fprintf(stream,
                  " name=\"aivsim\" tests=\"%jd\" failures=\"%jd\" errors=\"%jd\" time=\"%.3f\"",
                  (intmax_t)totals->cases, (intmax_t)totals->by_status[STATUS_FAILED],
                  (intmax_t)totals->by_status[STATUS_ERROR], totals->seconds);
}

static void write_head(FILE *stream, const report_totals *totals, json_t *extra) {
    (void)extra;
    (void)fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites", stream);
    write_counts(stream, totals);
    (void)fputs(">\n  <testsuite", stream);
    write_counts(stream, totals);
    (void)fprintf(stream, " skipped=\"%jd\">\n", (intmax_t)totals->by_status[STATUS_SKIPPED]);
}

static void write_tail(FILE *stream, const report_totals *totals, json_t *extra) {
    (void)totals;
    (void)extra;
    (void)fputs("  </testsuite>\n</testsuites>\n", stream);
}

const report_format report_junit = {
    .option = "junit", .add = add_case, .head = write_head, .tail = write_tail};
