/* A call as the user's host code takes it, and that code's answer as a message. */
#include "kernels/ascendc/state.h"
#include "vector_isa/device/profile.h"

#include <string.h>

enum { MOST_LOG_LINES = 12, MOST_FORMATS = 64 };

/* The tensor's own label, which only a TTK row may have apart from the column's. */
static int32_t format_of(const op_call *call, const char *label, int32_t declared) {
    for (int32_t code = 0; label != NULL && code < MOST_FORMATS; code++) {
        const char *name = ascendc_folder_of(call)->bridge->format_name(code);
        if (name != NULL && strcasecmp(name, label) == 0) {
            return code;
        }
    }
    return declared;
}

static const host_tensor *origin_of(const op_call *call, const op_tensor *tensor, int32_t format) {
    if (tensor->origin_shape == NULL && tensor->origin_format == NULL) {
        return NULL;
    }
    const aiv_tensor *form = tensor->origin_shape != NULL ? tensor->origin_shape : &tensor->tensor;
    host_tensor *origin = OP_NEW(call->pool, host_tensor, 1);
    origin->format = format_of(call, tensor->origin_format, format);
    origin->rank = (size_t)form->rank;
    memcpy(origin->dims, form->shape, origin->rank * sizeof *form->shape);
    return origin;
}

static const host_argument *arguments_of(const op_call *call, op_tensors all,
                                         const host_tensor_def *defs, size_t count) {
    const size_t column = ((const ascendc_state *)call->state)->column;
    host_argument *arguments = OP_NEW(call->pool, host_argument, count);
    for (size_t param = 0; param < count; param++) {
        const op_tensors members = op_members(all, (int32_t)param);
        host_tensor *tensors = OP_NEW(call->pool, host_tensor, (size_t)members.count);
        for (int32_t i = 0; i < members.count; i++) {
            const aiv_tensor *tensor = &members.items[i].tensor;
            tensors[i] = (host_tensor){
                .dtype = defs[param].dtypes[column],
                .format = format_of(call, members.items[i].format, defs[param].formats[column]),
                .rank = (size_t)tensor->rank,
                .data = defs[param].value_depend ? tensor->data : NULL};
            memcpy(tensors[i].dims, tensor->shape, tensors[i].rank * sizeof *tensor->shape);
            tensors[i].origin = origin_of(call, &members.items[i], tensors[i].format);
        }
        arguments[param] = (host_argument){tensors, (size_t)members.count};
    }
    return arguments;
}

host_call ascendc_host_call(const op_call *call) {
    const ascendc_folder *folder = ascendc_folder_of(call);
    const host_op_def *def = folder->def;
    const int64_t cores = call->limits.cores > 0 ? call->limits.cores : call->device->cores;
    const int64_t ub_bytes =
        call->limits.ub_bytes > 0 ? call->limits.ub_bytes : call->device->ub_bytes;
    return (host_call){.type = def->type,
                       .chip = folder->chip,
                       .inputs = arguments_of(call, call->inputs, def->inputs, def->input_count),
                       .outputs =
                           arguments_of(call, call->outputs, def->outputs, def->output_count),
                       .attrs = ((const ascendc_state *)call->state)->attrs,
                       .vector_cores = (uint32_t)aiv_lesser(cores, UINT32_MAX),
                       .ub_bytes = (uint64_t)ub_bytes,
                       .verbose = folder->verbose};
}

aiv_status ascendc_refuse_with_log(op_call *call, const host_outcome *outcome) {
    const char *text = op_printf(call->pool, "%s%s", outcome->message,
                                 outcome->log_count > 0 ? "; it logged:" : "");
    const size_t skipped =
        outcome->log_count > MOST_LOG_LINES ? outcome->log_count - MOST_LOG_LINES : 0;
    if (skipped > 0) {
        text = op_printf(call->pool, "%s\n  (%zu earlier lines)", text, skipped);
    }
    for (size_t i = skipped; i < outcome->log_count; i++) {
        const host_log_line *line = &outcome->log[i];
        const char *slash = strrchr(line->file, '/');
        const char *place =
            line->line > 0
                ? op_printf(call->pool, "%s:%d: ", slash ? slash + 1 : line->file, line->line)
                : "";
        text = op_printf(call->pool, "%s\n  %s%s", text, place, line->text);
    }
    return op_refuse(call, "%s", text);
}
