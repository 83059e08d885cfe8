/* The result of `aivsim compare`: a JSON object in the shape that docs/compare.md gives, and the
 * text that is made from it. */
#ifndef AIV_HOST_COMPARE_COMPARE_H
#define AIV_HOST_COMPARE_COMPARE_H

#include "host/compare/div_fit.h"
#include "host/judge/judge.h"
#include "host/report/record.h"

#include <stdio.h>

/* The name that the lines to paste give the profile. */
#define COMPARE_PROFILE "my_chip.yaml"

/* ---- verdicts.c ---- */

/* Adds `output`, `standards` and any warnings. Returns whether terms->rule passes. */
bool compare_judge(json_t *result, const aiv_tensor *actual, const judge_terms *terms);

/* ---- div_record.c ---- */

/* The value of `div`. */
json_t *compare_describe_fit(const div_dump *dump, const div_fit *fit);

/* ---- text.c ---- */

void compare_print(FILE *stream, json_t *result);

#endif
