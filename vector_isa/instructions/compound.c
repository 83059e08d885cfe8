/* The rarer lane-wise instructions, and the 950's forms with a scalar on either side. */
#include "aivsim/compound.h"

#include "vector_isa/instructions/elementwise.h"

BINARY(add_relu, AIV_LANE_ADD_RELU)
BINARY(sub_relu, AIV_LANE_SUB_RELU)
BINARY(mul_add_relu, AIV_LANE_MUL_ADD_RELU)
BINARY_COUNT(prelu, AIV_LANE_PRELU)
BINARY_COUNT(abs_sub, AIV_LANE_ABS_SUB)
BINARY_COUNT(shift_left_by, AIV_LANE_SHIFT_LEFT_BY)
BINARY_COUNT(shift_right_by, AIV_LANE_SHIFT_RIGHT_BY)

void aiv_neg_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src, int64_t count) {
    aiv_map map;
    prepare(core, where, AIV_LANE_NEG, COUNT_FORM, &map, dst);
    add_source(core, &map, AIV_LANE_NEG, src);
    aiv_map_count(core, &map, count);
}

static bool starts_with(aiv_core *core, aiv_local tensor, const aiv_map *map) {
    const int64_t address = aiv_locate(core, "dst", tensor.view, 0, AIV_BLOCK);
    return address == aiv_locate(core, "src0", map->src[0], 0, AIV_BLOCK) ||
           address == aiv_locate(core, "src1", map->src[1], 0, AIV_BLOCK);
}

/* In two steps, of which one that overwrites a source goes last. */
void aiv_mull_fn(aiv_core *core, aiv_where where, aiv_local low, aiv_local high, aiv_local src0,
                 aiv_local src1, int64_t count) {
    aiv_map steps[2];
    prepare(core, where, AIV_LANE_MUL_HIGH, COUNT_FORM, &steps[0], high);
    add_source(core, &steps[0], AIV_LANE_MUL_HIGH, src0);
    add_source(core, &steps[0], AIV_LANE_MUL_HIGH, src1);
    aiv_need_same_dtype(core, high.view, low.view);
    steps[1] = steps[0];
    steps[1].dst = low.view;
    steps[1].loop = core->lanes->map[AIV_LANE_MUL][aiv_dtype_of(low)];
    const bool high_goes_last = starts_with(core, high, steps);
    if (high_goes_last && starts_with(core, low, steps)) {
        aiv_refuse_call_fn(core, where, "Mull with both of its results in place");
    }
    aiv_map_count(core, &steps[high_goes_last], count);
    aiv_map_count(core, &steps[!high_goes_last], count);
}

static void prepare_with_scalar(aiv_core *core, aiv_where where, aiv_scalar_instruction which,
                                form in_form, aiv_map *map, aiv_local dst, aiv_local src,
                                aiv_scalar scalar) {
    static const struct {
        const char *name;
        aiv_lane_op op;
    } known[] = {{"Adds", AIV_LANE_ADD}, {"Subs", AIV_LANE_SUB}, {"Muls", AIV_LANE_MUL},
                 {"Divs", AIV_LANE_DIV}, {"Maxs", AIV_LANE_MAX}, {"Mins", AIV_LANE_MIN},
                 {"Ands", AIV_LANE_AND}, {"Ors", AIV_LANE_OR}};
    aiv_begin(core, "A call with a scalar", where);
    aiv_need_range(core, "the instruction", which, AIV_ADDS, AIV_ORS);
    aiv_begin(core, known[which].name, where);
    const aiv_lane_op op = known[which].op;
    const uint64_t bits = aiv_take_scalar(core, dst.view, scalar);
    const aiv_chip_dtypes *dtypes = &core->chip->dtypes;
    const aiv_dtype dtype = aiv_need_dtype(
        core, dst.view,
        dtypes->with_scalar[which] & ~(in_form == COUNT_FORM ? 0 : dtypes->count_form_only));
    aiv_map_init(map, core->lanes->map[op][dtype],
                 &core->costs[op == AIV_LANE_DIV ? AIV_COST_DIV : AIV_COST_UNARY],
                 AIV_SCALAR_AS_ROW | (scalar.is_first ? AIV_SCALAR_FIRST : 0), dst.view);
    add_source(core, map, op, src);
    map->scalar = bits;
    if (op == AIV_LANE_DIV) {
        set_site(core, map, op, aiv_site(NULL, AIV_INTRINSIC));
    }
}

void aiv_with_scalar_fn(aiv_core *core, aiv_where where, aiv_scalar_instruction which,
                        aiv_local dst, aiv_local src, aiv_scalar scalar, int64_t count) {
    aiv_map map;
    prepare_with_scalar(core, where, which, COUNT_FORM, &map, dst, src, scalar);
    aiv_map_count(core, &map, count);
}

void aiv_with_scalar_repeat_fn(aiv_core *core, aiv_where where, aiv_scalar_instruction which,
                               aiv_local dst, aiv_local src, aiv_scalar scalar, aiv_mask mask,
                               int64_t repeat_times, aiv_unary_repeat_params params) {
    aiv_map map;
    prepare_with_scalar(core, where, which, REPEAT_FORM, &map, dst, src, scalar);
    run_unary(core, &map, mask, repeat_times, params);
}
