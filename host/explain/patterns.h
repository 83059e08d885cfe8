/* What the wrong elements of an output have in common. Each sentence holds for all of them, and is
 * left out where chance could well have made it true. */
#ifndef AIV_HOST_EXPLAIN_PATTERNS_H
#define AIV_HOST_EXPLAIN_PATTERNS_H

#include "host/explain/writers.h"
#include "host/result/result.h"
#include "vector_isa/support/bitmap.h"

#include <math.h>

typedef struct wrong_set {
    aiv_tensor tensor;     /* with its data; of real numbers */
    const uint64_t *marks; /* a bit for each element */
    int64_t elements, count;
    aiv_arena *arena;
    result_explanation *explanation; /* that gets what is found */
} wrong_set;

/* A loop over the flat indices of the wrong elements. */
#define EACH_WRONG(set, index)                                                    \
    for (int64_t index = aiv_bitmap_find((set)->marks, 0, (set)->elements, true); \
         (index) < (set)->elements;                                               \
         (index) = aiv_bitmap_find((set)->marks, (index) + 1, (set)->elements, true))

#define ADD_PATTERN(set, ...)                                    \
    (*AIV_LIST_ADD((set)->arena, (set)->explanation->patterns) = \
         aiv_arena_printf((set)->arena, __VA_ARGS__))

/* Whether `count` scattered elements would hardly all fall into this share of a tensor. */
static inline bool is_no_chance(double share, int64_t count) {
    return share < 0.9 && count > 1 && pow(share, (double)count) < 1e-3;
}

/* shape_patterns.c: by their positions and values. */
void explain_shape(const wrong_set *set);
/* writer_patterns.c: by the cores, lines and copies that wrote them. `w` has every element. */
void explain_writers(const wrong_set *set, const writers *w, bool sees_all_writes);
/* map.c */
void explain_map(const wrong_set *set);

#endif
