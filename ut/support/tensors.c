#include "ut/support/tensors.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t bytes_of(const aiv_tensor *tensor) {
    return (size_t)(aiv_tensor_count(tensor) * aiv_dtype_bytes(tensor->dtype));
}

aiv_tensor ut_zeros(aiv_tensor like) {
    cr_assert_geq(aiv_tensor_count(&like), 0, "no tensor has shape %s", aiv_shape_of(&like).text);
    like.data = calloc(bytes_of(&like) > 0 ? bytes_of(&like) : 1, 1);
    if (like.data == NULL) {
        abort();
    }
    return like;
}

aiv_tensor ut_random(ut_rng *rng, aiv_tensor like, double low, double high) {
    const aiv_tensor tensor = ut_zeros(like);
    const int64_t count = aiv_tensor_count(&tensor);
    for (int64_t i = 0; i < count; i++) {
        aiv_store(tensor.dtype, tensor.data, i, ut_uniform(rng, low, high));
    }
    return tensor;
}

aiv_tensor ut_copy(aiv_tensor like) {
    const aiv_tensor copy = ut_zeros(like);
    memcpy(copy.data, like.data, bytes_of(&like));
    return copy;
}

/* Moves the first `moved` axes after the batch to the end. */
static aiv_tensor rotate_axes(aiv_tensor from, int32_t moved) {
    aiv_tensor to = ut_zeros(from);
    int64_t rows = 1;
    int64_t columns = 1;
    for (int32_t axis = 0; axis < from.rank - 1; axis++) {
        to.shape[1 + axis] = from.shape[1 + (axis + moved) % (from.rank - 1)];
        *(axis < moved ? &rows : &columns) *= from.shape[1 + axis];
    }
    const int64_t size = aiv_dtype_bytes(from.dtype);
    const int64_t plane = rows * columns;
    for (int64_t i = 0; i < from.shape[0] * plane; i++) {
        const int64_t place = i - i % plane + i % columns * rows + i % plane / columns;
        memcpy((char *)to.data + place * size, (const char *)from.data + i * size, (size_t)size);
    }
    return to;
}

aiv_tensor ut_channels_last(aiv_tensor first) {
    return rotate_axes(first, 1);
}

aiv_tensor ut_channels_first(aiv_tensor last) {
    return rotate_axes(last, last.rank - 2);
}

ut_dot_product ut_dot(aiv_tensor a, aiv_tensor b) {
    const int64_t count = aiv_tensor_count(&a);
    cr_assert_eq(count, aiv_tensor_count(&b), "no dot product of %s and %s", aiv_shape_of(&a).text,
                 aiv_shape_of(&b).text);
    ut_dot_product dot = {0, 0};
    for (int64_t i = 0; i < count; i++) {
        const double term = aiv_tensor_get(&a, i) * aiv_tensor_get(&b, i);
        dot.value += term;
        dot.magnitude += fabs(term);
    }
    return dot;
}

bool ut_identical(aiv_tensor a, aiv_tensor b) {
    return a.dtype == b.dtype && a.rank == b.rank &&
           memcmp(a.shape, b.shape, (size_t)a.rank * sizeof a.shape[0]) == 0 &&
           memcmp(a.data, b.data, bytes_of(&a)) == 0;
}
