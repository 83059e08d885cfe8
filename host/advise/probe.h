/* The state of the probe, which probe.c steers, and the runs that it makes. */
#ifndef AIV_HOST_ADVISE_PROBE_H
#define AIV_HOST_ADVISE_PROBE_H

#include "host/advise/study.h"

enum { ALL_INPUTS = -1 };

typedef struct probe {
    study *study;
    const search_choice *chosen;
    search_choice keeping;
    int32_t site;
    size_t case_index;
    int32_t input; /* in the case's list of floating inputs, or ALL_INPUTS */
    bool stopped;  /* the kernel crashed or hung on the scaled inputs */
    advice_warnings warnings;
    size_t first_of_site; /* among them */
} probe;

static inline study_case *probe_case_of(const probe *p) {
    return &p->study->cases.items[p->case_index];
}

static inline const result_survey *probe_survey_of(const probe *p) {
    return &probe_case_of(p)->result->survey;
}

static inline bool probe_is_scaled(const probe *p, const result_input *input) {
    return p->input == ALL_INPUTS || input == &probe_survey_of(p)->inputs.items[p->input];
}

/* ---- probe_run.c ---- */

/* As in advice_site, but infinite if the site met no value. */
double probe_headroom(const case_result *result, const char *site);
/* With the inputs times 2 to the `exponent`. One run answers this for all sites. */
bool probe_meets_subnormals(probe *p, int exponent);
/* False if flushing changes nothing at this scale. */
bool probe_warns_at(probe *p, int exponent, advice_warning *warning);

#endif
