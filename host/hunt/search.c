/* Spends an operator's runs: first on the cases as they are, then on new points. */
#include "host/hunt/state.h"
#include "host/process/watch.h"

#include <stdlib.h>
#include <string.h>

enum {
    RUNS_PER_ORIGIN = 20,
    LEAST_ORIGINS = 6,
    MOST_IDLE_DRAWS = 100,
    MOST_HANGS = 4,
    RUNS_PER_STRETCH = 75
};

/* Of --max-seconds. The rest is for shrinking. */
static const double SHARE_OF_SEARCH = 0.75;

static bool has_runs_left(const hunt *h) {
    return h->report.runs < h->hunter->settings.count && h->hangs < MOST_HANGS &&
           (h->report.runs == 0 || !hunt_is_late(h, SHARE_OF_SEARCH));
}

/* Whether any output has been held to a reference, or else whether any has not. */
static bool has_output(const case_result *result, bool judged) {
    bool found = false;
    AIV_EACH(const result_output, output, result->outputs) {
        found = found || (judged ? output->verdict.judged
                                 : !output->verdict.judged && output->values.bytes.count > 0);
    }
    return found;
}

static void note_near_miss(hunt *h, const hunt_plan *plan) {
    aiv_arena arena = {0};
    hunt_note(h, "near miss",
              "some runs were outside the tolerance, but by no more than rounding may explain, or "
              "not with other data; the first had %s",
              hunt_describe_point(&arena, &plan->point));
    aiv_arena_clear(&arena);
}

static void learn_ub(const hunt_point *p, const case_result *result) {
    if (result->failure != NULL && strcmp(result->failure, "ub_budget") == 0 &&
        p->ub_bytes < p->origin->chip_ub_bytes) {
        p->origin->too_little_ub = aiv_greater(p->origin->too_little_ub, p->ub_bytes);
    }
}

/* A warning fails no run, but a read past a tensor's end is worth knowing of. */
static void note_warnings(hunt *h, const hunt_plan *plan, case_result *result) {
    AIV_EACH(const result_finding, finding, result->findings) {
        const aiv_finding *info = &finding->info;
        if (info->severity == AIV_WARNING && hunt_broken_guess(&plan->point) == NULL) {
            hunt_note(h, hunt_cause_of_finding(&result->arena, info),
                      "a run that passed had the warning %s at %s:%d, with %s", info->kind,
                      info->at.file, (int)info->at.line,
                      hunt_describe_point(&result->arena, &plan->point));
        }
    }
}

/* What the case shows as it is written says nothing against other sizes. */
static bool fails_as_written(hunt *h, const hunt_failure *failure) {
    hunt_origin *origin = failure->plan.point.origin;
    if (hunt_point_hash(&failure->plan.point) == hunt_point_hash(&origin->start.point)) {
        origin->start_cause = aiv_arena_printf(h->arena, "%s", failure->cause);
    }
    return origin->start_cause != NULL && strcmp(origin->start_cause, failure->cause) == 0;
}

/* Takes over the result. Returns it if the run passed, and sets `failed` if it failed in a new way.
 */
static case_result *settle(hunt *h, const hunt_plan *plan, case_result *result, bool *failed) {
    const bool is_mismatch = result->failure != NULL && strcmp(result->failure, "mismatch") == 0;
    hunt_failure failure;
    hunt_remember(h, plan);
    hunt_learn_cost(h, plan, result);
    learn_ub(&plan->point, result);
    h->report.judged += has_output(result, true);
    const bool is_failure = hunt_judge(h, plan, result, &failure);
    if (!is_failure && result->status == STATUS_PASSED) {
        h->report.passes++;
        note_warnings(h, plan, result);
        return result;
    }
    const bool is_unrelated =
        is_failure && (fails_as_written(h, &failure) || hunt_is_only_unordered(&failure));
    const bool stands = is_failure && hunt_add_failure(h, &failure);
    if (!stands && is_mismatch) {
        note_near_miss(h, plan);
    }
    *failed = *failed || (!is_unrelated && (stands || !is_mismatch));
    result_free(is_failure ? NULL : result);
    return NULL;
}

/* Without a reference, the same data runs under another plan too. False if either did not pass. */
static bool finish(hunt *h, const hunt_plan *plan, case_result *result) {
    bool failed = false;
    hunt_plan other;
    hunt_failure failure;
    result = settle(h, plan, result, &failed);
    case_result *second = result != NULL && has_output(result, false) && has_runs_left(h) &&
                                  hunt_find_other(h, plan, NULL, &other)
                              ? settle(h, &other, hunt_run(h, &other.point, false), &(bool){false})
                              : NULL;
    if (second == NULL) {
        result_free(result);
        return !failed;
    }
    h->report.compared += 2;
    return !hunt_judge_pair(plan, result, &other.point, second, &failure) ||
           !hunt_add_failure(h, &failure);
}

/* A finding that has just begun to stand may have hidden another in the same run. */
static bool finish_all(hunt *h, const hunt_plan *plan, case_result *result) {
    int64_t standing = h->standing;
    bool passed = finish(h, plan, result);
    while (h->standing > standing && has_runs_left(h)) {
        standing = h->standing;
        passed = finish(h, plan, hunt_run(h, &plan->point, false));
    }
    return passed;
}

/* A case that is too large is made smaller, its largest size first. */
static hunt_plan first_plan(hunt *h, const hunt_origin *origin) {
    hunt_plan plan = origin->start;
    hunt_point p = plan.point;
    for (size_t round = 0; plan.answer == HUNT_TOO_LARGE && round < 64 * origin->sweep.size_count;
         round++) {
        size_t largest = 0;
        for (size_t i = 0; i < origin->sweep.size_count; i++) {
            largest = p.sizes.of[i] > p.sizes.of[largest] ? i : largest;
        }
        p.sizes.of[largest] = aiv_greater(p.sizes.of[largest] / 2, 1);
        hunt_point kept = p;
        hunt_keep_guesses(&kept);
        plan = hunt_probe(h, &kept);
    }
    return plan;
}

/* Without its own rules and values, a case may have nothing that can judge it. */
static case_result *first_run(hunt *h, hunt_origin *origin, const hunt_plan *plan) {
    case_result *result = hunt_run(h, &plan->point, false);
    const bool is_mismatch = result->failure != NULL && strcmp(result->failure, "mismatch") == 0;
    const bool is_unjudged = result->cause == CAUSE_GOLDEN ||
                             (result->status == STATUS_ERROR && result->cause == CAUSE_NONE);
    h->report.golden_faults += result->cause == CAUSE_GOLDEN ? 1 : 0;
    if (is_unjudged || (is_mismatch && origin->has_own_verdict && origin->is_guessed &&
                        strstr(result->message, "flushed") != NULL)) {
        if (strstr(result->message, "nothing judges") == NULL) {
            hunt_note(h, "no reference", "the reference is not used for %s: %.*s", origin->c.name,
                      (int)strcspn(result->message, "\n"), result->message);
        }
        result_free(result);
        tree_set(h->arena, origin->patterns.items[0], "verify", tree_word(h->arena, "false"));
        h->report.runs--;
        result = hunt_run(h, &plan->point, false);
    }
    return result;
}

/* Twice the size, and about half of it with the same alignment. A relation that the tiling does not
 * check fails at one of them, where a fault of tails does not. */
static bool passes_trial(hunt *h, const hunt_plan *start, const hunt_guess *guess) {
    const int64_t value = guess->value;
    const int64_t unit = aiv_lesser(aiv_lesser(value & -value, value / 2), 64);
    const int64_t tries[] = {2 * value, value / 2 / unit * unit};
    for (size_t i = 0; i < sizeof tries / sizeof tries[0]; i++) {
        hunt_point p = start->point;
        p.sizes.of[guess->size] = tries[i];
        const hunt_plan plan = hunt_probe(h, &p);
        if (hunt_may_run(h, &plan) &&
            (!has_runs_left(h) || !finish_all(h, &plan, hunt_run(h, &plan.point, false)))) {
            return false;
        }
    }
    return true;
}

static void hold_trials(hunt *h, hunt_origin *origin, const hunt_plan *start) {
    for (size_t i = origin->guesses.count; i-- > 0;) {
        hunt_guess *guess = &origin->guesses.items[i];
        if (guess->kind != GUESS_FIXED) {
            continue;
        }
        if (passes_trial(h, start, guess)) {
            *guess = origin->guesses.items[--origin->guesses.count];
        } else {
            hunt_note(h, aiv_arena_printf(h->arena, "%s %zu", origin->c.name, guess->size),
                      "in %s, the size %s stayed at %jd; a `sweep` can say how it may change",
                      origin->c.name, origin->sweep.names[guess->size], (intmax_t)guess->value);
        }
    }
}

/* False if nothing can come of it. */
static bool begin(hunt *h, hunt_origin *origin) {
    const hunt_plan start = first_plan(h, origin);
    const bool can_run = hunt_may_run(h, &start);
    if (!can_run && (origin->is_guessed || start.answer == HUNT_ACCEPTED)) {
        if (start.answer != HUNT_ACCEPTED) {
            hunt_note(h, "too large", "%s cannot be brought within --max-elements", origin->c.name);
        }
        return false;
    }
    h->report.has_guessed_sizes = h->report.has_guessed_sizes || origin->is_guessed;
    origin->pool = AIV_NEW(h->arena, hunt_plan, HUNT_POOL);
    *AIV_LIST_ADD(h->arena, h->report.origins) = hunt_describe_origin(h->arena, origin);
    if (can_run) {
        origin->start.first_elements = start.first_elements;
        case_result *result = first_run(h, origin, &start);
        (void)finish_all(h, &start, result);
        hold_trials(h, origin, &start);
    }
    if (origin->pool_count > 0) {
        hunt_add_dtypes(h, origin);
    }
    return true;
}

static int by_size(const void *a, const void *b) {
    const hunt_origin *x = *(const hunt_origin *const *)a;
    const hunt_origin *y = *(const hunt_origin *const *)b;
    const int64_t keys[][2] = {{x->start.answer != HUNT_STOPPED, y->start.answer != HUNT_STOPPED},
                               {x->is_guessed, y->is_guessed},
                               {x->sweep.size_count == 0, y->sweep.size_count == 0},
                               {x->start.elements, y->start.elements},
                               {(int64_t)x->c.ref.file, (int64_t)y->c.ref.file},
                               {x->c.ref.ordinal, y->c.ref.ordinal}};
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

/* Cases with another kernel come first, then those with other attributes or sizes. */
static void begin_all(hunt *h) {
    const size_t count = h->origins.count;
    const size_t most =
        (size_t)aiv_greater(LEAST_ORIGINS, h->hunter->settings.count / RUNS_PER_ORIGIN);
    hunt_origin **all = h->origins.items;
    hunt_counts seen = {0};
    qsort(all, count, sizeof(hunt_origin *), by_size);
    memset(&h->origins, 0, sizeof h->origins);
    for (int pass = 0; pass < 3; pass++) {
        for (size_t i = 0; i < count && h->origins.count < most && has_runs_left(h); i++) {
            hunt_origin *origin = all[i];
            if (origin == NULL || (pass < 2 && origin->sweep.size_count == 0 &&
                                   origin->start.answer != HUNT_STOPPED)) {
                continue;
            }
            const char *attrs = tree_text(h->arena, tree_get(origin->patterns.items[0], "attrs"));
            const uint64_t likeness =
                pass == 0 ? origin->start.kernel : hunt_mix_text(origin->sweep.size_count, attrs);
            if (pass == 2 || hunt_count_up(h->arena, &seen, likeness) == 0) {
                all[i] = NULL;
                if (begin(h, origin)) {
                    *AIV_LIST_ADD(h->arena, h->origins) = origin;
                }
            }
        }
    }
    if (h->origins.count < count) {
        hunt_note(h, "origins",
                  "it started from %zu of the %zu cases; --count and --max-kernels set how many",
                  h->origins.count, count);
    }
}

static void stretch(hunt *h, const hunt_origin *origin, size_t size) {
    hunt_plan plan;
    for (bool goes_on = hunt_stretch_first(h, origin, size, &plan); goes_on && has_runs_left(h);) {
        case_result *result = hunt_run(h, &plan.point, false);
        const double work = hunt_work_of(result);
        goes_on =
            finish_all(h, &plan, result) && !h->was_slow && hunt_stretch_more(h, size, work, &plan);
    }
}

/* A split among the cores leaves a negative tail only where the work is below the square of their
 * number. That window is narrow, so each size climbs through it alone, in plans. */
static void climb(hunt *h, const hunt_origin *origin, size_t size) {
    const int64_t cores = origin->chip_cores;
    for (int64_t length = cores + 1; length < 2 * cores * cores && has_runs_left(h);
         length += length / 8 + 1) {
        const hunt_plan plan = hunt_plan_alone(h, origin, size, length);
        if (hunt_has_new_negative(h, &plan)) {
            (void)finish_all(h, &plan, hunt_run(h, &plan.point, false));
        }
    }
}

static void stretch_all(hunt *h) {
    int64_t left = h->hunter->settings.count / RUNS_PER_STRETCH;
    AIV_EACH(hunt_origin *, origin, h->origins) {
        for (size_t size = 0; size < (*origin)->sweep.size_count && left > 0; size++, left--) {
            climb(h, *origin, size);
            stretch(h, *origin, size);
            hunt_plan plan;
            if (has_runs_left(h) && hunt_longest(h, *origin, size, &plan)) {
                (void)finish_all(h, &plan, hunt_run(h, &plan.point, false));
            }
        }
    }
}

static void explore(hunt *h, int64_t last_run) {
    for (int idle = 0; h->origins.count > 0 && idle < MOST_IDLE_DRAWS && has_runs_left(h) &&
                       h->report.runs < last_run;
         idle++) {
        hunt_origin *origin = h->origins.items[aiv_draw_below(&h->dice, (int64_t)h->origins.count)];
        hunt_plan plan;
        if ((origin->sweep.size_count > 0 || aiv_draw_below(&h->dice, 4) == 0) &&
            hunt_choose(h, origin, &plan)) {
            (void)finish_all(h, &plan, hunt_run(h, &plan.point, false));
            idle = 0;
        }
    }
}

void hunt_search(hunt *h) {
    const int64_t count = h->hunter->settings.count;
    h->started = watch_now();
    h->is_searching = true;
    begin_all(h);
    explore(h, count / 2);
    stretch_all(h);
    explore(h, count);
    h->is_searching = false;
    if (h->hangs >= MOST_HANGS) {
        hunt_note(h, "hangs", "it stopped early, since %d runs ran out of time", MOST_HANGS);
    } else if (h->report.runs < count && hunt_is_late(h, SHARE_OF_SEARCH)) {
        hunt_note(h, "late", "it stopped early, to keep to --max-seconds");
    } else if (has_runs_left(h)) {
        hunt_note(h, "idle", "it stopped early, since it met no new case that can run");
    }
    if (h->missed_kernels.used > 0) {
        hunt_note(
            h, "kernels",
            "%zu more pairs of dtypes and tiling key were not compiled; --max-kernels allows more",
            h->missed_kernels.used);
    }
}
