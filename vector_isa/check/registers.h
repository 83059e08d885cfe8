/* The checks inside a vector function.
 *
 * A load takes no mask, so it often reads bytes that the kernel has no use for. Whatever is wrong
 * with such bytes therefore only makes their lanes undefined. If it is wrong with the first byte,
 * which is hardly ever spare, it is also kept as a suspicion, and reported once the lanes are used.
 */
#ifndef AIV_CHECK_REGISTERS_H
#define AIV_CHECK_REGISTERS_H

#include "vector_isa/check/state.h"

enum {
    AIV_RECENT_LOADS = 64, /* a bit for each in a register's past */
    AIV_OPEN_RUNS = 8,
    AIV_KNOWN_BUFFERS = 8,
    AIV_MOST_TRAILS = 32,
    AIV_MOST_SUSPICIONS = 32,
    AIV_ACCESS_KINDS = AIV_SCALAR_LOAD + 1
};

/* What the running function last did to a block of UB. */
typedef struct aiv_block_use {
    int64_t time;
    aiv_where where;
    uint64_t reg;   /* 0 for the scalar unit */
    uint32_t bytes; /* a bit for each */
    union {
        uint32_t bytes_for_stores; /* of a store: those that no barrier has come after */
        uint32_t number;           /* of a load */
    };
} aiv_block_use;

/* Accesses from one place that follow each other, which the race checks get as one. */
typedef struct aiv_run {
    aiv_where where;
    const aiv_buffer *buffer; /* NULL if the run is empty */
    aiv_span used;
    int64_t end; /* with the lanes of its last load that may be spare */
} aiv_run;

/* Where the accesses from one place have got to. */
typedef struct aiv_trail {
    aiv_where where;
    const aiv_buffer *buffer;
    int64_t base, end; /* of the last */
    int64_t step;      /* from the base before */
} aiv_trail;

typedef struct aiv_suspicion {
    aiv_kind kind;
    aiv_where at, other;
    aiv_use rival;               /* of a race */
    aiv_reg_access_kind earlier; /* of a missing barrier */
    const aiv_buffer *buffer;
    aiv_span bytes;
} aiv_suspicion;

typedef struct aiv_reg_check {
    int64_t time;                                         /* counts accesses */
    int64_t barriers[AIV_ACCESS_KINDS][AIV_ACCESS_KINDS]; /* the last, by [earlier][later] */
    aiv_span stored;                                      /* holds all stores of this function */

    uint32_t load_count;
    uint64_t recent_loads, used_loads;
    aiv_run loads[AIV_RECENT_LOADS];
    uint64_t loaded_into[AIV_RECENT_LOADS]; /* the register of each */
    aiv_run runs[2][AIV_OPEN_RUNS];         /* by aiv_direction */
    uint32_t next_run[2];

    const aiv_buffer *buffers[AIV_KNOWN_BUFFERS];
    uint32_t buffer_count;
    aiv_trail trails[AIV_MOST_TRAILS];
    uint32_t trail_count;
    aiv_suspicion suspicions[AIV_MOST_SUSPICIONS];
    uint32_t suspicion_count;
    aiv_block_use blocks[][2]; /* by aiv_direction */
} aiv_reg_check;

/* reg_accesses.c */
void aiv_reg_check_start(aiv_core *core);
/* The buffer that holds the address, or else the nearest. */
const aiv_buffer *aiv_buffer_reached(aiv_core *core, int64_t address);

/* reg_scalar.c */
/* In place of aiv_check_accesses, while a function runs. */
void aiv_check_inside_function(aiv_core *core, const aiv_effect *effect);

/* reg_runs.c: races with the other pipes. */
void aiv_add_to_run(aiv_core *core, aiv_direction direction, aiv_run access, bool is_indexed);
/* Returns its bit for a register's past. It counts only if a store comes to depend on it. */
uint64_t aiv_add_load(aiv_core *core, aiv_run load, uint64_t reg);
void aiv_close_runs(aiv_core *core);

/* reg_order.c: LocalMemBar. */
void aiv_order_barrier(aiv_core *core, uint32_t earlier, uint32_t later);
/* Marks the bytes of a load that a store may not have reached yet, and gives the first store. */
const aiv_block_use *aiv_order_load(aiv_core *core, const aiv_reg_access *load, uint8_t *unordered);
void aiv_order_store(aiv_core *core, const aiv_reg_access *store, const aiv_buffer *buffer);
void aiv_report_unordered(aiv_core *core, const aiv_suspicion *pair, aiv_reg_access_kind second);

static inline aiv_reg_access_kind aiv_store_kind_of(uint64_t reg) {
    return reg != 0 ? AIV_VEC_STORE : AIV_SCALAR_STORE;
}

static inline aiv_reg_access_kind aiv_load_kind_of(uint64_t reg) {
    return reg != 0 ? AIV_VEC_LOAD : AIV_SCALAR_LOAD;
}

static inline aiv_view aiv_view_of_buffer(const aiv_buffer *buffer) {
    return aiv_view_of(buffer->tag, AIV_UINT8);
}

#endif
