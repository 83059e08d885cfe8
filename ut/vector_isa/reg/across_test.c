/* Register instructions that work across lanes, and those on masks. */
#include "ut/vector_isa/reg/scene.h"
#include "vector_isa/numerics/formats.h"

#include <criterion/criterion.h>
#include <math.h>

static lane_value zipped(const scene *s, int64_t i) {
    return lane_of(i % 2 == 0 ? s->a : s->b, s->type, i / 2);
}

static void interleave(scene *s) {
    aiv_reg_interleave(false, s->type, s->dst, s->other, s->a, s->b);
    for (int64_t i = 0; i < s->lanes; i++) {
        expect_lane(s->dst, s->type, i, zipped(s, i));
        expect_lane(s->other, s->type, i, zipped(s, s->lanes + i));
    }
    aiv_reg_interleave(true, s->type, s->dst, s->other, s->dst, s->other);
    for (int64_t i = 0; i < s->lanes; i++) {
        expect_lane(s->dst, s->type, i, lane_of(s->a, s->type, i));
        expect_lane(s->other, s->type, i, lane_of(s->b, s->type, i));
    }
}

Test(reg_across, interleave) {
    PLAY(interleave, EVERY_WIDTH);
}

static void broadcast_and_shuffle(scene *s) {
    const bool is_high = ut_one_in(&s->random, 2);
    aiv_reg_broadcast(is_high, s->type, s->dst, s->a, &s->mask);
    aiv_reg_shuffle(s->type, s->other, s->a, s->b);
    for (int64_t i = 0; i < s->lanes; i++) {
        expect_masked(s, i, lane_of(s->a, s->type, is_high ? s->lanes - 1 : 0));
        const lane_value index = lane_of(s->b, s->type, i);
        expect_lane(s->other, s->type, i,
                    index.is_undefined
                        ? index
                        : lane_of(s->a, s->type, (int64_t)(index.bits % (uint64_t)s->lanes)));
    }
}

Test(reg_across, broadcast_and_shuffle) {
    PLAY(broadcast_and_shuffle, EVERY_WIDTH, AIV_UINT32 | AIV_REG_MERGING);
}

static void squeeze(scene *s) {
    aiv_reg_squeeze(false, s->type, s->dst, s->a, &s->mask);
    aiv_reg_unsqueeze(s->type, s->other, &s->mask);
    int64_t count = 0;
    for (int64_t i = 0; i < s->lanes; i++) {
        expect_lane(s->other, s->type, i, (lane_value){(uint64_t)count, false});
        if (is_lane_on(s, i)) {
            expect_lane(s->dst, s->type, count++, lane_of(s->a, s->type, i));
        }
    }
    for (; count < s->lanes; count++) {
        expect_lane(s->dst, s->type, count, (lane_value){0});
    }
}

Test(reg_across, squeeze) {
    PLAY(squeeze, EVERY_WIDTH);
}

static void pack(scene *s) {
    const aiv_reg_type narrow =
        s->width == 2 ? AIV_UINT8 : (s->width == 4 ? AIV_UINT16 : AIV_UINT32);
    const bool is_high = (s->type & AIV_REG_PAIR) == 0 && ut_one_in(&s->random, 2);
    const int64_t first = is_high ? s->lanes : 0;
    s->a[1].past.origin = 0;
    aiv_reg_pack(is_high, s->type, s->dst, s->a);
    aiv_reg_unpack(is_high, s->type, s->other, s->b);
    for (int64_t i = 0; i < 2L * AIV_REG_BYTES / s->width; i++) {
        const bool is_filled = i >= first && i < first + s->lanes;
        expect_lane(s->dst, narrow, i,
                    is_filled ? lane_of(s->a, s->type, i - first) : (lane_value){0});
    }
    for (int64_t i = 0; i < s->lanes; i++) {
        lane_value wide = lane_of(s->b, narrow, first + i);
        if (aiv_dtype_is_signed_integer(s->dtype)) {
            wide.bits = (uint64_t)aiv_sign_extend(wide.bits, s->width / 2);
        }
        expect_lane(s->other, s->type, i, wide);
    }
}

Test(reg_across, pack) {
    PLAY(pack, AIV_INT16, AIV_UINT32, AIV_INT32, AIV_INT64, AIV_INT64 | AIV_REG_PAIR);
}

/* The tree over `count` lanes from `first`. */
static lane_value tree(const scene *s, aiv_reg_reduction op, aiv_dtype dtype, int64_t first,
                       int64_t count) {
    static const double neutral[] = {0, -INFINITY, INFINITY};
    if (count == 1) {
        lane_value in = lane_of(s->a, s->type, first);
        in.bits = aiv_dtype_is_float(dtype) ? in.bits : aiv_extend(s->dtype, in.bits);
        return is_lane_on(s, first) ? in : lane_with(dtype, neutral[op], false);
    }
    const lane_value a = tree(s, op, dtype, first, count / 2);
    const lane_value b = tree(s, op, dtype, first + count / 2, count / 2);
    const bool is_undefined = a.is_undefined || b.is_undefined;
    const double x = value_of(dtype, a);
    const double y = value_of(dtype, b);
    if (op == AIV_REG_SUM || isnan(x) || isnan(y)) {
        return aiv_dtype_is_float(dtype) ? lane_with(dtype, x + y, is_undefined)
                                         : (lane_value){a.bits + b.bits, is_undefined};
    }
    const bool is_greater = x > y || (x == y && !signbit(x));
    return (lane_value){is_greater == (op == AIV_REG_GREATEST) ? a.bits : b.bits, is_undefined};
}

static void check_reduction(scene *s, aiv_reg_reduction op, aiv_reg_group group) {
    const aiv_reg_type type = op == AIV_REG_SUM && s->dtype == AIV_INT16 ? AIV_INT32 : s->type;
    const int64_t size = (const int64_t[]){s->lanes, 32 / s->width, 2}[group];
    const bool has_index = op != AIV_REG_SUM && group == AIV_REG_WHOLE;
    aiv_reg_reduce(op, group, s->type, s->dst, s->a, &s->mask);
    for (int64_t i = 0; i < (type == s->type ? s->lanes : s->lanes / 2); i++) {
        lane_value expected =
            i < s->lanes / size ? tree(s, op, type & 0xFF, i * size, size) : (lane_value){0};
        if (has_index && i == 1) {
            const lane_value extreme = lane_of(s->dst, type, 0);
            expected.is_undefined = extreme.is_undefined;
            for (int64_t k = s->lanes - 1; k >= 0; k--) {
                const bool is_it = is_lane_on(s, k) && lane_of(s->a, type, k).bits == extreme.bits;
                expected.bits = is_it ? (uint64_t)k : expected.bits;
            }
        }
        expect_lane(s->dst, type, i, expected);
    }
}

static void reductions(scene *s) {
    for (aiv_reg_reduction op = AIV_REG_SUM; op <= AIV_REG_LEAST; op++) {
        check_reduction(s, op, AIV_REG_WHOLE);
        check_reduction(s, op, AIV_REG_EACH_BLOCK);
    }
    check_reduction(s, AIV_REG_SUM, AIV_REG_EACH_PAIR);
}

Test(reg_across, reductions) {
    PLAY(reductions, AIV_FLOAT32, AIV_FLOAT16, AIV_INT16, AIV_INT32, AIV_UINT32, AIV_INT64,
         AIV_INT64 | AIV_REG_PAIR);
}

static void histogram(scene *s) {
    const bool is_high = ut_one_in(&s->random, 2);
    const bool accumulates = ut_one_in(&s->random, 2);
    aiv_reg_histogram(is_high, accumulates, s->dst, s->a, &s->mask);
    for (int64_t bin = 0; bin < 128; bin++) {
        lane_value expected = lane_of(s->old, AIV_UINT16, bin);
        const uint64_t value = (uint64_t)bin + (is_high ? 128 : 0);
        for (int64_t i = 0; i < s->lanes; i++) {
            const lane_value in =
                is_lane_on(s, i) ? lane_of(s->a, s->type, i) : (lane_value){UINT64_MAX, false};
            expected.bits += in.bits == value || (accumulates && in.bits < value) ? 1 : 0;
            expected.is_undefined = expected.is_undefined || in.is_undefined;
        }
        expect_lane(s->dst, AIV_UINT16, bin, expected);
    }
}

Test(reg_across, histogram) {
    PLAY(histogram, AIV_UINT8);
}

/* Each bit of a mask equals `expected`, in which `bit` is its index. */
#define EXPECT_BITS(mask, expected)                                  \
    for (int64_t bit = 0; bit < AIV_REG_BYTES; bit++) {              \
        if (mask_bit(&(mask), bit) != (expected)) {                  \
            cr_assert_fail("bit %d is not %s", (int)bit, #expected); \
        }                                                            \
    }

static void mask_logic(scene *s) {
    aiv_reg_mask a;
    aiv_reg_mask b;
    aiv_reg_mask found;
    draw_mask(s, &a);
    draw_mask(s, &b);
    static const uint8_t truth[] = {0x80, 0xE0, 0x60, 0x50, 0xA0, 0xAC}; /* by a + 2 b + 4 mask */
    for (aiv_reg_logic_op op = AIV_REG_AND; op <= AIV_REG_SELECT; op++) {
        aiv_reg_mask_logic(op, &found, &a, &b, &s->mask);
        EXPECT_BITS(found, truth[op] >> (mask_bit(&a, bit) + 2 * mask_bit(&b, bit) +
                                         4 * mask_bit(&s->mask, bit)) &
                               1)
    }
}

Test(reg_masks, logic) {
    PLAY(mask_logic, AIV_UINT8);
}

static void mask_moves(scene *s) {
    const int32_t width = (int32_t)s->width;
    const bool is_high = ut_one_in(&s->random, 2);
    aiv_reg_mask in[2];
    aiv_reg_mask out[2];
    draw_mask(s, &in[0]);
    draw_mask(s, &in[1]);
    aiv_reg_mask_interleave(false, width, &out[0], &out[1], &in[0], &in[1]);
    EXPECT_BITS(out[is_high], mask_bit(&in[bit / width % 2],
                                       128L * is_high + bit / width / 2 * width + bit % width))
    aiv_reg_mask_interleave(true, width, &out[0], &out[1], &out[0], &out[1]);
    EXPECT_BITS(out[is_high], mask_bit(&in[is_high], bit))
    aiv_reg_mask_pack(is_high, &out[0], &in[0]);
    EXPECT_BITS(out[0], (bit >= 128) == is_high && mask_bit(&in[0], bit % 128 * 2))
    aiv_reg_mask_unpack(is_high, &out[0], &in[0]);
    EXPECT_BITS(out[0], bit % 2 == 0 && mask_bit(&in[0], 128L * is_high + bit / 2))
}

Test(reg_masks, moves) {
    PLAY(mask_moves, AIV_UINT8, AIV_UINT16, AIV_UINT32);
}

static void mask_sources(scene *s) {
    const int32_t width = (int32_t)s->width;
    const int64_t lanes = ut_int(&s->random, 0, s->lanes);
    const int32_t step = (int32_t)ut_int(&s->random, 1, 4);
    aiv_reg_mask found;
    aiv_reg_declare_lanes(&found, width, (uint32_t)lanes, step);
    EXPECT_BITS(found, bit % width == 0 && bit / width % step == 0 && bit / width < lanes)
    const int32_t part = (int32_t)ut_int(&s->random, 0, 8 * width - 1);
    aiv_reg_mask_from_bits(width, &found, s->a, part);
    EXPECT_BITS(found, s->a->data[(part * s->lanes + bit / width) / 8] >> bit / width % 8 & 1)
    aiv_set_vector_mask(s->core, aiv_mask_bits(s->mask.bits[0] | 1, s->mask.bits[1]));
    aiv_reg_mask_from_bits(width, &found, NULL, 0);
    EXPECT_BITS(found, bit < width || mask_bit(&s->mask, bit / width))
    aiv_reset_mask(s->core);
    aiv_reg_release();
}

Test(reg_masks, sources) {
    PLAY(mask_sources, AIV_UINT16, AIV_UINT32);
}
