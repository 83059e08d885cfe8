/* --filter patterns: globs in which the brackets of a matrix case's name stand for themselves. */
#ifndef AIV_HOST_RUN_FILTER_H
#define AIV_HOST_RUN_FILTER_H

#include "host/base/arena.h"

#include <stdbool.h>

bool filter_matches(aiv_arena *arena, const char *pattern, const char *name);

/* A pattern that matches this name alone. */
const char *filter_for(aiv_arena *arena, const char *name);

#endif
