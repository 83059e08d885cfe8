/* How often each hash was seen. */
#ifndef AIV_HOST_HUNT_COUNTS_H
#define AIV_HOST_HUNT_COUNTS_H

#include "host/base/arena.h"

/* Start from zeros. */
typedef struct hunt_counts {
    struct hunt_count *slots;
    size_t used, capacity;
} hunt_counts;

int64_t hunt_count_of(const hunt_counts *counts, uint64_t hash);
/* Returns the count as it was before. */
int64_t hunt_count_up(aiv_arena *arena, hunt_counts *counts, uint64_t hash);

uint64_t hunt_mix(uint64_t hash, int64_t value);
uint64_t hunt_mix_text(uint64_t hash, const char *text);

#endif
