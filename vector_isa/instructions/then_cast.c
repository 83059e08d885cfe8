/* The instructions that end in a Cast. Lanes and the mask follow the sources, which are wider. */
#include "aivsim/convert.h"
#include "vector_isa/instructions/cast.h"
#include "vector_isa/instructions/map_packed.h"
#include "vector_isa/lanes/conversions.h"

/* The types of dst that go with a source. */
static aiv_dtype_set targets_of(const aiv_core *core, aiv_before_cast which, aiv_dtype from) {
    const bool is_mul = which == AIV_MUL_CAST;
    switch (from) {
    case AIV_FLOAT16:
        return is_mul ? AIV_INTS8 : 1U << AIV_INT8;
    case AIV_INT16:
        return is_mul ? 0 : 1U << AIV_INT8;
    case AIV_FLOAT32:
        return is_mul ? 0 : AIV_F16;
    case AIV_INT64:
        return (core->chip->dtypes.lane_wise[AIV_LANE_MUL] & AIV_INTS64) != 0 ? AIV_F32 | AIV_I32
                                                                              : 0;
    default:
        return 0;
    }
}

static aiv_map prepare(aiv_core *core, aiv_where where, aiv_before_cast which, aiv_local dst,
                       aiv_local src0, aiv_local src1) {
    static const struct {
        const char *name;
        aiv_lane_fn *loop;
    } known[] = {{"AddReluCast", aiv_convert_add_relu},
                 {"SubReluCast", aiv_convert_sub_relu},
                 {"MulCast", aiv_convert_mul}};
    aiv_begin(core, "A call that ends in a Cast", where);
    aiv_need_range(core, "the instruction", which, AIV_ADD_RELU_CAST, AIV_MUL_CAST);
    core->instruction = known[which].name;
    const aiv_dtype from = aiv_need_dtype(core, src0.view, AIV_NUMBERS);
    const aiv_dtype to = aiv_need_dtype(core, dst.view, targets_of(core, which, from));
    aiv_need_same_dtype(core, src0.view, src1.view);
    uint64_t conversion = 0;
    (void)aiv_cast_loop(core, to, from, true, &conversion);
    aiv_map map;
    aiv_map_init(&map, known[which].loop, &core->costs[AIV_COST_CAST], AIV_CONVERTS, dst.view);
    map.scalar = conversion;
    map.src[map.sources++] = src0.view;
    map.src[map.sources++] = src1.view;
    map.round = AIV_CAST_RINT;
    return map;
}

void aiv_then_cast_fn(aiv_core *core, aiv_where where, aiv_before_cast which, aiv_local dst,
                      aiv_local src0, aiv_local src1, int64_t count) {
    aiv_map map = prepare(core, where, which, dst, src0, src1);
    aiv_map_count(core, &map, count);
}

void aiv_then_cast_repeat_fn(aiv_core *core, aiv_where where, aiv_before_cast which, aiv_local dst,
                             aiv_local src0, aiv_local src1, aiv_mask mask, int64_t repeat_times,
                             aiv_binary_repeat_params params) {
    aiv_map map = prepare(core, where, which, dst, src0, src1);
    aiv_need_form(core, aiv_dtype_of(src0) != AIV_INT64);
    aiv_need_binary_strides(core, &params);
    aiv_map_masked(core, &map, mask, repeat_times, &params);
}
