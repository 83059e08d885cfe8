/* Explains a crash that a kernel, or a use of device memory by the host, has caused. */
#ifndef AIV_RUNTIME_CRASH_H
#define AIV_RUNTIME_CRASH_H

#include "aivsim/sim.h"

/* It leaves alone the signals that already have a handler. */
void crash_watch(const aiv_sim *sim);

#endif
