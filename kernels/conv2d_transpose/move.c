/* Where lanes are adjacent in GM, a burst carries a vector. Otherwise it carries one lane of as
 * many vectors as are adjacent, and Gather transposes. */
#include "kernels/conv2d_transpose/move.h"

#include "tiling/arithmetic.h"
#include "tiling/conv2d_transpose.h"

/* One run of vectors, or as much of it as a stage holds. */
typedef struct strip {
    aiv_global gm;
    aiv_local ub;
    aiv_conv_run vectors;
    int64_t lanes, lane_gm_step;
} strip;

typedef void strip_move(const aiv_conv_mover *mover, const strip *part);

static int64_t burst_pitch(aiv_global gm, int64_t count) {
    return aiv_align_up(count, AIV_BLOCK_BYTES / aiv_dtype_bytes(aiv_dtype_of(gm)));
}

static aiv_rows bursts_of_vectors(const strip *part) {
    return (aiv_rows){part->vectors.count, part->lanes, part->vectors.gm_step,
                      burst_pitch(part->gm, part->lanes)};
}

static aiv_rows bursts_of_lanes(const strip *part) {
    return (aiv_rows){part->lanes, part->vectors.count, part->lane_gm_step,
                      burst_pitch(part->gm, part->vectors.count)};
}

static void copy_vectors(aiv_core *core, const strip *part, aiv_local dst, int64_t dst_step,
                         aiv_local src, int64_t src_step) {
    const int64_t blocks = aiv_ceil_div(part->lanes, AIV_BLOCK_FLOATS);
    const aiv_data_copy_params params = {part->vectors.count, blocks,
                                         src_step / AIV_BLOCK_FLOATS - blocks,
                                         dst_step / AIV_BLOCK_FLOATS - blocks};
    aiv_data_copy_blocks(core, dst, src, params);
}

/* Gather's offsets for `rows` rows of a transpose. Those between the rows repeat a first element.
 */
static void fill_offsets(const aiv_conv_mover *mover, int64_t dst_step, int64_t src_step,
                         int64_t rows, int64_t columns) {
    const aiv_local table = mover->offsets;
    const int64_t padded = rows > 1 ? dst_step : aiv_align_up(columns, AIV_BLOCK_FLOATS);
    if (columns < padded) {
        aiv_duplicate(mover->core, table, 0, padded);
    }
    aiv_create_vec_index(mover->core, table, 0, columns);
    aiv_muls(mover->core, table, table, (int32_t)(src_step * 4), columns);
    for (int64_t done = 1; done < rows; done *= 2) {
        aiv_adds(mover->core, aiv_local_at(table, done * dst_step), table, (int32_t)(done * 4),
                 aiv_lesser(done, rows - done) * dst_step);
    }
}

/* Row i of dst, of `rows`, takes element i of each of the `columns` rows of src. One Gather writes
 * several rows if they are packed: if nothing but their own padding lies between them. */
static void transpose(const aiv_conv_mover *mover, aiv_local dst, int64_t dst_step, bool packed,
                      aiv_local src, int64_t src_step, int64_t rows, int64_t columns) {
    const int64_t batch = packed ? aiv_lesser(mover->offset_count / dst_step, rows) : 1;
    fill_offsets(mover, dst_step, src_step, batch, columns);
    for (int64_t i = 0; i < rows; i += batch) {
        const int64_t count =
            (aiv_lesser(batch, rows - i) - 1) * dst_step + aiv_align_up(columns, AIV_BLOCK_FLOATS);
        aiv_gather(mover->core, aiv_local_at(dst, i * dst_step), src,
                   aiv_local_as(mover->offsets, AIV_UINT32), i * 4, count);
    }
}

static void load_vectors(const aiv_conv_mover *mover, const strip *part) {
    const aiv_rows bursts = bursts_of_vectors(part);
    const aiv_local stage = aiv_read_tile(mover->core, mover->in, part->gm, bursts);
    copy_vectors(mover->core, part, part->ub, part->vectors.ub_step, stage, bursts.ub_step);
    aiv_free_tensor(mover->core, mover->in, stage);
}

static void load_lanes(const aiv_conv_mover *mover, const strip *part) {
    const aiv_rows bursts = bursts_of_lanes(part);
    /* Lanes that lie close together come in one burst, with whatever is between them. */
    const bool close = part->lane_gm_step <= aiv_greater(bursts.ub_step, 16);
    const aiv_rows rows =
        close ? aiv_one_row((part->lanes - 1) * part->lane_gm_step + bursts.count) : bursts;
    const aiv_local stage = aiv_read_tile(mover->core, mover->in, part->gm, rows);
    const bool packed = part->vectors.ub_step == aiv_align_up(part->lanes, AIV_BLOCK_FLOATS);
    transpose(mover, part->ub, part->vectors.ub_step, packed, stage,
              close ? part->lane_gm_step : bursts.ub_step, part->vectors.count, part->lanes);
    aiv_free_tensor(mover->core, mover->in, stage);
}

static void store_vectors(const aiv_conv_mover *mover, const strip *part) {
    const aiv_rows bursts = bursts_of_vectors(part);
    const aiv_local stage = aiv_alloc_tensor(mover->core, mover->out, AIV_FLOAT32);
    copy_vectors(mover->core, part, stage, bursts.ub_step, part->ub, part->vectors.ub_step);
    aiv_write_tile(mover->core, mover->out, part->gm, stage, bursts);
}

static void store_lanes(const aiv_conv_mover *mover, const strip *part) {
    const aiv_rows bursts = bursts_of_lanes(part);
    const aiv_local stage = aiv_alloc_tensor(mover->core, mover->out, AIV_FLOAT32);
    if (part->vectors.count == 1) {
        const int64_t blocks = bursts.ub_step / AIV_BLOCK_FLOATS;
        aiv_brcb(mover->core, stage, part->ub, aiv_ceil_div(part->lanes, 8), blocks, 8 * blocks);
    } else {
        transpose(mover, stage, bursts.ub_step, true, part->ub, part->vectors.ub_step, part->lanes,
                  part->vectors.count);
    }
    aiv_write_tile(mover->core, mover->out, part->gm, stage, bursts);
}

/* Makes the innermost run as long as it can be. */
static aiv_conv_box merged(aiv_conv_box box) {
    aiv_conv_run *inner = &box.runs[0];
    for (int i = 1; i < 3; i++) {
        aiv_conv_run *next = &box.runs[i];
        if (inner->count == 1 && next->count > 1) {
            *inner = *next;
            next->count = 1;
        } else if (next->gm_step == inner->count * inner->gm_step &&
                   next->ub_step == inner->count * inner->ub_step) {
            inner->count *= next->count;
            next->count = 1;
        }
    }
    return box;
}

static bool moves_by_vector(const aiv_conv_box *box) {
    const bool vectors_adjacent = box->runs[0].gm_step == 1;
    return box->lanes == 1 ? !vectors_adjacent : box->lane_gm_step == 1;
}

static int64_t vectors_per_strip(const aiv_conv_mover *mover, aiv_global gm,
                                 const aiv_conv_box *box) {
    if (moves_by_vector(box)) {
        return mover->stage_floats / burst_pitch(gm, box->lanes);
    }
    const int64_t fit = aiv_align_down(mover->stage_floats / box->lanes, 16);
    return box->runs[0].gm_step == 1 ? aiv_lesser(fit, AIV_CONV_MAX_CHANNELS) : 1;
}

static void move_box(const aiv_conv_mover *mover, aiv_global gm, aiv_local ub, aiv_conv_box box,
                     strip_move *by_vector, strip_move *by_lane) {
    box = merged(box);
    const aiv_conv_run *runs = box.runs;
    strip_move *const move = moves_by_vector(&box) ? by_vector : by_lane;
    const int64_t most = vectors_per_strip(mover, gm, &box);
    strip part = {.vectors = runs[0], .lanes = box.lanes, .lane_gm_step = box.lane_gm_step};
    for (int64_t k = 0; k < runs[2].count; k++) {
        for (int64_t j = 0; j < runs[1].count; j++) {
            for (int64_t i = 0; i < runs[0].count; i += most) {
                part.gm = aiv_global_at(gm, box.gm_offset + i * runs[0].gm_step +
                                                j * runs[1].gm_step + k * runs[2].gm_step);
                part.ub = aiv_local_at(ub, i * runs[0].ub_step + j * runs[1].ub_step +
                                               k * runs[2].ub_step);
                part.vectors.count = aiv_lesser(most, runs[0].count - i);
                move(mover, &part);
            }
        }
    }
}

void aiv_conv_load(const aiv_conv_mover *mover, aiv_local dst, aiv_global src, aiv_conv_box box) {
    move_box(mover, src, dst, box, load_vectors, load_lanes);
}

void aiv_conv_store(const aiv_conv_mover *mover, aiv_global dst, aiv_local src, aiv_conv_box box) {
    move_box(mover, dst, src, box, store_vectors, store_lanes);
}
