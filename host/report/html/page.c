/* The HTML report: the summary, any advice, and the cases. */
#include "host/report/html/html.h"

/* Past this many cases, one with nothing to remark on keeps only its line, so that a browser stays
 * quick. */
enum { CASES_IN_FULL = 1000 };

static void add_case(FILE *body, const case_result *result, int64_t index) {
    html_case(body, result,
              index < CASES_IN_FULL || result_is_trouble(result) || result_has_remarks(result));
}

static void write_start(FILE *stream, const report_totals *totals, const char *command) {
    const int64_t *counts = totals->by_status;
    html_printf(stream,
                "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                "style-src 'unsafe-inline'\">\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<title>aivsim %s: %jd of %jd cases passed</title>\n<style>\n",
                command, (intmax_t)counts[STATUS_PASSED], (intmax_t)totals->cases);
    (void)fputs(html_style, stream);
    html_printf(stream, "</style>\n</head>\n<body>\n<h1>aivsim %s <small>%s</small></h1>\n",
                command, AIV_VERSION);
}

static void write_count(FILE *stream, const char *style, int64_t count, const char *caption) {
    if (count > 0) {
        html_tile(stream, style, html_count_text((double)count).text, caption);
    }
}

static void write_summary(FILE *stream, const report_totals *totals) {
    const int64_t *counts = totals->by_status;
    bool has_distances = false;
    html_printf(stream, "<div class=\"tiles\">\n");
    write_count(stream, "bad", counts[STATUS_FAILED], "failed");
    write_count(stream, "bad", counts[STATUS_ERROR], "unusable");
    html_tile(stream, counts[STATUS_PASSED] > 0 ? "good" : "bad",
              html_count_text((double)counts[STATUS_PASSED]).text, "passed");
    write_count(stream, "", counts[STATUS_SKIPPED], "skipped");
    write_count(stream, "warn", totals->remarked, "with findings or warnings");
    write_count(stream, "warn", totals->flushing, "flushed subnormals");
    html_printf(stream, "</div>\n");
    for (int32_t bin = 0; bin < JUDGE_BINS; bin++) {
        has_distances = has_distances || totals->distances[bin] > 0;
    }
    if (has_distances) {
        html_printf(stream, "<section class=\"card\"><h3>Distance from the expected values <small>"
                            "all judged outputs, except expected failures</small></h3>\n");
        html_histogram(stream, totals->distances);
        html_printf(stream, "</section>\n");
    }
}

static void write_head(FILE *stream, const report_totals *totals, const advice_list *all) {
    write_start(stream, totals,
                all != NULL                 ? "advise"
                : totals->operators != NULL ? "test"
                                            : "run");
    if (all != NULL && totals->by_status[STATUS_ERROR] > 0) {
        html_printf(stream,
                    "<div class=\"note bad\"><b>The advice leaves out the cases that were unusable "
                    "(%jd of %jd); see the list below.</b></div>\n",
                    (intmax_t)totals->by_status[STATUS_ERROR], (intmax_t)totals->cases);
    }
    for (size_t i = 0; all != NULL && i < all->count; i++) {
        html_advice(stream, &all->items[i]);
    }
    if (all != NULL) {
        html_printf(stream,
                    "<h2>Cases <small>with the recommended modes, or the precise ones where "
                    "nothing passes</small></h2>\n");
    }
    if (totals->operators != NULL) {
        html_operators(stream, totals->operators);
    }
    write_summary(stream, totals);
    html_printf(stream,
                "<section class=\"card cases\">\n<div class=\"line\"><span>Status</span> "
                "<span>Case</span> <span>Operator</span> <span>Max ULP</span> <span>Cycles</span>"
                "</div>\n");
}

static void write_tail(FILE *stream, const report_totals *totals, const advice_list *all) {
    (void)all;
    html_printf(stream, "</section>\n<footer>Cycles are estimates, and the default Div is a "
                        "statistical model of the device's.");
    if (totals->cases > CASES_IN_FULL) {
        html_printf(stream,
                    " After the first %d cases, only those with a failure, a finding or a warning "
                    "have details; the JSON report has all.",
                    CASES_IN_FULL);
    }
    html_printf(stream, "</footer>\n</body>\n</html>\n");
}

const report_format report_html = {.option = "html",
                                   .add = add_case,
                                   .head = write_head,
                                   .tail = write_tail,
                                   .troubles_first = true};
