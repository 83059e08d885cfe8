/* An OpDef's lists of dtypes and formats: position i in all of them is one legal combination. */
#include "kernels/ascendc/state.h"
#include "vector_isa/numerics/names.h"

#include <string.h>
#include <strings.h>

enum { MOST_COLUMNS_SHOWN = 12 };

/* A tensor that has a say in the choice. */
typedef struct demand {
    const op_tensor *tensor;
    const host_tensor_def *def;
    bool has_dtype;
} demand;

typedef struct choice {
    op_pool pool;
    const host_bridge *bridge;
    size_t column_count;
    demand *demands;
    size_t count;
    bool ignores_formats;
} choice;

static const char *dtype_name(const host_bridge *bridge, int32_t code) {
    const host_dtype *dtype = NULL;
    for (size_t i = 0; (dtype = bridge->dtype_at(i)) != NULL && dtype->code != code;) {
        i++;
    }
    return dtype != NULL ? dtype->case_name : "an unknown dtype";
}

static const char *format_name(const host_bridge *bridge, int32_t code) {
    const char *name = bridge->format_name(code);
    return name != NULL ? name : "an unknown format";
}

int32_t ascendc_dtype_code(const host_bridge *bridge, aiv_dtype dtype) {
    const host_dtype *known = NULL;
    for (size_t i = 0; (known = bridge->dtype_at(i)) != NULL; i++) {
        if (strcmp(known->case_name, aiv_dtype_name(dtype)) == 0) {
            return known->code;
        }
    }
    return -1;
}

aiv_status ascendc_set_dtype(op_call *call, op_tensor *output, int32_t code) {
    const char *name = dtype_name(ascendc_folder_of(call)->bridge, code);
    return aiv_dtype_parse(name, &output->tensor.dtype)
               ? AIV_OK
               : op_refuse(call, "output %s would be %s, which aivsim does not have", output->name,
                           name);
}

static bool has_dtype(const choice *c, const demand *d, size_t column) {
    return !d->has_dtype ||
           d->def->dtypes[column] == ascendc_dtype_code(c->bridge, d->tensor->tensor.dtype);
}

static bool has_format(const choice *c, const demand *d, size_t column) {
    return d->tensor->format == NULL || c->ignores_formats ||
           strcasecmp(d->tensor->format, format_name(c->bridge, d->def->formats[column])) == 0;
}

static void add_demands(choice *c, op_tensors tensors, const host_tensor_def *defs, bool inputs) {
    for (int32_t i = 0; i < tensors.count; i++) {
        const op_tensor *tensor = &tensors.items[i];
        const bool says_dtype = inputs || tensor->has_dtype;
        const bool repeats = inputs && i > 0 && tensor[-1].param == tensor->param;
        if (tensor->tensor.present && tensor->param >= 0 &&
            ((says_dtype && !repeats) || tensor->format != NULL)) {
            c->demands[c->count++] = (demand){tensor, &defs[tensor->param], says_dtype};
        }
    }
}

/* Adds `item` to a list whose items each end with `separator`, unless it is there. */
static bool add_once(op_pool pool, const char **list, const char *item, const char *separator) {
    const char *entry = op_printf(pool, "%s%s", item, separator);
    const bool is_new = strncmp(*list, entry, strlen(entry)) != 0 &&
                        strstr(*list, op_printf(pool, "%s%s", separator, entry)) == NULL;
    *list = is_new ? op_printf(pool, "%s%s", *list, entry) : *list;
    return is_new;
}

/* Refuses a dtype or format that is in no column at all. */
static aiv_status check_alone(op_call *call, const choice *c, const demand *d) {
    bool dtype_found = false;
    bool format_found = false;
    const char *dtypes = "";
    const char *formats = "";
    for (size_t column = 0; column < c->column_count; column++) {
        dtype_found = dtype_found || has_dtype(c, d, column);
        format_found = format_found || has_format(c, d, column);
        (void)add_once(c->pool, &dtypes, dtype_name(c->bridge, d->def->dtypes[column]), ", ");
        (void)add_once(c->pool, &formats, format_name(c->bridge, d->def->formats[column]), ", ");
    }
    const char *known = dtype_found ? formats : dtypes;
    return dtype_found && format_found
               ? AIV_OK
               : op_refuse(
                     call, "%s is %s, but on the %s the OpDef of %s gives it only: %.*s",
                     d->tensor->name,
                     dtype_found ? d->tensor->format : aiv_dtype_name(d->tensor->tensor.dtype),
                     ascendc_folder_of(call)->chip, call->op->name, (int)strlen(known) - 2, known);
}

/* "x float16, y float32 NCHW", as a column has them or, past the last column, as the call does. */
static const char *combination(const choice *c, size_t column) {
    const bool is_asked = column == c->column_count;
    const char *text = "";
    for (size_t i = 0; i < c->count; i++) {
        const demand *d = &c->demands[i];
        text = op_printf(c->pool, "%s%s%s", text, i == 0 ? "" : ", ", d->tensor->name);
        if (d->has_dtype) {
            text = op_printf(c->pool, "%s %s", text,
                             is_asked ? aiv_dtype_name(d->tensor->tensor.dtype)
                                      : dtype_name(c->bridge, d->def->dtypes[column]));
        }
        if (d->tensor->format != NULL) {
            text = op_printf(c->pool, "%s %s", text,
                             is_asked ? d->tensor->format
                                      : format_name(c->bridge, d->def->formats[column]));
        }
    }
    return text;
}

static aiv_status refuse(op_call *call, const choice *c) {
    for (size_t i = 0; c->column_count > 0 && i < c->count; i++) {
        if (check_alone(call, c, &c->demands[i]) != AIV_OK) {
            return AIV_INVALID;
        }
    }
    const char *known = "";
    size_t column = 0;
    for (int shown = 0; column < c->column_count && shown < MOST_COLUMNS_SHOWN; column++) {
        shown += add_once(c->pool, &known, combination(c, column), "; ");
    }
    return op_refuse(call, "the OpDef of %s lacks the combination %s. It has: %.*s%s",
                     call->op->name, combination(c, c->column_count),
                     (int)aiv_greater((int64_t)strlen(known) - 2, 0), known,
                     column < c->column_count ? "; and more" : "");
}

/* The count of columns if there is none. */
static size_t first_match(const choice *c) {
    for (size_t column = 0; column < c->column_count; column++) {
        size_t met = 0;
        while (met < c->count && has_dtype(c, &c->demands[met], column) &&
               has_format(c, &c->demands[met], column)) {
            met++;
        }
        if (met == c->count) {
            return column;
        }
    }
    return c->column_count;
}

aiv_status ascendc_pick_column(op_call *call) {
    const ascendc_folder *folder = ascendc_folder_of(call);
    const size_t most = (size_t)call->inputs.count + (size_t)call->outputs.count;
    choice c = {
        call->pool, folder->bridge, folder->def->column_count, OP_NEW(call->pool, demand, most),
        0,          false};
    add_demands(&c, call->inputs, folder->def->inputs, true);
    add_demands(&c, call->outputs, folder->def->outputs, false);
    size_t column = first_match(&c);
    if (column == c.column_count && call->relabels_formats) {
        c.ignores_formats = true;
        column = first_match(&c);
    }
    if (column < c.column_count) {
        ((ascendc_state *)call->state)->column = column;
        return AIV_OK;
    }
    call->lack = OP_LACKS_SIGNATURE;
    return refuse(call, &c);
}
