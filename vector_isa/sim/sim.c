/* A simulator's life, and a run's. */
#include "vector_isa/sim/sim.h"

#include "vector_isa/check/checker.h"
#include "vector_isa/timing/timer.h"

#include <stdlib.h>

aiv_sim *aiv_sim_create(void) {
    aiv_sim *sim = calloc(1, sizeof *sim);
    aiv_run_timing *timing = calloc(1, sizeof *timing);
    if (sim == NULL || timing == NULL) {
        free(sim);
        free(timing);
        return NULL;
    }
    sim->timing = timing;
    (void)pthread_mutex_init(&sim->lock, NULL);
    aiv_places_init(&sim->places);
    (void)aiv_sim_begin(sim, NULL);
    return sim;
}

static void destroy_block(aiv_block *block) {
    aiv_check_free_block(block);
    aiv_timer_free_block(block);
    aiv_findings_free(&block->findings);
    free(block->sites.items);
    free(block);
}

static void destroy_cores_below(aiv_sim *sim, int64_t ub_bytes) {
    for (aiv_core **link = &sim->idle_cores; *link != NULL;) {
        aiv_core *core = *link;
        if (core->ub_capacity < ub_bytes) {
            *link = core->next_idle;
            aiv_check_free_core(core);
            aiv_timer_free_core(core);
            aiv_core_destroy(core);
        } else {
            link = &core->next_idle;
        }
    }
}

void aiv_sim_destroy(aiv_sim *sim) {
    if (sim == NULL) {
        return;
    }
    destroy_cores_below(sim, INT64_MAX);
    for (size_t i = 0; i < sim->block_count; i++) {
        destroy_block(sim->blocks[i]);
    }
    free(sim->blocks);
    aiv_gm_free_all(sim);
    aiv_places_destroy(&sim->places);
    aiv_findings_free(&sim->findings);
    free(sim->sites.items);
    free(sim->timing->trace.items);
    free(sim->timing);
    (void)pthread_mutex_destroy(&sim->lock);
    free(sim);
}

static void forget_run(aiv_sim *sim) {
    aiv_gm_release_all(sim);
    aiv_places_clear(&sim->places);
    sim->generation++;
    sim->status = AIV_OK;
    sim->is_cut_short = false;
    sim->message[0] = '\0';
    sim->findings.count = 0;
    sim->sites.count = 0;
    sim->is_ascend_c = false;
    sim->has_worked = sim->has_polled = false;
    sim->timing->trace.count = 0;
    *sim->timing = (aiv_run_timing){.estimate.balance = 1, .trace = sim->timing->trace};
}

aiv_status aiv_sim_begin(aiv_sim *sim, const aiv_options *options) {
    forget_run(sim);
    sim->options = options == NULL ? (aiv_options){0} : *options;
    sim->options.device = sim->options.device == NULL ? aiv_device_at(0) : sim->options.device;
    destroy_cores_below(sim, aiv_ub_capacity_of(sim->options.device));
    sim->lanes = aiv_lanes_active();
    if (sim->lanes == NULL) {
        return aiv_sim_fail(
            sim, AIV_INVALID,
            "AIVSIM_SIMD names no SIMD path that this CPU can run; unset it, or try 'portable'");
    }
    return AIV_OK;
}

void aiv_sim_run_ascend_c(aiv_sim *sim) {
    sim->is_ascend_c = true;
}

void aiv_sim_watch_writes(aiv_sim *sim, aiv_write_listener *listener, void *context) {
    sim->write_listener = listener;
    sim->write_context = context;
}

aiv_status aiv_sim_end(aiv_sim *sim) {
    aiv_gm_copy_back(sim);
    if (!sim->options.no_check) {
        aiv_check_outputs(sim);
    }
    aiv_sim_publish(sim);
    for (size_t i = 0; i < sim->findings.count; i++) {
        if (sim->findings.items[i].shown.severity == AIV_ERROR && sim->status == AIV_OK) {
            sim->status = AIV_FAULT;
        }
    }
    return sim->status;
}
