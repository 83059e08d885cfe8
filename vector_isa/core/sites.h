/* Precision-sensitive call sites: the mode that each gets, and what it has seen. */
#ifndef AIV_CORE_SITES_H
#define AIV_CORE_SITES_H

#include "vector_isa/core/findings.h"
#include "vector_isa/device/profile.h"
#include "vector_isa/lanes/lanes.h"

/* One call in the source, as one core has run it on one type. */
typedef struct aiv_site_tally {
    aiv_where where;
    aiv_config config;
    aiv_math math;
    aiv_dtype dtype;
    aiv_algo algo;
    bool is_register, is_simt;
    aiv_math_mode mode;
    aiv_vector_cost cost;
    aiv_lane_counts counts;
    int64_t elements;
    double cycles;
    aiv_magnitudes operands[2], results;
} aiv_site_tally;

typedef AIV_ARRAY(aiv_site_tally) aiv_site_tallies;

typedef struct aiv_stored_site {
    aiv_site_report shown; /* its pointers are set by aiv_sites_publish */
    aiv_where where;       /* if it is a place */
    bool is_labelled, is_register, is_simt;
    char name[AIV_NAME_BYTES];
    char file[AIV_PATH_BYTES];
} aiv_stored_site;

typedef AIV_ARRAY(aiv_stored_site) aiv_sites;

/* The tally of a call that `core` is making; refuses the run if the chip lacks its mode. */
aiv_site_tally *aiv_site_tally_of(aiv_core *core, aiv_math math, aiv_dtype dtype,
                                  aiv_config config);

/* Warns if the running instruction has met an operand that its mode does not promise a result for.
 */
void aiv_check_sqrt_range(aiv_core *core, aiv_site_tally *site);

void aiv_magnitudes_add(aiv_magnitudes *range, double value);

/* Adds up a core's tallies and empties them. False when out of memory. */
bool aiv_sites_merge(aiv_sites *sites, aiv_site_tallies *tallies);

/* Makes `shown` valid until the list changes. */
void aiv_sites_publish(aiv_sites *sites);

#endif
