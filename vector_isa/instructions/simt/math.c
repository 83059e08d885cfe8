/* The mathematics of SIMT threads, where it rests on the hardware's Div, Sqrt, Exp and Ln. */
#include "vector_isa/instructions/simt/routines.h"
#include "vector_isa/instructions/simt/threads.h"
#include "vector_isa/numerics/formats.h"

#include <math.h>

/* A call in the user's source. Its parts are sites of that line. */
typedef struct math_call {
    aiv_core *core;
    const aiv_stack_frame *frame; /* of the public function */
    aiv_dtype dtype;
} math_call;

static aiv_site_tally *site_of(const math_call *call, aiv_math math) {
    aiv_core *core = call->core;
    const void *address = call->frame->return_address;
    const int32_t kind = (int32_t)math + AIV_MATH_COUNT * (int32_t)call->dtype;
    aiv_known_site *known =
        &core->simt.sites[((uintptr_t)address * 3 + (uintptr_t)kind) % AIV_KNOWN_SITES];
    if (known->call != address || known->kind != kind) {
        aiv_begin(core, "A SIMT function", aiv_place_above(core, call->frame));
        aiv_site_tally *site = aiv_site_tally_of(core, math, call->dtype, (aiv_config){0});
        *known = (aiv_known_site){address, kind, (size_t)(site - core->block->sites.items)};
    }
    return &core->block->sites.items[known->tally];
}

static float in_hardware(const math_call *call, aiv_math math, float a, float b) {
    aiv_site_tally *site = site_of(call, math);
    const bool is_float = call->dtype == AIV_FLOAT32;
    const uint64_t operands[] = {
        is_float ? aiv_float_bits(a) : aiv_encode(call->dtype, a, AIV_CAST_RINT),
        is_float ? aiv_float_bits(b) : aiv_encode(call->dtype, b, AIV_CAST_RINT)};
    uint64_t bits = 0;
    call->core->lanes->map[AIV_LANE_DIV + math][call->dtype](
        &(aiv_lane_job){.dst = (uint8_t *)&bits,
                        .a = (const uint8_t *)&operands[0],
                        .b = (const uint8_t *)&operands[1],
                        .count = 1,
                        .rows = 1,
                        .mode = &site->mode,
                        .counts = &site->counts});
    const float result =
        is_float ? aiv_float_from_bits((uint32_t)bits) : (float)aiv_decode(call->dtype, bits);
    site->elements++;
    if (call->core->sim->options.track_ranges) {
        aiv_magnitudes_add(&site->operands[0], a);
        aiv_magnitudes_add(&site->operands[1], math == AIV_MATH_DIV ? b : 0);
        aiv_magnitudes_add(&site->results, result);
    }
    return result;
}

static double on_host(aiv_math math, double a, double b) {
    switch (math) {
    case AIV_MATH_DIV:
        return a / b;
    case AIV_MATH_SQRT:
        return sqrt(a);
    case AIV_MATH_RSQRT:
        return 1 / sqrt(a);
    case AIV_MATH_RECIPROCAL:
        return 1 / a;
    case AIV_MATH_EXP:
        return exp(a);
    default:
        return log(a);
    }
}

static float divide(const math_call *call, float a, float b) {
    return in_hardware(call, AIV_MATH_DIV, a, b);
}

static float exponential(const math_call *call, float x) {
    return in_hardware(call, AIV_MATH_EXP, x, 0);
}

static float logarithm(const math_call *call, float x) {
    return in_hardware(call, AIV_MATH_LN, x, 0);
}

float aiv_simt_math(aiv_math math, aiv_dtype dtype, float a, float b) {
    const math_call call = {aiv_running_core, __builtin_frame_address(0), dtype};
    if (call.core == NULL) {
        return (float)on_host(math, a, b);
    }
    if (math == AIV_MATH_RSQRT || math == AIV_MATH_RECIPROCAL) {
        return divide(&call, 1,
                      math == AIV_MATH_RSQRT ? in_hardware(&call, AIV_MATH_SQRT, a, 0) : a);
    }
    return in_hardware(&call, math, a, b);
}

/* The device takes these by their plain formulas, which lose most of their digits near 0. */
float aiv_simt_compute(aiv_simt_routine routine, float x, float y) {
    const math_call call = {aiv_running_core, __builtin_frame_address(0), AIV_FLOAT32};
    if (call.core == NULL) {
        return (float)aiv_routine_value(routine, x, y);
    }
    switch (routine) {
    case AIV_SIMT_TANH:
        return 1 - divide(&call, 2, exponential(&call, 2 * x) + 1);
    case AIV_SIMT_ATANH:
        return logarithm(&call, divide(&call, 1 + x, 1 - x)) / 2;
    case AIV_SIMT_EXPM1:
        return exponential(&call, x) - 1;
    case AIV_SIMT_LOG1P:
        return logarithm(&call, 1 + x);
    case AIV_SIMT_LOG2:
        return divide(&call, logarithm(&call, x), (float)M_LN2);
    case AIV_SIMT_LOG10:
        return divide(&call, logarithm(&call, x), (float)M_LN10);
    case AIV_SIMT_ACOS:
        return (float)M_PI_2 - (float)aiv_routine_value(AIV_SIMT_ASIN, x, 0);
    default:
        return (float)aiv_routine_value(routine, x, y);
    }
}

static uint64_t from_integer(aiv_dtype to, aiv_dtype from, uint64_t bits, aiv_round_mode mode) {
    if (from != AIV_UINT64 || bits <= INT64_MAX) {
        return aiv_encode_integer(to, (int64_t)aiv_extend(from, bits), mode);
    }
    /* The low bits only say whether the value is exact. */
    const uint64_t low = 0x7FF;
    return aiv_encode(to, (double)((bits & ~low) | ((bits & low) != 0 ? low + 1 : 0)), mode);
}

uint64_t aiv_simt_convert(aiv_dtype to, aiv_dtype from, uint64_t bits, aiv_round_mode mode,
                          bool saturates) {
    if (!aiv_dtype_is_float(from)) {
        bits = from_integer(to, from, bits, mode);
    } else {
        const double value = aiv_decode(from, bits);
        bits = aiv_encode(to, to == from ? aiv_round_to_whole(value, mode) : value, mode);
    }
    if (!saturates || !aiv_dtype_is_float(to)) {
        return bits;
    }
    const double result = aiv_decode(to, bits);
    return isnan(result) ? 0 : isinf(result) ? bits - 1 : bits;
}
