/* Where a register Cast takes each element from and puts it, for every pair of real types. */
#include "ut/vector_isa/reg/scene.h"
#include "vector_isa/numerics/formats.h"
#include "vector_isa/numerics/precision.h"

#include <criterion/criterion.h>
#include <math.h>

static uint64_t element_of(const uint8_t *bytes, int64_t bit, int64_t bits) {
    return bits < 8 ? (uint64_t)(bytes[bit / 8] >> bit % 8 & 15)
                    : aiv_read_bits(bytes + bit / 8, 0, bits / 8);
}

static void put_element(uint8_t *bytes, int64_t bit, int64_t bits, uint64_t value) {
    if (bits < 8) {
        bytes[bit / 8] |= (uint8_t)((value & 15) << bit % 8);
    } else {
        aiv_write_bits(bytes + bit / 8, 0, bits / 8, value);
    }
}

/* Within the range of every float type; the tests of the numerics cover the rest. */
static void draw_source(scene *s, aiv_dtype from, aiv_dtype to) {
    const bool is_power = from == AIV_FLOAT8_E8M0 || to == AIV_FLOAT8_E8M0;
    const int64_t bits = aiv_dtype_bits(from);
    *s->a = (aiv_reg){0};
    for (int64_t bit = 0; bit < 8 * (int64_t)AIV_REG_BYTES; bit += bits) {
        const double real = is_power ? ldexp(1, (int)ut_int(&s->random, -9, 9))
                                     : (double)ut_int(&s->random, -1700, 1700) / 1000;
        const double value =
            aiv_dtype_is_float(from) ? real : (double)ut_int(&s->random, -300, 300);
        put_element(s->a->data, bit, bits, aiv_encode(from, value, AIV_CAST_RINT));
    }
}

/* Two 4-bit elements share the place of one byte, and the mask bit of the first. */
static void check_pair(scene *s, aiv_dtype from, aiv_dtype to) {
    const int64_t from_bits = aiv_dtype_bits(from);
    const int64_t to_bits = aiv_dtype_bits(to);
    const int64_t together = from_bits < 8 || to_bits < 8 ? 2 : 1;
    const int64_t wide = from_bits > to_bits ? from_bits : to_bits;
    const int64_t narrow = from_bits + to_bits - wide;
    const int64_t layout = ut_int(&s->random, 0, wide / narrow - 1);
    const aiv_round_mode round = to == AIV_HIFLOAT8 ? AIV_CAST_ROUND : AIV_CAST_RINT;
    draw_source(s, from, to);
    aiv_reg_cast(to, from, (aiv_reg_cast_trait){(uint8_t)layout, (uint8_t)round, AIV_SAT_UNKNOWN},
                 s->dst, s->a, &s->mask);
    uint8_t expected[AIV_REG_BYTES] = {0};
    for (int64_t lane = 0; lane < 8 * (int64_t)AIV_REG_BYTES; lane += together * wide) {
        const int64_t source = lane + (from_bits < wide ? layout * together * narrow : 0);
        const int64_t target = lane + (to_bits < wide ? layout * together * narrow : 0);
        for (int64_t i = 0; mask_bit(&s->mask, source / 8) && i < together; i++) {
            const double value =
                aiv_decode(from, element_of(s->a->data, source + i * from_bits, from_bits));
            put_element(
                expected, target + i * to_bits, to_bits,
                aiv_encode(to, from == to ? aiv_round_to_whole(value, round) : value, round));
        }
    }
    cr_assert(memcmp(s->dst->data, expected, sizeof expected) == 0, "%s to %s, layout %d",
              aiv_dtype_name(from), aiv_dtype_name(to), (int)layout);
}

static bool is_real(aiv_dtype dtype) {
    return dtype != AIV_COMPLEX32 && dtype != AIV_COMPLEX64 && dtype != AIV_FLOAT64 &&
           dtype != AIV_BOOL;
}

static void every_pair(scene *s) {
    for (aiv_dtype from = 0; (int)from < AIV_DTYPE_COUNT; from++) {
        for (aiv_dtype to = 0; (int)to < AIV_DTYPE_COUNT; to++) {
            if (is_real(from) && is_real(to) && aiv_cast_has_modes(AIV_ARCH_3510, to, from)) {
                check_pair(s, from, to);
            }
        }
    }
}

Test(reg_cast, every_pair_in_every_layout) {
    PLAY(every_pair, AIV_UINT8);
}
