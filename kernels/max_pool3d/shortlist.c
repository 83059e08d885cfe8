#include "kernels/max_pool3d/shortlist.h"

#include "kernels/common/coordinates.h"
#include "kernels/common/tiles.h"

#include <math.h>

aiv_shortlist aiv_shortlist_open(const aiv_sweep *sweep, const aiv_plan *map) {
    aiv_core *core = sweep->core;
    aiv_shortlist self = {0};
    self.offsets = aiv_planned_buffer(core, map, "tap_offsets", AIV_UINT32);
    self.numbers = aiv_planned_buffer(core, map, "tap_numbers", AIV_FLOAT32);
    self.values = aiv_planned_buffer(core, map, "tap_values", AIV_FLOAT32);
    self.scratch = aiv_planned_buffer(core, map, "tap_scratch", AIV_FLOAT32);
    self.bits = aiv_planned_buffer(core, map, "tap_bits", AIV_UINT8);
    self.result = aiv_planned_buffer(core, map, "tap_result", AIV_FLOAT32);
    /* Compare also reads the lanes after a group's last. */
    aiv_duplicate(core, self.values, 0, aiv_whole_repeats(sweep->plan->tap_lanes));
    aiv_create_vec_index(core, self.numbers, 0, sweep->plan->tap_lanes);
    return self;
}

/* Groups are smaller at the end of a window, and where it is padded. */
static void fit_offsets(aiv_shortlist *self, const aiv_sweep *sweep) {
    const aiv_sweep_plan *plan = sweep->plan;
    bool stale = false;
    for (int32_t a = 0; a < AIV_POOL_AXES; a++) {
        const int64_t taps = sweep->taps.end.on[a] - sweep->taps.begin.on[a];
        stale = stale || taps != self->taps.on[a];
        self->taps.on[a] = taps;
    }
    if (!stale) {
        return;
    }
    const aiv_coordinates lanes = {self->values, self->scratch, aiv_box_count(self->taps)};
    aiv_duplicate(sweep->core, self->offsets, 0, lanes.count);
    for (int32_t a = AIV_POOL_D; a <= AIV_POOL_W; a++) {
        const int64_t step = plan->axes[a].window.dilation * plan->pitch.on[a];
        aiv_coordinates_of_axis(sweep->core, lanes, aiv_box_steps(self->taps).on[a],
                                self->taps.on[a]);
        aiv_coordinates_add_to(sweep->core, self->offsets, lanes, step * plan->element_bytes);
    }
}

static void gather_values(const aiv_shortlist *self, const aiv_sweep *sweep, aiv_local patch) {
    const aiv_sweep_plan *plan = sweep->plan;
    const int64_t count = aiv_box_count(self->taps);
    int64_t first = 0;
    for (int32_t a = AIV_POOL_D; a <= AIV_POOL_W; a++) {
        const int64_t position = aiv_window_position(&plan->axes[a].window, sweep->windows[a].begin,
                                                     sweep->taps.begin.on[a]);
        first += (position - sweep->origin.on[a]) * plan->pitch.on[a];
    }
    const bool narrow = aiv_dtype_of(patch) != AIV_FLOAT32;
    const aiv_local raw = narrow ? aiv_local_as(self->scratch, aiv_dtype_of(patch)) : self->values;
    aiv_gather(sweep->core, raw, patch, self->offsets, first * plan->element_bytes, count);
    if (narrow) {
        aiv_cast(sweep->core, self->values, raw, AIV_CAST_NONE, count);
    }
}

/* The last NaN, or else the first maximum. ReduceMax's own index promises neither. */
static int64_t best_lane(const aiv_shortlist *self, aiv_core *core) {
    const int64_t count = aiv_box_count(self->taps);
    const int64_t compared = aiv_whole_repeats(count);
    aiv_reduce_max(core, self->result, self->values, self->scratch, count, false);
    const float greatest = aiv_get_value(core, self->result, 0);
    if (isnan(greatest)) {
        aiv_compare(core, self->bits, self->values, self->values, AIV_CMP_NE, compared);
        aiv_select_scalar(core, self->values, self->bits, self->numbers, -INFINITY, count);
        aiv_reduce_max(core, self->result, self->values, self->scratch, count, false);
    } else {
        aiv_compare_scalar(core, self->bits, self->values, greatest, AIV_CMP_EQ, compared);
        aiv_select_scalar(core, self->values, self->bits, self->numbers, INFINITY, count);
        aiv_reduce_min(core, self->result, self->values, self->scratch, count, false);
    }
    return (int64_t)aiv_get_value(core, self->result, 0);
}

void aiv_shortlist_best_tap(aiv_shortlist *self, aiv_sweep *sweep, aiv_local patch) {
    fit_offsets(self, sweep);
    gather_values(self, sweep, patch);
    int64_t lane = best_lane(self, sweep->core);
    for (int32_t a = AIV_POOL_AXES - 1; a >= 0; a--) {
        sweep->taps.begin.on[a] += lane % self->taps.on[a];
        sweep->taps.end.on[a] = sweep->taps.begin.on[a] + 1;
        lane /= self->taps.on[a];
    }
}
