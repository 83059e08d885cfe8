/* The advisor's search, against oracles that are plain arithmetic. */
#include "host/advise/search.h"
#include "vector_isa/numerics/names.h"

#include <criterion/criterion.h>

enum { MODES = 4, CASES = 3, PRECISE = MODES - 1, SEEDS = 300 };

typedef struct world {
    int32_t sites;
    uint64_t seed;
    int64_t questions;
} world;

static uint64_t mix(uint64_t state, uint64_t value) {
    state = (state ^ value) * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return state ^ (state >> 29);
}

static bool is_all_precise(const world *w, const search_choice *choice) {
    bool precise = true;
    for (int32_t i = 0; i < w->sites; i++) {
        precise = precise && choice->modes[i] == PRECISE;
    }
    return precise;
}

/* As far from monotone as can be: any test may fail, and about half the assignments fail one. */
static bool capricious(void *context, const search_choice *choice, search_test test) {
    const world *w = context;
    uint64_t hash = mix(mix(w->seed, test.case_index), (uint64_t)test.model);
    hash = mix(hash, (uint64_t)test.biased_site);
    for (int32_t i = 0; i < w->sites; i++) {
        hash = mix(hash, choice->modes[i]);
    }
    return is_all_precise(w, choice) || mix(hash, 0) % 40 != 0;
}

/* Site i needs mode i % MODES, which only one case shows, and only when that site is biased. */
static bool demanding(void *context, const search_choice *choice, search_test test) {
    world *w = context;
    const int32_t site = test.biased_site;
    w->questions++;
    return site == SEARCH_NO_SITE || test.case_index != (size_t)site % CASES ||
           choice->modes[site] >= site % MODES;
}

/* Passes only with the third site cheap and the others precise, as if a case expected its flush. */
static bool expects_a_flush(void *context, const search_choice *choice, search_test test) {
    (void)test;
    search_choice restored = *choice;
    restored.modes[2] = PRECISE;
    return choice->modes[2] == 0 && is_all_precise(context, &restored);
}

static bool never(void *context, const search_choice *choice, search_test test) {
    (void)choice;
    ((world *)context)->questions++;
    return test.case_index != CASES - 1;
}

static search search_of(world *w, search_oracle *oracle, aiv_arena *arena) {
    search s = {.site_count = w->sites,
                .case_count = CASES,
                .exhaustive_up_to = 64,
                .oracle = oracle,
                .context = w,
                .arena = arena};
    for (int32_t i = 0; i < w->sites; i++) {
        const double weight = 1 + (double)(mix(w->seed, (uint64_t)i) % 9);
        s.sites[i] = (search_site){MODES, PRECISE, {weight, 9 * weight, 25 * weight, 36 * weight}};
    }
    return s;
}

static bool truly_passes(const search *s, const search_choice *choice) {
    bool passed = true;
    for (size_t c = 0; c < CASES; c++) {
        for (int32_t site = SEARCH_NO_SITE; site < s->site_count; site++) {
            for (int model = 0; model < AIV_ERROR_MODEL_COUNT; model++) {
                const bool is_bias =
                    model == AIV_MODEL_TOWARD_ZERO || model == AIV_MODEL_AWAY_FROM_ZERO;
                const search_test test = {c, (aiv_error_model)model, site};
                passed = passed && ((site != SEARCH_NO_SITE && !is_bias) ||
                                    s->oracle(s->context, choice, test));
            }
        }
    }
    return passed;
}

static double cost_of(const search *s, const search_choice *choice) {
    double cost = 0;
    for (int32_t i = 0; i < s->site_count; i++) {
        cost += s->sites[i].costs[choice->modes[i]];
    }
    return cost;
}

Test(advise_search, the_result_passes_and_no_site_can_be_cheaper) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        aiv_arena arena = {0};
        world w = {.sites = 1 + (int32_t)(seed % 8), .seed = seed};
        search s = search_of(&w, capricious, &arena);
        search_choice found;
        cr_assert(search_run(&s, &found) && truly_passes(&s, &found), "seed %d", (int)seed);
        for (int32_t site = 0; site < w.sites; site++) {
            for (search_choice cheaper = found; cheaper.modes[site]-- > 0;) {
                cr_assert_not(truly_passes(&s, &cheaper), "seed %d", (int)seed);
                cr_assert_not(search_check_site(&s, &cheaper, site), "seed %d", (int)seed);
            }
        }
        aiv_arena_clear(&arena);
    }
}

Test(advise_search, three_sites_get_the_cheapest_of_all) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        aiv_arena arena = {0};
        world w = {.sites = 3, .seed = seed};
        search s = search_of(&w, capricious, &arena);
        search_choice found;
        cr_assert(search_run(&s, &found) && search_is_exhaustive(&s));
        for (int n = 0; n < MODES * MODES * MODES; n++) {
            const search_choice other = {
                {(uint8_t)(n % MODES), (uint8_t)(n / MODES % MODES), (uint8_t)(n / MODES / MODES)}};
            cr_assert(cost_of(&s, &other) >= cost_of(&s, &found) || !truly_passes(&s, &other));
        }
        aiv_arena_clear(&arena);
    }
}

static int64_t questions_for(int32_t sites, search_oracle *oracle, search_choice *found) {
    aiv_arena arena = {0};
    world w = {.sites = sites};
    search s = search_of(&w, oracle, &arena);
    cr_assert_eq(search_run(&s, found), oracle != never);
    aiv_arena_clear(&arena);
    return w.questions;
}

Test(advise_search, questions_grow_linearly_with_the_sites) {
    search_choice found;
    cr_expect_leq(questions_for(96, never, &found), 9 * questions_for(12, never, &found));
    const int64_t few = questions_for(12, demanding, &found);
    cr_expect_leq(questions_for(96, demanding, &found), 9 * few);
    for (int32_t i = 0; i < 96; i++) {
        cr_assert_eq(found.modes[i], i % MODES);
    }
}

Test(advise_search, it_finds_a_start_where_the_precise_modes_fail) {
    search_choice found;
    (void)questions_for(7, expects_a_flush, &found);
    for (int32_t i = 0; i < 7; i++) {
        cr_assert_eq(found.modes[i], i == 2 ? 0 : PRECISE);
    }
}
