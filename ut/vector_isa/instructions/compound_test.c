/* The rarer lane-wise instructions, against a plain model. */
#include "ut/vector_isa/instructions/rig.h"

#include <criterion/criterion.h>
#include <math.h>

enum {
    ADD_RELU,
    SUB_RELU,
    MUL_ADD_RELU,
    WIDE_MUL_ADD,
    WIDE_AXPY,
    SCALED_CAST,
    SUBS,
    SUBS_FIRST,
    DIVS_FIRST,
    MAXS_FROM_UB,
    SELECT_FIRST,
    BY_CMP_MASK,
    PRELU,
    ABS_SUB,
    NEG,
    TRUNCATE,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    VARIANTS
};

static aiv_scalar scalar_of(const trial *t, bool is_first) {
    aiv_scalar scalar = {.is_first = is_first};
    aiv_store(t->src0.dtype, &scalar.bits, 0, t->scalar);
    return scalar;
}

static void issue_count_form(aiv_core *core, aiv_local dst, aiv_local a, aiv_local b,
                             const trial *t) {
    static aiv_binary_op *const calls[VARIANTS] = {[PRELU] = aiv_prelu_fn,
                                                   [ABS_SUB] = aiv_abs_sub_fn,
                                                   [SHIFT_LEFT] = aiv_shift_left_by_fn,
                                                   [SHIFT_RIGHT] = aiv_shift_right_by_fn};
    if (t->variant == NEG) {
        aiv_neg(core, dst, a, t->count);
    } else if (t->variant == TRUNCATE) {
        aiv_muls(core, dst, a, 0.25, t->count);
        aiv_truncate(core, dst, dst, AIV_CAST_FLOOR, t->count);
    } else {
        calls[t->variant](core, AIV_HERE, dst, a, b, t->count);
    }
}

static void issue(aiv_core *core, aiv_local ub, trial *t) {
    static aiv_binary_repeat_op *const calls[] = {aiv_add_relu_repeat_fn, aiv_sub_relu_repeat_fn,
                                                  aiv_mul_add_relu_repeat_fn,
                                                  aiv_mul_add_dst_repeat_fn};
    const aiv_local dst = view_of(ub, t->dst);
    const aiv_local a = view_of(ub, t->src0);
    const aiv_local b = view_of(ub, t->src1);
    const aiv_local extra = aiv_local_as(aiv_local_at(ub, EXTRA), t->src0.dtype);
    const aiv_local second = aiv_local_at(extra, 1);
    const aiv_mask mask = trial_mask(core, t);
    if (t->variant >= PRELU) {
        issue_count_form(core, dst, a, b, t);
    } else if (t->variant <= WIDE_MUL_ADD) {
        calls[t->variant](core, AIV_HERE, dst, a, b, mask, t->repeats, binary_params(t));
    } else if (t->variant == WIDE_AXPY) {
        aiv_axpy_repeat(core, dst, a, t->scalar, mask, t->repeats, unary_params(t));
    } else if (t->variant == SCALED_CAST) {
        aiv_set_deq_scale(core, 0x3400);
        aiv_cast_deq_repeat(core, dst, a, (aiv_deq_params){0}, mask, t->repeats, unary_params(t));
    } else if (t->variant == SELECT_FIRST) {
        aiv_select_with_scalar_repeat(core, dst, extra, b, scalar_of(t, true), mask, t->repeats,
                                      binary_params(t));
    } else if (t->variant == BY_CMP_MASK) {
        aiv_set_cmp_mask(core, extra);
        aiv_set_vector_mask(core, mask);
        aiv_select_by_cmp_mask(core, dst, a, b, AIV_VSEL_CMPMASK_SPR, t->repeats, binary_params(t));
    } else if (t->variant == MAXS_FROM_UB) {
        aiv_with_scalar_repeat(core, AIV_MAXS, dst, a, (aiv_scalar){.element = &second}, mask,
                               t->repeats, unary_params(t));
    } else {
        aiv_with_scalar_repeat(core, t->variant == DIVS_FIRST ? AIV_DIVS : AIV_SUBS, dst, a,
                               scalar_of(t, t->variant != SUBS), mask, t->repeats, unary_params(t));
    }
}

static element model_lane(const trial *t, int64_t repeat, int64_t lane) {
    const element a = get(&t->model, t->src0.dtype, address_of(t->src0, repeat, lane));
    const element b = get(&t->model, t->src0.dtype, address_of(t->src1, repeat, lane));
    const element dst = get(&t->model, t->dst.dtype, address_of(t->dst, repeat, lane));
    const int64_t bit = lane + (t->variant == SELECT_FIRST ? repeat * t->lanes : 0);
    const bool is_set = (t->model.bytes[EXTRA + bit / 8] >> bit % 8 & 1) != 0;
    const bool either = a.undefined || b.undefined;
    const element results[VARIANTS] = {
        [ADD_RELU] = {fmax(a.value + b.value, 0), either},
        [SUB_RELU] = {fmax(a.value - b.value, 0), either},
        [MUL_ADD_RELU] = {fmax(a.value * dst.value + b.value, 0), either || dst.undefined},
        [WIDE_MUL_ADD] = {a.value * b.value + dst.value, either || dst.undefined},
        [WIDE_AXPY] = {a.value * t->scalar + dst.value, a.undefined || dst.undefined},
        [SCALED_CAST] = {a.value / 4, a.undefined},
        [SUBS] = {a.value - t->scalar, a.undefined},
        [SUBS_FIRST] = {t->scalar - a.value, a.undefined},
        [DIVS_FIRST] = {t->scalar / a.value, a.undefined},
        [MAXS_FROM_UB] = {fmax(a.value, aiv_load(t->src0.dtype, t->model.bytes + EXTRA, 1)),
                          a.undefined},
        [SELECT_FIRST] = is_set ? (element){t->scalar, false} : b,
        [BY_CMP_MASK] = is_set ? a : b,
        [PRELU] = {a.value < 0 ? a.value * b.value : a.value, either},
        [ABS_SUB] = {fabs(a.value - b.value), either},
        [NEG] = {-a.value, a.undefined},
        [TRUNCATE] = {floor(a.value / 4), a.undefined},
        [SHIFT_LEFT] = {b.value < 0 ? 0 : ldexp(a.value, (int)b.value), either},
        [SHIFT_RIGHT] = {floor(ldexp(a.value, b.value < 0 ? -64 : -(int)b.value)), either}};
    return results[t->variant];
}

static void draw(trial *t, ut_rng *random, int32_t variant) {
    const bool widens = variant == WIDE_MUL_ADD || variant == WIDE_AXPY;
    const aiv_dtype real = ut_one_in(random, 2) ? AIV_FLOAT32 : AIV_FLOAT16;
    const aiv_dtype dst = widens                   ? AIV_FLOAT32
                          : variant == SCALED_CAST ? AIV_FLOAT16
                          : variant >= SHIFT_LEFT  ? AIV_INT32
                                                   : real;
    do {
        trial_draw(t, random, dst, widens ? AIV_FLOAT16 : variant == SCALED_CAST ? AIV_INT32 : dst);
    } while ((t->form == COUNT) != (variant >= PRELU));
    t->variant = variant;
    t->is_950 = t->is_950 || (variant >= SUBS && variant != BY_CMP_MASK);
    t->dst.rep_stride = 8 * t->dst.blk_stride;
    t->dst.rep_stride = t->form == COUNT ? 8 : t->dst.rep_stride;
    t->scalar = variant == DIVS_FIRST ? 840 : t->scalar; /* which each of 1 to 8 divides */
}

Test(compound, agree_with_the_model) {
    static trial t;
    ut_rng random = {31};
    for (int32_t round = 0; round < 12 * VARIANTS; round++) {
        draw(&t, &random, round % VARIANTS);
        for (int64_t i = 0; i < t.repeats * t.lanes; i++) {
            if (is_on(&t, i / t.lanes, i % t.lanes)) {
                put(&t.model, t.dst.dtype, address_of(t.dst, i / t.lanes, i % t.lanes),
                    model_lane(&t, i / t.lanes, i % t.lanes));
            }
        }
        trial_check(&t, issue, "a rarer lane-wise call");
    }
}
