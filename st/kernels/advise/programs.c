/* Small programs for the advisor's tests, on rows of 64 floats. The attribute `program` picks one.
 * It has no reference: each case says what it expects. */
#include <aivsim/aivsim.h>

enum { X, Y };
enum { ROW = 64, FLOAT_BYTES = 4 };
enum { THREE_SITES, ROWS, DIFFERENCE, BRANCH, UNLABELLED, RACE, TRAP, ODD_LABELS };

typedef struct plan {
    aiv_plan base;
    int64_t program, count;
} plan;

static aiv_status infer(aiv_call *call) {
    call->outputs[0] = aiv_tensor_like(&call->inputs[X]);
    return AIV_OK;
}

static aiv_status tile(aiv_call *call, void *memory) {
    plan *p = memory;
    p->base.cores = 1;
    p->program = (int64_t)call->attrs[0].number;
    p->count = aiv_tensor_count(&call->inputs[X]);
    aiv_plan_reserve(&p->base, "tiles", 3, p->count * FLOAT_BYTES);
    return AIV_OK;
}

/* z = sqrt(x / y) / y */
static void three_sites(aiv_core *core, aiv_local z, aiv_local x, aiv_local y, int64_t count) {
    aiv_div(core, z, x, y, count, aiv_site("ratio", AIV_INTRINSIC));
    aiv_sqrt(core, z, z, count, aiv_site("root", AIV_INTRINSIC));
    aiv_div(core, z, z, y, count, aiv_site("scale", AIV_INTRINSIC));
}

/* z = x / y, with a site for each row. */
static void rows(aiv_core *core, aiv_local z, aiv_local x, aiv_local y, int64_t count) {
    static const char *const labels[] = {"a", "b", "c", "d", "e", "f", "g", "h",
                                         "i", "j", "k", "l", "m", "n", "o", "p"};
    for (int64_t at = 0; at < count; at += ROW) {
        aiv_div(core, aiv_local_at(z, at), aiv_local_at(x, at), aiv_local_at(y, at), ROW,
                aiv_site(labels[at / ROW % 16], AIV_INTRINSIC));
    }
}

/* z = x / y - x / y, in which errors that point the same way cancel. */
static void difference(aiv_core *core, aiv_local z, aiv_local x, aiv_local y, int64_t count) {
    aiv_div(core, z, x, y, count, aiv_site("left", AIV_INTRINSIC));
    aiv_div(core, x, x, y, count, aiv_site("right", AIV_INTRINSIC));
    aiv_sub(core, z, z, x, count);
}

/* z = sqrt(x / y), whose root is skipped if the first quotient is zero. */
static void branch(aiv_core *core, aiv_local z, aiv_local x, aiv_local y, int64_t count) {
    aiv_div(core, z, x, y, count, aiv_site("ratio", AIV_INTRINSIC));
    if (aiv_get_value(core, z, 0) != 0) {
        aiv_sqrt(core, z, z, count, aiv_site("root", AIV_INTRINSIC));
    }
}

static void unlabelled(aiv_core *core, aiv_local z, aiv_local x, aiv_local y, int64_t count) {
    aiv_div(core, z, x, y, count, aiv_site(NULL, AIV_INTRINSIC));
}

/* z = x / y, and a crash if the first quotient is zero. */
static void trap(aiv_core *core, aiv_local z, aiv_local x, aiv_local y, int64_t count) {
    aiv_div(core, z, x, y, count, aiv_site("ratio", AIV_INTRINSIC));
    if (aiv_get_value(core, z, 0) == 0) {
        __builtin_trap();
    }
}

/* As three_sites, with labels that YAML and C++ cannot take as they are. */
static void odd_labels(aiv_core *core, aiv_local z, aiv_local x, aiv_local y, int64_t count) {
    aiv_div(core, z, x, y, count, aiv_site("1 / \"y\": #", AIV_INTRINSIC));
    aiv_sqrt(core, z, z, count, aiv_site("null", AIV_INTRINSIC));
    aiv_div(core, z, z, y, count, aiv_site("null", AIV_INTRINSIC));
}

static void kernel(aiv_core *core, const aiv_args *args) {
    static void (*const programs[])(aiv_core *, aiv_local, aiv_local, aiv_local, int64_t) = {
        three_sites, rows, difference, branch, unlabelled, rows, trap, odd_labels};
    const plan *p = args->tiling;
    const aiv_local x = aiv_init_buffer(core, "x", AIV_FLOAT32, p->count * FLOAT_BYTES);
    const aiv_local y = aiv_init_buffer(core, "y", AIV_FLOAT32, p->count * FLOAT_BYTES);
    const aiv_local z = aiv_init_buffer(core, "z", AIV_FLOAT32, p->count * FLOAT_BYTES);
    aiv_data_copy(core, x, args->inputs[X], p->count);
    aiv_data_copy(core, y, args->inputs[Y], p->count);
    if (p->program != RACE) {
        aiv_set_wait_flag(core, AIV_MTE2_V);
    }
    programs[p->program](core, z, x, y, p->count);
    aiv_set_wait_flag(core, AIV_V_MTE3);
    aiv_data_copy(core, args->outputs[0], z, p->count);
}

static const aiv_input_spec inputs[] = {
    {.name = "x", .dtypes = AIV_DTYPE_BIT(AIV_FLOAT32)},
    {.name = "y", .dtypes = AIV_DTYPE_BIT(AIV_FLOAT32)},
    {0},
};
static const aiv_output_spec outputs[] = {{.name = "z"}, {0}};
static const aiv_attr_spec attrs[] = {{.name = "program", .kind = AIV_ATTR_FLOAT}, {0}};
static const aiv_site_spec sites[] = {
    {"ratio", AIV_MATH_DIV}, {"root", AIV_MATH_SQRT}, {"scale", AIV_MATH_DIV}, {0}};

static const aiv_operator descriptor = {
    AIV_OPERATOR_HEADER, .name = "programs", .inputs = inputs,          .outputs = outputs,
    .attrs = attrs,      .sites = sites,     .plan_size = sizeof(plan), .auto_sync = true,
    .infer = infer,      .tile = tile,       .kernel = kernel,
};

AIV_EXPORT_OPERATOR(descriptor)
