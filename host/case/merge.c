#include "host/case/merge.h"

#include "host/base/suggest.h"
#include "host/yaml/scalar.h"

#include <string.h>

enum { MOST_KEY_PARTS = 8 };

const char *const aiv_source_keys[] = {
    "file",   "values", "bits", "constant", "uniform", "log_uniform", "signed_log_uniform",
    "normal", NULL};

typedef enum place { IN_CASE, IN_TENSORS, IN_TENSOR_OR_RULE, ELSEWHERE } place;

static place place_below(place parent, const char *key) {
    if (parent == IN_TENSORS || (parent == IN_CASE && strcmp(key, "tolerance") == 0)) {
        return IN_TENSOR_OR_RULE;
    }
    const bool tensors =
        strcmp(key, "inputs") == 0 || strcmp(key, "outputs") == 0 || strcmp(key, "expect") == 0;
    return parent == IN_CASE && tensors ? IN_TENSORS : ELSEWHERE;
}

bool aiv_is_tensor_list(const aiv_node *entry) {
    return aiv_node_is(entry, AIV_NODE_LIST) &&
           (entry->count == 0 || entry->items[0]->kind == AIV_NODE_MAP);
}

static bool has_any(const aiv_node *map, const char *const *keys) {
    while (*keys != NULL && aiv_node_get(map, *keys) == NULL) {
        ++keys;
    }
    return *keys != NULL;
}

static bool is_displaced(const char *key, const aiv_node *over) {
    static const char *const rule_keys[] = {"max_ulp", "standard", "rtol", "atol", "share", NULL};
    static const char *const whole_rules[] = {"max_ulp", "standard", NULL};
    if (aiv_names_find(AIV_NAMES(aiv_source_keys), key) >= 0) {
        return has_any(over, aiv_source_keys);
    }
    if (strcmp(key, "inexact_share") == 0) {
        return aiv_node_get(over, "standard") != NULL;
    }
    if (strcmp(key, "max_ulp") == 0) {
        return has_any(over, rule_keys);
    }
    return aiv_names_find(AIV_NAMES(rule_keys), key) >= 0 && has_any(over, whole_rules);
}

static const aiv_node *merge(aiv_arena *arena, const aiv_node *base, const aiv_node *over,
                             place where);

/* `inputs.0.shape` reaches a tensor that is given by position. */
static const aiv_node *merge_by_index(aiv_arena *arena, const aiv_node *base,
                                      const aiv_node *over) {
    aiv_node *merged = aiv_node_list(arena, base->at, base->count);
    for (size_t i = 0; i < base->count; ++i) {
        aiv_node_append(merged, base->items[i]);
    }
    for (size_t i = 0; i < over->count; ++i) {
        aiv_wide index = 0;
        if (!aiv_parse_integer(over->keys[i]->text, &index) || index < 0 || index >= base->count) {
            return over;
        }
        merged->items[index] = merge(arena, base->items[index], over->items[i], IN_TENSOR_OR_RULE);
    }
    return merged;
}

/* `inputs.x.0.shape` reaches one member of a tensor list, and `inputs.x.dtype` all of them. */
static const aiv_node *merge_members(aiv_arena *arena, const aiv_node *base, const aiv_node *over) {
    aiv_wide index = 0;
    if (over->count > 0 && aiv_parse_integer(over->keys[0]->text, &index)) {
        return merge_by_index(arena, base, over);
    }
    aiv_node *merged = aiv_node_list(arena, base->at, base->count);
    for (size_t i = 0; i < base->count; ++i) {
        aiv_node_append(merged, merge(arena, base->items[i], over, IN_TENSOR_OR_RULE));
    }
    return merged;
}

static const aiv_node *merge(aiv_arena *arena, const aiv_node *base, const aiv_node *over,
                             place where) {
    if (where == IN_TENSOR_OR_RULE && aiv_is_tensor_list(base) && over->kind == AIV_NODE_MAP) {
        return merge_members(arena, base, over);
    }
    if (where == IN_TENSORS && aiv_node_is(base, AIV_NODE_LIST) && over->kind == AIV_NODE_MAP) {
        return merge_by_index(arena, base, over);
    }
    if (!aiv_node_is(base, AIV_NODE_MAP) || over->kind != AIV_NODE_MAP) {
        return over;
    }
    aiv_node *merged =
        aiv_node_map(arena, over->at.line > 0 ? over->at : base->at, base->count + over->count);
    merged->repeated = base->repeated != NULL ? base->repeated : over->repeated;
    for (size_t i = 0; i < base->count; ++i) {
        if (where != IN_TENSOR_OR_RULE || !is_displaced(base->keys[i]->text, over)) {
            aiv_node_put(merged, base->keys[i], base->items[i]);
        }
    }
    for (size_t i = 0; i < over->count; ++i) {
        const char *key = over->keys[i]->text;
        aiv_node_put(
            merged, over->keys[i],
            merge(arena, aiv_node_get(merged, key), over->items[i], place_below(where, key)));
    }
    return merged;
}

const aiv_node *aiv_merge(aiv_arena *arena, const aiv_node *base, const aiv_node *over) {
    return merge(arena, base, over, IN_CASE);
}

static bool follows(const char *key, const char *part, const char *prefix) {
    return (size_t)(part - key) == strlen(prefix) && strncmp(key, prefix, strlen(prefix)) == 0;
}

/* A site (div.c:31), a matrix key and a nested plan field have dots of their own. */
static size_t part_length(const char *key, const char *part) {
    if (follows(key, part, "precision.sites.")) {
        const char *dot = strrchr(part, '.');
        const bool has_field =
            dot != NULL && (strcmp(dot, ".algo") == 0 || strcmp(dot, ".error_model") == 0);
        return has_field ? (size_t)(dot - part) : strlen(part);
    }
    const bool is_whole = follows(key, part, "matrix.") || follows(key, part, "tiling.set.") ||
                          follows(key, part, "expect_tiling.");
    return is_whole ? strlen(part) : strcspn(part, ".");
}

const aiv_node *aiv_nest(aiv_arena *arena, const aiv_node *dotted_key, const aiv_node *value,
                         aiv_error *error) {
    const char *parts[MOST_KEY_PARTS];
    size_t count = 0;
    const char *next = dotted_key->text;
    do {
        const size_t length = part_length(dotted_key->text, next);
        if (length == 0 || count == MOST_KEY_PARTS) {
            aiv_error_set(error, dotted_key->at, "'%s' is not a dotted key such as tiling.cores",
                          dotted_key->text);
            return NULL;
        }
        parts[count++] = aiv_arena_copy(arena, next, length);
        next += length;
    } while (*next++ != '\0');

    while (count > 0) {
        aiv_node *map = aiv_node_map(arena, value->at, 1);
        aiv_node_put(map, aiv_node_scalar(arena, dotted_key->at, parts[--count]), value);
        value = map;
    }
    return value;
}
