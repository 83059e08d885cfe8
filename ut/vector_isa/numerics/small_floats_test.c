/* The 8-bit and 4-bit types, against ml_dtypes and against their published definitions. */
#include "vector_isa/numerics/small_floats.h"

#include "vector_isa/numerics/formats.h"

#include <criterion/criterion.h>
#include <math.h>

static uint32_t add_to_crc(uint32_t crc, double value) {
    crc = ~crc ^ (isnan(value) ? 0x7FC00000 : aiv_float_bits((float)value));
    for (int bit = 0; bit < 32; bit++) {
        crc = crc >> 1 ^ (crc % 2 * 0xEDB88320U);
    }
    return ~crc;
}

static double rounded(aiv_dtype dtype, double value, aiv_round_mode mode) {
    return aiv_decode(dtype, aiv_encode(dtype, value, mode));
}

static void expect_checksums(aiv_dtype dtype, uint32_t of_values, uint32_t of_roundings) {
    static const uint32_t low_bits[] = {0, 1, 0xFFFF};
    uint32_t crc = 0;
    for (uint64_t code = 0; code >> aiv_dtype_bits(dtype) == 0; code++) {
        crc = add_to_crc(crc, aiv_decode(dtype, code));
    }
    cr_expect_eq(crc, of_values, "the values of %s", aiv_dtype_name(dtype));
    crc = 0;
    for (uint32_t i = 0; i < 3 << 16; i++) {
        const double value = aiv_float_from_bits(i / 3 << 16 | low_bits[i % 3]);
        if (!isnan(value) && !(dtype == AIV_FLOAT8_E8M0 && value > 0 && value < 0x1p-126)) {
            crc = add_to_crc(crc, rounded(dtype, value, AIV_CAST_RINT));
        }
    }
    cr_expect_eq(crc, of_roundings, "rounding to %s", aiv_dtype_name(dtype));
}

Test(small_floats, agree_with_ml_dtypes) {
#define ROW(...) expect_checksums(__VA_ARGS__);
#include "ut/vector_isa/numerics/ml_dtypes.h"
}

/* The rows of the vendor's table: a prefix, and the widths of it, the exponent and the fraction. */
Test(small_floats, hifloat8_has_its_published_values) {
    static const int rows[][4] = {
        {1, 4, 0, 3}, {1, 3, 1, 3}, {1, 2, 2, 3}, {2, 2, 3, 2}, {3, 2, 4, 1}};
    for (int code = 0; code < 0x80; code++) {
        double value = code == 0 ? 0 : ldexp(1, code - 23);
        for (int i = 0; i < 5; i++) {
            const int *row = rows[i];
            if (code >> (7 - row[1]) == row[0]) {
                const int hidden = (1 << row[2]) / 2;
                const int size = row[2] == 0 ? 0 : hidden + (code >> row[3]) % hidden;
                const bool is_small = (code >> row[3] & hidden) != 0;
                value = ldexp(1 + ldexp(code % (1 << row[3]), -row[3]), is_small ? -size : size);
            }
        }
        value = code == 0x6F ? INFINITY : value;
        cr_assert_eq(aiv_decode(AIV_HIFLOAT8, (uint64_t)code), value, "%02X", code);
        cr_assert(code == 0 || aiv_decode(AIV_HIFLOAT8, (uint64_t)code | 0x80) == -value);
    }
    cr_assert(isnan(aiv_decode(AIV_HIFLOAT8, 0x80)));
    cr_assert_eq(aiv_decode(AIV_HIFLOAT8, 0x2E), 14); /* the example there */
    cr_assert_eq(aiv_encode(AIV_HIFLOAT8, -0.0, AIV_CAST_ROUND), 0);
    cr_assert_eq(aiv_encode(AIV_HIFLOAT8, 40959, AIV_CAST_ROUND), 0x6E);
    cr_assert_eq(aiv_encode(AIV_HIFLOAT8, 40960, AIV_CAST_ROUND), 0x6F);
}

Test(small_floats, e1m2_counts_quarters) {
    for (int code = 0; code < 16; code++) {
        cr_assert_eq(aiv_decode(AIV_FLOAT4_E1M2, (uint64_t)code),
                     code % 8 * (code < 8 ? .25 : -.25));
    }
}

/* Ties away from zero go the same way as the directed modes, so this covers hifloat8 too. */
static void expect_between(aiv_dtype dtype, double low, double high) {
    const double middle = (low + high) / 2;
    cr_assert_eq(aiv_small_step(dtype, low), high - low);
    cr_assert_eq(rounded(dtype, low, AIV_CAST_CEIL), low);
    cr_assert_eq(rounded(dtype, middle, AIV_CAST_ROUND), high);
    cr_assert_eq(rounded(dtype, -middle, AIV_CAST_ROUND), -high);
    cr_assert_eq(rounded(dtype, nextafter(middle, 0), AIV_CAST_ROUND), low);
    cr_assert_eq(rounded(dtype, nextafter(middle, high), AIV_CAST_RINT), high);
    cr_assert_eq(rounded(dtype, nextafter(high, 0), AIV_CAST_TRUNC), low);
    cr_assert_eq(rounded(dtype, -nextafter(low, high), AIV_CAST_FLOOR), -high);
    cr_assert_eq(rounded(dtype, -middle, AIV_CAST_CEIL), -low);
}

Test(small_floats, every_gap_between_neighbours) {
    static const aiv_dtype dtypes[] = {AIV_FLOAT8_E4M3FN, AIV_FLOAT8_E5M2, AIV_HIFLOAT8,
                                       AIV_FLOAT4_E2M1, AIV_FLOAT4_E1M2};
    for (int i = 0; i < 5; i++) {
        double by_rank[0x80] = {0};
        for (uint8_t code = 0; code >> (aiv_dtype_bits(dtypes[i]) - 1) == 0; code++) {
            by_rank[aiv_small_rank(dtypes[i], code)] = aiv_decode(dtypes[i], code);
        }
        for (int rank = 0; by_rank[rank] < aiv_dtype_greatest(dtypes[i]); rank++) {
            expect_between(dtypes[i], by_rank[rank], by_rank[rank + 1]);
        }
    }
}

static double hybrid(aiv_dtype from, uint64_t bits) {
    return aiv_decode(AIV_HIFLOAT8, aiv_encode_hybrid(from, bits));
}

/* Worked by hand from the vendor's rule. 17 is a quarter of the way from 16 to 20. */
Test(small_floats, hybrid_rounding_compares_with_the_low_bits) {
    cr_expect_eq(hybrid(AIV_FLOAT32, aiv_float_bits(17) | 0x1000), 20);
    cr_expect_eq(hybrid(AIV_FLOAT32, aiv_float_bits(17) | 0x1100), 16);
    cr_expect_eq(hybrid(AIV_FLOAT32, aiv_float_bits(-17) | 0x1000), -20);
    cr_expect_eq(hybrid(AIV_FLOAT32, aiv_float_bits(8.25F)), 8); /* near 1, it takes the nearest */
    cr_expect_eq(hybrid(AIV_FLOAT32, aiv_float_bits(0x1p-23F) | 0x2100), 0);
    cr_expect_eq(hybrid(AIV_FLOAT32, aiv_float_bits(0x1p-23F) | 0x2000), 0x1p-22);
    cr_expect_eq(hybrid(AIV_FLOAT16, 0x4C40), 20);
    cr_expect_eq(hybrid(AIV_FLOAT16, 0x4C41), 16);
    cr_expect_eq(hybrid(AIV_FLOAT16, 0x4C00), 16);
}
