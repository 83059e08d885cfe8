#include "vector_isa/lanes/conversions.h"

#include "vector_isa/numerics/formats.h"

#include <math.h>

uint64_t aiv_conversion_bits(aiv_conversion conversion) {
    uint64_t bits = 0;
    memcpy(&bits, &conversion, sizeof conversion);
    return bits;
}

static uint64_t converted(aiv_conversion how, uint64_t bits, aiv_round_mode mode) {
    const aiv_dtype to = (aiv_dtype)how.to;
    double value = aiv_decode((aiv_dtype)how.from, bits);
    if (!aiv_dtype_is_float(to)) {
        const bool wraps = how.wraps && isfinite(value);
        if (how.from == AIV_INT64) {
            return wraps ? bits : aiv_encode_integer(to, (int64_t)bits, mode);
        }
        const uint64_t low =
            wraps ? (uint64_t)fmod(fabs(aiv_round_to_whole(value, mode)), 0x1p64) : 0;
        return !wraps ? aiv_encode(to, value, mode) : value < 0 ? 0 - low : low;
    }
    if (how.from == AIV_INT32 && to == AIV_FLOAT16) {
        value = (float)value * (float)aiv_decode(AIV_FLOAT16, how.scale);
        mode = AIV_CAST_RINT;
    }
    if (how.saturates) {
        value = isnan(value) ? 0 : copysign(fmin(fabs(value), aiv_dtype_greatest(to)), value);
    }
    return aiv_encode(to, value, mode);
}

void aiv_convert(const aiv_lane_job *job) {
    aiv_conversion how;
    memcpy(&how, &job->scalar, sizeof how);
    const int64_t count = job->count * (how.to == AIV_INT4 || how.from == AIV_INT4 ? 2 : 1);
    for (int64_t row = 0; row < job->rows; row++) {
        for (int64_t i = 0; i < count; i++) {
            const uint64_t bits =
                aiv_read_element((aiv_dtype)how.from, job->a + row * job->a_step, i);
            aiv_write_element((aiv_dtype)how.to, job->dst + row * job->dst_step, i,
                              converted(how, bits, job->round));
        }
    }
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
