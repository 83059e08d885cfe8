#include "tiling/window.h"

static int64_t floor_div(int64_t value, int64_t divisor) {
    return -aiv_ceil_div(-value, divisor);
}

static aiv_range clipped(int64_t begin, int64_t end, aiv_range bounds) {
    begin = aiv_lesser(aiv_greater(begin, bounds.begin), bounds.end);
    return (aiv_range){begin, aiv_greater(aiv_lesser(end, bounds.end), begin)};
}

/* The i within `bounds` for which first + i * step lies within `positions`. */
static aiv_range steps_within(int64_t first, int64_t step, aiv_range positions, aiv_range bounds) {
    return clipped(aiv_ceil_div(positions.begin - first, step),
                   aiv_ceil_div(positions.end - first, step), bounds);
}

int64_t aiv_window_count(const aiv_window *window, bool ceil_mode) {
    const int64_t slack = window->size + window->before + window->after - aiv_window_extent(window);
    if (!ceil_mode) {
        return floor_div(slack, window->stride) + 1;
    }
    const int64_t last = aiv_ceil_div(slack, window->stride);
    return aiv_window_position(window, last, 0) >= window->size ? last : last + 1;
}

void aiv_window_pad_same(aiv_window *window) {
    const int64_t last = aiv_ceil_div(window->size, window->stride) - 1;
    const int64_t total =
        aiv_greater(last * window->stride + aiv_window_extent(window) - window->size, 0);
    window->before = total / 2;
    window->after = total - window->before;
}

aiv_range aiv_window_taps_inside(const aiv_window *window, int64_t index) {
    return steps_within(aiv_window_position(window, index, 0), window->dilation,
                        (aiv_range){0, window->size}, (aiv_range){0, window->taps});
}

aiv_range aiv_windows_with_tap_in(const aiv_window *window, aiv_range windows, int64_t tap,
                                  aiv_range positions) {
    return steps_within(aiv_window_position(window, 0, tap), window->stride, positions, windows);
}

aiv_range aiv_window_span(const aiv_window *window, aiv_range windows, aiv_range taps) {
    const bool empty = windows.begin >= windows.end || taps.begin >= taps.end;
    const int64_t begin = aiv_window_position(window, windows.begin, taps.begin);
    const int64_t end = aiv_window_position(window, windows.end - 1, taps.end - 1) + 1;
    return clipped(begin, empty ? begin : end, (aiv_range){0, window->size});
}
