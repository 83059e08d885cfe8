/* What the reductions share: a source in repeats, and trees over groups of its lanes. */
#ifndef AIV_INSTRUCTIONS_REDUCTION_H
#define AIV_INSTRUCTIONS_REDUCTION_H

#include "aivsim/reduce.h"
#include "vector_isa/instructions/masks.h"

typedef struct aiv_reduction {
    aiv_tree_op op;
    aiv_dtype dtype;
    aiv_tree_fn *tree;
    aiv_operand src;
    aiv_repeats repeats;
} aiv_reduction;

/* Checks the types and strides. The caller then sets the repeats, and places the source. */
void aiv_reduction_init(aiv_core *core, aiv_reduction *reduction, aiv_tree_op op,
                        aiv_dtype_set dtypes, aiv_view dst, aiv_view src, int64_t blk_stride,
                        int64_t rep_stride);

/* Fills `count` elements with what leaves a result unchanged: 0, or the type's least or greatest.
 */
void aiv_fill_neutral(const aiv_core *core, const aiv_reduction *reduction, uint8_t *elements,
                      int64_t count);

/* One repeat as 256 bytes, in which the lanes that are off are neutral. */
void aiv_stage_neutral(const aiv_core *core, const aiv_reduction *reduction, int64_t repeat,
                       uint8_t *row);

/* Packs the result of each `group` lanes, for `count` repeats from `first` on. */
void aiv_reduce_groups(const aiv_core *core, const aiv_reduction *reduction, int64_t first,
                       int64_t count, int64_t group, uint8_t *results);

/* The first lane of a repeat that is on and holds `value`, or any NaN if that is one; else -1. */
int64_t aiv_find_lane(const aiv_core *core, const aiv_reduction *reduction, int64_t repeat,
                      const uint8_t *value);

/* Readies the register that GetAccVal or GetReduceMaxMinCount reads. Call it before declaring. */
aiv_kept_result *aiv_start_keeping(aiv_core *core, const aiv_reduction *reduction);

#endif
