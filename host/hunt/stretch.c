/* Counters of 8 and 16 bits, and buffers with a slot for each tile, fail only after many loops. The
 * cheapest way there is one long size, on one core with little UB. */
#include "host/hunt/state.h"

#include <math.h>

enum { FIRST_LENGTH = 257, MOST_GROWTH = 32, WORK_PER_RUN = 20000 };

static bool find_limits(hunt *h, hunt_point p, hunt_plan *plan) {
    const int64_t chip = p.origin->chip_ub_bytes;
    p.cores = 1;
    hunt_keep_guesses(&p);
    for (int64_t part = 8; part > 0; part /= 2) {
        p.ub_bytes = part > 1 ? aiv_align_up(chip / part, HUNT_UB_STEP) : chip;
        *plan = hunt_probe(h, &p);
        if (plan->answer == HUNT_ACCEPTED && hunt_may_run(h, plan)) {
            return true;
        }
    }
    return false;
}

/* The other sizes are as small as the operator allows, or else as in the case. */
bool hunt_stretch_first(hunt *h, const hunt_origin *origin, size_t size, hunt_plan *plan) {
    hunt_point written = origin->start.point;
    hunt_point least = written;
    for (size_t i = 0; i < origin->sweep.size_count; i++) {
        least.sizes.of[i] = 1;
    }
    least.sizes.of[size] = written.sizes.of[size] = FIRST_LENGTH;
    return find_limits(h, least, plan) || find_limits(h, written, plan);
}

bool hunt_stretch_more(hunt *h, size_t size, double work, hunt_plan *plan) {
    const hunt_settings *settings = &h->hunter->settings;
    const double most_work = (double)aiv_lesser(settings->count, 1000) * WORK_PER_RUN;
    const double room =
        fmin(most_work / (work + 1), (double)settings->max_elements / (double)(plan->elements + 1));
    const int64_t before = plan->point.sizes.of[size];
    hunt_point p = plan->point;
    if (room < 1.5) {
        return false;
    }
    p.sizes.of[size] = (int64_t)(fmin((double)before * fmin(room, MOST_GROWTH), 0x1p59)) - 1;
    return find_limits(h, p, plan) && plan->point.sizes.of[size] > before;
}

hunt_plan hunt_plan_alone(hunt *h, const hunt_origin *origin, size_t size, int64_t length) {
    hunt_point p = origin->start.point;
    p.cores = origin->chip_cores;
    p.ub_bytes = origin->chip_ub_bytes;
    for (size_t i = 0; i < origin->sweep.size_count; i++) {
        p.sizes.of[i] = i == size ? length : 1;
    }
    hunt_keep_guesses(&p);
    return hunt_probe(h, &p);
}

/* A buffer that grows with a size overflows the whole UB only when the size is long. */
bool hunt_longest(hunt *h, const hunt_origin *origin, size_t size, hunt_plan *plan) {
    int64_t low = FIRST_LENGTH;
    int64_t high = h->hunter->settings.max_elements;
    bool found = false;
    while (high - low > low / 64) {
        const int64_t length = (int64_t)sqrt((double)low * (double)high);
        const hunt_plan tried = hunt_plan_alone(h, origin, size, length);
        if (hunt_is_built(h, &tried) && hunt_can_afford(h, &tried)) {
            *plan = tried;
            low = length;
            found = true;
        } else {
            high = length;
        }
    }
    return found && hunt_count_of(&h->tried, hunt_point_hash(&plan->point)) == 0;
}
