/* Lists that grow in an arena. Start from zeros. */
#ifndef AIV_BASE_LIST_H
#define AIV_BASE_LIST_H

#include "host/base/arena.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): `type` and `item` are parts of declarations. */
#define AIV_LIST(type)          \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* A loop in which `item` points to each entry in turn. */
#define AIV_EACH(type, item, list) \
    for (type *item = (list).items; item != NULL && item < (list).items + (list).count; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* A pointer to a new last entry of zeros. The earlier entries may move. */
/* NOLINTBEGIN(bugprone-sizeof-expression): the entries may be pointers. */
#define AIV_LIST_ADD(arena, list)                                                                  \
    ((list).items =                                                                                \
         aiv_list_grow(arena, (list).items, (list).count, &(list).capacity, sizeof *(list).items), \
     &(list).items[(list).count++])
/* NOLINTEND(bugprone-sizeof-expression) */

void *aiv_list_grow(aiv_arena *arena, void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));

typedef AIV_LIST(const char *) aiv_text_list;

#endif
