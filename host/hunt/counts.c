#include "host/hunt/counts.h"

#include "vector_isa/numerics/splitmix.h"

enum { FIRST_CAPACITY = 64 };

typedef struct hunt_count {
    uint64_t hash;
    int64_t count; /* 0 in a free slot */
} hunt_count;

static hunt_count *slot_for(const hunt_counts *counts, uint64_t hash) {
    size_t at = hash % counts->capacity;
    while (counts->slots[at].count > 0 && counts->slots[at].hash != hash) {
        at = (at + 1) % counts->capacity;
    }
    return &counts->slots[at];
}

int64_t hunt_count_of(const hunt_counts *counts, uint64_t hash) {
    return counts->capacity > 0 ? slot_for(counts, hash)->count : 0;
}

static void grow(aiv_arena *arena, hunt_counts *counts) {
    const hunt_counts old = *counts;
    counts->capacity = old.capacity > 0 ? 4 * old.capacity : FIRST_CAPACITY;
    counts->slots = AIV_NEW(arena, hunt_count, counts->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].count > 0) {
            *slot_for(counts, old.slots[i].hash) = old.slots[i];
        }
    }
}

int64_t hunt_count_up(aiv_arena *arena, hunt_counts *counts, uint64_t hash) {
    if (2 * counts->used >= counts->capacity) {
        grow(arena, counts);
    }
    hunt_count *slot = slot_for(counts, hash);
    counts->used += slot->count == 0;
    slot->hash = hash;
    return slot->count++;
}

uint64_t hunt_mix(uint64_t hash, int64_t value) {
    return aiv_random_bits(hash, (uint64_t)value);
}

uint64_t hunt_mix_text(uint64_t hash, const char *text) {
    do {
        hash = hunt_mix(hash, *text);
    } while (*text++ != '\0');
    return hash;
}
