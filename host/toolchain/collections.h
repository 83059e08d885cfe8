/* Growing arrays, maps and text, all in an arena. Each starts from zeros. */
#ifndef AIV_HOST_TOOLCHAIN_COLLECTIONS_H
#define AIV_HOST_TOOLCHAIN_COLLECTIONS_H

#include "host/base/input.h"
#include "host/case/case.h"

#define ARRAY_OF(type)                                                                  \
    struct {                                                                            \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot have them. */ \
        size_t count, capacity;                                                         \
    }

/* A zeroed item always follows the last one, so a list of words can serve as an argv. */
#define ARRAY_ADD(arena, array, ...)                                                            \
    do {                                                                                        \
        (array)->items = array_grown(arena, (array)->items, (array)->count, &(array)->capacity, \
                                     sizeof(__typeof__(*(array)->items)));                      \
        (array)->items[(array)->count] = (__VA_ARGS__);                                         \
        (array)->count++;                                                                       \
    } while (0)

void *array_grown(aiv_arena *arena, void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));

typedef ARRAY_OF(const char *) word_list;

void list_add(aiv_arena *arena, word_list *list, const char *word);
void list_add_new(aiv_arena *arena, word_list *list, const char *word); /* unless it is there */
void list_add_all(aiv_arena *arena, word_list *list, const char *const *words, size_t count);
/* Adds the words of `text`, which white space separates. Takes NULL. */
void list_add_split(aiv_arena *arena, word_list *list, const char *text);
bool list_has(word_list list, const char *word);
void list_sort(word_list list);
const char *list_joined(aiv_arena *arena, word_list list, const char *separator);
/* The parts of `size` bytes between separators, with the empty ones. */
word_list list_of_parts(aiv_arena *arena, const char *text, size_t size, char separator);

/* A list can hold pairs: a name, then its value. A name may come several times. */
void pairs_add(aiv_arena *arena, word_list *pairs, const char *name, const char *value);
const char *pairs_first(word_list pairs, const char *name); /* or NULL */
word_list pairs_all(aiv_arena *arena, word_list pairs, const char *name);

typedef struct word_map {
    struct map_slot *slots;
    size_t count, capacity;
} word_map;

void *map_get(const word_map *map, const char *key);
/* The map keeps the pointer `key`. */
void map_put(aiv_arena *arena, word_map *map, const char *key, void *value);

typedef ARRAY_OF(char) text_buffer;

void text_add_bytes(aiv_arena *arena, text_buffer *text, const char *bytes, size_t size);
void text_add(aiv_arena *arena, text_buffer *text, const char *format, ...) AIV_PRINTF_LIKE(3, 4);
static inline const char *text_of(text_buffer text) {
    return text.items != NULL ? text.items : "";
}

bool text_starts_with(const char *text, const char *start);
bool text_ends_with(const char *text, const char *end);

/* 128 bits of a hash, in hexadecimal. */
enum { HASH_LENGTH = 32 };
const char *hash_of_bytes(aiv_arena *arena, const void *bytes, size_t size);
const char *hash_of_list(aiv_arena *arena, word_list list);

#endif
