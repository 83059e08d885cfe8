#include "host/advise/search.h"

#include "vector_isa/numerics/names.h"

#include <stdlib.h>

enum { DIRECTIONS = 2 };

static bool passes(search *s, const search_choice *choice, search_test test) {
    if (s->oracle(s->context, choice, test)) {
        return true;
    }
    s->failure = test;
    return false;
}

static bool all_cases_pass(search *s, const search_choice *choice, aiv_error_model model,
                           int32_t biased_site) {
    const size_t first = s->failure.case_index;
    for (size_t i = 0; i < s->case_count; i++) {
        if (!passes(s, choice, (search_test){(first + i) % s->case_count, model, biased_site})) {
            return false;
        }
    }
    return true;
}

static bool passes_lessons(search *s, const search_choice *choice) {
    for (size_t i = s->lesson_count; i-- > 0;) {
        if (!passes(s, choice, s->lessons[i])) {
            return false;
        }
    }
    return true;
}

static bool passes_models(search *s, const search_choice *choice) {
    for (int model = 0; model < AIV_ERROR_MODEL_COUNT; model++) {
        if (!all_cases_pass(s, choice, (aiv_error_model)model, SEARCH_NO_SITE)) {
            return false;
        }
    }
    return true;
}

static bool passes_biases(search *s, const search_choice *choice, int32_t site) {
    return all_cases_pass(s, choice, AIV_MODEL_TOWARD_ZERO, site) &&
           all_cases_pass(s, choice, AIV_MODEL_AWAY_FROM_ZERO, site);
}

bool search_check(search *s, const search_choice *choice) {
    if (!passes_lessons(s, choice)) {
        return false;
    }
    bool passed = passes_models(s, choice);
    for (int32_t site = 0; passed && site < s->site_count; site++) {
        passed = passes_biases(s, choice, site);
    }
    if (!passed) {
        /* The lessons all passed, so no test is here twice. */
        const size_t stresses = AIV_ERROR_MODEL_COUNT + DIRECTIONS * (size_t)s->site_count;
        s->lessons = s->lessons != NULL ? s->lessons
                                        : AIV_NEW(s->arena, search_test, stresses * s->case_count);
        s->lessons[s->lesson_count++] = s->failure;
    }
    return passed;
}

bool search_check_site(search *s, const search_choice *choice, int32_t site) {
    if (passes(s, choice, s->witnesses[site]) && passes_lessons(s, choice) &&
        passes_models(s, choice) && passes_biases(s, choice, site)) {
        return true;
    }
    s->witnesses[site] = s->failure;
    return false;
}

search_choice search_precise(const search *s) {
    search_choice choice = {0};
    for (int32_t i = 0; i < s->site_count; i++) {
        choice.modes[i] = s->sites[i].precise;
    }
    return choice;
}

/* ---- Few assignments: all of them, cheapest first ---- */

typedef struct ranked {
    double cost;
    int32_t number;
} ranked;

static int by_cost(const void *left, const void *right) {
    const ranked *a = left;
    const ranked *b = right;
    return a->cost != b->cost ? (a->cost > b->cost) - (a->cost < b->cost) : a->number - b->number;
}

/* Stops counting once past the limit. */
static int32_t assignment_count(const search *s) {
    int32_t count = 1;
    for (int32_t i = 0; i < s->site_count && count <= s->exhaustive_up_to; i++) {
        count *= s->sites[i].mode_count;
    }
    return count;
}

bool search_is_exhaustive(const search *s) {
    return assignment_count(s) <= s->exhaustive_up_to;
}

static double decode(const search *s, int32_t number, search_choice *choice) {
    double cost = 0;
    for (int32_t i = 0; i < s->site_count; i++) {
        choice->modes[i] = (uint8_t)(number % s->sites[i].mode_count);
        number /= s->sites[i].mode_count;
        cost += s->sites[i].costs[choice->modes[i]];
    }
    return cost;
}

static bool try_all(search *s, search_choice *found) {
    const int32_t count = assignment_count(s);
    ranked *order = AIV_NEW(s->arena, ranked, (size_t)count);
    for (int32_t i = 0; i < count; i++) {
        order[i] = (ranked){decode(s, i, found), i};
    }
    qsort(order, (size_t)count, sizeof *order, by_cost);
    for (int32_t i = 0; i < count; i++) {
        (void)decode(s, order[i].number, found);
        if (search_check(s, found)) {
            return true;
        }
    }
    return false;
}

/* ---- Many assignments: descend from one that passes ---- */

static bool try_neighbours(search *s, search_choice centre, search_choice *found) {
    for (int32_t site = 0; site < s->site_count; site++) {
        *found = centre;
        for (uint8_t mode = 0; mode < s->sites[site].mode_count; mode++) {
            found->modes[site] = mode;
            if (search_check(s, found)) {
                return true;
            }
        }
    }
    return false;
}

/* The precise modes can fail where others pass, as when a case expects a flushed result. */
static bool find_start(search *s, search_choice *start) {
    const search_choice cheapest = {0};
    *start = cheapest;
    if (search_check(s, start)) {
        return true;
    }
    *start = search_precise(s);
    if (search_check(s, start)) {
        return true;
    }
    for (uint8_t level = 1; level < (uint8_t)SEARCH_MAX_MODES; level++) {
        for (int32_t i = 0; i < s->site_count; i++) {
            const uint8_t last = (uint8_t)(s->sites[i].mode_count - 1);
            start->modes[i] = level < last ? level : last;
        }
        if (search_check(s, start)) {
            return true;
        }
    }
    return try_neighbours(s, search_precise(s), start) || try_neighbours(s, cheapest, start);
}

static bool cheapen(search *s, search_choice *choice, int32_t site) {
    search_choice changed = *choice;
    for (uint8_t mode = 0; mode < choice->modes[site]; mode++) {
        changed.modes[site] = mode;
        if (search_check_site(s, &changed, site)) {
            *choice = changed;
            return true;
        }
    }
    return false;
}

/* Sites may share a budget of error, so those with the most to save get the first call on it. */
static void descend(search *s, search_choice *choice) {
    ranked order[SEARCH_MAX_SITES];
    for (int32_t i = 0; i < s->site_count; i++) {
        order[i] = (ranked){s->sites[i].costs[0] - s->sites[i].costs[choice->modes[i]], i};
    }
    qsort(order, (size_t)s->site_count, sizeof *order, by_cost);
    for (bool changed = true; changed;) {
        changed = false;
        for (int32_t i = 0; i < s->site_count; i++) {
            changed = cheapen(s, choice, order[i].number) || changed;
        }
    }
}

bool search_run(search *s, search_choice *found) {
    s->failure = (search_test){.biased_site = SEARCH_NO_SITE};
    for (int32_t i = 0; i < s->site_count; i++) {
        s->witnesses[i] = s->failure;
    }
    *found = (search_choice){0};
    if (search_is_exhaustive(s)) {
        return try_all(s, found);
    }
    search_choice start = {0};
    if (!find_start(s, &start)) {
        return false;
    }
    /* A full check of every step would take a quadratic number of runs, so only the result gets
     * one. If that fails, its lesson binds the next descent, and there are only so many lessons. */
    do {
        *found = start;
        descend(s, found);
    } while (!search_check(s, found));
    return true;
}
