/* A plan costs far less than a run, so several are made for each run, and the one with the most
 * that is new wins. Where two plans differ in kind, both sides of the edge between them are run. */
#include "host/hunt/state.h"

enum {
    CANDIDATES = 6,
    MOST_HALVINGS = 24,
    VISITS_OF_AN_EDGE = 2,
    OTHER_TRIES = 4,
    LEAST_ROOM = 4096
};

/* Adds up how rare a plan's traits are, or counts them as seen. */
typedef struct weighing {
    hunt *h;
    bool remembers;
    double score;
} weighing;

static void weigh(weighing *w, double weight, uint64_t trait, int64_t value) {
    const uint64_t hash = hunt_mix(trait, value);
    const double seen = 1 + (double)(w->remembers ? hunt_count_up(w->h->arena, &w->h->traits, hash)
                                                  : hunt_count_of(&w->h->traits, hash));
    w->score += weight / (seen * seen);
}

static void weigh_number(weighing *w, double weight, uint64_t trait, int64_t value) {
    const uint64_t bits = (uint64_t)value;
    const int64_t alignment = __builtin_ctzll(bits | 256) + 9 * __builtin_ctzll((bits + 1) | 256) +
                              81 * __builtin_ctzll((bits - 1) | 256);
    weigh(w, weight, trait + 1, value < 4 ? aiv_greater(value, -1) : 68 - __builtin_clzll(bits));
    weigh(w, weight / 2, trait + 2, alignment);
    weigh(w, weight / 4, trait + 3, value % 256);
    weigh(w, weight / 8, trait + 4, value);
}

/* Which fields are 0 or 1, or equal to the one before: no tail, one loop, a full last tile. */
static uint64_t kind_of(const hunt_plan *plan) {
    uint64_t kind =
        hunt_mix(plan->variant, (plan->cores == 1) + 2 * (plan->cores == plan->point.cores));
    for (size_t i = 0; i < plan->field_count; i++) {
        const int64_t value = plan->fields[i].value;
        const bool repeats = i > 0 && value == plan->fields[i - 1].value;
        kind = hunt_mix(kind, value < 2 ? aiv_greater(value, -1) : 2 + repeats);
    }
    return kind;
}

/* A tail or a count that went below 0, perhaps in an unsigned field. */
static bool looks_negative(int64_t value) {
    const int64_t wrap = INT64_C(1) << 32;
    return value < 0 || (value < wrap && value > wrap - (1 << 20));
}

static uint64_t negative_trait(const hunt_plan *plan, size_t field) {
    return hunt_mix(plan->variant ^ plan->fields[field].name, hunt_has_chips_limits(&plan->point));
}

static double weigh_plan(hunt *h, const hunt_plan *plan, bool remembers) {
    const hunt_point *p = &plan->point;
    const size_t size_count = p->origin->sweep.size_count;
    weighing w = {h, remembers, 0};
    weigh(&w, 20, plan->kernel, 0);
    weigh(&w, 2, kind_of(plan), hunt_has_chips_limits(p));
    weigh_number(&w, 1, hunt_mix(plan->kernel, -1), plan->first_elements);
    weigh_number(&w, 0.5, hunt_mix(plan->variant, -2), plan->cores);
    for (size_t i = 0; i < size_count; i++) {
        weigh_number(&w, 1, hunt_mix(plan->variant, (int64_t)i), p->sizes.of[i]);
    }
    for (size_t i = 0; i < plan->field_count; i++) {
        weigh_number(&w, 4.0 / (double)(plan->field_count + 4),
                     plan->variant ^ plan->fields[i].name, plan->fields[i].value);
        if (looks_negative(plan->fields[i].value)) {
            weigh(&w, 20, negative_trait(plan, i), 0);
        }
    }
    return w.score;
}

void hunt_remember(hunt *h, const hunt_plan *plan) {
    hunt_origin *origin = plan->point.origin;
    (void)hunt_count_up(h->arena, &h->tried, hunt_point_hash(&plan->point));
    if (plan->answer != HUNT_ACCEPTED) {
        return;
    }
    (void)weigh_plan(h, plan, true);
    h->report.kernels += hunt_count_up(h->arena, &h->kernels, plan->kernel) == 0;
    if (hunt_broken_guess(&plan->point) == NULL) {
        const bool is_full = origin->pool_count == HUNT_POOL;
        origin->pool[is_full ? 1 + (size_t)aiv_draw_below(&h->dice, HUNT_POOL - 1)
                             : origin->pool_count++] = *plan;
    }
}

/* New keys come before new dtypes, but leave a third of the kernels to them until half-time. */
bool hunt_may_run(hunt *h, const hunt_plan *plan) {
    const hunt_settings *settings = &h->hunter->settings;
    if (plan->answer != HUNT_ACCEPTED || hunt_is_built(h, plan) ||
        hunt_count_of(&h->broken_kernels, plan->kernel) > 0) {
        return hunt_is_built(h, plan);
    }
    const bool is_early = h->report.runs < settings->count / 4;
    const bool is_late = h->report.runs >= settings->count / 2;
    const int64_t most = settings->max_kernels;
    const int64_t allowed =
        plan->point.pattern > 0 ? (is_early ? 0 : most) : most - (is_late ? 0 : most / 3);
    if (h->report.kernels >= most) {
        (void)hunt_count_up(h->arena, &h->missed_kernels, plan->kernel);
    }
    return h->report.kernels < allowed;
}

static bool is_new(hunt *h, const hunt_plan *plan) {
    return hunt_count_of(&h->tried, hunt_point_hash(&plan->point)) == 0 && hunt_may_run(h, plan) &&
           hunt_can_afford(h, plan);
}

bool hunt_has_new_negative(hunt *h, const hunt_plan *plan) {
    bool found = false;
    for (size_t i = 0; i < plan->field_count; i++) {
        found = found || (looks_negative(plan->fields[i].value) &&
                          hunt_count_of(&h->traits, hunt_mix(negative_trait(plan, i), 0)) == 0);
    }
    return found && is_new(h, plan);
}

static uint64_t side_of(const hunt_plan *plan, bool by_kind) {
    if (plan->answer != HUNT_ACCEPTED) {
        return plan->answer;
    }
    return by_kind ? kind_of(plan) : plan->variant;
}

/* Brings the two together, with `near` staying on its side. */
static void close_in(hunt *h, hunt_plan *near, hunt_plan *far, bool by_kind) {
    for (int i = 0; i < MOST_HALVINGS; i++) {
        hunt_point middle = near->point;
        for (size_t k = 0; k < middle.origin->sweep.size_count; k++) {
            middle.sizes.of[k] += (far->point.sizes.of[k] - middle.sizes.of[k]) / 2;
        }
        hunt_keep_guesses(&middle);
        const uint64_t hash = hunt_point_hash(&middle);
        if (hash == hunt_point_hash(&near->point) || hash == hunt_point_hash(&far->point)) {
            return;
        }
        const hunt_plan plan = hunt_probe(h, &middle);
        *(side_of(&plan, by_kind) == side_of(near, by_kind) ? near : far) = plan;
    }
}

static void enqueue(hunt *h, const hunt_plan *plan, int64_t room) {
    const bool is_worth_it =
        plan->first_elements <= room || hunt_count_of(&h->kernels, plan->kernel) == 0;
    if (h->queued < HUNT_QUEUE && is_worth_it && is_new(h, plan)) {
        h->queue[h->queued++] = *plan;
    }
}

/* True if it followed one. The largest size that the tiling accepts is an edge too. */
static bool follow_edge(hunt *h, const hunt_plan *parent, const hunt_plan *child, int64_t room) {
    hunt_point moved = child->point;
    moved.sizes = parent->point.sizes;
    const bool by_kind = side_of(parent, false) == side_of(child, false);
    if (child->answer == HUNT_TOO_LARGE || h->queued > HUNT_QUEUE / 2 ||
        hunt_point_hash(&moved) != hunt_point_hash(&parent->point) ||
        side_of(parent, by_kind) == side_of(child, by_kind) ||
        (by_kind && (child->first_elements > room || aiv_draw_below(&h->dice, 16) != 0))) {
        return false;
    }
    uint64_t edge =
        hunt_mix(side_of(parent, by_kind) ^ parent->kernel, (int64_t)side_of(child, by_kind));
    for (size_t i = 0; i < moved.origin->sweep.size_count; i++) {
        edge = hunt_mix(edge, child->point.sizes.of[i] > moved.sizes.of[i]);
    }
    if (hunt_count_up(h->arena, &h->edges, edge) >= VISITS_OF_AN_EDGE) {
        return false;
    }
    hunt_plan near = *parent;
    hunt_plan far = *child;
    close_in(h, &near, &far, by_kind);
    enqueue(h, &near, by_kind ? room : INT64_MAX);
    enqueue(h, &far, by_kind ? room : INT64_MAX);
    return true;
}

/* Most runs are small, and a few are as large as allowed. */
static int64_t draw_room(hunt *h) {
    const int64_t most = h->hunter->settings.max_elements;
    const int64_t least = aiv_lesser(LEAST_ROOM, most);
    const int64_t first = aiv_draw_by_exponent(&h->dice, least, most);
    return aiv_lesser(first, aiv_draw_by_exponent(&h->dice, least, most));
}

static bool take_queued(hunt *h, hunt_plan *next) {
    while (h->queued > 0) {
        *next = h->queue[--h->queued];
        if (is_new(h, next)) {
            return true;
        }
    }
    return false;
}

bool hunt_choose(hunt *h, hunt_origin *origin, hunt_plan *next) {
    if (aiv_draw_below(&h->dice, 3) == 0 && take_queued(h, next)) {
        return true;
    }
    const int64_t room = draw_room(h);
    double best = -1;
    for (int i = 0; i < CANDIDATES; i++) {
        const hunt_plan *parent =
            origin->pool_count > 0
                ? &origin->pool[aiv_draw_below(&h->dice, (int64_t)origin->pool_count)]
                : &origin->start;
        /* The first may be of any size, in case a large one has another key. */
        const hunt_point p =
            hunt_draw(h, parent, i == 0 ? h->hunter->settings.max_elements / 2 : room);
        const hunt_plan plan = hunt_probe(h, &p);
        const bool is_at_edge =
            parent->answer == HUNT_ACCEPTED && follow_edge(h, parent, &plan, room);
        const bool is_known = hunt_count_of(&h->kernels, plan.kernel) > 0;
        const bool is_too_large =
            plan.first_elements > aiv_greater(room, origin->start.first_elements);
        if ((is_too_large && (is_known || is_at_edge)) || !is_new(h, &plan)) {
            continue;
        }
        const double score = plan.answer == HUNT_STOPPED ? 100 : weigh_plan(h, &plan, false);
        if (score > best) {
            best = score;
            *next = plan;
        }
    }
    return best >= 0 || take_queued(h, next);
}

bool hunt_find_other(hunt *h, const hunt_plan *plan, const hunt_plan *avoid, hunt_plan *other) {
    hunt_point p = plan->point;
    for (int i = 0; i < OTHER_TRIES; i++) {
        p.cores = p.origin->chip_cores;
        p.ub_bytes = p.origin->chip_ub_bytes;
        if (i > 0 || hunt_has_chips_limits(&plan->point)) {
            hunt_draw_limits(h, &p);
        }
        *other = hunt_probe(h, &p);
        if (other->answer == HUNT_ACCEPTED && hunt_is_built(h, other) &&
            other->digest != plan->digest && (avoid == NULL || other->digest != avoid->digest)) {
            return true;
        }
    }
    return false;
}
