/* A position is kept as an int32 cell and a float fraction. Only the coordinate itself is rounded:
 * reflection and bounds work on integers, so they are exact on axes longer than 2^24. */
#include "kernels/grid_sample/axis.h"

#include "kernels/grid_sample/grid_sample.h"

/* Far enough out that no tap of any mode is inside. */
static const float OUTSIDE = -8.0F;

static int64_t whole_repeats(int64_t count) {
    return aiv_align_up(count, AIV_REPEAT_FLOATS);
}

/* The 910B compares integers for equality only, so: which of them does clamping leave alone? */
void aiv_grid_mark_range(aiv_core *core, aiv_local bits, aiv_local values, aiv_local spare,
                         aiv_range range, int64_t count) {
    aiv_mins(core, spare, values, (int32_t)(range.end - 1), count);
    aiv_maxs(core, spare, spare, (int32_t)range.begin, count);
    aiv_compare(core, bits, values, spare, AIV_CMP_EQ, whole_repeats(count));
}

/* Select takes floats only, but moves their bits untouched. */
void aiv_grid_replace_unless(aiv_core *core, aiv_local dst, aiv_local bits, aiv_local other,
                             int64_t count) {
    const aiv_local lanes = aiv_local_as(dst, AIV_FLOAT32);
    aiv_select(core, lanes, bits, lanes, aiv_local_as(other, AIV_FLOAT32),
               AIV_VSEL_TENSOR_TENSOR_MODE, count);
}

aiv_local aiv_grid_ramp(aiv_core *core, aiv_local dst, int64_t step, int64_t count) {
    const aiv_local ramp = aiv_local_as(dst, AIV_INT32);
    aiv_create_vec_index(core, ramp, 0, count);
    aiv_muls(core, ramp, ramp, (int32_t)step, count);
    return aiv_local_as(dst, AIV_UINT32);
}

static void mark(const aiv_grid_locator *at, aiv_local bits, aiv_local values, int32_t end) {
    aiv_grid_mark_range(at->core, bits, values, at->spare_int, (aiv_range){0, end}, at->count);
}

static void keep_marked(const aiv_grid_locator *at, aiv_local values, float otherwise) {
    aiv_select_scalar(at->core, values, at->bits, values, otherwise, at->count);
}

static void clamp_index(const aiv_grid_locator *at, aiv_local index, int32_t size) {
    aiv_maxs(at->core, index, index, 0, at->count);
    aiv_mins(at->core, index, index, size - 1, at->count);
}

/* ---- The coordinate ---- */

static float scale_of(const aiv_grid_locator *at, int32_t size) {
    return 0.5F * (float)(at->geometry->align_corners ? size - 1 : size);
}

static void unnormalise(const aiv_grid_locator *at, aiv_local values, int32_t size) {
    const float scale = scale_of(at, size);
    aiv_adds(at->core, values, values, 1, at->count);
    if (at->geometry->align_corners) {
        aiv_muls(at->core, at->coordinate, values, scale, at->count);
    } else if (at->geometry->fused) {
        aiv_duplicate(at->core, at->coordinate, -0.5F, at->count);
        aiv_axpy(at->core, at->coordinate, values, scale, at->count);
    } else {
        aiv_muls(at->core, at->coordinate, values, scale, at->count);
        aiv_adds(at->core, at->coordinate, at->coordinate, -0.5F, at->count);
    }
}

/* Replaces NaN, infinite and huge coordinates with ones that fit int32, and gives them no slope. */
static void tame(const aiv_grid_locator *at, aiv_local slope, int32_t size) {
    aiv_core *core = at->core;
    const int64_t repeats = whole_repeats(at->count);
    aiv_abs(core, at->spare, at->coordinate, at->count);
    aiv_compare_scalar(core, at->bits, at->spare, AIV_GRID_HUGE, AIV_CMP_LT, repeats);
    aiv_duplicate(core, slope, scale_of(at, size), at->count);
    keep_marked(at, slope, 0);
    if (at->geometry->padding != AIV_GRID_BORDER) {
        keep_marked(at, at->coordinate, at->geometry->padding == AIV_GRID_ZEROS ? OUTSIDE : 0);
        return;
    }
    aiv_compare(core, at->bits, at->coordinate, at->coordinate, AIV_CMP_EQ, repeats);
    keep_marked(at, at->coordinate, 0);
    aiv_maxs(core, at->coordinate, at->coordinate, -AIV_GRID_HUGE, at->count);
    aiv_mins(core, at->coordinate, at->coordinate, AIV_GRID_HUGE, at->count);
}

static void split_at_floor(const aiv_grid_locator *at) {
    aiv_cast(at->core, at->cell, at->coordinate, AIV_CAST_FLOOR, at->count);
    aiv_cast(at->core, at->fraction, at->coordinate, AIV_CAST_FLOOR, at->count);
    aiv_sub(at->core, at->fraction, at->coordinate, at->fraction, at->count);
}

/* ---- Reflection: positions repeat every 2 * span, and from span on p stands for mirror - p ----
 */

static bool reflects(const aiv_grid_locator *at, int32_t size) {
    return at->geometry->padding == AIV_GRID_REFLECTION && size > 1;
}

static int32_t span_of(const aiv_grid_locator *at, int32_t size) {
    return at->geometry->align_corners ? size - 1 : size;
}

/* An int32 modulo the period. The float quotient can be off by many periods the first time, and
 * leaves the remainder within about half a period of 0 the second. */
static void wrap(const aiv_grid_locator *at, aiv_local values, int32_t size) {
    aiv_core *core = at->core;
    const int32_t period = 2 * span_of(at, size);
    for (int32_t pass = 0; pass < 2; pass++) {
        aiv_cast(core, at->spare, values, AIV_CAST_RINT, at->count);
        aiv_muls(core, at->spare, at->spare, 1.0F / (float)period, at->count);
        aiv_cast(core, at->spare_int, at->spare, AIV_CAST_RINT, at->count);
        aiv_muls(core, at->spare_int, at->spare_int, period, at->count);
        aiv_sub(core, values, values, at->spare_int, at->count);
    }
    aiv_shift_right(core, at->spare_int, values, 31, at->count);
    aiv_muls(core, at->spare_int, at->spare_int, period, at->count);
    aiv_sub(core, values, values, at->spare_int, at->count);
}

static aiv_local mirrored(const aiv_grid_locator *at, aiv_local values, int32_t size) {
    aiv_muls(at->core, at->spare_int, values, -1, at->count);
    aiv_adds(at->core, at->spare_int, at->spare_int, span_of(at, size) + size - 1, at->count);
    return at->spare_int;
}

static void negate_unmarked(const aiv_grid_locator *at, aiv_local values) {
    aiv_muls(at->core, at->spare, values, -1, at->count);
    aiv_grid_replace_unless(at->core, values, at->bits, at->spare, at->count);
}

/* Leaves the reflected position as shift + coordinate, and the bits clear where it was mirrored. */
static void reflect(const aiv_grid_locator *at, aiv_local slope, int32_t size) {
    aiv_cast(at->core, at->cell, at->coordinate, AIV_CAST_FLOOR, at->count);
    aiv_copy(at->core, at->shift, at->cell, at->count);
    wrap(at, at->shift, size);
    mark(at, at->bits, at->shift, span_of(at, size));
    aiv_sub(at->core, at->shift, at->shift, at->cell, at->count);
    aiv_grid_replace_unless(at->core, at->shift, at->bits, mirrored(at, at->shift, size),
                            at->count);
    negate_unmarked(at, at->coordinate);
    negate_unmarked(at, slope);
}

/* ---- The modes ---- */

/* Without align_corners a mirrored point has an odd shift, so its tie must go the other way.
 * Twice the rounding error truncates to 1 or -1 at a tie, and to 0 elsewhere. */
static void turn_mirrored_ties(const aiv_grid_locator *at, aiv_local index) {
    aiv_cast(at->core, at->spare, at->coordinate, AIV_CAST_RINT, at->count);
    aiv_sub(at->core, at->spare, at->coordinate, at->spare, at->count);
    aiv_muls(at->core, at->spare, at->spare, 2, at->count);
    aiv_cast(at->core, at->spare_int, at->spare, AIV_CAST_TRUNC, at->count);
    aiv_add(at->core, at->spare_int, at->spare_int, index, at->count);
    aiv_grid_replace_unless(at->core, index, at->bits, at->spare_int, at->count);
}

static void locate_nearest(const aiv_grid_locator *at, const aiv_grid_axis *axis, int32_t size) {
    const aiv_local index = axis->index[0];
    if (reflects(at, size)) {
        reflect(at, axis->slope, size);
    }
    aiv_cast(at->core, index, at->coordinate, AIV_CAST_RINT, at->count);
    if (reflects(at, size)) {
        aiv_add(at->core, index, index, at->shift, at->count);
        if (!at->geometry->align_corners) {
            turn_mirrored_ties(at, index);
        }
    }
    if (at->geometry->padding != AIV_GRID_ZEROS) {
        clamp_index(at, index, size);
    }
    aiv_duplicate(at->core, axis->weight[0], 1, at->count);
}

/* A position at or beyond either end moves onto it, and has no slope. */
static void clip(const aiv_grid_locator *at, aiv_local slope, int32_t size) {
    if (size == 1) {
        aiv_duplicate(at->core, at->fraction, 0, at->count);
    }
    mark(at, at->bits, at->cell, size - 1);
    keep_marked(at, at->fraction, 0);
    keep_marked(at, slope, 0);
    clamp_index(at, at->cell, size);
    aiv_cast(at->core, at->spare, at->cell, AIV_CAST_RINT, at->count);
    aiv_add(at->core, at->spare, at->spare, at->fraction, at->count);
    aiv_compare_scalar(at->core, at->bits, at->spare, 0, AIV_CMP_GT, whole_repeats(at->count));
    keep_marked(at, slope, 0);
}

/* dst = factor * src + constant */
static void line(const aiv_grid_locator *at, aiv_local dst, aiv_local src, float factor,
                 float constant) {
    aiv_muls(at->core, dst, src, factor, at->count);
    aiv_adds(at->core, dst, dst, constant, at->count);
}

static void locate_linear(const aiv_grid_locator *at, const aiv_grid_axis *axis, int32_t size) {
    if (reflects(at, size)) {
        reflect(at, axis->slope, size);
    }
    split_at_floor(at);
    if (reflects(at, size)) {
        aiv_add(at->core, at->cell, at->cell, at->shift, at->count);
    }
    if (at->geometry->padding != AIV_GRID_ZEROS) {
        clip(at, axis->slope, size);
    }
    aiv_copy(at->core, axis->index[0], at->cell, at->count);
    aiv_adds(at->core, axis->index[1], at->cell, 1, at->count);
    line(at, axis->weight[0], at->fraction, -1, 1);
    aiv_copy(at->core, axis->weight[1], at->fraction, at->count);
    if (at->derivatives) {
        aiv_duplicate(at->core, axis->derivative[0], -1, at->count);
        aiv_duplicate(at->core, axis->derivative[1], 1, at->count);
    }
}

/* The two taps on one side, at distances t and 1 + t, with u = 1 - t and A = -0.75. The cubics are
 * factored, so that a weight near 0 keeps its relative accuracy. `away` is dt by the position. */
static void weigh_cubic_side(const aiv_grid_locator *at, const aiv_grid_axis *axis, int32_t near,
                             int32_t far, aiv_local t, aiv_local u) {
    aiv_core *core = at->core;
    line(at, axis->weight[near], t, -1.25F, 1);
    aiv_mul(core, axis->weight[near], axis->weight[near], t, at->count);
    aiv_adds(core, axis->weight[near], axis->weight[near], 1, at->count);
    aiv_mul(core, axis->weight[near], axis->weight[near], u, at->count);
    aiv_muls(core, axis->weight[far], t, -0.75F, at->count);
    aiv_mul(core, axis->weight[far], axis->weight[far], u, at->count);
    aiv_mul(core, axis->weight[far], axis->weight[far], u, at->count);
    if (at->derivatives) {
        const float away = far < near ? 1.0F : -1.0F;
        line(at, axis->derivative[near], t, 3.75F * away, -4.5F * away);
        aiv_mul(core, axis->derivative[near], axis->derivative[near], t, at->count);
        line(at, axis->derivative[far], t, 2.25F * away, -0.75F * away);
        aiv_mul(core, axis->derivative[far], axis->derivative[far], u, at->count);
    }
}

/* Here the padding applies to each tap, and not to the position. */
static void locate_cubic(const aiv_grid_locator *at, const aiv_grid_axis *axis, int32_t size) {
    split_at_floor(at);
    for (int32_t tap = 0; tap < 4; tap++) {
        const aiv_local index = axis->index[tap];
        aiv_adds(at->core, index, at->cell, tap - 1, at->count);
        if (reflects(at, size)) {
            wrap(at, index, size);
            aiv_min(at->core, index, index, mirrored(at, index, size), at->count);
        } else if (at->geometry->padding != AIV_GRID_ZEROS) {
            clamp_index(at, index, size);
        }
    }
    line(at, at->spare, at->fraction, -1, 1);
    weigh_cubic_side(at, axis, 1, 0, at->fraction, at->spare);
    weigh_cubic_side(at, axis, 2, 3, at->spare, at->fraction);
}

void aiv_grid_locate(const aiv_grid_locator *locator, aiv_local grid, int32_t axis_number,
                     const aiv_grid_axis *axis) {
    const aiv_grid_geometry *geometry = locator->geometry;
    const int32_t size = (int32_t)geometry->size[axis_number];
    const int64_t bytes = aiv_dtype_bytes(AIV_FLOAT32);
    const aiv_local offsets =
        aiv_grid_ramp(locator->core, locator->spare_int, geometry->axes * bytes, locator->count);
    aiv_gather(locator->core, locator->spare, grid, offsets, axis_number * bytes, locator->count);
    unnormalise(locator, locator->spare, size);
    tame(locator, axis->slope, size);
    if (geometry->mode == AIV_GRID_NEAREST) {
        locate_nearest(locator, axis, size);
    } else if (geometry->mode == AIV_GRID_BILINEAR) {
        locate_linear(locator, axis, size);
    } else {
        locate_cubic(locator, axis, size);
    }
    for (int32_t tap = 0; tap < aiv_grid_axis_taps(geometry); tap++) {
        mark(locator, axis->inside[tap], axis->index[tap], size);
    }
}
