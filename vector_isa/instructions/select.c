/* Select. */
#include "aivsim/bits.h"
#include "vector_isa/core/buffers.h"
#include "vector_isa/core/flags.h"
#include "vector_isa/instructions/map_packed.h"

#include <string.h>

AIV_ALWAYS_INLINE void check_scratch(aiv_core *core) {
    const aiv_device *device = core->sim->options.device;
    const int64_t used = core->pools[AIV_PIPE_POOL].used;
    const aiv_buffer *last =
        used > device->select_scratch_at ? aiv_buffer_near(core, used - 1) : NULL;
    if (last != NULL && last->address + last->bytes > device->select_scratch_at) {
        const aiv_note note = {
            .kind = AIV_UB_BUDGET,
            .other = last->made_at,
            .buffer = aiv_buffer_name(last),
            .bytes = {max64(device->select_scratch_at - last->address, 0), last->bytes},
            .fix = "tile within aiv_limits.ub_bytes_with_select"};
        aiv_report(core, note,
                   "this mode of Select overwrites UB from byte %" PRId64
                   " on %s, but the buffers reach %" PRId64,
                   device->select_scratch_at, device->name, used);
    }
}

/* The 910B's Select loads the compare mask register first, with barriers. */
AIV_ALWAYS_INLINE void load_barrier(aiv_core *core) {
    if (core->chip->select_has_barriers) {
        aiv_inner_barrier(core);
        memset(core->registers.cmp_mask_defined, 0, AIV_CMP_MASK_BYTES);
    }
}

AIV_ALWAYS_INLINE void run_masked(aiv_core *core, aiv_map *map, aiv_mask mask, int64_t repeat_times,
                                  const aiv_binary_repeat_params *params) {
    (void)aiv_need_dtype(core, map->dst, AIV_NUMBERS & ~AIV_INTS8);
    aiv_need_binary_strides(core, params);
    aiv_map_masked(core, map, mask, repeat_times, params);
}

AIV_ALWAYS_INLINE void prepare(aiv_core *core, aiv_where where, aiv_map *map, aiv_local dst,
                               aiv_local bits, aiv_local src0, bool reuses_bits) {
    aiv_begin(core, "Select", where);
    (void)aiv_need_dtype(core, dst.view, core->chip->dtypes.select);
    aiv_need_same_dtype(core, dst.view, src0.view);
    if (!reuses_bits) {
        check_scratch(core);
    }
    load_barrier(core);
    aiv_map_init(map, core->lanes->select[log2_of(aiv_width_of(dst.view))],
                 &core->costs[AIV_COST_SELECT], AIV_SELECTS | (reuses_bits ? AIV_REUSES_BITS : 0),
                 dst.view);
    map->src[map->sources++] = src0.view;
    map->bits = bits.view;
}

AIV_ALWAYS_INLINE void take_tensor(aiv_core *core, aiv_map *map, aiv_local src1,
                                   aiv_select_mode mode) {
    if (mode != AIV_VSEL_CMPMASK_SPR && mode != AIV_VSEL_TENSOR_TENSOR_MODE) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_BAD_ARGUMENT, .fix = "for mode 1, call aiv_select_scalar"},
                  "Select of two tensors has no mode %d", (int)mode);
    }
    aiv_need_same_dtype(core, map->dst, src1.view);
    map->src[map->sources++] = src1.view;
}

void aiv_select_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local bits, aiv_local src0,
                   aiv_local src1, aiv_select_mode mode, int64_t count) {
    aiv_map map;
    prepare(core, where, &map, dst, bits, src0, mode == AIV_VSEL_CMPMASK_SPR);
    take_tensor(core, &map, src1, mode);
    aiv_map_count(core, &map, count);
    load_barrier(core);
}

void aiv_select_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local bits,
                          aiv_local src0, aiv_local src1, aiv_select_mode mode, aiv_mask mask,
                          int64_t repeat_times, aiv_binary_repeat_params params) {
    aiv_map map;
    prepare(core, where, &map, dst, bits, src0, mode == AIV_VSEL_CMPMASK_SPR);
    take_tensor(core, &map, src1, mode);
    run_masked(core, &map, mask, repeat_times, &params);
}

#define WITH_SCALAR(name, type, bits_of_scalar)                                                    \
    void aiv_##name##_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local choices,        \
                         aiv_local src0, type scalar, int64_t count) {                             \
        aiv_map map;                                                                               \
        prepare(core, where, &map, dst, choices, src0, false);                                     \
        map.scalar = bits_of_scalar;                                                               \
        aiv_map_count(core, &map, count);                                                          \
    }                                                                                              \
    void aiv_##name##_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local choices, \
                                aiv_local src0, type scalar, aiv_mask mask, int64_t repeat_times,  \
                                aiv_binary_repeat_params params) {                                 \
        aiv_map map;                                                                               \
        prepare(core, where, &map, dst, choices, src0, false);                                     \
        map.scalar = bits_of_scalar;                                                               \
        run_masked(core, &map, mask, repeat_times, &params);                                       \
    }

WITH_SCALAR(select_scalar, double, aiv_scalar_bits(core, aiv_dtype_of(dst), scalar))
WITH_SCALAR(select_scalar_bits, uint64_t, aiv_element_bits(dst.view, scalar))

static void prepare_with_scalar(aiv_core *core, aiv_where where, aiv_map *map, aiv_local dst,
                                aiv_local bits, aiv_local src, aiv_scalar scalar) {
    prepare(core, where, map, dst, bits, src, false);
    map->scalar = aiv_take_scalar(core, dst.view, scalar);
    map->traits |= scalar.is_first ? AIV_SCALAR_AS_ROW | AIV_SCALAR_FIRST : 0;
}

void aiv_select_with_scalar_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local bits,
                               aiv_local src, aiv_scalar scalar, int64_t count) {
    aiv_map map;
    prepare_with_scalar(core, where, &map, dst, bits, src, scalar);
    aiv_map_count(core, &map, count);
}

void aiv_select_with_scalar_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst,
                                      aiv_local bits, aiv_local src, aiv_scalar scalar,
                                      aiv_mask mask, int64_t repeat_times,
                                      aiv_binary_repeat_params params) {
    aiv_map map;
    prepare_with_scalar(core, where, &map, dst, bits, src, scalar);
    if (scalar.is_first) {
        params.src0_blk_stride = params.src1_blk_stride;
        params.src0_rep_stride = params.src1_rep_stride;
    }
    run_masked(core, &map, mask, repeat_times, &params);
}
