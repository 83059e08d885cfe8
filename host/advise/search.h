/* Finds modes for the sites under which every case passes every stress, and of which no single one
 * can be made cheaper. It knows cases only through an oracle, and passing need not be monotone. */
#ifndef AIV_HOST_ADVISE_SEARCH_H
#define AIV_HOST_ADVISE_SEARCH_H

#include "aivsim/types.h"
#include "host/base/arena.h"

enum { SEARCH_MAX_SITES = 120, SEARCH_MAX_MODES = 5, SEARCH_NO_SITE = -1 };

typedef struct search_site {
    uint8_t mode_count;
    uint8_t precise;                /* the mode that loses least */
    double costs[SEARCH_MAX_MODES]; /* ascending */
} search_site;

typedef struct search_choice {
    uint8_t modes[SEARCH_MAX_SITES];
} search_choice;

/* One case under one stress. */
typedef struct search_test {
    size_t case_index;
    aiv_error_model model;
    int32_t biased_site; /* only this one has `model`, and the others the opposite; or NO_SITE */
} search_test;

/* Whether the test passes. The same question must get the same answer, and may be asked again. */
typedef bool search_oracle(void *context, const search_choice *choice, search_test test);

/* Fill in the first group of members, and leave the rest zero. */
typedef struct search {
    search_site sites[SEARCH_MAX_SITES];
    int32_t site_count;
    size_t case_count;        /* at least 1 */
    int32_t exhaustive_up_to; /* so few assignments are tried in order of cost */
    search_oracle *oracle;
    void *context;
    aiv_arena *arena;

    search_test failure;                     /* the latest */
    search_test witnesses[SEARCH_MAX_SITES]; /* what last kept each site from a mode */
    search_test *lessons;                    /* what failed in a full check */
    size_t lesson_count;
} search;

/* False if it found none. */
bool search_run(search *s, search_choice *found);

bool search_is_exhaustive(const search *s);
search_choice search_precise(const search *s);

/* Every case under every stress. If false, s->failure says which failed. */
bool search_check(search *s, const search_choice *choice);
/* The same for a change to one site, in a number of tests that does not grow with the sites: of the
 * biases, it tries only that site's and those that have failed a full check. */
bool search_check_site(search *s, const search_choice *choice, int32_t site);

#endif
