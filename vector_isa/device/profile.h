/* Device profiles: the limits of a chip, and the constants of its numeric and cycle models. */
#ifndef AIV_DEVICE_PROFILE_H
#define AIV_DEVICE_PROFILE_H

#include "aivsim/sim.h"

enum { AIV_PIPE_COUNT = AIV_PIPE_ALL };
enum { AIV_MAX_CORES = 256, AIV_MAX_UB_BYTES = 1 << 20, AIV_DEVICE_NAME_BYTES = 64 };

/* Vector instructions that cost the same. The first six are in the order of aiv_math. */
typedef enum aiv_cost_class {
    AIV_COST_DIV,
    AIV_COST_SQRT,
    AIV_COST_RSQRT,
    AIV_COST_RECIPROCAL,
    AIV_COST_EXP,
    AIV_COST_LN,
    AIV_COST_BINARY,
    AIV_COST_UNARY,
    AIV_COST_MOVE,
    AIV_COST_CAST,
    AIV_COST_COMPARE,
    AIV_COST_SELECT,
    AIV_COST_WHOLE_REDUCE,
    AIV_COST_BLOCK_REDUCE,
    AIV_COST_GATHER,
    AIV_COST_GATHER_MASK,
    AIV_COST_TRANSPOSE,
    AIV_COST_MATRIX, /* a "repeat" is 4096 multiply-adds */
    AIV_COST_CLASS_COUNT
} aiv_cost_class;

typedef struct aiv_vector_cost {
    double fixed, per_repeat;
} aiv_vector_cost;

typedef struct aiv_dma_cost {
    double latency;         /* from the last byte moved to a flag seeing it */
    double interval;        /* the least that a copy holds its pipe */
    double bytes_per_cycle; /* of one core alone */
} aiv_dma_cost;

/* The operations per repeat that a software mode adds to the hardware instruction. */
typedef struct aiv_mode_cost {
    double exact_flushing; /* PRECISION_0ULP_FTZ_TRUE */
    double keeping;        /* PRECISION_1ULP_FTZ_FALSE */
    double exact_keeping;  /* PRECISION_0ULP_FTZ_FALSE */
} aiv_mode_cost;

/* Times are in core cycles. */
typedef struct aiv_timing {
    double clock_ghz;
    double launch;
    double sync_all;
    double issue;
    double scalar_access;
    double gm_bytes_per_cycle; /* shared by all the cores */
    aiv_dma_cost load, store;
    aiv_vector_cost vector[AIV_COST_CLASS_COUNT];
    double mode_operation; /* one operation of a software mode */
    aiv_mode_cost modes[AIV_MATH_LN + 1];
} aiv_timing;

struct aiv_device {
    char name[AIV_DEVICE_NAME_BYTES];
    aiv_arch arch; /* decides the instructions, types, modes and ordering rules */
    int64_t cores;
    int64_t ub_bytes;
    int64_t select_scratch_at; /* where Select's scratch starts in UB */
    double div_threshold;
    aiv_timing timing;
};

/* The built-in profiles, the default first; NULL past the last. */
const aiv_device *aiv_device_at(size_t index);

/* The cost of a precision-sensitive instruction in a mode that aiv_algo_effective gave. */
aiv_vector_cost aiv_math_cost(const aiv_timing *timing, aiv_math math, aiv_dtype dtype,
                              aiv_algo effective);

/* A number of a profile, for whoever reads, writes or compares profiles. */
typedef struct aiv_device_field {
    const char *key; /* dotted: "timing.load.latency" */
    size_t offset;
    bool is_integer; /* int64_t, else double */
    double least, greatest;
} aiv_device_field;

/* Every member but the name and arch; NULL past the last. */
const aiv_device_field *aiv_device_field_at(size_t index);

#endif
