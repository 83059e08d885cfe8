/* The GM buffers of a run. */
#ifndef AIV_MEMORY_GM_H
#define AIV_MEMORY_GM_H

#include "vector_isa/memory/view.h"
#include "vector_isa/support/array.h"

enum { AIV_MAX_GM_BUFFERS = AIV_INDEX_COUNT, AIV_NAME_BYTES = 160 };

typedef enum aiv_gm_role { AIV_GM_CONSTANT, AIV_GM_RESULT, AIV_GM_SCRATCH } aiv_gm_role;

typedef struct aiv_gm {
    uint64_t tag;
    uint8_t *data;
    int64_t bytes;
    aiv_gm_role role;
    aiv_dtype dtype;
    int32_t index;
    int64_t due_bytes; /* of a result: how many must be written */
    uint8_t *home;     /* the caller's memory, while `data` is a copy in the window; else NULL */
    bool is_moved;     /* `data` is such a copy */
    bool is_kept;      /* it outlasts the run, and its shadow's bitmaps are the caller's */
    struct aiv_gm_shadow *shadow; /* the checker's */
    /* Kept from run to run, since fresh pages cost more than filling them. */
    aiv_bytes own_data;
    char name[AIV_NAME_BYTES];
} aiv_gm;

#endif
