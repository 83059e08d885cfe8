/* Runs a lane-wise function of the high-level API. */
#include "vector_isa/library/formulas.h"

enum {
    MOST_ARGUMENTS = 3,
    /* Halves are computed as floats, unless a function has one of these. */
    KEEPS_HALF = 1,
    KEEPS_HALF_IN_UB = 2, /* on a chip whose steps go through UB */
    FLOAT_SCALAR = 128,
    /* On such a chip: */
    NEVER_IN_PLACE = 4,        /* dst is written before the source is read */
    RISKY_IN_PLACE = 8,        /* the source is read again for the special cases */
    REUSES_SOURCE = 16,        /* with isReuseSource, a float source is one of the buffers */
    ONE_STEP_FLOAT = 32,       /* for floats it is one instruction, with no barrier */
    FLOAT_NEVER_IN_PLACE = 64, /* for floats, dst is the only scratch */
    INSIDE = AIV_BARRIER_INSIDE,
    EACH = AIV_BARRIER_EACH_STEP,
    ALL = AIV_BARRIER_EVERYWHERE
};

typedef struct function {
    const char *name;
    aiv_formula *formula;
    int32_t arguments;
    int32_t buffers[2]; /* of scratch, each as large as the source: for 32 bits, and for fewer */
    uint32_t barriers, traits;
    aiv_dtype_set integers; /* that it takes beside float and half */
} function;

static const function functions[AIV_FN_COUNT] = {
    [AIV_FN_ACOS] = {"Acos", aiv_formula_acos, 1, {2, 6}, EACH, 0, 0},
    [AIV_FN_ACOSH] = {"Acosh", aiv_formula_acosh, 1, {1, 2}, EACH, 0, 0},
    [AIV_FN_ASIN] = {"Asin", aiv_formula_asin, 1, {2, 6}, EACH, 0, 0},
    [AIV_FN_ASINH] = {"Asinh", aiv_formula_asinh, 1, {3, 3}, EACH, 0, 0},
    [AIV_FN_ATAN] = {"Atan", aiv_formula_atan, 1, {5, 12}, EACH, 0, 0},
    [AIV_FN_ATANH] = {"Atanh", aiv_formula_atanh, 1, {1, 4}, EACH, 0, 0},
    [AIV_FN_AXPY] = {"Axpy", aiv_formula_axpy, 3, {0, 4}, EACH, 0, 0},
    [AIV_FN_BITWISE_XOR] = {"BitwiseXor", aiv_formula_xor, 2, {0, 0}, 0, 0, AIV_INTS},
    [AIV_FN_CEIL] = {"Ceil", aiv_formula_ceil, 1, {0, 2}, EACH, 0, 0},
    [AIV_FN_CLAMP] = {"Clamp", aiv_formula_clamp, 3, {0, 0}, 0, KEEPS_HALF, AIV_INTS | AIV_BF16},
    [AIV_FN_CLAMP_MAX] = {"ClampMax", aiv_formula_clamp_max, 2, {0, 0}, EACH, KEEPS_HALF, 0},
    [AIV_FN_CLAMP_MIN] = {"ClampMin", aiv_formula_clamp_min, 2, {0, 0}, EACH, KEEPS_HALF, 0},
    [AIV_FN_COS] = {"Cos", aiv_formula_cos, 1, {3, 8}, EACH, REUSES_SOURCE, 0},
    [AIV_FN_COS_FULL_RANGE] = {"Cos", aiv_formula_cos_full_range, 1, {2, 4}, EACH, 0, 0},
    [AIV_FN_COSH] = {"Cosh", aiv_formula_cosh, 1, {2, 6}, EACH, 0, 0},
    [AIV_FN_ERF] = {"Erf", aiv_formula_erf, 1, {3, 8}, EACH, 0, 0},
    [AIV_FN_ERFC] = {"Erfc", aiv_formula_erfc, 1, {7, 16}, EACH, 0, 0},
    [AIV_FN_EXP_SERIES] =
        {"Exp", aiv_formula_exp_series, 2, {3, 8}, EACH, FLOAT_SCALAR | REUSES_SOURCE, 0},
    [AIV_FN_FLOOR] = {"Floor", aiv_formula_floor, 1, {0, 2}, EACH, ONE_STEP_FLOAT, 0},
    [AIV_FN_FMA] = {"Fma", aiv_formula_fma, 3, {0, 0}, 0, KEEPS_HALF, 0},
    [AIV_FN_FMOD] = {"Fmod", aiv_formula_fmod, 2, {0, 8}, ALL, RISKY_IN_PLACE, 0},
    [AIV_FN_FMOD_EXACT] = {"Fmod", aiv_formula_fmod_exact, 2, {1, 8}, ALL, 0, 0},
    [AIV_FN_FRAC] = {"Frac", aiv_formula_frac, 1, {0, 4}, EACH, RISKY_IN_PLACE, 0},
    [AIV_FN_GEGLU] = {"GeGLU", aiv_formula_geglu, 2, {0, 4}, EACH, FLOAT_NEVER_IN_PLACE, 0},
    [AIV_FN_GELU] = {"Gelu", aiv_formula_gelu, 1, {3, 3}, EACH, 0, 0},
    [AIV_FN_LOG] = {"Log", aiv_formula_log, 1, {0, 0}, 0, KEEPS_HALF, 0},
    [AIV_FN_LOG10] = {"Log10", aiv_formula_log10, 1, {0, 0}, INSIDE, KEEPS_HALF_IN_UB, 0},
    [AIV_FN_LOG2] = {"Log2", aiv_formula_log2, 1, {0, 1}, INSIDE, 0, 0},
    [AIV_FN_POWER] = {"Power",
                      aiv_formula_power,
                      2,
                      {4, 8},
                      ALL,
                      RISKY_IN_PLACE,
                      AIV_INTS8 | AIV_INTS16 | AIV_INTS32 | AIV_BF16},
    [AIV_FN_POWER_PRECISE] = {"Power",
                              aiv_formula_power_precise,
                              2,
                              {3, 6},
                              ALL,
                              0,
                              AIV_INTS8 | AIV_INTS16 | AIV_INTS32 | AIV_BF16},
    [AIV_FN_REGLU] = {"ReGlu", aiv_formula_reglu, 2, {0, 6}, EACH, RISKY_IN_PLACE, 0},
    [AIV_FN_RINT] = {"Rint", aiv_formula_round, 1, {0, 0}, 0, 0, 0},
    [AIV_FN_ROUND] = {"Round", aiv_formula_round, 1, {0, 1}, EACH, ONE_STEP_FLOAT, 0},
    [AIV_FN_SIGMOID] = {"Sigmoid", aiv_formula_sigmoid, 1, {1, 1}, ALL, KEEPS_HALF_IN_UB, 0},
    [AIV_FN_SIGN] =
        {"Sign", aiv_formula_sign, 1, {3, 3}, EACH, KEEPS_HALF | NEVER_IN_PLACE, 1 << AIV_INT64},
    [AIV_FN_SILU] = {"Silu", aiv_formula_silu, 1, {0, 0}, EACH, KEEPS_HALF | NEVER_IN_PLACE, 0},
    [AIV_FN_SIN] = {"Sin", aiv_formula_sin, 1, {3, 8}, EACH, REUSES_SOURCE, 0},
    [AIV_FN_SIN_FULL_RANGE] = {"Sin", aiv_formula_sin_full_range, 1, {2, 4}, EACH, 0, 0},
    [AIV_FN_SINH] = {"Sinh", aiv_formula_sinh, 1, {1, 4}, EACH, 0, 0},
    [AIV_FN_SWIGLU] =
        {"SwiGLU", aiv_formula_swiglu, 3, {0, 6}, EACH, FLOAT_SCALAR | FLOAT_NEVER_IN_PLACE, 0},
    [AIV_FN_SWISH] = {"Swish", aiv_formula_swish, 2, {0, 0}, EACH, KEEPS_HALF | NEVER_IN_PLACE, 0},
    [AIV_FN_TAN] = {"Tan", aiv_formula_tan, 1, {4, 10}, EACH, 0, 0},
    [AIV_FN_TANH] = {"Tanh", aiv_formula_tanh, 1, {1, 4}, EACH, 0, 0},
    [AIV_FN_TANH_PRECISE] = {"Tanh", aiv_formula_tanh_precise, 1, {1, 4}, EACH, 0, 0},
    [AIV_FN_TRUNC] = {"Trunc", aiv_formula_trunc, 1, {0, 2}, EACH, 0, 0},
    [AIV_FN_XOR] = {"Xor", aiv_formula_xor, 2, {1, 1}, EACH, RISKY_IN_PLACE, AIV_INTS16},
};

static aiv_dtype_set dtypes_of(const aiv_chip *chip, const function *fn) {
    const aiv_dtype_set floats = fn->formula == aiv_formula_xor ? 0 : AIV_REALS;
    const aiv_lane_op model = floats == 0 ? AIV_LANE_AND : AIV_LANE_ADD;
    return floats | (fn->integers & chip->dtypes.lane_wise[model]);
}

static aiv_dtype computed_type(const aiv_chip *chip, const function *fn, aiv_dtype dtype) {
    const uint32_t keeps = KEEPS_HALF | (chip->library_needs_scratch ? KEEPS_HALF_IN_UB : 0);
    return aiv_dtype_is_float(dtype) && (fn->traits & keeps) == 0 ? AIV_FLOAT32 : dtype;
}

static void check_overlap(const aiv_routine *routine, const function *fn) {
    const uint32_t traits = routine->core->chip->library_needs_scratch ? fn->traits : 0;
    const uint32_t never = NEVER_IN_PLACE | (routine->out->width == 4 ? FLOAT_NEVER_IN_PLACE : 0);
    for (int32_t i = 0; i < routine->sources; i++) {
        const int64_t ahead = routine->out->address - routine->in[i].address;
        if (ahead > 0 || (ahead == 0 && (traits & never) != 0)) {
            aiv_routine_report_overlap(routine, i, false);
        } else if (ahead < 0 || (traits & RISKY_IN_PLACE) != 0) {
            aiv_routine_report_overlap(routine, i, true);
        }
    }
}

static void take_scratch(aiv_routine *routine, const function *fn, aiv_scratch scratch) {
    const aiv_grid *out = routine->out;
    routine->destroys_source = scratch.reuses_source && (fn->traits & REUSES_SOURCE) != 0 &&
                               out->width == 4 && routine->core->chip->library_needs_scratch;
    const int64_t buffers = fn->buffers[out->width < 4] - (routine->destroys_source ? 1 : 0);
    aiv_routine_scratch(routine, scratch, buffers * AIV_REPEAT,
                        buffers * out->columns * out->width);
}

static void compute(aiv_routine *routine, const function *fn, const aiv_argument *arguments) {
    const aiv_grid *out = routine->out;
    const aiv_dtype computed = computed_type(routine->core->chip, fn, out->dtype);
    const aiv_dtype of_scalars = (fn->traits & FLOAT_SCALAR) != 0 ? AIV_FLOAT32 : out->dtype;
    for (int64_t first = 0; first < out->columns; first += AIV_CHUNK) {
        aiv_steps steps = aiv_steps_on(routine, min64(AIV_CHUNK, out->columns - first));
        aiv_value x[MOST_ARGUMENTS];
        const aiv_grid *in = routine->in;
        for (int32_t i = 0; i < fn->arguments; i++) {
            x[i] = aiv_value_as(arguments[i].is_scalar
                                    ? aiv_value_of_bits(&steps, of_scalars, arguments[i].bits)
                                    : aiv_value_load(&steps, in++, 0, first),
                                computed);
        }
        aiv_value_store(fn->formula(x), out, 0, first);
    }
}

void aiv_library_apply(aiv_core *core, aiv_where where, aiv_function which, aiv_local dst,
                       const aiv_argument *arguments, int64_t count, aiv_scratch scratch) {
    const function *fn = &functions[which];
    const bool is_one_step = (fn->traits & ONE_STEP_FLOAT) != 0 && aiv_dtype_of(dst) == AIV_FLOAT32;
    aiv_routine routine;
    aiv_routine_begin(&routine, core, fn->name, where, is_one_step ? AIV_NO_BARRIER : fn->barriers);
    (void)aiv_need_dtype(core, dst.view, dtypes_of(core->chip, fn));
    if (!aiv_routine_has_work(&routine, aiv_one_row(count))) {
        return;
    }
    for (int32_t i = 0; i < fn->arguments; i++) {
        if (!arguments[i].is_scalar) {
            aiv_need_same_dtype(core, dst.view, arguments[i].tensor.view);
            (void)aiv_routine_reads(&routine, "src", arguments[i].tensor, aiv_one_row(count));
        }
    }
    (void)aiv_routine_writes(&routine, "dst", dst, aiv_one_row(count));
    check_overlap(&routine, fn);
    take_scratch(&routine, fn, scratch);
    aiv_routine_declare(&routine, aiv_spread_by_lane, &routine);
    compute(&routine, fn, arguments);
    aiv_routine_end(&routine);
}
