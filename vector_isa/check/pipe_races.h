/* Races between the pipes of one core. Each call checks an access of the instruction being run
 * against those that may not be over yet, and then remembers it. */
#ifndef AIV_CHECK_PIPE_RACES_H
#define AIV_CHECK_PIPE_RACES_H

#include "vector_isa/check/history.h"
#include "vector_isa/sim/gm.h"

void aiv_check_ub_access(aiv_core *core, int32_t buffer, aiv_use use, const aiv_footprint *bytes);
void aiv_check_ub_span(aiv_core *core, int32_t buffer, aiv_use use, int64_t begin, int64_t end);
void aiv_check_gm_access(aiv_core *core, const aiv_gm *gm, aiv_use use, const aiv_footprint *bytes);

/* Remembers a use of GM for the check between cores alone. */
void aiv_log_gm_use(aiv_core *core, int32_t gm, aiv_use use, aiv_where where,
                    const aiv_footprint *bytes);

#endif
