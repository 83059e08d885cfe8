/* The sum of a long row, in the order of repeated WholeReduceSum: a tree over each repeat, then a
 * tree over each repeat of those sums, and so on. */
#ifndef AIV_LIBRARY_TOTALS_H
#define AIV_LIBRARY_TOTALS_H

#include "vector_isa/library/values.h"

enum { AIV_MOST_PARTIAL_SUMS = 2048 };

/* Start from zeros. */
typedef struct aiv_total {
    int64_t count;
    _Alignas(AIV_BLOCK) uint8_t partial[sizeof(float) * AIV_MOST_PARTIAL_SUMS + AIV_REPEAT];
} aiv_total;

/* All chunks of a row but the last must be full. */
void aiv_total_add(aiv_total *total, aiv_value chunk);
double aiv_total_sum(aiv_total *total, const aiv_core *core, aiv_dtype dtype);

#endif
