#include "host/ttk/row.h"

#include "host/yaml/fields.h"
#include "host/yaml/python.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char *const ttk_column_names[] = {"testcase_name",
                                        "op_name",
                                        "input_shapes",
                                        "input_dtypes",
                                        "input_formats",
                                        "manual_input_binaries",
                                        "input_ori_shapes",
                                        "input_ori_formats",
                                        "output_shapes",
                                        "output_dtypes",
                                        "output_formats",
                                        "manual_golden_binaries",
                                        "output_ori_shapes",
                                        "output_ori_formats",
                                        "attributes",
                                        "input_data_ranges",
                                        "precision_tolerances",
                                        "absolute_precision",
                                        "is_enabled",
                                        "soc_series",
                                        "output_inplace_indexes",
                                        "input_as_list_distribution",
                                        "other_compilation_params",
                                        "const_input_indexes",
                                        "dyn_inputs",
                                        "dyn_input_dtypes",
                                        "dyn_input_formats",
                                        NULL};

const char *const ttk_older_names[TTK_COLUMN_COUNT] = {
    [TTK_INPUT_SHAPES] = "stc_inputs",
    [TTK_INPUT_DTYPES] = "stc_input_dtypes",
    [TTK_INPUT_FORMATS] = "stc_input_formats",
    [TTK_INPUT_FILES] = "manual_input_data_binaries",
    [TTK_INPUT_ORI_SHAPES] = "stc_ori_inputs",
    [TTK_INPUT_ORI_FORMATS] = "stc_input_ori_formats",
    [TTK_OUTPUT_SHAPES] = "stc_outputs",
    [TTK_OUTPUT_FILES] = "manual_output_data_binaries",
    [TTK_OUTPUT_ORI_SHAPES] = "stc_ori_outputs",
    [TTK_ATTRIBUTES] = "other_runtime_params",
    [TTK_LIST_SIZES] = "stc_input_as_list_distribution"};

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
    const bool is_empty_dict = aiv_node_is(parsed, AIV_NODE_MAP) && parsed->count == 0;
    *value = aiv_node_is_null(parsed) || is_empty_dict ? NULL : parsed;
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

static bool read_dict(const ttk_row *row, ttk_column column, const aiv_node **dict) {
    return ttk_parse_cell(row, column, dict) &&
           (aiv_item_count(*dict) == 0 || aiv_node_is(*dict, AIV_NODE_MAP) ||
            aiv_fail_wanted(row->error, *dict, "attributes", "a dict"));
}

static size_t pair_count(const aiv_node *dict) {
    return dict != NULL ? dict->count : 0;
}

static void add_attributes(ttk_row *row, const aiv_node *dict) {
    for (size_t i = 0; i < pair_count(dict); ++i) {
        const char *key = dict->keys[i]->text;
        if (strspn(key, "@!#") == 0 && strcmp(key, "dynamic_shape") != 0 &&
            !aiv_node_is_null(dict->items[i])) {
            aiv_node_put(row->attributes, dict->keys[i], dict->items[i]);
        }
    }
}

static bool read_attributes(ttk_row *row) {
    const aiv_node *own = NULL;
    const aiv_node *more = NULL;
    if (!read_dict(row, TTK_ATTRIBUTES, &own) || !read_dict(row, TTK_MORE_ATTRIBUTES, &more)) {
        return false;
    }
    row->attributes = aiv_node_map(row->arena, row->at, pair_count(own) + pair_count(more));
    add_attributes(row, more);
    add_attributes(row, own);
    return true;
}

bool ttk_read_operands(ttk_row *row) {
    return ttk_read_tensors(row, TTK_INPUT_SHAPES, &row->inputs) &&
           ttk_read_tensors(row, TTK_OUTPUT_SHAPES, &row->outputs) && read_attributes(row);
}
