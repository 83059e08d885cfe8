/* What the entry points of the lane-wise instructions are made of. */
#ifndef AIV_INSTRUCTIONS_ELEMENTWISE_H
#define AIV_INSTRUCTIONS_ELEMENTWISE_H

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
    [AIV_LANE_ADD_RELU] = {"AddRelu", AIV_COST_BINARY, 0},
    [AIV_LANE_SUB_RELU] = {"SubRelu", AIV_COST_BINARY, 0},
    [AIV_LANE_MUL_ADD_RELU] = {"MulAddRelu", AIV_COST_BINARY, AIV_READS_DST},
    [AIV_LANE_ABS_SUB] = {"AbsSub", AIV_COST_BINARY, 0},
    [AIV_LANE_PRELU] = {"Prelu", AIV_COST_BINARY, 0},
    [AIV_LANE_SHIFT_LEFT_BY] = {"ShiftLeft", AIV_COST_BINARY, 0},
    [AIV_LANE_SHIFT_RIGHT_BY] = {"ShiftRight", AIV_COST_BINARY, 0},
    [AIV_LANE_MUL_HIGH] = {"Mull", AIV_COST_BINARY, 0},
    [AIV_LANE_NEG] = {"Neg", AIV_COST_UNARY, 0},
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

AIV_ALWAYS_INLINE void add_source(aiv_core *core, aiv_map *map, aiv_lane_op op, aiv_local src) {
    const bool may_widen = op == AIV_LANE_AXPY || op == AIV_LANE_MUL_ADD_DST;
    const bool is_distance =
        (op == AIV_LANE_SHIFT_LEFT_BY || op == AIV_LANE_SHIFT_RIGHT_BY) && map->sources == 1;
    if (may_widen && map->sources == 0 && aiv_dtype_of(src) == AIV_FLOAT16 &&
        aiv_view_dtype(map->dst) == AIV_FLOAT32) {
        map->loop = core->lanes->widening_mul_add;
        map->traits |= AIV_CONVERTS;
    } else if (is_distance && !aiv_dtype_is_float(aiv_dtype_of(src)) &&
               aiv_width_of(src.view) == aiv_width_of(map->dst)) {
        src = aiv_local_as(src, aiv_view_dtype(map->dst));
    } else {
        aiv_need_same_dtype(core, map->src[0], src.view);
    }
    map->src[map->sources++] = src.view;
}

AIV_ALWAYS_INLINE void set_scalar(aiv_core *core, aiv_map *map, aiv_lane_op op, double scalar) {
    if (op == AIV_LANE_SHIFT_LEFT || op == AIV_LANE_SHIFT_RIGHT) {
        map->scalar = aiv_scalar_bits(core, AIV_INT64, scalar);
        aiv_need_range(core, "the distance", (int64_t)map->scalar, 0,
                       core->chip->shifts_past_width ? INT64_MAX : 8 * aiv_width_of(map->dst));
    } else {
        map->scalar = aiv_scalar_bits(core, aiv_view_dtype(map->src[0]), scalar);
    }
}

AIV_ALWAYS_INLINE void set_bits(aiv_core *core, aiv_map *map, aiv_lane_op op, uint64_t bits) {
    (void)core, (void)op;
    map->scalar = aiv_element_bits(map->src[0], bits);
}

AIV_ALWAYS_INLINE void set_site(aiv_core *core, aiv_map *map, aiv_lane_op op, aiv_config config) {
    const aiv_dtype dtype = aiv_dtype_part(aiv_view_dtype(map->dst));
    if (aiv_dtype_is_float(dtype)) {
        map->site = aiv_site_tally_of(core, (aiv_math)(op - AIV_LANE_DIV), dtype, config);
        map->cost = &map->site->cost;
        map->counts = &map->site->counts;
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

#define BINARY_COUNT(name, op)                                                           \
    void aiv_##name##_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src0, \
                         aiv_local src1, int64_t count) {                                \
        aiv_map map;                                                                     \
        prepare(core, where, op, COUNT_FORM, &map, dst);                                 \
        add_source(core, &map, op, src0);                                                \
        add_source(core, &map, op, src1);                                                \
        aiv_map_count(core, &map, count);                                                \
    }

#define BINARY(name, op)                                                                        \
    BINARY_COUNT(name, op)                                                                      \
    void aiv_##name##_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src0, \
                                aiv_local src1, aiv_mask mask, int64_t repeat_times,            \
                                aiv_binary_repeat_params params) {                              \
        aiv_map map;                                                                            \
        prepare(core, where, op, REPEAT_FORM, &map, dst);                                       \
        add_source(core, &map, op, src0);                                                       \
        add_source(core, &map, op, src1);                                                       \
        run_binary(core, &map, mask, repeat_times, &params);                                    \
    }

#endif
