/* Coverage as an lcov file, and as text for people. */
#ifndef AIV_HOST_REPORT_COVERAGE_H
#define AIV_HOST_REPORT_COVERAGE_H

#include "host/coverage/sum.h"

#include <stdio.h>

typedef enum coverage_detail { COVERAGE_BRIEF, COVERAGE_USUAL, COVERAGE_FULL } coverage_detail;

/* The sum is finished. */
void coverage_write_lcov(FILE *stream, const coverage_sum *sum);
void coverage_write_text(FILE *stream, const coverage_sum *sum, coverage_detail detail);

#endif
