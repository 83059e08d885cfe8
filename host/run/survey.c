/* Fills in a result's `survey`, and the `modes` of its sites. */
#include "host/result/collect.h"
#include "host/run/trial.h"
#include "vector_isa/core/sites.h"
#include "vector_isa/device/profile.h"

/* A list counts as one input. */
static void list_floating_inputs(const op_call *call, case_result *result) {
    for (int32_t i = 0; i < RUN_MAX_SCALED_INPUTS && call->op->inputs[i].name != NULL; i++) {
        const op_tensors members = op_members(call->inputs, i);
        result_input input = {.name = call->op->inputs[i].name, .index = i};
        for (int32_t member = 0; member < members.count; member++) {
            const aiv_tensor *tensor = &members.items[member].tensor;
            const int64_t count = aiv_dtype_is_float(tensor->dtype) ? aiv_tensor_count(tensor) : 0;
            for (int64_t k = 0; k < count; k++) {
                aiv_magnitudes_add(&input.range, aiv_tensor_get(tensor, k));
            }
            input.dtype = tensor->dtype;
            input.elements += count;
        }
        if (input.range.greatest > 0) {
            *AIV_LIST_ADD(&result->arena, result->survey.inputs) = input;
        }
    }
}

static bool is_judged(const trial *t) {
    bool judged = t->mismatch != NULL;
    for (int32_t i = 0; i < t->call.outputs.count; i++) {
        judged = judged || t->outputs[i].judged;
    }
    return judged;
}

static bool is_only_for_950(const trial *t) {
    const toolchain_operator *built = t->c.kernel.folder != NULL ? t->runner->folder.built : NULL;
    return built != NULL && built->chips.count == 1 && t->c.device->arch != AIV_ARCH_2201;
}

void trial_survey(trial *t) {
    const run_variation *variation = &t->job->variation;
    if (!variation->survey) {
        return;
    }
    case_result *result = t->result;
    result->survey = (result_survey){.present = true,
                                     .has_modes = t->c.device->arch != AIV_ARCH_2201,
                                     .no_ftz = t->c.options.no_ftz,
                                     .is_only_for_950 = is_only_for_950(t),
                                     .judged = is_judged(t)};
    AIV_EACH(result_site, site, result->sites) {
        result_collect_modes(site, t->c.device, t->c.options.no_ftz);
    }
    const aiv_operator *op = t->call.op->descriptor;
    for (const aiv_site_spec *site = op != NULL ? op->sites : NULL; site && site->label; site++) {
        *AIV_LIST_ADD(&result->arena, result->survey.declared) = *site;
    }
    if (variation->track_ranges && !variation->unjudged) {
        list_floating_inputs(&t->call, result);
    }
}
