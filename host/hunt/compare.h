/* Tells whether two results for the same data differ by more than rounding can explain. */
#ifndef AIV_HOST_HUNT_COMPARE_H
#define AIV_HOST_HUNT_COMPARE_H

#include "aivsim/operator.h"

/* An element differs if |actual - expected| > atol + rtol * |expected|. */
typedef struct hunt_difference {
    int64_t count;
    int64_t first; /* the flat index of one that differs */
    double rtol, atol;
} hunt_difference;

/* The relative difference that is put down to rounding where this dtype takes part; 0 for an
 * integer. */
double hunt_slack(aiv_dtype dtype);

/* `slack` is the greatest of the call's tensors. Neither tensor is complex, and both have as many
 * elements as `suspects`. Only the suspects are compared, and those that agree are cleared. */
hunt_difference hunt_compare(const aiv_tensor *actual, const aiv_tensor *expected, double slack,
                             bool *suspects);

#endif
