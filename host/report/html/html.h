/* The parts of the HTML report. The page has no script, and loads nothing. */
#ifndef AIV_HOST_REPORT_HTML_HTML_H
#define AIV_HOST_REPORT_HTML_HTML_H

#include "host/report/report.h"

extern const char html_style[]; /* style.css, which the build turns into C */

/* ---- markup.c ---- */

/* printf whose format is markup, and whose every %s is escaped. It also knows %d, %jd, %%, and %f
 * and %g with a precision in digits or as a star. */
void html_printf(FILE *stream, const char *format, ...) AIV_PRINTF_LIKE(2, 3);
/* "file:line". */
void html_place(FILE *stream, aiv_source_line at);
/* A list of the frames, or nothing if there are none. */
void html_stack(FILE *stream, const result_stack *stack);
/* The place of a site: its stack if it has one. */
void html_source(FILE *stream, aiv_source_line at, const result_stack *stack);
/* A figure above its caption, for a <div class="tiles">. `style` is a class, or "". */
void html_tile(FILE *stream, const char *style, const char *figure, const char *caption);
/* A block of text for copying, or nothing if it is empty or NULL. */
void html_code(FILE *stream, const char *text);

aiv_short_text html_count_text(double count); /* "1,234,567" */
aiv_short_text html_ulp_text(double ulp);     /* "12", "3.4e+07" or an infinity sign */

/* ---- case.c ---- */

void html_case(FILE *stream, const case_result *result, bool with_details);

/* ---- operators.c ---- */

void html_operators(FILE *stream, const tally *t);

/* ---- output.c ---- */

void html_output(FILE *stream, const result_output *output);
void html_histogram(FILE *stream, const int64_t counts[JUDGE_BINS]);

/* ---- mismatch.c and source.c ---- */

void html_mismatch(FILE *stream, const result_output *output);
/* The line with its neighbours, or nothing if the file cannot be read. */
void html_excerpt(FILE *stream, aiv_source_line at);

/* ---- advice.c, modes.c and chart.c ---- */

void html_advice(FILE *stream, const advice *a);
void html_mode_table(FILE *stream, const advice *a);
void html_cost_chart(FILE *stream, const advice *a);

#endif
