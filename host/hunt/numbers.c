/* Keeps indices, counts and attributes valid as the sizes change. */
#include "host/hunt/model.h"
#include "host/yaml/scalar.h"
#include "vector_isa/numerics/dtypes.h"

#include <math.h>
#include <string.h>

static bool has_word(const char *name, const char *const *words) {
    while (*words != NULL && strcasestr(name, *words) == NULL) {
        words++;
    }
    return *words != NULL;
}

/* An integer input may hold indices, unless the operator just computes on that one dtype. */
static bool may_be_indices(const model *m, const model_tensor *input) {
    static const char *const words[] = {"ind", "idx", "ids", NULL};
    const aiv_dtype dtype = input->form.dtype;
    bool is_mixed = has_word(input->operand->name, words);
    AIV_EACH(const model_tensor, other, m->tensors) {
        const bool is_data =
            other->operand != NULL ? !other->operand->host_reads_data : other->node == NULL;
        is_mixed = is_mixed || (is_data && other->form.dtype != dtype);
    }
    return is_mixed && !aiv_dtype_is_float(aiv_dtype_part(dtype)) && aiv_dtype_bits(dtype) >= 16;
}

static int64_t reach_of(const aiv_node *node) {
    double value = 0;
    int64_t reach = node != NULL && aiv_parse_number(node->text, &value) && fabs(value) < 0x1p60
                        ? (int64_t)(value < 0 ? -value : value + 1)
                        : 0;
    for (size_t i = 0; node != NULL && i < node->count; i++) {
        reach = aiv_greater(reach, reach_of(node->items[i]));
    }
    return reach;
}

/* The size that the indices need, or INT64_MAX if the case does not show it. */
static int64_t needed_size(const model_tensor *input) {
    static const char *const keys[] = {"uniform", "log_uniform", "constant", "values", NULL};
    const char *const *key = keys;
    while (*key != NULL && tree_get(input->node, *key) == NULL) {
        key++;
    }
    const bool is_elsewhere = input->operand->is_listed && tree_get(input->node, "values") == NULL;
    return *key == NULL || is_elsewhere ? INT64_MAX
                                        : aiv_greater(reach_of(tree_get(input->node, *key)),
                                                      reach_of(tree_get(input->node, "plant")));
}

/* Whether each row is a place in several axes. */
static bool holds_places(const model_tensor *input) {
    const aiv_tensor *form = &input->form;
    return form->rank > 1 && form->shape[form->rank - 1] > 1 &&
           form->shape[form->rank - 1] <= AIV_MAX_RANK;
}

/* The size whose every place the indices are drawn from, or NULL. */
static model_size *indexed_size(model *m, const model_tensor *input) {
    const aiv_node *range = tree_get(input->node, "uniform");
    int64_t low = 0;
    return range != NULL && !input->operand->is_listed && !holds_places(input) &&
                   tree_integer(range->items[0], &low) && low <= 0
               ? model_find(m, needed_size(input))
               : NULL;
}

/* Where it is not known which axis they reach into, none may get too short for them. The count of
 * the indices is free, if another size can be the one that they reach into. */
static void bound_by_indices(model *m, const model_tensor *input) {
    const int64_t needed = needed_size(input);
    const uint64_t first = m->tensors.items[0].bit;
    model_size *indexed = indexed_size(m, input);
    bool has_target = false;
    for (size_t i = 0; i < m->size_count; i++) {
        has_target =
            has_target || ((m->sizes[i].tensors & input->bit) == 0 && m->sizes[i].value >= needed);
    }
    for (size_t i = 0; i < m->size_count; i++) {
        model_size *size = &m->sizes[i];
        const bool is_count = has_target && (size->tensors & input->bit) != 0 &&
                              (input->bit == first || (size->tensors & first) == 0);
        const int64_t least = indexed != NULL || is_count ? 1 : aiv_lesser(size->value, needed);
        size->least = aiv_greater(size->least, least);
    }
    if (indexed != NULL) {
        indexed->is_indexed = true;
        indexed->is_fixed = indexed->is_fixed || aiv_dtype_bits(input->form.dtype) < 32;
    }
    model_size *depth =
        holds_places(input) ? model_find(m, input->form.shape[input->form.rank - 1]) : NULL;
    if (depth != NULL) {
        depth->is_fixed = true;
    }
    m->origin->has_indices = m->origin->has_indices || !input->operand->is_listed;
}

static void rewrite_indices(const model *m, aiv_node *node, const model_size *size) {
    int64_t value = 0;
    for (size_t i = 0; node != NULL && i < node->count; i++) {
        rewrite_indices(m, tree_item(node, i), size);
    }
    if (node == NULL || !tree_integer(node, &value) || value == 0 || value == -1) {
        return;
    }
    const char *limit = aiv_arena_printf(m->arena, value > 0 ? "%s - 1" : "-(%s)", size->text);
    node->text = value == size->value - 1 || value == -size->value
                     ? limit
                     : aiv_arena_printf(m->arena, "%s(%s, %s)", value > 0 ? "min" : "max",
                                        node->text, limit);
}

static bool is_code(const char *name) {
    static const char *const codes[] = {"type", "mode", "seed", "format", "alg", NULL};
    return has_word(name, codes);
}

static bool holds(const aiv_node *node, int64_t wanted) {
    int64_t value = 0;
    bool found = tree_integer(node, &value) && value == wanted;
    for (size_t i = 0; node != NULL && i < node->count; i++) {
        found = found || holds(node->items[i], wanted);
    }
    return found;
}

bool model_is_setting(const model *m, int64_t value) {
    const aiv_node *attrs = tree_get(m->origin->patterns.items[0], "attrs");
    bool found = false;
    for (size_t i = 0; attrs != NULL && i < attrs->count; i++) {
        found = found || (!is_code(attrs->keys[i]->text) && holds(attrs->items[i], value));
    }
    AIV_EACH(const model_tensor, input, m->tensors) {
        found = found || (input->operand != NULL && input->operand->host_reads_data &&
                          (holds(tree_get(input->node, "values"), value) ||
                           holds(tree_get(input->node, "constant"), value)));
    }
    return found && value > AIV_MAX_RANK;
}

/* A setting is an attribute, or an input that the tiling reads. One that equals a size is taken to
 * be that size. If it is small, that may be chance, so both stay as they are. */
static void visit_setting(model *m, const char *name, aiv_node *node, bool rewrites) {
    static const char *const axes[] = {"axis", "axes", "dim", "perm", NULL};
    int64_t value = 0;
    for (size_t i = 0; node != NULL && i < node->count; i++) {
        visit_setting(m, name, tree_item(node, i), rewrites);
    }
    if (node == NULL || !tree_integer(node, &value) || value < 2 || is_code(name) ||
        (value <= AIV_MAX_RANK && has_word(name, axes))) {
        return;
    }
    model_size *same = model_find(m, value);
    if (same != NULL) {
        same->is_fixed = same->is_fixed || (!rewrites && value <= AIV_MAX_RANK);
        node->text = rewrites && same->text != NULL ? same->text : node->text;
    }
    for (size_t i = 0; rewrites && (same == NULL || same->text == NULL) && i < m->size_count; i++) {
        const model_size *size = &m->sizes[i];
        const bool divides = size->value % value == 0;
        if (size->text != NULL && size->value > value) {
            model_guess(m, size, divides ? GUESS_MULTIPLE : GUESS_AT_LEAST, value,
                        aiv_arena_printf(m->arena, "the size %s is no longer %s %s, which is %jd",
                                         size->text, divides ? "a multiple of" : "at least", name,
                                         (intmax_t)value));
        }
    }
}

static void visit_attrs(model *m, const aiv_node *attrs, bool rewrites) {
    for (size_t i = 0; attrs != NULL && i < attrs->count; i++) {
        visit_setting(m, attrs->keys[i]->text, tree_item(attrs, i), rewrites);
    }
}

static void visit_input(model *m, const model_tensor *input, bool rewrites) {
    if (input->operand->host_reads_data) {
        visit_setting(m, input->operand->name, tree_get(input->node, "values"), rewrites);
        visit_setting(m, input->operand->name, tree_get(input->node, "constant"), rewrites);
        for (size_t i = 0; tree_get(input->node, "file") != NULL && i < m->size_count; i++) {
            m->sizes[i].is_on_trial = true;
        }
        return;
    }
    if (!may_be_indices(m, input)) {
        return;
    }
    const model_size *indexed = indexed_size(m, input);
    if (!rewrites) {
        bound_by_indices(m, input);
    } else if (indexed != NULL && indexed->text != NULL) {
        rewrite_indices(m, tree_get(input->node, "uniform"), indexed);
        rewrite_indices(m, tree_get(input->node, "plant"), indexed);
    }
}

static void visit_numbers(model *m, bool rewrites) {
    const aiv_node *pattern = m->origin->patterns.items[0];
    visit_attrs(m, tree_get(pattern, "attrs"), rewrites);
    visit_attrs(m, tree_get(tree_get(pattern, "reference"), "attrs"), rewrites);
    AIV_EACH(const model_tensor, tensor, m->tensors) {
        if (tensor->operand != NULL) {
            visit_input(m, tensor, rewrites);
        }
    }
}

void model_bound_by_numbers(model *m) {
    visit_numbers(m, false);
}

void model_rewrite_numbers(model *m) {
    visit_numbers(m, true);
}
