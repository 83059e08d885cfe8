/* What the program may ask of a simulator beyond the public interface. */
#ifndef AIV_INSPECT_H
#define AIV_INSPECT_H

#include "aivsim/sim.h"

/* Every kind of finding; NULL past the last. */
const char *aiv_finding_kind_at(size_t index);

/* "S", "V", "MTE2", "MTE3" or "ALL". */
const char *aiv_pipe_name(aiv_pipe pipe);

/* Whether `key`, a label or "file:line", names the site. The file may be any tail of its path. */
bool aiv_site_matches(const aiv_site_report *site, const char *key);

/* Whether rule `index` of the options named a site that ran. */
bool aiv_sim_rule_was_used(const aiv_sim *sim, size_t index);

/* Whether a fault stopped a kernel, so that the outputs are incomplete. */
bool aiv_sim_was_cut_short(const aiv_sim *sim);

/* Whether cores polled GM or raced in it, so that the order of the host's threads may have changed
 * the run. On one thread, such a run is always the same. */
bool aiv_sim_depended_on_threads(const aiv_sim *sim);

/* Says that this run's kernels are Ascend C. Findings then use its words, and a launch may have
 * more blocks than the chip has cores. */
void aiv_sim_run_ascend_c(aiv_sim *sim);

/* Only the first `count` elements of this output need to be written. Call it before aiv_sim_end. */
void aiv_sim_shorten(aiv_sim *sim, aiv_global output, int64_t count);

/* Memory of aiv_sim_malloc that a program keeps from run to run. The bitmaps have a bit for each
 * byte, and the checker updates them. */
typedef struct aiv_kept_memory {
    uint8_t *data;
    int64_t bytes;
    uint64_t *defined;
    uint64_t *tainted; /* has received undefined data */
} aiv_kept_memory;

/* Lets this run's kernels use it. None of its bytes need to be written. */
void aiv_sim_bind_kept(aiv_sim *sim, const char *name, const aiv_kept_memory *memory);

/* The data of the kept memory in which this finding left undefined bytes; otherwise NULL. Such a
 * finding matters only if the program reads those bytes. */
const void *aiv_sim_finding_left_in(const aiv_sim *sim, size_t index);

enum { AIV_MOST_WATCHED = 64 };

/* Addresses in the host's memory, and whether a kernel has loaded or stored at each. */
typedef struct aiv_host_watch {
    int32_t count;
    const void *addresses[AIV_MOST_WATCHED];
    _Atomic bool is_used[AIV_MOST_WATCHED];
} aiv_host_watch;

/* It lasts until the next call. NULL ends it. */
void aiv_sim_watch_host(aiv_sim *sim, aiv_host_watch *watch);

/* Neighbouring bytes of GM that a core is about to write. */
typedef struct aiv_write {
    const void *tensor; /* the data that was bound */
    int64_t begin, end; /* which may lie outside it */
    int32_t core;
    int64_t serial; /* of the instruction, on that core */
    aiv_where where;
    bool is_atomic;
} aiv_write;

typedef void aiv_write_listener(void *context, const aiv_write *write);

/* Until it is set to NULL, the listener takes the checker's place in the runs that have none. It is
 * called on the cores' own threads. */
void aiv_sim_watch_writes(aiv_sim *sim, aiv_write_listener *listener, void *context);

typedef struct aiv_trace_event {
    const char *instruction;
    aiv_where where; /* "file:line" */
    int32_t core;
    aiv_pipe pipe;
    double start, cycles; /* since the run began */
} aiv_trace_event;

/* With options.trace, the timeline by launch, round and core. Each core keeps its first few
 * thousand events of a launch; `dropped` counts the rest. */
const aiv_trace_event *aiv_sim_trace(const aiv_sim *sim, size_t *count, int64_t *dropped);

typedef struct aiv_position_report {
    int64_t core; /* -1 if no kernel is running */
    aiv_where last_call;
    bool stack_overflow;
} aiv_position_report;

/* For signal handlers: the core that runs on this thread, or failing that on any, and whether
 * `fault_address` lies in the guard below its stack. It is async-signal-safe for a C kernel. For
 * Ascend C it reads line tables, so note the signal first, and let the process be killed if it
 * hangs. */
aiv_position_report aiv_sim_position(const aiv_sim *sim, const void *fault_address);

/* For a handler of SIGFPE. If a SIMT thread's integer division raised it, this gives the division
 * the device's results and returns true, and the handler should return. */
bool aiv_finish_division(void *signal_context);

#endif
