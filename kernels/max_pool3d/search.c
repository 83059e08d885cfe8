/* The forward kernel. Values and positions move only by Gather and Select, which keep their bits.
 */
#include "kernels/common/coordinates.h"
#include "kernels/common/tiles.h"
#include "kernels/max_pool3d/max_pool3d.h"
#include "kernels/max_pool3d/shortlist.h"

#include <math.h>

typedef struct search {
    aiv_core *core;
    const aiv_pool_plan *plan;
    const aiv_args *args;
    aiv_sweep sweep;
    aiv_shortlist shortlist;
    aiv_queue x_queue, y_queue, winners_queue, indices_queue;
    bool narrow;                /* a 16-bit type, which is compared as float32 */
    aiv_local tap, tap_widened; /* one buffer unless narrow, like the next two */
    aiv_local y, y_widened;
    aiv_local winners;
    aiv_local wins, other, unset; /* bits; `unset` marks lanes that have seen only padding */
    bool any_unset;
} search;

static void open_buffers(search *self) {
    aiv_core *core = self->core;
    const aiv_plan *map = &self->plan->base;
    self->x_queue = aiv_planned_queue(core, map, "x", AIV_VECIN);
    self->sweep = aiv_sweep_open(core, map, &self->plan->search, &aiv_search_names);
    if (self->plan->search.reduces) {
        self->shortlist = aiv_shortlist_open(&self->sweep, map);
    }
    self->wins = self->sweep.bits[0];
    self->other = self->sweep.bits[1];
    self->unset = self->sweep.bits[2];
    self->tap = aiv_planned_buffer(core, map, "tap", aiv_dtype_of(self->args->inputs[0]));
    self->tap_widened = self->tap;
    if (self->narrow) {
        self->tap_widened = aiv_planned_buffer(core, map, "tap_widened", AIV_FLOAT32);
        self->y_widened = aiv_planned_buffer(core, map, "y_widened", AIV_FLOAT32);
    }
    /* Compare also reads the lanes after a tile's last. */
    aiv_duplicate(core, self->tap_widened, 0, aiv_whole_repeats(self->plan->search.lanes));
    self->y_queue = aiv_planned_queue(core, map, "y", AIV_VECOUT);
    self->winners_queue = aiv_planned_queue(core, map, "winners", AIV_VECOUT);
    if (!self->plan->gradient) {
        self->indices_queue = aiv_planned_queue(core, map, "indices", AIV_VECOUT);
    }
}

static void start_tile(search *self) {
    aiv_core *core = self->core;
    const int64_t count = aiv_sweep_compared(&self->sweep);
    self->y = aiv_alloc_tensor(core, self->y_queue, aiv_dtype_of(self->tap));
    self->winners = aiv_alloc_tensor(core, self->winners_queue, AIV_INT32);
    aiv_duplicate(core, self->y, -INFINITY, count);
    if (self->narrow) {
        aiv_duplicate(core, self->y_widened, -INFINITY, count);
    } else {
        self->y_widened = self->y;
    }
    aiv_duplicate(core, self->winners, -1, count);
    aiv_duplicate(core, self->unset, UINT16_MAX, aiv_sweep_words(&self->sweep));
    self->any_unset = true;
}

/* A tap wins if it is greater, or NaN, or the lane's first. */
static void judge_tap(search *self) {
    aiv_core *core = self->core;
    const int64_t count = aiv_sweep_compared(&self->sweep);
    const int64_t words = aiv_sweep_words(&self->sweep);
    aiv_compare(core, self->wins, self->tap_widened, self->y_widened, AIV_CMP_GT, count);
    aiv_compare(core, self->other, self->tap_widened, self->tap_widened, AIV_CMP_NE, count);
    aiv_or(core, self->wins, self->wins, self->other, words);
    if (self->any_unset) {
        aiv_or(core, self->wins, self->wins, self->unset, words);
    }
    aiv_sweep_drop_padding(&self->sweep, self->wins);
    self->any_unset = self->any_unset && self->sweep.padded;
    if (self->any_unset) {
        aiv_not(core, self->other, self->wins, words);
        aiv_and(core, self->unset, self->unset, self->other, words);
    }
}

/* The 910B selects only half and float. */
static void take_where_won(const search *self, aiv_local kept, aiv_local offered) {
    const aiv_dtype dtype = aiv_dtype_bytes(aiv_dtype_of(kept)) == 2 ? AIV_FLOAT16 : AIV_FLOAT32;
    kept = aiv_local_as(kept, dtype);
    aiv_select(self->core, kept, self->wins, aiv_local_as(offered, dtype), kept,
               AIV_VSEL_TENSOR_TENSOR_MODE, self->sweep.count);
}

static void offer_tap(search *self, aiv_local patch) {
    const aiv_sweep *sweep = &self->sweep;
    aiv_sweep_gather(sweep, self->tap, patch);
    if (self->narrow) {
        aiv_cast(self->core, self->tap_widened, self->tap, AIV_CAST_NONE, sweep->count);
    }
    judge_tap(self);
    take_where_won(self, self->y, self->tap);
    if (self->narrow) {
        take_where_won(self, self->y_widened, self->tap_widened);
    }
    int64_t first = 0;
    for (int32_t a = AIV_POOL_D; a <= AIV_POOL_W; a++) {
        first = first * self->plan->geometry.windows[a].size + sweep->position.on[a];
    }
    aiv_adds(self->core, sweep->scratch, sweep->positions, aiv_wrap_int32(first), sweep->count);
    take_where_won(self, self->winners, sweep->scratch);
}

static void write_out(const search *self, aiv_queue queue, aiv_global dst, aiv_local tile) {
    aiv_enque(self->core, queue, tile);
    const aiv_local ready = aiv_deque(self->core, queue);
    aiv_copy_rows_out(self->core, aiv_global_at(dst, self->sweep.first), ready,
                      aiv_one_row(self->sweep.count));
    aiv_free_tensor(self->core, queue, ready);
}

static void finish_tile(const search *self) {
    aiv_core *core = self->core;
    if (self->plan->gradient) {
        write_out(self, self->winners_queue, aiv_global_as(self->args->workspace, AIV_INT32),
                  self->winners);
        aiv_free_tensor(core, self->y_queue, self->y);
        return;
    }
    write_out(self, self->y_queue, self->args->outputs[0], self->y);
    const aiv_local indices = aiv_alloc_tensor(core, self->indices_queue, AIV_INT64);
    aiv_cast(core, indices, self->winners, AIV_CAST_NONE, self->sweep.count);
    aiv_free_tensor(core, self->winners_queue, self->winners);
    write_out(self, self->indices_queue, self->args->outputs[1], indices);
}

void aiv_pool_search_kernel(aiv_core *core, const aiv_args *args) {
    search self = {.core = core, .plan = args->tiling, .args = args};
    self.narrow = aiv_dtype_of(args->inputs[0]) != AIV_FLOAT32;
    open_buffers(&self);
    while (aiv_sweep_next_tile(&self.sweep)) {
        start_tile(&self);
        while (aiv_sweep_next_patch(&self.sweep)) {
            const aiv_local patch =
                aiv_sweep_read_patch(&self.sweep, self.x_queue, args->inputs[0]);
            if (self.plan->search.reduces) {
                aiv_shortlist_best_tap(&self.shortlist, &self.sweep, patch);
            }
            while (aiv_sweep_next_tap(&self.sweep)) {
                offer_tap(&self, patch);
            }
            aiv_free_tensor(core, self.x_queue, patch);
        }
        finish_tile(&self);
    }
}
