/* Fills in a result's `survey`, and the `modes` of its sites. */
#include "host/run/trial.h"
#include "vector_isa/core/sites.h"
#include "vector_isa/device/profile.h"
#include "vector_isa/numerics/names.h"
#include "vector_isa/numerics/precision.h"

static void list_modes(const aiv_case *c, result_site *site) {
    const aiv_arch arch = c->device->arch;
    const aiv_math math = site->info.math;
    const aiv_dtype dtype = site->info.dtype;
    const double bytes = (double)site->info.elements * (double)aiv_dtype_bytes(dtype);
    for (int i = 0; i < AIV_ALGO_COUNT; i++) {
        if (aiv_algo_exists(arch, math, dtype, (aiv_algo)i)) {
            const aiv_algo effective =
                aiv_algo_effective(arch, math, dtype, (aiv_algo)i, !c->options.no_ftz);
            const aiv_vector_cost cost = aiv_math_cost(&c->device->timing, math, dtype, effective);
            site->modes[i] =
                (result_mode){true, effective, cost.per_repeat * bytes / AIV_REPEAT_BYTES};
        }
    }
}

static void list_floating_inputs(const aiv_call *call, case_result *result) {
    for (int32_t i = 0; i < AIV_MAX_TENSORS; i++) {
        const aiv_tensor *tensor = &call->inputs[i];
        const bool is_floating = tensor->present && aiv_dtype_is_float(tensor->dtype);
        const int64_t count = is_floating ? aiv_tensor_count(tensor) : 0;
        aiv_magnitudes range = {0};
        for (int64_t k = 0; k < count; k++) {
            aiv_magnitudes_add(&range, aiv_tensor_get(tensor, k));
        }
        if (range.greatest > 0) {
            *AIV_LIST_ADD(&result->arena, result->survey.inputs) =
                (result_input){call->op->inputs[i].name, i, tensor->dtype, count, range};
        }
    }
}

static bool is_judged(const trial *t) {
    bool judged = t->mismatch != NULL;
    for (int32_t i = 0; i < AIV_MAX_TENSORS; i++) {
        judged = judged || t->judged[i];
    }
    return judged;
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
                                     .judged = is_judged(t)};
    AIV_EACH(result_site, site, result->sites) {
        list_modes(&t->c, site);
    }
    for (const aiv_site_spec *site = t->call.op->sites; site && site->label; site++) {
        *AIV_LIST_ADD(&result->arena, result->survey.declared) = *site;
    }
    if (variation->track_ranges && !variation->unjudged) {
        list_floating_inputs(&t->call, result);
    }
}
