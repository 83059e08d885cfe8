/* Putting the blocks' timelines together. */
#include "vector_isa/timing/timer.h"

static void gather_trace(aiv_sim *sim, aiv_block *block) {
    if (!AIV_RESERVE(&sim->timing->trace, sim->timing->trace.count + block->timing->trace.count)) {
        (void)aiv_sim_fail(sim, AIV_NO_MEMORY, "out of memory for the trace");
        return;
    }
    for (size_t i = 0; i < block->timing->trace.count; i++) {
        aiv_trace_event event = block->timing->trace.items[i];
        event.start += sim->timing->estimate.cycles + sim->options.device->timing.launch;
        sim->timing->trace.items[sim->timing->trace.count++] = event;
    }
    sim->timing->dropped_events -= (int64_t)block->timing->trace.count;
    block->timing->trace.count = 0;
}

static double end_of(const aiv_block *block) {
    return aiv_timeline_drained(&block->timing->timeline, AIV_PIPE_ALL);
}

static const aiv_block *slowest_block(const aiv_sim *sim) {
    const aiv_block *slowest = sim->blocks[0];
    for (int64_t index = 1; index < sim->launch->cores; index++) {
        slowest = end_of(sim->blocks[index]) > end_of(slowest) ? sim->blocks[index] : slowest;
    }
    return slowest;
}

void aiv_timer_end_round(aiv_sim *sim) {
    const double end = end_of(slowest_block(sim));
    double idle = 0;
    for (int64_t index = 0; index < sim->launch->cores; index++) {
        gather_trace(sim, sim->blocks[index]);
        idle += end - end_of(sim->blocks[index]);
    }
    sim->timing->core_cycles -= idle / (double)sim->launch->cores;
}

void aiv_timer_pass_sync_all(aiv_sim *sim) {
    const double end = end_of(slowest_block(sim)) + sim->options.device->timing.sync_all;
    for (int64_t index = 0; index < sim->launch->cores; index++) {
        aiv_timeline_stall(&sim->blocks[index]->timing->timeline, AIV_PIPE_ALL, end);
    }
}

static void add_to_estimate(aiv_sim *sim) {
    const aiv_timing *timing = &sim->options.device->timing;
    const aiv_block *slowest = slowest_block(sim);
    const double waves = (double)units_of(sim->launch->cores, sim->options.device->cores);
    aiv_estimate *estimate = &sim->timing->estimate;
    estimate->cycles += timing->launch + waves * end_of(slowest);
    estimate->seconds = estimate->cycles / (timing->clock_ghz * 1e9);
    for (int pipe = 0; pipe < AIV_PIPE_COUNT; pipe++) {
        estimate->pipe_cycles[pipe] += waves * slowest->timing->timeline.busy[pipe];
    }
    for (int pipe = 0; pipe < AIV_PIPE_COUNT; pipe++) {
        if (estimate->pipe_cycles[pipe] > estimate->pipe_cycles[estimate->busiest_pipe]) {
            estimate->busiest_pipe = (aiv_pipe)pipe;
        }
    }
    sim->timing->core_cycles += end_of(slowest);
    sim->timing->slowest_core_cycles += end_of(slowest);
    sim->timing->port_cycles += slowest->timing->timeline.port_busy;
    estimate->balance = sim->timing->slowest_core_cycles > 0
                            ? sim->timing->core_cycles / sim->timing->slowest_core_cycles
                            : 1;
    estimate->gm_bound = sim->timing->port_cycles > 0.8 * sim->timing->slowest_core_cycles;
}

void aiv_timer_end_launch(aiv_sim *sim) {
    for (int64_t index = 0; index < sim->launch->cores; index++) {
        const aiv_block *block = sim->blocks[index];
        sim->timing->dropped_events += block->timing->traced;
        sim->timing->estimate.instructions += block->instructions;
        sim->timing->estimate.gm_bytes += block->timing->timeline.gm_bytes;
        sim->timing->estimate.scalar_accesses += block->timing->timeline.scalar_accesses;
    }
    add_to_estimate(sim);
}
