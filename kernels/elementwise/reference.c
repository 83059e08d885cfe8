/* The elementwise operators in float64. */
#include "kernels/elementwise/elementwise.h"
#include "vector_isa/numerics/formats.h"
#include "vector_isa/numerics/small_floats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct float_format {
    int32_t fraction_bits;
    int32_t least_exponent; /* of a normal number */
    double greatest;
    double beyond; /* what a greater number becomes */
} float_format;

static const float_format FORMATS[AIV_DTYPE_COUNT] = {
    [AIV_FLOAT32] = {23, -126, 0x1.FFFFFEp127, INFINITY},
    [AIV_FLOAT16] = {10, -14, 65504, INFINITY},
    [AIV_BFLOAT16] = {7, -126, 0x1.FEp127, INFINITY},
    [AIV_FLOAT64] = {52, 0, 0x1p63, INFINITY}, /* as far as int64 needs it */
    [AIV_FLOAT8_E4M3FN] = {3, -6, 448, NAN},
    [AIV_FLOAT8_E5M2] = {2, -14, 57344, INFINITY},
    [AIV_HIFLOAT8] = {0, -22, 32768, INFINITY}, /* it has more fraction bits near 1 */
    [AIV_FLOAT4_E2M1] = {1, 0, 6, 6},
    [AIV_FLOAT4_E1M2] = {2, 0, 1.75, 1.75}};

/* The distance between the format's numbers around `value`. It avoids libm, for speed. */
static double spacing(double value, const float_format *format) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    const int64_t exponent =
        aiv_greater((int64_t)(bits >> 52U & 0x7FFU), format->least_exponent + 1023);
    bits = (uint64_t)(exponent - format->fraction_bits) << 52U;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* ---- Instructions with a precision mode ---- */

static double broadcast_element(const aiv_tensor *input, const aiv_tensor *output, int64_t index) {
    int64_t position = 0;
    int64_t step = 1;
    for (int32_t back = 1; back <= input->rank; back++) {
        const int64_t size = output->shape[output->rank - back];
        if (input->shape[input->rank - back] == size) {
            position += index % size * step;
            step *= size;
        }
        index /= size;
    }
    return aiv_tensor_get(input, position);
}

static double exact_result(aiv_math math, double x, double y) {
    switch (math) {
    case AIV_MATH_DIV:
        return x / y;
    case AIV_MATH_SQRT:
        return sqrt(x);
    case AIV_MATH_RSQRT:
        return 1 / sqrt(x);
    case AIV_MATH_RECIPROCAL:
        return 1 / x;
    case AIV_MATH_EXP:
        return exp(x);
    default:
        return log(x);
    }
}

/* How far to look for values that round to the neighbours of the correctly rounded one. */
static double one_step(double value, const float_format *format) {
    const double step = spacing(value, format);
    /* Above a power of two, steps are twice as long. The 0.001 settles ties. */
    const bool rounds_up_to_power = spacing(fabs(value) + step / 2, format) > step;
    return (rounds_up_to_power ? 1.501 : 1.001) * step;
}

/* What an instruction may be off by, beyond its one step, relative to the result. */
static double inherited_error(aiv_arch arch, aiv_math math, const float_format *format) {
    if (arch == AIV_ARCH_2201 && (math == AIV_MATH_RSQRT || math == AIV_MATH_RECIPROCAL)) {
        return 0x1p-8; /* 8-bit estimates */
    }
    /* Rsqrt divides by a Sqrt that is half a step from the true root at worst. */
    return math == AIV_MATH_RSQRT ? 0.5 * spacing(1, format) : 0;
}

aiv_status aiv_elementwise_math_reference(const aiv_call *call, int32_t output, int64_t first,
                                          int64_t count, aiv_golden golden) {
    const aiv_tensor *result = &call->outputs[output];
    const aiv_math math = call->op->sites[0].math;
    const float_format *format = &FORMATS[result->dtype == AIV_FLOAT16 ? AIV_FLOAT16 : AIV_FLOAT32];
    const double inherited = inherited_error(aiv_elementwise_arch(call), math, format);
    const aiv_tensor *x = &call->inputs[0];
    const aiv_tensor *y = math == AIV_MATH_DIV ? &call->inputs[1] : x;
    const bool broadcast = aiv_tensor_count(x) != aiv_tensor_count(result) ||
                           aiv_tensor_count(y) != aiv_tensor_count(result);
    for (int64_t i = 0; i < count; i++) {
        const int64_t at = first + i;
        const double value = broadcast
                                 ? exact_result(math, broadcast_element(x, result, at),
                                                broadcast_element(y, result, at))
                                 : exact_result(math, aiv_tensor_get(x, at), aiv_tensor_get(y, at));
        const double allowed = one_step(value, format) + inherited * fabs(value);
        golden.values[i] = value;
        golden.magnitudes[i] = isfinite(value) ? 0x1p24 * allowed : 0;
    }
    return AIV_OK;
}

/* ---- Cast. A long double holds every int64. ---- */

static long double whole_number(long double value, aiv_round_mode mode) {
    switch (mode) {
    case AIV_CAST_FLOOR:
        return floorl(value);
    case AIV_CAST_CEIL:
        return ceill(value);
    case AIV_CAST_ROUND:
        return roundl(value);
    case AIV_CAST_TRUNC:
        return truncl(value);
    case AIV_CAST_ODD:
        return fmodl(floorl(value), 2) != 0 ? floorl(value) : ceill(value);
    default:
        return nearbyintl(value);
    }
}

static double to_float(long double value, aiv_dtype dtype, aiv_round_mode mode) {
    float_format format = FORMATS[dtype];
    if (isnan(value)) {
        return isfinite(format.beyond) ? 0 : NAN;
    }
    if (isinf(value)) {
        return copysign(format.beyond, (double)value);
    }
    /* Converting to double could round up to the next power of two. */
    const int exponent = value == 0 ? 0 : ilogbl(value);
    if (dtype == AIV_HIFLOAT8) {
        format.fraction_bits = (abs(exponent) < 16) + (abs(exponent) < 8) + (abs(exponent) < 4);
    }
    const double step = spacing(ldexp(1, exponent), &format);
    const double rounded = (double)(whole_number(value / step, mode) * step);
    if (fabs(rounded) <= format.greatest) {
        return rounded;
    }
    const bool inward = mode == AIV_CAST_TRUNC || mode == AIV_CAST_ODD ||
                        mode == (value > 0 ? AIV_CAST_FLOOR : AIV_CAST_CEIL);
    return copysign(inward ? format.greatest : format.beyond, rounded);
}

static double to_integer(long double value, aiv_elementwise_cast cast) {
    const long double span = ldexpl(1, (int)aiv_dtype_bits(cast.to));
    const long double least = aiv_dtype_is_signed_integer(cast.to) ? -span / 2 : 0;
    long double whole = whole_number(value, cast.round_mode);
    const bool widens =
        !aiv_dtype_is_float(cast.from) && aiv_dtype_bits(cast.from) < aiv_dtype_bits(cast.to);
    if (cast.wraps_integers && isfinite(value) && !widens) {
        whole = fmodl(whole, span);
        whole += whole < least ? span : (whole >= least + span ? -span : 0);
    }
    return isnan(value) ? 0 : (double)fminl(fmaxl(whole, least), least + span - 1);
}

static double saturated(long double value, double result, aiv_elementwise_cast cast) {
    const double greatest = FORMATS[cast.to].greatest;
    if (!cast.saturates_floats || aiv_dtype_bits(cast.to) > 16 ||
        aiv_dtype_greatest(cast.from) < greatest) {
        return result;
    }
    return isnan(value) ? 0 : copysign(fmin(fabs(result), greatest), (double)value);
}

static double cast_element(aiv_elementwise_cast cast, const void *data, int64_t index) {
    const long double value = cast.from == AIV_INT64 ? (long double)((const int64_t *)data)[index]
                                                     : aiv_load(cast.from, data, index);
    if (cast.to == cast.from) {
        return (double)whole_number(value, cast.round_mode);
    }
    if (!aiv_dtype_is_float(cast.to)) {
        return to_integer(value, cast);
    }
    if (cast.to == AIV_FLOAT8_E8M0) {
        return isnan(value) ? NAN : ldexp(1, ilogbl(fminl(fmaxl(fabsl(value), 0x1p-127), 0x1p127)));
    }
    if (cast.round_mode == AIV_CAST_HYBRID) { /* which only its algorithm defines */
        const uint8_t bits = aiv_encode_hybrid(cast.from, aiv_read_element(cast.from, data, index));
        return saturated(value, aiv_decode(cast.to, bits), cast);
    }
    const bool ignores_mode = cast.from == AIV_INT32 && cast.to == AIV_FLOAT16;
    return saturated(
        value, to_float(value, cast.to, ignores_mode ? AIV_CAST_RINT : cast.round_mode), cast);
}

aiv_status aiv_elementwise_cast_reference(const aiv_call *call, int32_t output, int64_t first,
                                          int64_t count, aiv_golden golden) {
    (void)output;
    aiv_elementwise_cast cast = aiv_elementwise_cast_of(call);
    cast.to = aiv_dtype_part(cast.to);
    cast.from = aiv_dtype_part(cast.from);
    for (int64_t i = 0; i < count; i++) {
        golden.values[i] = cast_element(cast, call->inputs[0].data, first + i);
    }
    return AIV_OK;
}
