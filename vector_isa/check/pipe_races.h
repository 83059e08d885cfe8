/* Races between the pipes of one core. */
#ifndef AIV_CHECK_PIPE_RACES_H
#define AIV_CHECK_PIPE_RACES_H

#include "vector_isa/check/state.h"

/* Checks each access of an effect against those that may not be over yet, and then remembers it. */
void aiv_check_accesses(aiv_core *core, const aiv_effect *effect);

/* For a register's load, which is checked and remembered at different times. The first gives the
 * newest write that pipe V has not waited for, or NULL. */
const aiv_access *aiv_find_unfinished_write(aiv_core *core, aiv_span bytes, aiv_use *use,
                                            aiv_span *shared);
void aiv_remember_vector_read(aiv_core *core, aiv_span bytes, aiv_where where);

void aiv_report_pipe_race(aiv_core *core, const aiv_operand *operand, aiv_use use, aiv_use rival,
                          aiv_where rival_at, aiv_span shared);

/* The same for one access, in either memory. */
void aiv_check_access(aiv_core *core, const aiv_operand *operand, aiv_use use);

/* Remembers a use of GM for the check between cores alone. */
void aiv_log_gm_use(aiv_core *core, const aiv_gm *gm, aiv_use use, aiv_where where,
                    const aiv_footprint *bytes);

/* clocks.c: flags and barriers, as edges between the pipes' clocks. */
void aiv_follow_sync(aiv_core *core, aiv_sync sync);

#endif
