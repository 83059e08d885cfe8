/* Two sizes that meet in one tensor are taken to be free of each other. Any other two may be
 * related: as a gradient's size is to an input's, or a count of offsets to a count of rows. */
#include "host/hunt/model.h"

enum { MOST_FACTOR = 8, MOST_PADDING = 16 };

static bool are_apart(const model_size *a, const model_size *b) {
    return a->tensors != 0 && b->tensors != 0 && (a->tensors & b->tensors) == 0;
}

static uint64_t bit_of(const model *m, const model_size *size) {
    return UINT64_C(1) << (size - m->sizes);
}

static bool tie(model_size *size, uint64_t parts, int64_t factor, int64_t offset) {
    size->parts = parts;
    size->factor = factor;
    size->offset = offset;
    return true;
}

/* As when some axes of a tensor are flattened. */
static bool tie_to_axes(model *m, model_size *size, const aiv_tensor *form, int32_t first) {
    uint64_t parts = 0;
    int64_t product = 1;
    for (int32_t axis = first; axis < form->rank && product < size->value; axis++) {
        const model_size *part = model_find(m, form->shape[axis]);
        if (form->shape[axis] == 1) {
            continue;
        }
        if (part == NULL || !are_apart(size, part) || (parts & bit_of(m, part)) != 0 ||
            __builtin_mul_overflow(product, part->value, &product)) {
            return false;
        }
        parts |= bit_of(m, part);
    }
    return product == size->value && tie(size, parts, 1, 0);
}

static bool tie_to_product(model *m, model_size *size) {
    AIV_EACH(const model_tensor, tensor, m->tensors) {
        for (int32_t first = 0; first < tensor->form.rank; first++) {
            if (tie_to_axes(m, size, &tensor->form, first)) {
                return true;
            }
        }
    }
    return false;
}

static bool tie_to_smaller(const model *m, model_size *size, const model_size *part) {
    const int64_t factor = size->value / part->value;
    const int64_t offset = size->value - part->value;
    const bool is_same_axis = size->rank == part->rank && size->axis == part->axis;
    if (factor <= MOST_FACTOR && factor * part->value == size->value) {
        return tie(size, bit_of(m, part), factor, 0);
    }
    /* That a table is a little longer than the list of its indices is chance. */
    return !size->is_indexed && (offset == 1 || (is_same_axis && offset <= MOST_PADDING)) &&
           tie(size, bit_of(m, part), 1, offset);
}

/* As when tensors are joined. */
static bool tie_to_sum(model *m, model_size *size) {
    uint64_t parts = 0;
    int64_t rest = size->value;
    AIV_EACH(const model_tensor, tensor, m->tensors) {
        if (rest >= 0 && model_is_term(size, tensor)) {
            const model_size *part = model_find(m, tensor->form.shape[size->axis]);
            parts |= part != NULL ? bit_of(m, part) : 0;
            rest -= tensor->form.shape[size->axis];
        }
    }
    size->is_sum = !size->is_in_input && rest == 0;
    return size->is_sum && tie(size, parts, 1, 0);
}

static void find_tie(model *m, model_size *size) {
    if (tie_to_sum(m, size) || tie_to_product(m, size)) {
        return;
    }
    for (size_t i = (size_t)(size - m->sizes); i-- > 0;) {
        const model_size *part = &m->sizes[i];
        if (!part->is_fixed && are_apart(size, part) && tie_to_smaller(m, size, part)) {
            return;
        }
    }
}

/* What holds of a tied size must be kept by its parts, which come before it. */
static void pass_on(model *m, const model_size *size) {
    const bool is_product = (size->parts & (size->parts - 1)) != 0;
    for (size_t i = 0; i < m->size_count; i++) {
        model_size *part = &m->sizes[i];
        if ((size->parts >> i & 1) != 0) {
            const int64_t least =
                aiv_ceil_div(aiv_greater(size->least - size->offset, 0), size->factor);
            part->least = aiv_greater(part->least, is_product && least > 1 ? part->value : least);
            part->is_fixed = part->is_fixed || size->is_fixed;
            part->is_in_input = part->is_in_input || size->is_in_input;
            part->is_on_trial = true;
        }
    }
}

void model_tie_sizes(model *m) {
    bool has_unexplained_output = false;
    for (size_t i = 0; i < m->size_count; i++) {
        find_tie(m, &m->sizes[i]);
    }
    for (size_t i = m->size_count; i-- > 0;) {
        model_size *size = &m->sizes[i];
        pass_on(m, size);
        if (!size->is_in_input && size->parts == 0) {
            size->is_fixed = true;
            has_unexplained_output = true;
        }
    }
    for (size_t i = 0; i < m->size_count; i++) {
        model_size *size = &m->sizes[i];
        for (size_t k = 0; k < m->size_count; k++) {
            size->is_on_trial =
                size->is_on_trial || has_unexplained_output || are_apart(size, &m->sizes[k]);
        }
    }
}
