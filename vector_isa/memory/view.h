/* The handles by which views name buffers. */
#ifndef AIV_MEMORY_VIEW_H
#define AIV_MEMORY_VIEW_H

#include "aivsim/core.h"
#include "vector_isa/support/numbers.h"

/* The cube unit's memories will follow these. A view of nowhere has an address as its offset. */
typedef enum aiv_space { AIV_NOWHERE, AIV_UB, AIV_GM } aiv_space;

/* A handle is, from the low end: 5 bits of dtype, 3 of space, 11 of index, then a generation. */
enum { AIV_INDEX_COUNT = 1 << 11 };

static inline uint64_t aiv_make_tag(aiv_space space, int32_t index, uint32_t generation) {
    return (uint64_t)space << 5 | (uint64_t)index << 8 | (uint64_t)generation << 19;
}

static inline uint64_t aiv_tag_of(aiv_view view) {
    return view.handle & ~(uint64_t)0x1F;
}

static inline aiv_space aiv_space_of(aiv_view view) {
    return (aiv_space)(view.handle >> 5 & 7);
}

static inline int32_t aiv_index_of(aiv_view view) {
    return (int32_t)(view.handle >> 8 & (AIV_INDEX_COUNT - 1));
}

static inline aiv_view aiv_view_of(uint64_t tag, aiv_dtype dtype) {
    return aiv_view_as((aiv_view){0, tag}, dtype);
}

AIV_ALWAYS_INLINE int64_t aiv_width_of(aiv_view view) {
    return aiv_dtype_bytes(aiv_view_dtype(view));
}

#endif
