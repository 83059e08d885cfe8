/* What `outputs` and `expect` say of a call's outputs, before the operator infers the rest. */
#include "host/case/bind.h"
#include "host/yaml/fields.h"
#include "host/yaml/scalar.h"

/* An entry may also name an input of an Ascend C operator, which the kernel then may update. */
static bool names_input(const op_definition *op, const aiv_tensor_spec *spec) {
    return op->descriptor == NULL && spec->name != NULL &&
           aiv_names_find(AIV_NAMES(op->outputs), spec->name) < 0 &&
           aiv_names_find(AIV_NAMES(op->inputs), spec->name) >= 0;
}

/* Past the operator's own outputs, TTK lists the inputs that it updates. Returns the index of the
 * one that `spec` stands for, or NULL. */
static const char *listed_update(const aiv_case *c, const op_definition *op,
                                 const aiv_tensor_spec *spec) {
    if (spec->name != NULL || spec->param < aiv_names_count(AIV_NAMES(op->outputs))) {
        return NULL;
    }
    for (size_t i = 0; i < c->outputs.count; ++i) {
        const aiv_tensor_spec *output = &c->outputs.items[i];
        if (output->name == NULL && output->param == spec->param &&
            output->member == spec->member) {
            return output->in_place;
        }
    }
    return NULL;
}

static bool bind_params(const aiv_case *c, aiv_tensor_specs specs, const op_definition *op,
                        aiv_error *error) {
    for (size_t i = 0; i < specs.count; ++i) {
        aiv_tensor_spec *spec = &specs.items[i];
        const char *updated = listed_update(c, op, spec);
        if (updated != NULL || names_input(op, spec)) {
            spec->name = updated != NULL ? updated : spec->name;
            spec->param = -1;
        } else if (!aiv_bind_param(spec, "output", op->outputs, error)) {
            return false;
        }
    }
    return true;
}

/* As many as the case lists, else as the input list of that name has, or the first one. */
static int32_t list_size(const aiv_case *c, const op_call *call, int32_t param) {
    const op_param *params = call->op->outputs;
    const int32_t listed = (int32_t)aiv_greater(aiv_bound_count(c->outputs, param),
                                                aiv_bound_count(c->expected, param));
    if (listed > 0 || aiv_bound_node(c, "outputs", params, param) != NULL) {
        return listed;
    }
    int32_t model = params[param].in_place;
    for (int32_t i = 0; model < 0 && call->op->inputs[i].name != NULL; ++i) {
        model = call->op->inputs[i].is_list ? i : -1;
    }
    return model >= 0 ? op_members(call->inputs, model).count : -1;
}

static bool add_declared(const aiv_case *c, op_call *call, int32_t param, aiv_error *error) {
    const op_param *params = call->op->outputs;
    const int32_t count = params[param].is_list ? list_size(c, call, param) : 1;
    if (count < 0) {
        return aiv_fail(error, c->at, "the output %s is a list; give its tensors under `outputs`",
                        params[param].name);
    }
    const aiv_node *given = aiv_bound_node(c, "outputs", params, param);
    const bool is_left_out = params[param].is_optional && given != NULL && aiv_node_is_null(given);
    const op_tensors shared = op_members(call->inputs, params[param].in_place);
    op_tensor *added = aiv_add_tensors(c, &call->outputs, params, param, count);
    for (int32_t i = 0; i < count; ++i) {
        added[i].tensor.present = call->op->descriptor == NULL && !is_left_out;
        added[i].in_place =
            i < shared.count ? (int32_t)(&shared.items[i] - call->inputs.items) : -1;
    }
    return true;
}

/* The present input that an entry means by `name`, or -1 and an error. */
static int32_t input_for(const op_call *call, const aiv_tensor_spec *spec, const char *name,
                         aiv_error *error) {
    aiv_wide place = 0;
    if (aiv_parse_integer(name, &place)) { /* among all the inputs, as in TTK */
        if (place >= 0 && place < call->inputs.count && call->inputs.items[place].tensor.present) {
            return (int32_t)place;
        }
        aiv_error_set(error, spec->at, "the case has no input at index %s", name);
        return -1;
    }
    const int32_t param = aiv_names_find(AIV_NAMES(call->op->inputs), name);
    const op_tensors members = op_members(call->inputs, param);
    const int32_t member = spec->member > 0 ? spec->member : 0;
    if (param < 0) {
        aiv_error_unknown(error, spec->at, "input", name, AIV_NAMES(call->op->inputs));
    } else if (member >= members.count) {
        aiv_error_set(error, spec->at, "the case has no such tensor in the input %s", name);
    }
    return member < members.count ? (int32_t)(&members.items[member] - call->inputs.items) : -1;
}

/* The output that shares an input's memory, or -1. */
static int32_t sharer_of(const op_call *call, int32_t input) {
    int32_t index = call->outputs.count - 1;
    while (index >= 0 && call->outputs.items[index].in_place != input) {
        --index;
    }
    return index;
}

static op_tensor *add_update(op_call *call, int32_t input) {
    const op_tensor *updated = &call->inputs.items[input];
    op_tensor *output = &call->outputs.items[call->outputs.count++];
    *output = (op_tensor){.tensor = aiv_tensor_like(&updated->tensor),
                          .name = updated->name,
                          .param = -1,
                          .in_place = input,
                          .shape_source = OP_SHAPE_GIVEN,
                          .has_dtype = true};
    return output;
}

/* An optimizer may declare one state as its output, and update the others too. A TTK row has no
 * way to say so. */
static void allow_unnamed_updates(op_call *call) {
    bool works_in_place = call->outputs.count == 0;
    for (int32_t i = 0; i < call->outputs.count; ++i) {
        works_in_place = works_in_place || call->outputs.items[i].in_place >= 0;
    }
    for (int32_t i = 0; works_in_place && i < call->inputs.count; ++i) {
        const op_tensor *input = &call->inputs.items[i];
        if (input->tensor.present && !call->op->inputs[input->param].host_reads_data &&
            sharer_of(call, i) < 0) {
            add_update(call, i)->is_unnamed_update = true;
        }
    }
}

/* Each member of an updated input becomes one more output. */
static bool bind_updated(aiv_tensor_spec *spec, op_call *call, aiv_error *error) {
    const int32_t input = input_for(call, spec, spec->name, error);
    if (input < 0) {
        return false;
    }
    const op_tensors members = op_members(call->inputs, call->inputs.items[input].param);
    for (const op_tensor *member = members.items; member < members.items + members.count;
         ++member) {
        const int32_t index = (int32_t)(member - call->inputs.items);
        if (sharer_of(call, index) < 0) {
            (void)add_update(call, index);
        }
    }
    spec->index = sharer_of(call, input);
    spec->name = call->outputs.items[spec->index].name;
    return true;
}

static void take_dtype(op_tensor *output, const aiv_tensor_hint *hint) {
    if (hint->has_dtype && !output->has_dtype) {
        output->has_dtype = true;
        output->tensor.dtype = hint->tensor.dtype;
    }
}

static bool bind_given(aiv_tensor_spec *spec, op_call *call, aiv_error *error) {
    op_tensor *output = aiv_bind_tensor(spec, call->outputs);
    take_dtype(output, &spec->hint);
    if (spec->hint.has_shape) {
        op_offer_shape(output, &spec->hint.tensor, OP_SHAPE_GIVEN);
    }
    if (spec->in_place == NULL) {
        return true;
    }
    const int32_t input = input_for(call, spec, spec->in_place, error);
    const int32_t sharer = input >= 0 ? sharer_of(call, input) : -1;
    if (sharer >= 0 && sharer != spec->index) {
        return aiv_fail(error, spec->at, "the output %s already shares the memory of %s",
                        call->outputs.items[sharer].name, spec->in_place);
    }
    output->in_place = input;
    return input >= 0;
}

/* A dtype that comes with values is theirs alone: a float64 golden may judge a float16 output. */
static bool bind_expected(aiv_tensor_spec *spec, op_call *call, aiv_error *error) {
    op_tensor *output = aiv_bind_tensor(spec, call->outputs);
    if (call->op->descriptor != NULL) {
        return true;
    }
    if (spec->source == AIV_SOURCE_NONE) {
        take_dtype(output, &spec->hint);
    }
    aiv_tensor form = spec->hint.tensor;
    /* A file that cannot give its shape is reported when it is read to be judged. */
    if (spec->hint.has_shape || (spec->source == AIV_SOURCE_FILE &&
                                 aiv_tensor_file_describe(spec->path, NULL, &form, error))) {
        op_offer_shape(output, &form, OP_SHAPE_SUGGESTED);
    }
    return true;
}

typedef bool binder(aiv_tensor_spec *spec, op_call *call, aiv_error *error);

static bool bind_each(aiv_tensor_specs specs, bool updated, binder *bind, op_call *call,
                      aiv_error *error) {
    for (size_t i = 0; i < specs.count; ++i) {
        if ((specs.items[i].param < 0) == updated && !bind(&specs.items[i], call, error)) {
            return false;
        }
    }
    return true;
}

bool aiv_bind_outputs(aiv_case *c, op_call *call, aiv_error *error) {
    const op_definition *op = call->op;
    const size_t most = c->outputs.count + c->expected.count +
                        ((size_t)AIV_LENGTH(op->outputs) + 1) * ((size_t)call->inputs.count + 1);
    call->outputs.items = AIV_NEW(c->arena, op_tensor, most);
    /* `expect` is first, since it looks for its entries' places in `outputs`. */
    bool bound = bind_params(c, c->expected, op, error) && bind_params(c, c->outputs, op, error);
    for (int32_t i = 0; bound && op->outputs[i].name != NULL; ++i) {
        bound = add_declared(c, call, i, error);
    }
    bound = bound && bind_each(c->outputs, false, bind_given, call, error) &&
            bind_each(c->expected, false, bind_expected, call, error) &&
            bind_each(c->outputs, true, bind_updated, call, error) &&
            bind_each(c->expected, true, bind_updated, call, error);
    if (bound && c->ttk_row && op->descriptor == NULL) {
        allow_unnamed_updates(call);
    }
    return bound;
}

const aiv_tensor_spec *aiv_case_expectation(const aiv_case *c, int32_t output) {
    for (size_t i = 0; i < c->expected.count; ++i) {
        if (c->expected.items[i].index == output) {
            return &c->expected.items[i];
        }
    }
    return NULL;
}
