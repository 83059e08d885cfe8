#include "host/explain/patterns.h"
#include "host/judge/format.h"

enum { LONGEST_PERIOD = 512 };

/* The least and the greatest of index / stride % size. */
typedef struct extent {
    int64_t low, high;
} extent;

static void widen(extent *e, int64_t at) {
    e->low = aiv_lesser(e->low, at);
    e->high = aiv_greater(e->high, at);
}

static extent extent_along(const wrong_set *set, int64_t stride, int64_t size) {
    extent e = {size, 0};
    EACH_WRONG(set, i) {
        widen(&e, i / stride % size);
    }
    return e;
}

/* "the last 3 columns (97 to 99)", "row 5" */
static const char *extent_text(aiv_arena *arena, extent e, int64_t size, const char *one,
                               const char *many) {
    const char *end = e.high == size - 1 ? "last" : e.low == 0 ? "first" : NULL;
    const intmax_t low = e.low;
    const intmax_t high = e.high;
    if (end == NULL) {
        return low == high ? aiv_arena_printf(arena, "%s %jd", one, low)
                           : aiv_arena_printf(arena, "%s %jd to %jd", many, low, high);
    }
    return low == high ? aiv_arena_printf(arena, "the %s %s (%jd)", end, one, low)
                       : aiv_arena_printf(arena, "the %s %jd %s (%jd to %jd)", end, high - low + 1,
                                          many, low, high);
}

/* A limit that is not the axis's own was drawn through one of the elements, which so shows nothing.
 */
static bool is_confined(const wrong_set *set, extent e, int64_t size) {
    const bool is_at_end = e.low == 0 || e.high == size - 1;
    const int64_t free_elements = set->count - (is_at_end ? 0 : 1) - (e.low < e.high ? 1 : 0);
    return is_no_chance((double)(e.high - e.low + 1) / (double)size, free_elements);
}

static const char *axis_text(const wrong_set *set, int32_t axis, extent e) {
    const int32_t rank = set->tensor.rank;
    const int64_t size = set->tensor.shape[axis];
    if (axis == rank - 1) {
        return rank == 1 ? extent_text(set->arena, e, size, "element", "elements")
                         : extent_text(set->arena, e, size, "column", "columns");
    }
    if (rank == 2) {
        return extent_text(set->arena, e, size, "row", "rows");
    }
    return aiv_arena_printf(set->arena, "%s of axis %d",
                            extent_text(set->arena, e, size, "index", "indices"), (int)axis);
}

/* Returns whether they fill the box that it found. */
static bool explain_axes(const wrong_set *set) {
    const char *text = NULL;
    int64_t box = 1;
    int64_t stride = set->elements;
    for (int32_t axis = 0; axis < set->tensor.rank; axis++) {
        const int64_t size = set->tensor.shape[axis];
        stride /= size;
        const extent e = extent_along(set, stride, size);
        const bool is_named = is_confined(set, e, size);
        box *= is_named ? e.high - e.low + 1 : size;
        if (is_named) {
            text = aiv_arena_printf(set->arena, "%s%s%s", text != NULL ? text : "",
                                    text != NULL ? ", and " : "", axis_text(set, axis, e));
        }
    }
    if (text != NULL) {
        ADD_PATTERN(set,
                    box == set->count ? "the wrong elements are exactly %s"
                                      : "the wrong elements all lie in %s",
                    text);
    }
    return text != NULL && box == set->count;
}

/* A tail in memory need not be a box. */
static bool explain_flat_run(const wrong_set *set) {
    const extent e = extent_along(set, 1, set->elements);
    const bool is_run = set->tensor.rank > 1 && e.high - e.low + 1 == set->count &&
                        is_confined(set, e, set->elements);
    if (is_run) {
        ADD_PATTERN(set, "in memory order, they are exactly %s",
                    extent_text(set->arena, e, set->elements, "element", "elements"));
    }
    return is_run;
}

/* The share of a group's lanes that have wrong elements, or 1 if that shows nothing. */
static double share_of_lanes(const wrong_set *set, int64_t length, int64_t period, extent *e) {
    /* A bad column repeats in every row, so the evidence is the number of groups along a row. */
    int64_t groups = 0;
    int64_t furthest = -1;
    *e = (extent){period, 0};
    EACH_WRONG(set, i) {
        widen(e, i % length % period);
        groups += i % length / period > furthest;
        furthest = aiv_greater(furthest, i % length / period);
        if (2 * (e->high - e->low + 1) > period) {
            return 1;
        }
    }
    const double share = (double)(e->high - e->low + 1) / (double)period;
    return is_no_chance(share, groups - 2) ? share : 1;
}

/* Blocks and registers have a power of two of lanes. They start afresh in each row of `length`. */
static bool explain_period(const wrong_set *set, int64_t length, const char *within) {
    const char *text = NULL;
    double least_share = 1;
    for (int64_t period = 2; period <= LONGEST_PERIOD && period < length; period *= 2) {
        extent e;
        const double share = share_of_lanes(set, length, period, &e);
        if (share < least_share) {
            least_share = share;
            text = aiv_arena_printf(set->arena, "in each group of %jd elements%s, they lie in %s",
                                    (intmax_t)period, within,
                                    extent_text(set->arena, e, period, "lane", "lanes"));
        }
    }
    if (text != NULL) {
        ADD_PATTERN(set, "%s", text);
    }
    return text != NULL;
}

static void explain_values(const wrong_set *set) {
    const aiv_dtype dtype = set->tensor.dtype;
    const int64_t first = aiv_bitmap_find(set->marks, 0, set->elements, true);
    const judge_number value = format_number_at(dtype, set->tensor.data, first);
    EACH_WRONG(set, i) {
        const judge_number other = format_number_at(dtype, set->tensor.data, i);
        if (other.bits != value.bits && !(other.value == 0 && value.value == 0) &&
            !(isnan(other.value) && isnan(value.value))) {
            return;
        }
    }
    ADD_PATTERN(set, "every wrong element is %.*g", aiv_dtype_is_float(dtype) ? 9 : 17,
                value.value == 0 ? 0 : result_shown(value.value));
}

void explain_shape(const wrong_set *set) {
    const int32_t rank = set->tensor.rank;
    if (set->count < set->elements && !explain_axes(set) && !explain_flat_run(set) &&
        (rank == 1 || !explain_period(set, set->tensor.shape[rank - 1], " of a row"))) {
        (void)explain_period(set, set->elements, "");
    }
    if (set->count > 2) {
        explain_values(set);
    }
}
