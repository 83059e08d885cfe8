/* Ranges of the element types, and their arrays on the host. */
#include "vector_isa/numerics/formats.h"

#include <math.h>

double aiv_dtype_greatest(aiv_dtype dtype) {
    const aiv_dtype_info *info = aiv_dtype_info_of(aiv_dtype_part(dtype));
    if (aiv_dtype_is_small_float(dtype)) {
        return aiv_decode(dtype, info->small.greatest);
    }
    if (info->kind == AIV_KIND_FLOAT) {
        return ldexp(2 - ldexp(1, -info->format.fraction_bits), aiv_format_bias(info->format));
    }
    const int digits = (int)aiv_dtype_bits(dtype) - (info->kind == AIV_KIND_SIGNED);
    return info->kind == AIV_KIND_BOOL ? 1 : floor(nextafter(ldexp(1, digits), 0));
}

double aiv_dtype_least(aiv_dtype dtype) {
    if (dtype == AIV_FLOAT8_E8M0) {
        return aiv_decode(dtype, 0);
    }
    if (aiv_dtype_is_float(aiv_dtype_part(dtype))) {
        return -aiv_dtype_greatest(dtype);
    }
    return aiv_dtype_is_signed_integer(dtype) ? -ldexp(1, (int)aiv_dtype_bits(dtype) - 1) : 0;
}

uint64_t aiv_read_element(aiv_dtype dtype, const void *data, int64_t index) {
    if (aiv_dtype_bits(dtype) == 4) {
        return aiv_read_bits(data, index / 2, 1) >> 4 * (index % 2) & 0xFU;
    }
    return aiv_read_bits(data, index, aiv_dtype_bytes(dtype));
}

void aiv_write_element(aiv_dtype dtype, void *data, int64_t index, uint64_t bits) {
    if (aiv_dtype_bits(dtype) == 4) {
        const int64_t shift = 4 * (index % 2);
        const uint64_t neighbour = aiv_read_bits(data, index / 2, 1) & 0xF0U >> shift;
        aiv_write_bits(data, index / 2, 1, neighbour | (bits & 0xFU) << shift);
    } else {
        aiv_write_bits(data, index, aiv_dtype_bytes(dtype), bits);
    }
}

double aiv_load(aiv_dtype dtype, const void *data, int64_t index) {
    return aiv_decode(dtype, aiv_read_element(dtype, data, index));
}

void aiv_store(aiv_dtype dtype, void *data, int64_t index, double value) {
    const aiv_dtype part = aiv_dtype_part(dtype);
    const bool narrow_nan = isnan(value) && part <= AIV_BFLOAT16;
    aiv_write_element(dtype, data, index,
                      narrow_nan ? aiv_format_quiet_nan(aiv_format_of(part))
                                 : aiv_encode(dtype, value, AIV_CAST_RINT));
}

int64_t aiv_load_int(aiv_dtype dtype, const void *data, int64_t index) {
    const uint64_t bits = aiv_read_element(dtype, data, index);
    const bool is_wide_integer = dtype == AIV_INT64 || dtype == AIV_UINT64;
    return (int64_t)(is_wide_integer
                         ? bits
                         : aiv_encode(AIV_INT64, aiv_decode(dtype, bits), AIV_CAST_RINT));
}

void aiv_store_int(aiv_dtype dtype, void *data, int64_t index, int64_t value) {
    aiv_write_element(dtype, data, index,
                      dtype == AIV_UINT64 ? (uint64_t)value
                                          : aiv_encode_integer(dtype, value, AIV_CAST_RINT));
}
