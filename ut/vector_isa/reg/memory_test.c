/* Loads and stores of registers, against a model of each byte. */
#include "ut/vector_isa/reg/scene.h"
#include "vector_isa/core/core.h"
#include "vector_isa/numerics/formats.h"

#include <criterion/criterion.h>

static lane_value element_at(const scene *s, int64_t address, int64_t width) {
    return (lane_value){aiv_read_bits(s->before + address, 0, width), false};
}

/* The element that lane i takes, or -1 for a zero. */
static int64_t source_of(aiv_reg_load_kind kind, int64_t i, int64_t in_block) {
    const int64_t sources[] = {[AIV_LOAD_NORM] = i,
                               [AIV_LOAD_BROADCAST] = 0,
                               [AIV_LOAD_TWICE] = i / 2,
                               [AIV_LOAD_EVERY_OTHER] = 2 * i,
                               [AIV_LOAD_UNPACK] = i % 2 == 0 ? i / 2 : -1,
                               [AIV_LOAD_UNPACK4] = i % 4 == 0 ? i / 4 : -1,
                               [AIV_LOAD_BLOCK] = i % in_block,
                               [AIV_LOAD_FILL_BLOCKS] = i / in_block,
                               [AIV_LOAD_DEINTERLEAVE] = 2 * i};
    return sources[kind];
}

static void loads(scene *s) {
    for (aiv_reg_load_kind kind = AIV_LOAD_NORM; kind <= AIV_LOAD_DEINTERLEAVE; kind++) {
        const int64_t at = ut_int(&s->random, 0, 50) * (kind == AIV_LOAD_BROADCAST ? s->width : 32);
        if (kind == AIV_LOAD_UNPACK4 && s->width > 1) {
            continue;
        }
        aiv_reg_load(kind, (int32_t)s->width, s->dst, s->other, s->ub + at);
        for (int64_t i = 0; i < s->lanes; i++) {
            const int64_t from = source_of(kind, i, 32 / s->width);
            expect_lane(s->dst, s->type, i,
                        from < 0 ? (lane_value){0} : element_at(s, at + from * s->width, s->width));
            if (kind == AIV_LOAD_DEINTERLEAVE) {
                expect_lane(s->other, s->type, i,
                            element_at(s, at + (from + 1) * s->width, s->width));
            }
        }
    }
}

Test(reg_memory, loads) {
    PLAY(loads, AIV_UINT8, AIV_UINT16, AIV_UINT32);
}

static void tail(scene *s) {
    const int64_t inside = 32 * ut_int(&s->random, 0, 8);
    aiv_reg_load(AIV_LOAD_NORM, 0, s->dst, NULL, s->ub + SCENE_BYTES - inside);
    for (int64_t i = 0; i < s->lanes; i++) {
        expect_lane(s->dst, s->type, i,
                    i < inside ? element_at(s, SCENE_BYTES - inside + i, 1)
                               : (lane_value){0, true});
    }
}

Test(reg_memory, lanes_past_the_buffer_are_undefined_and_no_finding) {
    PLAY(tail, AIV_UINT8);
}

/* Checks an element of UB, and enters it in `before`, so that the rest can be compared at once. */
static void expect_stored(scene *s, int64_t address, int64_t width, lane_value expected) {
    const aiv_operand operand = {.view = s->buffer.view};
    const int64_t at = s->ub - s->core->ub + address;
    aiv_write_bits(s->before + address, 0, width,
                   expected.is_undefined ? aiv_read_bits(s->ub + address, 0, width)
                                         : expected.bits);
    if (aiv_is_defined(s->core, &operand, (aiv_span){at, at + width}) == expected.is_undefined) {
        cr_assert_fail("%s: byte %d has the wrong state", s->core->instruction, (int)address);
    }
}

static void expect_nothing_else(const scene *s) {
    cr_assert(memcmp(s->ub, s->before, SCENE_BYTES) == 0, "%s, type %#x", s->core->instruction,
              s->type);
}

static void stores(scene *s) {
    const bool is_pair = (s->type & AIV_REG_PAIR) != 0;
    for (aiv_reg_store_kind kind = AIV_STORE_NORM; kind <= (is_pair ? 0 : AIV_STORE_INTERLEAVE);
         kind++) {
        const int64_t ratio = kind == AIV_STORE_PACK4 ? 4 : (kind == AIV_STORE_PACK ? 2 : 1);
        const int64_t width = s->width / ratio;
        const int64_t at = 640 * (int64_t)kind + (kind == AIV_STORE_FIRST ? 3 * width : 32);
        if (width == 0) {
            continue;
        }
        aiv_reg_store(kind, s->type, s->ub + at, s->a, s->b, &s->mask);
        for (int64_t i = 0; i < (kind == AIV_STORE_FIRST ? 1 : s->lanes); i++) {
            if (kind == AIV_STORE_INTERLEAVE) {
                expect_stored(s, at + 2 * i * width, width, lane_of(s->a, s->type, i));
                expect_stored(s, at + (2 * i + 1) * width, width, lane_of(s->b, s->type, i));
            } else if (kind == AIV_STORE_FIRST || is_lane_on(s, i)) {
                expect_stored(s, at + i * width, width, lane_of(s->a, s->type, i));
            }
        }
        expect_nothing_else(s);
    }
}

Test(reg_memory, stores) {
    PLAY(stores, EVERY_WIDTH);
}

static void blocks(scene *s) {
    const int32_t stride = (int32_t)ut_int(&s->random, 1, 5);
    const int64_t in_block = 32 / s->width;
    aiv_reg_load_blocks(s->type, s->dst, s->ub, stride, &s->mask);
    aiv_reg_store_blocks(s->type, s->ub + 2048, s->a, stride, &s->mask);
    for (int64_t i = 0; i < s->lanes; i++) {
        const int64_t at = i / in_block * stride * 32 + i % in_block * s->width;
        bool has_any = false;
        for (int64_t k = 0; k < in_block; k++) {
            has_any = has_any || is_lane_on(s, i - i % in_block + k);
        }
        expect_lane(s->dst, s->type, i, has_any ? element_at(s, at, s->width) : (lane_value){0});
        if (is_lane_on(s, i)) {
            expect_stored(s, 2048 + at, s->width, lane_of(s->a, s->type, i));
        }
    }
    expect_nothing_else(s);
}

Test(reg_memory, blocks) {
    PLAY(blocks, AIV_UINT8, AIV_UINT16, AIV_UINT32);
}

static void masks(scene *s) {
    aiv_reg_mask found[3];
    aiv_reg_unaligned state;
    aiv_reg_declare_unaligned(&state);
    for (int i = 0; i < 3; i++) {
        aiv_reg_load_mask(&found[i], s->ub, 16 << i);
    }
    aiv_reg_store_mask(s->ub + 64, &s->mask, 32);
    aiv_reg_store_mask(s->ub + 112, &s->mask, 16);
    aiv_reg_store_mask_unaligned(4, s->ub + 136, &s->mask, &state);
    aiv_reg_finish(s->ub + 144, &state);
    aiv_reg_release_unaligned(&state);
    bool agrees = true;
    for (int64_t bit = 0; bit < AIV_REG_BYTES; bit++) {
        const bool own = mask_bit(&s->mask, bit);
        agrees = agrees && mask_bit(&found[0], bit) == bit_at(s->ub, bit / 2) &&
                 mask_bit(&found[1], bit) == bit_at(s->ub, bit) &&
                 mask_bit(&found[2], bit) == bit_at(s->ub, 2 * bit) &&
                 bit_at(s->ub + 64, bit) == own &&
                 (bit % 2 != 0 || bit_at(s->ub + 112, bit / 2) == own) &&
                 (bit % 4 != 0 || bit_at(s->ub + 136, bit / 4) == own);
    }
    cr_assert(agrees);
}

Test(reg_memory, masks) {
    PLAY(masks, AIV_UINT8);
}

static void unaligned(scene *s) {
    int64_t from = s->width * ut_int(&s->random, 0, 9);
    int64_t to = 2048 + s->width * ut_int(&s->random, 0, 9);
    aiv_reg_unaligned in;
    aiv_reg_unaligned out;
    aiv_reg_declare_unaligned(&in);
    aiv_reg_declare_unaligned(&out);
    aiv_reg_prime(&in, s->ub + from);
    for (int step = 0; step < 3; step++) {
        const int64_t bytes =
            s->width * ut_int(&s->random, 0, ut_one_in(&s->random, 2) ? 3 : s->lanes);
        aiv_reg_load_unaligned(s->type, s->dst, &in, s->ub + from, bytes);
        for (int64_t i = 0; i < s->lanes; i++) {
            expect_lane(s->dst, s->type, i, element_at(s, from + i * s->width, s->width));
        }
        aiv_reg_store_unaligned(s->type, s->ub + to, s->dst, &out, bytes);
        memcpy(s->before + to, s->before + from, (size_t)bytes);
        from += bytes;
        to += bytes;
    }
    aiv_reg_finish(s->ub + to, &out);
    aiv_reg_release_unaligned(&in);
    aiv_reg_release_unaligned(&out);
    expect_nothing_else(s);
}

Test(reg_memory, unaligned) {
    PLAY(unaligned, EVERY_WIDTH);
}

static void squeezed(scene *s) {
    aiv_reg_unaligned state;
    aiv_reg_declare_unaligned(&state);
    aiv_reg_clear_ar();
    for (int i = 0; i < 2; i++) {
        aiv_reg_squeeze(true, s->type, s->dst, i == 0 ? s->a : s->b, &s->mask);
        aiv_reg_store_squeezed(s->ub, s->dst, &state, true);
    }
    aiv_reg_finish_squeezed(s->ub, &state);
    aiv_reg_release_unaligned(&state);
    int64_t at = 0;
    for (int64_t i = 0; i < 2 * s->lanes; i++) {
        if (is_lane_on(s, i % s->lanes)) {
            expect_stored(s, at, s->width,
                          lane_of(i < s->lanes ? s->a : s->b, s->type, i % s->lanes));
            at += s->width;
        }
    }
    cr_assert_eq(aiv_reg_get_ar(), at);
    expect_nothing_else(s);
}

Test(reg_memory, squeezed_stores_follow_each_other) {
    PLAY(squeezed, AIV_UINT8, AIV_UINT16, AIV_UINT32);
}

/* 8-bit elements go in 16-bit lanes. */
static void indexed(scene *s) {
    const int64_t index_width = s->width <= 2 ? 2 : 4;
    const int32_t bytes = s->width == 2 && ut_one_in(&s->random, 2) ? 1 : (int32_t)s->width;
    const aiv_reg_indexing how = {s->type, index_width == 2 ? AIV_UINT16 : AIV_UINT32, bytes};
    s->b->past.origin = 0;
    for (int64_t i = 0; i < s->lanes; i++) {
        aiv_write_bits(s->b->data, i, index_width, (uint64_t)(i * 37 % 251));
    }
    aiv_reg_gather(how, s->dst, s->ub, s->b, &s->mask);
    aiv_reg_scatter(how, s->ub + 2048, s->a, s->b, &s->mask);
    for (int64_t i = 0; i < s->lanes; i++) {
        expect_masked(s, i, element_at(s, i * 37 % 251 * bytes, bytes));
        if (is_lane_on(s, i)) {
            lane_value stored = lane_of(s->a, s->type, i);
            expect_stored(s, 2048 + i * 37 % 251 * bytes, bytes, stored);
        }
    }
    expect_nothing_else(s);
}

Test(reg_memory, gather_and_scatter) {
    PLAY(indexed, AIV_UINT16, AIV_UINT32, AIV_UINT64, AIV_UINT64 | AIV_REG_PAIR);
}

static void scatter_to_few(scene *s) {
    enum { TARGETS = 40 };
    lane_value expected[TARGETS];
    bool is_hit[TARGETS] = {false};
    s->b->past.origin = 0;
    for (int64_t i = 0; i < s->lanes; i++) {
        const int64_t at = ut_int(&s->random, 0, TARGETS - 1);
        aiv_write_bits(s->b->data, i, s->width, (uint64_t)at);
        aiv_write_bits(s->a->data, i, s->width, ut_one_in(&s->random, 8) ? 1 : 2);
        lane_value lane = lane_of(s->a, s->type, i);
        if (is_lane_on(s, i)) {
            lane.is_undefined =
                lane.is_undefined ||
                (is_hit[at] && (expected[at].is_undefined || expected[at].bits != lane.bits));
            expected[at] = lane;
            is_hit[at] = true;
        }
    }
    aiv_reg_scatter((aiv_reg_indexing){s->type, s->type, (int32_t)s->width}, s->ub, s->a, s->b,
                    &s->mask);
    for (int64_t at = 0; at < TARGETS; at++) {
        if (is_hit[at]) {
            expect_stored(s, at * s->width, s->width, expected[at]);
        }
    }
    expect_nothing_else(s);
}

Test(reg_memory, an_element_that_is_scattered_two_values_is_undefined) {
    PLAY(scatter_to_few, AIV_UINT16, AIV_UINT32);
}

static void gather_blocks(scene *s) {
    s->b->past.origin = 0;
    for (int64_t i = 0; i < 8; i++) {
        aiv_write_bits(s->b->data, i, 4, 32 * (ut_bits(&s->random) % 100));
    }
    aiv_reg_gather_blocks(s->type, s->dst, s->ub, s->b, &s->mask);
    for (int64_t i = 0; i < s->lanes; i++) {
        const int64_t block = (int64_t)aiv_read_bits(s->b->data, i * s->width / 32, 4);
        expect_masked(s, i, element_at(s, block + i * s->width % 32, s->width));
    }
}

Test(reg_memory, gather_blocks) {
    PLAY(gather_blocks, AIV_UINT8, AIV_UINT32);
}

static void unsure_store(scene *s) {
    s->a->past.origin = 0;
    s->mask.past.origin = 1;
    memset(s->mask.undefined, 0xFF, sizeof s->mask.undefined);
    aiv_reg_store(AIV_STORE_PACK, s->type, s->ub, s->a, NULL, &s->mask);
    for (int64_t i = 0; i < s->lanes; i++) {
        if (is_lane_on(s, i)) {
            aiv_write_bits(s->before, i, 2, lane_of(s->a, s->type, i).bits);
        }
    }
    expect_nothing_else(s);
    for (int64_t i = 0; i < s->lanes; i++) {
        expect_stored(s, 2 * i, 2, (lane_value){0, true});
    }
}

Test(reg_memory, an_undefined_mask_makes_lanes_undefined_but_changes_no_more_bytes) {
    PLAY(unsure_store, AIV_UINT32);
}
