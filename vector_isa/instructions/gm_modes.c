/* Filling GM, and the atomic mode of copies into it. */
#include "aivsim/dma.h"

#include "vector_isa/check/gm_shadow.h"
#include "vector_isa/core/access.h"
#include "vector_isa/core/flags.h"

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
    /* The device fills a piece of UB on pipe V, and copies that out. */
    aiv_sync_pipes(core, AIV_PIPE_V, AIV_PIPE_MTE3);
    const int64_t width = aiv_width_of(dst.view);
    aiv_footprint written = aiv_dense(0, count * width);
    aiv_gm *gm = aiv_touch_gm(core, "dst", dst.view, AIV_MTE3_WRITE, &written, width);
    (void)aiv_charge_copy(core, AIV_PIPE_MTE3, count * width);
    core->lanes->map[AIV_LANE_DUPLICATE][dtype](&(aiv_lane_job){
        .dst = gm->data + dst.view.offset, .count = count, .rows = 1, .scalar = bits});
    if (core->checking) {
        aiv_gm_shadow_define(core, gm, written.hull, false);
    }
}

static void set_atomic(aiv_core *core, const char *instruction, aiv_where where, aiv_lane_op op,
                       aiv_dtype dtype) {
    enum { DTYPES = AIV_REALS | AIV_BF16 | AIV_I16 | AIV_I32 | 1 << AIV_INT8 };
    aiv_begin(core, instruction, where);
    core->atomic = (aiv_atomic_mode){
        where, op, aiv_need_dtype(core, aiv_view_of(0, dtype), (aiv_dtypes){DTYPES, DTYPES})};
}

void aiv_set_atomic_add_fn(aiv_core *core, aiv_where where, aiv_dtype dtype) {
    set_atomic(core, "SetAtomicAdd", where, AIV_LANE_ADD, dtype);
}

void aiv_set_atomic_max_fn(aiv_core *core, aiv_where where, aiv_dtype dtype) {
    set_atomic(core, "SetAtomicMax", where, AIV_LANE_MAX, dtype);
}

void aiv_set_atomic_min_fn(aiv_core *core, aiv_where where, aiv_dtype dtype) {
    set_atomic(core, "SetAtomicMin", where, AIV_LANE_MIN, dtype);
}

void aiv_set_atomic_none_fn(aiv_core *core, aiv_where where) {
    aiv_begin(core, "SetAtomicNone", where);
    core->atomic.set_at = NULL;
}
