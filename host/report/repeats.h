/* Failures with one cause, which the text explains once and then counts. */
#ifndef AIV_HOST_REPORT_REPEATS_H
#define AIV_HOST_REPORT_REPEATS_H

#include "host/result/result.h"
#include "host/toolchain/collections.h"

#include <stdio.h>

typedef struct repeat_group {
    const char *first; /* the name of the case that was explained */
    const char *summary;
    int64_t more;
} repeat_group;

/* Start from zeros. */
typedef struct repeats {
    aiv_arena arena;
    word_map by_key;
    AIV_LIST(repeat_group *) groups;
} repeats;

/* Counts a failure or an error. Returns the first case with its cause, or NULL if that is new. */
const char *repeats_add(repeats *all, const case_result *result);
/* A line for each cause that came more than once. */
void repeats_write(FILE *stream, const repeats *all);

#endif
