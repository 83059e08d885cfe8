#ifndef AIV_INSTRUCTIONS_SIMT_THREADS_H
#define AIV_INSTRUCTIONS_SIMT_THREADS_H

#include "vector_isa/core/access.h"
#include "vector_isa/core/pointers.h"

/* Announces the call of the public function that this stands in. */
#define AIV_SIMT_ENTER(name) \
    aiv_simt_enter(name, aiv_place_above(aiv_running_core, __builtin_frame_address(0)))

static inline aiv_core *aiv_simt_enter(const char *instruction, aiv_where where) {
    aiv_begin(aiv_running_core, instruction, where);
    return aiv_running_core;
}

_Noreturn void aiv_fault_outside_threads(aiv_core *core) __attribute__((cold));

/* waits.c: the next thread that can go on, or -1 once all have ended. */
int32_t aiv_choose_thread(aiv_core *core);

#endif
