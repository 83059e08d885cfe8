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

static void write_problem(FILE *body, const case_result *result, const char *element,
                          const char *type) {
    char *details = NULL;
    size_t size = 0;
    FILE *stream = aiv_allocated(open_memstream(&details, &size));
    text_details(stream, result, false);
    (void)fclose(stream);

    (void)fprintf(body, "      <%s", element);
    write_attribute(body, "type", type);
    write_attribute(body, "message", result->message);
    (void)fputc('>', body);
    escape_xml(body, details);
    (void)fprintf(body, "</%s>\n", element);
    free(details);
}

static void add_case(FILE *body, const case_result *result, int64_t index) {
    const result_status status = result->status;
    (void)index;
    (void)fputs("    <testcase", body);
    write_attribute(body, "name", result->name);
    write_attribute(body, "classname", result->file);
    (void)fprintf(body, " time=\"%.3f\"%s>\n", result->seconds, status == STATUS_PASSED ? "/" : "");
    if (status == STATUS_FAILED) {
        write_problem(body, result, "failure", result->failure);
    } else if (status == STATUS_ERROR) {
        write_problem(body, result, "error", "error");
    } else if (status == STATUS_SKIPPED) {
        (void)fputs("      <skipped", body);
        write_attribute(body, "message", result->message);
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

static void write_head(FILE *stream, const report_totals *totals, const advice_list *all) {
    (void)all;
    (void)fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites", stream);
    write_counts(stream, totals);
    (void)fputs(">\n  <testsuite", stream);
    write_counts(stream, totals);
    (void)fprintf(stream, " skipped=\"%jd\">\n", (intmax_t)totals->by_status[STATUS_SKIPPED]);
}

static void write_tail(FILE *stream, const report_totals *totals, const advice_list *all) {
    (void)totals;
    (void)all;
    (void)fputs("  </testsuite>\n</testsuites>\n", stream);
}

const report_format report_junit = {
    .option = "junit", .add = add_case, .head = write_head, .tail = write_tail};
