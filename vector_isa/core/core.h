/* The state of a running core. Cores are pooled, so that a thread's UB stays in its cache. */
#ifndef AIV_CORE_CORE_H
#define AIV_CORE_CORE_H

#include "aivsim/buffers.h"
#include "vector_isa/chip/chip.h"
#include "vector_isa/core/effect.h"
#include "vector_isa/core/fiber.h"
#include "vector_isa/core/registers.h"
#include "vector_isa/core/run.h"
#include "vector_isa/core/thread_block.h"
#include "vector_isa/core/vector_function.h"

#include <inttypes.h>

enum { AIV_MAX_BUFFERS = 256, AIV_MAX_POOLS = 64, AIV_KNOWN_OFFSETS = 32, AIV_MAX_OBSERVERS = 2 };

typedef enum aiv_buffer_state {
    AIV_BUFFER_FREE,
    AIV_BUFFER_HELD,
    AIV_BUFFER_QUEUED
} aiv_buffer_state;

typedef struct aiv_buffer {
    uint64_t usable_tag; /* `tag` while it may be used, else a value that no view has */
    int64_t address, bytes;
    int64_t written_by; /* the serial of the last instruction that may have written to it */
    uint64_t tag;
    const char *name_source; /* for aiv_buffer_name */
    aiv_where made_at, last_change;
    int32_t pool; /* -1 if the kernel chose its address; less for a __ubuf__ variable */
    /* Of a queue's buffer: */
    int32_t queue; /* the index of the queue's first buffer; -1 for any other */
    aiv_buffer_state state;
    int64_t queued_by;
    aiv_view queued;
    aiv_event event;
    int32_t event_id; /* held for the flag of its last EnQue or FreeTensor, or -1 */
    int32_t mutex;    /* in place of those, or -1 */
} aiv_buffer;

static inline const char *aiv_buffer_name(const aiv_buffer *buffer) {
    return aiv_name_text(buffer->name_source);
}

/* It has the index of its first buffer. */
typedef struct aiv_queue_state {
    aiv_route route;
    int32_t buffer_count, next_buffer, queued_count;
    int64_t depth;
} aiv_queue_state;

/* Pool 0 is the pipe. */
typedef struct aiv_pool_state {
    uint32_t generation; /* 0 if the entry is free */
    int32_t parent;
    int64_t begin, used, end; /* UB addresses */
    int32_t buffer_count;
} aiv_pool_state;

typedef struct aiv_event_state {
    uint8_t raised, reserved; /* a bit per id */
    aiv_where set_at[AIV_EVENT_IDS];
} aiv_event_state;

typedef struct aiv_mutex_state {
    uint8_t
        unseen[AIV_PIPE_COUNT]; /* for each pipe, a bit for each whose unlock it has not awaited */
    aiv_pipe holder;
    aiv_where locked_at; /* NULL if it is not held */
} aiv_mutex_state;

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
    const aiv_chip *chip;
    const aiv_vector_cost *costs; /* by aiv_cost_class */
    bool auto_sync;
    bool has_atomic_turn;
    bool ub_has_aliases; /* a buffer's bytes may be written through another, or through a pointer */
    aiv_sim *sim;
    aiv_block *block;

    int32_t observer_count;
    aiv_observer observers[AIV_MAX_OBSERVERS];
    struct aiv_core_check *check;
    struct aiv_core_timing *timing;

    aiv_mask mask;
    aiv_where counter_mode_at; /* NULL in normal mode */
    aiv_atomic_mode atomic;
    aiv_registers registers;
    int64_t spaced_rows_serial;  /* of the last copy out whose rows have padding between them */
    const uint8_t *last_gm_read; /* NULL if the last access to GM cannot be a poll */
    int64_t rereads;             /* of that address, in a row */

    int64_t ub_capacity, ub_poisoned;
    int64_t ub_variables_begin; /* they lie from here to the top */
    uint32_t generation;
    int32_t buffer_count; /* the entries from here on are free */
    aiv_buffer buffers[AIV_MAX_BUFFERS];
    aiv_queue_state queues[AIV_MAX_BUFFERS];
    aiv_pool_state pools[AIV_MAX_POOLS];

    aiv_event_state events[AIV_EVENT_COUNT];
    uint32_t reserved_mutexes;
    aiv_mutex_state mutexes[AIV_MAX_MUTEXES];

    aiv_known_offsets known_offsets[AIV_KNOWN_OFFSETS];
    aiv_known_place places[AIV_PLACES_OF_A_CORE]; /* by a hash of the whole stack */
    aiv_vector_function vector;
    aiv_thread_block simt;

    uint8_t *scratch; /* twice the size of UB, for the instruction being run */
    aiv_fiber fiber;
    const void *kernel_frame; /* the stack frame that called the kernel */
    aiv_core *next_idle;
};

/* What aiv_current_core gives, for instructions too short to call it. */
extern _Thread_local aiv_core *aiv_running_core __attribute__((tls_model("initial-exec")));

/* The bytes that addresses in a device's UB may reach. */
static inline int64_t aiv_ub_capacity_of(const aiv_device *device) {
    return max64(device->ub_bytes, aiv_chip_of(device->arch)->ub_address_limit);
}

/* NULL when out of memory. */
aiv_core *aiv_core_create(int64_t ub_capacity);
void aiv_core_destroy(aiv_core *core);

/* Makes the core ready to run the current launch's kernel as `block`. Set its observers first. */
void aiv_core_start(aiv_core *core, aiv_sim *sim, aiv_block *block);
/* Runs it on this thread, until it returns, stops, polls or reaches SyncAll. */
void aiv_core_resume(aiv_core *core);

/* The mask, its mode and the atomic mode, as a kernel finds them. */
void aiv_core_reset_modes(aiv_core *core);

/* Leaves the kernel: until a later round, or for good. */
void aiv_core_suspend(aiv_core *core, aiv_block_state state);
_Noreturn void aiv_core_stop(aiv_core *core, aiv_status status);

/* Within a round, a core's atomics come after those of all the lower cores. Call it before
 * declaring. */
void aiv_await_atomic_turn(aiv_core *core);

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

/* ---- Telling the observers ---- */

AIV_ALWAYS_INLINE void aiv_declare(aiv_core *core, const aiv_effect *effect) {
    for (int32_t i = 0; i < core->observer_count; i++) {
        core->observers[i].effect(core, effect);
    }
}

static inline void aiv_declare_sync(aiv_core *core, aiv_sync sync) {
    for (int32_t i = 0; i < core->observer_count; i++) {
        core->observers[i].sync(core, sync);
    }
}

/* Whether no observer knows of an undefined bit in these bytes of the operand's memory. */
static inline bool aiv_is_defined(aiv_core *core, const aiv_operand *operand, aiv_span bytes) {
    bool is_defined = true;
    for (int32_t i = 0; is_defined && i < core->observer_count; i++) {
        const aiv_observer *observer = &core->observers[i];
        is_defined = observer->is_defined == NULL || observer->is_defined(core, operand, bytes);
    }
    return is_defined;
}

#endif
