/* The built-in operators. Each line names a descriptor, `const aiv_operator aiv_op_NAME`. */
#include "aivsim/operator.h"

#include <string.h>

/* clang-format off */
#define OPERATORS(X) \
    /* elementwise */ \
    X(div) \
    X(sqrt) \
    X(rsqrt) \
    X(reciprocal) \
    X(exp) \
    X(ln) \
    X(cast) \
    \
    /* sync_batch_norm */ \
    X(sync_batch_norm_gather_stats_fused) \
    X(sync_batch_norm_gather_stats) \
    X(sync_batch_norm) \
    X(sync_batch_norm_grad) \
    \
    /* max_pool3d */ \
    X(max_pool3d) \
    X(max_pool3d_grad) \
    \
    /* interpolate */ \
    X(interpolate) \
    X(interpolate_grad) \
    \
    /* grid_sample */ \
    X(grid_sample) \
    X(grid_sample_grad) \
    \
    /* conv2d_transpose */ \
    X(conv2d_transpose) \
    X(conv2d_transpose_grad)

/* clang-format on */

#define DECLARE(name) extern const aiv_operator aiv_op_##name;
#define ADDRESS(name) &aiv_op_##name,

OPERATORS(DECLARE)
static const aiv_operator *const operators[] = {OPERATORS(ADDRESS) NULL};

const aiv_operator *aiv_operator_at(size_t index) {
    return index < sizeof operators / sizeof operators[0] ? operators[index] : NULL;
}

const aiv_operator *aiv_operator_find(const char *name) {
    const aiv_operator *const *op = operators;
    while (*op != NULL && strcmp((*op)->name, name) != 0) {
        op++;
    }
    return *op;
}
