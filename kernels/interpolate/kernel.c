/* Device code: takes a core's tiles from GM, through the passes, and back. */
#include "kernels/interpolate/kernel.h"
#include "kernels/common/tiles.h"
#include "tiling/arithmetic.h"

#include <string.h>

typedef struct worker {
    aiv_resampler resampler;
    const aiv_args *args;
    aiv_queue sources, targets;
    aiv_local stages[2], tile_error;
} worker;

/* A box of a tensor in GM. */
typedef struct region {
    aiv_global start;
    aiv_resample_box box;
    int64_t steps[AIV_DIM_COUNT];
} region;

typedef struct tile {
    int64_t number;                 /* in the launch */
    int64_t indices[AIV_DIM_COUNT]; /* in each window */
    int64_t firsts[AIV_DIM_COUNT];
    region target;
} tile;

/* What one piece of a tile reads, and the block of each table that says how. */
typedef struct piece {
    region source;
    int64_t blocks[AIV_DIM_COUNT], taps[AIV_DIM_COUNT], first_taps[AIV_DIM_COUNT];
    bool empty;
} piece;

/* From the slowest to the fastest in GM. */
static const aiv_resample_dim_id GM_ORDER[AIV_DIM_COUNT] = {AIV_DIM_PLANES, AIV_DIM_D, AIV_DIM_H,
                                                            AIV_DIM_W, AIV_DIM_LANES};

/* One strided copy along the longest dimension, for each index of the others. */
static void move_region(const aiv_resampler *r, aiv_local ub, const region *gm, bool inward) {
    const int64_t *counts = gm->box.counts;
    int64_t ub_steps[AIV_DIM_LANES];
    aiv_resample_dim_id along = AIV_DIM_PLANES;
    for (int32_t i = 0; i < AIV_DIM_LANES; i++) {
        const aiv_resample_dim_id id = GM_ORDER[i];
        ub_steps[id] = aiv_resample_inner(r->plan, &gm->box, id);
        along = counts[id] >= counts[along] ? id : along;
    }
    const aiv_rows rows = {counts[along], counts[AIV_DIM_LANES] * r->plan->group, gm->steps[along],
                           ub_steps[along]};
    const int64_t copies = aiv_resample_outer(&gm->box, AIV_DIM_LANES) / rows.rows;
    for (int64_t copy = 0; copy < copies; copy++) {
        aiv_local local = ub;
        aiv_global global = gm->start;
        int64_t rest = copy;
        for (int32_t i = AIV_DIM_LANES - 1; rest > 0; i--) {
            const aiv_resample_dim_id id = GM_ORDER[i];
            const int64_t count = id == along ? 1 : counts[id];
            local = aiv_local_at(local, rest % count * ub_steps[id]);
            global = aiv_global_at(global, rest % count * gm->steps[id]);
            rest /= count;
        }
        if (inward) {
            aiv_copy_rows_in_padded(r->core, local, global, rows);
        } else {
            aiv_copy_rows_out(r->core, global, local, rows);
        }
    }
}

/* 16-bit rows land in the upper half, and widen in place. */
static aiv_local read_region(const worker *w, const region *source) {
    const aiv_resampler *r = &w->resampler;
    const aiv_dtype dtype = aiv_dtype_of(source->start);
    const int64_t floats = aiv_resample_floats(r->plan, &source->box);
    const aiv_local box = aiv_alloc_tensor(r->core, w->sources, AIV_FLOAT32);
    const aiv_local raw = aiv_local_at(aiv_local_as(box, dtype), dtype == AIV_FLOAT32 ? 0 : floats);
    move_region(r, raw, source, true);
    aiv_enque(r->core, w->sources, box);
    const aiv_local ready = aiv_deque(r->core, w->sources);
    if (dtype != AIV_FLOAT32) {
        aiv_cast(r->core, ready, raw, AIV_CAST_NONE, floats);
    }
    return ready;
}

static void write_region(const worker *w, aiv_local box, const region *target) {
    const aiv_resampler *r = &w->resampler;
    const aiv_local raw = aiv_local_as(box, aiv_dtype_of(target->start));
    if (aiv_dtype_of(raw) != AIV_FLOAT32) {
        aiv_cast(r->core, raw, box, AIV_CAST_RINT, aiv_resample_floats(r->plan, &target->box));
    }
    aiv_enque(r->core, w->targets, raw);
    const aiv_local ready = aiv_deque(r->core, w->targets);
    move_region(r, ready, target, false);
    aiv_free_tensor(r->core, w->targets, ready);
}

static tile find_tile(const worker *w, int64_t number) {
    tile t = {.number = number, .target.start = w->args->outputs[0]};
    for (int32_t i = AIV_DIM_COUNT - 1; i >= 0; i--) {
        const aiv_resample_dim_id id = GM_ORDER[i];
        const aiv_resample_dim *dim = &w->resampler.plan->dims[id];
        const aiv_range tiles = w->resampler.job->windows[id].tiles;
        t.indices[id] = number % aiv_length(tiles);
        number /= aiv_length(tiles);
        const aiv_range targets = aiv_resample_tile_range(dim, tiles.begin + t.indices[id]);
        t.firsts[id] = targets.begin;
        t.target.box.counts[id] = aiv_length(targets);
        t.target.steps[id] = dim->target_step;
        t.target.start = aiv_global_at(t.target.start, targets.begin * dim->target_step);
    }
    return t;
}

static piece find_piece(const worker *w, const tile *t, int64_t number) {
    const aiv_resampler *r = &w->resampler;
    piece p = {.source = {.start = w->args->inputs[0], .box = t->target.box}};
    for (int32_t id = AIV_DIM_COUNT - 1; id >= 0; id--) {
        const aiv_resample_dim *dim = &r->plan->dims[id];
        int64_t first = t->firsts[id];
        if (aiv_resample_has_table(dim)) {
            const int64_t pieces = aiv_length(r->job->windows[id].pieces);
            p.blocks[id] = t->indices[id] * pieces + number % pieces;
            p.first_taps[id] = (r->job->windows[id].pieces.begin + number % pieces) * dim->taps;
            number /= pieces;
            const aiv_global header =
                aiv_global_at(r->job->tables[id].headers, p.blocks[id] * AIV_HEADER_WORDS);
            first = aiv_get_value_int(r->core, header, AIV_HEADER_FIRST);
            p.source.box.counts[id] = aiv_get_value_int(r->core, header, AIV_HEADER_SOURCES);
            p.taps[id] = aiv_get_value_int(r->core, header, AIV_HEADER_TAPS);
            p.empty = p.empty || p.taps[id] == 0;
        }
        p.source.steps[id] = dim->source_step;
        p.source.start = aiv_global_at(p.source.start, first * dim->source_step);
    }
    return p;
}

static void resample_piece(worker *w, const tile *t, const piece *p, aiv_local result) {
    aiv_resampler *r = &w->resampler;
    const aiv_local source = read_region(w, &p->source);
    aiv_resample_box box = p->source.box;
    aiv_local from = source;
    for (int32_t i = 0; i < r->plan->pass_count; i++) {
        const aiv_resample_dim_id id = r->plan->passes[i];
        const aiv_resample_pass pass = {.from = from,
                                        .to = i + 1 == r->plan->pass_count ? result
                                                                           : w->stages[i % 2],
                                        .box = &box,
                                        .dim = id,
                                        .targets = t->target.box.counts[id],
                                        .block = p->blocks[id],
                                        .taps = p->taps[id],
                                        .first_target = t->firsts[id],
                                        .first_tap = p->first_taps[id]};
        aiv_resample_axis(r, &pass);
        box.counts[id] = pass.targets;
        from = pass.to;
    }
    if (r->plan->pass_count == 0) {
        aiv_copy(r->core, result, source, aiv_resample_floats(r->plan, &box));
    }
    aiv_free_tensor(r->core, w->sources, source);
}

static void run_whole_tile(worker *w, const tile *t) {
    const aiv_resampler *r = &w->resampler;
    const piece p = find_piece(w, t, 0);
    const aiv_local result = aiv_alloc_tensor(r->core, w->targets, AIV_FLOAT32);
    if (p.empty) {
        aiv_duplicate(r->core, result, 0, aiv_resample_floats(r->plan, &t->target.box));
    } else {
        resample_piece(w, t, &p, result);
    }
    write_region(w, result, &t->target);
}

/* Keeps an unfinished sum and its error in the workspace for the next launch, or fetches them. */
static void carry(const worker *w, const tile *t, aiv_local sum, bool inward) {
    const aiv_resampler *r = &w->resampler;
    const aiv_rows row = aiv_one_row(aiv_resample_floats(r->plan, &t->target.box));
    const aiv_local parts[] = {sum, w->tile_error};
    aiv_pipe_barrier(r->core, AIV_PIPE_ALL);
    for (int64_t i = 0; i < 2; i++) {
        const aiv_global kept = aiv_global_at(aiv_global_as(w->args->workspace, AIV_FLOAT32),
                                              (2 * t->number + i) * r->plan->tile_floats);
        if (inward) {
            aiv_copy_rows_in(r->core, parts[i], kept, row);
        } else {
            aiv_copy_rows_out(r->core, kept, parts[i], row);
        }
    }
    aiv_pipe_barrier(r->core, AIV_PIPE_ALL);
}

static void run_tile_in_pieces(worker *w, const tile *t) {
    const aiv_resampler *r = &w->resampler;
    int64_t pieces = 1;
    bool starts = true;
    bool ends = true;
    for (int32_t id = 0; id < AIV_DIM_COUNT; id++) {
        const aiv_range window = r->job->windows[id].pieces;
        pieces *= aiv_length(window);
        starts = starts && window.begin == 0;
        ends = ends && window.end == r->plan->dims[id].pieces;
    }
    const int64_t floats = aiv_resample_floats(r->plan, &t->target.box);
    const aiv_local sum = aiv_alloc_tensor(r->core, w->targets, AIV_FLOAT32);
    const aiv_local term = w->stages[(r->plan->pass_count - 1) % 2];
    if (starts) {
        aiv_duplicate(r->core, sum, 0, floats);
        aiv_duplicate(r->core, w->tile_error, 0, floats);
    } else {
        carry(w, t, sum, true);
    }
    for (int64_t number = 0; number < pieces; number++) {
        const piece p = find_piece(w, t, number);
        if (!p.empty) {
            resample_piece(w, t, &p, term);
            aiv_resample_accumulate(r, sum, w->tile_error, term, floats);
        }
    }
    if (ends) {
        write_region(w, sum, &t->target);
    } else {
        carry(w, t, sum, false);
        aiv_free_tensor(r->core, w->targets, sum);
    }
}

/* The plan reserves only the buffers that its passes use. */
static aiv_local buffer_if_planned(aiv_core *core, const aiv_plan *plan, const char *name,
                                   aiv_dtype dtype) {
    for (int32_t i = 0; i < plan->slot_count; i++) {
        if (strcmp(plan->slots[i].name, name) == 0) {
            return aiv_planned_buffer(core, plan, name, dtype);
        }
    }
    return (aiv_local){{0, 0}};
}

static worker start_worker(aiv_core *core, const aiv_args *args) {
    const aiv_resample_job *job = args->tiling;
    const aiv_plan *map = &job->plan->base;
    worker w = {.resampler = {.core = core, .job = job, .plan = job->plan, .loaded_block = -1},
                .args = args};
    w.sources = aiv_planned_queue(core, map, "source", AIV_VECIN);
    w.targets = aiv_planned_queue(core, map, "target", AIV_VECOUT);
    w.stages[0] = buffer_if_planned(core, map, "even", AIV_FLOAT32);
    w.stages[1] = buffer_if_planned(core, map, "odd", AIV_FLOAT32);
    w.tile_error = buffer_if_planned(core, map, "tile_error", AIV_FLOAT32);
    w.resampler.run = buffer_if_planned(core, map, "run", AIV_FLOAT32);
    w.resampler.run_error = buffer_if_planned(core, map, "run_error", AIV_FLOAT32);
    w.resampler.offsets = buffer_if_planned(core, map, "offsets", AIV_UINT32);
    w.resampler.weights = buffer_if_planned(core, map, "weights", AIV_FLOAT32);
    w.resampler.gathered = buffer_if_planned(core, map, "gathered", AIV_FLOAT32);
    return w;
}

void aiv_resample_kernel(aiv_core *core, const aiv_args *args) {
    worker w = start_worker(core, args);
    int64_t tiles = 1;
    for (int32_t id = 0; id < AIV_DIM_COUNT; id++) {
        tiles *= aiv_length(w.resampler.job->windows[id].tiles);
    }
    const int64_t per_core = aiv_ceil_div(tiles, aiv_get_block_num(core));
    const int64_t first = aiv_get_block_idx(core) * per_core;
    for (int64_t number = first; number < aiv_lesser(first + per_core, tiles); number++) {
        const tile t = find_tile(&w, number);
        if (w.resampler.plan->pieces == 1) {
            run_whole_tile(&w, &t);
        } else {
            run_tile_in_pieces(&w, &t);
        }
    }
}
