#include "host/case/matrix.h"

#include "host/case/merge.h"
#include "host/yaml/fields.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_LABEL = 80, MOST_AXES = 16, LONGEST_KEY = 256 };

/* {tiling: {cores: [1, 7]}} is taken as {tiling.cores: [1, 7]}. */
static bool add_axes(aiv_arena *arena, const aiv_node *map, const char *prefix, aiv_node *axes,
                     aiv_error *error) {
    for (size_t i = 0; i < map->count; ++i) {
        const aiv_node *values = map->items[i];
        const char *name = aiv_arena_printf(arena, "%s%s", prefix, map->keys[i]->text);
        const aiv_node *key = aiv_node_scalar(arena, map->keys[i]->at, name);
        if (strlen(name) > LONGEST_KEY) {
            return aiv_fail(error, key->at, "the matrix key passes the limit of %d bytes",
                            LONGEST_KEY);
        }
        if (aiv_node_is_null(values)) {
            continue;
        }
        if (aiv_nest(arena, key, values, error) == NULL) {
            return false;
        }
        if (values->kind == AIV_NODE_MAP) {
            if (!add_axes(arena, values, aiv_arena_printf(arena, "%s.", name), axes, error)) {
                return false;
            }
        } else if (aiv_item_count(values) == 0) {
            return aiv_fail(error, values->at, "the matrix has no values for '%s'", name);
        } else if (axes->count == MOST_AXES) {
            return aiv_fail(error, key->at, "the matrix passes the limit of %d keys", MOST_AXES);
        } else {
            aiv_node_put(axes, key, values);
        }
    }
    return true;
}

bool aiv_matrix_read(aiv_arena *arena, const aiv_node *node, aiv_matrix *matrix, aiv_error *error) {
    *matrix = (aiv_matrix){.count = 1};
    if (node == NULL) {
        return true;
    }
    aiv_node *axes = aiv_node_map(arena, node->at, MOST_AXES);
    if (!aiv_check_map(node, "matrix", error) || !add_axes(arena, node, "", axes, error)) {
        return false;
    }
    int64_t count = 1;
    for (size_t axis = 0; axis < axes->count; ++axis) {
        count *= (int64_t)aiv_item_count(axes->items[axis]);
        if (count > AIV_MAX_MATRIX_CASES) {
            return aiv_fail(error, node->at, "the matrix passes the limit of %d cases; split it",
                            AIV_MAX_MATRIX_CASES);
        }
    }
    *matrix = (aiv_matrix){axes, count};
    return true;
}

static size_t axis_count(const aiv_matrix *matrix) {
    return matrix->axes != NULL ? matrix->axes->count : 0;
}

static size_t choice_on(const aiv_matrix *matrix, size_t axis, int64_t combination) {
    size_t rest = (size_t)combination;
    for (size_t later = axis + 1; later < matrix->axes->count; ++later) {
        rest /= aiv_item_count(matrix->axes->items[later]);
    }
    return rest % aiv_item_count(matrix->axes->items[axis]);
}

const aiv_node *aiv_matrix_apply(aiv_arena *arena, const aiv_matrix *matrix, int64_t combination,
                                 const aiv_node *tree) {
    for (size_t axis = 0; axis < axis_count(matrix); ++axis) {
        const aiv_node *values = matrix->axes->items[axis];
        const aiv_node *value = aiv_item_at(values, choice_on(matrix, axis, combination));
        aiv_error unused; /* the keys were checked when the matrix was read */
        tree = aiv_merge(arena, tree, aiv_nest(arena, matrix->axes->keys[axis], value, &unused));
    }
    return tree;
}

typedef struct label {
    char text[LONGEST_LABEL + 1];
    size_t length; /* that it would have, were there room */
} label;

static void add_text(label *to, const char *text) {
    if (to->length <= LONGEST_LABEL) {
        to->length +=
            (size_t)snprintf(to->text + to->length, sizeof to->text - to->length, "%s", text);
    }
}

static void add_value(label *to, const aiv_node *value) {
    if (value->kind == AIV_NODE_SCALAR) {
        add_text(to, value->text);
        return;
    }
    const bool is_map = value->kind == AIV_NODE_MAP;
    add_text(to, is_map ? "{" : "[");
    for (size_t i = 0; i < value->count && to->length <= LONGEST_LABEL; ++i) {
        add_text(to, i > 0 ? "," : "");
        add_text(to, is_map ? value->keys[i]->text : "");
        add_text(to, is_map ? ":" : "");
        add_value(to, value->items[i]);
    }
    add_text(to, is_map ? "}" : "]");
}

const char *aiv_matrix_name(aiv_arena *arena, const aiv_matrix *matrix, int64_t combination,
                            const char *name) {
    const size_t count = axis_count(matrix);
    for (size_t axis = 0; axis < count; ++axis) {
        const size_t choice = choice_on(matrix, axis, combination);
        label value = {0};
        add_value(&value, aiv_item_at(matrix->axes->items[axis], choice));
        if (value.length > LONGEST_LABEL) {
            (void)snprintf(value.text, sizeof value.text, "#%zu", choice + 1);
        }
        name = aiv_arena_printf(arena, "%s%s%s=%s%s", name, axis == 0 ? "[" : ",",
                                matrix->axes->keys[axis]->text, value.text,
                                axis + 1 == count ? "]" : "");
    }
    return name;
}
