#include "host/result/collect.h"

#include "vector_isa/device/profile.h"
#include "vector_isa/inspect.h"
#include "vector_isa/numerics/precision.h"
#include "vector_isa/source/place.h"

#include <string.h>

/* The simulator's texts end with its next run, which may come before the case is over. */
static void keep(case_result *result, const char **text) {
    *text = result_text(result, *text != NULL ? *text : "");
}

void result_add_output(case_result *result, const char *name, const aiv_tensor *tensor) {
    *AIV_LIST_ADD(&result->arena, result->outputs) =
        (result_output){.name = name, .tensor = aiv_tensor_like(tensor)};
}

static result_field field_element(case_result *result, const op_field *field, size_t index) {
    const long double value = field->values[index];
    const char *name = field->is_array
                           ? aiv_arena_printf(&result->arena, "%s[%zu]", field->name, index)
                           : result_text(result, field->name);
    if (field->kind != OP_FIELD_INTEGER) {
        return (result_field){name, FIELD_REAL, .as_real = (double)value};
    }
    return value > INT64_MAX ? (result_field){name, FIELD_UNSIGNED, .as_unsigned = (uint64_t)value}
                             : (result_field){name, FIELD_SIGNED, .as_signed = (int64_t)value};
}

void result_collect_plan(case_result *result, const op_call *call) {
    const aiv_plan *plan = call->plan;
    result_tiling *tiling = &result->tiling;
    *tiling = (result_tiling){.present = true,
                              .variant = plan->variant,
                              .cores = plan->cores,
                              .ub_bytes = aiv_plan_ub_bytes(plan),
                              .workspace_bytes = plan->workspace_bytes};
    keep(result, &tiling->variant);
    for (size_t i = 0; i < call->field_count; i++) {
        for (size_t k = 0; k < call->fields[i].count; k++) {
            const result_field element = field_element(result, &call->fields[i], k);
            *AIV_LIST_ADD(&result->arena, tiling->fields) = element;
        }
    }
    for (int32_t i = 0; i < plan->slot_count && i < AIV_MAX_UB_SLOTS; i++) {
        aiv_ub_slot *slot = AIV_LIST_ADD(&result->arena, tiling->ub_map);
        *slot = plan->slots[i];
        keep(result, &slot->name);
    }
}

static void add_frame(case_result *result, result_stack *stack, const aiv_frame *frame) {
    aiv_frame *kept = AIV_LIST_ADD(&result->arena, *stack);
    *kept = *frame;
    keep(result, &kept->at.file);
    keep(result, &kept->function);
}

void result_collect_place(case_result *result, aiv_where where, aiv_source_line *at,
                          result_stack *stack) {
    char file[AIV_PATH_BYTES];
    at->line = aiv_where_split(where, file);
    at->file = result_text(result, file);
    for (const aiv_frame *frame; (frame = aiv_where_frame(where, stack->count)) != NULL;) {
        add_frame(result, stack, frame);
    }
}

typedef const aiv_frame *frame_reader(const aiv_sim *sim, size_t index, size_t depth);

static result_stack collect_stack(case_result *result, frame_reader *read, const aiv_sim *sim,
                                  size_t index) {
    result_stack stack = {0};
    for (const aiv_frame *frame; (frame = read(sim, index, stack.count)) != NULL;) {
        add_frame(result, &stack, frame);
    }
    return stack;
}

static void collect_site(case_result *result, const aiv_sim *sim, size_t index) {
    result_site *site = AIV_LIST_ADD(&result->arena, result->sites);
    site->info = *aiv_sim_site(sim, index);
    site->is_register = aiv_sim_site_is_register(sim, index);
    site->is_simt = aiv_sim_site_is_simt(sim, index);
    site->stack = collect_stack(result, aiv_sim_site_frame, sim, index);
    keep(result, &site->info.name);
    keep(result, &site->info.at.file);
}

static void keep_finding(case_result *result, aiv_finding *info) {
    const char **const texts[] = {&info->kind,   &info->at.file, &info->other.file,
                                  &info->buffer, &info->message, &info->fix};
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++) {
        keep(result, texts[i]);
    }
}

static void collect_finding(case_result *result, const aiv_sim *sim, size_t index) {
    result_finding *finding = AIV_LIST_ADD(&result->arena, result->findings);
    finding->info = *aiv_sim_finding(sim, index);
    finding->stack = collect_stack(result, aiv_sim_finding_frame, sim, index);
    keep_finding(result, &finding->info);
}

void result_add_finding(case_result *result, const result_finding *finding) {
    result_finding *copy = AIV_LIST_ADD(&result->arena, result->findings);
    copy->info = finding->info;
    keep_finding(result, &copy->info);
    AIV_EACH(const aiv_frame, frame, finding->stack) {
        add_frame(result, &copy->stack, frame);
    }
}

void result_collect_run(case_result *result, const aiv_sim *sim, bool with_ranges) {
    for (size_t i = 0; aiv_sim_site(sim, i) != NULL; i++) {
        collect_site(result, sim, i);
    }
    for (size_t i = 0; aiv_sim_finding(sim, i) != NULL; i++) {
        collect_finding(result, sim, i);
    }
    result->launched = true;
    result->has_ranges = with_ranges;
    result->estimate = *aiv_sim_estimate(sim);
}

void result_collect_modes(result_site *site, const aiv_device *device, bool no_ftz) {
    const aiv_arch arch = device->arch;
    const aiv_math math = site->info.math;
    const aiv_dtype dtype = site->info.dtype;
    const double bytes = (double)site->info.elements * (double)aiv_dtype_bytes(dtype);
    for (int i = 0; i < AIV_ALGO_COUNT; i++) {
        if (aiv_algo_exists(arch, math, dtype, (aiv_algo)i)) {
            const aiv_algo effective = aiv_algo_effective(arch, math, dtype, (aiv_algo)i, !no_ftz);
            const aiv_vector_cost cost = aiv_math_cost(&device->timing, math, dtype, effective);
            site->modes[i] =
                (result_mode){true, effective, cost.per_repeat * bytes / AIV_REPEAT_BYTES};
        }
    }
}

void result_collect_trace(case_result *result, const aiv_sim *sim, const aiv_device *device,
                          int64_t id) {
    size_t count = 0;
    int64_t dropped = 0;
    const aiv_trace_event *events = aiv_sim_trace(sim, &count, &dropped);
    result_event *kept = AIV_NEW(&result->arena, result_event, count);
    for (size_t i = 0; i < count; i++) {
        const aiv_trace_event *event = &events[i];
        kept[i] = (result_event){event->instruction, event->where, event->core,
                                 event->pipe,        event->start, event->cycles};
        keep(result, &kept[i].source);
    }
    result->trace = (result_trace){true, id, device->timing.clock_ghz, {kept, count, count}};
    if (dropped > 0) {
        result_warn(result, "the trace has each core's first instructions only; %jd are left out",
                    (intmax_t)dropped);
    }
}
