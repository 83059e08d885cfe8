#include "ut/support/operator.h"

#include "host/judge/judge.h"
#include "vector_isa/device/profile.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The place of `name` in a descriptor's list, whose entries all begin with their name. */
static size_t place_in(const void *list, size_t entry_bytes, const char *name) {
    for (size_t i = 0; list != NULL; i++) {
        const char *entry = *(const char *const *)((const char *)list + i * entry_bytes);
        if (entry == NULL) {
            break;
        }
        if (strcmp(entry, name) == 0) {
            return i;
        }
    }
    cr_assert_fail("the operator has no `%s`", name);
    abort();
}

#define PLACE_IN(list, name) place_in(list, sizeof *(list), name)

ut_op *ut_op_new(const char *name) {
    ut_op *op = calloc(1, sizeof *op);
    const aiv_operator *descriptor = aiv_operator_find(name);
    if (op == NULL || descriptor == NULL) {
        cr_assert_fail("cannot make a call of `%s`", name);
        abort();
    }
    op->call.op = descriptor;
    op->options.threads = 1;
    op->plan = calloc(1, descriptor->plan_size);
    op->sim = aiv_sim_create();
    return op;
}

static void free_data(aiv_tensor *tensors) {
    for (size_t i = 0; i < AIV_MAX_TENSORS; i++) {
        free(tensors[i].data);
        tensors[i].data = NULL;
    }
}

void ut_op_free(ut_op *op) {
    free_data(op->call.inputs);
    free_data(op->call.outputs);
    aiv_sim_destroy(op->sim);
    free(op->plan);
    free(op);
}

void ut_random_device(ut_op *op, ut_rng *rng) {
    const int64_t most_cores = ut_one_in(rng, 4) ? 64 : 8;
    const int64_t ub_sizes[] = {16384, 16384, AIV_BLOCK_BYTES * ut_int(rng, 512, 2048), 0};
    op->call.device = aiv_device_find(ut_one_in(rng, 2) ? "ascend950" : "ascend910b");
    op->call.limits.cores = ut_int(rng, 1, most_cores);
    op->call.limits.ub_bytes = UT_PICK(rng, ub_sizes);
    op->call.limits.ub_bytes_with_select = 0;
}

aiv_tensor ut_input(ut_op *op, const char *name, aiv_tensor tensor) {
    aiv_tensor *input = &op->call.inputs[PLACE_IN(op->call.op->inputs, name)];
    free(input->data);
    *input = tensor;
    return tensor;
}

static double *attr_numbers(ut_op *op, const char *name, int64_t count) {
    const size_t i = PLACE_IN(op->call.op->attrs, name);
    cr_assert_leq(count, UT_MAX_ATTR_NUMBERS);
    op->call.attrs[i] = (aiv_attr){.numbers = op->numbers[i], .count = count};
    return op->numbers[i];
}

void ut_attr(ut_op *op, const char *name, double number) {
    *attr_numbers(op, name, 1) = number;
}

void ut_attr_word(ut_op *op, const char *name, const char *word) {
    op->call.attrs[PLACE_IN(op->call.op->attrs, name)] = (aiv_attr){.word = word};
}

void ut_attr_ints(ut_op *op, const char *name, const int64_t *values, int64_t count) {
    double *numbers = attr_numbers(op, name, count);
    for (int64_t i = 0; i < count; i++) {
        numbers[i] = (double)values[i];
    }
}

void ut_attr_floats(ut_op *op, const char *name, const double *values, int64_t count) {
    memcpy(attr_numbers(op, name, count), values, (size_t)count * sizeof *values);
}

aiv_tensor ut_output(const ut_op *op, const char *name) {
    return op->call.outputs[PLACE_IN(op->call.op->outputs, name)];
}

static void describe_attr(FILE *out, const char *name, const aiv_attr *attr) {
    if (attr->word != NULL) {
        (void)fprintf(out, "  %s: %s\n", name, attr->word);
    } else if (attr->count == 1) {
        (void)fprintf(out, "  %s: %.17g\n", name, attr->numbers[0]);
    } else if (attr->count > 1) {
        (void)fprintf(out, "  %s: ", name);
        for (int64_t i = 0; i < attr->count; i++) {
            (void)fprintf(out, "%s%.17g", i == 0 ? "[" : ", ", attr->numbers[i]);
        }
        (void)fputs("]\n", out);
    }
}

const char *ut_describe(ut_op *op) {
    const aiv_call *call = &op->call;
    FILE *out = fmemopen(op->text, sizeof op->text - 1, "w");
    if (out == NULL) {
        return call->op->name;
    }
    (void)fprintf(out, "op: %s\ndevice: %s\ntiling: {cores: %" PRId64 ", ub_bytes: %" PRId64,
                  call->op->name, call->device != NULL ? call->device->name : "ascend950",
                  call->limits.cores, call->limits.ub_bytes);
    if (call->limits.variant != NULL) {
        (void)fprintf(out, ", variant: %s", call->limits.variant);
    }
    (void)fputs("}\nattrs:\n", out);
    for (size_t i = 0; call->op->attrs != NULL && call->op->attrs[i].name != NULL; i++) {
        describe_attr(out, call->op->attrs[i].name, &call->attrs[i]);
    }
    (void)fputs("inputs:\n", out);
    for (size_t i = 0; call->op->inputs[i].name != NULL; i++) {
        if (call->inputs[i].present) {
            (void)fprintf(out, "  %s: {shape: %s, dtype: %s}\n", call->op->inputs[i].name,
                          aiv_shape_of(&call->inputs[i]).text,
                          aiv_dtype_name(call->inputs[i].dtype));
        }
    }
    (void)fclose(out);
    return op->text;
}

void ut_run(ut_op *op) {
    aiv_call *call = &op->call;
    free_data(call->outputs);
    if (aiv_call_infer(call) != AIV_OK || aiv_call_tile(call, NULL, 0, op->plan) != AIV_OK) {
        cr_assert_fail("refused: %s\n%s", call->message, ut_describe(op));
    }
    for (size_t i = 0; i < AIV_MAX_TENSORS; i++) {
        if (call->outputs[i].present) {
            call->outputs[i] = ut_zeros(call->outputs[i]);
        }
    }
    const aiv_status status = aiv_call_run(call, op->plan, op->sim, &op->options);
    const aiv_finding *finding = aiv_sim_finding(op->sim, 0);
    if (finding != NULL) {
        cr_assert_fail("%s:%d: %s on core %" PRId64 ": %s\n%s", finding->at.file, finding->at.line,
                       finding->kind, finding->core, finding->message, ut_describe(op));
    }
    cr_assert_eq(status, AIV_OK, "%s\n%s", call->message, ut_describe(op));
}

void ut_check(ut_op *op) {
    ut_run(op);
    if (!judge_call(&op->call, NULL)) {
        cr_assert_fail("%s\n%s", op->call.message, ut_describe(op));
    }
}
