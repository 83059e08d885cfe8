/* How undefined data follows each kind of effect. Memory has not changed yet when these run. */
#ifndef AIV_CHECK_FLOWS_H
#define AIV_CHECK_FLOWS_H

#include "vector_isa/check/state.h"

/* flow_lanes.c. The first is for an effect that reads something undefined. */
void aiv_follow_lanes(aiv_core *core, const aiv_effect *effect);
void aiv_follow_compare(aiv_core *core, const aiv_effect *effect);

/* flow_reductions.c */
void aiv_follow_groups(aiv_core *core, const aiv_effect *effect);
void aiv_follow_total(aiv_core *core, const aiv_effect *effect);
void aiv_follow_matrix(aiv_core *core, const aiv_effect *effect);

/* flow_moves.c */
void aiv_follow_bursts(aiv_core *core, const aiv_effect *effect);
void aiv_follow_indexed(aiv_core *core, const aiv_effect *effect);
void aiv_follow_permute(aiv_core *core, const aiv_effect *effect);

/* flow_takes.c: reports what is undefined. */
void aiv_check_taken(aiv_core *core, const aiv_effect *effect);

/* overlap.c */
void aiv_check_overlap(aiv_core *core, const aiv_effect *effect);

#endif
