/* The operators and causes of `aivsim test`. */
#include "host/report/html/html.h"

static void write_line(FILE *stream, const tally_operator *line) {
    const char *style = line->verdict > VERDICT_PASSED    ? "bad"
                        : line->verdict == VERDICT_PASSED ? "good"
                                                          : "warn";
    html_printf(stream, "<tr><td>%s</td><td class=\"%s\">%s</td>", line->folder, style,
                tally_verdicts[line->verdict].text);
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        html_printf(stream, "<td>%jd</td>", (intmax_t)line->counts[i]);
    }
    html_printf(stream, "<td>%s</td></tr>\n", line->cause);
}

static void write_causes(FILE *stream, const tally *t) {
    html_printf(stream, "<section class=\"card\"><h3>Causes</h3>\n<table>\n<tr><th>Cause</th>"
                        "<th>Operators</th><th>Cases</th></tr>\n");
    AIV_EACH(const tally_cause, cause, t->causes) {
        html_printf(stream, "<tr><td>%s: %s</td><td>%jd</td><td>%jd</td></tr>\n",
                    tally_verdicts[cause->verdict].text, cause->text, (intmax_t)cause->operators,
                    (intmax_t)cause->cases);
    }
    html_printf(stream, "</table></section>\n");
}

void html_operators(FILE *stream, const tally *t) {
    html_printf(stream,
                "<section class=\"card\"><h3>Operators <small>%jd of %jd passed</small></h3>\n"
                "<table>\n<tr><th>Operator</th><th>Result</th>",
                (intmax_t)t->by_verdict[VERDICT_PASSED], (intmax_t)t->operators.count);
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        html_printf(stream, "<th>%s</th>", tally_columns[i].text);
    }
    html_printf(stream, "<th>Cause</th></tr>\n");
    AIV_EACH(const tally_operator, line, t->operators) {
        write_line(stream, line);
    }
    html_printf(stream, "</table></section>\n");
    if (t->causes.count > 0) {
        write_causes(stream, t);
    }
}
