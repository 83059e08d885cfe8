/* Host tensors for tests. Whoever gets one frees its `data`, or hands it to ut_input. */
#ifndef UT_SUPPORT_TENSORS_H
#define UT_SUPPORT_TENSORS_H

#include "aivsim/operator.h"
#include "ut/support/random.h"

/* A tensor without data: UT_SHAPE(AIV_FLOAT32, 2, 3). */
#define UT_SHAPE(type, ...)                                                \
    ((aiv_tensor){.present = true,                                         \
                  .dtype = (type),                                         \
                  .rank = (int32_t)(sizeof((int64_t[]){__VA_ARGS__}) / 8), \
                  .shape = {__VA_ARGS__}})

/* New tensors with the dtype and shape of `like`. */
aiv_tensor ut_zeros(aiv_tensor like);
aiv_tensor ut_random(ut_rng *rng, aiv_tensor like, double low, double high);
aiv_tensor ut_copy(aiv_tensor like);

/* New tensors: [N, C, ...] as [N, ..., C], and back. */
aiv_tensor ut_channels_last(aiv_tensor first);
aiv_tensor ut_channels_first(aiv_tensor last);

typedef struct ut_dot_product {
    double value;
    double magnitude; /* the sum of the absolute terms */
} ut_dot_product;

ut_dot_product ut_dot(aiv_tensor a, aiv_tensor b);

/* Whether dtypes, shapes and bits are all equal. */
bool ut_identical(aiv_tensor a, aiv_tensor b);

#endif
