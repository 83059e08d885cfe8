/* `reference: {op: NAME}`: a built-in operator's reference and tolerances judge another kernel.
 * Tensors go by position, and attributes by name. */
#include "host/run/trial.h"
#include "kernels/call/c_op.h"
#include "kernels/call/lists.h"
#include "kernels/outside_reference.h"

static bool pass_inputs(trial *t) {
    const aiv_operator *op = t->builtin->op;
    for (int32_t i = 0; i < t->call.inputs.count; i++) {
        const op_tensor *input = &t->call.inputs.items[i];
        if (i < AIV_LENGTH(op->inputs)) {
            t->builtin->inputs[i] = aiv_tensor_like(&input->tensor);
        } else if (input->tensor.present) {
            return aiv_fail(&t->error, t->c.reference.at,
                            "%s is input number %d, but the reference %s has only %d", input->name,
                            i + 1, op->name, AIV_LENGTH(op->inputs));
        }
    }
    return true;
}

static bool pass_attrs(trial *t) {
    const op_attr_spec *specs = c_op_define(t->call.pool, t->builtin->op)->attrs;
    op_attr *attrs = AIV_NEW(t->c.arena, op_attr, (size_t)AIV_LENGTH(specs));
    for (int32_t i = 0; t->call.op->attrs[i].name != NULL; i++) {
        const char *name = t->call.op->attrs[i].name;
        const int32_t index = aiv_names_find(AIV_NAMES(specs), name);
        if (index >= 0) {
            attrs[index] = t->call.attrs[i];
        } else if (t->call.attrs[i].is_given && t->c.reference.attrs == NULL) {
            result_warn(
                t->result,
                "the reference %s has no attribute %s; `reference: {attrs: ...}` sets its own",
                t->builtin->op->name, name);
        }
    }
    if (!aiv_case_read_attrs(&t->c, t->c.reference.attrs, specs, attrs, &t->error)) {
        return false;
    }
    for (int32_t i = 0; specs[i].name != NULL && !t->builtin_refused; i++) {
        t->builtin_refused = !c_op_set_attr(t->builtin, i, &attrs[i]);
    }
    return true;
}

bool trial_bind_builtin(trial *t) {
    if (t->c.reference.op == NULL) {
        return true;
    }
    aiv_operator *op = AIV_NEW(t->c.arena, aiv_operator, 1);
    *op = aiv_as_outside_reference(t->c.reference.op);
    t->builtin = AIV_NEW(t->c.arena, aiv_call, 1);
    t->builtin->op = op;
    t->builtin->device = t->c.device;
    if (!pass_inputs(t) || !pass_attrs(t)) {
        return false;
    }
    /* A refusal waits, so that the operator's own comes first. */
    t->builtin_refused = t->builtin_refused || aiv_call_infer(t->builtin) != AIV_OK;
    for (int32_t i = 0; !t->builtin_refused && i < t->call.outputs.count && i < AIV_MAX_TENSORS;
         i++) {
        if (t->builtin->outputs[i].present) {
            op_offer_shape(&t->call.outputs.items[i], &t->builtin->outputs[i], OP_SHAPE_SUGGESTED);
        }
    }
    return true;
}
