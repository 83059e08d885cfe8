/* q = floor(x / y), in which an error of 1 ULP flips a whole quotient. */
#include <aivsim/aivsim.h>

enum { COUNT = 64, BYTES = 4 * COUNT };

static aiv_status infer(aiv_call *call) {
    call->outputs[0] = aiv_tensor_like(&call->inputs[0]);
    call->outputs[0].dtype = AIV_INT32;
    return AIV_OK;
}

static aiv_status tile(aiv_call *call, void *plan) {
    (void)call;
    ((aiv_plan *)plan)->cores = 1;
    return AIV_OK;
}

static void kernel(aiv_core *core, const aiv_args *args) {
    const aiv_local x = aiv_init_buffer(core, "x", AIV_FLOAT32, BYTES);
    const aiv_local y = aiv_init_buffer(core, "y", AIV_FLOAT32, BYTES);
    const aiv_local q = aiv_init_buffer(core, "q", AIV_INT32, BYTES);
    aiv_data_copy(core, x, args->inputs[0], COUNT);
    aiv_data_copy(core, y, args->inputs[1], COUNT);
    aiv_set_wait_flag(core, AIV_MTE2_V);
    aiv_div(core, x, x, y, COUNT, aiv_site("ratio", AIV_INTRINSIC));
    aiv_cast(core, q, x, AIV_CAST_FLOOR, COUNT);
    aiv_set_wait_flag(core, AIV_V_MTE3);
    aiv_data_copy(core, args->outputs[0], q, COUNT);
}

static const aiv_input_spec inputs[] = {
    {.name = "x", .dtypes = AIV_DTYPE_BIT(AIV_FLOAT32)},
    {.name = "y", .dtypes = AIV_DTYPE_BIT(AIV_FLOAT32)},
    {0},
};
static const aiv_output_spec outputs[] = {{.name = "q"}, {0}};

static const aiv_operator descriptor = {
    AIV_OPERATOR_HEADER,
    .name = "quantise",
    .inputs = inputs,
    .outputs = outputs,
    .plan_size = sizeof(aiv_plan),
    .auto_sync = true,
    .infer = infer,
    .tile = tile,
    .kernel = kernel,
};

AIV_EXPORT_OPERATOR(descriptor)
