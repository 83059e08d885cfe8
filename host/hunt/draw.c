/* Draws new points from old ones. */
#include "host/hunt/state.h"
#include "vector_isa/device/profile.h"

enum { SMALLEST_UB = 8192 };

static bool chance(hunt *h, int64_t percent) {
    return aiv_draw_below(&h->dice, 100) < percent;
}

static int64_t between(hunt *h, int64_t low, int64_t high) {
    return low + aiv_draw_below(&h->dice, high - low + 1);
}

static double product_without(const hunt_point *p, size_t skipped) {
    double product = 1;
    for (size_t i = 0; i < p->origin->sweep.size_count; i++) {
        product *= i != skipped ? (double)aiv_greater(p->sizes.of[i], 1) : 1;
    }
    return product;
}

static void redraw(hunt *h, hunt_point *p, size_t i, double room) {
    int64_t low = 0;
    int64_t high = 0;
    aiv_error unused;
    if (!aiv_sweep_range(&p->origin->sweep, &p->sizes, i, &low, &high, &unused)) {
        return;
    }
    if (p->origin->is_guessed && low == 0) {
        low = !chance(h, 3);
        high = low == 0 ? 0 : high;
    }
    high = room < (double)high ? aiv_greater(low, (int64_t)room) : high;
    p->sizes.of[i] = aiv_draw_size(&h->dice, low, high);
}

/* In a random order, since the first to be drawn may take all the room. A small first size leaves
 * it to the others. */
static void redraw_all(hunt *h, hunt_point *p, double room) {
    const size_t count = p->origin->sweep.size_count;
    size_t order[AIV_MAX_SWEEP_SIZES] = {0};
    for (size_t i = 0; i < count; i++) {
        const size_t other = (size_t)between(h, 0, (int64_t)i);
        order[i] = order[other];
        order[other] = i;
    }
    for (size_t i = 0; i < count; i++) {
        const bool stays_small = i + 1 < count && chance(h, 40);
        redraw(h, p, order[i], stays_small && room > 8 ? 8 : room);
        room /= (double)aiv_greater(p->sizes.of[order[i]], 1);
    }
}

/* With one row, or one column, a tiling must split the other axis in its own way. */
static void redraw_alone(hunt *h, hunt_point *p, size_t i, double room) {
    for (size_t k = 0; k < p->origin->sweep.size_count; k++) {
        p->sizes.of[k] = 1;
    }
    redraw(h, p, i, room);
}

/* The plan's own numbers are its tile lengths and the like, so their multiples are its edges. */
static void aim_at_field(hunt *h, const hunt_plan *parent, hunt_point *p, size_t i) {
    const int64_t most = INT64_C(1) << 32;
    const int64_t field =
        parent->field_count > 0
            ? parent->fields[between(h, 0, (int64_t)parent->field_count - 1)].value
            : 0;
    const int64_t unit = field > 1 && field < most ? field : aiv_lesser(p->cores, most);
    const int64_t cores = chance(h, 30) ? aiv_lesser(p->cores, AIV_MAX_CORES) : 1;
    const int64_t target = unit * cores * aiv_draw_by_exponent(&h->dice, 1, 5);
    const double others = chance(h, 30) ? product_without(p, i) : 1;
    p->sizes.of[i] = aiv_greater((int64_t)((double)target / others) + between(h, -1, 1), 1);
}

static void draw_sizes(hunt *h, const hunt_plan *parent, hunt_point *p, double room) {
    const size_t i = (size_t)between(h, 0, (int64_t)p->origin->sweep.size_count - 1);
    const int64_t percent = between(h, 0, 99);
    /* What each step of the sizes' product adds to the largest input. */
    const double fixed = (double)parent->first_elements / product_without(p, SIZE_MAX);
    room /= fixed > 1 ? fixed : 1;
    if (percent < 10) {
        redraw_alone(h, p, i, room);
    } else if (percent < 44) {
        redraw_all(h, p, room);
    } else if (percent < 68) {
        redraw(h, p, i, room / product_without(p, i));
    } else if (percent < 92) {
        aim_at_field(h, parent, p, i);
    } else {
        p->sizes.of[i] = aiv_greater(p->sizes.of[i] + between(h, -2, 2), 1);
    }
}

static int64_t draw_cores(hunt *h, const hunt_origin *origin) {
    const int64_t chip = origin->chip_cores;
    return chance(h, 60) ? aiv_lesser(between(h, 1, 3), chip) : between(h, 1, chip);
}

/* Ascend C tilings set aside fixed parts of UB, so they get at least an eighth of it, and
 * mostly more than has proved too little. */
static int64_t draw_ub_bytes(hunt *h, const hunt_origin *origin) {
    const int64_t chip = origin->chip_ub_bytes;
    int64_t least = aiv_lesser(origin->is_ascend_c ? chip / 8 : SMALLEST_UB, chip);
    if (origin->too_little_ub >= least && chance(h, 80)) {
        least = origin->too_little_ub + 1;
    }
    return aiv_lesser(aiv_align_up(aiv_draw_by_exponent(&h->dice, least, chip), HUNT_UB_STEP),
                      chip);
}

void hunt_draw_limits(hunt *h, hunt_point *p) {
    const int64_t percent = between(h, 0, 99);
    p->cores = percent < 85 ? draw_cores(h, p->origin) : p->origin->chip_cores;
    p->ub_bytes = percent >= 55 ? draw_ub_bytes(h, p->origin) : p->origin->chip_ub_bytes;
}

hunt_point hunt_draw(hunt *h, const hunt_plan *parent, int64_t room) {
    hunt_point p = parent->point;
    const hunt_origin *origin = p.origin;
    const bool has_sizes = origin->sweep.size_count > 0;
    if (has_sizes) {
        draw_sizes(h, parent, &p, (double)room);
    }
    if (!has_sizes || chance(h, 20)) {
        hunt_draw_limits(h, &p);
    } else if (chance(h, 30)) {
        p.cores = origin->chip_cores;
        p.ub_bytes = origin->chip_ub_bytes;
    }
    if (chance(h, 15)) {
        p.pattern = (size_t)aiv_draw_by_exponent(&h->dice, 0, (int64_t)origin->patterns.count - 1);
    }
    const aiv_sizes free = p.sizes;
    hunt_keep_guesses(&p);
    const bool breaks_guesses = chance(h, 25);
    for (size_t i = 0; breaks_guesses && i < origin->sweep.size_count; i++) {
        bool is_fixed = false;
        AIV_EACH(const hunt_guess, guess, origin->guesses) {
            is_fixed = is_fixed || (guess->size == i && guess->kind == GUESS_FIXED);
        }
        p.sizes.of[i] = is_fixed ? p.sizes.of[i] : free.of[i];
    }
    return p;
}
