/* One element of the instructions that have no precision mode. */
#include "vector_isa/lanes/scalar/scalar.h"
#include "vector_isa/numerics/formats.h"

#include <math.h>

/* x + y, rounded to odd, so that rounding it again to a narrower format is a single rounding. */
static double sum_to_odd(double x, double y) {
    const double sum = x + y;
    const double y_part = sum - x;
    const double error = (x - (sum - y_part)) + (y - y_part);
    if (!isfinite(sum) || error == 0) {
        return sum;
    }
    const bool overshot = (error < 0) != (sum < 0);
    return aiv_double_from_bits((aiv_double_bits(sum) - (overshot ? 1 : 0)) | 1);
}

static double rounded(aiv_dtype dtype, double value) {
    return aiv_decode(dtype, aiv_encode(dtype, value, AIV_CAST_RINT));
}

static double maximum(double a, double b) {
    if (isnan(a) || isnan(b)) {
        return NAN;
    }
    return a > b || (a == b && signbit(b)) ? a : b;
}

/* The result, exact or rounded to odd. A product of two operands is exact in a double. */
static double float_result(aiv_lane_op op, aiv_dtype dtype, double a, double b, double dst) {
    switch (op) {
    case AIV_LANE_SUB:
        return sum_to_odd(a, -b);
    case AIV_LANE_MUL:
    case AIV_LANE_MULS:
        return a * b;
    case AIV_LANE_MAX:
    case AIV_LANE_MAXS:
        return maximum(a, b);
    case AIV_LANE_MIN:
    case AIV_LANE_MINS:
        return -maximum(-a, -b);
    case AIV_LANE_MUL_ADD_DST:
        return sum_to_odd(a * b, dst);
    case AIV_LANE_FUSED_MUL_ADD:
        return sum_to_odd(a * dst, b);
    case AIV_LANE_AXPY:
        return sum_to_odd(dtype == AIV_BFLOAT16 ? rounded(dtype, a * b) : a * b, dst);
    case AIV_LANE_ADD_RELU:
        return maximum(sum_to_odd(a, b), 0);
    case AIV_LANE_SUB_RELU:
        return maximum(sum_to_odd(a, -b), 0);
    case AIV_LANE_MUL_ADD_RELU:
        return maximum(sum_to_odd(a * dst, b), 0);
    case AIV_LANE_ABS_SUB:
        return fabs(sum_to_odd(a, -b));
    case AIV_LANE_NEG:
        return -a;
    case AIV_LANE_PRELU:
    case AIV_LANE_LEAKY_RELU:
        return a < 0 ? a * b : a;
    case AIV_LANE_RELU:
        return maximum(a, 0);
    default: /* Add and Adds */
        return sum_to_odd(a, b);
    }
}

uint64_t aiv_float_element(aiv_lane_op op, aiv_dtype dtype, aiv_operands in) {
    switch (op) {
    case AIV_LANE_COPY:
        return in.a;
    case AIV_LANE_DUPLICATE:
        return in.b;
    case AIV_LANE_NOT:
        return ~in.a;
    case AIV_LANE_ABS:
        return in.a & ~aiv_format_sign(aiv_format_of(dtype));
    case AIV_LANE_INDEX:
        return aiv_encode(dtype, sum_to_odd((double)(int64_t)in.a, aiv_decode(dtype, in.b)),
                          AIV_CAST_RINT);
    default:
        break;
    }
    const double result = float_result(op, dtype, aiv_decode(dtype, in.a), aiv_decode(dtype, in.b),
                                       aiv_lane_reads_dst(op) ? aiv_decode(dtype, in.dst) : 0);
    /* The device computes bfloat16 in float32. */
    return aiv_encode(dtype, dtype == AIV_BFLOAT16 ? (float)result : result, AIV_CAST_RINT);
}

/* The operands of the functions below are extended to 64 bits. */
static bool is_less(uint64_t a, uint64_t b, bool is_signed) {
    return is_signed ? (int64_t)a < (int64_t)b : a < b;
}

static uint64_t quotient(uint64_t a, uint64_t b, bool is_signed) {
    if (b == 0) {
        return UINT64_MAX;
    }
    if (!is_signed) {
        return a / b;
    }
    return b == UINT64_MAX ? 0 - a : (uint64_t)((int64_t)a / (int64_t)b);
}

static uint64_t shifted_right(uint64_t a, uint64_t distance, bool is_signed) {
    const uint64_t fill = is_less(a, 0, is_signed) ? UINT64_MAX : 0;
    return distance < 64 ? (a ^ fill) >> distance ^ fill : fill;
}

/* Relu of a result, once that has wrapped. */
static uint64_t rectified(aiv_dtype dtype, uint64_t result) {
    return is_less(aiv_extend(dtype, result), 0, aiv_dtype_is_signed_integer(dtype)) ? 0 : result;
}

static uint64_t rare_result(aiv_lane_op op, aiv_dtype dtype, aiv_operands in) {
    const uint64_t a = aiv_extend(dtype, in.a);
    const uint64_t b = aiv_extend(dtype, in.b);
    switch (op) {
    case AIV_LANE_MUL_ADD_DST:
    case AIV_LANE_AXPY:
        return a * b + in.dst;
    case AIV_LANE_FUSED_MUL_ADD:
        return a * in.dst + b;
    case AIV_LANE_ADD_RELU:
        return rectified(dtype, a + b);
    case AIV_LANE_SUB_RELU:
        return rectified(dtype, a - b);
    case AIV_LANE_MUL_ADD_RELU:
        return rectified(dtype, a * in.dst + b);
    case AIV_LANE_MUL_HIGH:
        return a * b >> 32;
    case AIV_LANE_ABS_SUB:
        return (int64_t)(a - b) < 0 ? b - a : a - b;
    case AIV_LANE_NEG:
        return 0 - a;
    case AIV_LANE_RECIPROCAL:
        return quotient(1, a, aiv_dtype_is_signed_integer(dtype));
    default: /* Relu */
        return rectified(dtype, a);
    }
}

/* The result wraps when the caller stores its low bytes. */
uint64_t aiv_integer_element(aiv_lane_op op, aiv_dtype dtype, aiv_operands in) {
    const bool is_signed = aiv_dtype_is_signed_integer(dtype);
    const uint64_t a = aiv_extend(dtype, in.a);
    const uint64_t b = aiv_extend(dtype, in.b);
    switch (op) {
    case AIV_LANE_SUB:
        return a - b;
    case AIV_LANE_MUL:
    case AIV_LANE_MULS:
        return a * b;
    case AIV_LANE_DIV:
        return quotient(a, b, is_signed);
    case AIV_LANE_MAX:
    case AIV_LANE_MAXS:
        return is_less(a, b, is_signed) ? b : a;
    case AIV_LANE_MIN:
    case AIV_LANE_MINS:
        return is_less(a, b, is_signed) ? a : b;
    case AIV_LANE_AND:
        return a & b;
    case AIV_LANE_OR:
        return a | b;
    case AIV_LANE_NOT:
        return ~a;
    case AIV_LANE_SHIFT_LEFT:
    case AIV_LANE_SHIFT_LEFT_BY:
        return in.b < 64 ? a << in.b : 0;
    case AIV_LANE_SHIFT_RIGHT:
    case AIV_LANE_SHIFT_RIGHT_BY:
        return shifted_right(a, in.b, is_signed);
    case AIV_LANE_ABS:
        return is_less(a, 0, is_signed) ? 0 - a : a;
    case AIV_LANE_COPY:
        return a;
    case AIV_LANE_DUPLICATE:
        return b;
    case AIV_LANE_ADD:
    case AIV_LANE_ADDS:
    case AIV_LANE_INDEX:
        return a + b;
    default:
        return rare_result(op, dtype, in);
    }
}
