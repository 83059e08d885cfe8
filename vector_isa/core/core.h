/* The state of a running core. Cores are pooled, so that a thread's UB stays in its cache. */
#ifndef AIV_CORE_CORE_H
#define AIV_CORE_CORE_H

#include "vector_isa/check/scalar_cache.h"
#include "vector_isa/check/shadow.h"
#include "vector_isa/core/fiber.h"
#include "vector_isa/sim/sim.h"

#include <inttypes.h>

enum {
    AIV_MAX_BUFFERS = 64,
    AIV_MAX_QUEUE_BUFFERS = 8,
    AIV_EVENT_COUNT = 16,
    AIV_EVENT_IDS = 8,
    AIV_KNOWN_OFFSETS = 32
};

typedef enum aiv_buffer_state {
    AIV_BUFFER_FREE,
    AIV_BUFFER_HELD,
    AIV_BUFFER_QUEUED
} aiv_buffer_state;

typedef struct aiv_buffer {
    uint64_t usable_tag; /* `tag` while it may be used, else a value that no view has */
    int64_t address, bytes;
    int64_t written_by;                 /* the serial of the last instruction that wrote to it */
    double written_at;                  /* on the timeline */
    int64_t defined_end, defined_as_of; /* all below this address was defined at that spoiling */
    uint64_t tag;
    const char *name;
    aiv_where made_at, last_change;
    int32_t queue; /* -1 for a TBuf */
    aiv_buffer_state state;
    int32_t event_id; /* held for the flag of its last EnQue or FreeTensor, or -1 */
} aiv_buffer;

typedef struct aiv_queue_state {
    const char *name;
    aiv_where made_at;
    aiv_position position;
    int32_t first_buffer, buffer_count, next_buffer;
    int64_t depth;
    int32_t pending_count;
    aiv_view pending[AIV_MAX_QUEUE_BUFFERS]; /* oldest first */
} aiv_queue_state;

/* For each pipe, the serial up to which its instructions are known to be over. */
typedef struct aiv_clock {
    int64_t finished[AIV_PIPE_COUNT];
} aiv_clock;

typedef struct aiv_flag {
    aiv_where set_at;
    aiv_clock clock;
    double time;
} aiv_flag;

typedef struct aiv_event_state {
    uint8_t raised, reserved; /* a bit per id */
    aiv_flag flags[AIV_EVENT_IDS];
} aiv_event_state;

typedef struct aiv_atomic_mode {
    aiv_where set_at; /* NULL when copies are plain */
    aiv_lane_op op;
    aiv_dtype dtype;
} aiv_atomic_mode;

/* Kernels gather through the same offsets for channel after channel. */
typedef struct aiv_known_offsets {
    int64_t address, count;
    int64_t read_by; /* the serial of the instruction that summarised them */
    aiv_offset_summary summary;
} aiv_known_offsets;

struct aiv_core {
    /* The instruction being run. */
    const char *instruction;
    aiv_where where;
    int64_t serial;

    uint8_t *ub;
    const aiv_lanes *lanes;
    const aiv_timing *timing;
    aiv_arch arch;
    bool checking, tracing, auto_sync;
    bool has_atomic_turn;
    aiv_timeline timeline;
    aiv_sim *sim;
    aiv_block *block;

    aiv_mask mask;
    aiv_where counter_mode_at; /* NULL in normal mode */
    aiv_atomic_mode atomic;
    int64_t spaced_rows_serial; /* of the last copy out whose rows have padding between them */

    int64_t ub_capacity, ub_limit, ub_used, ub_poisoned;
    uint32_t generation;
    int32_t buffer_count, queue_count;
    aiv_buffer buffers[AIV_MAX_BUFFERS];
    aiv_queue_state queues[AIV_MAX_BUFFERS];

    aiv_clock clocks[AIV_PIPE_COUNT];
    int64_t released[AIV_PIPE_COUNT]; /* the serial of each pipe's last flag or barrier */
    aiv_event_state events[AIV_EVENT_COUNT];

    aiv_known_offsets known_offsets[AIV_KNOWN_OFFSETS];

    aiv_shadow shadow;
    aiv_history histories[AIV_MAX_BUFFERS];
    aiv_history retired; /* of the buffers before aiv_pipe_reset */
    aiv_scalar_cache cache;

    uint8_t *scratch; /* twice the size of UB, for the instruction being run */
    aiv_fiber fiber;
    aiv_core *next_idle;
};

/* NULL when out of memory. */
aiv_core *aiv_core_create(int64_t ub_bytes);
void aiv_core_destroy(aiv_core *core);

/* Makes the core ready to run the current launch's kernel as `block`. */
void aiv_core_start(aiv_core *core, aiv_sim *sim, aiv_block *block);

/* Leaves the kernel: until the next round at AIV_AT_SYNC_ALL, else for good. */
void aiv_core_suspend(aiv_core *core);
_Noreturn void aiv_core_stop(aiv_core *core, aiv_status status);

/* A finding after which the kernel can go on. Dropped, and NULL, with the checker off. */
aiv_stored_finding *aiv_report(aiv_core *core, aiv_note note, const char *format, ...)
    AIV_PRINTF_LIKE(3, 4) __attribute__((cold));
/* A finding that ends the core, checker or not. */
_Noreturn void aiv_fault(aiv_core *core, aiv_note note, const char *format, ...)
    AIV_PRINTF_LIKE(3, 4) __attribute__((cold));
/* Ends the run with AIV_INVALID. */
_Noreturn void aiv_core_refuse(aiv_core *core, const char *format, ...) AIV_PRINTF_LIKE(2, 3)
    __attribute__((cold));

static inline void aiv_need_memory(aiv_core *core, bool got_it) {
    if (AIV_UNLIKELY(!got_it)) {
        aiv_core_stop(core, AIV_NO_MEMORY);
    }
}

#endif
