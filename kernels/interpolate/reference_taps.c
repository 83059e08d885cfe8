#include "kernels/interpolate/reference_taps.h"

#include <math.h>
#include <stdlib.h>

__extension__ typedef __int128 int128;

/* The inputs that one output reads, before they are clamped to the axis. */
typedef struct window {
    int64_t first, count;
    double weights[4]; /* an area's are all the first */
} window;

static int64_t clamped(const aiv_reference_axis *axis, int64_t input) {
    return input < 0 ? 0 : (input < axis->in ? input : axis->in - 1);
}

/* The coordinate's floor, and its distances to that and to the next integer. */
static int64_t split_coordinate(const aiv_reference_axis *axis, int64_t d, double *t, double *u) {
    const int64_t half = axis->half_pixel ? 1 : 0;
    const int64_t corner = axis->align_corners ? 1 : 0;
    if (axis->scale != 0 && corner == 0) {
        const double x = ((double)d + 0.5 * (double)half) * (1 / axis->scale) - 0.5 * (double)half;
        *t = x - floor(x);
        *u = floor(x) + 1 - x;
        return (int64_t)floor(x);
    }
    /* The coordinate plus 1, which is positive, as an exact fraction. */
    const int64_t steps = axis->out > corner ? axis->out - corner : 1;
    const int128 top = (int128)(2 * d + half) * (axis->in - corner) + (int128)(2 - half) * steps;
    const int64_t bottom = 2 * steps;
    const int64_t rest = (int64_t)(top % bottom);
    *t = (double)rest / (double)bottom;
    *u = (double)(bottom - rest) / (double)bottom;
    return (int64_t)(top / bottom) - 1;
}

/* Keys' kernel with A = -3/4, at distances t and 1 + t, where u = 1 - t. */
static double inner_cubic(double t, double u) {
    return u * (4 + 4 * t - 5 * t * t) / 4;
}

static double outer_cubic(double t, double u) {
    return -3 * t * u * u / 4;
}

static window smooth_window(const aiv_reference_axis *axis, int64_t d) {
    double t = 0;
    double u = 0;
    int64_t left = split_coordinate(axis, d, &t, &u);
    if (left >= axis->in) {
        left = axis->in - 1;
        t = 1;
        u = 0;
    }
    if (axis->mode == AIV_REFERENCE_CUBIC) {
        return (window){
            left - 1,
            4,
            {outer_cubic(t, u), inner_cubic(t, u), inner_cubic(u, t), outer_cubic(u, t)}};
    }
    return left < 0 ? (window){0, 2, {1, 0}} : (window){left, 2, {u, t}};
}

static window nearest_window(const aiv_reference_axis *axis, int64_t d) {
    const float r =
        axis->scale != 0 ? (float)(1 / axis->scale) : (float)axis->in / (float)axis->out;
    const float x =
        axis->mode == AIV_REFERENCE_NEAREST ? (float)d * r : (float)(((double)d + 0.5) * r);
    return (window){(int64_t)x, 1, {1}};
}

static window area_window(const aiv_reference_axis *axis, int64_t d) {
    const int64_t first = (int64_t)((int128)d * axis->in / axis->out);
    const int64_t last = (int64_t)(((int128)(d + 1) * axis->in - 1) / axis->out);
    return (window){first, last - first + 1, {1 / (double)(last - first + 1)}};
}

static window window_of(const aiv_reference_axis *axis, int64_t d) {
    switch (axis->mode) {
    case AIV_REFERENCE_NEAREST:
    case AIV_REFERENCE_NEAREST_EXACT:
        return nearest_window(axis, d);
    case AIV_REFERENCE_AREA:
        return area_window(axis, d);
    case AIV_REFERENCE_CUBIC:
        return smooth_window(axis, d);
    default:
        return axis->in == axis->out ? (window){d, 1, {1}} : smooth_window(axis, d);
    }
}

static bool push(aiv_reference_taps *list, int64_t offset, double weight) {
    if (list->count == list->capacity) {
        const int64_t capacity = 2 * list->capacity;
        aiv_reference_tap *taps = realloc(list->taps, (size_t)capacity * sizeof *taps);
        if (taps == NULL) {
            return false;
        }
        list->taps = taps;
        list->capacity = capacity;
    }
    list->taps[list->count++] = (aiv_reference_tap){offset, weight};
    return true;
}

static bool list_inputs(aiv_reference_taps *list, const aiv_reference_axis *axis, int64_t d,
                        int64_t step) {
    const window w = window_of(axis, d);
    bool ok = true;
    for (int64_t k = 0; ok && k < w.count; k++) {
        ok = push(list, clamped(axis, w.first + k) * step,
                  w.weights[axis->mode == AIV_REFERENCE_AREA ? 0 : k]);
    }
    return ok;
}

static bool ends_before(const aiv_reference_axis *axis, int64_t d, int64_t input) {
    const window w = window_of(axis, d);
    return clamped(axis, w.first + w.count - 1) < input;
}

/* The first output from `d` on whose window reaches `input`, by doubling steps and then halving. */
static int64_t first_reader(const aiv_reference_axis *axis, int64_t input, int64_t d) {
    int64_t jump = 1;
    for (; d + jump <= axis->out && ends_before(axis, d + jump - 1, input); jump *= 2) {
        d += jump;
    }
    for (jump /= 2; jump > 0; jump /= 2) {
        d += d + jump <= axis->out && ends_before(axis, d + jump - 1, input) ? jump : 0;
    }
    return d;
}

static bool list_readers(aiv_reference_taps *list, const aiv_reference_axis *axis, int64_t input,
                         int64_t first, int64_t step) {
    bool ok = true;
    for (int64_t d = first; ok && d < axis->out; d++) {
        const window w = window_of(axis, d);
        if (clamped(axis, w.first) > input) {
            break;
        }
        if (axis->mode == AIV_REFERENCE_AREA) {
            ok = push(list, d * step, w.weights[0]);
            continue;
        }
        /* At an end of the axis several taps fall on one input, and each gives its own term. */
        for (int64_t k = 0; ok && k < w.count; k++) {
            ok = clamped(axis, w.first + k) != input || push(list, d * step, w.weights[k]);
        }
    }
    return ok;
}

bool aiv_reference_taps_list(aiv_reference_taps *list, const aiv_reference_axis *axis,
                             int64_t first, int64_t count, int64_t step) {
    *list = (aiv_reference_taps){.starts = calloc((size_t)count + 1, sizeof(int64_t)),
                                 .taps = malloc((size_t)count * sizeof(aiv_reference_tap)),
                                 .capacity = count};
    bool ok = list->starts != NULL && list->taps != NULL;
    int64_t reader = 0;
    for (int64_t n = 0; ok && n < count; n++) {
        const int64_t target = (first + n) % (axis->is_gradient ? axis->in : axis->out);
        if (axis->is_gradient) {
            reader = first_reader(axis, target, target == 0 ? 0 : reader);
            ok = list_readers(list, axis, target, reader, step);
        } else {
            ok = list_inputs(list, axis, target, step);
        }
        list->starts[n + 1] = list->count;
    }
    return ok;
}

void aiv_reference_taps_free(aiv_reference_taps *list) {
    free(list->starts);
    free(list->taps);
}
