/* A simulator's life, and a run's. */
#include "vector_isa/sim/sim.h"

#include "vector_isa/check/gm_shadow.h"
#include "vector_isa/core/core.h"

#include <stdio.h>
#include <stdlib.h>

aiv_sim *aiv_sim_create(void) {
    aiv_sim *sim = calloc(1, sizeof *sim);
    if (sim != NULL) {
        (void)pthread_mutex_init(&sim->lock, NULL);
        (void)aiv_sim_begin(sim, NULL);
    }
    return sim;
}

static void destroy_block(aiv_block *block) {
    for (int i = 0; i < AIV_MAX_GM_BUFFERS; i++) {
        if (block->gm_histories[i] != NULL) {
            aiv_history_free(block->gm_histories[i]);
            free(block->gm_histories[i]);
        }
    }
    free(block->findings.items);
    free(block->sites.items);
    free(block->trace.items);
    free(block);
}

static void destroy_cores_below(aiv_sim *sim, int64_t ub_bytes) {
    for (aiv_core **link = &sim->idle_cores; *link != NULL;) {
        aiv_core *core = *link;
        if (core->ub_capacity < ub_bytes) {
            *link = core->next_idle;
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
    for (int i = 0; i < AIV_MAX_CORES && sim->blocks[i] != NULL; i++) {
        destroy_block(sim->blocks[i]);
    }
    for (int i = 0; i < AIV_MAX_GM_BUFFERS; i++) {
        aiv_gm_free(&sim->gm[i]);
    }
    free(sim->findings.items);
    free(sim->sites.items);
    free(sim->trace.items);
    (void)pthread_mutex_destroy(&sim->lock);
    free(sim);
}

static void forget_run(aiv_sim *sim) {
    for (; sim->gm_count > 0; sim->gm_count--) {
        aiv_gm_release(&sim->gm[sim->gm_count - 1]);
    }
    sim->generation++;
    sim->status = AIV_OK;
    sim->is_cut_short = false;
    sim->message[0] = '\0';
    sim->findings.count = 0;
    sim->sites.count = 0;
    sim->trace.count = 0;
    sim->dropped_events = 0;
    sim->estimate = (aiv_estimate){.balance = 1};
    sim->core_cycles = 0;
    sim->slowest_core_cycles = 0;
    sim->port_cycles = 0;
}

aiv_status aiv_sim_begin(aiv_sim *sim, const aiv_options *options) {
    forget_run(sim);
    sim->options = options == NULL ? (aiv_options){0} : *options;
    sim->options.device = sim->options.device == NULL ? aiv_device_at(0) : sim->options.device;
    destroy_cores_below(sim, sim->options.device->ub_bytes);
    sim->lanes = aiv_lanes_active();
    if (sim->lanes == NULL) {
        return aiv_sim_fail(
            sim, AIV_INVALID,
            "AIVSIM_SIMD names no SIMD path that this CPU can run; unset it, or try 'portable'");
    }
    return AIV_OK;
}

aiv_status aiv_sim_end(aiv_sim *sim) {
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

aiv_status aiv_sim_fail(aiv_sim *sim, aiv_status status, const char *format, ...) {
    if (sim->status == AIV_OK) {
        sim->status = status;
        sim->is_cut_short = true;
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(sim->message, sizeof sim->message, format, arguments);
        va_end(arguments);
    }
    return sim->status;
}

void aiv_sim_report(aiv_sim *sim, aiv_note note, int64_t core, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const aiv_stored_finding *stored =
        aiv_findings_add(&sim->findings, &note, core, format, arguments);
    va_end(arguments);
    if (stored == NULL) {
        (void)aiv_sim_fail(sim, AIV_NO_MEMORY, "out of memory for findings");
    }
}
