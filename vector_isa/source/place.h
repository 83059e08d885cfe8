/* Source positions. C kernels pass "file:line". Ascend C passes a place: the return addresses on
 * its stack, which are turned into lines only when a report needs them. */
#ifndef AIV_SOURCE_PLACE_H
#define AIV_SOURCE_PLACE_H

#include "vector_isa/source/symbols.h"

#include <pthread.h>

enum { AIV_PATH_BYTES = 512, AIV_MOST_FRAMES = 32, AIV_PLACE_BUCKETS = 512 };

/* The first byte of a place, which no file's name starts with. */
#define AIV_PLACE_MARK '\1'

typedef struct aiv_place aiv_place;

/* The places of a run. Threads look them up without the lock, and add and resolve them under it. */
typedef struct aiv_places {
    pthread_mutex_t lock;
    _Atomic(aiv_place *) buckets[AIV_PLACE_BUCKETS];
    _Atomic bool has_any;
    aiv_symbols symbols;
} aiv_places;

void aiv_places_init(aiv_places *places);
void aiv_places_clear(aiv_places *places);
void aiv_places_destroy(aiv_places *places);

/* The one place that has these return addresses, the innermost first. NULL when out of memory. */
aiv_where aiv_place_of(aiv_places *places, const void *const *addresses, int32_t count);

static inline bool aiv_is_place(const char *text) {
    return text != NULL && text[0] == AIV_PLACE_MARK;
}

/* "file:line" for either kind of position; NULL for NULL. */
const char *aiv_where_text(aiv_where where);

/* The innermost return address of a place; NULL for any other position. */
const void *aiv_where_address(aiv_where where);

/* "name.c:12", without folders. */
const char *aiv_where_brief(aiv_where where);

/* Splits "file:line". Returns the line, or 0 for NULL. */
int32_t aiv_where_split(aiv_where where, char file[AIV_PATH_BYTES]);

/* NULL past the last, and for a position that is no place. */
const aiv_frame *aiv_where_frame(aiv_where where, size_t depth);

/* Orders two places by their lines, from the outermost call inwards. It is 0 for copies of one call
 * that the compiler has made, and where one place is a call that the other lies in. */
int aiv_where_compare(aiv_where a, aiv_where b);

/* A buffer's name is text, or the place that made the buffer, whose line then gives the name. */
const char *aiv_name_text(const char *name);

#endif
