/* Giving new modes to the lines of one Ascend C source. */
#ifndef AIV_HOST_PATCH_REWRITE_H
#define AIV_HOST_PATCH_REWRITE_H

#include "host/patch/statement.h"

typedef struct rewrite_request {
    aiv_text source;
    aiv_text header;   /* that may declare the source's classes; it may be empty */
    bool is_main_file; /* no other source includes it */
    bool is_for_950;   /* no other chip builds it */
    ARRAY_OF(mode_change *) changes;
} rewrite_request;

/* The new text. A change that it lacks gets an `obstacle`. */
aiv_text rewrite_modes(aiv_arena *arena, const rewrite_request *request);

#endif
