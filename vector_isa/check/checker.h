/* The checker, as the simulator sees it. */
#ifndef AIV_CHECK_CHECKER_H
#define AIV_CHECK_CHECKER_H

#include "vector_isa/core/effect.h"

extern const aiv_observer aiv_checker;

struct aiv_block;

/* Makes the shadow of a new buffer. False when out of memory. */
bool aiv_check_new_gm(aiv_gm *gm, bool starts_defined);
/* The same for a result that outlasts the run, with the bitmaps that its owner keeps. */
bool aiv_check_kept_gm(aiv_gm *gm, uint64_t *defined, uint64_t *tainted);

/* Finds the races in GM between the cores of the round that has just ended, and forgets the round's
 * accesses. It reads only what the cores logged, so host scheduling cannot change the outcome. */
void aiv_check_core_races(aiv_sim *sim);

/* At the end of a run: reports output bytes that are still undefined, or were never written. */
void aiv_check_outputs(aiv_sim *sim);

/* These free what the checker keeps: of a buffer for one run, and of each for good. */
void aiv_check_release_gm(aiv_gm *gm);
void aiv_check_free_gm(aiv_gm *gm);
void aiv_check_free_block(struct aiv_block *block);
void aiv_check_free_core(aiv_core *core);

#endif
