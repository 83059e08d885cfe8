/* The GM buffers of a run, and the handles by which views name buffers. */
#ifndef AIV_SIM_GM_H
#define AIV_SIM_GM_H

#include "vector_isa/check/findings.h"

/* A handle is, from the low end: 4 bits of dtype, 4 of space, 8 of index, then a generation. */
typedef enum aiv_space { AIV_NOWHERE, AIV_UB, AIV_GM } aiv_space;

enum { AIV_MAX_GM_BUFFERS = 256 };

static inline uint64_t aiv_make_tag(aiv_space space, int32_t index, uint32_t generation) {
    return (uint64_t)space << 4 | (uint64_t)index << 8 | (uint64_t)generation << 16;
}

static inline uint64_t aiv_tag_of(aiv_view view) {
    return view.handle & ~(uint64_t)0xF;
}

static inline aiv_space aiv_space_of(aiv_view view) {
    return (aiv_space)(view.handle >> 4 & 0xF);
}

static inline int32_t aiv_index_of(aiv_view view) {
    return (int32_t)(view.handle >> 8 & 0xFF);
}

static inline aiv_view aiv_view_of(uint64_t tag, aiv_dtype dtype) {
    return aiv_view_as((aiv_view){0, tag}, dtype);
}

typedef enum aiv_gm_role { AIV_GM_CONSTANT, AIV_GM_RESULT, AIV_GM_SCRATCH } aiv_gm_role;

typedef AIV_ARRAY(uint8_t) aiv_bytes;

typedef struct aiv_gm {
    uint64_t tag;
    uint8_t *data;
    int64_t bytes;
    aiv_gm_role role;
    aiv_dtype dtype;
    int32_t index;
    char name[AIV_NAME_BYTES];
    /* With the checker, for a buffer that can be written: */
    uint64_t *defined;   /* a bit per byte */
    uint64_t *tainted;   /* results: a bit per byte that has received undefined data */
    uint8_t *blame;      /* results, once tainted: for each such byte, its finding's mark */
    uint8_t *known_bits; /* scratch: the defined bits of bytes that are not wholly so */
    /* Kept from run to run, since fresh pages cost more than filling them. */
    aiv_bytes own_data, own_defined;
} aiv_gm;

/* Frees what belongs to one run. */
void aiv_gm_release(aiv_gm *gm);
void aiv_gm_free(aiv_gm *gm);

#endif
