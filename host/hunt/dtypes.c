/* Finds other dtypes for a case. Tensors that share a dtype change together. */
#include "host/hunt/state.h"
#include "host/yaml/scalar.h"
#include "vector_isa/numerics/names.h"

#include <math.h>

/* From those whose kernels differ most from float32's. */
static const aiv_dtype candidates[] = {AIV_FLOAT16, AIV_FLOAT32, AIV_INT8, AIV_BFLOAT16, AIV_INT64,
                                       AIV_INT32,   AIV_UINT8,   AIV_BOOL, AIV_INT16};

typedef enum reach { ALL_TENSORS, ALL_INPUTS, FIRST_INPUT, REACH_COUNT } reach;

static bool has_dtype(const aiv_node *tensor, aiv_dtype wanted, bool is_input) {
    const aiv_node *node = tree_get(tensor, "dtype");
    aiv_dtype dtype = AIV_FLOAT32;
    return (node != NULL ? aiv_dtype_parse(node->text, &dtype)
                         : is_input && tree_get(tensor, "file") == NULL) &&
           dtype == wanted;
}

/* Values far from 1 were chosen for their dtype, and would overflow or vanish in another. */
static bool is_moderate(const aiv_node *node) {
    double value = 0;
    bool moderate = node == NULL || !aiv_parse_number(node->text, &value) || value == 0 ||
                    (fabs(value) >= 0x1p-10 && fabs(value) <= 0x1p10);
    for (size_t i = 0; node != NULL && i < node->count; i++) {
        moderate = moderate && is_moderate(node->items[i]);
    }
    return moderate;
}

static bool is_index_dtype(aiv_dtype dtype) {
    return dtype == AIV_INT32 || dtype == AIV_INT64;
}

static void make_whole(aiv_arena *arena, aiv_node *node, int64_t most) {
    double value = 0;
    for (size_t i = 0; node != NULL && i < node->count; i++) {
        make_whole(arena, tree_item(node, i), most);
    }
    if (node != NULL && aiv_parse_number(node->text, &value)) {
        node->text = tree_number(arena, (int64_t)fmin(ceil(fabs(value)), (double)most))->text;
    }
}

/* Floats that become integers get small values, none of which divides by 0. */
static bool convert_input(aiv_arena *arena, aiv_node *input, aiv_dtype from, aiv_dtype to) {
    static const char *const ranges[] = {"uniform", "log_uniform", "signed_log_uniform",
                                         "normal",  "constant",    "values",
                                         "plant",   NULL};
    if (tree_get(input, "bits") != NULL || tree_get(input, "file") != NULL) {
        return false;
    }
    if (!aiv_dtype_is_float(from)) {
        return is_index_dtype(from) && is_index_dtype(to);
    }
    for (const char *const *key = ranges; *key != NULL; key++) {
        if (!is_moderate(tree_get(input, *key))) {
            return false;
        }
    }
    if (!aiv_dtype_is_float(to) && tree_get(input, "values") == NULL) {
        aiv_node *range = aiv_node_list(arena, input->at, 2);
        aiv_node_append(range, tree_number(arena, to == AIV_BOOL ? 0 : 1));
        aiv_node_append(range, tree_number(arena, to == AIV_BOOL ? 1 : 9));
        for (const char *const *key = ranges; *key != NULL; key++) {
            tree_set(arena, input, *key, NULL);
        }
        tree_set(arena, input, "specials", NULL);
        tree_set(arena, input, "uniform", range);
    } else if (!aiv_dtype_is_float(to)) {
        make_whole(arena, tree_get(input, "values"), to == AIV_BOOL ? 1 : INT8_MAX);
    }
    return true;
}

static void convert_outputs(aiv_arena *arena, const aiv_node *tree, const char *key, aiv_dtype from,
                            const aiv_node *to) {
    const tree_tensors outputs = tree_tensors_of(arena, tree, key);
    AIV_EACH(const tree_tensor, output, outputs) {
        if (has_dtype(output->node, from, false)) {
            tree_set(arena, output->node, "dtype", to);
        }
    }
}

/* NULL if the case's values do not suit the new dtype. */
static aiv_node *converted(aiv_arena *arena, const aiv_node *pattern, aiv_dtype from, aiv_dtype to,
                           reach how_far) {
    aiv_node *tree = tree_copy(arena, pattern);
    const aiv_node *name = tree_word(arena, aiv_dtype_name(to));
    const tree_tensors inputs = tree_tensors_of(arena, tree, "inputs");
    bool changed = false;
    AIV_EACH(const tree_tensor, input, inputs) {
        if (has_dtype(input->node, from, true) && (how_far != FIRST_INPUT || input->entry == 0)) {
            if (!convert_input(arena, input->node, from, to)) {
                return NULL;
            }
            tree_set(arena, input->node, "dtype", name);
            changed = true;
        }
    }
    convert_outputs(arena, tree, "outputs", from, how_far == ALL_TENSORS ? name : NULL);
    convert_outputs(arena, tree, "expect", from, how_far == ALL_TENSORS ? name : NULL);
    return changed ? tree : NULL;
}

static void try_dtype(hunt *h, hunt_origin *origin, aiv_dtype from, aiv_dtype to) {
    for (reach how_far = ALL_TENSORS; how_far < REACH_COUNT; how_far++) {
        aiv_arena scratch = {0};
        aiv_node *pattern = converted(&scratch, origin->patterns.items[0], from, to, how_far);
        bool is_accepted = false;
        if (pattern != NULL) {
            hunt_point p = origin->pool[0].point;
            p.pattern = origin->patterns.count;
            *AIV_LIST_ADD(h->arena, origin->patterns) = pattern;
            is_accepted = hunt_probe(h, &p).answer == HUNT_ACCEPTED;
            origin->patterns.items[p.pattern] = is_accepted ? tree_copy(h->arena, pattern) : NULL;
            origin->patterns.count -= !is_accepted;
        }
        aiv_arena_clear(&scratch);
        if (is_accepted) {
            return;
        }
    }
}

void hunt_add_dtypes(hunt *h, hunt_origin *origin) {
    enum { COUNT = sizeof candidates / sizeof candidates[0] };
    for (size_t to = 0; to < COUNT; to++) {
        for (size_t from = 0; from < COUNT; from++) {
            if (from != to) {
                try_dtype(h, origin, candidates[from], candidates[to]);
            }
        }
    }
}
