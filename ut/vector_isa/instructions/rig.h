/* Runs one instruction on a UB that the test has filled, beside a naive model of it. */
#ifndef UT_INSTRUCTIONS_RIG_H
#define UT_INSTRUCTIONS_RIG_H

#include "aivsim/aivsim.h"
#include "ut/support/random.h"

/* Each operand has a region of its own, unless the test puts two together. */
enum {
    REGION = 16 << 10,
    DST = 0,
    SRC0 = REGION,
    SRC1 = 2 * REGION,
    EXTRA = 3 * REGION,
    UB = 4 * REGION
};

typedef struct memory {
    _Alignas(32) uint8_t bytes[UB];
    uint8_t undefined[UB]; /* a bit for each bit */
} memory;

typedef enum form { COUNT, LANES, BITS, COUNTER, PLACEHOLDER, FORMS } form;

typedef struct placement {
    int64_t start, blk_stride, rep_stride;
    aiv_dtype dtype;
} placement;

typedef struct trial {
    ut_rng *random;
    bool is_950;
    form form;
    int64_t lanes, repeats; /* in a whole repeat, and of the call */
    int64_t count;          /* of COUNT and COUNTER; the lanes that are on in LANES */
    uint64_t bits[2];
    placement dst, src0, src1;
    int32_t variant; /* the test's own */
    double scalar;
    int64_t returned;
    aiv_global gm;     /* a workspace of REGION bytes */
    const void *extra; /* the test's own */
    memory model, device;
} trial;

/* Draws a chip, form, mask, strides and small whole numbers, some of them undefined. */
void trial_draw(trial *t, ut_rng *random, aiv_dtype dst, aiv_dtype src);
/* Turns a drawn count form into counter mode, for instructions that have no count form. */
void trial_avoid_count_form(trial *t);

typedef void issue_fn(aiv_core *core, aiv_local ub, trial *t);

/* Runs `issue` on t->device, and returns the kind of the first finding, or "". */
const char *trial_run(trial *t, issue_fn *issue);
/* Runs it, and asserts that it is clean and leaves what t->model holds. */
void trial_check(trial *t, issue_fn *issue, const char *name);

/* For `issue`. trial_mask also sets the core's mask and mode, where the form asks for that. */
aiv_mask trial_mask(aiv_core *core, const trial *t);
aiv_local view_of(aiv_local ub, placement of);
aiv_binary_repeat_params binary_params(const trial *t);
aiv_unary_repeat_params unary_params(const trial *t);

/* For the model. */
bool is_on(const trial *t, int64_t repeat, int64_t lane);
int64_t address_of(placement of, int64_t repeat, int64_t lane);

typedef struct element {
    double value;
    bool undefined;
} element;

element get(const memory *from, aiv_dtype dtype, int64_t address);
void put(memory *into, aiv_dtype dtype, int64_t address, element value);

#endif
