/* TTK's data ranges and tolerances, as the keys of a case's tensors. */
#include "host/ttk/row.h"
#include "host/yaml/fields.h"
#include "host/yaml/scalar.h"
#include "vector_isa/numerics/dtypes.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { ENTRY_KEYS = 12, MOST_PLANTED_ELEMENTS = 10000000 };

static const double default_bounds[] = {-2, 2};

static aiv_node *start_entry(const ttk_row *row, const ttk_tensor *tensor) {
    aiv_node *entry = aiv_node_map(row->arena, row->at, ENTRY_KEYS);
    if (tensor->has_shape) {
        aiv_node_set(row->arena, entry, "shape",
                     ttk_integers(row, tensor->tensor.shape, tensor->tensor.rank));
    }
    if (tensor->has_dtype) {
        aiv_node_set(row->arena, entry, "dtype",
                     ttk_word(row, aiv_dtype_name(tensor->tensor.dtype)));
    }
    if (row->target.ascend_c) {
        aiv_node_set(row->arena, entry, "format", ttk_word(row, tensor->format));
        aiv_node_set(row->arena, entry, "ori_shape", tensor->ori_shape);
        aiv_node_set(row->arena, entry, "ori_format", tensor->ori_format);
    }
    return entry;
}

static const aiv_node *unwrap(const aiv_node *node) {
    while (aiv_node_is(node, AIV_NODE_LIST) && node->count == 1 && ttk_holds_lists(node)) {
        node = node->items[0];
    }
    return node;
}

/* The pair for one tensor, from a list of pairs with any spare brackets. A lone pair is given to
 * every tensor, and likewise to every member of a list. */
static bool pair_for(const ttk_row *row, ttk_column column, const ttk_tensors *tensors,
                     size_t index, const aiv_node **pair) {
    const ttk_tensor *tensor = &tensors->items[index];
    if (!ttk_parse_cell(row, column, pair)) {
        return false;
    }
    *pair = unwrap(*pair);
    if (ttk_holds_lists(*pair)) {
        *pair = unwrap(ttk_entry(*pair, ttk_is_flat(*pair, tensors) ? index : tensor->group));
    }
    if (tensor->in_list && ttk_holds_lists(*pair)) {
        *pair = ttk_entry(*pair, tensor->member);
    }
    return true;
}

static const aiv_node *member(const aiv_node *pair, size_t index) {
    return index < aiv_item_count(pair) ? ttk_entry(pair, index) : NULL;
}

/* An integer tensor takes a number as a cast would, but without wrapping. */
static double as_element(double value, aiv_dtype dtype) {
    if (aiv_dtype_is_float(aiv_dtype_part(dtype))) {
        return value;
    }
    const double whole = isnan(value) ? 0 : trunc(value) + 0.0;
    return fmin(fmax(whole, aiv_dtype_least(dtype)), aiv_dtype_greatest(dtype));
}

static void set_pair(const ttk_row *row, aiv_node *entry, const char *key, double a, double b) {
    aiv_node *pair = aiv_node_list(row->arena, row->at, 2);
    aiv_node_append(pair, ttk_number(row, a));
    aiv_node_append(pair, ttk_number(row, b));
    aiv_node_set(row->arena, entry, key, pair);
}

static void set_source(const ttk_row *row, aiv_node *entry, aiv_dtype dtype, double a, double b) {
    const double low = fmin(a, b); /* a lone NaN gives way to the other bound */
    const double high = fmax(a, b);
    const double highest = aiv_dtype_greatest(dtype);
    const double reach = fmax(-low, high);
    if (low == high || isnan(low) || low > highest || high < -highest) {
        aiv_node_set(row->arena, entry, "constant", ttk_number(row, low == high ? a : low));
    } else if (aiv_dtype_is_float(dtype) && !aiv_dtype_is_small_float(dtype) && low < 0 &&
               high > 0 && reach >= 0.99 * highest) {
        set_pair(row, entry, "signed_log_uniform", dtype == AIV_FLOAT16 ? 0x1p-14 : FLT_MIN, reach);
    } else {
        set_pair(row, entry, "uniform", low, high);
    }
}

aiv_node *ttk_input_entry(const ttk_row *row, size_t index) {
    const ttk_tensor *input = &row->inputs.items[index];
    aiv_node *entry = start_entry(row, input);
    const aiv_node *range = NULL;
    if (input->file != NULL) {
        aiv_node_set(row->arena, entry, "file", input->file);
        return entry;
    }
    if (!pair_for(row, TTK_RANGES, &row->inputs, index, &range)) {
        return NULL;
    }
    const size_t count = aiv_item_count(range) > 2 ? aiv_item_count(range) : 2;
    double *values = AIV_NEW(row->arena, double, count);
    aiv_node *planted = aiv_node_list(row->arena, row->at, count);
    for (size_t i = 0; i < count; ++i) {
        const aiv_node *given =
            i < 2 && aiv_item_count(range) == 1 ? member(range, 0) : member(range, i);
        values[i] = default_bounds[i % 2];
        bool flag = false;
        if (given != NULL && aiv_parse_bool(given->text, &flag)) {
            values[i] = flag;
        } else if (!aiv_read_number(given, "each bound in input_data_ranges", &values[i],
                                    row->error)) {
            return NULL;
        }
        values[i] = as_element(values[i], input->tensor.dtype);
        if (i < 2 || given != NULL) {
            aiv_node_append(planted, ttk_number(row, values[i]));
        }
    }
    set_source(row, entry, input->tensor.dtype, values[0], values[1]);
    const bool all_alike =
        count == 2 && strcmp(planted->items[0]->text, planted->items[1]->text) == 0;
    if (!all_alike && aiv_tensor_count(&input->tensor) <= MOST_PLANTED_ELEMENTS) {
        aiv_node_set(row->arena, entry, "plant", planted);
    }
    return entry;
}

aiv_node *ttk_output_entry(const ttk_row *row, size_t index) {
    const aiv_node *places = NULL;
    if (!ttk_parse_cell(row, TTK_IN_PLACE, &places)) {
        return NULL;
    }
    aiv_node *entry = start_entry(row, &row->outputs.items[index]);
    if (index < aiv_item_count(places)) {
        aiv_node_set(row->arena, entry, "in_place", ttk_entry(places, index));
    }
    return entry;
}

aiv_node *ttk_expect_entry(const ttk_row *row, size_t index) {
    const ttk_tensor *output = &row->outputs.items[index];
    const aiv_node *pair = NULL;
    const aiv_node *atol = NULL;
    if (!pair_for(row, TTK_TOLERANCES, &row->outputs, index, &pair) ||
        !ttk_parse_cell(row, TTK_ATOL, &atol)) {
        return NULL;
    }
    if (pair != NULL && aiv_item_count(pair) > 2) {
        aiv_error_wanted(row->error, pair, "each of precision_tolerances", "(rtol, share)");
        return NULL;
    }
    /* For Ascend C, `outputs` has the shape, which may only be the room for the result. */
    aiv_node *entry = row->target.ascend_c && output->file == NULL
                          ? aiv_node_map(row->arena, row->at, ENTRY_KEYS)
                          : start_entry(row, output);
    aiv_node_set(row->arena, entry, "file", output->file);
    aiv_node_set(row->arena, entry, "standard", ttk_word(row, "close"));
    aiv_node_set(row->arena, entry, "rtol", member(pair, 0));
    aiv_node_set(row->arena, entry, "share", member(pair, 1));
    aiv_node_set(row->arena, entry, "atol", ttk_word_for(unwrap(atol), &row->outputs, index));
    aiv_node_set(row->arena, entry, "round_expected", ttk_word(row, "true"));
    return entry;
}
