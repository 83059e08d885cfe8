/* my_kernel: z = x / (|y| + eps), on float32 tensors of one shape. */
#include <aivsim/aivsim.h>

#include <math.h>

/* The order of the descriptor's lists, at the end of this file. */
enum { X, Y };
enum { Z };
enum { EPS };

/* Two buffers to a queue, so that one tile is copied while another is computed. */
enum { BUFFERS = 2, QUEUES = 3, FLOAT_BYTES = 4 };

/* ---- Host: shapes and tiling ---- */

typedef struct plan {
    aiv_plan base;
    aiv_split split;
    float eps;
} plan;

static aiv_status infer(aiv_call *call) {
    const aiv_tensor *x = &call->inputs[X];
    const aiv_tensor *y = &call->inputs[Y];
    if (!aiv_same_shape(x, y)) {
        return aiv_refuse(call, "x is %s but y is %s", aiv_shape_of(x).text, aiv_shape_of(y).text);
    }
    call->outputs[Z] = aiv_tensor_like(x);
    return AIV_OK;
}

static aiv_status tile(aiv_call *call, void *memory) {
    plan *p = memory;
    const int64_t align = AIV_BLOCK_BYTES / FLOAT_BYTES;
    const int64_t chunk =
        aiv_chunk_that_fits(call->limits.ub_bytes, (int64_t)QUEUES * BUFFERS * FLOAT_BYTES, align);
    p->split =
        aiv_split_items(aiv_tensor_count(&call->inputs[X]), call->limits.cores, align, chunk);
    p->eps = (float)call->attrs[EPS].number;
    return AIV_OK;
}

/* Runs after a case's `tiling.set`, and works out what follows from the plan's fields. */
static void layout(void *memory) {
    plan *p = memory;
    aiv_split_refresh(&p->split);
    p->base.cores = p->split.cores;
    aiv_plan_reserve(&p->base, "x", BUFFERS, p->split.chunk * FLOAT_BYTES);
    aiv_plan_reserve(&p->base, "y", BUFFERS, p->split.chunk * FLOAT_BYTES);
    aiv_plan_reserve(&p->base, "z", BUFFERS, p->split.chunk * FLOAT_BYTES);
}

/* ---- Device: runs once on each core ---- */

static void copy_in(aiv_core *core, aiv_queue queue, aiv_global from, int64_t count) {
    const aiv_local tile = aiv_alloc_tensor(core, queue, AIV_FLOAT32);
    aiv_data_copy_pad(core, tile, from, aiv_burst(AIV_FLOAT32, count));
    aiv_enque(core, queue, tile);
}

static void compute(aiv_core *core, const aiv_queue in[2], aiv_queue out, float eps,
                    int64_t count) {
    const aiv_local x = aiv_deque(core, in[X]);
    const aiv_local y = aiv_deque(core, in[Y]);
    const aiv_local z = aiv_alloc_tensor(core, out, AIV_FLOAT32);
    aiv_abs(core, z, y, count);
    aiv_adds(core, z, z, eps, count);
    aiv_div(core, z, x, z, count, aiv_site("quotient", AIV_INTRINSIC));
    aiv_enque(core, out, z);
    aiv_free_tensor(core, in[X], x);
    aiv_free_tensor(core, in[Y], y);
}

static void copy_out(aiv_core *core, aiv_queue queue, aiv_global to, int64_t count) {
    const aiv_local tile = aiv_deque(core, queue);
    aiv_data_copy_pad(core, to, tile, aiv_burst(AIV_FLOAT32, count));
    aiv_free_tensor(core, queue, tile);
}

static void kernel(aiv_core *core, const aiv_args *args) {
    const plan *p = args->tiling;
    const int64_t bytes = p->split.chunk * FLOAT_BYTES;
    aiv_queue in[2];
    in[X] = aiv_init_queue(core, "x", AIV_VECIN, 1, BUFFERS, bytes);
    in[Y] = aiv_init_queue(core, "y", AIV_VECIN, 1, BUFFERS, bytes);
    const aiv_queue out = aiv_init_queue(core, "z", AIV_VECOUT, 1, BUFFERS, bytes);

    const aiv_range mine = aiv_split_range(&p->split, aiv_get_block_idx(core));
    for (int64_t at = mine.begin; at < mine.end; at += p->split.chunk) {
        const int64_t count = aiv_lesser(p->split.chunk, mine.end - at);
        copy_in(core, in[X], aiv_global_at(args->inputs[X], at), count);
        copy_in(core, in[Y], aiv_global_at(args->inputs[Y], at), count);
        compute(core, in, out, p->eps, count);
        copy_out(core, out, aiv_global_at(args->outputs[Z], at), count);
    }
}

/* ---- Host: what the kernel is judged against ---- */

static aiv_status reference(const aiv_call *call, const aiv_golden *goldens) {
    const int64_t count = aiv_tensor_count(&call->outputs[Z]);
    for (int64_t i = 0; i < count; i++) {
        const double x = aiv_tensor_get(&call->inputs[X], i);
        const double y = aiv_tensor_get(&call->inputs[Y], i);
        goldens[Z].values[i] = x / (fabs(y) + call->attrs[EPS].number);
    }
    return AIV_OK;
}

static const aiv_input_spec inputs[] = {
    {.name = "x", .dtypes = AIV_DTYPE_BIT(AIV_FLOAT32)},
    {.name = "y", .dtypes = AIV_DTYPE_BIT(AIV_FLOAT32)},
    {0},
};
/* Rounding eps and the sum costs one rounding each, and a 1 ULP Div up to three. */
static const aiv_output_spec outputs[] = {{.name = "z", .roundings = 6}, {0}};
static const aiv_attr_spec attrs[] = {
    {.name = "eps", .kind = AIV_ATTR_FLOAT, .default_number = 1e-5}, {0}};
static const aiv_site_spec sites[] = {{"quotient", AIV_MATH_DIV}, {0}};
static const aiv_plan_field plan_fields[] = {AIV_SPLIT_FIELDS(plan, split), {0}};

static const aiv_operator descriptor = {
    AIV_OPERATOR_HEADER,
    .name = "my_kernel",
    .inputs = inputs,
    .outputs = outputs,
    .attrs = attrs,
    .sites = sites,
    .plan_fields = plan_fields,
    .plan_size = sizeof(plan),
    .auto_sync = true,
    .infer = infer,
    .tile = tile,
    .layout = layout,
    .kernel = kernel,
    .reference = reference,
};

AIV_EXPORT_OPERATOR(descriptor)
