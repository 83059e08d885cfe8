/* Runs the kernel as the vendor's generated wrapper would. */
#include "aivsim/address.h"
#include "kernels/ascendc/state.h"
#include "vector_isa/inspect.h"
#include "vector_isa/numerics/fp_env.h"

#include <string.h>

enum {
    POISON = 0xFF,
    /* Kernels copy whole structs, so they may read past the size that the tiling set. */
    TILING_SLACK = 4096,
    SHAPE_WORDS = 1 + AIV_MAX_RANK /* of each computed shape: its rank, then its sizes */
};

/* In the word with the rank: each size takes all of its word, and not the low half alone. */
static const uint64_t WIDE_SIZES = UINT64_C(1) << 31;

typedef struct entry_call {
    const aiv_device_entry *entry;
    aiv_device_call call;
} entry_call;

static size_t computed_shape_count(const host_op_def *def) {
    size_t count = 0;
    for (size_t i = 0; i < def->output_count; i++) {
        count += def->outputs[i].shape_depends_on_compute;
    }
    return count;
}

/* The tensors, the buffer for computed shapes, the workspace and the tiling data. */
static size_t argument_count(const host_op_def *def) {
    return def->input_count + def->output_count + (computed_shape_count(def) > 0) + 2;
}

static bool has_work(const op_call *call) {
    bool found = false;
    for (int32_t i = 0; i < call->outputs.count; i++) {
        const aiv_tensor *output = &call->outputs.items[i].tensor;
        found = found || (output->present && aiv_tensor_count(output) > 0);
    }
    return found || call->outputs.count == 0;
}

aiv_status ascendc_prepare(op_call *call, bool is_checked) {
    const ascendc_folder *folder = ascendc_folder_of(call);
    ascendc_state *state = call->state;
    if (call->plan->cores == 0 && !has_work(call)) {
        return AIV_OK;
    }
    if (call->plan->cores == 0) {
        call->lack = OP_LACKS_BLOCKS;
        return op_refuse(call, "the tiling asks for 0 blocks, which the device cannot launch; "
                               "check its SetBlockDim");
    }
    const host_call described = ascendc_host_call(call);
    const ascendc_variant variant = {described.inputs, described.outputs, state->key, is_checked};
    ascendc_kernel kernel = {0};
    if (!folder->load_kernel(folder->builder, call, &variant, &kernel)) {
        return AIV_INVALID;
    }
    state->entry = aiv_device_entry_for(kernel.module, state->key);
    state->cores_per_block = kernel.cores_per_block;
    if (state->entry == NULL || (kernel.lacks_key && has_work(call))) {
        call->lack = OP_LACKS_KEY;
        return op_refuse(call, "the kernel has no entry for the tiling key %ju%s",
                         (uintmax_t)state->key,
                         kernel.lacks_key ? "; each key needs its own TILING_KEY_IS" : "");
    }
    if (state->entry->argument_count != argument_count(folder->def)) {
        return op_refuse(call,
                         "the kernel takes %zu arguments, but the OpDef of %s gives it %zu: the "
                         "inputs, the outputs, %sthe workspace and the tiling data",
                         state->entry->argument_count, call->op->name, argument_count(folder->def),
                         computed_shape_count(folder->def) > 0 ? "the output shapes, " : "");
    }
    return AIV_OK;
}

static void run_entry(aiv_core *core, const aiv_args *args) {
    (void)core;
    const entry_call *launched = args->tiling;
    launched->entry->run(&launched->call);
}

static void *bind_tiling_data(const ascendc_state *state, aiv_sim *sim) {
    const size_t size = state->data_size + TILING_SLACK;
    void *data = NULL;
    const aiv_global table = aiv_sim_table(sim, "tiling", AIV_UINT8, (int64_t)size, &data);
    if (data != NULL) {
        memset(data, POISON, size);
        memcpy(data, state->data, state->data_size);
    }
    return aiv_sim_address(sim, table);
}

static uint64_t *bind_shapes(aiv_sim *sim, size_t count) {
    const size_t words = count * SHAPE_WORDS;
    uint64_t *shapes =
        aiv_sim_address(sim, aiv_sim_workspace(sim, "output shapes", AIV_UINT64, (int64_t)words));
    if (shapes != NULL) {
        memset(shapes, POISON, words * sizeof *shapes);
    }
    return shapes;
}

static aiv_status take_shape(op_call *call, const uint64_t *words, op_tensor *output) {
    aiv_tensor shaped = output->tensor;
    shaped.rank = (int32_t)(words[0] & (WIDE_SIZES - 1));
    if (shaped.rank > AIV_MAX_RANK) {
        return op_refuse(call, "the kernel left no valid rank for %s in its output shapes",
                         output->name);
    }
    for (int32_t axis = 0; axis < shaped.rank; axis++) {
        const uint64_t size = words[1 + axis];
        shaped.shape[axis] = (words[0] & WIDE_SIZES) != 0 ? (int64_t)size : (int64_t)(uint32_t)size;
    }
    const int64_t count = aiv_tensor_count(&shaped);
    if (count < 0 || count > aiv_tensor_count(&output->tensor)) {
        return op_refuse(call, "the kernel gives %s the shape %s, but there is room only for %s",
                         output->name, aiv_shape_of(&shaped).text,
                         aiv_shape_of(&output->tensor).text);
    }
    output->tensor = shaped;
    return AIV_OK;
}

static aiv_status take_shapes(op_call *call, aiv_sim *sim, const aiv_global *outputs,
                              const uint64_t *words) {
    const host_op_def *def = ascendc_folder_of(call)->def;
    for (size_t param = 0; param < def->output_count; param++) {
        const op_tensors members = op_members(call->outputs, (int32_t)param);
        if (def->outputs[param].shape_depends_on_compute && members.count > 0) {
            if (take_shape(call, words, members.items) != AIV_OK) {
                return AIV_INVALID;
            }
            aiv_sim_shorten(sim, outputs[members.items - call->outputs.items],
                            aiv_tensor_count(&members.items->tensor));
        }
        words += def->outputs[param].shape_depends_on_compute ? SHAPE_WORDS : 0;
    }
    return AIV_OK;
}

/* Fails only for what the simulator does not report itself. */
static aiv_status launch(op_call *call, aiv_sim *sim) {
    const ascendc_folder *folder = ascendc_folder_of(call);
    const ascendc_state *state = call->state;
    aiv_sim_run_ascend_c(sim);
    aiv_global *outputs = OP_NEW(call->pool, aiv_global, (size_t)call->outputs.count);
    void **arguments = OP_NEW(call->pool, void *, argument_count(folder->def));
    void **next = ascendc_bind_tensors(call, sim, outputs, arguments);
    uint64_t *shapes = NULL;
    if (computed_shape_count(folder->def) > 0) {
        shapes = bind_shapes(sim, computed_shape_count(folder->def));
        *next++ = shapes;
    }
    /* The wrapper skips the reserved part on both chips, even if the tiling left it out. */
    const int64_t user_bytes =
        aiv_greater(call->plan->workspace_bytes - ASCENDC_RESERVED_WORKSPACE, 0);
    char *workspace =
        aiv_sim_address(sim, aiv_sim_workspace(sim, "workspace", AIV_UINT8, user_bytes));
    *next++ = workspace;
    *next = bind_tiling_data(state, sim);
    const entry_call launched = {
        state->entry,
        {.arguments = arguments,
         .tiling_key = state->key,
         .user_workspace = workspace,
         .system_workspace = workspace != NULL ? workspace - ASCENDC_RESERVED_WORKSPACE : NULL,
         .cores_per_block = state->cores_per_block}};
    const aiv_launch request = {.kernel = run_entry,
                                .cores = call->plan->cores * state->cores_per_block,
                                .auto_sync = folder->auto_sync,
                                .args = {.tiling = &launched}};
    const bool ran = aiv_sim_launch(sim, &request) == AIV_OK && request.cores > 0;
    return ran && shapes != NULL ? take_shapes(call, sim, outputs, shapes) : AIV_OK;
}

/* Some findings may have their cause outside the kernel. */
static void explain_findings(op_call *call, const aiv_sim *sim) {
    const ascendc_state *state = call->state;
    if (state->data_size == 0 && aiv_sim_finding(sim, 0) != NULL) {
        call->warning = "the tiling data has 0 bytes; if the kernel reads any, call SetDataSize";
        return;
    }
    const aiv_finding *finding = NULL;
    for (size_t i = 0; (finding = aiv_sim_finding(sim, i)) != NULL; i++) {
        if (strcmp(finding->kind, "input_written") == 0 && strcmp(finding->buffer, "tiling") != 0) {
            call->warning = op_printf(
                call->pool, "if the kernel is meant to update %s, name that input under `outputs`",
                finding->buffer);
        } else if (strcmp(finding->buffer, "workspace") == 0 &&
                   call->plan->workspace_bytes <= ASCENDC_RESERVED_WORKSPACE) {
            call->warning = op_printf(call->pool,
                                      "the tiling asks for a workspace of %jd bytes, but the first "
                                      "16 MiB are the system's; add GetLibApiWorkSpaceSize()",
                                      (intmax_t)call->plan->workspace_bytes);
        }
    }
}

aiv_status ascendc_run(op_call *call, aiv_sim *sim, const aiv_options *options) {
    const ascendc_state *state = call->state;
    for (int32_t i = 0; i < call->outputs.count; i++) {
        aiv_tensor *output = &call->outputs.items[i].tensor;
        state->rooms[i].data = output->data;
        *output = state->rooms[i];
    }
    aiv_options on_device = *options;
    on_device.device = call->device;
    const fenv_t callers = aiv_fp_env_enter();
    const aiv_status own = aiv_sim_begin(sim, &on_device) == AIV_OK ? launch(call, sim) : AIV_OK;
    const aiv_status ended = aiv_sim_end(sim);
    aiv_fp_env_leave(&callers);
    if (own == AIV_OK && ended != AIV_OK) {
        (void)op_refuse(call, "%s", aiv_sim_message(sim));
    }
    explain_findings(call, sim);
    return own != AIV_OK ? own : ended;
}
