/* What the parts of the simulator ask of each other. */
#ifndef AIV_SIM_SIM_H
#define AIV_SIM_SIM_H

#include "vector_isa/core/core.h"

/* Makes the results readable, and sets the message if a finding is an error. */
void aiv_sim_publish(aiv_sim *sim);

/* What happens between rounds, and after the last. */
bool aiv_finish_round(aiv_sim *sim);
void aiv_finish_launch(aiv_sim *sim);

/* Gives the results that were copied into the window back to their owners. */
void aiv_gm_copy_back(aiv_sim *sim);
/* Frees what belongs to one run, and then all. */
void aiv_gm_release_all(aiv_sim *sim);
void aiv_gm_free_all(aiv_sim *sim);

#endif
