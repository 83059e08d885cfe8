/* One instruction per tile, between double-buffered copies in and out. */
#include "kernels/common/coordinates.h"
#include "kernels/common/tiles.h"
#include "kernels/elementwise/elementwise.h"

typedef struct operand {
    const aiv_elementwise_input *plan;
    aiv_global source;
    aiv_queue queue;
    aiv_local offsets, expanded, widened; /* each only if the plan has it */
    aiv_local run;                        /* of the tile in hand */
} operand;

typedef struct worker {
    aiv_core *core;
    const aiv_elementwise_job *job;
    operand inputs[AIV_ELEMENTWISE_INPUTS];
    aiv_global result;
    aiv_queue out;
} worker;

static operand open_operand(aiv_core *core, const aiv_elementwise_plan *plan, int32_t index,
                            aiv_global source) {
    const aiv_elementwise_names *names = &plan->inputs[index].names;
    operand input = {.plan = &plan->inputs[index], .source = source};
    input.queue = aiv_planned_queue(core, &plan->base, names->queue, AIV_VECIN);
    if (input.plan->expansion == AIV_EXPAND_GATHER) {
        input.offsets = aiv_planned_buffer(core, &plan->base, names->offsets, AIV_UINT32);
    }
    if (input.plan->expansion != AIV_EXPAND_NONE) {
        input.expanded =
            aiv_planned_buffer(core, &plan->base, names->expanded, aiv_dtype_of(source));
    }
    if (plan->geometry.widened) {
        input.widened = aiv_planned_buffer(core, &plan->base, names->widened, AIV_FLOAT32);
    }
    return input;
}

/* Every tile starts a row, so one table serves them all. */
static void fill_offsets(const worker *self, const operand *input, aiv_coordinates coordinates) {
    const aiv_elementwise_plan *plan = &self->job->plan;
    aiv_duplicate(self->core, input->offsets, 0, coordinates.count);
    int64_t inner = 1;
    for (int32_t axis = plan->geometry.rank - 1; axis >= plan->axis; axis--) {
        const int64_t size = plan->geometry.axes[axis].size;
        const int64_t step = input->plan->steps[axis] * plan->geometry.input_bytes;
        if (step != 0) {
            aiv_coordinates_of_axis(self->core, coordinates, inner, size);
            aiv_coordinates_add_to(self->core, input->offsets, coordinates, step);
        }
        inner *= size;
    }
}

static void fill_tables(const worker *self) {
    const aiv_elementwise_plan *plan = &self->job->plan;
    aiv_coordinates coordinates = {.count = 0};
    for (int32_t i = 0; i < plan->geometry.inputs; i++) {
        if (plan->inputs[i].expansion != AIV_EXPAND_GATHER) {
            continue;
        }
        if (coordinates.count == 0) {
            coordinates.values =
                aiv_planned_buffer(self->core, &plan->base, "coordinates", AIV_FLOAT32);
            coordinates.scratch = aiv_planned_buffer(self->core, &plan->base, "scratch", AIV_INT32);
            coordinates.count = aiv_elementwise_tile_size(plan);
        }
        fill_offsets(self, &self->inputs[i], coordinates);
    }
}

static void copy_in(aiv_core *core, const operand *input, aiv_elementwise_run run) {
    const aiv_local buffer = aiv_alloc_tensor(core, input->queue, aiv_dtype_of(input->source));
    aiv_copy_rows_in(core, buffer, aiv_global_at(input->source, run.first), aiv_one_row(run.count));
    aiv_enque(core, input->queue, buffer);
}

static aiv_local expand(aiv_core *core, const operand *input, int64_t count) {
    switch (input->plan->expansion) {
    case AIV_EXPAND_DUPLICATE:
        aiv_duplicate(core, input->expanded, aiv_get_value(core, input->run, 0), count);
        return input->expanded;
    case AIV_EXPAND_GATHER:
        aiv_gather(core, input->expanded, input->run, input->offsets, 0, count);
        return input->expanded;
    default:
        return input->run;
    }
}

static void apply(const worker *self, aiv_local dst, const aiv_local *src, int64_t count) {
    static aiv_math_op *const unary[] = {[AIV_MATH_SQRT] = aiv_sqrt_fn,
                                         [AIV_MATH_RSQRT] = aiv_rsqrt_fn,
                                         [AIV_MATH_RECIPROCAL] = aiv_reciprocal_fn,
                                         [AIV_MATH_EXP] = aiv_exp_fn,
                                         [AIV_MATH_LN] = aiv_ln_fn};
    const aiv_elementwise_job *job = self->job;
    const aiv_config config = aiv_site(job->site.label, AIV_INTRINSIC);
    if (job->is_cast) {
        aiv_cast(self->core, aiv_local_as(dst, job->cast.to), aiv_local_as(src[0], job->cast.from),
                 job->cast.round_mode, aiv_elementwise_in_pairs(job->cast) ? 2 * count : count);
    } else if (job->site.math == AIV_MATH_DIV) {
        aiv_div(self->core, dst, src[0], src[1], count, config);
    } else {
        unary[job->site.math](self->core, AIV_HERE, dst, src[0], count, config);
    }
}

static void compute(worker *self, int64_t count) {
    aiv_core *core = self->core;
    const aiv_elementwise_geometry geometry = self->job->plan.geometry;
    aiv_local sources[AIV_ELEMENTWISE_INPUTS] = {0};
    for (int32_t i = 0; i < geometry.inputs; i++) {
        operand *input = &self->inputs[i];
        input->run = aiv_deque(core, input->queue);
        sources[i] = expand(core, input, count);
        if (geometry.widened) {
            aiv_cast(core, input->widened, sources[i], AIV_CAST_NONE, count);
            sources[i] = input->widened;
        }
    }
    const aiv_local result = aiv_alloc_tensor(core, self->out, aiv_dtype_of(self->result));
    apply(self, geometry.widened ? sources[0] : result, sources, count);
    if (geometry.widened) {
        aiv_cast(core, result, sources[0], AIV_CAST_RINT, count);
    }
    aiv_enque(core, self->out, result);
    for (int32_t i = 0; i < geometry.inputs; i++) {
        aiv_free_tensor(core, self->inputs[i].queue, self->inputs[i].run);
    }
}

static void copy_out(const worker *self, aiv_elementwise_run run) {
    const aiv_local result = aiv_deque(self->core, self->out);
    aiv_copy_rows_out(self->core, aiv_global_at(self->result, run.first), result,
                      aiv_one_row(run.count));
    aiv_free_tensor(self->core, self->out, result);
}

/* A tensor in the units that the plan counts. */
static aiv_global in_units(const aiv_elementwise_job *job, aiv_global tensor) {
    if (!job->is_cast || !aiv_elementwise_in_pairs(job->cast)) {
        return tensor;
    }
    return aiv_global_as(tensor,
                         aiv_dtype_bits(aiv_dtype_of(tensor)) == 4 ? AIV_UINT8 : AIV_UINT32);
}

static void set_saturation(aiv_core *core, aiv_elementwise_cast cast) {
    if (cast.saturates_floats) {
        aiv_set_ctrl(core, AIV_CTRL_KEEPS_INFINITY, AIV_CTRL_KEEPS_INFINITY, 0);
    }
    if (cast.wraps_integers) {
        aiv_set_ctrl(core, AIV_CTRL_CASTS_WRAP, AIV_CTRL_CASTS_WRAP, 1);
    }
}

void aiv_elementwise_kernel(aiv_core *core, const aiv_args *args) {
    worker self = {
        .core = core, .job = args->tiling, .result = in_units(args->tiling, args->outputs[0])};
    const aiv_elementwise_plan *plan = &self.job->plan;
    for (int32_t i = 0; i < plan->geometry.inputs; i++) {
        self.inputs[i] = open_operand(core, plan, i, in_units(self.job, args->inputs[i]));
    }
    self.out = aiv_planned_queue(core, &plan->base, "out", AIV_VECOUT);
    fill_tables(&self);
    set_saturation(core, self.job->cast);

    aiv_range rows = aiv_split_range(&plan->split, aiv_get_block_idx(core));
    while (rows.begin < rows.end) {
        const aiv_elementwise_tile tile = aiv_elementwise_first_tile(plan, rows);
        for (int32_t i = 0; i < plan->geometry.inputs; i++) {
            copy_in(core, &self.inputs[i], tile.inputs[i]);
        }
        compute(&self, tile.output.count);
        copy_out(&self, tile.output);
        rows.begin += tile.rows;
    }
}
