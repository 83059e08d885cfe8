/* The time and memory that a case may take. */
#include "host/base/text.h"
#include "host/process/machine.h"
#include "host/run/trial.h"
#include "host/tensor/memory.h"
#include "kernels/call/c_op.h"

#include <math.h>

static const double BASE_SECONDS = 30;
static const double SECONDS_PER_ELEMENT = 2e-6;
/* For loading, compiling and the float64 reference, which are slower than a kernel. */
static const double HOST_FACTOR = 10;

static double element_count(op_tensors tensors) {
    double count = 0;
    for (int32_t i = 0; i < tensors.count; i++) {
        const aiv_tensor *tensor = &tensors.items[i].tensor;
        count += tensor->present ? (double)aiv_tensor_count(tensor) : 0;
    }
    return count;
}

void trial_enter(const trial *t, run_phase phase) {
    const bool is_planning = phase == PHASE_INFER || phase == PHASE_TILE;
    const bool is_device = is_planning || phase == PHASE_KERNEL;
    const double elements =
        is_planning ? 0 : element_count(t->call.inputs) + element_count(t->call.outputs);
    double limit = (BASE_SECONDS + SECONDS_PER_ELEMENT * elements) * (is_device ? 1 : HOST_FACTOR);
    const bool may_be_shortened = is_device || phase == PHASE_REFERENCE;
    if (t->c.timeout > (may_be_shortened ? 0 : limit)) {
        limit = t->c.timeout;
    }
    if (is_device && t->job->variation.device_seconds > 0) {
        limit = fmin(limit, t->job->variation.device_seconds);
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
    for (size_t i = 0; i < t->c.inputs.count; i++) {
        const aiv_tensor_spec *spec = &t->c.inputs.items[i];
        most = fmax(most, spare_bytes(spec, &t->call.inputs.items[spec->index].tensor));
    }
    for (int32_t i = 0; i < t->call.outputs.count; i++) {
        const aiv_tensor *expected = t->outputs[i].terms.expected;
        if (expected != NULL) {
            most = fmax(most, spare_bytes(aiv_case_expectation(&t->c, i), expected));
        }
    }
    return most;
}

static double reference_bytes(trial *t) {
    judge_terms terms[AIV_MAX_TENSORS] = {0};
    double from_command = 0;
    bool judges = false;
    for (int32_t i = 0; i < t->call.outputs.count; i++) {
        const trial_output *output = &t->outputs[i];
        judges = judges || output->judged;
        if (trial_waits_for_reference(output)) {
            from_command +=
                2.0 * sizeof(double) * (double)aiv_tensor_count(&t->call.outputs.items[i].tensor);
        }
        if (i < AIV_MAX_TENSORS) {
            terms[i] = output->terms;
        }
    }
    if (!judges || !t->c.verify) {
        return 0;
    }
    if (t->builtin != NULL) {
        return (double)judge_reference_bytes(t->builtin, terms);
    }
    return trial_has_outside_golden(t) || trial_is_ascend_c(t)
               ? from_command
               : (double)judge_reference_bytes(c_op_call(&t->call), terms);
}

static bool check_limit(trial *t, double needed) {
    const double limit = (double)t->runner->settings->max_memory;
    return needed <= limit ||
           aiv_fail(&t->error, t->c.at,
                    "the case needs %s of memory, and the limit is %s; raise it with --max-memory",
                    aiv_size_text(needed).text, aiv_size_text(limit).text);
}

bool trial_check_early_memory(trial *t) {
    double needed = 0;
    for (int32_t i = 0; i < t->call.inputs.count; i++) {
        const op_tensor *input = &t->call.inputs.items[i];
        needed += trial_makes_early(t, input) ? bytes_of(&input->tensor) : 0;
    }
    return needed == 0 || check_limit(t, needed);
}

bool trial_check_memory(trial *t) {
    double tensors = (double)t->call.plan->workspace_bytes;
    for (int32_t i = 0; i < t->call.inputs.count; i++) {
        tensors += bytes_of(&t->call.inputs.items[i].tensor);
    }
    for (int32_t i = 0; i < t->call.outputs.count; i++) {
        const aiv_tensor *expected = t->outputs[i].terms.expected;
        tensors += bytes_of(&t->call.outputs.items[i].tensor);
        tensors += expected != NULL ? bytes_of(expected) : 0;
    }
    const double conversion = conversion_bytes(t);
    const double needed = tensors + fmax(reference_bytes(t), conversion);
    if (check_limit(t, needed)) {
        watch_enter(t->runner->watch, PHASE_LOAD, 0); /* waiting for other cases takes no time */
        machine_reserve(needed);
        trial_enter(t, PHASE_LOAD);
        return true;
    }
    if (tensors + conversion <= (double)t->runner->settings->max_memory) {
        aiv_error_append(&t->error, ", or do without the reference with `verify: false`");
    }
    return false;
}
