/* Records as text for people. */
#ifndef AIV_HOST_REPORT_TEXT_H
#define AIV_HOST_REPORT_TEXT_H

#include "host/report/report.h"

#include <stdio.h>

/* ---- text.c ---- */

/* A case's one line: its status, name and main figures. */
void text_headline(FILE *stream, json_t *record);
/* "3 passed, 1 failed", and the errors and skips if there are any. */
void text_totals(FILE *stream, const report_totals *totals);
/* The indented lines of a plan: its fields, UB map and outputs. */
void text_plan(FILE *stream, json_t *record);

/* ---- details.c ---- */

/* The indented lines that explain a case. With `everything`, also the outputs that passed and the
 * sites that flushed nothing. */
void text_details(FILE *stream, json_t *record, bool everything);
/* The rest of a line, for an entry of `worst`. */
void text_element(FILE *stream, const json_t *element, const char *dtype);
aiv_short_text text_bits(aiv_dtype dtype, uint64_t bits); /* "0x3F800000" */
/* The significant digits that tell a dtype's values apart. */
int text_digits(const char *dtype);

#endif
