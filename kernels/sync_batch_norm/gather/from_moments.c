/* The fused gather's sums, from each rank's mean and invstd, in the order of operations of the
 * device's kernel. No multiply and add are fused. */
#include "kernels/sync_batch_norm/gather/gather.h"

/* Some ranks by some channels. */
typedef struct rank_tile {
    aiv_rows shape;
    int64_t at; /* in the [N, C] inputs */
    aiv_local counts;
} rank_tile;

static rank_tile open_ranks(const aiv_gatherer *self, int64_t row, aiv_range span) {
    const aiv_gather_job *job = self->job;
    const int64_t channels = job->tiling->channels.total;
    const int64_t rows = aiv_length(aiv_piece(self->rows, row, job->tiling->rows.chunk));
    return (rank_tile){aiv_tile_of(job->centres, rows, aiv_length(span), channels),
                       row * channels + span.begin,
                       aiv_read_tile(self->ub.core, self->counts, aiv_global_at(job->counts, row),
                                     aiv_one_row(rows))};
}

/* A rank without samples may hold anything, and NaN * 0 is NaN, so its row is overwritten. */
static void fill_empty_ranks(const aiv_gatherer *self, const rank_tile *ranks, aiv_local tile,
                             float value) {
    for (int64_t i = 0; self->has_empty_ranks && i < ranks->shape.rows; i++) {
        if (aiv_get_value(self->ub.core, ranks->counts, i) == 0) {
            aiv_duplicate(self->ub.core, aiv_local_at(tile, i * ranks->shape.ub_step), value,
                          ranks->shape.count);
        }
    }
}

static void weigh(const aiv_gatherer *self, const rank_tile *ranks, aiv_local tile) {
    aiv_weigh_rows(self->ub.core, tile, ranks->counts, self->count_blocks, ranks->shape);
    fill_empty_ranks(self, ranks, tile, 0);
}

/* mean * counts / T. Each term is about N times smaller than the mean, so it is the first value to
 * become subnormal, and the default Div flushes it. */
static void add_means(const aiv_gatherer *self, aiv_sum sum, aiv_range span) {
    const aiv_norm_ub *ub = &self->ub;
    const aiv_gather_job *job = self->job;
    const aiv_local total = aiv_constant(ub, self->total, job->tiling->tile_floats);
    for (int64_t row = self->rows.begin; row < self->rows.end; row += job->tiling->rows.chunk) {
        const rank_tile ranks = open_ranks(self, row, span);
        const aiv_local terms =
            aiv_read_tile(ub->core, ub->first, aiv_global_at(job->centres, ranks.at), ranks.shape);
        weigh(self, &ranks, terms);
        aiv_div_tile(ub->core, terms, terms, total, ranks.shape, aiv_site("mean", ub->precise));
        aiv_sum_add_rows(ub, sum, terms, ranks.shape);
        aiv_free_tensor(ub->core, ub->first, terms);
        aiv_free_tensor(ub->core, self->counts, ranks.counts);
    }
}

/* s * s - eps with s = 1 / invstd, in a tile of the second queue. */
static aiv_local read_variances(const aiv_gatherer *self, const rank_tile *ranks, aiv_local ones) {
    const aiv_norm_ub *ub = &self->ub;
    const aiv_local tile = aiv_read_tile(
        ub->core, ub->second, aiv_global_at(self->job->spreads, ranks->at), ranks->shape);
    fill_empty_ranks(self, ranks, tile, 1);
    aiv_div_tile(ub->core, tile, ones, tile, ranks->shape, aiv_site("std", ub->precise));
    aiv_mul(ub->core, tile, tile, tile, aiv_tile_span(ranks->shape));
    aiv_adds(ub->core, tile, tile, -self->job->scalars.rank_eps, aiv_tile_span(ranks->shape));
    return tile;
}

/* (variance + (mean - mean_all)^2) * counts */
static void add_deviations(const aiv_gatherer *self, aiv_sum sum, aiv_local mean_all,
                           aiv_range span) {
    const aiv_norm_ub *ub = &self->ub;
    const aiv_gather_job *job = self->job;
    const aiv_local ones = aiv_constant(ub, 1, job->tiling->tile_floats);
    for (int64_t row = self->rows.begin; row < self->rows.end; row += job->tiling->rows.chunk) {
        const rank_tile ranks = open_ranks(self, row, span);
        const aiv_local terms = read_variances(self, &ranks, ones);
        const aiv_local gaps =
            aiv_read_tile(ub->core, ub->first, aiv_global_at(job->centres, ranks.at), ranks.shape);
        aiv_apply_row(ub->core, AIV_ROW_SUB, gaps, gaps, mean_all, ranks.shape);
        aiv_mul(ub->core, gaps, gaps, gaps, aiv_tile_span(ranks.shape));
        aiv_add(ub->core, terms, terms, gaps, aiv_tile_span(ranks.shape));
        aiv_free_tensor(ub->core, ub->first, gaps);
        weigh(self, &ranks, terms);
        aiv_sum_add_rows(ub, sum, terms, ranks.shape);
        aiv_free_tensor(ub->core, ub->second, terms);
        aiv_free_tensor(ub->core, self->counts, ranks.counts);
    }
}

const aiv_gather_method aiv_gather_from_moments = {add_means, add_deviations, NULL};
