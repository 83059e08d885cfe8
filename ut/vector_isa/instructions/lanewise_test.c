/* The lane-wise instructions, in every form, against the addressing formula. */
#include "ut/vector_isa/instructions/rig.h"

#include <criterion/criterion.h>
#include <math.h>

enum { TRIALS = 40, MOST_LANES = 128 };

/* What the model of one lane is given. */
typedef struct lane {
    double a, b, dst, scalar, index;
} lane;

typedef struct instruction {
    const char *name;
    double (*meaning)(lane in);
    aiv_dtype dtypes[2];
    bool reads_dst;
    aiv_binary_op *binary;
    aiv_binary_repeat_op *binary_repeat;
    aiv_scalar_op *scalar;
    aiv_scalar_repeat_op *scalar_repeat;
    aiv_unary_op *unary;
    aiv_unary_repeat_op *unary_repeat;
    aiv_math_op *math;
    aiv_math_repeat_op *math_repeat;
    aiv_fill_op *fill;
    aiv_fill_repeat_op *fill_repeat;
} instruction;

/* clang-format off */
#define MEANING(name, expression) static double means_##name(lane in) { return expression; }
MEANING(add, in.a + in.b)
MEANING(sub, in.a - in.b)
MEANING(mul, in.a * in.b)
MEANING(max, fmax(in.a, in.b))
MEANING(min, fmin(in.a, in.b))
MEANING(mul_add_dst, in.a * in.b + in.dst)
MEANING(fused_mul_add, in.a * in.dst + in.b)
MEANING(adds, in.a + in.scalar)
MEANING(muls, in.a * in.scalar)
MEANING(maxs, fmax(in.a, in.scalar))
MEANING(mins, fmin(in.a, in.scalar))
MEANING(axpy, in.a * in.scalar + in.dst)
MEANING(leaky_relu, in.a < 0 ? in.a * in.scalar : in.a)
MEANING(shift_left, ldexp(in.a, (int)in.scalar))
MEANING(shift_right, floor(ldexp(in.a, -(int)in.scalar)))
MEANING(abs, fabs(in.a))
MEANING(relu, fmax(in.a, 0))
MEANING(not, -in.a - 1)
MEANING(copy, in.a)
MEANING(exp, exp(in.a))
MEANING(duplicate, in.scalar)
MEANING(create_vec_index, in.scalar + in.index)
MEANING(quotient, in.a / in.b)
MEANING(and, (int32_t)in.a & (int32_t)in.b)
MEANING(or, (int32_t)in.a | (int32_t)in.b)
MEANING(sqrt, sqrt(in.a))
MEANING(rsqrt, 1 / (double)sqrtf((float)in.a))
MEANING(reciprocal, 1 / in.a)
MEANING(ln, log(in.a))
/* clang-format on */

/* Half Div rounds correctly, so it has a simple meaning on both chips. */
static void aiv_quotient_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local a,
                            aiv_local b, int64_t count) {
    aiv_div_fn(core, where, dst, a, b, count, aiv_site(NULL, AIV_INTRINSIC));
}

static void aiv_quotient_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local a,
                                   aiv_local b, aiv_mask mask, int64_t repeats,
                                   aiv_binary_repeat_params params) {
    aiv_div_repeat_fn(core, where, dst, a, b, mask, repeats, params, aiv_site(NULL, AIV_INTRINSIC));
}

#define ENTRY(kind, call, first, second, with_dst)                                          \
    {                                                                                       \
#call, means_##call,                                                                \
            {AIV_##first, AIV_##second }, with_dst, .kind = aiv_##call##_fn,                \
                                                    .kind##_repeat = aiv_##call##_repeat_fn \
    }

static const instruction instructions[] = {
    ENTRY(binary, add, FLOAT32, INT16, false),
    ENTRY(binary, sub, FLOAT16, INT32, false),
    ENTRY(binary, mul, FLOAT32, INT32, false),
    ENTRY(binary, max, FLOAT32, FLOAT16, false),
    ENTRY(binary, min, FLOAT32, INT16, false),
    ENTRY(binary, and, INT16, UINT16, false),
    ENTRY(binary, or, INT16, UINT16, false),
    ENTRY(binary, quotient, FLOAT16, FLOAT16, false),
    ENTRY(binary, mul_add_dst, FLOAT32, FLOAT16, true),
    ENTRY(binary, fused_mul_add, FLOAT32, FLOAT16, true),
    ENTRY(scalar, adds, FLOAT32, INT16, false),
    ENTRY(scalar, muls, FLOAT16, INT32, false),
    ENTRY(scalar, maxs, FLOAT32, INT32, false),
    ENTRY(scalar, mins, FLOAT32, FLOAT16, false),
    ENTRY(scalar, axpy, FLOAT32, FLOAT16, true),
    ENTRY(scalar, leaky_relu, FLOAT32, FLOAT16, false),
    ENTRY(scalar, shift_left, UINT16, UINT32, false),
    ENTRY(scalar, shift_right, INT16, UINT32, false),
    ENTRY(unary, abs, FLOAT32, FLOAT16, false),
    ENTRY(unary, relu, FLOAT16, INT32, false),
    ENTRY(unary, not, INT16, INT16, false),
    ENTRY(unary, copy, FLOAT32, BFLOAT16, false),
    ENTRY(math, exp, FLOAT32, FLOAT16, false),
    ENTRY(math, ln, FLOAT32, FLOAT16, false),
    ENTRY(math, sqrt, FLOAT32, FLOAT16, false),
    ENTRY(math, rsqrt, FLOAT32, FLOAT32, false),
    ENTRY(math, reciprocal, FLOAT16, FLOAT16, false),
    ENTRY(fill, duplicate, FLOAT32, BFLOAT16, false),
    ENTRY(fill, create_vec_index, FLOAT32, INT16, false),
};

static void issue_count(aiv_core *core, const instruction *call, const aiv_local at[3],
                        const trial *t, aiv_config config) {
    if (call->binary != NULL) {
        call->binary(core, AIV_HERE, at[0], at[1], at[2], t->count);
    } else if (call->scalar != NULL) {
        call->scalar(core, AIV_HERE, at[0], at[1], t->scalar, t->count);
    } else if (call->unary != NULL) {
        call->unary(core, AIV_HERE, at[0], at[1], t->count);
    } else if (call->math != NULL) {
        call->math(core, AIV_HERE, at[0], at[1], t->count, config);
    } else {
        call->fill(core, AIV_HERE, at[0], t->scalar, t->count);
    }
}

static void issue(aiv_core *core, aiv_local ub, trial *t) {
    const instruction *call = &instructions[t->variant];
    const aiv_local at[3] = {view_of(ub, t->dst), view_of(ub, t->src0), view_of(ub, t->src1)};
    const aiv_config config =
        aiv_site(NULL, call->meaning == means_rsqrt ? AIV_PRECISION_0ULP_FTZ_FALSE : AIV_INTRINSIC);
    if (t->form == COUNT) {
        issue_count(core, call, at, t, config);
        return;
    }
    const aiv_mask mask = trial_mask(core, t);
    if (call->binary != NULL) {
        call->binary_repeat(core, AIV_HERE, at[0], at[1], at[2], mask, t->repeats,
                            binary_params(t));
    } else if (call->scalar != NULL) {
        call->scalar_repeat(core, AIV_HERE, at[0], at[1], t->scalar, mask, t->repeats,
                            unary_params(t));
    } else if (call->unary != NULL) {
        call->unary_repeat(core, AIV_HERE, at[0], at[1], mask, t->repeats, unary_params(t));
    } else if (call->math != NULL) {
        call->math_repeat(core, AIV_HERE, at[0], at[1], mask, t->repeats, unary_params(t), config);
    } else {
        call->fill_repeat(core, AIV_HERE, at[0], t->scalar, mask, t->repeats, t->dst.blk_stride,
                          t->dst.rep_stride);
    }
}

static element model_lane(const trial *t, const instruction *call, int64_t repeat, int64_t i) {
    const element a = get(&t->model, t->src0.dtype, address_of(t->src0, repeat, i));
    const element b = get(&t->model, t->src1.dtype, address_of(t->src1, repeat, i));
    const element old = get(&t->model, t->dst.dtype, address_of(t->dst, repeat, i));
    const lane in = {a.value, b.value, old.value, t->scalar, (double)(repeat * t->lanes + i)};
    return (element){call->meaning(in), (call->fill == NULL && a.undefined) ||
                                            (call->binary != NULL && b.undefined) ||
                                            (call->reads_dst && old.undefined)};
}

static void model(trial *t, const instruction *call) {
    for (int64_t repeat = 0; repeat < t->repeats; repeat++) {
        element results[MOST_LANES] = {0};
        for (int64_t i = 0; i < t->lanes; i++) {
            results[i] = model_lane(t, call, repeat, i);
        }
        for (int64_t i = 0; i < t->lanes; i++) {
            if (is_on(t, repeat, i)) {
                put(&t->model, t->dst.dtype, address_of(t->dst, repeat, i), results[i]);
            }
        }
    }
}

/* Keeps a trial within what its instruction's simple meaning covers. */
static void tame(trial *t, const instruction *call) {
    const int64_t size = aiv_dtype_bytes(t->src0.dtype);
    const bool is_bitwise = call->meaning == means_and || call->meaning == means_or;
    t->is_950 = t->is_950 || call->meaning == means_rsqrt || call->meaning == means_reciprocal;
    t->form = call->meaning == means_copy && t->form == COUNTER ? LANES : t->form;
    for (int64_t at = SRC0; (is_bitwise || call->math != NULL) && at < EXTRA; at += size) {
        const element old = get(&t->model, t->src0.dtype, at);
        put(&t->model, t->src0.dtype, at,
            (element){is_bitwise ? old.value : fabs(old.value), old.undefined && !is_bitwise});
    }
    t->device = t->model;
}

static trial t;

Test(lanewise, every_form_follows_the_addressing_formula) {
    ut_rng random = {1};
    for (size_t i = 0; i < sizeof instructions / sizeof instructions[0]; i++) {
        for (int n = 0; n < TRIALS; n++) {
            const instruction *call = &instructions[i];
            trial_draw(&t, &random, call->dtypes[n % 2], call->dtypes[n % 2]);
            t.variant = (int32_t)i;
            tame(&t, call);
            model(&t, call);
            trial_check(&t, issue, call->name);
        }
    }
}

Test(lanewise, dst_may_be_a_source_or_accumulate_rows_into_src1) {
    ut_rng random = {2};
    for (int n = 0; n < 4 * TRIALS; n++) {
        trial_draw(&t, &random, AIV_FLOAT32, AIV_FLOAT32);
        t.variant = 0;
        if (t.form != COUNT) {
            t.dst.rep_stride = n % 2 == 0 ? 0 : 8 * t.dst.blk_stride;
        }
        *(n % 2 == 0 ? &t.src1 : &t.src0) = t.dst;
        model(&t, &instructions[0]);
        trial_check(&t, issue, "add in place");
    }
}

static void issue_cast(aiv_core *core, aiv_local ub, trial *cast) {
    const aiv_round_mode mode = (aiv_round_mode)cast->variant;
    if (cast->form == COUNT) {
        aiv_cast(core, view_of(ub, cast->dst), view_of(ub, cast->src0), mode, cast->count);
    } else {
        aiv_cast_repeat(core, view_of(ub, cast->dst), view_of(ub, cast->src0), mode,
                        trial_mask(core, cast), cast->repeats, unary_params(cast));
    }
}

static const instruction conversion = {.meaning = means_copy};

Test(lanewise, cast_follows_the_wider_type) {
    static const struct {
        aiv_dtype to, from;
        aiv_round_mode mode;
    } casts[] = {
        {AIV_FLOAT32, AIV_FLOAT16, AIV_CAST_NONE}, {AIV_BFLOAT16, AIV_FLOAT32, AIV_CAST_RINT},
        {AIV_INT8, AIV_FLOAT16, AIV_CAST_FLOOR},   {AIV_INT64, AIV_INT32, AIV_CAST_NONE},
        {AIV_INT32, AIV_FLOAT32, AIV_CAST_TRUNC},  {AIV_FLOAT32, AIV_FLOAT32, AIV_CAST_CEIL}};
    ut_rng random = {3};
    for (size_t n = 0; n < (size_t)6 * TRIALS; n++) {
        trial_draw(&t, &random, casts[n % 6].to, casts[n % 6].from);
        t.variant = (int32_t)casts[n % 6].mode;
        model(&t, &conversion);
        trial_check(&t, issue_cast, "cast");
    }
}

Test(lanewise, cast_narrows_in_place_and_widens_from_the_upper_half) {
    ut_rng random = {4};
    for (int n = 0; n < 2 * TRIALS; n++) {
        const bool widens = n % 2 == 0;
        trial_draw(&t, &random, widens ? AIV_FLOAT32 : AIV_FLOAT16,
                   widens ? AIV_FLOAT16 : AIV_FLOAT32);
        t.form = COUNT;
        t.count = ut_int(&random, 1, 2000);
        t.repeats = aiv_ceil_div(t.count, 64);
        t.variant = widens ? AIV_CAST_NONE : AIV_CAST_RINT;
        t.dst = (placement){SRC0, 1, widens ? 8 : 4, t.dst.dtype};
        t.src0 = (placement){SRC0 + (widens ? aiv_align_up(2 * t.count, 32) : 0), 1, widens ? 4 : 8,
                             t.src0.dtype};
        model(&t, &conversion);
        trial_check(&t, issue_cast, "cast in place");
    }
}

static void issue_copy_rows(aiv_core *core, aiv_local ub, trial *rows) {
    aiv_set_mask_count(core);
    aiv_copy_repeat(core, view_of(ub, rows->dst), view_of(ub, rows->src0),
                    aiv_mask_lanes(rows->count), rows->repeats, unary_params(rows));
}

Test(lanewise, copy_in_counter_mode_counts_each_repeat) {
    ut_rng random = {5};
    for (int n = 0; n < TRIALS; n++) {
        trial_draw(&t, &random, AIV_FLOAT32, AIV_FLOAT32);
        t.count = ut_int(&random, 1, 150);
        t.repeats = aiv_lesser(t.repeats, 15);
        for (int64_t i = 0; i < t.repeats * t.count; i++) {
            put(&t.model, AIV_FLOAT32, address_of(t.dst, i / t.count, i % t.count),
                get(&t.model, AIV_FLOAT32, address_of(t.src0, i / t.count, i % t.count)));
        }
        trial_check(&t, issue_copy_rows, "copy");
    }
}
