/* Gathering what the blocks did, always in the order of their indices. */
#include "vector_isa/check/checker.h"
#include "vector_isa/sim/sim.h"
#include "vector_isa/timing/timer.h"

enum { MOST_IDLE_ROUNDS = 1 << 14 };

static void gather_block(aiv_sim *sim, aiv_block *block) {
    if (!aiv_findings_merge(&sim->findings, &block->findings)) {
        (void)aiv_sim_fail(sim, AIV_NO_MEMORY, "out of memory for findings");
    }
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

/* Only the cores that poll go on. Those at SyncAll still wait for them. */
static bool resume_polling(aiv_sim *sim, const aiv_block *first) {
    int64_t cores = 0;
    bool is_idle = true;
    for (int64_t index = 0; index < sim->launch->cores; index++) {
        aiv_block *block = sim->blocks[index];
        if (block->state == AIV_POLLING) {
            cores++;
            is_idle = is_idle && block->core->rereads > 1;
            atomic_store(&block->round_is_over, false);
        }
    }
    aiv_polls *polls = &sim->polls;
    polls->idle_rounds = is_idle && cores == polls->cores ? polls->idle_rounds + 1 : 0;
    polls->cores = cores;
    if (polls->idle_rounds == MOST_IDLE_ROUNDS) {
        aiv_sim_report(
            sim,
            (aiv_note){.kind = AIV_SYNC_ALL_MISMATCH,
                       .at = first->last_call,
                       .fix = "let every core write its flag, even one without work"},
            first->index,
            "core %d polls GM, but no core is left to write there; the device would hang",
            first->index);
        (void)aiv_sim_fail(sim, AIV_FAULT, "a loop that polls GM does not end");
    }
    return sim->status == AIV_OK;
}

bool aiv_finish_round(aiv_sim *sim) {
    for (int64_t index = 0; index < sim->launch->cores; index++) {
        gather_block(sim, sim->blocks[index]);
    }
    if (!sim->options.no_check) {
        aiv_check_core_races(sim);
    }
    const aiv_block *polling = sim->status == AIV_OK ? first_in_state(sim, AIV_POLLING) : NULL;
    if (polling != NULL && resume_polling(sim, polling)) {
        return true;
    }
    sim->polls.cores = 0;
    aiv_timer_end_round(sim);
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
    aiv_timer_pass_sync_all(sim);
    for (int64_t index = 0; index < sim->launch->cores; index++) {
        atomic_store(&sim->blocks[index]->round_is_over, false);
    }
    return true;
}

void aiv_finish_launch(aiv_sim *sim) {
    for (int64_t index = 0; index < sim->launch->cores; index++) {
        aiv_block *block = sim->blocks[index];
        if (!aiv_sites_merge(&sim->sites, &block->sites)) {
            (void)aiv_sim_fail(sim, AIV_NO_MEMORY, "out of memory for the sites");
        }
        sim->has_worked = sim->has_worked || block->instructions > 0;
    }
    aiv_timer_end_launch(sim);
    aiv_sim_publish(sim);
}
