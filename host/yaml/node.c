#include "host/yaml/node.h"

#include "host/base/suggest.h"

#include <string.h>
#include <strings.h>

aiv_node *aiv_node_scalar(aiv_arena *arena, aiv_location at, const char *text) {
    aiv_node *node = AIV_NEW(arena, aiv_node, 1);
    *node = (aiv_node){.kind = AIV_NODE_SCALAR, .at = at, .text = text};
    return node;
}

aiv_node *aiv_node_list(aiv_arena *arena, aiv_location at, size_t capacity) {
    aiv_node *node = aiv_node_scalar(arena, at, "");
    node->kind = AIV_NODE_LIST;
    node->items = AIV_NEW(arena, const aiv_node *, capacity);
    return node;
}

aiv_node *aiv_node_map(aiv_arena *arena, aiv_location at, size_t capacity) {
    aiv_node *node = aiv_node_list(arena, at, capacity);
    node->kind = AIV_NODE_MAP;
    node->keys = AIV_NEW(arena, const aiv_node *, capacity);
    return node;
}

static void note_repeated(aiv_node *parent, const aiv_node *child) {
    if (parent->repeated == NULL) {
        parent->repeated = child->repeated;
    }
}

void aiv_node_append(aiv_node *list, const aiv_node *item) {
    list->items[list->count++] = item;
    note_repeated(list, item);
}

void aiv_node_put(aiv_node *map, const aiv_node *key, const aiv_node *value) {
    const int64_t found = aiv_node_find(map, key->text);
    const size_t index = found >= 0 ? (size_t)found : map->count++;
    map->keys[index] = key;
    map->items[index] = value;
    note_repeated(map, value);
}

void aiv_node_set(aiv_arena *arena, aiv_node *map, const char *key, const aiv_node *value) {
    if (value != NULL) {
        aiv_node_put(map, aiv_node_scalar(arena, value->at, key), value);
    }
}

aiv_node *aiv_node_without(aiv_arena *arena, const aiv_node *map, const char *const *keys) {
    aiv_node *copy = aiv_node_map(arena, map->at, map->count);
    for (size_t i = 0; i < map->count; ++i) {
        if (aiv_names_find(AIV_NAMES(keys), map->keys[i]->text) < 0) {
            aiv_node_put(copy, map->keys[i], map->items[i]);
        }
    }
    return copy;
}

bool aiv_node_is_null(const aiv_node *node) {
    return node == NULL || (node->kind == AIV_NODE_SCALAR && !node->quoted &&
                            (node->text[0] == '\0' || strcmp(node->text, "~") == 0 ||
                             strcasecmp(node->text, "null") == 0));
}

int64_t aiv_node_find(const aiv_node *map, const char *key) {
    for (size_t i = 0; aiv_node_is(map, AIV_NODE_MAP) && i < map->count; ++i) {
        if (strcmp(map->keys[i]->text, key) == 0) {
            return (int64_t)i;
        }
    }
    return -1;
}

const aiv_node *aiv_node_get(const aiv_node *map, const char *key) {
    const int64_t index = aiv_node_find(map, key);
    return index < 0 || aiv_node_is_null(map->items[index]) ? NULL : map->items[index];
}
