/* Random straight-line kernels, with the bytes of each step worked out one by one. */
#ifndef UT_CHECK_PROGRAMS_H
#define UT_CHECK_PROGRAMS_H

#include "aivsim/aivsim.h"
#include "ut/support/random.h"

/* Three UB buffers and then GM, each of AREA_BYTES, in one range of addresses. */
enum { UB_AREAS = 3, GM_AREA = 3, AREA_BYTES = 1024, SET_WORDS = 4 * AREA_BYTES / 64 };

typedef struct bit_set {
    uint64_t words[SET_WORDS];
} bit_set;

typedef enum step_kind {
    STEP_ADD,
    STEP_LOAD,
    STEP_STORE,
    STEP_ATOMIC,
    STEP_GET,
    STEP_PUT,
    STEP_SET_FLAG,
    STEP_WAIT_FLAG,
    STEP_BARRIER,
    STEP_RESET
} step_kind;

/* Offsets count floats. The strides are a vector operand's, or `step` is a copy's gap. */
typedef struct operand {
    int64_t area, offset, block_step, step;
} operand;

typedef struct step {
    step_kind kind;
    aiv_where where;
    aiv_pipe pipe, source; /* a flag goes from `source` to `pipe` */
    operand dst, src[2];
    int64_t rows, floats;
    uint64_t lanes;
    bit_set reads, writes;
} step;

void set_add(bit_set *set, int64_t member);
void set_join(bit_set *set, const bit_set *other);
bool set_has(const bit_set *set, int64_t member);
bool sets_meet(const bit_set *a, const bit_set *b);

/* A step that touches memory, of a kind from `first` to `last`. */
step random_access(ut_rng *rng, step_kind first, step_kind last);

typedef struct program {
    step *steps;
    int64_t count;
} program;

/* Runs programs[i] on core i, and returns the first finding of this kind, or NULL. */
const aiv_finding *first_finding(aiv_sim *sim, const char *device, bool auto_sync,
                                 const program *programs, int64_t cores, const char *kind);

#endif
