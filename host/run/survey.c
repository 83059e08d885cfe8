/* Tells the advisor what only the worker knows, since it alone loads kernels and profiles.
 *
 * survey: {kernel, has_modes, no_ftz, judged, declared: [{site, instruction}],
 *          inputs: [{index, name, dtype, elements, least, greatest}]  (floating; with
 * track_ranges), choices: for each entry of `sites`, {MODE: {acts_as, cost}} for the modes that
 * exist} */
#include "host/report/describe.h"
#include "host/report/record.h"
#include "host/run/trial.h"
#include "vector_isa/numerics/names.h"
#include "vector_isa/numerics/precision.h"
#include "vector_isa/sim/sites.h"
#include "vector_isa/timing/timeline.h"

static json_t *choices_of(const aiv_case *c, const aiv_site_report *site) {
    const aiv_arch arch = c->device->arch;
    const double bytes = (double)site->elements * (double)aiv_dtype_bytes(site->dtype);
    json_t *choices = json_object();
    for (int i = 0; i < AIV_ALGO_COUNT; i++) {
        if (aiv_algo_exists(arch, site->math, site->dtype, (aiv_algo)i)) {
            const aiv_algo effective =
                aiv_algo_effective(arch, site->math, site->dtype, (aiv_algo)i, !c->options.no_ftz);
            const aiv_vector_cost cost =
                aiv_math_cost(&c->device->timing, site->math, site->dtype, effective);
            record_set(choices, aiv_algo_name((aiv_algo)i),
                       json_pack("{sisf}", "acts_as", (int)effective, "cost",
                                 cost.per_repeat * bytes / AIV_REPEAT_BYTES));
        }
    }
    return choices;
}

static json_t *declared_sites(const aiv_operator *op) {
    json_t *list = json_array();
    for (const aiv_site_spec *site = op->sites; site != NULL && site->label != NULL; site++) {
        (void)json_array_append_new(list, json_pack("{soso}", "site", record_string(site->label),
                                                    "instruction",
                                                    record_string(aiv_math_name(site->math))));
    }
    return list;
}

static json_t *floating_inputs(const aiv_call *call) {
    json_t *list = json_array();
    for (int32_t i = 0; i < AIV_MAX_TENSORS; i++) {
        const aiv_tensor *tensor = &call->inputs[i];
        const bool is_floating = tensor->present && aiv_dtype_is_float(tensor->dtype);
        const int64_t count = is_floating ? aiv_tensor_count(tensor) : 0;
        aiv_magnitudes range = {0};
        for (int64_t k = 0; k < count; k++) {
            aiv_magnitudes_add(&range, aiv_tensor_get(tensor, k));
        }
        if (range.greatest > 0) {
            json_t *input = describe_range(range);
            record_set(input, "index", json_integer(i));
            record_set_text(input, "name", call->op->inputs[i].name);
            record_set_text(input, "dtype", aiv_dtype_name(tensor->dtype));
            record_set(input, "elements", json_integer(count));
            (void)json_array_append_new(list, input);
        }
    }
    return list;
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
    json_t *survey = json_object();
    json_t *choices = json_array();
    for (size_t i = 0; aiv_sim_site(t->runner->sim, i) != NULL; i++) {
        (void)json_array_append_new(choices, choices_of(&t->c, aiv_sim_site(t->runner->sim, i)));
    }
    const aiv_strings sources = t->c.kernel.sources;
    record_set_text(survey, "kernel", sources.count > 0 ? sources.items[0] : "");
    record_set(survey, "has_modes", json_boolean(t->c.device->arch != AIV_ARCH_2201));
    record_set(survey, "no_ftz", json_boolean(t->c.options.no_ftz));
    record_set(survey, "judged", json_boolean(is_judged(t)));
    record_set(survey, "declared", declared_sites(t->call.op));
    record_set(survey, "choices", choices);
    if (variation->track_ranges && !variation->unjudged) {
        record_set(survey, "inputs", floating_inputs(&t->call));
    }
    record_set(t->record, "survey", survey);
}
