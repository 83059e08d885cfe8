/* From the mean and the sum of squared deviations to the four outputs. */
#include "kernels/sync_batch_norm/gather/gather.h"

/* running = (1 - momentum) * running + update */
static void blend(const aiv_gatherer *self, const aiv_running *running, aiv_local update,
                  aiv_range span) {
    const aiv_norm_ub *ub = &self->ub;
    const aiv_local value = ub->scratch;
    aiv_load_row(ub, value, running->in, span);
    aiv_muls(ub->core, value, value, self->job->scalars.decay, aiv_length(span));
    aiv_add(ub->core, value, value, update, aiv_length(span));
    aiv_store_row(ub, running->out, value, span);
}

static void update_running_mean(const aiv_gatherer *self, aiv_local mean, aiv_range span) {
    const aiv_norm_ub *ub = &self->ub;
    if (self->job->has_origin) {
        aiv_load_row(ub, ub->scratch, self->job->origin, span);
        aiv_add(ub->core, mean, mean, ub->scratch, aiv_length(span));
    }
    aiv_muls(ub->core, mean, mean, self->job->scalars.momentum, aiv_length(span));
    blend(self, &self->job->running_mean, mean, span);
}

static void update_running_var(const aiv_gatherer *self, aiv_local deviations, aiv_range span) {
    const aiv_norm_ub *ub = &self->ub;
    const int64_t count = aiv_length(span);
    const aiv_local degrees = aiv_constant(ub, self->total - 1, count);
    const aiv_config site = aiv_site("unbiased_variance", ub->precise);
    aiv_div(ub->core, deviations, deviations, degrees, count, site);
    aiv_muls(ub->core, deviations, deviations, self->job->scalars.momentum, count);
    blend(self, &self->job->running_var, deviations, span);
}

static void find_invstd(const aiv_gatherer *self, aiv_local row, aiv_local deviations,
                        int64_t count) {
    const aiv_norm_ub *ub = &self->ub;
    const aiv_local total = aiv_constant(ub, self->total, count);
    aiv_div(ub->core, row, deviations, total, count, aiv_site("variance", ub->precise));
    aiv_adds(ub->core, row, row, self->job->scalars.eps, count);
    aiv_sqrt(ub->core, row, row, count, aiv_site("sqrt", ub->precise));
    const aiv_local ones = aiv_constant(ub, 1, count);
    aiv_div(ub->core, row, ones, row, count, aiv_site("invstd", ub->precise));
}

void aiv_gather_finish(const aiv_gatherer *self, aiv_local mean, aiv_local deviations,
                       aiv_range span) {
    const aiv_gather_job *job = self->job;
    const aiv_local invstd = aiv_spare_row(&self->ub, 0);
    aiv_store_row(&self->ub, job->mean_all, mean, span);
    find_invstd(self, invstd, deviations, aiv_length(span));
    aiv_store_row(&self->ub, job->invstd_all, invstd, span);
    if (job->running_mean.present) {
        update_running_mean(self, mean, span);
    }
    if (job->running_var.present) {
        update_running_var(self, deviations, span);
    }
}

static void pass_through(const aiv_norm_ub *ub, const aiv_running *running, aiv_range span) {
    if (running->present) {
        aiv_load_row(ub, ub->scratch, running->in, span);
        aiv_store_row(ub, running->out, ub->scratch, span);
    }
}

void aiv_gather_finish_empty(const aiv_gatherer *self, aiv_range span) {
    const aiv_norm_ub *ub = &self->ub;
    const aiv_local zeros = aiv_constant(ub, 0, aiv_length(span));
    aiv_store_row(ub, self->job->mean_all, zeros, span);
    aiv_store_row(ub, self->job->invstd_all, zeros, span);
    pass_through(ub, &self->job->running_mean, span);
    pass_through(ub, &self->job->running_var, span);
}
