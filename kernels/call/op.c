#include "kernels/call/op.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static AIV_PRINTF_LIKE(2, 0) const
    char *formatted(op_pool pool, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const size_t size = (size_t)aiv_greater(vsnprintf(NULL, 0, format, again), 0) + 1;
    va_end(again);
    char *text = OP_NEW(pool, char, size);
    (void)vsnprintf(text, size, format, arguments);
    return text;
}

const char *op_printf(op_pool pool, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = formatted(pool, format, arguments);
    va_end(arguments);
    return text;
}

aiv_status op_refuse(op_call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    call->message = formatted(call->pool, format, arguments);
    va_end(arguments);
    return AIV_INVALID;
}

op_tensors op_members(op_tensors all, int32_t param) {
    op_tensors members = {all.items, 0};
    for (int32_t i = all.count - 1; i >= 0; i--) {
        if (all.items[i].param == param && all.items[i].tensor.present) {
            members = (op_tensors){&all.items[i], members.count + 1};
        }
    }
    return members;
}

void op_offer_shape(op_tensor *output, const aiv_tensor *form, op_shape_source source) {
    if (source > output->shape_source) {
        output->shape_source = source;
        output->tensor.rank = form->rank;
        memcpy(output->tensor.shape, form->shape, sizeof form->shape);
    }
}

/* `rest` is what follows the field's name. */
static long double *element_of(const op_field *field, const char *rest) {
    if (!field->is_array) {
        return rest[0] == '\0' ? field->values : NULL;
    }
    if (rest[0] != '[' || !isdigit((unsigned char)rest[1])) {
        return NULL;
    }
    char *end = NULL;
    const size_t index = strtoul(rest + 1, &end, 10);
    return strcmp(end, "]") == 0 && index < field->count ? &field->values[index] : NULL;
}

long double *op_field_find(const op_call *call, const char *name, const op_field **field) {
    for (size_t i = 0; i < call->field_count; i++) {
        *field = &call->fields[i];
        const size_t length = strlen((*field)->name);
        long double *value =
            strncmp(name, (*field)->name, length) == 0 ? element_of(*field, name + length) : NULL;
        if (value != NULL) {
            return value;
        }
    }
    return NULL;
}
