/* Reads attributes as words and numbers. Whether they suit is for the operator to say. */
#include "host/case/bind.h"
#include "host/yaml/fields.h"
#include "host/yaml/scalar.h"

#include <string.h>

typedef struct number_list {
    double *numbers;
    int64_t *integers; /* NULL once a number is no int64_t */
    size_t count;
} number_list;

static bool add_number(number_list *list, const aiv_node *node, const op_attr_spec *spec,
                       aiv_error *error) {
    bool flag = false;
    aiv_wide whole = 0;
    bool is_whole = true;
    double *number = &list->numbers[list->count];
    if (spec->kind == OP_ATTR_BOOL && aiv_parse_bool(node->text, &flag)) {
        *number = flag;
        whole = flag;
    } else if (aiv_parse_number(node->text, number)) {
        is_whole = aiv_parse_integer(node->text, &whole) && whole == (int64_t)whole;
    } else {
        const char *wanted = spec->kind == OP_ATTR_WORD ? "one word" : "a number";
        return aiv_fail_wanted(error, node, spec->name,
                               spec->kind == OP_ATTR_BOOL ? "true or false" : wanted);
    }
    list->integers = is_whole ? list->integers : NULL;
    if (list->integers != NULL) {
        list->integers[list->count] = (int64_t)whole;
    }
    ++list->count;
    return true;
}

static bool read_attr(const aiv_case *c, const aiv_node *value, const op_attr_spec *spec,
                      op_attr *attr, aiv_error *error) {
    double number = 0;
    *attr = (op_attr){.is_given = true, .is_list = value->kind == AIV_NODE_LIST};
    if (value->kind == AIV_NODE_SCALAR &&
        (spec->kind == OP_ATTR_WORD ||
         (spec->takes_words && !aiv_parse_number(value->text, &number)))) {
        attr->word = value->text;
        return true;
    }
    const bool has_rows = spec->kind == OP_ATTR_INT_ROWS;
    attr->row_count = has_rows ? aiv_item_count(value) : 1;
    size_t *row_sizes = AIV_NEW(c->arena, size_t, attr->row_count);
    attr->row_sizes = row_sizes;
    for (size_t row = 0; row < attr->row_count; ++row) {
        row_sizes[row] = aiv_item_count(has_rows ? aiv_item_at(value, row) : value);
        attr->count += row_sizes[row];
    }
    number_list list = {AIV_NEW(c->arena, double, attr->count),
                        AIV_NEW(c->arena, int64_t, attr->count), 0};
    for (size_t row = 0; row < attr->row_count; ++row) {
        const aiv_node *items = has_rows ? aiv_item_at(value, row) : value;
        for (size_t i = 0; i < row_sizes[row]; ++i) {
            if (!add_number(&list, aiv_item_at(items, i), spec, error)) {
                return false;
            }
        }
    }
    attr->numbers = list.numbers;
    attr->integers = list.integers;
    return true;
}

static bool read_pair(const aiv_case *c, const aiv_node *key, const aiv_node *value,
                      const op_attr_spec *specs, op_attr *attrs, aiv_error *error) {
    const int32_t index = aiv_names_find(AIV_NAMES(specs), key->text);
    return index >= 0 ? read_attr(c, value, &specs[index], &attrs[index], error)
                      : aiv_fail_unknown(error, key->at, "attribute", key->text, AIV_NAMES(specs));
}

bool aiv_case_read_attrs(const aiv_case *c, const aiv_node *map, const op_attr_spec *specs,
                         op_attr *attrs, aiv_error *error) {
    for (size_t i = 0; map != NULL && i < map->count; ++i) {
        if (!aiv_node_is_null(map->items[i]) &&
            !read_pair(c, map->keys[i], map->items[i], specs, attrs, error)) {
            return false;
        }
    }
    return true;
}

/* TTK takes `axis` and `axes` for each other. */
static const char *twin_of(const char *name) {
    return strcmp(name, "axes") == 0 ? "axis" : (strcmp(name, "axis") == 0 ? "axes" : name);
}

static const char *key_for_input(const aiv_node *map, const op_definition *op, const char *name) {
    const char *other = twin_of(name);
    return aiv_node_get(map, name) == NULL && aiv_names_find(AIV_NAMES(op->attrs), other) < 0
               ? other
               : name;
}

/* One value fills the tensor. A list of tensors has an entry for each member, or one for all. */
static bool give_values(aiv_tensor_spec *input, const aiv_node *values, aiv_error *error) {
    if (input->member >= 0 && values->count > 0) {
        const size_t member = values->count == 1 ? 0 : (size_t)input->member;
        if (member >= values->count) {
            return aiv_fail(error, values->at, "the attribute has no values for %s", input->name);
        }
        values = values->items[member];
    }
    while (values->kind == AIV_NODE_LIST && values->count == 1) {
        values = values->items[0];
    }
    input->planted_count = 0;
    if (values->kind == AIV_NODE_LIST && aiv_tensor_count(&input->hint.tensor) == 0) {
        return true;
    }
    if (values->kind != AIV_NODE_SCALAR) {
        return aiv_read_listed(input, AIV_SOURCE_VALUES, values, error);
    }
    input->source = AIV_SOURCE_CONSTANT;
    input->data = values;
    return aiv_read_exact(values, input->name, &input->a, error);
}

static const aiv_node *without(const aiv_case *c, const aiv_node *map, const char *key) {
    return map != NULL ? aiv_node_without(c->arena, map, (const char *const[]){key, NULL}) : NULL;
}

/* The vendor's compiler adds `_in__` to a name that Python reserves, and rows may follow it. */
static const char *declared_name(const aiv_case *c, const op_definition *op, const char *key) {
    const char *suffix = strstr(key, "_in__");
    return aiv_names_find(AIV_NAMES(op->attrs), key) >= 0 ? key
           : suffix != NULL && strcmp(suffix, "_in__") == 0
               ? aiv_arena_copy(c->arena, key, (size_t)(suffix - key))
               : twin_of(key);
}

static const aiv_node *with_declared_names(const aiv_case *c, const aiv_node *map,
                                           const op_definition *op) {
    aiv_node *renamed = aiv_node_map(c->arena, map->at, map->count);
    for (size_t i = 0; i < map->count; ++i) {
        const aiv_node *key = map->keys[i];
        const char *name = declared_name(c, op, key->text);
        const bool is_alias =
            aiv_node_find(map, name) < 0 && aiv_names_find(AIV_NAMES(op->attrs), name) >= 0;
        aiv_node_put(renamed, is_alias ? aiv_node_scalar(c->arena, key->at, name) : key,
                     map->items[i]);
    }
    return renamed;
}

/* TTK gives only the golden a key that the OpDef lacks. */
static const aiv_node *without_unknown(const aiv_case *c, const aiv_node *map, op_call *call) {
    const aiv_node *known = map;
    const char *names = NULL;
    for (size_t i = 0; i < map->count; ++i) {
        const char *key = map->keys[i]->text;
        if (aiv_names_find(AIV_NAMES(call->op->attrs), key) < 0) {
            known = without(c, known, key);
            names = names != NULL ? aiv_arena_printf(c->arena, "%s, %s", names, key) : key;
        }
    }
    if (names != NULL) {
        call->warning =
            aiv_arena_printf(c->arena, "%s has no attribute %s, so the kernel does not get it",
                             call->op->name, names);
    }
    return known;
}

/* In a TTK row, an attribute that is named after an input gives that input's values. */
bool aiv_bind_attrs(const aiv_case *c, op_call *call, aiv_error *error) {
    const op_definition *op = call->op;
    const aiv_node *written = aiv_node_get(c->tree, "attrs");
    const aiv_node *map = written;
    for (size_t i = 0; c->ttk_row && i < c->inputs.count; ++i) {
        aiv_tensor_spec *input = &c->inputs.items[i];
        const char *key = key_for_input(written, op, op->inputs[input->param].name);
        const aiv_node *values = aiv_node_get(written, key);
        if (values != NULL && !give_values(input, values, error)) {
            return false;
        }
        map = aiv_names_find(AIV_NAMES(op->attrs), key) < 0 ? without(c, map, key) : map;
    }
    if (c->ttk_row && op->descriptor == NULL && map != NULL) {
        map = without_unknown(c, with_declared_names(c, map, op), call);
    }
    call->attrs = AIV_NEW(c->arena, op_attr, (size_t)AIV_LENGTH(op->attrs));
    return aiv_case_read_attrs(c, map, op->attrs, call->attrs, error);
}
