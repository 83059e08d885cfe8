/* One call of a built-in operator, as a property test makes it:
 *
 *     ut_op *op = ut_op_new("sqrt");
 *     ut_random_device(op, &rng);
 *     ut_input(op, "x", ut_random(&rng, UT_SHAPE(AIV_FLOAT32, 3, 100), 0, 2));
 *     ut_check(op);
 *     ut_op_free(op);
 *
 * A failure ends the test, and prints the configuration. */
#ifndef UT_SUPPORT_OPERATOR_H
#define UT_SUPPORT_OPERATOR_H

#include "ut/support/tensors.h"

enum { UT_MAX_ATTR_NUMBERS = 16 };

typedef struct ut_op {
    aiv_call call;       /* set `device` and `limits` here */
    aiv_options options; /* one thread, with the checker on */
    void *plan;          /* after a run */
    aiv_sim *sim;        /* holds the sites of the last run */
    double numbers[AIV_MAX_ATTRS][UT_MAX_ATTR_NUMBERS];
    char text[2048];
} ut_op;

ut_op *ut_op_new(const char *name);
/* Frees the inputs and outputs too. */
void ut_op_free(ut_op *op);

/* Either chip, 1 to 64 cores, and a UB from 16 KiB to all of it. */
void ut_random_device(ut_op *op, ut_rng *rng);

/* Takes over the tensor's data, and returns the tensor. */
aiv_tensor ut_input(ut_op *op, const char *name, aiv_tensor tensor);
void ut_attr(ut_op *op, const char *name, double number);
void ut_attr_word(ut_op *op, const char *name, const char *word);
void ut_attr_ints(ut_op *op, const char *name, const int64_t *values, int64_t count);
void ut_attr_floats(ut_op *op, const char *name, const double *values, int64_t count);

/* Infers, tiles and runs, and asserts that there is no finding, not even a warning. */
void ut_run(ut_op *op);
/* ut_run, then asserts that every output agrees with the reference under the default rule. */
void ut_check(ut_op *op);

/* It still belongs to `op`. After aiv_call_infer(&op->call) it has a shape, after a run data. */
aiv_tensor ut_output(const ut_op *op, const char *name);

/* The configuration as a case in YAML, without the data, for the message of an assertion. */
const char *ut_describe(ut_op *op);

#endif
