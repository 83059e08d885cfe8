/* y = x + w for each row, with the fault that `mode` picks. */
#include <aivsim/aivsim.h>

#include <signal.h>

enum { X, W };
enum {
    NONE,
    RARE_TAIL,
    STALE_WEIGHTS,
    TWO_CORES,
    TILING_CRASH,
    NARROW_ONLY,
    HALF_ONLY,
    LONG_LOOP,
    RACE,
    NEGATIVE_TAIL,
    GROWING_BUFFER
};

typedef struct plan {
    aiv_plan base;
    int64_t rows, columns, cores, chunk, tail, mode;
} plan;

static aiv_status infer(aiv_call *call) {
    const aiv_tensor *x = &call->inputs[X];
    if (x->rank != 2 || call->inputs[W].dtype != x->dtype ||
        aiv_tensor_count(&call->inputs[W]) != x->shape[1]) {
        return aiv_refuse(call, "w must be like a row of x");
    }
    call->outputs[0] = aiv_tensor_like(x);
    return AIV_OK;
}

static aiv_status tile(aiv_call *call, void *memory) {
    plan *p = memory;
    p->mode = (int64_t)call->attrs[0].number;
    p->rows = call->inputs[X].shape[0];
    p->columns = call->inputs[X].shape[1];
    if (p->mode == NARROW_ONLY && p->columns > 100) {
        return aiv_refuse(call, "the rows are too long");
    }
    if (p->mode == TILING_CRASH && p->rows > 1000) {
        (void)raise(SIGFPE);
    }
    p->chunk = aiv_lesser(aiv_chunk_that_fits(call->limits.ub_bytes, 8, 16), 2048);
    p->cores = p->base.cores = aiv_greater(aiv_lesser(call->limits.cores, p->rows), 1);
    if (p->mode == TWO_CORES && call->limits.cores == 2) {
        p->rows -= p->rows > 4;
    }
    if (p->mode == NEGATIVE_TAIL && p->rows == 1 && p->columns > 1000) {
        p->tail =
            p->columns - (call->limits.cores - 1) * aiv_ceil_div(p->columns, call->limits.cores);
    }
    return AIV_OK;
}

static void kernel(aiv_core *core, const aiv_args *args) {
    const plan *p = args->tiling;
    const aiv_dtype dtype = aiv_view_dtype(args->inputs[X].view);
    const aiv_local x = aiv_init_buffer(core, "x", dtype, p->chunk * 4);
    const aiv_local w = aiv_init_buffer(core, "w", dtype, p->chunk * 4);
    if (p->mode == GROWING_BUFFER && p->cores == 64 && p->rows > 24000) {
        (void)aiv_init_buffer(core, "a slot for each row", dtype, p->rows * 32);
    }
    const bool loses_tail = ((p->mode == RARE_TAIL || p->mode == RACE) && p->columns % 128 == 65) ||
                            (p->mode == HALF_ONLY && dtype == AIV_FLOAT16) || p->tail < 0;
    const int64_t columns = p->columns - loses_tail;
    for (int64_t row = aiv_get_block_idx(core); row < p->rows; row += p->cores) {
        for (int64_t at = 0; at < columns; at += p->chunk) {
            const int64_t count = aiv_lesser(p->chunk, columns - at);
            const int64_t start = row * p->columns + at;
            if (p->mode == LONG_LOOP && row / p->cores == 16384) {
                return;
            }
            const int64_t weights = p->mode == STALE_WEIGHTS && row >= p->cores ? 0 : at;
            const aiv_data_copy_params burst = aiv_burst(dtype, count);
            aiv_data_copy_pad(core, x, aiv_global_at(args->inputs[X], start), burst);
            aiv_data_copy_pad(core, w, aiv_global_at(args->inputs[W], weights), burst);
            aiv_pipe_barrier(core, AIV_PIPE_ALL);
            aiv_add(core, x, x, w, count);
            if (p->mode != RACE) {
                aiv_pipe_barrier(core, AIV_PIPE_ALL);
            }
            aiv_data_copy_pad(core, aiv_global_at(args->outputs[0], start), x, burst);
            aiv_pipe_barrier(core, AIV_PIPE_ALL);
        }
    }
}

static aiv_status reference(const aiv_call *call, const aiv_golden *goldens) {
    const int64_t columns = call->inputs[X].shape[1];
    for (int64_t i = 0; i < aiv_tensor_count(&call->outputs[0]); i++) {
        goldens[0].values[i] =
            aiv_tensor_get(&call->inputs[X], i) + aiv_tensor_get(&call->inputs[W], i % columns);
    }
    return AIV_OK;
}

#define FLOATS (AIV_DTYPE_BIT(AIV_FLOAT32) | AIV_DTYPE_BIT(AIV_FLOAT16))

static const aiv_input_spec inputs[] = {
    {.name = "x", .dtypes = FLOATS}, {.name = "w", .dtypes = FLOATS}, {0}};
static const aiv_output_spec outputs[] = {{.name = "y", .roundings = 1}, {0}};
static const aiv_attr_spec attrs[] = {{.name = "mode", .kind = AIV_ATTR_INT}, {0}};
static const aiv_plan_field plan_fields[] = {
    AIV_FIELD("chunk", plan, chunk, 1), AIV_FIELD("tail", plan, tail, 0), {0}};

static const aiv_operator descriptor = {
    AIV_OPERATOR_HEADER, .name = "hunted",           .inputs = inputs,          .outputs = outputs,
    .attrs = attrs,      .plan_fields = plan_fields, .plan_size = sizeof(plan), .infer = infer,
    .tile = tile,        .kernel = kernel,           .reference = reference,
};

AIV_EXPORT_OPERATOR(descriptor)
