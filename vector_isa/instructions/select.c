/* Select. */
#include "vector_isa/instructions/map_packed.h"

AIV_ALWAYS_INLINE void check_scratch(aiv_core *core) {
    const aiv_device *device = core->sim->options.device;
    if (core->ub_used > device->select_scratch_at) {
        const aiv_buffer *last = &core->buffers[core->buffer_count - 1];
        const aiv_note note = {
            .kind = AIV_UB_BUDGET,
            .other = last->made_at,
            .buffer = last->name,
            .bytes = {max64(device->select_scratch_at - last->address, 0), last->bytes},
            .fix = "tile within aiv_limits.ub_bytes_with_select"};
        aiv_report(core, note,
                   "this mode of Select overwrites UB from byte %" PRId64
                   " on %s, but the buffers reach %" PRId64,
                   device->select_scratch_at, device->name, core->ub_used);
    }
}

AIV_ALWAYS_INLINE void prepare(aiv_core *core, aiv_where where, aiv_map *map, aiv_local dst,
                               aiv_local bits, aiv_local src0, bool reuses_bits) {
    aiv_begin(core, "Select", where);
    (void)aiv_need_dtype(core, dst.view, (aiv_dtypes){AIV_REALS, AIV_B16 | AIV_B32 | AIV_INTS64});
    aiv_need_same_dtype(core, dst.view, src0.view);
    if (!reuses_bits) {
        check_scratch(core);
    }
    aiv_map_init(map, core->lanes->select[log2_of(aiv_width_of(dst.view))],
                 &core->timing->vector[AIV_COST_SELECT],
                 AIV_SELECTS | (reuses_bits ? AIV_REUSES_BITS : 0), dst.view);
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
}

void aiv_select_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local bits,
                          aiv_local src0, aiv_local src1, aiv_select_mode mode, aiv_mask mask,
                          int64_t repeat_times, aiv_binary_repeat_params params) {
    aiv_map map;
    prepare(core, where, &map, dst, bits, src0, mode == AIV_VSEL_CMPMASK_SPR);
    take_tensor(core, &map, src1, mode);
    aiv_need_binary_strides(core, &params);
    aiv_map_masked(core, &map, mask, repeat_times, &params);
}

void aiv_select_scalar_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local bits,
                          aiv_local src0, double scalar, int64_t count) {
    aiv_map map;
    prepare(core, where, &map, dst, bits, src0, false);
    map.scalar = aiv_scalar_bits(core, aiv_dtype_of(dst), scalar);
    aiv_map_count(core, &map, count);
}

void aiv_select_scalar_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local bits,
                                 aiv_local src0, double scalar, aiv_mask mask, int64_t repeat_times,
                                 aiv_binary_repeat_params params) {
    aiv_map map;
    prepare(core, where, &map, dst, bits, src0, false);
    map.scalar = aiv_scalar_bits(core, aiv_dtype_of(dst), scalar);
    aiv_need_binary_strides(core, &params);
    aiv_map_masked(core, &map, mask, repeat_times, &params);
}
