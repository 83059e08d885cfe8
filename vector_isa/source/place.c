#include "vector_isa/source/place.h"

#include "vector_isa/source/buffer_name.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct aiv_place {
    char mark;
    int32_t count;
    uint64_t hash;
    aiv_place *next;
    aiv_places *owner;
    /* Made on first use. `frames` is ready once `text` is. */
    _Atomic(char *) text, name;
    aiv_frames frames;
    const void *addresses[];
};

void aiv_places_init(aiv_places *places) {
    (void)pthread_mutex_init(&places->lock, NULL);
}

void aiv_places_clear(aiv_places *places) {
    for (int i = 0; places->has_any && i < AIV_PLACE_BUCKETS; i++) {
        for (aiv_place *place = places->buckets[i], *next; place != NULL; place = next) {
            next = place->next;
            free(place->text);
            free(place->name);
            aiv_frames_free(&place->frames);
            free(place);
        }
        places->buckets[i] = NULL;
    }
    places->has_any = false;
}

void aiv_places_destroy(aiv_places *places) {
    aiv_places_clear(places);
    aiv_symbols_close(&places->symbols);
    (void)pthread_mutex_destroy(&places->lock);
}

static inline aiv_place *find(aiv_place *place, uint64_t hash, const void *const *addresses,
                              int32_t count) {
    for (; place != NULL; place = place->next) {
        int32_t same = 0;
        while (place->hash == hash && same < count && same < place->count &&
               place->addresses[same] == addresses[same]) {
            same++;
        }
        if (same == count && same == place->count) {
            break;
        }
    }
    return place;
}

static aiv_place *add(aiv_places *places, _Atomic(aiv_place *) *bucket, uint64_t hash,
                      const void *const *addresses, int32_t count) {
    (void)pthread_mutex_lock(&places->lock);
    aiv_place *place = find(*bucket, hash, addresses, count);
    const size_t bytes = (size_t)count * sizeof *addresses;
    if (place == NULL && (place = calloc(1, sizeof *place + bytes)) != NULL) {
        place->mark = AIV_PLACE_MARK;
        place->count = count;
        place->hash = hash;
        place->next = *bucket;
        place->owner = places;
        memcpy(place->addresses, addresses, bytes);
        *bucket = place;
        places->has_any = true;
    }
    (void)pthread_mutex_unlock(&places->lock);
    return place;
}

aiv_where aiv_place_of(aiv_places *places, const void *const *addresses, int32_t count) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < count; i++) {
        hash = (hash << 5) + hash + (uintptr_t)addresses[i];
    }
    _Atomic(aiv_place *) *bucket =
        &places->buckets[(hash * 0x9E3779B97F4A7C15U >> 40) % AIV_PLACE_BUCKETS];
    aiv_place *place =
        find(atomic_load_explicit(bucket, memory_order_acquire), hash, addresses, count);
    return (aiv_where)(place != NULL ? place : add(places, bucket, hash, addresses, count));
}

static aiv_place *place_at(const char *mark) {
    return (aiv_place *)mark;
}

/* Out of memory, a place stays without lines. */
static const char *resolve(aiv_place *place) {
    if (place->text != NULL) {
        return place->text;
    }
    (void)pthread_mutex_lock(&place->owner->lock);
    if (place->text == NULL) {
        aiv_frames_free(&place->frames);
        for (int32_t i = 0; i < place->count; i++) {
            aiv_symbols_add_frames(&place->owner->symbols, place->addresses[i], &place->frames);
        }
        const aiv_source_line at =
            place->frames.count > 0 ? place->frames.items[0].at : (aiv_source_line){"", 0};
        char *text;
        place->text = asprintf(&text, "%s:%" PRId32, at.file, at.line) < 0 ? NULL : text;
    }
    (void)pthread_mutex_unlock(&place->owner->lock);
    return place->text != NULL ? place->text : ":0";
}

const char *aiv_where_text(aiv_where where) {
    return aiv_is_place(where) ? resolve(place_at(where)) : where;
}

const char *aiv_where_brief(aiv_where where) {
    if (where == NULL) {
        return "the start";
    }
    const char *text = aiv_where_text(where);
    const char *slash = strrchr(text, '/');
    return slash == NULL ? text : slash + 1;
}

int32_t aiv_where_split(aiv_where where, char file[AIV_PATH_BYTES]) {
    const char *text = where == NULL ? "" : aiv_where_text(where);
    const char *colon = strrchr(text, ':');
    const size_t length = colon == NULL ? strlen(text) : (size_t)(colon - text);
    (void)snprintf(file, AIV_PATH_BYTES, "%.*s", (int)length, text);
    return colon == NULL ? 0 : (int32_t)strtol(colon + 1, NULL, 10);
}

const aiv_frame *aiv_where_frame(aiv_where where, size_t depth) {
    if (!aiv_is_place(where)) {
        return NULL;
    }
    aiv_place *place = place_at(where);
    (void)resolve(place);
    return depth < place->frames.count ? &place->frames.items[depth] : NULL;
}

int aiv_where_compare(aiv_where a, aiv_where b) {
    if (a == b || aiv_where_frame(a, 0) == NULL || aiv_where_frame(b, 0) == NULL) {
        return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
    }
    const aiv_frames *first = &place_at(a)->frames;
    const aiv_frames *second = &place_at(b)->frames;
    int order = 0;
    for (size_t i = first->count, j = second->count; order == 0 && i > 0 && j > 0; i--, j--) {
        order = first->items[i - 1].at.line - second->items[j - 1].at.line;
    }
    return order;
}

const char *aiv_name_text(const char *name) {
    if (!aiv_is_place(name)) {
        return name;
    }
    aiv_place *place = place_at(name);
    const aiv_frame *frame = aiv_where_frame(name, 0);
    if (place->name == NULL && frame != NULL) {
        char *none = NULL;
        char *read = aiv_read_buffer_name(frame->at);
        if (!atomic_compare_exchange_strong(&place->name, &none, read)) {
            free(read);
        }
    }
    return place->name != NULL ? place->name : aiv_where_brief(name);
}

const void *aiv_where_address(aiv_where where) {
    const aiv_place *place = aiv_is_place(where) ? (const void *)where : NULL;
    return place != NULL && place->count > 0 ? place->addresses[0] : NULL;
}
