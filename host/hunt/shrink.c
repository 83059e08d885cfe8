/* Makes a failure smaller, and brings it to the chip's own limits and to sizes beyond doubt. */
#include "host/hunt/state.h"

#include <string.h>

enum { MOST_RUNS = 200, MOST_RUNS_THAT_HANG = 5, MOST_GROWTHS = 24, FIRST_SIZES = 4 };

static const double MOST_WORK = 3e7;

typedef struct shrinking {
    hunt *h;
    hunt_failure *best;
    hunt_counts tried;
    int64_t last_run, last_hang;
    double last_work;
} shrinking;

static bool fails_alike(shrinking *s, const hunt_plan *plan, hunt_failure *failure) {
    hunt *h = s->h;
    hunt_point other = s->best->other;
    other.sizes = plan->point.sizes;
    other.pattern = plan->point.pattern;
    bool failed = false;
    if (s->best->other_result == NULL) {
        failed = hunt_judge(h, plan, hunt_run(h, &plan->point, false), failure);
    } else {
        const hunt_plan second = hunt_probe(h, &other);
        if (hunt_is_built(h, &second) && second.digest != plan->digest) {
            case_result *result = hunt_run(h, &plan->point, false);
            failed = hunt_judge_pair(plan, result, &other, hunt_run(h, &other, false), failure);
        }
    }
    return failed && strcmp(failure->cause, s->best->cause) == 0 &&
           (failure->doubt == NULL || s->best->doubt != NULL) && hunt_confirm(h, failure);
}

/* Takes the point if it fails in the same way. It compiles nothing. */
static bool try_point(shrinking *s, hunt_point p) {
    hunt *h = s->h;
    if (hunt_is_late(h, 1)) {
        hunt_note(h, "unshrunk", "not every failure was shrunk, to keep to --max-seconds");
        return false;
    }
    if (h->report.extra_runs >= s->last_run || h->hangs >= s->last_hang ||
        h->work >= s->last_work || !hunt_settle(&p) ||
        hunt_point_hash(&p) == hunt_point_hash(&s->best->plan.point) ||
        hunt_count_up(h->arena, &s->tried, hunt_point_hash(&p)) > 0) {
        return false;
    }
    const hunt_plan plan = hunt_probe(h, &p);
    hunt_failure failure = {0};
    const bool is_taken = hunt_is_built(h, &plan) && fails_alike(s, &plan, &failure);
    hunt_free_failure(is_taken ? s->best : &failure);
    if (is_taken) {
        *s->best = failure;
    }
    return is_taken;
}

static bool try_smaller(shrinking *s, size_t i, int64_t size) {
    hunt_point p = s->best->plan.point;
    const int64_t before = p.sizes.of[i];
    p.sizes.of[i] = size;
    if (hunt_broken_guess(&s->best->plan.point) == NULL) {
        hunt_keep_guesses(&p);
    }
    return size > 0 && hunt_settle(&p) && p.sizes.of[i] < before && try_point(s, p);
}

/* A fault often needs a remainder, so the size sheds whole multiples: of the powers of two, and of
 * the plan's own numbers. */
static bool shrink_size(shrinking *s, size_t i) {
    const hunt_plan plan = s->best->plan;
    const int64_t size = plan.point.sizes.of[i];
    bool shrunk = false;
    for (int64_t first = 1; !shrunk && first <= FIRST_SIZES; first++) {
        shrunk = try_smaller(s, i, first);
    }
    for (int64_t unit = 8; !shrunk && unit < size; unit *= 2) {
        shrunk = try_smaller(s, i, size % unit) || try_smaller(s, i, size % unit + unit);
    }
    for (size_t k = 0; !shrunk && k < plan.field_count; k++) {
        const int64_t unit = plan.fields[k].value;
        shrunk = unit > 1 && unit < size / 2 && try_smaller(s, i, size % unit + unit);
    }
    shrunk = shrunk || try_smaller(s, i, size / 2);
    for (int64_t step = INT64_C(1) << 59; !shrunk && step > 0; step /= 2) {
        shrunk = step <= size / 2 && try_smaller(s, i, size - step);
    }
    return shrunk;
}

/* Where only the count of elements matters, one size can stand for two. */
static void merge_sizes(shrinking *s) {
    const size_t count = s->best->plan.point.origin->sweep.size_count;
    for (size_t i = 0; i + 1 < count; i++) {
        hunt_point p = s->best->plan.point;
        const int64_t first = p.sizes.of[i];
        if (first > 1 && p.sizes.of[i + 1] > 1 &&
            !__builtin_mul_overflow(first, p.sizes.of[i + 1], &p.sizes.of[i + 1])) {
            const int64_t product = p.sizes.of[i + 1];
            p.sizes.of[i] = 1;
            (void)(hunt_settle(&p) && p.sizes.of[i] == 1 && p.sizes.of[i + 1] == product &&
                   try_point(s, p));
        }
    }
}

static void restore(shrinking *s) {
    const hunt_origin *origin = s->best->plan.point.origin;
    hunt_point p = s->best->plan.point;
    p.pattern = 0;
    (void)try_point(s, p);
    p = s->best->plan.point;
    hunt_keep_guesses(&p);
    (void)try_point(s, p);
    p = s->best->plan.point;
    p.cores = origin->chip_cores;
    p.ub_bytes = origin->chip_ub_bytes;
    if (!try_point(s, p)) {
        p.cores = s->best->plan.point.cores;
        (void)try_point(s, p);
        p = s->best->plan.point;
        p.cores = origin->chip_cores;
        (void)try_point(s, p);
    }
}

/* More cores and UB need more work to reach the same path: a size that grows by their ratio, with
 * or without its remainder. */
static void grow_to_chip(shrinking *s) {
    const hunt_point from = s->best->plan.point;
    const hunt_origin *origin = from.origin;
    const int64_t by_cores = aiv_ceil_div(origin->chip_cores, from.cores);
    const int64_t by_ub = aiv_ceil_div(origin->chip_ub_bytes, from.ub_bytes);
    const int64_t factors[] = {by_cores * by_ub, by_ub, 2 * by_cores * by_ub};
    const size_t count = origin->sweep.size_count;
    for (size_t k = 0; k < 6 * count && k < MOST_GROWTHS; k++) {
        hunt_point p = from;
        int64_t *size = &p.sizes.of[k % count];
        const int64_t factor = factors[k / count / 2];
        const int64_t step = k / count % 2 == 0 ? *size : aiv_align_up(*size, 256);
        p.cores = origin->chip_cores;
        p.ub_bytes = origin->chip_ub_bytes;
        *size += aiv_lesser(step, INT32_MAX) * (factor - 1);
        hunt_keep_guesses(&p);
        if (try_point(s, p)) {
            return;
        }
    }
}

static void shrink_sizes(shrinking *s) {
    const size_t count = s->best->plan.point.origin->sweep.size_count;
    for (bool shrunk = true; shrunk;) {
        shrunk = false;
        for (size_t i = 0; i < count; i++) {
            shrunk = shrink_size(s, i) || shrunk;
        }
    }
}

void hunt_shrink(hunt *h, hunt_failure *failure) {
    shrinking s = {h, failure, .last_run = h->report.extra_runs + MOST_RUNS,
                   .last_hang = h->hangs + MOST_RUNS_THAT_HANG, .last_work = h->work + MOST_WORK};
    restore(&s);
    merge_sizes(&s);
    shrink_sizes(&s);
    s.last_run = h->report.extra_runs + MOST_RUNS / 2;
    s.last_work = h->work + MOST_WORK / 2;
    restore(&s);
    if (!hunt_has_chips_limits(&failure->plan.point)) {
        grow_to_chip(&s);
        shrink_sizes(&s);
    }
}
