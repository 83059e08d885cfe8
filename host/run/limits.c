/* The time and memory that a case may take. */
#include "host/base/text.h"
#include "host/run/trial.h"
#include "host/tensor/memory.h"

#include <math.h>

static const double BASE_SECONDS = 30;
static const double SECONDS_PER_ELEMENT = 2e-6;
/* For loading, compiling and the float64 reference, which are slower than a kernel. */
static const double HOST_FACTOR = 10;

static double element_count(const aiv_call *call) {
    double count = 0;
    for (int32_t i = 0; i < AIV_MAX_TENSORS; i++) {
        count += call->inputs[i].present ? (double)aiv_tensor_count(&call->inputs[i]) : 0;
        count += call->outputs[i].present ? (double)aiv_tensor_count(&call->outputs[i]) : 0;
    }
    return count;
}

void trial_enter(const trial *t, run_phase phase) {
    const bool is_device = phase == PHASE_TILE || phase == PHASE_KERNEL;
    const double elements = phase == PHASE_TILE ? 0 : element_count(&t->call);
    double limit = (BASE_SECONDS + SECONDS_PER_ELEMENT * elements) * (is_device ? 1 : HOST_FACTOR);
    const bool may_be_shortened = is_device || phase == PHASE_REFERENCE;
    if (t->c.timeout > (may_be_shortened ? 0 : limit)) {
        limit = t->c.timeout;
    }
    watch_enter(t->runner->watch, phase, limit);
}

static double bytes_of(const aiv_tensor *tensor) {
    return tensor->present ? (double)aiv_tensor_bytes(tensor) : 0;
}

static double spare_bytes(const aiv_tensor_spec *spec, const aiv_tensor *tensor) {
    return spec->source == AIV_SOURCE_FILE ? aiv_tensor_file_spare_bytes(spec->path, tensor) : 0;
}

/* Files are converted one at a time, and before the reference runs. */
static double conversion_bytes(const trial *t) {
    double most = 0;
    for (size_t i = 0; i < t->c.input_count; i++) {
        most = fmax(most, spare_bytes(&t->c.inputs[i], &t->call.inputs[t->c.inputs[i].index]));
    }
    for (int32_t i = 0; i < AIV_MAX_TENSORS; i++) {
        if (t->terms[i].expected != NULL) {
            most = fmax(most, spare_bytes(aiv_case_expectation(&t->c, i), t->terms[i].expected));
        }
    }
    return most;
}

bool trial_check_memory(trial *t) {
    double tensors = (double)t->plan->workspace_bytes;
    bool judges = false;
    for (int32_t i = 0; i < AIV_MAX_TENSORS; i++) {
        tensors += bytes_of(&t->call.inputs[i]) + bytes_of(&t->call.outputs[i]);
        tensors += t->terms[i].expected != NULL ? bytes_of(t->terms[i].expected) : 0;
        judges = judges || t->judged[i];
    }
    const double reference =
        judges && t->c.verify ? (double)judge_reference_bytes(&t->call, t->terms) : 0;
    const double limit = (double)t->runner->settings->max_memory;
    const double conversion = conversion_bytes(t);
    const double needed = tensors + fmax(reference, conversion);
    if (needed <= limit) {
        return true;
    }
    aiv_error_set(&t->error, t->c.at,
                  "the case needs %s of memory, and the limit is %s; raise it with --max-memory",
                  aiv_size_text(needed).text, aiv_size_text(limit).text);
    if (tensors + conversion <= limit) {
        aiv_error_append(&t->error, ", or do without the reference with `verify: false`");
    }
    return false;
}
