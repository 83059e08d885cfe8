#include "host/case/read.h"
#include "host/yaml/fields.h"
#include "host/yaml/scalar.h"

#include <string.h>

const aiv_operator *aiv_case_builtin(const aiv_case *c, aiv_error *error) {
    const char *name = c->op != NULL ? c->op : "";
    const aiv_operator *op = aiv_operator_find(name);
    if (op != NULL) {
        return op;
    }
    size_t count = 0;
    while (aiv_operator_at(count) != NULL) {
        ++count;
    }
    const char **names = AIV_NEW(c->arena, const char *, count + 1);
    for (size_t i = 0; i < count; ++i) {
        names[i] = aiv_operator_at(i)->name;
    }
    aiv_error_unknown(error, aiv_case_position(c, "op"), "operator", name, AIV_NAMES(names));
    return NULL;
}

static bool bind_name(aiv_tensor_spec *spec, const char *what, aiv_names names, aiv_error *error) {
    if (spec->name != NULL) {
        spec->index = aiv_names_find(names, spec->name);
    } else if (spec->index >= aiv_names_count(names)) {
        return aiv_fail(error, spec->at, "this is %s number %d, but the operator has only %d", what,
                        spec->index + 1, aiv_names_count(names));
    }
    if (spec->index < 0) {
        return aiv_fail_unknown(error, spec->at, what, spec->name, names);
    }
    spec->name = aiv_names_at(names, spec->index);
    return spec->index < AIV_MAX_TENSORS ||
           aiv_fail(error, spec->at, "an operator has at most %d %ss", AIV_MAX_TENSORS, what);
}

static bool bind_input(aiv_tensor_spec *spec, aiv_call *call, aiv_error *error) {
    if (!bind_name(spec, "input", AIV_NAMES(call->op->inputs), error)) {
        return false;
    }
    aiv_tensor *tensor = &call->inputs[spec->index];
    if (!aiv_case_describe_input(spec, tensor, error)) {
        return false;
    }
    const bool takes_double = call->op->inputs[spec->index].dtypes & AIV_DTYPE_BIT(AIV_FLOAT64);
    return tensor->dtype != AIV_FLOAT64 || spec->hint.has_dtype || takes_double ||
           aiv_fail(error, spec->at,
                    "%s holds float64, which the device lacks; add `dtype: float32` to convert it",
                    spec->path);
}

static bool read_attr_number(const aiv_node *node, const aiv_attr_spec *spec, double *number) {
    bool flag = false;
    if (spec->kind == AIV_ATTR_BOOL && aiv_parse_bool(node->text, &flag)) {
        *number = flag;
        return true;
    }
    return aiv_parse_number(node->text, number);
}

static bool bind_attr(const aiv_case *c, const aiv_node *value, const aiv_attr_spec *spec,
                      aiv_attr *attr, aiv_error *error) {
    const size_t count = aiv_item_count(value);
    double *numbers = AIV_NEW(c->arena, double, count);
    const bool is_scalar = value->kind == AIV_NODE_SCALAR;
    if (is_scalar && (spec->kind == AIV_ATTR_CHOICE ||
                      (spec->choices != NULL && !aiv_parse_number(value->text, numbers)))) {
        attr->word = value->text;
        return true;
    }
    for (size_t i = 0; i < count; ++i) {
        const aiv_node *item = aiv_item_at(value, i);
        if (!read_attr_number(item, spec, &numbers[i])) {
            const char *wanted = spec->kind == AIV_ATTR_CHOICE ? "one word" : "a number";
            return aiv_fail_wanted(error, item, spec->name,
                                   spec->kind == AIV_ATTR_BOOL ? "true or false" : wanted);
        }
    }
    attr->numbers = numbers;
    attr->count = (int64_t)count;
    return true;
}

/* In a TTK row, an attribute that is named after an input gives that input's values. */
static aiv_tensor_spec *input_named(const aiv_case *c, const char *name) {
    for (size_t i = 0; c->ttk_row && i < c->input_count; ++i) {
        if (strcmp(c->inputs[i].name, name) == 0) {
            return &c->inputs[i];
        }
    }
    return NULL;
}

static bool bind_pair(const aiv_case *c, const aiv_node *key, const aiv_node *value, aiv_call *call,
                      aiv_error *error) {
    const aiv_names names = AIV_NAMES(call->op->attrs);
    const int32_t index = aiv_names_find(names, key->text);
    aiv_tensor_spec *input = input_named(c, key->text);
    if (input != NULL) {
        input->planted_count = 0;
        return aiv_read_listed(input, AIV_SOURCE_VALUES, value, error);
    }
    if (index < 0) {
        return aiv_fail_unknown(error, key->at, "attribute", key->text, names);
    }
    if (index >= AIV_MAX_ATTRS) {
        return aiv_fail(error, key->at, "an operator has at most %d attributes", AIV_MAX_ATTRS);
    }
    return bind_attr(c, value, &call->op->attrs[index], &call->attrs[index], error);
}

static bool bind_attrs(const aiv_case *c, aiv_call *call, aiv_error *error) {
    const aiv_node *attrs = aiv_node_get(c->tree, "attrs");
    for (size_t i = 0; attrs != NULL && i < attrs->count; ++i) {
        if (!aiv_node_is_null(attrs->items[i]) &&
            !bind_pair(c, attrs->keys[i], attrs->items[i], call, error)) {
            return false;
        }
    }
    return true;
}

bool aiv_case_bind(aiv_case *c, const aiv_operator *op, aiv_call *call, aiv_error *error) {
    *call = (aiv_call){.op = op, .device = c->device, .limits = c->limits};
    for (size_t i = 0; i < c->input_count; ++i) {
        if (!bind_input(&c->inputs[i], call, error)) {
            return false;
        }
    }
    for (size_t i = 0; i < c->expected_count; ++i) {
        if (!bind_name(&c->expected[i], "output", AIV_NAMES(op->outputs), error)) {
            return false;
        }
    }
    return bind_attrs(c, call, error);
}

const aiv_tensor_spec *aiv_case_expectation(const aiv_case *c, int32_t output) {
    for (size_t i = 0; i < c->expected_count; ++i) {
        if (c->expected[i].index == output) {
            return &c->expected[i];
        }
    }
    return NULL;
}
