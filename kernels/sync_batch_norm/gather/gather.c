#include "kernels/sync_batch_norm/gather/gather.h"

/* ReduceMin takes two floats for each repeat, and gets a row of at least one repeat. */
enum { MOST_COUNTS_AT_ONCE = AIV_REPEAT_FLOATS * AIV_REPEAT_FLOATS / 2 };

aiv_norm_ub aiv_gather_ub(aiv_core *core, const aiv_plan *plan, const aiv_gather_tiling *tiling) {
    aiv_norm_ub ub = {.core = core, .row_floats = tiling->row_floats};
    ub.precise = aiv_most_precise(core);
    ub.first = aiv_planned_queue(core, plan, "centres", AIV_VECIN);
    ub.second = aiv_planned_queue(core, plan, "spreads", AIV_VECIN);
    ub.out = aiv_planned_queue(core, plan, "results", AIV_VECOUT);
    ub.scratch = aiv_planned_buffer(core, plan, "scratch", AIV_FLOAT32);
    ub.rows = aiv_planned_buffer(core, plan, "sums", AIV_FLOAT32);
    ub.bits = aiv_planned_buffer(core, plan, "sum_bits", AIV_UINT8);
    return ub;
}

void aiv_add_matrix(const aiv_norm_ub *ub, const aiv_gather_tiling *tiling, aiv_sum sum,
                    aiv_global matrix, aiv_range rows, aiv_range span) {
    const int64_t channels = tiling->channels.total;
    for (int64_t row = rows.begin; row < rows.end; row += tiling->rows.chunk) {
        const int64_t height = aiv_length(aiv_piece(rows, row, tiling->rows.chunk));
        const aiv_rows shape = aiv_tile_of(matrix, height, aiv_length(span), channels);
        const aiv_local tile = aiv_read_tile(
            ub->core, ub->first, aiv_global_at(matrix, row * channels + span.begin), shape);
        aiv_sum_add_rows_exactly(ub, sum, tile, shape);
        aiv_free_tensor(ub->core, ub->first, tile);
    }
}

static bool holds_zero(const aiv_norm_ub *ub, aiv_local counts, int64_t count) {
    const aiv_local least = aiv_spare_row(ub, 0);
    aiv_abs(ub->core, ub->scratch, counts, count);
    aiv_reduce_min(ub->core, least, ub->scratch, aiv_spare_row(ub, 1), count, false);
    return !(aiv_get_value(ub->core, least, 0) > 0);
}

/* Every core adds up all the counts in one order, so all agree on the total without a barrier. */
static void add_up_counts(aiv_gatherer *self) {
    const aiv_norm_ub *ub = &self->ub;
    const aiv_global counts = self->job->counts;
    const aiv_range all = {0, self->job->tiling->rows.total};
    const int64_t chunk = aiv_lesser(self->job->tiling->tile_floats, MOST_COUNTS_AT_ONCE);
    const aiv_sum sum = aiv_ub_sum(ub, 0);
    aiv_sum_clear(ub, sum, AIV_REPEAT_FLOATS);
    for (int64_t row = 0; row < all.end; row += chunk) {
        const aiv_rows shape = aiv_one_row(aiv_length(aiv_piece(all, row, chunk)));
        const aiv_local tile = aiv_read_tile(
            ub->core, ub->first, aiv_global_as(aiv_global_at(counts, row), AIV_FLOAT32), shape);
        if (aiv_dtype_of(counts) == AIV_INT32) {
            aiv_cast(ub->core, tile, aiv_local_as(tile, AIV_INT32), AIV_CAST_RINT, shape.count);
        }
        self->has_empty_ranks = self->has_empty_ranks || holds_zero(ub, tile, shape.count);
        aiv_sum_add_all(ub, sum, tile, shape);
        aiv_free_tensor(ub->core, ub->first, tile);
    }
    aiv_sum_total(ub, sum.high, sum);
    self->total = aiv_get_value(ub->core, sum.high, 0);
}

/* ---- The steps. The first sum is sum 0, and the second its sum 1. ---- */

typedef struct gather_run {
    aiv_gatherer self;
    const aiv_gather_method *method;
    aiv_sum first, second;
    int64_t part; /* this core's, among the partial sums */
} gather_run;

typedef void gather_step(const gather_run *run, aiv_range span);

static void sum_first(const gather_run *run, aiv_range span) {
    aiv_sum_clear(&run->self.ub, run->first, aiv_length(span));
    run->method->add_first(&run->self, run->first, span);
    aiv_sum_settle(&run->self.ub, run->first, aiv_length(span));
}

static void sum_second(const gather_run *run, aiv_range span) {
    aiv_sum_clear(&run->self.ub, run->second, aiv_length(span));
    run->method->add_second(&run->self, run->second, run->first.high, span);
    aiv_sum_settle(&run->self.ub, run->second, aiv_length(span));
}

static void finish(const gather_run *run, aiv_range span) {
    if (run->method->to_moments != NULL) {
        run->method->to_moments(&run->self, run->first, run->second, aiv_length(span));
    }
    aiv_gather_finish(&run->self, run->first.high, run->second.high, span);
}

static void finish_empty(const gather_run *run, aiv_range span) {
    aiv_gather_finish_empty(&run->self, span);
}

static void do_all_in_ub(const gather_run *run, aiv_range span) {
    sum_first(run, span);
    sum_second(run, span);
    finish(run, span);
}

/* ---- The same steps through the workspace, which holds sums as pairs of rows ---- */

typedef enum section { FIRST_PARTS, SECOND_PARTS, FIRST_MERGED } section;

static aiv_global workspace_row(const gather_run *run, section where, int64_t row) {
    const aiv_gather_tiling *tiling = run->self.job->tiling;
    return aiv_global_at(aiv_global_as(run->self.job->workspace, AIV_FLOAT32),
                         (2 * tiling->parts * where + row) * tiling->channels.total);
}

static void store(const gather_run *run, section where, int64_t part, aiv_sum sum, aiv_range span) {
    aiv_store_row(&run->self.ub, workspace_row(run, where, 2 * part), sum.high, span);
    aiv_store_row(&run->self.ub, workspace_row(run, where, 2 * part + 1), sum.low, span);
}

static void merge(const gather_run *run, aiv_sum sum, section where, aiv_range span) {
    const aiv_gather_tiling *tiling = run->self.job->tiling;
    aiv_sum_clear(&run->self.ub, sum, aiv_length(span));
    aiv_add_matrix(&run->self.ub, tiling, sum, workspace_row(run, where, 0),
                   (aiv_range){0, 2 * tiling->parts}, span);
    aiv_sum_settle(&run->self.ub, sum, aiv_length(span));
}

static void load_first(const gather_run *run, aiv_range span) {
    aiv_load_row(&run->self.ub, run->first.high, workspace_row(run, FIRST_MERGED, 0), span);
    aiv_load_row(&run->self.ub, run->first.low, workspace_row(run, FIRST_MERGED, 1), span);
}

static void share_first(const gather_run *run, aiv_range span) {
    sum_first(run, span);
    store(run, FIRST_PARTS, run->part, run->first, span);
}

static void merge_first(const gather_run *run, aiv_range span) {
    merge(run, run->first, FIRST_PARTS, span);
    store(run, FIRST_MERGED, 0, run->first, span);
}

static void share_second(const gather_run *run, aiv_range span) {
    load_first(run, span);
    sum_second(run, span);
    store(run, SECOND_PARTS, run->part, run->second, span);
}

static void merge_and_finish(const gather_run *run, aiv_range span) {
    load_first(run, span);
    merge(run, run->second, SECOND_PARTS, span);
    finish(run, span);
}

/* Makes what was stored so far visible to those that read it next. */
static void publish(aiv_core *core, aiv_gather_variant variant) {
    if (aiv_gather_splits_rows(variant)) {
        aiv_sync_all(core);
    } else {
        aiv_set_wait_flag(core, AIV_MTE3_MTE2);
    }
}

static void each_chunk(const gather_run *run, aiv_range channels, gather_step *step) {
    const int64_t chunk = run->self.job->tiling->channels.chunk;
    for (int64_t begin = channels.begin; begin < channels.end; begin += chunk) {
        step(run, aiv_piece(channels, begin, chunk));
    }
}

static void go_through_workspace(const gather_run *run, aiv_range owned) {
    const aiv_gather_tiling *tiling = run->self.job->tiling;
    const aiv_range all = {0, run->part < tiling->parts ? tiling->channels.total : 0};
    const aiv_range summed = aiv_gather_splits_rows(tiling->variant) ? all : owned;
    each_chunk(run, summed, share_first);
    publish(run->self.ub.core, tiling->variant);
    each_chunk(run, owned, merge_first);
    publish(run->self.ub.core, tiling->variant);
    each_chunk(run, summed, share_second);
    publish(run->self.ub.core, tiling->variant);
    each_chunk(run, owned, merge_and_finish);
}

void aiv_gather_statistics(aiv_core *core, const aiv_gather_job *job,
                           const aiv_gather_method *method) {
    const aiv_gather_tiling *tiling = job->tiling;
    const int64_t index = aiv_get_block_idx(core);
    gather_run run = {.method = method,
                      .part = aiv_gather_splits_rows(tiling->variant) ? index : 0};
    run.self.job = job;
    run.self.ub = aiv_gather_ub(core, job->plan, tiling);
    run.self.counts = aiv_planned_queue(core, job->plan, "counts", AIV_VECIN);
    run.self.count_blocks = aiv_planned_buffer(core, job->plan, "count_blocks", AIV_FLOAT32);
    run.self.rows = aiv_split_range(&tiling->rows, run.part);
    run.first = aiv_ub_sum(&run.self.ub, 0);
    run.second = aiv_ub_sum(&run.self.ub, 1);
    add_up_counts(&run.self);

    const aiv_range owned = aiv_split_range(&tiling->owners, index);
    if (run.self.total == 0) {
        each_chunk(&run, owned, finish_empty);
    } else if (tiling->variant == AIV_GATHER_COMMON) {
        each_chunk(&run, owned, do_all_in_ub);
    } else {
        go_through_workspace(&run, owned);
    }
}
