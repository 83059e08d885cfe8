/* The lane-wise instructions: their traits and entry points. */
#include "aivsim/bits.h"
#include "vector_isa/instructions/map_packed.h"

typedef struct instruction {
    const char *name;
    aiv_cost_class cost;
    uint32_t traits;
} instruction;

static const instruction instructions[AIV_LANE_OP_COUNT] = {
    [AIV_LANE_ADD] = {"Add", AIV_COST_BINARY, AIV_ACCUMULATES},
    [AIV_LANE_SUB] = {"Sub", AIV_COST_BINARY, AIV_ACCUMULATES},
    [AIV_LANE_MUL] = {"Mul", AIV_COST_BINARY, AIV_ACCUMULATES},
    [AIV_LANE_MAX] = {"Max", AIV_COST_BINARY, AIV_ACCUMULATES},
    [AIV_LANE_MIN] = {"Min", AIV_COST_BINARY, AIV_ACCUMULATES},
    [AIV_LANE_AND] = {"And", AIV_COST_BINARY, AIV_KEEPS_BITS},
    [AIV_LANE_OR] = {"Or", AIV_COST_BINARY, AIV_KEEPS_BITS | AIV_ONE_DECIDES},
    [AIV_LANE_MUL_ADD_DST] = {"MulAddDst", AIV_COST_BINARY, AIV_READS_DST},
    [AIV_LANE_FUSED_MUL_ADD] = {"FusedMulAdd", AIV_COST_BINARY, AIV_READS_DST},
    [AIV_LANE_ADDS] = {"Adds", AIV_COST_UNARY, 0},
    [AIV_LANE_MULS] = {"Muls", AIV_COST_UNARY, 0},
    [AIV_LANE_MAXS] = {"Maxs", AIV_COST_UNARY, 0},
    [AIV_LANE_MINS] = {"Mins", AIV_COST_UNARY, 0},
    [AIV_LANE_AXPY] = {"Axpy", AIV_COST_BINARY, AIV_READS_DST},
    [AIV_LANE_LEAKY_RELU] = {"LeakyRelu", AIV_COST_UNARY, 0},
    [AIV_LANE_SHIFT_LEFT] = {"ShiftLeft", AIV_COST_UNARY, 0},
    [AIV_LANE_SHIFT_RIGHT] = {"ShiftRight", AIV_COST_UNARY, 0},
    [AIV_LANE_ABS] = {"Abs", AIV_COST_UNARY, 0},
    [AIV_LANE_RELU] = {"Relu", AIV_COST_UNARY, 0},
    [AIV_LANE_NOT] = {"Not", AIV_COST_UNARY, AIV_KEEPS_BITS},
    [AIV_LANE_COPY] = {"Copy", AIV_COST_MOVE, AIV_KEEPS_BITS},
    [AIV_LANE_DUPLICATE] = {"Duplicate", AIV_COST_MOVE, 0},
    [AIV_LANE_INDEX] = {"CreateVecIndex", AIV_COST_UNARY, AIV_COUNTS_LANES},
    [AIV_LANE_DIV] = {"Div", AIV_COST_DIV, 0},
    [AIV_LANE_SQRT] = {"Sqrt", AIV_COST_SQRT, 0},
    [AIV_LANE_RSQRT] = {"Rsqrt", AIV_COST_RSQRT, 0},
    [AIV_LANE_RECIPROCAL] = {"Reciprocal", AIV_COST_RECIPROCAL, 0},
    [AIV_LANE_EXP] = {"Exp", AIV_COST_EXP, 0},
    [AIV_LANE_LN] = {"Ln", AIV_COST_LN, 0},
};

typedef enum form { COUNT_FORM, REPEAT_FORM } form;

AIV_ALWAYS_INLINE void prepare(aiv_core *core, aiv_where where, aiv_lane_op op, form in_form,
                               aiv_map *map, aiv_local dst) {
    const instruction *known = &instructions[op];
    aiv_begin(core, known->name, where);
    const aiv_chip_dtypes *dtypes = &core->chip->dtypes;
    const aiv_dtype dtype = aiv_need_dtype(
        core, dst.view,
        dtypes->lane_wise[op] & ~(in_form == COUNT_FORM ? 0 : dtypes->count_form_only));
    aiv_map_init(map, core->lanes->map[op][dtype], &core->costs[known->cost], known->traits,
                 dst.view);
}

AIV_ALWAYS_INLINE void add_source(aiv_core *core, aiv_map *map, aiv_local src) {
    aiv_need_same_dtype(core, map->dst, src.view);
    map->src[map->sources++] = src.view;
}

AIV_ALWAYS_INLINE void set_scalar(aiv_core *core, aiv_map *map, aiv_lane_op op, double scalar) {
    if (op == AIV_LANE_SHIFT_LEFT || op == AIV_LANE_SHIFT_RIGHT) {
        map->scalar = aiv_scalar_bits(core, AIV_INT64, scalar);
        aiv_need_range(core, "the distance", (int64_t)map->scalar, 0, 8 * aiv_width_of(map->dst));
    } else {
        map->scalar = aiv_scalar_bits(core, aiv_view_dtype(map->dst), scalar);
    }
}

AIV_ALWAYS_INLINE void set_bits(aiv_core *core, aiv_map *map, aiv_lane_op op, uint64_t bits) {
    (void)core, (void)op;
    map->scalar = aiv_element_bits(map->dst, bits);
}

AIV_ALWAYS_INLINE void set_site(aiv_core *core, aiv_map *map, aiv_lane_op op, aiv_config config) {
    const aiv_dtype dtype = aiv_view_dtype(map->dst);
    if (aiv_dtype_is_float(dtype)) {
        map->site = aiv_site_tally_of(core, (aiv_math)(op - AIV_LANE_DIV), dtype, config);
        map->cost = &map->site->cost;
        map->counts = &map->site->counts;
    }
}

static void check_sqrt_range(aiv_core *core, aiv_site_tally *site) {
    if (site != NULL && site->counts.out_of_range > 0) {
        site->counts.out_of_range = 0;
        aiv_report(core, (aiv_note){.kind = AIV_SQRT_RANGE, .is_warning = true},
                   "%s: an operand is above 2^126, where the vendor does not promise this 0 ULP "
                   "mode's result",
                   core->instruction);
    }
}

AIV_ALWAYS_INLINE void run_binary(aiv_core *core, aiv_map *map, aiv_mask mask, int64_t repeat_times,
                                  const aiv_binary_repeat_params *params) {
    aiv_need_binary_strides(core, params);
    aiv_map_masked(core, map, mask, repeat_times, params);
}

AIV_ALWAYS_INLINE void run_unary(aiv_core *core, aiv_map *map, aiv_mask mask, int64_t repeat_times,
                                 aiv_unary_repeat_params params) {
    aiv_need_unary_strides(core, &params, UINT8_MAX);
    const aiv_binary_repeat_params strides = aiv_as_binary(params);
    aiv_map_masked(core, map, mask, repeat_times, &strides);
}

#define BINARY(name, op)                                                                        \
    void aiv_##name##_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src0,        \
                         aiv_local src1, int64_t count) {                                       \
        aiv_map map;                                                                            \
        prepare(core, where, op, COUNT_FORM, &map, dst);                                        \
        add_source(core, &map, src0);                                                           \
        add_source(core, &map, src1);                                                           \
        aiv_map_count(core, &map, count);                                                       \
    }                                                                                           \
    void aiv_##name##_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src0, \
                                aiv_local src1, aiv_mask mask, int64_t repeat_times,            \
                                aiv_binary_repeat_params params) {                              \
        aiv_map map;                                                                            \
        prepare(core, where, op, REPEAT_FORM, &map, dst);                                       \
        add_source(core, &map, src0);                                                           \
        add_source(core, &map, src1);                                                           \
        run_binary(core, &map, mask, repeat_times, &params);                                    \
    }

#define WITH_SCALAR(name, op, type, set)                                                       \
    void aiv_##name##_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,        \
                         type scalar, int64_t count) {                                         \
        aiv_map map;                                                                           \
        prepare(core, where, op, COUNT_FORM, &map, dst);                                       \
        add_source(core, &map, src);                                                           \
        set(core, &map, op, scalar);                                                           \
        aiv_map_count(core, &map, count);                                                      \
    }                                                                                          \
    void aiv_##name##_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src, \
                                type scalar, aiv_mask mask, int64_t repeat_times,              \
                                aiv_unary_repeat_params params) {                              \
        aiv_map map;                                                                           \
        prepare(core, where, op, REPEAT_FORM, &map, dst);                                      \
        add_source(core, &map, src);                                                           \
        set(core, &map, op, scalar);                                                           \
        run_unary(core, &map, mask, repeat_times, params);                                     \
    }

#define UNARY_COUNT(name, op)                                                           \
    void aiv_##name##_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src, \
                         int64_t count) {                                               \
        aiv_map map;                                                                    \
        prepare(core, where, op, COUNT_FORM, &map, dst);                                \
        add_source(core, &map, src);                                                    \
        aiv_map_count(core, &map, count);                                               \
    }

#define UNARY(name, op)                                                                        \
    UNARY_COUNT(name, op)                                                                      \
    void aiv_##name##_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src, \
                                aiv_mask mask, int64_t repeat_times,                           \
                                aiv_unary_repeat_params params) {                              \
        aiv_map map;                                                                           \
        prepare(core, where, op, REPEAT_FORM, &map, dst);                                      \
        add_source(core, &map, src);                                                           \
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
        add_source(core, &map, src);                                                           \
        set_site(core, &map, op, config);                                                      \
        aiv_map_count(core, &map, count);                                                      \
        check_sqrt_range(core, map.site);                                                      \
    }                                                                                          \
    void aiv_##name##_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src, \
                                aiv_mask mask, int64_t repeat_times,                           \
                                aiv_unary_repeat_params params, aiv_config config) {           \
        aiv_map map;                                                                           \
        prepare(core, where, op, REPEAT_FORM, &map, dst);                                      \
        add_source(core, &map, src);                                                           \
        set_site(core, &map, op, config);                                                      \
        run_unary(core, &map, mask, repeat_times, params);                                     \
        check_sqrt_range(core, map.site);                                                      \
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
FILL(create_vec_index, AIV_LANE_INDEX, double, set_scalar)
FILL(create_vec_index_bits, AIV_LANE_INDEX, uint64_t, set_bits)
WITH_MODE(sqrt, AIV_LANE_SQRT)
WITH_MODE(rsqrt, AIV_LANE_RSQRT)
WITH_MODE(reciprocal, AIV_LANE_RECIPROCAL)
WITH_MODE(exp, AIV_LANE_EXP)
WITH_MODE(ln, AIV_LANE_LN)

void aiv_div_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src0, aiv_local src1,
                int64_t count, aiv_config config) {
    aiv_map map;
    prepare(core, where, AIV_LANE_DIV, COUNT_FORM, &map, dst);
    add_source(core, &map, src0);
    add_source(core, &map, src1);
    set_site(core, &map, AIV_LANE_DIV, config);
    aiv_map_count(core, &map, count);
}

void aiv_div_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src0,
                       aiv_local src1, aiv_mask mask, int64_t repeat_times,
                       aiv_binary_repeat_params params, aiv_config config) {
    aiv_map map;
    prepare(core, where, AIV_LANE_DIV, REPEAT_FORM, &map, dst);
    add_source(core, &map, src0);
    add_source(core, &map, src1);
    set_site(core, &map, AIV_LANE_DIV, config);
    run_binary(core, &map, mask, repeat_times, &params);
}

void aiv_copy_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                        aiv_mask mask, int64_t repeat_times, aiv_unary_repeat_params params) {
    aiv_map map;
    prepare(core, where, AIV_LANE_COPY, REPEAT_FORM, &map, dst);
    add_source(core, &map, src);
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
