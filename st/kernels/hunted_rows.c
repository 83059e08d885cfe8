/* y[i] = table[indices[i]], with the fault that `mode` picks. `fill` is only there to be varied. */
#include <aivsim/aivsim.h>

enum { TABLE, INDICES, FILL };
enum { NONE, MANY_INDICES, RACE_AND_OVERRUN, ROUNDED_READ };
enum { MOST_COLUMNS = 4096 };

typedef struct plan {
    aiv_plan base;
    int64_t rows, columns, count, mode;
} plan;

static aiv_status infer(aiv_call *call) {
    const aiv_tensor *table = &call->inputs[TABLE];
    const int64_t most = (int64_t)call->attrs[1].number;
    if (table->rank != 2 || table->shape[1] > MOST_COLUMNS || aiv_tensor_count(table) == 0 ||
        call->inputs[FILL].dtype != table->dtype) {
        return aiv_refuse(call, "the table does not suit");
    }
    call->outputs[0] = aiv_tensor_like(table);
    call->outputs[0].shape[0] =
        aiv_lesser(aiv_tensor_count(&call->inputs[INDICES]), most > 0 ? most : INT64_MAX);
    return AIV_OK;
}

static aiv_status tile(aiv_call *call, void *memory) {
    plan *p = memory;
    p->mode = (int64_t)call->attrs[0].number;
    p->rows = call->inputs[TABLE].shape[0];
    p->columns = call->inputs[TABLE].shape[1];
    p->count = call->outputs[0].shape[0];
    p->base.cores = p->mode == RACE_AND_OVERRUN && p->columns >= 64 ? 2 : 1;
    return AIV_OK;
}

static void kernel(aiv_core *core, const aiv_args *args) {
    const plan *p = args->tiling;
    const aiv_dtype dtype = aiv_view_dtype(args->inputs[TABLE].view);
    const aiv_local row = aiv_init_buffer(core, "row", dtype, p->columns * 4 + 32);
    const aiv_data_copy_params burst = aiv_burst(dtype, p->columns);
    if (p->mode == ROUNDED_READ && dtype == AIV_FLOAT32) {
        aiv_data_copy_pad(core, row, args->inputs[FILL], aiv_burst(dtype, 8));
        aiv_pipe_barrier(core, AIV_PIPE_ALL);
    }
    for (int64_t i = 0; i < p->count - (p->mode == MANY_INDICES && p->count > 8 * p->rows); i++) {
        const int64_t index = aiv_get_value_int(core, args->inputs[INDICES], i);
        aiv_data_copy_pad(core, row, aiv_global_at(args->inputs[TABLE], index * p->columns), burst);
        aiv_pipe_barrier(core, AIV_PIPE_ALL);
        aiv_data_copy_pad(core, aiv_global_at(args->outputs[0], i * p->columns), row, burst);
        aiv_pipe_barrier(core, AIV_PIPE_ALL);
    }
    if (aiv_get_block_idx(core) == 1 && p->columns % 8 == 1) {
        aiv_data_copy_pad(core, aiv_global_at(args->outputs[0], p->count * p->columns), row, burst);
    }
}

#define DATA (AIV_DTYPE_BIT(AIV_FLOAT32) | AIV_DTYPE_BIT(AIV_INT8))

static const aiv_input_spec inputs[] = {{.name = "table", .dtypes = DATA},
                                        {.name = "indices", .dtypes = AIV_DTYPE_BIT(AIV_INT32)},
                                        {.name = "fill", .dtypes = DATA},
                                        {0}};
static const aiv_output_spec outputs[] = {{.name = "y"}, {0}};
static const aiv_attr_spec attrs[] = {
    {.name = "mode", .kind = AIV_ATTR_INT}, {.name = "most", .kind = AIV_ATTR_INT}, {0}};

static const aiv_operator descriptor = {
    AIV_OPERATOR_HEADER,       .name = "rows", .inputs = inputs, .outputs = outputs, .attrs = attrs,
    .plan_size = sizeof(plan), .infer = infer, .tile = tile,     .kernel = kernel,
};

AIV_EXPORT_OPERATOR(descriptor)
