/* The window of addresses in which GM tensors lie: a slot for each, so that a shift finds it. */
#ifndef AIV_MEMORY_WINDOW_H
#define AIV_MEMORY_WINDOW_H

#include "vector_isa/memory/gm.h"

/* A tensor starts in the middle of its slot, so that a stray offset of up to 8 GiB either way is
 * still known as that tensor's. */
enum { AIV_SLOT_SHIFT = 34, AIV_SLOT_COUNT = AIV_MAX_GM_BUFFERS };

typedef struct aiv_slot {
    uint8_t *start; /* NULL if it is free */
    int64_t bytes;
    aiv_gm *gm; /* that is bound to it in this run, or NULL */
} aiv_slot;

/* Start from zeros. Nothing is reserved before the first allocation. */
typedef struct aiv_window {
    uint8_t *base;
    uint64_t size;
    aiv_slot *slots;
} aiv_window;

/* Zeroed; NULL if there is no room. */
uint8_t *aiv_window_allocate(aiv_window *window, int64_t bytes);
void aiv_window_free(aiv_window *window, void *memory);
void aiv_window_destroy(aiv_window *window);

/* NULL for an address outside the window. */
static inline aiv_slot *aiv_slot_at(const aiv_window *window, const void *address) {
    const uint64_t offset = (uintptr_t)address - (uintptr_t)window->base;
    return offset < window->size ? &window->slots[offset >> AIV_SLOT_SHIFT] : NULL;
}

#endif
