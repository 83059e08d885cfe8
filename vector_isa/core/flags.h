/* Flags, mutexes and barriers: what makes one pipe wait for another. */
#ifndef AIV_CORE_FLAGS_H
#define AIV_CORE_FLAGS_H

#include "vector_isa/core/core.h"

void aiv_raise_flag(aiv_core *core, aiv_event event, int32_t id);
void aiv_await_flag(aiv_core *core, aiv_event event, int32_t id);

/* Reserves the lowest free id of an event, and gives one back. */
int32_t aiv_take_event_id(aiv_core *core, aiv_event event);
void aiv_give_event_id(aiv_core *core, aiv_event event, int32_t id);

/* What a set and a wait would do, for an instruction that has them inside. */
void aiv_sync_pipes(aiv_core *core, aiv_pipe source, aiv_pipe target);
void aiv_drain_pipes(aiv_core *core);

int32_t aiv_take_mutex(aiv_core *core);
void aiv_give_mutex(aiv_core *core, int32_t id);
/* What an unlock and a lock do to the order of the pipes. */
void aiv_signal_mutex(aiv_core *core, aiv_pipe pipe, int32_t id);
void aiv_await_mutex(aiv_core *core, aiv_pipe pipe, int32_t id);

/* At the kernel's end. */
void aiv_check_flags_are_down(aiv_core *core);
void aiv_check_mutexes_are_free(aiv_core *core);

#endif
