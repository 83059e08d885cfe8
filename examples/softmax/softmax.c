/* Softmax over the last axis, in float32. It uses plain buffers with hand-placed flags and
 * barriers, and no auto-sync, as much production code does. A row must fit UB. */
#include <aivsim/aivsim.h>

#include <math.h>

enum { FLOAT_BYTES = 4, PER_REPEAT = 64 };

typedef struct plan {
    aiv_plan base;
    aiv_split rows;
    int64_t length;
} plan;

static int64_t row_bytes(const plan *p) {
    return aiv_align_up(p->length * FLOAT_BYTES, AIV_BLOCK_BYTES);
}

/* ReduceMax takes two elements of scratch per repeat. */
static int64_t scratch_bytes(const plan *p) {
    return aiv_ceil_div(p->length, PER_REPEAT) * 2 * FLOAT_BYTES;
}

static aiv_status infer(aiv_call *call) {
    if (call->inputs[0].rank == 0) {
        return aiv_refuse(call, "x needs at least one axis");
    }
    call->outputs[0] = aiv_tensor_like(&call->inputs[0]);
    return AIV_OK;
}

static aiv_status tile(aiv_call *call, void *memory) {
    plan *p = memory;
    const aiv_tensor *x = &call->inputs[0];
    p->length = x->shape[x->rank - 1];
    p->rows =
        aiv_split_items(aiv_tensor_count(x) / aiv_greater(p->length, 1), call->limits.cores, 1, 1);
    p->base.cores = p->rows.cores;
    aiv_plan_reserve(&p->base, "x", 1, row_bytes(p));
    aiv_plan_reserve(&p->base, "y", 1, row_bytes(p));
    aiv_plan_reserve(&p->base, "scratch", 1, scratch_bytes(p));
    aiv_plan_reserve(&p->base, "result", 1, AIV_BLOCK_BYTES);
    return AIV_OK;
}

typedef struct buffers {
    aiv_local x, y, scratch, result;
} buffers;

/* y = exp(x - max(x)) / sum(exp(x - max(x))) */
static void compute_row(aiv_core *core, const buffers *ub, int64_t length) {
    aiv_reduce_max(core, ub->result, ub->x, ub->scratch, length, false);
    aiv_set_wait_flag(core, AIV_V_S);
    const float greatest = aiv_get_value(core, ub->result, 0);
    aiv_wait_flag(core, AIV_MTE3_V, 0);
    aiv_adds(core, ub->y, ub->x, -greatest, length);
    aiv_pipe_barrier(core, AIV_PIPE_V);
    aiv_exp(core, ub->y, ub->y, length, aiv_site("exp", AIV_INTRINSIC));
    aiv_pipe_barrier(core, AIV_PIPE_V);
    aiv_reduce_sum(core, ub->result, ub->y, ub->scratch, length);
    aiv_set_wait_flag(core, AIV_V_S);
    aiv_duplicate(core, ub->x, aiv_get_value(core, ub->result, 0), length);
    aiv_pipe_barrier(core, AIV_PIPE_V);
    aiv_div(core, ub->y, ub->y, ub->x, length, aiv_site("normalise", AIV_INTRINSIC));
}

static void kernel(aiv_core *core, const aiv_args *args) {
    const plan *p = args->tiling;
    buffers ub;
    ub.x = aiv_init_buffer(core, "x", AIV_FLOAT32, row_bytes(p));
    ub.y = aiv_init_buffer(core, "y", AIV_FLOAT32, row_bytes(p));
    ub.scratch = aiv_init_buffer(core, "scratch", AIV_FLOAT32, scratch_bytes(p));
    ub.result = aiv_init_buffer(core, "result", AIV_FLOAT32, AIV_BLOCK_BYTES);
    const aiv_data_copy_params one_row = aiv_burst(AIV_FLOAT32, p->length);
    const aiv_range mine = aiv_split_range(&p->rows, aiv_get_block_idx(core));

    /* Each row waits for the last one's flags, so the first row's are set here. */
    aiv_set_flag(core, AIV_V_MTE2, 0);
    aiv_set_flag(core, AIV_MTE3_V, 0);
    for (int64_t row = mine.begin; row < mine.end; row++) {
        aiv_wait_flag(core, AIV_V_MTE2, 0);
        aiv_data_copy_pad(core, ub.x, aiv_global_at(args->inputs[0], row * p->length), one_row);
        aiv_set_wait_flag(core, AIV_MTE2_V);
        compute_row(core, &ub, p->length);
        aiv_set_flag(core, AIV_V_MTE2, 0);
        aiv_set_wait_flag(core, AIV_V_MTE3);
        aiv_data_copy_pad(core, aiv_global_at(args->outputs[0], row * p->length), ub.y, one_row);
        aiv_set_flag(core, AIV_MTE3_V, 0);
    }
    aiv_wait_flag(core, AIV_V_MTE2, 0);
    aiv_wait_flag(core, AIV_MTE3_V, 0);
}

static void reference_row(const aiv_tensor *x, int64_t first, int64_t end, aiv_golden y) {
    double greatest = -INFINITY;
    double sum = 0;
    for (int64_t i = first; i < end; i++) {
        greatest = fmax(greatest, aiv_tensor_get(x, i));
    }
    for (int64_t i = first; i < end; i++) {
        sum += exp(aiv_tensor_get(x, i) - greatest);
    }
    for (int64_t i = first; i < end; i++) {
        const double shifted = aiv_tensor_get(x, i) - greatest;
        y.values[i] = exp(shifted) / sum;
        /* Exp magnifies the rounding of its argument by that argument's size. */
        y.magnitudes[i] = y.values[i] * (1 + fabs(shifted));
    }
}

static aiv_status reference(const aiv_call *call, const aiv_golden *goldens) {
    const aiv_tensor *x = &call->inputs[0];
    const int64_t length = x->shape[x->rank - 1];
    for (int64_t first = 0; first < aiv_tensor_count(x); first += length) {
        reference_row(x, first, first + length, goldens[0]);
    }
    return AIV_OK;
}

static const aiv_input_spec inputs[] = {{.name = "x", .dtypes = AIV_DTYPE_BIT(AIV_FLOAT32)}, {0}};
static const aiv_output_spec outputs[] = {{.name = "y", .roundings = 32}, {0}};
static const aiv_site_spec sites[] = {{"exp", AIV_MATH_EXP}, {"normalise", AIV_MATH_DIV}, {0}};

static const aiv_operator descriptor = {
    AIV_OPERATOR_HEADER, .name = "softmax",         .inputs = inputs,       .outputs = outputs,
    .sites = sites,      .plan_size = sizeof(plan), .auto_sync = false,     .infer = infer,
    .tile = tile,        .kernel = kernel,          .reference = reference,
};

AIV_EXPORT_OPERATOR(descriptor)
