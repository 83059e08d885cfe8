/* A row's tensors. A list of tensors becomes its members, each with the list's `group`. */
#include "host/tensor/memory.h"
#include "host/tensor/shape.h"
#include "host/ttk/row.h"
#include "host/yaml/fields.h"
#include "vector_isa/numerics/names.h"

#include <stdlib.h>
#include <string.h>

/* The columns of one side, from that of its shapes on. */
enum { SHAPES, DTYPES, FORMATS, FILES, ORI_SHAPES, ORI_FORMATS, KINDS };

bool ttk_holds_lists(const aiv_node *node) {
    for (size_t i = 0; node != NULL && i < node->count; ++i) {
        if (node->items[i]->kind == AIV_NODE_LIST) {
            return true;
        }
    }
    return false;
}

bool ttk_is_flat(const aiv_node *list, const ttk_tensors *tensors) {
    return aiv_item_count(list) == tensors->count && tensors->count != tensors->group_count;
}

const aiv_node *ttk_word_for(const aiv_node *list, const ttk_tensors *tensors, size_t index) {
    const ttk_tensor *tensor = &tensors->items[index];
    const aiv_node *entry = ttk_entry(list, ttk_is_flat(list, tensors) ? index : tensor->group);
    return aiv_node_is(entry, AIV_NODE_LIST) ? ttk_entry(entry, tensor->member) : entry;
}

static bool is_bare_shape(const aiv_node *shapes) {
    return shapes->kind == AIV_NODE_SCALAR ||
           (shapes->count > 0 && shapes->items[0]->kind == AIV_NODE_SCALAR &&
            !aiv_node_is_null(shapes->items[0]) && !ttk_holds_lists(shapes));
}

static void add_tensor(const ttk_row *row, ttk_tensors *tensors, const aiv_node *shape,
                       size_t member, bool in_list) {
    tensors->group_count += member == 0;
    *AIV_LIST_ADD(row->arena, *tensors) =
        (ttk_tensor){.shape = aiv_node_is_null(shape) ? NULL : shape,
                     .group = tensors->group_count - 1,
                     .member = member,
                     .in_list = in_list};
}

static void lay_out(const ttk_row *row, const aiv_node *shapes, ttk_tensors *tensors) {
    if (shapes != NULL && is_bare_shape(shapes)) {
        add_tensor(row, tensors, shapes, 0, false);
        return;
    }
    for (size_t i = 0; shapes != NULL && i < shapes->count; ++i) {
        const aiv_node *entry = shapes->items[i];
        const bool is_list = ttk_holds_lists(entry);
        for (size_t member = 0; member < (is_list ? entry->count : 1); ++member) {
            add_tensor(row, tensors, is_list ? entry->items[member] : entry, member, is_list);
        }
    }
}

/* Older files list every member as an input, and give the sizes of the lists apart. */
static bool regroup_inputs(ttk_row *row) {
    ttk_tensors *inputs = &row->inputs;
    const aiv_node *sizes = NULL;
    if (!ttk_parse_cell(row, TTK_LIST_SIZES, &sizes)) {
        return false;
    }
    if (aiv_item_count(sizes) == 0 || inputs->group_count != inputs->count) {
        return true;
    }
    inputs->group_count = 0;
    for (size_t i = 0; i < inputs->count; ++inputs->group_count) {
        const size_t group = inputs->group_count;
        int64_t size = 0;
        if (group < aiv_item_count(sizes) &&
            !aiv_read_integer(ttk_entry(sizes, group), ttk_column_names[TTK_LIST_SIZES], 0,
                              (int64_t)(inputs->count - i), &size, row->error)) {
            return false;
        }
        for (size_t member = 0; member < (size_t)aiv_greater(size, 1); ++member, ++i) {
            inputs->items[i].group = group;
            inputs->items[i].member = member;
            inputs->items[i].in_list = size > 1;
        }
    }
    return true;
}

static bool broadcast_inputs(const ttk_row *row, aiv_tensor *result) {
    AIV_EACH(const ttk_tensor, input, row->inputs) {
        result->rank = (int32_t)aiv_greater(result->rank, input->tensor.rank);
    }
    for (int32_t back = 1; back <= result->rank; ++back) {
        int64_t *size = &result->shape[result->rank - back];
        *size = 1;
        AIV_EACH(const ttk_tensor, input, row->inputs) {
            const int32_t axis = input->tensor.rank - back;
            const int64_t own = axis >= 0 ? input->tensor.shape[axis] : 1;
            if (own != 1 && *size != 1 && own != *size) {
                return aiv_fail(row->error, row->at, "ELEWISE needs inputs that broadcast");
            }
            *size = own != 1 ? own : *size;
        }
    }
    return true;
}

static bool read_shape(const ttk_row *row, bool is_output, ttk_tensor *tensor) {
    const aiv_node *shape = tensor->shape;
    for (size_t axis = 0; is_output && axis < shape->count; ++axis) {
        if (shape->items[axis]->text[0] == '-') {
            return true; /* known only after the run */
        }
    }
    tensor->has_shape = true;
    return is_output && strcmp(shape->text, "ELEWISE") == 0
               ? broadcast_inputs(row, &tensor->tensor)
               : aiv_read_shape(shape, &tensor->tensor, row->error);
}

static bool read_dtype(ttk_row *row, const aiv_node *dtype, ttk_tensor *tensor) {
    const char *name = NULL;
    tensor->has_dtype = dtype != NULL;
    return aiv_read_text(dtype, "a dtype", &name, row->error) &&
           (dtype == NULL || aiv_dtype_parse(name, &tensor->tensor.dtype) ||
            ttk_skip(row, "the dtype %s is not supported", name));
}

/* Many published rows get these wrong, so a cell that does not fit the tensors is passed over. */
static void read_originals(const ttk_row *row, const aiv_node *const *cells, ttk_tensors *tensors) {
    ttk_tensors originals = {0};
    lay_out(row, cells[ORI_SHAPES], &originals);
    for (size_t i = 0; i < tensors->count; ++i) {
        ttk_tensor *tensor = &tensors->items[i];
        const aiv_node *format = ttk_word_for(cells[ORI_FORMATS], tensors, i);
        const aiv_node *shape = originals.count == tensors->count ? originals.items[i].shape : NULL;
        aiv_tensor original = {0};
        aiv_error unused;
        if (shape != NULL && aiv_read_shape(shape, &original, &unused) &&
            !aiv_same_shape(&original, &tensor->tensor)) {
            tensor->ori_shape = shape;
        }
        if (format != NULL && format->text[0] != '\0' &&
            strcmp(format->text, tensor->format) != 0) {
            tensor->ori_format = format;
        }
    }
}

static bool read_tensor(ttk_row *row, const aiv_node *const *cells, ttk_tensors *tensors,
                        size_t i) {
    const bool is_output = tensors == &row->outputs;
    ttk_tensor *tensor = &tensors->items[i];
    const aiv_node *format = ttk_word_for(cells[FORMATS], tensors, i);
    tensor->tensor.present = tensor->shape != NULL;
    tensor->format = format != NULL && format->text[0] != '\0' ? format->text : "ND";
    if (tensor->group < aiv_item_count(cells[FILES])) {
        tensor->file = ttk_word_for(cells[FILES], tensors, i);
    }
    if (tensor->in_list && !row->target.ascend_c) {
        return ttk_skip(row, "lists of tensors are not supported");
    }
    return tensor->shape == NULL ||
           (read_shape(row, is_output, tensor) &&
            read_dtype(row, ttk_word_for(cells[DTYPES], tensors, i), tensor) &&
            (is_output || tensor->has_dtype ||
             aiv_fail(row->error, row->at, "input_dtypes has no entry for input %zu", i + 1)));
}

/* A bare ELEWISE stands for as many outputs as there are dtypes. */
static void repeat_elementwise(ttk_row *row, const aiv_node *const *cells) {
    const bool is_bare = cells[SHAPES] != NULL && strcmp(cells[SHAPES]->text, "ELEWISE") == 0;
    while (is_bare && row->outputs.count < aiv_item_count(cells[DTYPES])) {
        add_tensor(row, &row->outputs, cells[SHAPES], 0, false);
    }
}

static bool lists_index(const aiv_node *indexes, size_t index) {
    bool found = false;
    for (size_t i = 0; i < aiv_item_count(indexes); ++i) {
        const char *text = aiv_item_at(indexes, i)->text;
        found = found || (text[0] != '\0' && strtoul(text, NULL, 10) == index);
    }
    return found;
}

/* Older files leave the const inputs out of the static columns. The dynamic ones have them all. */
static bool restore_const_inputs(const ttk_row *row, const aiv_node **cells) {
    const aiv_node *indexes = NULL;
    const aiv_node *all = NULL;
    if (row->cells[TTK_CONST_INDEXES] == NULL || row->cells[TTK_DYNAMIC_SHAPES] == NULL) {
        return true;
    }
    if (!ttk_parse_cell(row, TTK_CONST_INDEXES, &indexes) ||
        !ttk_parse_cell(row, TTK_DYNAMIC_SHAPES, &all)) {
        return false;
    }
    const size_t given = aiv_item_count(cells[SHAPES]);
    if (aiv_item_count(indexes) == 0 || aiv_item_count(all) != given + aiv_item_count(indexes)) {
        return true;
    }
    aiv_node *shapes = aiv_node_list(row->arena, row->at, aiv_item_count(all));
    for (size_t i = 0, next = 0; i < aiv_item_count(all); ++i) {
        const bool is_const = lists_index(indexes, i) || next == given;
        aiv_node_append(shapes,
                        is_const ? aiv_item_at(all, i) : aiv_item_at(cells[SHAPES], next++));
    }
    cells[SHAPES] = shapes;
    cells[ORI_SHAPES] = cells[ORI_FORMATS] = NULL;
    return ttk_parse_cell(row, TTK_DYNAMIC_DTYPES, &cells[DTYPES]) &&
           ttk_parse_cell(row, TTK_DYNAMIC_FORMATS, &cells[FORMATS]);
}

bool ttk_read_tensors(ttk_row *row, ttk_column first, ttk_tensors *tensors) {
    const aiv_node *cells[KINDS] = {0};
    for (unsigned kind = 0; kind < (row->target.ascend_c ? KINDS : ORI_SHAPES); ++kind) {
        if (!ttk_parse_cell(row, (ttk_column)(first + kind), &cells[kind]) && kind < ORI_SHAPES) {
            return false;
        }
    }
    if (tensors == &row->inputs && row->target.ascend_c && !restore_const_inputs(row, cells)) {
        return false;
    }
    lay_out(row, cells[SHAPES], tensors);
    if (tensors == &row->outputs) {
        repeat_elementwise(row, cells);
    } else if (!regroup_inputs(row)) {
        return false;
    }
    if (tensors->group_count > AIV_MAX_TENSORS && !row->target.ascend_c) {
        return ttk_skip(row, "the row has more than %d inputs or outputs", AIV_MAX_TENSORS);
    }
    for (size_t i = 0; i < tensors->count; ++i) {
        if (!read_tensor(row, cells, tensors, i)) {
            return false;
        }
    }
    read_originals(row, cells, tensors);
    return tensors->count > 0 || (row->target.ascend_c && row->cells[first] != NULL) ||
           aiv_fail(row->error, row->at, "the row has no %s", ttk_column_names[first]);
}
