#include "ut/vector_isa/reg/scene.h"

#include "aivsim/address.h"
#include "vector_isa/core/core.h"
#include "vector_isa/numerics/formats.h"

#include <criterion/criterion.h>
#include <math.h>

enum { ROUNDS = 12 };

static int64_t width_of(aiv_reg_type type) {
    return aiv_dtype_bytes((aiv_dtype)(type & 0xFF));
}

lane_value lane_of(const aiv_reg *reg, aiv_reg_type type, int64_t index) {
    const int64_t parts = (type & AIV_REG_PAIR) != 0 ? 2 : 1;
    const int64_t bytes = width_of(type) / parts;
    lane_value found = {0, false};
    for (int64_t i = 0; i < parts; i++) {
        found.bits |= aiv_read_bits(reg[i].data, index, bytes) << 8 * bytes * i;
        found.is_undefined =
            found.is_undefined ||
            (reg[i].past.origin != 0 && aiv_read_bits(reg[i].undefined, index, bytes) != 0);
    }
    return found;
}

bool mask_bit(const aiv_reg_mask *mask, int64_t bit) {
    return bit_at((const uint8_t *)mask->bits, bit);
}

bool is_lane_on(const scene *s, int64_t index) {
    return mask_bit(&s->mask, index * AIV_REG_BYTES / s->lanes);
}

double value_of(aiv_dtype dtype, lane_value of) {
    return aiv_decode(dtype, of.bits);
}

lane_value lane_with(aiv_dtype dtype, double value, bool is_undefined) {
    return (lane_value){aiv_encode(dtype, value, AIV_CAST_RINT), is_undefined};
}

void expect_lane(const aiv_reg *reg, aiv_reg_type type, int64_t index, lane_value expected) {
    const lane_value found = lane_of(reg, type, index);
    const uint64_t bits = expected.bits & UINT64_MAX >> (64 - 8 * width_of(type));
    if (found.is_undefined != expected.is_undefined ||
        (!found.is_undefined && found.bits != bits)) {
        cr_assert_fail("%s, type %#x, lane %" PRId64 ": %#" PRIx64 " (undefined: %d), not %#" PRIx64
                       " (%d)",
                       aiv_current_core()->instruction, type, index, found.bits, found.is_undefined,
                       bits, expected.is_undefined);
    }
}

void expect_masked(const scene *s, int64_t index, lane_value expected) {
    const lane_value off =
        (s->type & AIV_REG_MERGING) != 0 ? lane_of(s->old, s->type, index) : (lane_value){0};
    expect_lane(s->dst, s->type, index, is_lane_on(s, index) ? expected : off);
}

/* Full, a tail, empty, or any bits. */
void draw_mask(scene *s, aiv_reg_mask *mask) {
    const int64_t kind = ut_int(&s->random, 0, 5);
    const int64_t end = kind < 2 ? AIV_REG_BYTES : ut_int(&s->random, -40, AIV_REG_BYTES);
    *mask = (aiv_reg_mask){0};
    for (int64_t bit = 0; bit < AIV_REG_BYTES; bit++) {
        const bool is_on = kind < 4 ? bit < end : ut_one_in(&s->random, 2);
        mask->bits[bit / 64] |= (uint64_t)is_on << bit % 64;
    }
}

/* Floats are such that double arithmetic on them is exact. */
static void draw_register(scene *s, aiv_reg *reg) {
    static const double special[] = {0.0, -0.0, INFINITY, -INFINITY, NAN};
    const bool has_specials = ut_one_in(&s->random, 3);
    const int64_t width = (s->type & AIV_REG_PAIR) != 0 ? s->width / 2 : s->width;
    *reg = (aiv_reg){.past.origin = ut_one_in(&s->random, 4) ? 1 : 0};
    for (int64_t i = 0; i < AIV_REG_BYTES / width; i++) {
        const double value = has_specials && ut_one_in(&s->random, 16)
                                 ? UT_PICK(&s->random, special)
                                 : (double)ut_int(&s->random, -2000, 2000) / 16;
        aiv_write_bits(reg->data, i, width,
                       aiv_dtype_is_float(s->dtype) ? lane_with(s->dtype, value, false).bits
                                                    : ut_bits(&s->random));
        aiv_write_bits(reg->undefined, i, width, ut_one_in(&s->random, 20) ? UINT64_MAX : 0);
    }
}

static void draw(scene *s, aiv_reg_type type) {
    s->type = type;
    s->dtype = (aiv_dtype)(type & 0xFF);
    s->width = width_of(type);
    s->lanes = ((type & AIV_REG_PAIR) != 0 ? 2L : 1L) * AIV_REG_BYTES / s->width;
    for (int i = 0; i < 2; i++) {
        draw_register(s, &s->a[i]);
        draw_register(s, &s->b[i]);
        draw_register(s, &s->old[i]);
        s->dst[i] = s->other[i] = s->old[i];
    }
    draw_mask(s, &s->mask);
    aiv_duplicate(s->core, s->buffer, 0, SCENE_BYTES / 4);
    for (int64_t i = 0; i < SCENE_BYTES / 8; i++) {
        aiv_write_bits(s->ub, i, 8, ut_bits(&s->random));
    }
    memcpy(s->before, s->ub, SCENE_BYTES);
}

typedef struct programme {
    scene_fn *play;
    const aiv_reg_type *types;
    size_t count;
} programme;

static void kernel(aiv_core *core, const aiv_args *args) {
    const programme *all = args->tiling;
    scene s = {.core = core, .buffer = aiv_init_buffer(core, "ub", AIV_INT32, SCENE_BYTES)};
    s.ub = aiv_address_of(core, s.buffer.view);
    for (size_t path = 0; aiv_lanes_at(path) != NULL; path++) {
        core->lanes = aiv_lanes_at(path);
        for (size_t i = 0; i < all->count * ROUNDS; i++) {
            draw(&s, all->types[i % all->count]);
            aiv_reg_begin();
            all->play(&s);
            aiv_reg_end();
        }
    }
}

void play_scenes(scene_fn *play, const aiv_reg_type *types, size_t count) {
    const programme all = {play, types, count};
    aiv_sim *sim = aiv_sim_create();
    aiv_sim_begin(sim, &(aiv_options){.device = aiv_device_find("ascend950"), .threads = 1});
    (void)aiv_sim_launch(sim, &(aiv_launch){.kernel = kernel, .cores = 1, .args.tiling = &all});
    const aiv_status status = aiv_sim_end(sim);
    const aiv_finding *finding = aiv_sim_finding(sim, 0);
    cr_assert(finding == NULL, "%s", finding != NULL ? finding->message : "");
    cr_assert_eq(status, AIV_OK, "%s", aiv_sim_message(sim));
    aiv_sim_destroy(sim);
}
