/* The tensors of a lent case. Large ones are used where they lie, and small ones are copied. */
#include "host/run/trial.h"
#include "host/tensor/memory.h"

#include <errno.h>
#include <string.h>

static bool refuse_memory(trial *t, const char *name) {
    return aiv_fail(&t->error, t->c.at, "cannot share the memory of %s: %s", name, strerror(errno));
}

bool trial_updates_inputs(const trial *t) {
    AIV_EACH(const aiv_tensor_spec, spec, t->c.inputs) {
        if (spec->is_updated) {
            return true;
        }
    }
    return false;
}

bool trial_fill_input(trial *t, const aiv_tensor_spec *spec, aiv_tensor *tensor) {
    const int64_t bytes = aiv_tensor_bytes(tensor);
    if (spec->source != AIV_SOURCE_SHARED || !shared_can_map(spec->place, tensor->data, bytes)) {
        return aiv_case_fill(&t->c, spec, tensor, &t->error);
    }
    return shared_map(spec->place, tensor->data, bytes, spec->is_updated) ||
           refuse_memory(t, spec->name);
}

bool trial_place_output(trial *t, int32_t i) {
    if (!trial_returns_outputs(t)) {
        return true;
    }
    const op_tensor *output = &t->call.outputs.items[i];
    void *data = output->tensor.data;
    const int64_t bytes = aiv_tensor_bytes(&output->tensor);
    const shared_place place = {t->job->loan.files.items[LOAN_OUTPUTS],
                                shared_offset_like(t->returned_bytes, data, bytes)};
    t->returned_bytes = place.offset + bytes;
    t->outputs[i].place = place;
    t->outputs[i].is_mapped = shared_can_map(place, data, bytes);
    return !t->outputs[i].is_mapped || shared_map(place, data, bytes, true) ||
           refuse_memory(t, output->name);
}

static bool return_inputs(trial *t) {
    AIV_EACH(const aiv_tensor_spec, spec, t->c.inputs) {
        const aiv_tensor *input = &t->call.inputs.items[spec->index].tensor;
        const int64_t bytes = aiv_tensor_bytes(input);
        if (spec->is_updated && !shared_can_map(spec->place, input->data, bytes) &&
            !shared_write(spec->place, input->data, bytes)) {
            return refuse_memory(t, spec->name);
        }
    }
    return true;
}

bool trial_return_outputs(trial *t) {
    if (!return_inputs(t)) {
        return false;
    }
    for (int32_t i = 0; trial_returns_outputs(t) && i < t->call.outputs.count; i++) {
        const op_tensor *output = &t->call.outputs.items[i];
        result_output *noted = result_find_output(t->result, output->name);
        if (noted == NULL) {
            continue;
        }
        noted->offset = t->outputs[i].place.offset;
        if (!t->outputs[i].is_mapped && !shared_write(t->outputs[i].place, output->tensor.data,
                                                      aiv_tensor_bytes(&output->tensor))) {
            return refuse_memory(t, output->name);
        }
    }
    return true;
}
