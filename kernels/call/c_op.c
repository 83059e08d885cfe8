#include "kernels/call/c_op.h"

#include "kernels/call/lists.h"

#include <string.h>

typedef struct c_state {
    aiv_call call;
    aiv_plan_setting *settings;
} c_state;

static aiv_status passed_on(op_call *call, aiv_status status) {
    if (status != AIV_OK) {
        (void)op_refuse(call, "%s", ((const c_state *)call->state)->call.message);
    }
    return status;
}

aiv_call *c_op_call(op_call *call) {
    aiv_call *own = &((c_state *)call->state)->call;
    for (int32_t i = 0; i < call->inputs.count && i < AIV_MAX_TENSORS; i++) {
        own->inputs[i] = call->inputs.items[i].tensor;
    }
    for (int32_t i = 0; i < call->outputs.count && i < AIV_MAX_TENSORS; i++) {
        own->outputs[i] = call->outputs.items[i].tensor;
    }
    return own;
}

static bool is_whole_kind(aiv_attr_kind kind) {
    return kind == AIV_ATTR_INT || kind == AIV_ATTR_INTS;
}

bool c_op_set_attr(aiv_call *call, int32_t index, const op_attr *attr) {
    call->attrs[index] =
        (aiv_attr){.word = attr->word, .numbers = attr->numbers, .count = (int64_t)attr->count};
    const bool is_whole = attr->integers != NULL && is_whole_kind(call->op->attrs[index].kind);
    for (size_t i = 0; is_whole && i < attr->count; i++) {
        if ((long double)attr->integers[i] != (long double)attr->numbers[i]) {
            (void)aiv_refuse(call, "attribute %s holds %jd, but a C operator takes at most 2^53",
                             call->op->attrs[index].name, (intmax_t)attr->integers[i]);
            return false;
        }
    }
    return true;
}

static void take_attr(op_pool pool, const aiv_attr_spec *spec, const aiv_attr *own, op_attr *attr) {
    attr->word = own->word != NULL && own->choice >= 0 ? spec->choices[own->choice] : own->word;
    attr->count = (size_t)own->count;
    attr->is_list = own->count > 1;
    attr->numbers = own->numbers;
    attr->integers = NULL;
    if (is_whole_kind(spec->kind) || spec->kind == AIV_ATTR_BOOL) {
        int64_t *integers = OP_NEW(pool, int64_t, attr->count);
        for (size_t i = 0; i < attr->count; i++) {
            integers[i] = (int64_t)own->numbers[i];
        }
        attr->integers = integers;
    }
}

/* The descriptor's one function both checks and infers. */
static aiv_status check(op_call *call) {
    const aiv_operator *op = call->op->descriptor;
    c_state *state = OP_NEW(call->pool, c_state, 1);
    call->state = state;
    state->call = (aiv_call){.op = op, .device = call->device, .limits = call->limits};
    const int32_t attr_count = (int32_t)aiv_lesser(AIV_LENGTH(op->attrs), AIV_MAX_ATTRS);
    for (int32_t i = 0; i < attr_count; i++) {
        if (!c_op_set_attr(&state->call, i, &call->attrs[i])) {
            return passed_on(call, AIV_INVALID);
        }
    }
    const aiv_status status = aiv_call_infer(c_op_call(call));
    for (int32_t i = 0; status == AIV_OK && i < attr_count; i++) {
        take_attr(call->pool, &op->attrs[i], &state->call.attrs[i], &call->attrs[i]);
    }
    return passed_on(call, status);
}

static aiv_status infer(op_call *call) {
    const c_state *state = call->state;
    for (int32_t i = 0; i < call->outputs.count; i++) {
        call->outputs.items[i].tensor = state->call.outputs[i];
    }
    return AIV_OK;
}

static void describe_fields(op_call *call) {
    const aiv_plan_field *fields = call->op->descriptor->plan_fields;
    call->field_count = (size_t)AIV_LENGTH(fields);
    call->fields = OP_NEW(call->pool, op_field, call->field_count);
    long double *values = OP_NEW(call->pool, long double, call->field_count);
    for (size_t i = 0; i < call->field_count; i++) {
        int64_t value = 0;
        memcpy(&value, (const char *)call->plan + fields[i].offset, sizeof value);
        values[i] = (long double)value;
        call->fields[i] = (op_field){.name = fields[i].name, .count = 1, .values = &values[i]};
    }
}

static aiv_status make_plan(op_call *call) {
    const c_state *state = call->state;
    return aiv_call_tile(c_op_call(call), state->settings, call->setting_count, call->plan);
}

static aiv_status tile(op_call *call) {
    c_state *state = call->state;
    state->settings = OP_NEW(call->pool, aiv_plan_setting, call->setting_count);
    for (size_t i = 0; i < call->setting_count; i++) {
        state->settings[i] =
            (aiv_plan_setting){call->settings[i].field, (int64_t)call->settings[i].value};
    }
    call->plan = call->pool.allocate(call->pool.owner, 1,
                                     call->op->descriptor->plan_size + sizeof(aiv_plan));
    const aiv_status status = make_plan(call);
    if (status == AIV_OK) {
        describe_fields(call);
    }
    return passed_on(call, status);
}

static aiv_status prepare(op_call *call, bool is_checked) {
    (void)call;
    (void)is_checked;
    return AIV_OK;
}

/* Tiling is part of what `bench` times. */
static aiv_status run(op_call *call, aiv_sim *sim, const aiv_options *options) {
    const aiv_status status = make_plan(call);
    return passed_on(
        call, status != AIV_OK ? status : aiv_call_run(c_op_call(call), call->plan, sim, options));
}

static op_param *params_of(op_pool pool, aiv_names names) {
    const int32_t count = aiv_names_count(names);
    op_param *params = OP_NEW(pool, op_param, (size_t)count + 1);
    for (int32_t i = 0; i < count; i++) {
        params[i] = (op_param){.name = aiv_names_at(names, i), .in_place = -1};
    }
    return params;
}

const op_definition *c_op_define(op_pool pool, const aiv_operator *descriptor) {
    static const op_steps steps = {check, infer, tile, prepare, run};
    static const op_attr_kind kinds[] = {
        [AIV_ATTR_FLOAT] = OP_ATTR_FLOAT,  [AIV_ATTR_INT] = OP_ATTR_INT,
        [AIV_ATTR_BOOL] = OP_ATTR_BOOL,    [AIV_ATTR_CHOICE] = OP_ATTR_WORD,
        [AIV_ATTR_FLOATS] = OP_ATTR_FLOAT, [AIV_ATTR_INTS] = OP_ATTR_INT};
    const int32_t attr_count = AIV_LENGTH(descriptor->attrs);
    op_attr_spec *attrs = OP_NEW(pool, op_attr_spec, (size_t)attr_count + 1);
    for (int32_t i = 0; i < attr_count; i++) {
        const aiv_attr_spec *spec = &descriptor->attrs[i];
        attrs[i] = (op_attr_spec){spec->name, kinds[spec->kind], spec->choices != NULL};
    }
    op_definition *op = OP_NEW(pool, op_definition, 1);
    *op = (op_definition){.name = descriptor->name,
                          .inputs = params_of(pool, AIV_NAMES(descriptor->inputs)),
                          .outputs = params_of(pool, AIV_NAMES(descriptor->outputs)),
                          .attrs = attrs,
                          .steps = &steps,
                          .descriptor = descriptor};
    return op;
}
