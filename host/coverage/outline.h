/* The statements and precision sites in a kernel's text. Machine code would show only those of the
 * one tiling key and dtype that were compiled. */
#ifndef AIV_HOST_COVERAGE_OUTLINE_H
#define AIV_HOST_COVERAGE_OUTLINE_H

#include "host/result/coverage.h"

/* Of the files below `folder`. The text has the preprocessor's line markers. */
result_sources outline_read(aiv_arena *arena, const char *preprocessed, const char *folder);

#endif
