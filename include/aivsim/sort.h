/* Sorting, in descending order, of float or half scores. A record has 8 bytes: its score first, and
 * a uint32 index in the upper four. Of two equal scores, the earlier one comes first. */
#ifndef AIVSIM_SORT_H
#define AIVSIM_SORT_H

#include "aivsim/core.h"

/* Each repeat makes 32 sorted records of the next 32 scores and indices. */
AIV_API void aiv_sort32_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local scores,
                           aiv_local indices, int64_t repeat_times);

/* MrgSort4Info */
typedef struct aiv_mrg_sort_params {
    int64_t lengths[4];        /* in records; at most 4095 */
    bool stops_when_exhausted; /* as soon as one list is used up */
    int64_t valid_bit;         /* 3, 7 or 15: two, three or four lists */
    int64_t repeat_times;      /* each repeat moves every operand on by the sum of the lengths */
} aiv_mrg_sort_params;

/* Merges sorted lists of records. */
AIV_API void aiv_mrg_sort_fn(aiv_core *core, aiv_where where, aiv_local dst,
                             const aiv_local lists[4], aiv_mrg_sort_params params);
/* How many records the last MrgSort took from each list. */
AIV_API void aiv_get_mrg_sort_result_fn(aiv_core *core, aiv_where where, int64_t taken[4]);

#define aiv_sort32(core, ...) aiv_sort32_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_mrg_sort(core, ...) aiv_mrg_sort_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_get_mrg_sort_result(core, ...) aiv_get_mrg_sort_result_fn(core, AIV_HERE, __VA_ARGS__)

#endif
