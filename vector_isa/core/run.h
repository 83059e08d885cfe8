/* What the cores of a run share. The observers keep their own state behind the opaque pointers. */
#ifndef AIV_CORE_RUN_H
#define AIV_CORE_RUN_H

#include "vector_isa/core/sites.h"
#include "vector_isa/inspect.h"
#include "vector_isa/memory/window.h"

#include <pthread.h>
#include <stdatomic.h>

enum { AIV_MAX_BLOCKS = 65535, AIV_MAX_POLLS = 32 };

typedef enum aiv_block_state {
    AIV_UNSTARTED,
    AIV_AT_SYNC_ALL,
    AIV_POLLING,
    AIV_RETURNED,
    AIV_STOPPED
} aiv_block_state;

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
    int64_t instructions;
    aiv_findings findings;
    aiv_site_tallies sites;
    struct aiv_block_check *check;
    struct aiv_block_timing *timing;
} aiv_block;

static inline bool aiv_block_waits(const aiv_block *block) {
    return block->state == AIV_AT_SYNC_ALL || block->state == AIV_POLLING;
}

typedef struct aiv_poll {
    aiv_where where;
    const aiv_gm *gm;
} aiv_poll;

/* The reads with which a launch waits for other cores. */
typedef struct aiv_polls {
    aiv_poll items[AIV_MAX_POLLS];
    _Atomic int32_t count;
    int64_t cores;       /* that polled at the end of the last round */
    int64_t idle_rounds; /* in a row, in which they did nothing else */
} aiv_polls;

typedef struct aiv_running {
    pthread_t thread;
    aiv_core *volatile core;
} aiv_running;

struct aiv_sim {
    aiv_options options;
    const aiv_lanes *lanes;
    uint32_t generation;
    aiv_status status;
    bool is_cut_short, is_ascend_c;
    char message[2 * AIV_TEXT_BYTES];

    int32_t gm_count;
    aiv_gm *gm[AIV_MAX_GM_BUFFERS]; /* made on first use */
    aiv_window window;
    aiv_places places;

    const aiv_launch *launch;
    aiv_block **blocks; /* made on first use */
    size_t block_count;
    aiv_core *idle_cores;
    pthread_mutex_t lock; /* of idle_cores and of printing */
    aiv_running running[AIV_MAX_CORES];
    aiv_polls polls;
    struct aiv_host_watch *host_watch; /* or NULL; see inspect.h */

    aiv_findings findings;
    aiv_sites sites;
    struct aiv_run_timing *timing;
    aiv_write_listener *write_listener; /* or NULL */
    void *write_context;
    bool has_polled; /* in any launch of the run */
    bool has_worked; /* some core has issued an instruction */
};

static inline aiv_language aiv_language_of(const aiv_sim *sim) {
    return sim->is_ascend_c ? AIV_ASCEND_C : AIV_C;
}

/* Ends the run, unless it has ended already, and returns its status. */
aiv_status aiv_sim_fail(aiv_sim *sim, aiv_status status, const char *format, ...)
    AIV_PRINTF_LIKE(3, 4);

/* Adds a finding from outside any core. */
void aiv_sim_report(aiv_sim *sim, aiv_note note, int64_t core, const char *format, ...)
    AIV_PRINTF_LIKE(4, 5);

#endif
