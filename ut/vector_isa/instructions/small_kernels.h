/* Small kernels on one core, with no auto-sync, that assert what they find in memory. */
#ifndef UT_INSTRUCTIONS_SMALL_KERNELS_H
#define UT_INSTRUCTIONS_SMALL_KERNELS_H

#include "aivsim/aivsim.h"

#include <criterion/criterion.h>

/* x is the floats 0 to 124, and y is 128 floats of scratch. */
typedef void small_kernel(aiv_core *core, aiv_global x, aiv_global y, int variant);

/* For one that may not need x and y. */
#define SMALL_KERNEL(name)                                                 \
    static void name(aiv_core *core, __attribute__((unused)) aiv_global x, \
                     __attribute__((unused)) aiv_global y, int variant)

/* The kind of the first finding, "refused", or "". A warning counts only if it is alone, and its
 * kind has a "?" after it. */
const char *outcome_of(small_kernel *kernel, const char *chip, int variant);

#define EXPECT_950(kernel, variant, kind) \
    cr_expect_str_eq(outcome_of(kernel, "ascend950", variant), kind)
#define EXPECT_910B(kernel, variant, kind) \
    cr_expect_str_eq(outcome_of(kernel, "ascend910b", variant), kind)

/* A new buffer of 2 KiB that starts with these values, which every pipe may read at once. */
aiv_local buffer_of(aiv_core *core, aiv_dtype dtype, const double *values, size_t count);
/* Waits for all pipes, and reads the first elements. */
void expect_values(aiv_core *core, aiv_view tensor, const double *values, size_t count);

#define VALUES(...) \
    (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double)
#define HOLDING(dtype, ...) buffer_of(core, dtype, VALUES(__VA_ARGS__))
#define FRESH(dtype) buffer_of(core, dtype, NULL, 0)
#define HOLDS(tensor, ...) expect_values(core, (tensor).view, VALUES(__VA_ARGS__))

#endif
