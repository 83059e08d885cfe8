/* The memory and the first contents of a case's tensors. */
#include "aivsim/address.h"
#include "host/run/trial.h"
#include "host/tensor/memory.h"

#include <math.h>
#include <string.h>

enum { POISON = 0xFF, POISON_STRIDE = 1 << 21 };

/* Ascend C holds pointers, so its tensors lie in the simulator's GM from the start. */
static bool allocate(trial *t, op_tensor *named) {
    aiv_tensor *tensor = &named->tensor;
    if (!trial_is_ascend_c(t)) {
        return aiv_tensor_allocate(tensor, &t->error) || aiv_error_wrap(&t->error, t->c.at);
    }
    tensor->data = aiv_sim_malloc(t->runner->sim, aiv_tensor_bytes(tensor));
    return tensor->data != NULL ||
           aiv_fail(&t->error, t->c.at,
                    "GM has no room for %s, %s of shape %s; it holds 2048 tensors of up to 8 GiB",
                    named->name, aiv_dtype_name(tensor->dtype), aiv_shape_of(tensor).text);
}

static void free_all(const trial *t, op_tensors tensors) {
    for (int32_t i = 0; i < tensors.count; i++) {
        aiv_tensor *tensor = &tensors.items[i].tensor;
        if (!trial_is_ascend_c(t)) {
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
    }
    for (int32_t i = 0; t->goldens != NULL && i < t->call.outputs.count; i++) {
        aiv_tensor_free(&t->goldens[i].values);
        aiv_tensor_free(&t->goldens[i].magnitudes);
    }
}

static void poison(aiv_tensor *tensor) {
    const int64_t bytes = aiv_tensor_bytes(tensor);
#pragma omp parallel for if (bytes > POISON_STRIDE)
    for (int64_t at = 0; at < bytes; at += POISON_STRIDE) {
        memset((char *)tensor->data + at, POISON, (size_t)aiv_lesser(POISON_STRIDE, bytes - at));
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

static bool make_inputs(trial *t, bool early) {
    for (size_t i = 0; i < t->c.inputs.count; i++) {
        const aiv_tensor_spec *spec = &t->c.inputs.items[i];
        op_tensor *input = &t->call.inputs.items[spec->index];
        if (t->call.op->inputs[input->param].host_reads_data != early) {
            continue;
        }
        if (!allocate(t, input) || !aiv_case_fill(&t->c, spec, &input->tensor, &t->error)) {
            return false;
        }
        if (input->param < RUN_MAX_SCALED_INPUTS) {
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
            if (!allocate(t, output)) {
                return false;
            }
            poison(&output->tensor);
        }
    }
    return true;
}
