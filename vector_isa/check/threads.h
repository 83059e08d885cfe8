/* The checks of SIMT threads. */
#ifndef AIV_CHECK_THREADS_H
#define AIV_CHECK_THREADS_H

#include "vector_isa/check/state.h"

/* Makes the checker the observer of the core's threads. */
void aiv_thread_check_start(aiv_core *core);
void aiv_thread_check_free(aiv_core_check *check);

#endif
