/* Arithmetic on float32 tiles of rows in UB. A tile's shape is an aiv_rows; what lies between the
 * end of one row and the start of the next is padding, and may be undefined. */
#ifndef AIV_KERNELS_SYNC_BATCH_NORM_ROWS_H
#define AIV_KERNELS_SYNC_BATCH_NORM_ROWS_H

#include "kernels/common/tiles.h"
#include "tiling/gather_stats.h"

/* A core's buffers. */
typedef struct aiv_norm_ub {
    aiv_core *core;
    aiv_queue first, second; /* input tiles */
    aiv_queue out;
    aiv_local scratch; /* a tile */
    aiv_local rows;    /* of row_floats each; the first two belong to the functions of rows/ */
    aiv_local bits;
    int64_t row_floats;
    aiv_algo precise; /* PRECISION_0ULP_FTZ_FALSE, where the chip has it */
} aiv_norm_ub;

static inline aiv_algo aiv_most_precise(const aiv_core *core) {
    return aiv_get_arch(core) == AIV_ARCH_3510 ? AIV_PRECISION_0ULP_FTZ_FALSE : AIV_INTRINSIC;
}

static inline aiv_local aiv_spare_row(const aiv_norm_ub *ub, int64_t index) {
    return aiv_local_at(ub->rows, index * ub->row_floats);
}

/* One of the rows that are the kernel's to use. */
static inline aiv_local aiv_ub_row(const aiv_norm_ub *ub, int64_t index) {
    return aiv_spare_row(ub, 2 + index);
}

/* The tile that takes `rows` runs of `count` elements from `tensor`. */
static inline aiv_rows aiv_tile_of(aiv_global tensor, int64_t rows, int64_t count,
                                   int64_t gm_step) {
    const int64_t block = AIV_BLOCK_BYTES / aiv_dtype_bytes(aiv_dtype_of(tensor));
    return (aiv_rows){rows, count, gm_step, aiv_align_up(count, block)};
}

/* The piece of `range` that starts at `begin`, and has at most `most` items. */
static inline aiv_range aiv_piece(aiv_range range, int64_t begin, int64_t most) {
    return (aiv_range){begin, aiv_lesser(begin + most, range.end)};
}

/* Moves elements `span` of a floating tensor into a row, or out of one. */
void aiv_load_row(const aiv_norm_ub *ub, aiv_local row, aiv_global src, aiv_range span);
void aiv_store_row(const aiv_norm_ub *ub, aiv_global dst, aiv_local row, aiv_range span);

typedef enum aiv_row_op { AIV_ROW_ADD, AIV_ROW_SUB, AIV_ROW_MUL } aiv_row_op;

/* dst = src op row, for each row of the tile. */
void aiv_apply_row(aiv_core *core, aiv_row_op op, aiv_local dst, aiv_local src, aiv_local row,
                   aiv_rows shape);

/* Multiplies row i by weights[i]. `blocks` has a block for each row, rounded up to 8. */
void aiv_weigh_rows(aiv_core *core, aiv_local tile, aiv_local weights, aiv_local blocks,
                    aiv_rows shape);

/* Div on two tiles. It leaves out the padding, so that the site sees only real operands. */
void aiv_div_tile_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local dividend,
                     aiv_local divisor, aiv_rows shape, aiv_config config);

#define aiv_div_tile(core, ...) aiv_div_tile_fn(core, AIV_HERE, __VA_ARGS__)

/* The scratch tile, with `value` in its first `count` elements: Div takes no scalar. */
aiv_local aiv_constant(const aiv_norm_ub *ub, float value, int64_t count);

/* These replace the infinities of a row with 0; the first, its NaNs too. */
void aiv_zero_non_finite(const aiv_norm_ub *ub, aiv_local row, int64_t count);
void aiv_zero_infinite(const aiv_norm_ub *ub, aiv_local row, int64_t count);

#endif
