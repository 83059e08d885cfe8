/* Generated tensors. An element depends only on the seed, the tensor's name and its index. */
#ifndef AIV_TENSOR_GENERATE_H
#define AIV_TENSOR_GENERATE_H

#include "aivsim/operator.h"

typedef enum aiv_distribution {
    AIV_UNIFORM,            /* from a to b; for integers, both included */
    AIV_LOG_UNIFORM,        /* from a to b, which have one sign */
    AIV_SIGNED_LOG_UNIFORM, /* magnitudes from a to b, with either sign */
    AIV_NORMAL              /* mean a, standard deviation b */
} aiv_distribution;

typedef struct aiv_stream {
    uint64_t seed;
    const char *name;
} aiv_stream;

/* Fills an allocated tensor. a <= b for a range, which is cut to the dtype's finite values. */
void aiv_generate(aiv_tensor *tensor, aiv_stream stream, aiv_distribution distribution,
                  long double a, long double b);
/* Overwrites about a quarter of the elements with `values`, each at least once if they fit. */
void aiv_plant(aiv_tensor *tensor, aiv_stream stream, const long double *values, size_t count);
/* Plants zeros, subnormals, extremes, infinities and NaN, as far as the dtype has them: one of
 * each in the first elements, then one element in 16. */
void aiv_plant_specials(aiv_tensor *tensor, aiv_stream stream);

#endif
