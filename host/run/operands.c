/* Gives a result the forms of its inputs, or the elements of its outputs. */
#include "host/run/trial.h"
#include "host/tensor/memory.h"

#include <string.h>

void trial_list_operands(trial *t) {
    for (size_t i = 0; t->job->variation.plan_only && i < t->c.inputs.count; i++) {
        const aiv_tensor_spec *spec = &t->c.inputs.items[i];
        const op_tensor *input = &t->call.inputs.items[spec->index];
        *AIV_LIST_ADD(&t->result->arena, t->result->operands) = (result_operand){
            .name = input->name,
            .tensor = aiv_tensor_like(&input->tensor),
            .is_listed = spec->source == AIV_SOURCE_FILE || spec->source == AIV_SOURCE_VALUES ||
                         spec->source == AIV_SOURCE_BITS,
            .host_reads_data = t->call.op->inputs[input->param].host_reads_data};
    }
}

static result_data copy_of(aiv_arena *arena, const aiv_tensor *tensor) {
    const size_t size = (size_t)aiv_tensor_bytes(tensor);
    char *bytes = AIV_NEW(arena, char, size);
    if (size > 0) {
        memcpy(bytes, tensor->data, size);
    }
    return (result_data){true, tensor->dtype, {bytes, size, size}};
}

/* An output with `verify: false` may hold anything, so it is not returned. */
void trial_return_values(trial *t) {
    case_result *result = t->result;
    for (int32_t i = 0;
         t->job->variation.returns_values && result->launched && i < t->call.outputs.count; i++) {
        const op_tensor *actual = &t->call.outputs.items[i];
        const aiv_tensor_spec *spec = aiv_case_expectation(&t->c, i);
        result_output *output = result_find_output(result, actual->name);
        if (output == NULL || !output->has_digest || (spec != NULL && spec->unjudged)) {
            continue;
        }
        if (!output->verdict.passed) {
            output->values = copy_of(&result->arena, &actual->tensor);
        }
        if (output->verdict.judged && !output->verdict.passed && t->goldens != NULL &&
            t->goldens[i].values.present) {
            output->golden = copy_of(&result->arena, &t->goldens[i].values);
        }
    }
}
