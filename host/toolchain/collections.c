#include "host/toolchain/collections.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

void *array_grown(aiv_arena *arena, void *items, size_t count, size_t *capacity, size_t size) {
    if (items != NULL && count + 1 < *capacity) {
        return items;
    }
    *capacity = 2 * count + 4;
    void *grown = aiv_arena_allocate(arena, *capacity, size);
    return items != NULL ? memcpy(grown, items, count * size) : grown;
}

void list_add(aiv_arena *arena, word_list *list, const char *word) {
    ARRAY_ADD(arena, list, word);
}

void list_add_new(aiv_arena *arena, word_list *list, const char *word) {
    if (!list_has(*list, word)) {
        list_add(arena, list, word);
    }
}

void list_add_all(aiv_arena *arena, word_list *list, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        list_add(arena, list, words[i]);
    }
}

void list_add_split(aiv_arena *arena, word_list *list, const char *text) {
    static const char spaces[] = " \t\r\n";
    while (text != NULL && *(text += strspn(text, spaces)) != '\0') {
        const size_t length = strcspn(text, spaces);
        list_add(arena, list, aiv_arena_copy(arena, text, length));
        text += length;
    }
}

bool list_has(word_list list, const char *word) {
    for (size_t i = 0; i < list.count; i++) {
        if (strcmp(list.items[i], word) == 0) {
            return true;
        }
    }
    return false;
}

static int compare_words(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void list_sort(word_list list) {
    if (list.count > 1) {
        qsort(list.items, list.count, sizeof *list.items, compare_words);
    }
}

const char *list_joined(aiv_arena *arena, word_list list, const char *separator) {
    text_buffer text = {0};
    for (size_t i = 0; i < list.count; i++) {
        text_add(arena, &text, "%s%s", i > 0 ? separator : "", list.items[i]);
    }
    return text_of(text);
}

word_list list_of_parts(aiv_arena *arena, const char *text, size_t size, char separator) {
    word_list parts = {0};
    for (size_t at = 0; at < size;) {
        const char *end = memchr(text + at, separator, size - at);
        const size_t length = end != NULL ? (size_t)(end - text) - at : size - at;
        list_add(arena, &parts, aiv_arena_copy(arena, text + at, length));
        at += length + 1;
    }
    return parts;
}

void pairs_add(aiv_arena *arena, word_list *pairs, const char *name, const char *value) {
    list_add(arena, pairs, name);
    list_add(arena, pairs, value);
}

const char *pairs_first(word_list pairs, const char *name) {
    for (size_t i = 0; i + 1 < pairs.count; i += 2) {
        if (strcmp(pairs.items[i], name) == 0) {
            return pairs.items[i + 1];
        }
    }
    return NULL;
}

word_list pairs_all(aiv_arena *arena, word_list pairs, const char *name) {
    word_list values = {0};
    for (size_t i = 0; i + 1 < pairs.count; i += 2) {
        if (strcmp(pairs.items[i], name) == 0) {
            list_add(arena, &values, pairs.items[i + 1]);
        }
    }
    return values;
}

struct map_slot {
    const char *key;
    void *value;
};

static struct map_slot *slot_for(const word_map *map, const char *key) {
    size_t at = XXH3_64bits(key, strlen(key)) % map->capacity;
    while (map->slots[at].key != NULL && strcmp(map->slots[at].key, key) != 0) {
        at = (at + 1) % map->capacity;
    }
    return &map->slots[at];
}

void *map_get(const word_map *map, const char *key) {
    return map->capacity > 0 ? slot_for(map, key)->value : NULL;
}

void map_put(aiv_arena *arena, word_map *map, const char *key, void *value) {
    if (2 * map->count >= map->capacity) {
        const word_map old = *map;
        map->capacity = 4 * old.count + 64;
        map->slots = AIV_NEW(arena, struct map_slot, map->capacity);
        for (size_t i = 0; i < old.capacity; i++) {
            if (old.slots[i].key != NULL) {
                *slot_for(map, old.slots[i].key) = old.slots[i];
            }
        }
    }
    struct map_slot *slot = slot_for(map, key);
    map->count += slot->key == NULL;
    *slot = (struct map_slot){key, value};
}

/* Where `size` more bytes go. A terminator follows them. */
static char *text_extend(aiv_arena *arena, text_buffer *text, size_t size) {
    if (text->items == NULL || text->count + size >= text->capacity) {
        text->capacity = 2 * text->count + size + 1;
        char *grown = AIV_NEW(arena, char, text->capacity);
        text->items = memcpy(grown, text_of(*text), text->count);
    }
    text->count += size;
    return text->items + text->count - size;
}

void text_add_bytes(aiv_arena *arena, text_buffer *text, const char *bytes, size_t size) {
    memcpy(text_extend(arena, text, size), bytes, size);
}

void text_add(aiv_arena *arena, text_buffer *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)aiv_greater(vsnprintf(NULL, 0, format, arguments), 0);
    va_end(arguments);
    va_start(arguments, format);
    (void)vsnprintf(text_extend(arena, text, size), size + 1, format, arguments);
    va_end(arguments);
}

bool text_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool text_ends_with(const char *text, const char *end) {
    const size_t length = strlen(text);
    return length >= strlen(end) && strcmp(text + length - strlen(end), end) == 0;
}

const char *hash_of_bytes(aiv_arena *arena, const void *bytes, size_t size) {
    const XXH128_hash_t hash = XXH3_128bits(bytes, size);
    return aiv_arena_printf(arena, "%016jx%016jx", (uintmax_t)hash.high64, (uintmax_t)hash.low64);
}

const char *hash_of_list(aiv_arena *arena, word_list list) {
    aiv_arena scratch = {0};
    text_buffer text = {0};
    for (size_t i = 0; i < list.count; i++) {
        text_add_bytes(&scratch, &text, list.items[i], strlen(list.items[i]) + 1);
    }
    const char *hash = hash_of_bytes(arena, text_of(text), text.count);
    aiv_arena_clear(&scratch);
    return hash;
}
