/* The parts of the HTML report. The page has no script, and loads nothing. */
#ifndef AIV_HOST_REPORT_HTML_HTML_H
#define AIV_HOST_REPORT_HTML_HTML_H

#include "host/report/report.h"

extern const char html_style[]; /* style.css, which the build turns into C */

/* ---- markup.c ---- */

/* printf whose format is markup, and whose every %s is escaped. It also knows %d, %jd, %%, and %f
 * and %g with a precision in digits or as a star. */
void html_printf(FILE *stream, const char *format, ...) AIV_PRINTF_LIKE(2, 3);
/* A shape or a position: "[3, 1001]". */
void html_indices(FILE *stream, const json_t *list);
/* "file:line", from an object that has those keys. */
void html_place(FILE *stream, const json_t *object);
/* A figure above its caption, for a <div class="tiles">. `style` is a class, or "". */
void html_tile(FILE *stream, const char *style, const char *figure, const char *caption);
/* A block of text for copying, or nothing if it is empty. */
void html_code(FILE *stream, const char *text);

aiv_short_text html_count_text(double count); /* "1,234,567" */
aiv_short_text html_ulp_text(double ulp);     /* "12", "3.4e+07" or an infinity sign */

/* ---- case.c ---- */

void html_case(FILE *stream, json_t *record, bool with_details);

/* ---- output.c ---- */

/* An entry of a record's `outputs`. */
void html_output(FILE *stream, const char *name, const json_t *output);
void html_histogram(FILE *stream, const int64_t counts[JUDGE_BINS]);

/* ---- advice.c, modes.c and chart.c: each takes an entry of `advice` ---- */

void html_advice(FILE *stream, const json_t *advice);
void html_mode_table(FILE *stream, const json_t *advice);
void html_cost_chart(FILE *stream, const json_t *advice);

#endif
