#include "host/hunt/tree.h"

#include "host/case/merge.h"
#include "host/yaml/scalar.h"

#include <string.h>

static const char *copy_text(aiv_arena *arena, const char *text) {
    return aiv_arena_copy(arena, text, strlen(text));
}

static aiv_node *copy_below(aiv_arena *arena, const aiv_node *node, const char *their_file,
                            const char *our_file) {
    aiv_node *copy = AIV_NEW(arena, aiv_node, 1);
    if (node->at.file != their_file) {
        their_file = node->at.file;
        our_file = their_file != NULL ? copy_text(arena, their_file) : NULL;
    }
    *copy = (aiv_node){.kind = node->kind,
                       .quoted = node->quoted,
                       .at = {our_file, node->at.line, node->at.column},
                       .text = copy_text(arena, node->text),
                       .count = node->count};
    if (node->kind != AIV_NODE_SCALAR) {
        copy->items = AIV_NEW(arena, const aiv_node *, node->count);
        copy->keys = AIV_NEW(arena, const aiv_node *, node->kind == AIV_NODE_MAP ? node->count : 0);
    }
    for (size_t i = 0; node->kind != AIV_NODE_SCALAR && i < node->count; i++) {
        copy->items[i] = copy_below(arena, node->items[i], their_file, our_file);
        if (node->kind == AIV_NODE_MAP) {
            copy->keys[i] = copy_below(arena, node->keys[i], their_file, our_file);
        }
    }
    return copy;
}

aiv_node *tree_copy(aiv_arena *arena, const aiv_node *node) {
    return copy_below(arena, node, NULL, NULL);
}

aiv_node *tree_get(const aiv_node *map, const char *key) {
    return (aiv_node *)aiv_node_get(map, key);
}

aiv_node *tree_item(const aiv_node *node, size_t index) {
    return (aiv_node *)node->items[index];
}

void tree_set(aiv_arena *arena, aiv_node *map, const char *key, const aiv_node *value) {
    if (!aiv_node_is(map, AIV_NODE_MAP)) {
        return;
    }
    aiv_node *changed = aiv_node_map(arena, map->at, map->count + 1);
    for (size_t i = 0; i < map->count; i++) {
        if (value != NULL || strcmp(map->keys[i]->text, key) != 0) {
            aiv_node_put(changed, map->keys[i], map->items[i]);
        }
    }
    aiv_node_set(arena, changed, key, value);
    *map = *changed;
}

tree_tensors tree_tensors_of(aiv_arena *arena, const aiv_node *tree, const char *key) {
    const aiv_node *all = aiv_node_get(tree, key);
    tree_tensors tensors = {0};
    for (size_t i = 0; all != NULL && i < all->count; i++) {
        aiv_node *entry = tree_item(all, i);
        const bool is_list = aiv_is_tensor_list(entry);
        for (size_t k = 0; !aiv_node_is_null(entry) && k < (is_list ? entry->count : 1); k++) {
            *AIV_LIST_ADD(arena, tensors) = (tree_tensor){is_list ? tree_item(entry, k) : entry, i};
        }
    }
    return tensors;
}

aiv_node *tree_word(aiv_arena *arena, const char *text) {
    return aiv_node_scalar(arena, aiv_whole_file(NULL), text);
}

aiv_node *tree_number(aiv_arena *arena, int64_t value) {
    return tree_word(arena, aiv_arena_printf(arena, "%jd", (intmax_t)value));
}

aiv_node *tree_shape(aiv_arena *arena, const aiv_tensor *tensor) {
    aiv_node *shape = aiv_node_list(arena, aiv_whole_file(NULL), (size_t)tensor->rank);
    for (int32_t axis = 0; axis < tensor->rank; axis++) {
        aiv_node_append(shape, tree_number(arena, tensor->shape[axis]));
    }
    return shape;
}

bool tree_integer(const aiv_node *node, int64_t *value) {
    aiv_wide wide = 0;
    const bool is_whole =
        node != NULL && strchr(node->text, '.') == NULL && aiv_parse_integer(node->text, &wide);
    *value = (int64_t)wide;
    return is_whole && wide > -(INT64_C(1) << 62) && wide < INT64_C(1) << 62;
}

const char *tree_text(aiv_arena *arena, const aiv_node *node) {
    enum { MOST_ITEMS = 40 };
    if (node == NULL || node->kind == AIV_NODE_SCALAR) {
        return node != NULL ? node->text : "";
    }
    const bool is_map = node->kind == AIV_NODE_MAP;
    const char *text = is_map ? "{" : "[";
    for (size_t i = 0; i < node->count && i < MOST_ITEMS; i++) {
        text = aiv_arena_printf(arena, "%s%s%s%s%s", text, i > 0 ? ", " : "",
                                is_map ? node->keys[i]->text : "", is_map ? ": " : "",
                                tree_text(arena, node->items[i]));
    }
    return aiv_arena_printf(arena, "%s%s%s", text, node->count > MOST_ITEMS ? ", ..." : "",
                            is_map ? "}" : "]");
}
