/* An observer that passes on each write to GM, for whoever asks where a value came from. */
#ifndef AIV_CHECK_WRITES_H
#define AIV_CHECK_WRITES_H

#include "vector_isa/core/effect.h"

extern const aiv_observer aiv_write_watcher;

#endif
