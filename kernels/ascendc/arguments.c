/* The tensors of a call as a kernel's GM_ADDR arguments. */
#include "aivsim/address.h"
#include "kernels/ascendc/state.h"
#include "vector_isa/numerics/formats.h"

#include <string.h>

static aiv_global bind(aiv_sim *sim, const op_tensor *tensor, aiv_role role) {
    return aiv_sim_bind(sim, tensor->name, role, tensor->tensor.dtype, tensor->tensor.data,
                        aiv_tensor_count(&tensor->tensor));
}

static void fill(const aiv_tensor *tensor, const host_init_value *value) {
    const uint64_t bits =
        value->is_float || aiv_dtype_is_float(aiv_dtype_part(tensor->dtype))
            ? aiv_encode(tensor->dtype, value->is_float ? value->real : (double)value->integer,
                         AIV_CAST_RINT)
            : (uint64_t)value->integer;
    const int64_t count = aiv_tensor_count(tensor);
    for (int64_t i = 0; i < count; i++) {
        aiv_write_element(tensor->dtype, tensor->data, i, bits);
    }
}

static aiv_global bind_output(const op_call *call, aiv_sim *sim, const op_tensor *output) {
    const aiv_tensor *tensor = &output->tensor;
    if (output->in_place >= 0) {
        /* The kernel works on the output's copy, so the reference still sees the input. */
        memcpy(tensor->data, call->inputs.items[output->in_place].tensor.data,
               (size_t)aiv_array_bytes(tensor->dtype, aiv_tensor_count(tensor)));
        return bind(sim, output, AIV_IN_OUT);
    }
    const host_init_value *values =
        ascendc_folder_of(call)->def->outputs[output->param].init_values;
    const size_t column = ((const ascendc_state *)call->state)->column;
    if (values == NULL || !values[column].is_set) {
        return bind(sim, output, AIV_OUTPUT);
    }
    fill(tensor, &values[column]);
    return bind(sim, output, AIV_IN_OUT);
}

/* 64-bit words: the byte offset of the addresses; for each tensor, its rank and its sizes; and the
 * addresses. Above the first rank stands the count, and above the others their index. A list that
 * starts with a scalar has no shapes, but only a mark in their place. */
static void *describe_list(op_pool pool, aiv_sim *sim, const char *name, op_tensors members,
                           void *const *addresses) {
    const bool has_shapes = members.items[0].tensor.rank > 0;
    const int32_t described = has_shapes ? members.count : 1;
    int64_t head = has_shapes ? 1 : 2;
    for (int32_t i = 0; i < described; i++) {
        head += 1 + members.items[i].tensor.rank;
    }
    void *table = NULL;
    const aiv_global list = aiv_sim_table(sim, op_printf(pool, "the list %s", name), AIV_UINT64,
                                          head + members.count, &table);
    uint64_t *word = table;
    if (word == NULL) {
        return NULL;
    }
    *word++ = (uint64_t)head * sizeof *word;
    for (int32_t i = 0; i < described; i++) {
        const aiv_tensor *tensor = &members.items[i].tensor;
        *word++ = (uint64_t)(i == 0 ? members.count : i) << 32 | (uint64_t)tensor->rank;
        for (int32_t axis = 0; axis < tensor->rank; axis++) {
            *word++ = (uint64_t)tensor->shape[axis];
        }
    }
    if (!has_shapes) {
        *word++ = UINT32_MAX;
    }
    for (int32_t i = 0; i < members.count; i++) {
        *word++ = (uintptr_t)addresses[i];
    }
    return aiv_sim_address(sim, list);
}

static void **add_arguments(op_pool pool, aiv_sim *sim, const op_param *params, op_tensors all,
                            void *const *addresses, void **arguments) {
    for (int32_t i = 0; params[i].name != NULL; i++, arguments++) {
        const op_tensors members = op_members(all, i);
        void *const *first = addresses + (members.items - all.items);
        if (members.count == 0) {
            *arguments = NULL;
        } else {
            *arguments = params[i].is_list
                             ? describe_list(pool, sim, params[i].name, members, first)
                             : *first;
        }
    }
    return arguments;
}

void **ascendc_bind_tensors(op_call *call, aiv_sim *sim, aiv_global *outputs, void **arguments) {
    void **input_addresses = OP_NEW(call->pool, void *, (size_t)call->inputs.count);
    void **output_addresses = OP_NEW(call->pool, void *, (size_t)call->outputs.count);
    for (int32_t i = 0; i < call->outputs.count; i++) {
        const op_tensor *output = &call->outputs.items[i];
        if (!output->tensor.present) {
            continue;
        }
        outputs[i] = bind_output(call, sim, output);
        output_addresses[i] = aiv_sim_address(sim, outputs[i]);
        if (output->in_place >= 0) {
            input_addresses[output->in_place] = output_addresses[i];
        }
    }
    for (int32_t i = 0; i < call->inputs.count; i++) {
        if (call->inputs.items[i].tensor.present && input_addresses[i] == NULL) {
            input_addresses[i] = aiv_sim_address(sim, bind(sim, &call->inputs.items[i], AIV_INPUT));
        }
    }
    arguments =
        add_arguments(call->pool, sim, call->op->inputs, call->inputs, input_addresses, arguments);
    return add_arguments(call->pool, sim, call->op->outputs, call->outputs, output_addresses,
                         arguments);
}
