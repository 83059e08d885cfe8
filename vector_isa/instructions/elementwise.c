/* The entry points of the common lane-wise instructions. */
#include "vector_isa/instructions/elementwise.h"

#include "aivsim/bits.h"

#define WITH_SCALAR(name, op, type, set)                                                       \
    void aiv_##name##_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,        \
                         type scalar, int64_t count) {                                         \
        aiv_map map;                                                                           \
        prepare(core, where, op, COUNT_FORM, &map, dst);                                       \
        add_source(core, &map, op, src);                                                       \
        set(core, &map, op, scalar);                                                           \
        aiv_map_count(core, &map, count);                                                      \
    }                                                                                          \
    void aiv_##name##_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src, \
                                type scalar, aiv_mask mask, int64_t repeat_times,              \
                                aiv_unary_repeat_params params) {                              \
        aiv_map map;                                                                           \
        prepare(core, where, op, REPEAT_FORM, &map, dst);                                      \
        add_source(core, &map, op, src);                                                       \
        set(core, &map, op, scalar);                                                           \
        run_unary(core, &map, mask, repeat_times, params);                                     \
    }

#define UNARY_COUNT(name, op)                                                           \
    void aiv_##name##_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src, \
                         int64_t count) {                                               \
        aiv_map map;                                                                    \
        prepare(core, where, op, COUNT_FORM, &map, dst);                                \
        add_source(core, &map, op, src);                                                \
        aiv_map_count(core, &map, count);                                               \
    }

#define UNARY(name, op)                                                                        \
    UNARY_COUNT(name, op)                                                                      \
    void aiv_##name##_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src, \
                                aiv_mask mask, int64_t repeat_times,                           \
                                aiv_unary_repeat_params params) {                              \
        aiv_map map;                                                                           \
        prepare(core, where, op, REPEAT_FORM, &map, dst);                                      \
        add_source(core, &map, op, src);                                                       \
        run_unary(core, &map, mask, repeat_times, params);                                     \
    }

#define FILL(name, op, type, set)                                                            \
    void aiv_##name##_fn(aiv_core *core, aiv_where where, aiv_local dst, type value,         \
                         int64_t count) {                                                    \
        aiv_map map;                                                                         \
        prepare(core, where, op, COUNT_FORM, &map, dst);                                     \
        set(core, &map, op, value);                                                          \
        aiv_map_count(core, &map, count);                                                    \
    }                                                                                        \
    void aiv_##name##_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, type value,  \
                                aiv_mask mask, int64_t repeat_times, int64_t dst_blk_stride, \
                                int64_t dst_rep_stride) {                                    \
        aiv_map map;                                                                         \
        prepare(core, where, op, REPEAT_FORM, &map, dst);                                    \
        set(core, &map, op, value);                                                          \
        run_unary(core, &map, mask, repeat_times,                                            \
                  (aiv_unary_repeat_params){dst_blk_stride, 0, dst_rep_stride, 0});          \
    }

#define WITH_MODE(name, op)                                                                    \
    void aiv_##name##_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,        \
                         int64_t count, aiv_config config) {                                   \
        aiv_map map;                                                                           \
        prepare(core, where, op, COUNT_FORM, &map, dst);                                       \
        add_source(core, &map, op, src);                                                       \
        set_site(core, &map, op, config);                                                      \
        aiv_map_count(core, &map, count);                                                      \
        aiv_check_sqrt_range(core, map.site);                                                  \
    }                                                                                          \
    void aiv_##name##_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src, \
                                aiv_mask mask, int64_t repeat_times,                           \
                                aiv_unary_repeat_params params, aiv_config config) {           \
        aiv_map map;                                                                           \
        prepare(core, where, op, REPEAT_FORM, &map, dst);                                      \
        add_source(core, &map, op, src);                                                       \
        set_site(core, &map, op, config);                                                      \
        run_unary(core, &map, mask, repeat_times, params);                                     \
        aiv_check_sqrt_range(core, map.site);                                                  \
    }

BINARY(add, AIV_LANE_ADD)
BINARY(sub, AIV_LANE_SUB)
BINARY(mul, AIV_LANE_MUL)
BINARY(max, AIV_LANE_MAX)
BINARY(min, AIV_LANE_MIN)
BINARY(and, AIV_LANE_AND)
BINARY(or, AIV_LANE_OR)
BINARY(mul_add_dst, AIV_LANE_MUL_ADD_DST)
BINARY(fused_mul_add, AIV_LANE_FUSED_MUL_ADD)
WITH_SCALAR(adds, AIV_LANE_ADDS, double, set_scalar)
WITH_SCALAR(adds_bits, AIV_LANE_ADDS, uint64_t, set_bits)
WITH_SCALAR(muls, AIV_LANE_MULS, double, set_scalar)
WITH_SCALAR(muls_bits, AIV_LANE_MULS, uint64_t, set_bits)
WITH_SCALAR(maxs, AIV_LANE_MAXS, double, set_scalar)
WITH_SCALAR(maxs_bits, AIV_LANE_MAXS, uint64_t, set_bits)
WITH_SCALAR(mins, AIV_LANE_MINS, double, set_scalar)
WITH_SCALAR(mins_bits, AIV_LANE_MINS, uint64_t, set_bits)
WITH_SCALAR(axpy, AIV_LANE_AXPY, double, set_scalar)
WITH_SCALAR(axpy_bits, AIV_LANE_AXPY, uint64_t, set_bits)
WITH_SCALAR(leaky_relu, AIV_LANE_LEAKY_RELU, double, set_scalar)
WITH_SCALAR(leaky_relu_bits, AIV_LANE_LEAKY_RELU, uint64_t, set_bits)
WITH_SCALAR(shift_left, AIV_LANE_SHIFT_LEFT, double, set_scalar)
WITH_SCALAR(shift_right, AIV_LANE_SHIFT_RIGHT, double, set_scalar)
UNARY(abs, AIV_LANE_ABS)
UNARY(relu, AIV_LANE_RELU)
UNARY(not, AIV_LANE_NOT)
UNARY_COUNT(copy, AIV_LANE_COPY)
FILL(duplicate, AIV_LANE_DUPLICATE, double, set_scalar)
FILL(duplicate_bits, AIV_LANE_DUPLICATE, uint64_t, set_bits)
WITH_MODE(sqrt, AIV_LANE_SQRT)
WITH_MODE(rsqrt, AIV_LANE_RSQRT)
WITH_MODE(reciprocal, AIV_LANE_RECIPROCAL)
WITH_MODE(exp, AIV_LANE_EXP)
WITH_MODE(ln, AIV_LANE_LN)

void aiv_div_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src0, aiv_local src1,
                int64_t count, aiv_config config) {
    aiv_map map;
    prepare(core, where, AIV_LANE_DIV, COUNT_FORM, &map, dst);
    add_source(core, &map, AIV_LANE_DIV, src0);
    add_source(core, &map, AIV_LANE_DIV, src1);
    set_site(core, &map, AIV_LANE_DIV, config);
    aiv_map_count(core, &map, count);
}

void aiv_div_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src0,
                       aiv_local src1, aiv_mask mask, int64_t repeat_times,
                       aiv_binary_repeat_params params, aiv_config config) {
    aiv_map map;
    prepare(core, where, AIV_LANE_DIV, REPEAT_FORM, &map, dst);
    add_source(core, &map, AIV_LANE_DIV, src0);
    add_source(core, &map, AIV_LANE_DIV, src1);
    set_site(core, &map, AIV_LANE_DIV, config);
    run_binary(core, &map, mask, repeat_times, &params);
}

void aiv_copy_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                        aiv_mask mask, int64_t repeat_times, aiv_unary_repeat_params params) {
    aiv_map map;
    prepare(core, where, AIV_LANE_COPY, REPEAT_FORM, &map, dst);
    add_source(core, &map, AIV_LANE_COPY, src);
    aiv_need_unary_strides(core, &params, 4095);
    const aiv_repeats repeats =
        aiv_repeats_of_mask(core, mask, repeat_times, AIV_MOST_REPEATS, aiv_width_of(dst.view));
    aiv_binary_repeat_params strides = aiv_as_binary(params);
    if (core->counter_mode_at == NULL) {
        aiv_map_repeats(core, &map, &repeats, &strides);
        return;
    }
    /* In counter mode, Copy's mask counts the elements of each repeat, which may pass 256 bytes. */
    strides.dst_rep_stride = AIV_BLOCKS_PER_REPEAT * params.dst_blk_stride;
    strides.src0_rep_stride = AIV_BLOCKS_PER_REPEAT * params.src_blk_stride;
    for (int64_t repeat = 0; repeats.count > 0 && repeat < repeat_times; repeat++) {
        aiv_map_repeats(core, &map, &repeats, &strides);
        map.dst.offset += params.dst_rep_stride * AIV_BLOCK;
        map.src[0].offset += params.src_rep_stride * AIV_BLOCK;
    }
}
