/* The memory and the first contents of a case's tensors. */
#include "aivsim/address.h"
#include "host/run/trial.h"
#include "host/tensor/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { POISON_STRIDE = 1 << 21 };

/* Ascend C holds pointers, so its tensors lie in the simulator's GM from the start. So do lent
 * ones, which need pages of their own. */
static bool uses_window(const trial *t) {
    return trial_is_ascend_c(t) || trial_is_lent(t);
}

static bool allocate(trial *t, op_tensor *named) {
    aiv_tensor *tensor = &named->tensor;
    if (!uses_window(t)) {
        return aiv_tensor_allocate(tensor, &t->error) || aiv_error_wrap(&t->error, t->c.at);
    }
    tensor->data = aiv_sim_malloc(t->runner->sim, aiv_tensor_bytes(tensor));
    return tensor->data != NULL ||
           aiv_fail(&t->error, t->c.at,
                    "GM has no room for %s, %s of shape %s; it holds 2048 tensors of up to 8 GiB, "
                    "and reserves 32 TiB of addresses, which `ulimit -v` and Valgrind refuse",
                    named->name, aiv_dtype_name(tensor->dtype), aiv_shape_of(tensor).text);
}

static void free_all(const trial *t, op_tensors tensors) {
    for (int32_t i = 0; i < tensors.count; i++) {
        aiv_tensor *tensor = &tensors.items[i].tensor;
        if (!uses_window(t)) {
            aiv_tensor_free(tensor);
        } else if (tensor->data != NULL) {
            aiv_sim_free(t->runner->sim, tensor->data);
        }
    }
}

void trial_free_tensors(trial *t) {
    free_all(t, t->call.inputs);
    free_all(t, t->call.outputs);
    for (int32_t i = 0; t->outputs != NULL && i < t->call.outputs.count; i++) {
        aiv_tensor_free(&t->outputs[i].expected);
        free(t->outputs[i].terms.marks);
    }
    for (int32_t i = 0; t->goldens != NULL && i < t->call.outputs.count; i++) {
        aiv_tensor_free(&t->goldens[i].values);
        aiv_tensor_free(&t->goldens[i].magnitudes);
        aiv_tensor_free(&t->goldens[i].actual);
    }
}

static void poison(aiv_tensor *tensor) {
    const int64_t bytes = aiv_tensor_bytes(tensor);
#pragma omp parallel for if (bytes > POISON_STRIDE)
    for (int64_t at = 0; at < bytes; at += POISON_STRIDE) {
        memset((char *)tensor->data + at, TRIAL_POISON,
               (size_t)aiv_lesser(POISON_STRIDE, bytes - at));
    }
}

static void rescale(aiv_tensor *tensor, int32_t exponent) {
    if (exponent != 0 && aiv_dtype_is_float(tensor->dtype)) {
        const int64_t count = aiv_tensor_count(tensor);
        for (int64_t i = 0; i < count; i++) {
            aiv_store(tensor->dtype, tensor->data, i, ldexp(aiv_tensor_get(tensor, i), exponent));
        }
    }
}

/* The tensor that the case's i-th input gives, or NULL if it is made at the other time. */
static op_tensor *input_at(const trial *t, size_t i, bool early) {
    op_tensor *input = &t->call.inputs.items[t->c.inputs.items[i].index];
    return trial_makes_early(t, input) == early ? input : NULL;
}

/* Copying is far quicker than generating. The early inputs are small, and are not kept. */
static bool fill_inputs(trial *t, bool early) {
    const bool recurs = t->job->variation.survey && !early;
    const aiv_tensor *kept = recurs ? kept_references_find(&t->runner->inputs, t->job->ref) : NULL;
    aiv_tensor *made = AIV_NEW(t->c.arena, aiv_tensor, t->c.inputs.count + 1);
    for (size_t i = 0; i < t->c.inputs.count; i++) {
        op_tensor *input = input_at(t, i, early);
        if (input == NULL) {
            continue;
        }
        if (!allocate(t, input) ||
            (kept == NULL && !trial_fill_input(t, &t->c.inputs.items[i], &input->tensor))) {
            return false;
        }
        if (kept != NULL) {
            memcpy(input->tensor.data, kept[i].data, (size_t)aiv_tensor_bytes(&input->tensor));
        }
        made[i] = input->tensor;
    }
    if (recurs && kept == NULL) {
        kept_references_add(&t->runner->inputs, t->job->ref, made, t->c.inputs.count);
    }
    return true;
}

static bool make_inputs(trial *t, bool early) {
    if (!fill_inputs(t, early)) {
        return false;
    }
    for (size_t i = 0; i < t->c.inputs.count; i++) {
        op_tensor *input = input_at(t, i, early);
        if (input != NULL && input->param < RUN_MAX_SCALED_INPUTS) {
            rescale(&input->tensor, t->job->variation.input_exponents[input->param]);
        }
    }
    return true;
}

bool trial_make_early_inputs(trial *t) {
    return make_inputs(t, true);
}

bool trial_make_tensors(trial *t) {
    trial_enter(t, PHASE_LOAD);
    if (!make_inputs(t, false)) {
        return false;
    }
    for (int32_t i = 0; i < t->call.outputs.count; i++) {
        op_tensor *output = &t->call.outputs.items[i];
        if (output->tensor.present) {
            if (!allocate(t, output) || !trial_place_output(t, i)) {
                return false;
            }
            poison(&output->tensor);
        }
    }
    return true;
}
