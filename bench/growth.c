/* A kernel whose work the checker could take quadratic time over. It writes y a block at a time,
 * with no barrier between the copies. */
#include <aivsim/aivsim.h>

#include <stdio.h>

enum { ROWS = 256, PER_BLOCK = 8, MOST_LINES = 20000 };
typedef enum pattern { BY_COLUMNS, PERMUTED, WITH_FINDINGS } pattern;

typedef struct plan {
    aiv_plan base;
    int64_t blocks;
    pattern pattern;
} plan;

static aiv_status infer(aiv_call *call) {
    call->outputs[0] = aiv_tensor_like(&call->inputs[0]);
    return AIV_OK;
}

static aiv_status tile(aiv_call *call, void *memory) {
    plan *p = memory;
    p->base.cores = 1;
    p->blocks = aiv_tensor_count(&call->inputs[0]) / PER_BLOCK;
    p->pattern = (pattern)call->attrs[0].number;
    return AIV_OK;
}

/* An empty instruction is a warning, and each seems to stand on a line of its own. */
static void make_finding(aiv_core *core, aiv_local tile, int64_t number) {
    static char lines[MOST_LINES][32];
    char *line = lines[number % MOST_LINES];
    (void)snprintf(line, sizeof *lines, "growth.c:%d", (int)(number % MOST_LINES));
    aiv_abs_fn(core, line, tile, tile, 0);
}

static void kernel(aiv_core *core, const aiv_args *args) {
    const plan *p = args->tiling;
    const aiv_local tile = aiv_init_buffer(core, "tile", AIV_FLOAT32, AIV_BLOCK_BYTES);
    aiv_duplicate(core, tile, 1, PER_BLOCK);
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    for (int64_t i = 0; i < p->blocks; i++) {
        const int64_t block = p->pattern == BY_COLUMNS ? i % ROWS * (p->blocks / ROWS) + i / ROWS
                              : p->pattern == PERMUTED ? i * 7919 % p->blocks
                                                       : i;
        aiv_data_copy(core, aiv_global_at(args->outputs[0], block * PER_BLOCK), tile, PER_BLOCK);
        if (p->pattern == WITH_FINDINGS) {
            make_finding(core, tile, i);
        }
    }
}

static const aiv_input_spec inputs[] = {{.name = "x", .dtypes = AIV_DTYPE_BIT(AIV_FLOAT32)}, {0}};
static const aiv_output_spec outputs[] = {{.name = "y"}, {0}};
static const aiv_attr_spec attrs[] = {{.name = "pattern", .kind = AIV_ATTR_INT}, {0}};

static const aiv_operator descriptor = {
    AIV_OPERATOR_HEADER, .name = "growth", .inputs = inputs,
    .outputs = outputs,  .attrs = attrs,   .plan_size = sizeof(plan),
    .infer = infer,      .tile = tile,     .kernel = kernel,
};

AIV_EXPORT_OPERATOR(descriptor)
