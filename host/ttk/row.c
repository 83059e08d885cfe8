#include "host/ttk/row.h"

#include "host/tensor/memory.h"
#include "host/tensor/shape.h"
#include "host/yaml/fields.h"
#include "host/yaml/python.h"
#include "vector_isa/numerics/names.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char *const ttk_column_names[] = {"testcase_name",
                                        "op_name",
                                        "input_shapes",
                                        "input_dtypes",
                                        "input_formats",
                                        "manual_input_binaries",
                                        "output_shapes",
                                        "output_dtypes",
                                        "output_formats",
                                        "manual_golden_binaries",
                                        "attributes",
                                        "input_data_ranges",
                                        "precision_tolerances",
                                        "absolute_precision",
                                        "is_enabled",
                                        "soc_series",
                                        NULL};

aiv_node *ttk_word(const ttk_row *row, const char *text) {
    return aiv_node_scalar(row->arena, row->at, text);
}

/* With the fewest digits that give the same value back. */
aiv_node *ttk_number(const ttk_row *row, double value) {
    const char *text = aiv_arena_printf(row->arena, "%.15g", value);
    return ttk_word(
        row, strtod(text, NULL) == value ? text : aiv_arena_printf(row->arena, "%.17g", value));
}

aiv_node *ttk_integers(const ttk_row *row, const int64_t *values, int32_t count) {
    aiv_node *list = aiv_node_list(row->arena, row->at, (size_t)count);
    for (int32_t i = 0; i < count; ++i) {
        aiv_node_append(list, ttk_word(row, aiv_arena_printf(row->arena, "%" PRId64, values[i])));
    }
    return list;
}

/* A spreadsheet in many languages saves 0.001 as 0,001, which Python would take for a pair. */
static const char *with_decimal_point(aiv_arena *arena, const char *text) {
    const size_t whole = strspn(text, "0123456789");
    if (whole == 0 || text[whole] != ',') {
        return text;
    }
    const char *rest = text + whole + 1;
    return rest[0] != '\0' && rest[strspn(rest, "0123456789eE+-")] == '\0'
               ? aiv_arena_printf(arena, "%.*s.%s", (int)whole, text, rest)
               : text;
}

bool ttk_parse_cell(const ttk_row *row, ttk_column column, const aiv_node **value) {
    const aiv_node *cell = row->cells[column];
    *value = NULL;
    if (cell == NULL) {
        return true;
    }
    const bool is_number = column == TTK_ATOL || column == TTK_ENABLED;
    const char *text = is_number ? with_decimal_point(row->arena, cell->text) : cell->text;
    const aiv_node *parsed =
        aiv_python_parse(row->arena, text, cell->at, ttk_column_names[column], row->error);
    *value = aiv_node_is_null(parsed) ? NULL : parsed;
    return parsed != NULL && aiv_check_no_repeats(parsed, row->error);
}

const aiv_node *ttk_entry(const aiv_node *list, size_t index) {
    const size_t count = aiv_item_count(list);
    index = count == 1 ? 0 : index;
    return index >= count || aiv_node_is_null(aiv_item_at(list, index)) ? NULL
                                                                        : aiv_item_at(list, index);
}

/* The 910_93 series has the 910B's vector core, and 910_95 is the 950's earlier name. */
static bool names_chip(const char *series, aiv_arch arch) {
    return arch == AIV_ARCH_3510
               ? strstr(series, "950") != NULL || strstr(series, "910_95") != NULL
               : strcasestr(series, "910b") != NULL || strstr(series, "910_93") != NULL;
}

bool ttk_check_wanted(ttk_row *row, aiv_arch arch) {
    const aiv_node *flag = NULL;
    const aiv_node *series = NULL;
    bool enabled = true;
    if (!ttk_parse_cell(row, TTK_ENABLED, &flag) ||
        !aiv_read_bool(flag, ttk_column_names[TTK_ENABLED], &enabled, row->error) ||
        !ttk_parse_cell(row, TTK_SOC_SERIES, &series)) {
        return false;
    }
    bool has_list = false;
    bool listed = false;
    bool excluded = false;
    for (size_t i = 0; i < aiv_item_count(series); ++i) {
        const char *name = aiv_item_at(series, i)->text;
        has_list |= name[0] != '-' && name[0] != '\0';
        *(name[0] == '-' ? &excluded : &listed) |= names_chip(name, arch);
    }
    if (!enabled) {
        return ttk_skip(row, "the row is disabled by is_enabled");
    }
    return (!excluded && (listed || !has_list)) ||
           ttk_skip(row, "soc_series leaves this device out");
}

static bool read_shape(ttk_row *row, const aiv_node *shape, bool is_output, ttk_tensor *tensor) {
    for (size_t axis = 0; axis < shape->count; ++axis) {
        if (shape->items[axis]->kind == AIV_NODE_LIST) {
            return ttk_skip(row, "lists of tensors are not supported");
        }
        if (is_output && shape->items[axis]->text[0] == '-') {
            return true; /* known only after the run */
        }
    }
    tensor->has_shape = true;
    return aiv_read_shape(shape, &tensor->tensor, row->error);
}

static bool read_dtype(ttk_row *row, const aiv_node *dtype, ttk_tensor *tensor) {
    const char *name = NULL;
    tensor->has_dtype = dtype != NULL;
    return aiv_read_text(dtype, "a dtype", &name, row->error) &&
           (dtype == NULL ||
            (aiv_dtype_parse(name, &tensor->tensor.dtype) &&
             aiv_tensor_can_hold(tensor->tensor.dtype)) ||
            ttk_skip(row, "the dtype %s is not supported", name));
}

static bool is_bare_shape(const aiv_node *shapes) {
    return shapes->kind == AIV_NODE_SCALAR ||
           (shapes->count > 0 && shapes->items[0]->kind == AIV_NODE_SCALAR &&
            !aiv_node_is_null(shapes->items[0]));
}

/* `first` is the column of the shapes. */
static bool read_tensors(ttk_row *row, ttk_column first, ttk_tensors *tensors) {
    enum { SHAPES, DTYPES, FORMATS, FILES, KINDS };
    const aiv_node *cells[KINDS];
    for (unsigned kind = 0; kind < KINDS; ++kind) {
        if (!ttk_parse_cell(row, (ttk_column)(first + kind), &cells[kind])) {
            return false;
        }
    }
    const bool is_output = first == TTK_OUTPUT_SHAPES;
    const bool bare = cells[SHAPES] != NULL && is_bare_shape(cells[SHAPES]);
    tensors->count = bare ? 1 : aiv_item_count(cells[SHAPES]);
    if (tensors->count > AIV_MAX_TENSORS) {
        return ttk_skip(row, "the row has more than %d inputs or outputs", AIV_MAX_TENSORS);
    }
    for (size_t i = 0; i < tensors->count; ++i) {
        ttk_tensor *tensor = &tensors->items[i];
        const aiv_node *shape = bare ? cells[SHAPES] : ttk_entry(cells[SHAPES], i);
        const aiv_node *format = ttk_entry(cells[FORMATS], i);
        tensor->tensor.present = shape != NULL;
        tensor->format = format != NULL ? format->text : "ND";
        tensor->file = i < aiv_item_count(cells[FILES]) ? ttk_entry(cells[FILES], i) : NULL;
        if (shape != NULL && (!read_shape(row, shape, is_output, tensor) ||
                              !read_dtype(row, ttk_entry(cells[DTYPES], i), tensor))) {
            return false;
        }
        if (shape != NULL && !is_output && !tensor->has_dtype) {
            return aiv_fail(row->error, row->at, "input_dtypes has no entry for input %zu", i + 1);
        }
    }
    return tensors->count > 0 ||
           aiv_fail(row->error, row->at, "the row has no %s", ttk_column_names[first]);
}

static bool read_attributes(ttk_row *row) {
    const aiv_node *all = NULL;
    if (!ttk_parse_cell(row, TTK_ATTRIBUTES, &all)) {
        return false;
    }
    if (all != NULL && aiv_item_count(all) > 0 && all->kind != AIV_NODE_MAP) {
        return aiv_fail_wanted(row->error, all, "attributes", "a dict");
    }
    row->attributes = aiv_node_map(row->arena, row->at, all != NULL ? all->count : 0);
    for (size_t i = 0; all != NULL && i < all->count; ++i) {
        const char *key = all->keys[i]->text;
        if (key[0] != '@' && strcmp(key, "dynamic_shape") != 0 &&
            !aiv_node_is_null(all->items[i])) {
            aiv_node_put(row->attributes, all->keys[i], all->items[i]);
        }
    }
    return true;
}

bool ttk_read_operands(ttk_row *row) {
    return read_tensors(row, TTK_INPUT_SHAPES, &row->inputs) &&
           read_tensors(row, TTK_OUTPUT_SHAPES, &row->outputs) && read_attributes(row);
}
