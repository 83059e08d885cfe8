/* Makes a sweep out of an ordinary case. */
#include "host/hunt/model.h"

#include <stdlib.h>
#include <string.h>

/* A last axis of at most this often has a meaning: a point, a box, the parts of a number. */
enum { SMALL_AXIS = 4, LAST_BIT = 63 };

static const int64_t LARGEST = INT64_C(1) << 40;

model_size *model_find(model *m, int64_t value) {
    for (size_t i = 0; i < m->size_count; i++) {
        if (m->sizes[i].value == value) {
            return &m->sizes[i];
        }
    }
    return NULL;
}

void model_guess(model *m, const model_size *size, hunt_guess_kind kind, int64_t value,
                 const char *doubt) {
    const aiv_sweep *sweep = &m->origin->sweep;
    for (size_t i = 0; i < sweep->size_count; i++) {
        if (sweep->names[i] == size->text) {
            *AIV_LIST_ADD(m->arena, m->origin->guesses) = (hunt_guess){i, kind, value, doubt};
        }
    }
}

static uint64_t bit_at(size_t index) {
    return UINT64_C(1) << (index < LAST_BIT ? index : LAST_BIT);
}

static void list_given_outputs(model *m, const char *key, size_t first_bit) {
    const tree_tensors all = tree_tensors_of(m->arena, m->origin->patterns.items[0], key);
    AIV_EACH(const tree_tensor, output, all) {
        const aiv_node *shape = tree_get(output->node, "shape");
        model_tensor tensor = {output->node, .bit = bit_at(first_bit + output->entry)};
        for (size_t axis = 0; shape != NULL && axis < shape->count; axis++) {
            (void)tree_integer(shape->items[axis], &tensor.form.shape[tensor.form.rank++]);
        }
        if (shape != NULL) {
            *AIV_LIST_ADD(m->arena, m->tensors) = tensor;
        }
    }
}

static void list_tensors(model *m, const case_result *planned) {
    const tree_tensors inputs = tree_tensors_of(m->arena, m->origin->patterns.items[0], "inputs");
    size_t bits = 0;
    for (size_t i = 0; i < inputs.count && i < planned->operands.count; i++) {
        const result_operand *operand = &planned->operands.items[i];
        bits = inputs.items[i].entry + 1;
        *AIV_LIST_ADD(m->arena, m->tensors) =
            (model_tensor){inputs.items[i].node, operand->tensor, operand, bit_at(bits - 1)};
    }
    const size_t input_count = m->tensors.count;
    list_given_outputs(m, "outputs", bits);
    list_given_outputs(m, "expect", bits);
    const bool is_inferred = m->tensors.count == input_count;
    for (size_t i = 0; is_inferred && i < planned->outputs.count; i++) {
        *AIV_LIST_ADD(m->arena, m->tensors) =
            (model_tensor){.form = planned->outputs.items[i].tensor, .bit = bit_at(bits + i)};
    }
}

static bool is_blocked_format(const aiv_node *format) {
    return format != NULL &&
           (strchr(format->text, '0') != NULL || strcasestr(format->text, "fractal") != NULL);
}

static bool is_fixed_axis(const model_tensor *tensor, int32_t axis) {
    const result_operand *operand = tensor->operand;
    const int32_t from_end = tensor->form.rank - axis;
    return (operand != NULL && (operand->is_listed || operand->host_reads_data)) ||
           tree_get(tensor->node, "ori_shape") != NULL ||
           (from_end <= 2 && is_blocked_format(tree_get(tensor->node, "format")));
}

/* A size of 1 stays, since it may broadcast. */
static void add_axis(model *m, const model_tensor *tensor, int32_t axis) {
    const int64_t value = tensor->form.shape[axis];
    model_size *size = model_find(m, value);
    /* An inferred output has a size of its own only where the case asks for it by number. */
    const bool is_asked_for = tensor->operand == NULL && size == NULL && model_is_setting(m, value);
    if (size == NULL && value > 1 && (tensor->node != NULL || is_asked_for) &&
        m->size_count < MODEL_MOST_SIZES) {
        size = &m->sizes[m->size_count++];
        *size = (model_size){.value = value, .rank = tensor->form.rank, .axis = axis};
    }
    if (size == NULL) {
        return;
    }
    const bool is_setting = tensor->operand != NULL && tensor->operand->host_reads_data;
    size->tensors |= is_setting ? 0 : tensor->bit;
    size->is_in_input = size->is_in_input || tensor->operand != NULL || is_asked_for;
    size->is_fixed = size->is_fixed || is_fixed_axis(tensor, axis);
    size->is_last_and_small = size->is_last_and_small ||
                              (value <= SMALL_AXIS && axis > 0 && axis == tensor->form.rank - 1);
}

static int by_value(const void *a, const void *b) {
    const int64_t x = ((const model_size *)a)->value;
    const int64_t y = ((const model_size *)b)->value;
    return (x > y) - (x < y);
}

static void name_size(model *m, model_size *size) {
    aiv_sweep *sweep = &m->origin->sweep;
    const size_t index = sweep->size_count;
    if (size->text != NULL || size->is_fixed || size->parts != 0 || index == AIV_MAX_SWEEP_SIZES) {
        return;
    }
    size->text = aiv_arena_printf(m->arena, "S%zu", index + 1);
    sweep->size_count++;
    sweep->names[index] = size->text;
    sweep->lows[index] = tree_number(m->arena, size->least);
    sweep->highs[index] = tree_number(m->arena, aiv_greater(LARGEST, size->value));
    m->origin->start.point.sizes.of[index] = size->value;
}

static void write_sum(model *m, model_size *size) {
    AIV_EACH(const model_tensor, tensor, m->tensors) {
        if (model_is_term(size, tensor)) {
            const int64_t value = tensor->form.shape[size->axis];
            const model_size *part = model_find(m, value);
            const char *word = part != NULL && part->text != NULL
                                   ? part->text
                                   : tree_number(m->arena, value)->text;
            size->text =
                size->text != NULL ? aiv_arena_printf(m->arena, "%s + %s", size->text, word) : word;
        }
    }
}

static void write_tie(model *m, model_size *size) {
    const char *text = size->factor > 1 ? tree_number(m->arena, size->factor)->text : NULL;
    for (size_t i = 0; i < m->size_count; i++) {
        const model_size *part = &m->sizes[i];
        if ((size->parts >> i & 1) != 0) {
            const char *word =
                part->text != NULL ? part->text : tree_number(m->arena, part->value)->text;
            word =
                part->offset != 0 || part->is_sum ? aiv_arena_printf(m->arena, "(%s)", word) : word;
            text = text != NULL ? aiv_arena_printf(m->arena, "%s * %s", text, word) : word;
        }
    }
    text = size->offset != 0 ? aiv_arena_printf(m->arena, "%s + %jd", text, (intmax_t)size->offset)
                             : text;
    size->text = text != NULL && strchr(text, 'S') != NULL ? text : NULL;
}

static void add_guesses(model *m, const model_size *size) {
    const intmax_t value = size->value;
    if (size->text == NULL) {
        return;
    }
    model_guess(m, size, GUESS_AT_LEAST, 1,
                "a tensor is empty, and the caller may be meant to handle that");
    if (size->is_on_trial || size->is_last_and_small) {
        model_guess(m, size, GUESS_FIXED, size->value,
                    aiv_arena_printf(m->arena,
                                     "even a plain change of the size %s, which was %jd, fails; it "
                                     "may have to match another size or an attribute",
                                     size->text, value));
    }
    AIV_EACH(const model_tensor, output, m->tensors) {
        for (int32_t axis = 0; output->node == NULL && axis < output->form.rank; axis++) {
            const int64_t part = output->form.shape[axis];
            const int64_t parts = part > 1 && model_find(m, part) == NULL ? size->value / part : 0;
            if (parts >= 2 && parts <= 8 && parts * part == size->value) {
                model_guess(m, size, GUESS_MULTIPLE, parts,
                            aiv_arena_printf(m->arena,
                                             "an output divides the size %s by %jd, and here that "
                                             "leaves a rest",
                                             size->text, (intmax_t)parts));
            }
        }
    }
}

/* Each axis of each tensor that the case gives a shape. */
static void visit_axes(model *m, bool rewrites) {
    AIV_EACH(const model_tensor, tensor, m->tensors) {
        const aiv_node *shape = tree_get(tensor->node, "shape");
        for (size_t axis = 0; shape != NULL && axis < shape->count; axis++) {
            model_size *size = model_find(m, tensor->form.shape[axis]);
            if (size != NULL && !rewrites) {
                name_size(m, size);
            } else if (size != NULL && size->text != NULL) {
                tree_item(shape, axis)->text = size->text;
            }
        }
    }
}

void hunt_guess_sizes(aiv_arena *arena, hunt_origin *origin, const case_result *planned) {
    model m = {.arena = arena, .origin = origin};
    list_tensors(&m, planned);
    AIV_EACH(const model_tensor, tensor, m.tensors) {
        for (int32_t axis = 0; axis < tensor->form.rank; axis++) {
            add_axis(&m, tensor, axis);
        }
    }
    qsort(m.sizes, m.size_count, sizeof m.sizes[0], by_value);
    model_bound_by_numbers(&m);
    model_tie_sizes(&m);
    visit_axes(&m, false);
    for (size_t i = 0; i < m.size_count; i++) {
        name_size(&m, &m.sizes[i]);
    }
    for (size_t i = 0; i < m.size_count; i++) {
        if (m.sizes[i].is_sum) {
            write_sum(&m, &m.sizes[i]);
        } else if (m.sizes[i].parts != 0) {
            write_tie(&m, &m.sizes[i]);
        }
        add_guesses(&m, &m.sizes[i]);
    }
    visit_axes(&m, true);
    model_rewrite_numbers(&m);
}
