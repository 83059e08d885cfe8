/* Device code that the built-in kernels share: buffers from the plan's UB map, and tiles of rows on
 * their way between GM and UB. It uses only the public kernel API. */
#ifndef AIV_KERNELS_COMMON_TILES_H
#define AIV_KERNELS_COMMON_TILES_H

#include "aivsim/kernel.h"
#include "aivsim/tiling.h"

/* The queue, or the buffer, that the plan reserved under `name`. */
aiv_queue aiv_planned_queue(aiv_core *core, const aiv_plan *plan, const char *name,
                            aiv_position position);
aiv_local aiv_planned_buffer(aiv_core *core, const aiv_plan *plan, const char *name,
                             aiv_dtype dtype);
/* The same buffer, filled with zeros. `dtype` has 32 bits. */
aiv_local aiv_planned_zeros(aiv_core *core, const aiv_plan *plan, const char *name,
                            aiv_dtype dtype);
/* The plan with one phase's UB map alone, for phases that use the same names. */
aiv_plan aiv_plan_of_phase(const aiv_plan *plan, int32_t phase);

/* `rows` runs of `count` elements. Steps are in elements, start to start. With several rows,
 * ub_step fills whole blocks of the GM type, or the rows are packed on both sides. */
typedef struct aiv_rows {
    int64_t rows, count;
    int64_t gm_step, ub_step;
} aiv_rows;

static inline aiv_rows aiv_one_row(int64_t count) {
    return (aiv_rows){1, count, count, count};
}

/* From a tile's first element in UB to its last, padding included. */
static inline int64_t aiv_tile_span(aiv_rows rows) {
    return rows.rows == 0 ? 0 : (rows.rows - 1) * rows.ub_step + rows.count;
}

/* DataCopyPad, in as many instructions as its limits ask for. */
void aiv_copy_rows_in(aiv_core *core, aiv_local dst, aiv_global src, aiv_rows rows);
void aiv_copy_rows_out(aiv_core *core, aiv_global dst, aiv_local src, aiv_rows rows);
/* Also fills each row's last block with zeros. The checker is much quicker on defined data. */
void aiv_copy_rows_in_padded(aiv_core *core, aiv_local dst, aiv_global src, aiv_rows rows);

/* Brings rows of any floating type through a VECIN queue, and returns them as float32. The buffers
 * hold rows * ub_step floats, rounded up to 16. The caller frees the tile. */
aiv_local aiv_read_tile(aiv_core *core, aiv_queue queue, aiv_global src, aiv_rows rows);

/* Rounds a float32 tile from a VECOUT queue to the type of dst, copies it out and frees it. */
void aiv_write_tile(aiv_core *core, aiv_queue queue, aiv_global dst, aiv_local tile, aiv_rows rows);

#endif
