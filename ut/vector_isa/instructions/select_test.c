/* Compare and Select against a naive model. */
#include "ut/vector_isa/instructions/rig.h"

#include <criterion/criterion.h>

enum { TRIALS = 300, WITH_SCALAR = 8 };

static trial t;

static void put_bit(int64_t start, int64_t bit, bool value, bool undefined) {
    const uint8_t mask = (uint8_t)(1U << bit % 8);
    const int64_t at = start + bit / 8;
    t.model.bytes[at] = (uint8_t)((t.model.bytes[at] & ~mask) | (value ? mask : 0));
    t.model.undefined[at] = (uint8_t)((t.model.undefined[at] & ~mask) | (undefined ? mask : 0));
}

static void issue_compare(aiv_core *core, aiv_local ub, trial *c) {
    const aiv_cmp_mode mode = (aiv_cmp_mode)(c->variant % WITH_SCALAR);
    const aiv_local dst = aiv_local_at(ub, c->dst.start);
    const aiv_local a = view_of(ub, c->src0);
    if (c->form == COUNT && c->variant >= WITH_SCALAR) {
        aiv_compare_scalar(core, dst, a, c->scalar, mode, c->count);
    } else if (c->form == COUNT) {
        aiv_compare(core, dst, a, view_of(ub, c->src1), mode, c->count);
    } else if (c->variant >= WITH_SCALAR) {
        aiv_compare_scalar_repeat(core, dst, a, c->scalar, mode, trial_mask(core, c), c->repeats,
                                  unary_params(c));
    } else {
        aiv_compare_repeat(core, dst, a, view_of(ub, c->src1), mode, trial_mask(core, c),
                           c->repeats, binary_params(c));
    }
}

Test(select, compare_packs_a_bit_for_each_lane) {
    ut_rng random = {1};
    for (int n = 0; n < TRIALS; n++) {
        const aiv_dtype dtype = n % 2 == 0 ? AIV_FLOAT32 : AIV_FLOAT16;
        trial_draw(&t, &random, dtype, dtype);
        t.variant = (int32_t)(ut_int(&random, AIV_CMP_LT, AIV_CMP_NE) +
                              WITH_SCALAR * ut_int(&random, 0, 1));
        t.count = t.form == COUNT ? t.repeats * t.lanes : t.count;
        for (int64_t bit = 0; bit < t.repeats * t.lanes; bit++) {
            const int64_t repeat = bit / t.lanes;
            const element a = get(&t.model, dtype, address_of(t.src0, repeat, bit % t.lanes));
            const element b = t.variant >= WITH_SCALAR
                                  ? (element){t.scalar, false}
                                  : get(&t.model, dtype, address_of(t.src1, repeat, bit % t.lanes));
            const bool outcomes[] = {(a.value < b.value), (a.value > b.value), a.value == b.value,
                                     a.value <= b.value,  a.value >= b.value,  a.value != b.value};
            const bool counts = !t.is_950 || is_on(&t, repeat, bit % t.lanes);
            put_bit(t.dst.start, bit, counts && outcomes[t.variant % WITH_SCALAR],
                    counts && (a.undefined || b.undefined));
        }
        trial_check(&t, issue_compare, "compare");
    }
}

static void issue_select(aiv_core *core, aiv_local ub, trial *s) {
    const aiv_local dst = view_of(ub, s->dst);
    const aiv_local bits = aiv_local_at(ub, EXTRA);
    const aiv_local a = view_of(ub, s->src0);
    const aiv_select_mode mode = (aiv_select_mode)s->variant;
    if (s->form == COUNT && s->variant == 1) {
        aiv_select_scalar(core, dst, bits, a, s->scalar, s->count);
    } else if (s->form == COUNT) {
        aiv_select(core, dst, bits, a, view_of(ub, s->src1), mode, s->count);
    } else if (s->variant == 1) {
        aiv_select_scalar_repeat(core, dst, bits, a, s->scalar, trial_mask(core, s), s->repeats,
                                 binary_params(s));
    } else {
        aiv_select_repeat(core, dst, bits, a, view_of(ub, s->src1), mode, trial_mask(core, s),
                          s->repeats, binary_params(s));
    }
}

static void model_selected_lane(int64_t repeat, int64_t lane) {
    const int64_t bit = t.variant == AIV_VSEL_CMPMASK_SPR ? lane : repeat * t.lanes + lane;
    const bool takes_first = (t.model.bytes[EXTRA + bit / 8] >> bit % 8 & 1) != 0;
    element chosen =
        get(&t.model, t.dst.dtype, address_of(takes_first ? t.src0 : t.src1, repeat, lane));
    chosen = !takes_first && t.variant == 1 ? (element){t.scalar, false} : chosen;
    chosen.undefined = chosen.undefined || (t.model.undefined[EXTRA + bit / 8] >> bit % 8 & 1) != 0;
    put(&t.model, t.dst.dtype, address_of(t.dst, repeat, lane), chosen);
}

Test(select, select_takes_only_the_chosen_lanes) {
    ut_rng random = {2};
    for (int n = 0; n < TRIALS; n++) {
        const aiv_dtype dtype = n % 2 == 0 ? AIV_FLOAT32 : AIV_FLOAT16;
        trial_draw(&t, &random, dtype, dtype);
        t.variant = n % 3;
        for (int64_t bit = 0; bit < t.repeats * t.lanes; bit++) {
            put_bit(EXTRA, bit, ut_int(&random, 0, 1) == 0,
                    n % 5 == 0 && ut_int(&random, 0, 30) == 0);
        }
        t.device = t.model;
        for (int64_t i = 0; i < t.repeats * t.lanes; i++) {
            if (is_on(&t, i / t.lanes, i % t.lanes)) {
                model_selected_lane(i / t.lanes, i % t.lanes);
            }
        }
        trial_check(&t, issue_select, "select");
    }
}
