/* The closed forms of tiling/window.h, against searches one step at a time. */
#include "tiling/window.h"
#include "ut/support/random.h"

#include <criterion/criterion.h>

static aiv_window random_window(ut_rng *rng) {
    aiv_window window = {.size = ut_int(rng, 1, 20)};
    window.taps = ut_int(rng, 1, 5);
    window.stride = ut_int(rng, 1, 5);
    window.dilation = ut_int(rng, 1, 4);
    window.before = ut_int(rng, 0, aiv_window_extent(&window) - 1);
    window.after = ut_int(rng, 0, aiv_window_extent(&window) - 1);
    return window;
}

static bool holds(aiv_range range, int64_t value) {
    return range.begin <= value && value < range.end;
}

Test(window, counts_the_windows_that_fit) {
    ut_rng rng = {4};
    for (int trial = 0; trial < 2000; trial++) {
        const aiv_window window = random_window(&rng);
        const int64_t end = window.size + window.after;
        int64_t whole = 0;
        int64_t started = 0;
        for (int64_t i = 0; i < 64; i++) {
            const int64_t last = aiv_window_position(&window, i, window.taps - 1);
            whole += last < end;
            started +=
                last - window.stride < end - 1 && aiv_window_position(&window, i, 0) < window.size;
        }
        cr_assert_eq(aiv_greater(aiv_window_count(&window, false), 0), whole);
        cr_assert_eq(aiv_greater(aiv_window_count(&window, true), 0), started);
    }
}

Test(window, same_padding_gives_a_window_per_stride) {
    ut_rng rng = {5};
    for (int trial = 0; trial < 1000; trial++) {
        aiv_window window = random_window(&rng);
        aiv_window_pad_same(&window);
        cr_assert_eq(aiv_window_count(&window, false), aiv_ceil_div(window.size, window.stride));
        cr_assert(window.after == window.before || window.after == window.before + 1);
    }
}

Test(window, ranges_hold_exactly_their_members) {
    ut_rng rng = {6};
    for (int trial = 0; trial < 5000; trial++) {
        const aiv_window window = random_window(&rng);
        const aiv_range windows = {ut_int(&rng, 0, 3), ut_int(&rng, 3, 9)};
        const aiv_range part = {ut_int(&rng, 0, 8), ut_int(&rng, 8, 20)};
        const int64_t index = ut_int(&rng, 0, 10);
        const int64_t tap = ut_int(&rng, 0, window.taps - 1);
        const int64_t at = aiv_window_position(&window, index, tap);
        cr_assert_eq(holds(aiv_window_taps_inside(&window, index), tap),
                     at >= 0 && at < window.size);
        cr_assert_eq(holds(aiv_windows_with_tap_in(&window, windows, tap, part), index),
                     holds(windows, index) && holds(part, at));
    }
}

Test(window, a_span_is_clipped_to_the_axis) {
    const aiv_window window = {.size = 10, .taps = 3, .stride = 2, .dilation = 3, .before = 2};
    const aiv_range inner = aiv_window_span(&window, (aiv_range){1, 3}, (aiv_range){1, 2});
    const aiv_range all = aiv_window_span(&window, (aiv_range){0, 5}, (aiv_range){0, 3});
    const aiv_range none = aiv_window_span(&window, (aiv_range){2, 2}, (aiv_range){0, 3});
    cr_assert(inner.begin == 3 && inner.end == 6);
    cr_assert(all.begin == 0 && all.end == 10);
    cr_assert_eq(none.begin, none.end);
}
