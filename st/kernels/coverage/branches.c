/* It runs on as many cores as x has axes. A comment counts the cases, of one axis and of two, that
 * run its line. */
#include <aivsim/aivsim.h>

enum { COUNT = 8 };

static aiv_status infer(aiv_call *call) {
    call->outputs[0] = aiv_tensor_like(&call->inputs[0]); /* 2 */
    return AIV_OK;                                        /* 2 */
}

static aiv_status tile(aiv_call *call, void *plan) {
    if (call->inputs[0].rank > 2) {          /* 2 */
        return aiv_refuse(call, "too many"); /* 0 */
    }
    ((aiv_plan *)plan)->cores = call->inputs[0].rank; /* 2 */
    return AIV_OK;                                    /* 2 */
}

static void kernel(aiv_core *core, const aiv_args *args) {
    const aiv_local x = aiv_init_buffer(core, "x", AIV_FLOAT32, 4 * (int64_t)COUNT); /* 2 */
    if (aiv_get_block_idx(core) > 1) {                                               /* 2 */
        return;                                                                      /* 0 */
    }
    if (aiv_get_block_idx(core) == 1) { /* 2 */
        return;                         /* 1 */
    }
    aiv_data_copy(core, x, args->inputs[0], COUNT); /* 2 */
    aiv_set_wait_flag(core, AIV_MTE2_V);
    for (int64_t i = 2; i < aiv_get_block_num(core); i++) {           /* 2 */
        aiv_exp(core, x, x, COUNT, aiv_site("never", AIV_INTRINSIC)); /* 0 */
    }
    switch (aiv_get_block_num(core)) { /* 2 */
    case 1:
        aiv_sqrt(core, x, x, COUNT, aiv_site("root", AIV_INTRINSIC)); /* 1 */
        break;
    case 2:
        aiv_mul(core, x, x, x, COUNT); /* 1 */
        break;
    default:
        aiv_add(core, x, x, x, COUNT); /* 0 */
    }
    aiv_set_wait_flag(core, AIV_V_MTE3);
    aiv_data_copy(core, args->outputs[0], x, COUNT); /* 2 */
}

static const aiv_input_spec inputs[] = {{.name = "x", .dtypes = AIV_DTYPE_BIT(AIV_FLOAT32)}, {0}};
static const aiv_output_spec outputs[] = {{.name = "y"}, {0}};
static const aiv_site_spec sites[] = {{"root", AIV_MATH_SQRT}, {"never", AIV_MATH_EXP}, {0}};

static const aiv_operator descriptor = {
    AIV_OPERATOR_HEADER, .name = "branches", .inputs = inputs,
    .outputs = outputs,  .sites = sites,     .plan_size = sizeof(aiv_plan),
    .auto_sync = true,   .infer = infer,     .tile = tile,
    .kernel = kernel,
};

AIV_EXPORT_OPERATOR(descriptor)
