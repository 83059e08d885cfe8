/* Host tensors and refusals. */
#include "aivsim/operator.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

int64_t aiv_tensor_count(const aiv_tensor *tensor) {
    if (tensor->rank < 0 || tensor->rank > AIV_MAX_RANK) {
        return -1;
    }
    /* Empty axes are left out of the limit, so that any product of axes is safe to compute. */
    const int64_t limit = (INT64_C(1) << 62) / aiv_dtype_bytes(tensor->dtype);
    int64_t product = 1;
    bool empty = false;
    for (int32_t axis = 0; axis < tensor->rank; axis++) {
        const int64_t size = tensor->shape[axis];
        empty = empty || size == 0;
        if (size < 0 || __builtin_mul_overflow(product, aiv_greater(size, 1), &product) ||
            product > limit) {
            return -1;
        }
    }
    return empty ? 0 : product;
}

bool aiv_same_shape(const aiv_tensor *a, const aiv_tensor *b) {
    return a->rank == b->rank &&
           memcmp(a->shape, b->shape, (size_t)a->rank * sizeof *a->shape) == 0;
}

aiv_shape_text aiv_shape_of(const aiv_tensor *tensor) {
    aiv_shape_text shape = {"["};
    size_t used = 1;
    for (int32_t axis = 0; axis < tensor->rank && axis < AIV_MAX_RANK; axis++) {
        used += (size_t)snprintf(shape.text + used, sizeof shape.text - used, "%s%" PRId64,
                                 axis == 0 ? "" : ", ", tensor->shape[axis]);
    }
    shape.text[used] = ']';
    return shape;
}

aiv_status aiv_refuse(aiv_call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(call->message, sizeof call->message, format, arguments);
    va_end(arguments);
    return AIV_INVALID;
}
