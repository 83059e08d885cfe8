/* A tree of YAML values that remembers where each was written. Nodes never change once built, so
 * trees share them. */
#ifndef AIV_YAML_NODE_H
#define AIV_YAML_NODE_H

#include "host/base/arena.h"
#include "host/base/error.h"

enum { AIV_MAX_DEPTH = 32, AIV_MAX_KEYS = 256, AIV_MAX_SCALAR_BYTES = 4096 };

typedef enum aiv_node_kind { AIV_NODE_SCALAR, AIV_NODE_LIST, AIV_NODE_MAP } aiv_node_kind;

typedef struct aiv_node aiv_node;

struct aiv_node {
    aiv_node_kind kind;
    bool quoted; /* a scalar that is text, even if it reads `null` */
    aiv_location at;
    const char *text; /* of a scalar, else "" */
    size_t count;     /* of a list's items, or a map's pairs */
    const aiv_node **items;
    const aiv_node **keys; /* of a map: scalars, beside `items` */
    /* The first key that a map in this tree has twice. It is left for the tree's reader to refuse,
     * so that it fails one case and not the file. */
    const aiv_node *repeated;
};

aiv_node *aiv_node_scalar(aiv_arena *arena, aiv_location at, const char *text);
/* An empty list or map with room for `capacity` items. */
aiv_node *aiv_node_list(aiv_arena *arena, aiv_location at, size_t capacity);
aiv_node *aiv_node_map(aiv_arena *arena, aiv_location at, size_t capacity);
void aiv_node_append(aiv_node *list, const aiv_node *item);
/* Adds a pair, or replaces the one that has this key. */
void aiv_node_put(aiv_node *map, const aiv_node *key, const aiv_node *value);
/* The same, with a key that is placed where the value is. Does nothing if `value` is NULL. */
void aiv_node_set(aiv_arena *arena, aiv_node *map, const char *key, const aiv_node *value);
/* A copy of a map, less these keys, which end with NULL. */
aiv_node *aiv_node_without(aiv_arena *arena, const aiv_node *map, const char *const *keys);

/* True for NULL too. */
bool aiv_node_is_null(const aiv_node *node);
static inline bool aiv_node_is(const aiv_node *node, aiv_node_kind kind) {
    return node != NULL && node->kind == kind;
}
/* The index of a key, or -1; also -1 if `map` is no map. */
int64_t aiv_node_find(const aiv_node *map, const char *key);
/* A key's value; NULL if it is missing or null, or if `map` is no map. */
const aiv_node *aiv_node_get(const aiv_node *map, const char *key);

#endif
