/* All that the advisor knows of one operator. */
#ifndef AIV_HOST_ADVISE_STUDY_H
#define AIV_HOST_ADVISE_STUDY_H

#include "host/advise/advisor.h"
#include "host/advise/search.h"
#include "host/report/record.h"
#include "vector_isa/numerics/names.h"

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

typedef struct study_case {
    struct study_case *next;
    suite_case source;
    bool has_modes; /* its chip does */
    bool no_ftz;
    bool reaches[SEARCH_MAX_SITES];
    json_t *inputs;   /* of its survey */
    json_t *outcomes; /* of its runs so far, by what each site did */
    json_t *record;   /* of the run that the report shows */
} study_case;

struct study {
    study *next;
    advisor *advisor;
    const char *op;
    const char *kernel; /* "" if it is built in; NULL while no case has got far enough to say */
    json_t *declared, *devices;
    bool has_modes; /* some case's chip does */

    study_case *first_case, *last_case;
    study_case **cases;
    size_t case_count;

    study_site sites[SEARCH_MAX_SITES];
    int32_t site_count; /* may run ahead of search.site_count */
    bool has_news;      /* a site, or a limit on one, has shown up since the search was set up */
    bool overflowed;    /* there are more sites than fit */
    search search;
    int64_t runs, probe_runs;
};

/* ---- sites.c ---- */

/* Takes in the sites of a surveyed run. */
void study_note_sites(study *s, study_case *c, const json_t *record);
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
/* Runs a test whatever is known of it, and gives the whole record. */
json_t *study_run(study *s, const search_choice *choice, search_test test, bool track_ranges);
/* {max_ulp, max_rel_error, estimated_cycles, site_cycles: {name: n}, any failure}, which the
 * study keeps. It runs the case only if no earlier run did the same at the sites that it reaches.
 */
json_t *study_outcome(study *s, const search_choice *choice, search_test test);
search_oracle study_passes;

static inline search_test study_fitted(size_t case_index) {
    return (search_test){case_index, AIV_MODEL_FITTED, SEARCH_NO_SITE};
}

/* ---- evidence.c: these read each case's `record` ---- */

/* An *outcome* of the report. `site` is the one in which `choice` departs from the recommendation,
 * or SEARCH_NO_SITE. */
json_t *study_weigh(study *s, const search_choice *choice, int32_t site);
/* An entry of `details`; NULL if the site computed nothing. */
json_t *study_detail(study *s, const search_choice *choice, int32_t site);
/* What a record's entries for a site add up to, as in `details` and added to those in `sum`. */
void study_sum_site(json_t *sum, const json_t *record, const char *name);

/* ---- probe.c ---- */

/* Appends the warnings for each site whose chosen mode flushes. */
void study_probe(study *s, const search_choice *choice, json_t *warnings);

/* ---- wording.c ---- */

/* Adds `message` and `notes` to advice that is otherwise whole. */
void study_conclude(study *s, json_t *advice);
void study_word_warning(json_t *warning, bool all_inputs);
/* "z[3, 1]", from an output's name and a list of coordinates. */
const char *study_element_name(aiv_arena *arena, const char *output, const json_t *position);

/* ---- paste.c ---- */

json_t *study_paste(const json_t *details);
/* The line of Ascend C for each instruction of an entry of `details`. */
void study_write_config(FILE *stream, const char *indent, const json_t *detail);

#endif
