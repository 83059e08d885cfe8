/* From the mean and the sum of squared deviations to the four outputs. */
#include "kernels/sync_batch_norm/gather/gather.h"

/* running = (1 - momentum) * running + update */
static void blend(const aiv_gatherer *self, const aiv_running *running, aiv_local update,
                  aiv_range span) {
    const aiv_desk *desk = &self->desk;
    const aiv_local value = desk->scratch;
    aiv_load_row(desk, value, running->in, span);
    aiv_muls(desk->core, value, value, self->job->scalars.decay, aiv_length(span));
    aiv_add(desk->core, value, value, update, aiv_length(span));
    aiv_store_row(desk, running->out, value, span);
}

static void update_running_mean(const aiv_gatherer *self, aiv_local mean, aiv_range span) {
    const aiv_desk *desk = &self->desk;
    if (self->job->has_origin) {
        aiv_load_row(desk, desk->scratch, self->job->origin, span);
        aiv_add(desk->core, mean, mean, desk->scratch, aiv_length(span));
    }
    aiv_muls(desk->core, mean, mean, self->job->scalars.momentum, aiv_length(span));
    blend(self, &self->job->running_mean, mean, span);
}

static void update_running_var(const aiv_gatherer *self, aiv_local deviations, aiv_range span) {
    const aiv_desk *desk = &self->desk;
    const int64_t count = aiv_length(span);
    const aiv_local degrees = aiv_constant(desk, self->total - 1, count);
    const aiv_config site = aiv_site("unbiased_variance", desk->precise);
    aiv_div(desk->core, deviations, deviations, degrees, count, site);
    aiv_muls(desk->core, deviations, deviations, self->job->scalars.momentum, count);
    blend(self, &self->job->running_var, deviations, span);
}

static void find_invstd(const aiv_gatherer *self, aiv_local row, aiv_local deviations,
                        int64_t count) {
    const aiv_desk *desk = &self->desk;
    const aiv_local total = aiv_constant(desk, self->total, count);
    aiv_div(desk->core, row, deviations, total, count, aiv_site("variance", desk->precise));
    aiv_adds(desk->core, row, row, self->job->scalars.eps, count);
    aiv_sqrt(desk->core, row, row, count, aiv_site("sqrt", desk->precise));
    const aiv_local ones = aiv_constant(desk, 1, count);
    aiv_div(desk->core, row, ones, row, count, aiv_site("invstd", desk->precise));
}

void aiv_gather_finish(const aiv_gatherer *self, aiv_local mean, aiv_local deviations,
                       aiv_range span) {
    const aiv_gather_job *job = self->job;
    const aiv_local invstd = aiv_spare_row(&self->desk, 0);
    aiv_store_row(&self->desk, job->mean_all, mean, span);
    find_invstd(self, invstd, deviations, aiv_length(span));
    aiv_store_row(&self->desk, job->invstd_all, invstd, span);
    if (job->running_mean.present) {
        update_running_mean(self, mean, span);
    }
    if (job->running_var.present) {
        update_running_var(self, deviations, span);
    }
}

static void pass_through(const aiv_desk *desk, const aiv_running *running, aiv_range span) {
    if (running->present) {
        aiv_load_row(desk, desk->scratch, running->in, span);
        aiv_store_row(desk, running->out, desk->scratch, span);
    }
}

void aiv_gather_finish_empty(const aiv_gatherer *self, aiv_range span) {
    const aiv_desk *desk = &self->desk;
    const aiv_local zeros = aiv_constant(desk, 0, aiv_length(span));
    aiv_store_row(desk, self->job->mean_all, zeros, span);
    aiv_store_row(desk, self->job->invstd_all, zeros, span);
    pass_through(desk, &self->job->running_mean, span);
    pass_through(desk, &self->job->running_var, span);
}
