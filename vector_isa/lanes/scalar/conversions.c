#include "vector_isa/lanes/conversions.h"

#include "vector_isa/lanes/scalar/scalar.h"
#include "vector_isa/numerics/formats.h"
#include "vector_isa/numerics/small_floats.h"

#include <math.h>

uint64_t aiv_conversion_bits(aiv_conversion conversion) {
    uint64_t bits = 0;
    memcpy(&bits, &conversion, sizeof conversion);
    return bits;
}

static uint64_t to_integer(aiv_conversion how, uint64_t bits, aiv_round_mode mode) {
    const aiv_dtype to = (aiv_dtype)how.to;
    if (how.from == AIV_INT64) {
        return how.wraps ? bits : aiv_encode_integer(to, (int64_t)bits, mode);
    }
    const double value = aiv_decode((aiv_dtype)how.from, bits);
    if (!how.wraps || !isfinite(value)) {
        return aiv_encode(to, value, mode);
    }
    const uint64_t low = (uint64_t)fmod(fabs(aiv_round_to_whole(value, mode)), 0x1p64);
    return value < 0 ? 0 - low : low;
}

static uint64_t to_float(aiv_conversion how, uint64_t bits, aiv_round_mode mode) {
    const aiv_dtype to = (aiv_dtype)how.to;
    if (how.from == AIV_INT64) {
        return aiv_encode_integer(to, (int64_t)bits, mode);
    }
    double value = aiv_decode((aiv_dtype)how.from, bits);
    if (to == AIV_FLOAT8_E8M0 && !isnan(value)) { /* it keeps the exponent field alone */
        return aiv_encode(to, fmin(fmax(fabs(value), 0x1p-127), 0x1p127), AIV_CAST_TRUNC);
    }
    if (how.from == AIV_INT32 && to == AIV_FLOAT16) {
        value = (float)value * (float)aiv_decode(AIV_FLOAT16, how.scale);
        mode = AIV_CAST_RINT;
    }
    if (how.drops_nan && isnan(value)) {
        return 0;
    }
    const uint64_t result =
        mode == AIV_CAST_HYBRID
            ? aiv_encode_hybrid((aiv_dtype)how.from, bits)
            : aiv_encode(to, how.to == how.from ? aiv_round_to_whole(value, mode) : value, mode);
    const bool is_clamped = how.saturates && !isnan(value) && !isfinite(aiv_decode(to, result));
    return is_clamped ? aiv_encode(to, copysign(aiv_dtype_greatest(to), value), AIV_CAST_RINT)
                      : result;
}

/* `op` comes before the conversion; with Copy, nothing does. */
static inline void convert_after(aiv_lane_op op, const aiv_lane_job *job) {
    aiv_conversion how;
    memcpy(&how, &job->scalar, sizeof how);
    const aiv_dtype to = (aiv_dtype)how.to;
    const aiv_dtype from = (aiv_dtype)how.from;
    const int64_t count = job->count * (how.in_pairs ? 2 : 1);
    aiv_element_fn *compute = aiv_dtype_is_float(from) ? aiv_float_element : aiv_integer_element;
    for (int64_t row = 0; row < job->rows; row++) {
        for (int64_t i = 0; i < count; i++) {
            uint64_t bits = aiv_read_element(from, job->a + row * job->a_step, i);
            if (op != AIV_LANE_COPY) {
                const uint64_t b = aiv_read_element(from, job->b + row * job->b_step, i);
                bits = compute(op, from, (aiv_operands){bits, b, 0});
            }
            aiv_write_element(to, job->dst + row * job->dst_step, i,
                              aiv_dtype_is_float(to) ? to_float(how, bits, job->round)
                                                     : to_integer(how, bits, job->round));
        }
    }
}

void aiv_convert(const aiv_lane_job *job) {
    convert_after(AIV_LANE_COPY, job);
}

void aiv_convert_add_relu(const aiv_lane_job *job) {
    convert_after(AIV_LANE_ADD_RELU, job);
}

void aiv_convert_sub_relu(const aiv_lane_job *job) {
    convert_after(AIV_LANE_SUB_RELU, job);
}

void aiv_convert_mul(const aiv_lane_job *job) {
    convert_after(AIV_LANE_MUL, job);
}

/* The scale keeps 10 bits of fraction, and the product is cut to 9 bits before the offset is added.
 */
uint8_t aiv_dequantised(int16_t value, uint64_t factor) {
    const float product = (float)value * aiv_float_from_bits((uint32_t)factor & 0xFFFFE000U);
    const double whole = aiv_decode(AIV_INT16, aiv_encode(AIV_INT16, product, AIV_CAST_RINT));
    const int64_t offset = (int64_t)(factor << 18) >> 55;
    return (uint8_t)aiv_encode((factor >> 46 & 1) != 0 ? AIV_INT8 : AIV_UINT8,
                               fmax(fmin(whole, 255), -256) + (double)offset, AIV_CAST_RINT);
}
