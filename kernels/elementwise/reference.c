/* The elementwise operators in float64. */
#include "kernels/elementwise/elementwise.h"

#include <math.h>
#include <string.h>

typedef struct float_format {
    int32_t fraction_bits;
    int32_t least_exponent; /* of a normal number */
    double greatest;
} float_format;

static const float_format FORMATS[] = {[AIV_FLOAT32] = {23, -126, 0x1.FFFFFEp127},
                                       [AIV_FLOAT16] = {10, -14, 65504},
                                       [AIV_BFLOAT16] = {7, -126, 0x1.FEp127}};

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

static double to_float(long double value, const float_format *format, aiv_round_mode mode) {
    if (!isfinite(value)) {
        return (double)value;
    }
    /* Converting to double could round up into the next binade. */
    const double step = spacing(value == 0 ? 0 : ldexp(1, ilogbl(value)), format);
    const double rounded = (double)(whole_number(value / step, mode) * step);
    if (fabs(rounded) <= format->greatest) {
        return rounded;
    }
    const bool inward = mode == AIV_CAST_TRUNC || mode == AIV_CAST_ODD ||
                        mode == (value > 0 ? AIV_CAST_FLOOR : AIV_CAST_CEIL);
    return copysign(inward ? format->greatest : INFINITY, rounded);
}

static double to_integer(long double value, aiv_dtype dtype, aiv_round_mode mode) {
    const long double span = ldexpl(1, 8 * (int)aiv_dtype_bytes(dtype));
    const long double least =
        dtype == AIV_UINT8 || dtype == AIV_UINT16 || dtype == AIV_UINT32 ? 0 : -span / 2;
    return isnan(value) ? 0
                        : (double)fminl(fmaxl(whole_number(value, mode), least), least + span - 1);
}

aiv_status aiv_elementwise_cast_reference(const aiv_call *call, int32_t output, int64_t first,
                                          int64_t count, aiv_golden golden) {
    const aiv_tensor *x = &call->inputs[0];
    const aiv_dtype to = call->outputs[output].dtype;
    const bool ignores_mode = x->dtype == AIV_INT32 && to == AIV_FLOAT16;
    const aiv_round_mode mode = ignores_mode ? AIV_CAST_RINT : aiv_elementwise_round_mode(call);
    for (int64_t i = 0; i < count; i++) {
        const long double value = x->dtype == AIV_INT64
                                      ? (long double)((const int64_t *)x->data)[first + i]
                                      : aiv_tensor_get(x, first + i);
        if (to == x->dtype) {
            golden.values[i] = (double)whole_number(value, mode);
        } else if (aiv_dtype_is_float(to)) {
            golden.values[i] = to_float(value, &FORMATS[to], mode);
        } else {
            golden.values[i] = to_integer(value, to, mode);
        }
    }
    return AIV_OK;
}
