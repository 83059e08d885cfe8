#ifndef AIV_CHECK_CORE_RACES_H
#define AIV_CHECK_CORE_RACES_H

#include "aivsim/sim.h"

/* Finds the races in GM between the cores of the round that has just ended, and forgets the round's
 * accesses. It reads only what the cores logged, so host scheduling cannot change the outcome. */
void aiv_check_core_races(aiv_sim *sim);

#endif
