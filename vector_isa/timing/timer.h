/* The cycle estimate and the trace, as the simulator sees them. */
#ifndef AIV_TIMING_TIMER_H
#define AIV_TIMING_TIMER_H

#include "vector_isa/core/core.h"
#include "vector_isa/timing/timeline.h"

typedef AIV_ARRAY(aiv_trace_event) aiv_trace;

/* On cache lines of its own, since the neighbouring block runs on another thread. */
typedef struct aiv_block_timing {
    _Alignas(64) aiv_timeline timeline;
    aiv_trace trace;
    int64_t traced;
} aiv_block_timing;

typedef struct aiv_run_timing {
    aiv_estimate estimate;
    double core_cycles, slowest_core_cycles, port_cycles; /* behind balance and gm_bound */
    aiv_trace trace;
    int64_t dropped_events;
} aiv_run_timing;

extern const aiv_observer aiv_timer;

/* Before a launch. False when out of memory. */
bool aiv_timer_prepare(aiv_block *block);

/* After each round; then, if there is another, holds every block until the slowest is done. */
void aiv_timer_end_round(aiv_sim *sim);
void aiv_timer_pass_sync_all(aiv_sim *sim);
void aiv_timer_end_launch(aiv_sim *sim);

void aiv_timer_free_block(aiv_block *block);
void aiv_timer_free_core(aiv_core *core);

#endif
