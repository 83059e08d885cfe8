#include "host/yaml/stack.h"

#include "host/yaml/fields.h"

#include <stdlib.h>
#include <string.h>

void aiv_node_stack_push(aiv_node_stack *stack, const aiv_node *node) {
    if (stack->count == stack->capacity) {
        stack->capacity = 2 * stack->capacity + 64;
        stack->nodes =
            aiv_allocated(reallocarray(stack->nodes, stack->capacity, sizeof(const aiv_node *)));
    }
    stack->nodes[stack->count++] = node;
}

aiv_node *aiv_node_stack_pop_list(aiv_node_stack *stack, size_t first, aiv_arena *arena,
                                  aiv_location at) {
    aiv_node *list = aiv_node_list(arena, at, stack->count - first);
    for (size_t i = first; i < stack->count; ++i) {
        aiv_node_append(list, stack->nodes[i]);
    }
    stack->count = first;
    return list;
}

static bool is_merge_key(const aiv_node *key) {
    return !key->quoted && strcmp(key->text, "<<") == 0;
}

/* Adds to `keys` how many the pair brings. */
static bool check_pair(const aiv_node *key, const aiv_node *value, size_t *keys, aiv_error *error) {
    if (key->kind != AIV_NODE_SCALAR) {
        return aiv_fail_wanted(error, key, "a key", "text");
    }
    if (!is_merge_key(key)) {
        ++*keys;
    }
    for (size_t i = 0; is_merge_key(key) && i < aiv_item_count(value); ++i) {
        if (!aiv_check_map(aiv_item_at(value, i), "what `<<` merges", error)) {
            return false;
        }
        *keys += aiv_item_at(value, i)->count;
    }
    return *keys <= AIV_MAX_KEYS ||
           aiv_fail(error, key->at, "the mapping passes the limit of %d keys", AIV_MAX_KEYS);
}

/* Keys that the map already has win, as YAML's merge key says. */
static void merge_into(aiv_node *map, const aiv_node *sources) {
    for (size_t i = 0; i < aiv_item_count(sources); ++i) {
        const aiv_node *source = aiv_item_at(sources, i);
        for (size_t k = 0; k < source->count; ++k) {
            if (aiv_node_find(map, source->keys[k]->text) < 0) {
                aiv_node_put(map, source->keys[k], source->items[k]);
            }
        }
    }
    map->repeated = map->repeated != NULL ? map->repeated : sources->repeated;
}

aiv_node *aiv_node_stack_pop_map(aiv_node_stack *stack, size_t first, aiv_arena *arena,
                                 aiv_location at, aiv_error *error) {
    const aiv_node *const *nodes = stack->nodes;
    size_t keys = 0;
    for (size_t i = first; i < stack->count; i += 2) {
        if (!check_pair(nodes[i], nodes[i + 1], &keys, error)) {
            return NULL;
        }
    }
    aiv_node *map = aiv_node_map(arena, at, keys);
    for (size_t i = first; i < stack->count; i += 2) {
        if (map->repeated == NULL && aiv_node_find(map, nodes[i]->text) >= 0) {
            map->repeated = nodes[i];
        }
        if (!is_merge_key(nodes[i])) {
            aiv_node_put(map, nodes[i], nodes[i + 1]);
        }
    }
    for (size_t i = first; i < stack->count; i += 2) {
        if (is_merge_key(nodes[i])) {
            merge_into(map, nodes[i + 1]);
        }
    }
    stack->count = first;
    return map;
}
