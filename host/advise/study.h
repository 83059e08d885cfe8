/* All that the advisor knows of one operator. */
#ifndef AIV_HOST_ADVISE_STUDY_H
#define AIV_HOST_ADVISE_STUDY_H

#include "host/advise/advisor.h"
#include "host/advise/search.h"
#include "host/base/text.h"

/* A set of aiv_algo, or of aiv_math. */
typedef uint32_t study_set;

static inline study_set study_only(uint32_t member) {
    return 1U << member;
}

typedef struct study_site {
    const char *name;
    study_set maths;
    /* Over the runs on chips that have modes. */
    study_set missing; /* somewhere */
    study_set inexact, flushing, true_to_name;
    study_set unlike[AIV_ALGO_COUNT]; /* the modes that somewhere act otherwise than this one */
    double costs[AIV_ALGO_COUNT];
    const char *half_case, *float_case; /* a case in which it runs on each type, or NULL */
    aiv_algo modes[SEARCH_MAX_MODES];   /* what the search's numbers stand for */
} study_site;

/* Which sites meet a subnormal when some of a case's inputs are scaled. */
typedef struct study_screen {
    int32_t input, exponent;
    bool meets[SEARCH_MAX_SITES];
} study_screen;

typedef struct study_case {
    suite_case source;
    bool has_modes; /* its chip does */
    bool no_ftz;
    bool reaches[SEARCH_MAX_SITES];
    void *outcomes;      /* a tsearch tree of its runs so far */
    case_result *result; /* of the run that the report shows */
    AIV_LIST(study_screen) screens;
} study_case;

/* What is kept of one run. */
typedef struct study_outcome {
    const char *key; /* what each site that the case reaches did */
    double max_ulp, max_rel_error, cycles, tolerance_used;
    int64_t integers, flipped;
    const double *site_cycles;
    int32_t site_count;
    const advice_failure *failure; /* without its stress; NULL if the run passed */
} study_outcome;

struct study {
    study *next;
    advisor *advisor;
    const char *op;
    bool is_surveyed;   /* some case has got far enough to tell the next three */
    const char *kernel; /* NULL if it is built in */
    bool is_ascend_c, is_only_for_950;
    AIV_LIST(aiv_site_spec) declared;
    aiv_text_list devices;
    bool has_modes; /* some case's chip does */
    AIV_LIST(study_case) cases;

    study_site sites[SEARCH_MAX_SITES];
    int32_t site_count; /* may run ahead of search.site_count */
    bool has_news;      /* a site, or a limit on one, has shown up since the search was set up */
    bool overflowed;    /* there are more sites than fit */
    search search;
    int64_t runs, probe_runs;
    int32_t unprobed_sites; /* that only cases too large for the probe reach */
};

#define STUDY_ADD(s, list) AIV_LIST_ADD(&(s)->advisor->arena, list)
#define STUDY_TEXT(s, ...) aiv_arena_printf(&(s)->advisor->arena, __VA_ARGS__)

/* A copy that lasts as long as the study; NULL for NULL. */
static inline const char *study_keep(study *s, const char *text) {
    return text != NULL ? aiv_as_utf8(&s->advisor->arena, text) : NULL;
}

/* ---- sites.c ---- */

/* SEARCH_NO_SITE if no run has shown it. */
int32_t study_find_site(const study *s, const char *name);
/* Takes in the sites of a surveyed run. */
void study_note_sites(study *s, study_case *c, const case_result *result);
/* Sets up the search afresh, with each site's distinct modes in order of cost. */
void study_list_modes(study *s);
/* The search's number for the mode of the site that acts as `algo` does, or else the precise one.
 */
uint8_t study_mode(const study *s, int32_t site, aiv_algo algo);
aiv_algo study_algo(const study *s, const search_choice *choice, int32_t site);
search_choice study_default(const study *s);

/* ---- oracle.c ---- */

/* With no choice, every site has the default mode. */
run_variation study_variation(const study *s, const search_choice *choice, search_test test);
/* Runs a test whatever is known of it. The caller frees the result. */
case_result *study_run(study *s, const search_choice *choice, search_test test, bool track_ranges);
/* Runs the case only if no earlier run did the same at the sites that it reaches. */
const study_outcome *study_outcome_of(study *s, const search_choice *choice, search_test test);
void study_forget_outcomes(study_case *c);
search_oracle study_passes;

static inline search_test study_fitted(size_t case_index) {
    return (search_test){case_index, AIV_MODEL_FITTED, SEARCH_NO_SITE};
}

/* ---- evidence.c: these read each case's `result` ---- */

/* `site` is the one in which `choice` departs from the recommendation, or SEARCH_NO_SITE. */
advice_outcome study_weigh(study *s, const search_choice *choice, int32_t site);
/* False if the site computed nothing. */
bool study_describe_site(study *s, const search_choice *choice, int32_t site, advice_site *sum);
/* Adds a result's entries for a site to `sum`, which starts as zeros and borrows their texts. */
void study_sum_site(advice_site *sum, const case_result *result, const char *name);

/* ---- probe.c ---- */

/* The warnings for each site whose chosen mode flushes. */
advice_warnings study_probe(study *s, const search_choice *choice);

/* ---- wording.c ---- */

/* Adds `message` and `notes` to advice that is otherwise whole. */
void study_conclude(study *s, advice *a);
const char *study_word_warning(aiv_arena *arena, const advice_warning *warning);

/* ---- paste.c ---- */

advice_paste study_paste(aiv_arena *arena, const advice *a);

#endif
