/* Flags and barriers, as edges between the pipes' clocks and as stalls on the timeline. */
#ifndef AIV_CORE_FLAGS_H
#define AIV_CORE_FLAGS_H

#include "vector_isa/core/core.h"

void aiv_raise_flag(aiv_core *core, aiv_event event, int32_t id);
void aiv_await_flag(aiv_core *core, aiv_event event, int32_t id);

/* Reserves the lowest free id of an event, and gives one back. */
int32_t aiv_take_event_id(aiv_core *core, aiv_event event);
void aiv_give_event_id(aiv_core *core, aiv_event event, int32_t id);

/* What a set and a wait would do for the checker alone, or for the timeline too. */
void aiv_order_pipes(aiv_core *core, aiv_pipe source, aiv_pipe target);
void aiv_sync_pipes(aiv_core *core, aiv_pipe source, aiv_pipe target);

void aiv_check_flags_are_down(aiv_core *core);

#endif
