/* From the attributes that a caller gave to those that the user's host code reads. */
#include "kernels/ascendc/state.h"

#include <math.h>

static const char *const wanted_values[] = {
    [HOST_ATTR_BOOL] = "true or false",
    [HOST_ATTR_INT] = "one whole number that fits int64",
    [HOST_ATTR_FLOAT] = "one number that fits float32",
    [HOST_ATTR_STRING] = "text",
    [HOST_ATTR_LIST_BOOL] = "a list of true and false",
    [HOST_ATTR_LIST_INT] = "a list of whole numbers that fit int64",
    [HOST_ATTR_LIST_FLOAT] = "a list of numbers that fit float32",
    [HOST_ATTR_LIST_LIST_INT] = "a list of lists of whole numbers that fit int64"};

static bool is_list(host_attr_kind kind) {
    return kind >= HOST_ATTR_LIST_BOOL;
}

static bool suits(const op_attr *attr, op_attr_kind kind, bool takes_list) {
    if (kind == OP_ATTR_WORD || (attr->is_list && !takes_list)) {
        return attr->word != NULL;
    }
    bool fits = kind == OP_ATTR_FLOAT || attr->integers != NULL;
    for (size_t i = 0; fits && i < attr->count; i++) {
        const double number = attr->numbers[i];
        fits = kind == OP_ATTR_BOOL ? number == 0 || number == 1
                                    : isfinite((float)number) || !isfinite(number);
    }
    return fits;
}

static host_value value_of(op_pool pool, host_attr_kind kind, const op_attr *attr) {
    float *floats = OP_NEW(pool, float, attr->count + 1);
    for (size_t i = 0; i < attr->count; i++) {
        floats[i] = (float)attr->numbers[i];
    }
    const size_t count = kind == HOST_ATTR_LIST_LIST_INT ? attr->row_count : attr->count;
    return (host_value){
        kind, is_list(kind) ? count : 1, attr->integers, floats, attr->word, attr->row_sizes};
}

/* References then see what the operator sees: its defaults, and floats as float32. */
static op_attr attr_of(op_pool pool, op_attr_kind kind, const host_value *value) {
    op_attr attr = {.is_list = is_list(value->kind), .count = value->count};
    if (kind == OP_ATTR_WORD) {
        return (op_attr){.word = value->string != NULL ? value->string : ""};
    }
    if (kind == OP_ATTR_INT_ROWS) {
        attr.row_sizes = value->row_sizes;
        attr.row_count = value->count;
        attr.count = 0;
        for (size_t row = 0; row < attr.row_count; row++) {
            attr.count += attr.row_sizes[row];
        }
    }
    double *numbers = OP_NEW(pool, double, attr.count);
    for (size_t i = 0; i < attr.count; i++) {
        numbers[i] = kind == OP_ATTR_FLOAT ? (double)value->floats[i] : (double)value->ints[i];
    }
    attr.numbers = numbers;
    attr.integers = kind == OP_ATTR_FLOAT ? NULL : value->ints;
    return attr;
}

aiv_status ascendc_resolve_attrs(op_call *call) {
    const host_op_def *def = ascendc_folder_of(call)->def;
    host_value *values = OP_NEW(call->pool, host_value, def->attr_count);
    ((ascendc_state *)call->state)->attrs = values;
    for (size_t i = 0; i < def->attr_count; i++) {
        const host_attr_def *declared = &def->attrs[i];
        const host_attr_kind kind = declared->value.kind;
        op_attr *attr = &call->attrs[i];
        const bool is_given = attr->is_given;
        if (!is_given && declared->required && !declared->has_default) {
            return op_refuse(call, "%s needs the attribute %s", def->type, declared->name);
        }
        if (is_given && !suits(attr, call->op->attrs[i].kind, is_list(kind))) {
            return op_refuse(call, "attribute %s must be %s", declared->name, wanted_values[kind]);
        }
        values[i] = is_given ? value_of(call->pool, kind, attr) : declared->value;
        *attr = attr_of(call->pool, call->op->attrs[i].kind, &values[i]);
        attr->is_given = is_given;
    }
    return AIV_OK;
}
