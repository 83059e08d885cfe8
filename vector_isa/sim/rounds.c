/* Gathering what the blocks did, always in the order of their indices. */
#include "vector_isa/check/core_races.h"
#include "vector_isa/core/core.h"

static void gather_trace(aiv_sim *sim, aiv_block *block) {
    if (!AIV_RESERVE(&sim->trace, sim->trace.count + block->trace.count)) {
        (void)aiv_sim_fail(sim, AIV_NO_MEMORY, "out of memory for the trace");
        return;
    }
    for (size_t i = 0; i < block->trace.count; i++) {
        aiv_trace_event event = block->trace.items[i];
        event.start += sim->estimate.cycles + sim->options.device->timing.launch;
        sim->trace.items[sim->trace.count++] = event;
    }
    sim->dropped_events -= (int64_t)block->trace.count;
    block->trace.count = 0;
}

static void gather_block(aiv_sim *sim, aiv_block *block) {
    if (!aiv_findings_merge(&sim->findings, &block->findings)) {
        (void)aiv_sim_fail(sim, AIV_NO_MEMORY, "out of memory for findings");
    }
    gather_trace(sim, block);
    if (block->state == AIV_STOPPED) {
        (void)aiv_sim_fail(sim, block->status, "%s",
                           block->status == AIV_NO_MEMORY ? "out of memory while running a core"
                                                          : block->message);
    }
}

static const aiv_block *first_in_state(const aiv_sim *sim, aiv_block_state state) {
    for (int64_t index = 0; index < sim->launch->cores; index++) {
        if (sim->blocks[index]->state == state) {
            return sim->blocks[index];
        }
    }
    return NULL;
}

static double end_of(const aiv_block *block) {
    return aiv_timeline_drained(&block->timeline, AIV_PIPE_ALL);
}

static const aiv_block *slowest_block(const aiv_sim *sim) {
    const aiv_block *slowest = sim->blocks[0];
    for (int64_t index = 1; index < sim->launch->cores; index++) {
        slowest = end_of(sim->blocks[index]) > end_of(slowest) ? sim->blocks[index] : slowest;
    }
    return slowest;
}

/* Adds the round's share to the balance, and returns when its last core was done. */
static double weigh_round(aiv_sim *sim) {
    const double end = end_of(slowest_block(sim));
    double idle = 0;
    for (int64_t index = 0; index < sim->launch->cores; index++) {
        idle += end - end_of(sim->blocks[index]);
    }
    sim->core_cycles -= idle / (double)sim->launch->cores;
    return end;
}

static void release_barrier(aiv_sim *sim, double time) {
    for (int64_t index = 0; index < sim->launch->cores; index++) {
        aiv_block *block = sim->blocks[index];
        aiv_timeline_stall(&block->core->timeline, AIV_PIPE_ALL,
                           time + sim->options.device->timing.sync_all);
        atomic_store(&block->round_is_over, false);
    }
}

bool aiv_finish_round(aiv_sim *sim) {
    for (int64_t index = 0; index < sim->launch->cores; index++) {
        gather_block(sim, sim->blocks[index]);
    }
    if (!sim->options.no_check) {
        aiv_check_core_races(sim);
    }
    const double end = weigh_round(sim);
    const aiv_block *waiting = first_in_state(sim, AIV_AT_SYNC_ALL);
    if (sim->status != AIV_OK || waiting == NULL) {
        return false;
    }
    const aiv_block *gone = first_in_state(sim, AIV_RETURNED);
    if (gone != NULL) {
        aiv_sim_report(sim,
                       (aiv_note){.kind = AIV_SYNC_ALL_MISMATCH,
                                  .at = waiting->last_call,
                                  .other = gone->last_call},
                       waiting->index,
                       "core %d waits at SyncAll, but core %d has returned; the device would hang",
                       waiting->index, gone->index);
        (void)aiv_sim_fail(sim, AIV_FAULT, "SyncAll was not reached by every core");
        return false;
    }
    release_barrier(sim, end);
    return true;
}

static void add_to_estimate(aiv_sim *sim) {
    const aiv_timing *timing = &sim->options.device->timing;
    const aiv_block *slowest = slowest_block(sim);
    aiv_estimate *estimate = &sim->estimate;
    estimate->cycles += timing->launch + end_of(slowest);
    estimate->seconds = estimate->cycles / (timing->clock_ghz * 1e9);
    for (int pipe = 0; pipe < AIV_PIPE_COUNT; pipe++) {
        estimate->pipe_cycles[pipe] += slowest->timeline.busy[pipe];
    }
    for (int pipe = 0; pipe < AIV_PIPE_COUNT; pipe++) {
        if (estimate->pipe_cycles[pipe] > estimate->pipe_cycles[estimate->busiest_pipe]) {
            estimate->busiest_pipe = (aiv_pipe)pipe;
        }
    }
    sim->core_cycles += end_of(slowest);
    sim->slowest_core_cycles += end_of(slowest);
    sim->port_cycles += slowest->timeline.port_busy;
    estimate->balance =
        sim->slowest_core_cycles > 0 ? sim->core_cycles / sim->slowest_core_cycles : 1;
    estimate->gm_bound = sim->port_cycles > 0.8 * sim->slowest_core_cycles;
}

void aiv_finish_launch(aiv_sim *sim) {
    for (int64_t index = 0; index < sim->launch->cores; index++) {
        aiv_block *block = sim->blocks[index];
        if (!aiv_sites_merge(&sim->sites, &block->sites)) {
            (void)aiv_sim_fail(sim, AIV_NO_MEMORY, "out of memory for the sites");
        }
        sim->dropped_events += block->traced;
        sim->estimate.instructions += block->instructions;
        sim->estimate.gm_bytes += block->timeline.gm_bytes;
        sim->estimate.scalar_accesses += block->timeline.scalar_accesses;
    }
    add_to_estimate(sim);
    aiv_sim_publish(sim);
}
