/* The simulator's own state. */
#ifndef AIV_SIM_SIM_H
#define AIV_SIM_SIM_H

#include "vector_isa/check/history.h"
#include "vector_isa/inspect.h"
#include "vector_isa/sim/gm.h"
#include "vector_isa/sim/sites.h"
#include "vector_isa/timing/timeline.h"

#include <pthread.h>
#include <stdatomic.h>

typedef enum aiv_block_state {
    AIV_UNSTARTED,
    AIV_AT_SYNC_ALL,
    AIV_RETURNED,
    AIV_STOPPED
} aiv_block_state;

typedef AIV_ARRAY(aiv_trace_event) aiv_trace;

/* One launched block. It borrows an aiv_core while it runs, and keeps here what outlasts that. */
typedef struct aiv_block {
    int32_t index;
    int32_t thread;
    aiv_block_state state;
    atomic_bool round_is_over;
    aiv_core *core;
    aiv_where last_call;
    aiv_status status; /* why it stopped */
    char message[AIV_TEXT_BYTES];
    aiv_timeline timeline;
    int64_t instructions;
    aiv_findings findings;
    aiv_site_tallies sites;
    aiv_trace trace;
    int64_t traced;
    aiv_history *gm_histories[AIV_MAX_GM_BUFFERS]; /* of this round; made on first use */
} aiv_block;

typedef struct aiv_running {
    pthread_t thread;
    aiv_core *volatile core;
} aiv_running;

struct aiv_sim {
    aiv_options options;
    const aiv_lanes *lanes;
    uint32_t generation;
    aiv_status status;
    bool is_cut_short;
    char message[2 * AIV_TEXT_BYTES];

    int32_t gm_count;
    aiv_gm gm[AIV_MAX_GM_BUFFERS];

    const aiv_launch *launch;
    aiv_block *blocks[AIV_MAX_CORES]; /* made on first use */
    aiv_core *idle_cores;
    pthread_mutex_t lock; /* of idle_cores and of printing */
    aiv_running running[AIV_MAX_CORES];

    aiv_findings findings;
    aiv_sites sites;
    aiv_estimate estimate;
    double core_cycles, slowest_core_cycles, port_cycles; /* behind balance and gm_bound */
    aiv_trace trace;
    int64_t dropped_events;
};

/* Ends the run, unless it has ended already, and returns its status. */
aiv_status aiv_sim_fail(aiv_sim *sim, aiv_status status, const char *format, ...)
    AIV_PRINTF_LIKE(3, 4);

/* Adds a finding from outside any core. */
void aiv_sim_report(aiv_sim *sim, aiv_note note, int64_t core, const char *format, ...)
    AIV_PRINTF_LIKE(4, 5);

/* Makes the results readable, and sets the message if a finding is an error. */
void aiv_sim_publish(aiv_sim *sim);

/* What happens between rounds, and after the last. */
bool aiv_finish_round(aiv_sim *sim);
void aiv_finish_launch(aiv_sim *sim);

#endif
