/* The operator that the kernels of this folder share. Each computes y = 2 * x on N floats.
 *
 * The attribute `kernel` chooses one, and `fixed` chooses its corrected twin. The comment above a
 * faulty kernel says what the checker reports, at the line marked FAULT; OTHER marks the finding's
 * second line. st/test_checker.py reads these comments. */
#ifndef FAULTS_HARNESS_H
#define FAULTS_HARNESS_H

#include <aivsim/aivsim.h>

static const int64_t N = 128, HALF = 64, FLOAT_BYTES = 4;

typedef struct context {
    aiv_global x, y, workspace; /* N floats each */
    bool fixed;
} context;

/* These are macros so that a finding names the kernel's line. */
#define FLOATS(name, count) aiv_init_buffer(core, name, AIV_FLOAT32, (count)*FLOAT_BYTES)
#define INTS(name, count) aiv_init_buffer(core, name, AIV_INT32, (count)*FLOAT_BYTES)
#define QUEUE(name, position, num) aiv_init_queue(core, name, position, 1, num, (N)*FLOAT_BYTES)
#define COPY(to, from, count) aiv_data_copy_pad(core, to, from, aiv_burst(AIV_FLOAT32, count))
/* A copy from GM that pipe V waits for, and a copy to GM that waits for pipe V. */
#define LOAD(to, from, count) (COPY(to, from, count), aiv_set_wait_flag(core, AIV_MTE2_V))
#define STORE(to, from, count) (aiv_set_wait_flag(core, AIV_V_MTE3), COPY(to, from, count))

/* A buffer 'a' that pipe V fills with 2 * x. */
static inline aiv_local doubled(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    LOAD(a, k->x, N);
    aiv_muls(core, a, a, 2, N);
    return a;
}

/* A buffer 'offsets' for Gather that pipe V fills with 0, 4, 8, ... */
static inline aiv_local offsets_in_order(aiv_core *core, int64_t count) {
    const aiv_local offsets = INTS("offsets", N);
    aiv_create_vec_index(core, offsets, 0, count);
    aiv_muls(core, offsets, offsets, 4, count);
    return aiv_local_as(offsets, AIV_UINT32);
}

/* ---- The operator ---- */

typedef void example(aiv_core *core, const context *k);

enum { KERNEL, FIXED, AUTO_SYNC, OUTPUT };

typedef struct plan {
    aiv_plan base;
    int32_t kernel, output;
    bool fixed;
} plan;

static example *example_at(int32_t index);

static aiv_status infer(aiv_call *call) {
    if (aiv_tensor_count(&call->inputs[0]) != N) {
        return aiv_refuse(call, "x must have %d elements", (int)N);
    }
    call->outputs[call->attrs[OUTPUT].choice] = aiv_tensor_like(&call->inputs[0]);
    return AIV_OK;
}

static aiv_status tile(aiv_call *call, void *memory) {
    plan *p = memory;
    p->base.cores = call->limits.cores;
    p->base.workspace_bytes = N * FLOAT_BYTES;
    p->kernel = call->attrs[KERNEL].choice;
    p->output = call->attrs[OUTPUT].choice;
    p->fixed = call->attrs[FIXED].number != 0;
    return AIV_OK;
}

static void kernel(aiv_core *core, const aiv_args *args) {
    const plan *p = args->tiling;
    const context k = {args->inputs[0], args->outputs[p->output],
                       aiv_global_as(args->workspace, AIV_FLOAT32), p->fixed};
    example_at(p->kernel)(core, &k);
}

static aiv_status launch(aiv_sim *sim, const aiv_call *call, const aiv_launch *first) {
    aiv_launch chosen = *first;
    chosen.auto_sync = call->attrs[AUTO_SYNC].number != 0;
    return aiv_sim_launch(sim, &chosen);
}

static aiv_status reference(const aiv_call *call, const aiv_golden *goldens) {
    for (int64_t i = 0; i < N; i++) {
        goldens[call->attrs[OUTPUT].choice].values[i] = 2 * aiv_tensor_get(&call->inputs[0], i);
    }
    return AIV_OK;
}

static const aiv_input_spec inputs[] = {{.name = "x", .dtypes = AIV_DTYPE_BIT(AIV_FLOAT32)}, {0}};
/* The attribute `output` chooses the one of these that the kernel gets as y. */
static const aiv_output_spec outputs[] = {
    {.name = "y"}, {.name = "zeroed", .zeroed = true}, {.name = "in_place", .alias = "x"}, {0}};
static const char *const output_names[] = {"y", "zeroed", "in_place", NULL};

#define AS_NAME(function) #function,
#define AS_POINTER(function) function,

/* Ends a file. LIST(X) applies X to each of its kernels. */
#define EXPORT_EXAMPLES(LIST)                                                                      \
    static example *example_at(int32_t index) {                                                    \
        static example *const examples[] = {LIST(AS_POINTER)};                                     \
        return examples[index];                                                                    \
    }                                                                                              \
    static const char *const names[] = {LIST(AS_NAME) NULL};                                       \
    static const aiv_attr_spec attrs[] = {                                                         \
        {.name = "kernel", .kind = AIV_ATTR_CHOICE, .need = AIV_ATTR_REQUIRED, .choices = names},  \
        {.name = "fixed", .kind = AIV_ATTR_BOOL},                                                  \
        {.name = "auto_sync", .kind = AIV_ATTR_BOOL},                                              \
        {.name = "output", .kind = AIV_ATTR_CHOICE, .default_word = "y", .choices = output_names}, \
        {0}};                                                                                      \
    static const aiv_operator descriptor = {                                                       \
        AIV_OPERATOR_HEADER, .name = "twice",           .inputs = inputs,      .outputs = outputs, \
        .attrs = attrs,      .plan_size = sizeof(plan), .infer = infer,        .tile = tile,       \
        .kernel = kernel,    .launch = launch,          .reference = reference};                   \
    AIV_EXPORT_OPERATOR(descriptor)

#endif
