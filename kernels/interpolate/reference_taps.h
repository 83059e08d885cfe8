/* The reference's own reading of one axis, in float64. It shares no arithmetic with the tables. */
#ifndef AIV_KERNELS_INTERPOLATE_REFERENCE_TAPS_H
#define AIV_KERNELS_INTERPOLATE_REFERENCE_TAPS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum aiv_reference_mode {
    AIV_REFERENCE_LINEAR,
    AIV_REFERENCE_CUBIC,
    AIV_REFERENCE_NEAREST,
    AIV_REFERENCE_NEAREST_EXACT,
    AIV_REFERENCE_AREA
} aiv_reference_mode;

typedef struct aiv_reference_axis {
    aiv_reference_mode mode;
    bool align_corners, half_pixel;
    int64_t in, out; /* the sizes in x and in y */
    double scale;    /* 0 where the size was given instead */
    bool is_gradient;
} aiv_reference_axis;

typedef struct aiv_reference_tap {
    int64_t offset; /* in the source tensor */
    double weight;
} aiv_reference_tap;

/* The taps of the n-th listed target are taps[starts[n]] up to taps[starts[n + 1]]. */
typedef struct aiv_reference_taps {
    int64_t *starts;
    aiv_reference_tap *taps;
    int64_t count, capacity;
} aiv_reference_taps;

/* Lists `count` targets from `first` on, wrapping round at the end of the axis. Sources lie `step`
 * elements apart. False when out of memory; the list must be freed either way. */
bool aiv_reference_taps_list(aiv_reference_taps *list, const aiv_reference_axis *axis,
                             int64_t first, int64_t count, int64_t step);
void aiv_reference_taps_free(aiv_reference_taps *list);

#endif
