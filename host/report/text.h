/* Results as text for people. */
#ifndef AIV_HOST_REPORT_TEXT_H
#define AIV_HOST_REPORT_TEXT_H

#include "host/compare/compare.h"
#include "host/report/report.h"

#include <stdio.h>

/* ---- text.c ---- */

/* A case's one line: its status, name and main figures. */
void text_headline(FILE *stream, const case_result *result);
/* "3 passed, 1 failed", and the errors and skips if there are any. */
void text_totals(FILE *stream, const report_totals *totals);
/* The indented lines of a plan: its fields, UB map and outputs. */
void text_plan(FILE *stream, const case_result *result);

/* ---- details.c ---- */

/* The indented lines that explain a case. With `everything`, also the outputs that passed and the
 * sites that flushed nothing. */
void text_details(FILE *stream, const case_result *result, bool everything);
/* A line for each frame. */
void text_stack(FILE *stream, const char *indent, const result_stack *stack);

/* ---- operators.c ---- */

/* A line for each operator, the causes by frequency, and the operators' totals. */
void text_operators(FILE *stream, const tally *t, bool only_troubles);

/* ---- advice/ ---- */

/* `brief` leaves out the evidence and most of the text to paste. */
void text_advice(FILE *stream, const advice *a, bool brief);

/* ---- comparison.c ---- */

void text_comparison(FILE *stream, const comparison *c);

/* ---- figures.c ---- */

/* "name: float32 [2, 3]", with no newline. */
void text_form(FILE *stream, const char *name, const aiv_tensor *tensor);
/* The rest of a line, for one of a verdict's worst elements. */
void text_element(FILE *stream, const aiv_tensor *tensor, const judge_element *element);
/* "core 3 wrote it at f.cpp:7", for a writer that is known. */
const char *text_writer(aiv_arena *arena, const result_writer *writer);
/* "mean 1e-08, max 6e-08", or why there are no such figures. It needs no escaping. */
void text_relative_error(FILE *stream, const judge_verdict *verdict);
aiv_short_text text_bits(aiv_dtype dtype, uint64_t bits); /* "0x3F800000" */
/* A share of a tolerance: "0.4%", "62%", "250%", "31x" or "inf". */
aiv_short_text text_share(double share);
/* The significant digits that tell a dtype's values apart. */
int text_digits(aiv_dtype dtype);

#endif
