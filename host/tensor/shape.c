#include "host/tensor/shape.h"

#include "host/yaml/fields.h"

#include <string.h>

#define MOST_ELEMENTS (INT64_C(1) << 59)

bool aiv_read_shape(const aiv_node *node, aiv_tensor *tensor, aiv_error *error) {
    const size_t rank = aiv_item_count(node);
    if (rank > AIV_MAX_RANK) {
        return aiv_fail(error, node->at, "a rank of %zu passes the limit of %d axes", rank,
                        AIV_MAX_RANK);
    }
    if (node->text[0] == '(' || strchr(node->text, ',') != NULL) {
        return aiv_fail_wanted(error, node, "shape", "a list in square brackets");
    }
    tensor->rank = (int32_t)rank;
    int64_t product = 1; /* of the axes that are not empty, so that strides cannot overflow */
    for (size_t axis = 0; axis < rank; ++axis) {
        int64_t *size = &tensor->shape[axis];
        if (!aiv_read_integer(aiv_item_at(node, axis), "each size in a shape", 0, INT64_MAX, size,
                              error)) {
            return false;
        }
        if (*size > MOST_ELEMENTS / product) {
            return aiv_fail(error, node->at,
                            "the shape is too large: it passes the limit of 2^59 elements");
        }
        product *= aiv_greater(*size, 1);
    }
    return true;
}
