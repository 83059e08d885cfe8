/* InitOutput. The device fills a piece of UB on pipe V, and copies that out. */
#include "aivsim/dma.h"

#include "vector_isa/check/gm_shadow.h"
#include "vector_isa/core/flags.h"
#include "vector_isa/instructions/atomics.h"

static void fill(const aiv_core *core, aiv_dtype dtype, void *to, int64_t count, uint64_t bits) {
    core->lanes->map[AIV_LANE_DUPLICATE][dtype](
        &(aiv_lane_job){.dst = to, .count = count, .rows = 1, .scalar = bits});
}

static void combine(aiv_core *core, aiv_dtype dtype, uint8_t *to, int64_t bytes, uint64_t bits) {
    fill(core, dtype, core->scratch, AIV_REPEAT / aiv_dtype_bytes(dtype), bits);
    for (int64_t at = 0; at < bytes; at += AIV_REPEAT) {
        aiv_combine_bursts(core, to + at, core->scratch,
                           &(aiv_bursts){1, min64(AIV_REPEAT, bytes - at), 0, 0});
    }
}

void aiv_init_output_fn(aiv_core *core, aiv_where where, aiv_global dst, int64_t count,
                        double value) {
    aiv_begin(core, "InitOutput", where);
    const aiv_dtype dtype =
        aiv_need_dtype(core, dst.view, (aiv_dtypes){AIV_B16 | AIV_B32 | AIV_INTS64, AIV_ANY});
    aiv_need_range(core, "count", count, 0, UINT32_MAX);
    const uint64_t bits = aiv_scalar_bits(core, dtype, value);
    if (count == 0) {
        return;
    }
    const bool is_atomic = aiv_writes_atomically(core, dst.view);
    aiv_sync_pipes(core, AIV_PIPE_V, AIV_PIPE_MTE3);
    const int64_t width = aiv_width_of(dst.view);
    aiv_footprint written = aiv_dense(0, count * width);
    aiv_gm *gm = aiv_touch_gm(core, "dst", dst.view, is_atomic ? AIV_ATOMIC_WRITE : AIV_MTE3_WRITE,
                              &written, width);
    (void)aiv_charge_copy(core, AIV_PIPE_MTE3, count * width);
    if (is_atomic) {
        combine(core, dtype, gm->data + dst.view.offset, count * width, bits);
    } else {
        fill(core, dtype, gm->data + dst.view.offset, count, bits);
    }
    if (core->checking) {
        aiv_gm_shadow_define(core, gm, written.hull, is_atomic);
    }
}
