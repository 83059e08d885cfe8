/* The kernels of conv2d_transpose and its gradients: a core takes its tiles of a result one by one,
 * sums each in UB, and writes it once. */
#include "kernels/common/two_sum.h"
#include "kernels/conv2d_transpose/conv2d_transpose.h"
#include "kernels/conv2d_transpose/step.h"

typedef struct worker {
    aiv_core *core;
    const aiv_conv_pass *pass;
    const aiv_global *tensors; /* by operand */
    const aiv_global *bias;    /* or NULL */
    aiv_conv_mover mover;
    aiv_local tiles[AIV_CONV_OPERANDS];
    aiv_local total, scratch;
    aiv_conv_box held[AIV_CONV_OPERANDS]; /* what the tiles of the two sources hold now */
} worker;

static void take_buffers(worker *w, const aiv_plan *map) {
    const aiv_conv_buffers *names = aiv_conv_buffers_of(w->pass->output);
    w->mover.core = w->core;
    w->mover.stage_floats = w->pass->stage_floats;
    w->mover.offset_count = w->pass->offset_count;
    w->mover.in = aiv_planned_queue(w->core, map, names->in, AIV_VECIN);
    w->mover.out = aiv_planned_queue(w->core, map, names->out, AIV_VECOUT);
    w->mover.offsets = aiv_planned_buffer(w->core, map, names->offsets, AIV_INT32);
    for (aiv_conv_operand operand = 0; operand < AIV_CONV_OPERANDS; operand++) {
        w->tiles[operand] = aiv_planned_buffer(w->core, map, names->tile[operand], AIV_FLOAT32);
    }
    if (aiv_conv_compensates(w->pass)) {
        w->total = aiv_planned_buffer(w->core, map, names->total, AIV_FLOAT32);
    }
    if (w->pass->scratch_floats > 0) {
        w->scratch = aiv_planned_buffer(w->core, map, names->scratch, AIV_FLOAT32);
    }
}

/* Of two boxes of one operand, whose steps in GM are the same. */
static bool same_box(const aiv_conv_box *a, const aiv_conv_box *b) {
    return a->gm_offset == b->gm_offset && a->lanes == b->lanes &&
           a->runs[0].count == b->runs[0].count && a->runs[1].count == b->runs[1].count &&
           a->runs[2].count == b->runs[2].count;
}

static void load_sources(worker *w, const aiv_conv_step *step) {
    for (aiv_conv_operand operand = 0; operand < AIV_CONV_OPERANDS; operand++) {
        const bool ones = operand == AIV_CONV_X && w->pass->output == AIV_CONV_GRAD_BIAS;
        if (operand == w->pass->result || ones) {
            continue;
        }
        const aiv_conv_box box = aiv_conv_box_of(w->pass, step, operand);
        if (!same_box(&box, &w->held[operand])) {
            aiv_conv_load(&w->mover, w->tiles[operand], w->tensors[operand], box);
            w->held[operand] = box;
        }
    }
}

/* Loads the first vector of y's tile, and doubles it until the tile is full. */
static void fill_with_bias(const worker *w, const aiv_conv_step *step) {
    const aiv_conv_tile *tile = &w->pass->tile[AIV_CONV_Y];
    const aiv_local sums = w->tiles[AIV_CONV_Y];
    const int64_t per_group = w->pass->geometry.out_channels;
    const aiv_conv_box box = {.gm_offset = step->along[AIV_CONV_GROUP].begin * per_group +
                                           step->along[AIV_CONV_OUT_CHANNEL].begin,
                              .lanes = aiv_length(step->along[tile->lanes]),
                              .lane_gm_step = w->pass->depthwise ? per_group : 1,
                              .runs = {{1, 0, tile->pitch}, {1, 0, 0}, {1, 0, 0}}};
    aiv_conv_load(&w->mover, sums, *w->bias, box);
    for (int64_t done = tile->pitch; done < tile->floats; done *= 2) {
        aiv_data_copy(w->core, aiv_local_at(sums, done), sums,
                      aiv_lesser(done, tile->floats - done));
    }
}

/* Adds the chain to the total, and starts the next chain from what that lost. */
static void merge_chain(const worker *w) {
    const int64_t floats = w->pass->tile[w->pass->result].floats;
    for (int64_t done = 0; done < floats; done += w->pass->scratch_floats) {
        const int64_t count = aiv_lesser(w->pass->scratch_floats, floats - done);
        const aiv_local chain = aiv_local_at(w->tiles[w->pass->result], done);
        aiv_fast_two_sum(w->core, aiv_local_at(w->total, done), chain, w->scratch, count);
    }
}

static void sum_steps(worker *w, aiv_conv_step step) {
    const aiv_conv_pass *pass = w->pass;
    int64_t in_chain = 0;
    for (int64_t i = 0; i < pass->steps; i++, aiv_conv_next_step(pass, &step)) {
        if (aiv_conv_step_is_empty(&step)) {
            continue;
        }
        if (in_chain == pass->steps_per_chain) {
            merge_chain(w);
            in_chain = 0;
        }
        load_sources(w, &step);
        aiv_conv_multiply(w->core, pass, &step, w->tiles, w->scratch);
        in_chain++;
    }
}

static void compute_tile(worker *w, int64_t index) {
    const aiv_conv_pass *pass = w->pass;
    const aiv_conv_step first = aiv_conv_first_step(pass, index);
    const aiv_local sums = w->tiles[pass->result];
    const int64_t floats = pass->tile[pass->result].floats;
    if (w->bias != NULL) {
        fill_with_bias(w, &first);
    } else {
        aiv_duplicate(w->core, sums, 0, floats);
    }
    if (aiv_conv_compensates(pass)) {
        aiv_duplicate(w->core, w->total, 0, floats);
    }
    sum_steps(w, first);
    if (aiv_conv_compensates(pass)) {
        aiv_add(w->core, sums, sums, w->total, floats);
    }
    aiv_conv_store(&w->mover, w->tensors[pass->result], sums,
                   aiv_conv_box_of(pass, &first, pass->result));
}

/* The first cores take one more than the others. */
static aiv_range own_tiles(const aiv_core *core, int64_t tiles) {
    const int64_t index = aiv_get_block_idx(core);
    const int64_t share = tiles / aiv_get_block_num(core);
    const int64_t spare = tiles % aiv_get_block_num(core);
    return (aiv_range){index * share + aiv_lesser(index, spare),
                       (index + 1) * share + aiv_lesser(index + 1, spare)};
}

static void run_pass(aiv_core *core, const aiv_conv_plan *plan, aiv_conv_output output,
                     const aiv_global tensors[AIV_CONV_OPERANDS], const aiv_global *bias) {
    worker w = {.core = core, .pass = &plan->passes[output], .tensors = tensors, .bias = bias};
    const aiv_range tiles = own_tiles(core, w.pass->tiles);
    if (tiles.begin == tiles.end) {
        return;
    }
    take_buffers(&w, &plan->base);
    if (output == AIV_CONV_GRAD_BIAS) {
        aiv_duplicate(core, w.tiles[AIV_CONV_X], 1, w.pass->tile[AIV_CONV_X].floats);
    }
    for (int64_t index = tiles.begin; index < tiles.end; index++) {
        compute_tile(&w, index);
    }
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    aiv_pipe_reset(core);
}

void aiv_conv_kernel(aiv_core *core, const aiv_args *args) {
    const aiv_conv_plan *plan = args->tiling;
    const aiv_global tensors[] = {args->inputs[AIV_CONV_INPUT_X], args->outputs[0],
                                  args->inputs[AIV_CONV_INPUT_WEIGHT]};
    run_pass(core, plan, AIV_CONV_FORWARD, tensors,
             plan->has_bias ? &args->inputs[AIV_CONV_INPUT_BIAS] : NULL);
}

void aiv_conv_grad_kernel(aiv_core *core, const aiv_args *args) {
    const aiv_global x = args->inputs[AIV_CONV_INPUT_X];
    const aiv_global weight = args->inputs[AIV_CONV_INPUT_WEIGHT];
    const aiv_global grad_y = args->inputs[AIV_CONV_INPUT_GRAD_Y];
    const aiv_global for_x[] = {args->outputs[AIV_CONV_INPUT_X], grad_y, weight};
    const aiv_global for_weight[] = {x, grad_y, args->outputs[AIV_CONV_INPUT_WEIGHT]};
    const aiv_global for_bias[] = {x, grad_y, args->outputs[AIV_CONV_INPUT_BIAS]};
    run_pass(core, args->tiling, AIV_CONV_GRAD_X, for_x, NULL);
    run_pass(core, args->tiling, AIV_CONV_GRAD_WEIGHT, for_weight, NULL);
    run_pass(core, args->tiling, AIV_CONV_GRAD_BIAS, for_bias, NULL);
}
