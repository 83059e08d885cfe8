/* The gradient's second launch. Each element of x asks the windows around it whether it won them,
 * so no two cores write the same element, and there are no atomics. */
#include "kernels/common/tiles.h"
#include "kernels/common/two_sum.h"
#include "kernels/max_pool3d/max_pool3d.h"
#include "kernels/max_pool3d/sweep.h"

typedef struct route {
    aiv_core *core;
    const aiv_pool_plan *plan;
    const aiv_args *args;
    aiv_sweep sweep;
    aiv_queue claims_queue, grad_y_queue, grad_x_queue;
    bool narrow;
    aiv_local widened; /* a patch of a 16-bit grad_y */
    aiv_local own;     /* each lane's flat position */
    aiv_local term, sum;
    aiv_local lost, spare[2]; /* of a compensated sum */
} route;

static void open_buffers(route *self) {
    aiv_core *core = self->core;
    const aiv_plan *map = &self->plan->base;
    const int64_t lanes = aiv_whole_repeats(self->plan->route.lanes);
    self->claims_queue = aiv_planned_queue(core, map, "claims", AIV_VECIN);
    self->grad_y_queue = aiv_planned_queue(core, map, "grad_y", AIV_VECIN);
    if (self->narrow) {
        self->widened = aiv_planned_buffer(core, map, "grad_y_widened", AIV_FLOAT32);
    }
    self->sweep = aiv_sweep_open(core, map, &self->plan->route, &aiv_route_names);
    self->own = aiv_planned_buffer(core, map, "own", AIV_INT32);
    self->term = aiv_planned_buffer(core, map, "term", AIV_FLOAT32);
    /* Compare also reads the lanes after a tile's last. */
    aiv_duplicate(core, self->term, 0, lanes);
    if (self->plan->compensated) {
        self->lost = aiv_planned_buffer(core, map, "compensation", AIV_FLOAT32);
        self->spare[0] = aiv_local_at(self->lost, lanes);
        self->spare[1] = aiv_local_at(self->lost, 2 * lanes);
    }
    self->grad_x_queue = aiv_planned_queue(core, map, "grad_x", AIV_VECOUT);
}

static void start_tile(route *self) {
    const aiv_sweep *sweep = &self->sweep;
    int64_t first = 0;
    for (int32_t a = AIV_POOL_D; a <= AIV_POOL_W; a++) {
        first += sweep->begin.on[a] * sweep->plan->axes[a].index_step;
    }
    aiv_adds(self->core, self->own, sweep->positions, (int32_t)first, aiv_sweep_compared(sweep));
    self->sum = aiv_alloc_tensor(self->core, self->grad_x_queue, AIV_FLOAT32);
    aiv_duplicate(self->core, self->sum, 0, sweep->count);
    if (self->plan->compensated) {
        aiv_duplicate(self->core, self->lost, 0, aiv_sweep_compared(sweep));
    }
}

static void add_tap(const route *self, aiv_local claims, aiv_local grad_y) {
    aiv_core *core = self->core;
    const aiv_sweep *sweep = &self->sweep;
    const aiv_local won = sweep->bits[0];
    const aiv_local winners = aiv_local_as(self->term, AIV_INT32);
    aiv_sweep_gather(sweep, winners, claims);
    aiv_compare(core, won, winners, self->own, AIV_CMP_EQ, aiv_sweep_compared(sweep));
    aiv_sweep_drop_padding(sweep, won);
    aiv_sweep_gather(sweep, self->term, grad_y);
    aiv_select_scalar(core, self->term, won, self->term, 0, sweep->count);
    if (self->plan->compensated) {
        aiv_two_sum(core, self->sum, self->term, self->spare, sweep->count);
        aiv_add(core, self->lost, self->lost, self->term, sweep->count);
    } else {
        aiv_add(core, self->sum, self->sum, self->term, sweep->count);
    }
}

static void add_patch(route *self) {
    aiv_sweep *sweep = &self->sweep;
    const aiv_global winners = aiv_global_as(self->args->workspace, AIV_INT32);
    const aiv_local claims = aiv_sweep_read_patch(sweep, self->claims_queue, winners);
    const aiv_local grad_y = aiv_sweep_read_patch(sweep, self->grad_y_queue, self->args->inputs[1]);
    if (self->narrow) {
        aiv_cast(self->core, self->widened, grad_y, AIV_CAST_NONE, sweep->plan->patch_elements);
    }
    while (aiv_sweep_next_tap(sweep)) {
        add_tap(self, claims, self->narrow ? self->widened : grad_y);
    }
    aiv_free_tensor(self->core, self->claims_queue, claims);
    aiv_free_tensor(self->core, self->grad_y_queue, grad_y);
}

static void finish_tile(const route *self) {
    aiv_core *core = self->core;
    const aiv_sweep *sweep = &self->sweep;
    if (self->plan->compensated) {
        /* After an infinity, `lost` is NaN and the plain sum is the answer. */
        const aiv_local usable = sweep->bits[0];
        aiv_compare(core, usable, self->lost, self->lost, AIV_CMP_EQ, aiv_sweep_compared(sweep));
        aiv_select_scalar(core, self->lost, usable, self->lost, 0, sweep->count);
        aiv_add(core, self->sum, self->sum, self->lost, sweep->count);
    }
    aiv_write_tile(core, self->grad_x_queue, aiv_global_at(self->args->outputs[0], sweep->first),
                   self->sum, aiv_one_row(sweep->count));
}

void aiv_pool_route_kernel(aiv_core *core, const aiv_args *args) {
    route self = {.core = core, .plan = args->tiling, .args = args};
    self.narrow = aiv_dtype_of(args->inputs[1]) != AIV_FLOAT32;
    open_buffers(&self);
    while (aiv_sweep_next_tile(&self.sweep)) {
        start_tile(&self);
        while (aiv_sweep_next_patch(&self.sweep)) {
            add_patch(&self);
        }
        finish_tile(&self);
    }
}
