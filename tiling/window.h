/* A window that slides along one axis, as in pooling and convolution. All in integers. Keep every
 * member below 2^31 in size, apart from `size`, and nothing here overflows. */
#ifndef AIV_TILING_WINDOW_H
#define AIV_TILING_WINDOW_H

#include "aivsim/tiling.h"

/* Tap t of window w lies at w * stride + t * dilation - before, on an axis of `size` elements. For
 * a transposed convolution, that axis is the output's, and there is a window per input. */
typedef struct aiv_window {
    int64_t size;
    int64_t taps, stride, dilation;
    int64_t before, after; /* padding */
} aiv_window;

/* From the first tap to the last. */
static inline int64_t aiv_window_extent(const aiv_window *window) {
    return window->dilation * (window->taps - 1) + 1;
}

static inline int64_t aiv_window_position(const aiv_window *window, int64_t index, int64_t tap) {
    return index * window->stride + tap * window->dilation - window->before;
}

/* The number of windows, which is below 1 if none fits. With ceil_mode the last one may overhang
 * the padding, but does not start in it. */
int64_t aiv_window_count(const aiv_window *window, bool ceil_mode);

/* SAME padding: sets `before` and `after` for ceil(size / stride) windows, the odd one after. */
void aiv_window_pad_same(aiv_window *window);

/* Each of these ranges has begin == end when it is empty. */

/* The taps of one window that lie on the axis. */
aiv_range aiv_window_taps_inside(const aiv_window *window, int64_t index);

/* Those of `windows` whose tap `tap` lies within `positions`. */
aiv_range aiv_windows_with_tap_in(const aiv_window *window, aiv_range windows, int64_t tap,
                                  aiv_range positions);

/* The part of the axis from the first of `taps` in the first of `windows` to the last in the last.
 */
aiv_range aiv_window_span(const aiv_window *window, aiv_range windows, aiv_range taps);

#endif
