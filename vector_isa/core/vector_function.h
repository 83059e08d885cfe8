/* What a core keeps of the vector function that it runs, and what an observer sees of it. */
#ifndef AIV_CORE_VECTOR_FUNCTION_H
#define AIV_CORE_VECTOR_FUNCTION_H

#include "aivsim/reg.h"

/* The observer makes up all other origins. Of two, the greater is the one to keep. */
#define AIV_NEVER_SET UINT32_MAX

enum { AIV_MOST_REG_BYTES = 2 * AIV_REG_BYTES, AIV_KNOWN_PLACES = 64, AIV_PLACES_OF_A_CORE = 256 };

/* The bytes lie within UB, though maybe in no buffer. */
typedef struct aiv_reg_access {
    int64_t address, bytes;
    int64_t base;    /* the address that says which buffer is meant */
    uint64_t reg;    /* its identity: accesses through one register stay in order */
    bool is_indexed; /* one of the many elements of a Gather or Scatter */
    /* A load gets these, and a store gives them. `undefined` counts only with an origin. */
    aiv_reg_past past;
    uint8_t *undefined;
    /* Of a store: */
    const uint8_t *data;
    const uint64_t *on; /* a bit for each byte, from the first; NULL if it writes them all */
} aiv_reg_access;

typedef struct aiv_reg_observer {
    void (*load)(aiv_core *core, aiv_reg_access *access);
    /* Takes the bytes as loaded, if there is nothing to say about any of them. */
    bool (*load_if_plain)(aiv_core *core, const aiv_reg_access *access);
    void (*store)(aiv_core *core, const aiv_reg_access *access); /* before memory changes */
    void (*barrier)(aiv_core *core, uint32_t earlier, uint32_t later);
    void (*ended)(aiv_core *core);
    /* The origin of what the running instruction finds in a register that was never set. */
    uint32_t (*unset_origin)(aiv_core *core);
    /* The origin of an element that the running Scatter gives two values. */
    uint32_t (*clash_origin)(aiv_core *core, int64_t base);
    /* The running instruction cannot do without `what`, which is undefined. */
    void (*needed)(aiv_core *core, uint32_t origin, const char *what);
} aiv_reg_observer;

typedef struct aiv_known_place {
    uint64_t key;
    aiv_where where;
} aiv_known_place;

typedef struct aiv_vector_function {
    bool is_running;
    int32_t depth;                    /* of aiv_reg_begin */
    int32_t registers;                /* declared, and not yet released */
    const aiv_reg_observer *observer; /* or NULL */
    aiv_where begun_at;
    const void *frame; /* of the caller of aiv_reg_begin, or NULL */
    /* The call of the running instruction, from which its place is found when it is needed. */
    const void *return_address, *caller_frame;
    double cycles;
    int64_t loads, stores;
    int64_t ar, squeezed_bytes;
    bool has_cleared_ar;
    bool awaits_store; /* of the register that the last Squeeze counted */
    aiv_known_place places[AIV_KNOWN_PLACES];
} aiv_vector_function;

#endif
