#include "host/report/json/json.h"

#include <math.h>

static void put_whole(json_t *object, const char *key, double value) {
    put_value(object, key, value < 0x1p63 ? json_integer(llround(value)) : aiv_json_real(value));
}

static void put_failure(json_t *parent, const advice_failure *failure) {
    if (failure == NULL) {
        return;
    }
    json_t *object = put_object(parent, "failure");
    put_text(object, "case", failure->case_name);
    put_text(object, "kind", failure->kind);
    put_text(object, "message", failure->message);
    put_text(object, "repeat", failure->repeat);
    if (failure->output != NULL) {
        put_text(object, "output", failure->output);
        put_integer(object, "mismatches", failure->mismatches);
        put_element(put_object(object, "element"), &failure->tensor, &failure->element);
    }
    put_text(object, "error_model", aiv_error_model_name(failure->error_model));
    put_text(object, "biased_site", failure->biased_site);
}

static void put_outcomes(json_t *list, const advice_outcomes *outcomes) {
    AIV_EACH(const advice_outcome, outcome, *outcomes) {
        json_t *object = put_entry(list);
        put_flag(object, "passed", outcome->failure == NULL);
        put_whole(object, "max_ulp", outcome->max_ulp);
        put_real(object, "max_rel_error", outcome->max_rel_error);
        put_real(object, "tolerance_used", outcome->tolerance_used);
        if (outcome->integers > 0) {
            put_integer(object, "integers", outcome->integers);
            put_integer(object, "flipped", outcome->flipped);
        }
        put_whole(object, "estimated_cycles", outcome->cycles);
        put_text(object, "algo", outcome->name == NULL ? aiv_algo_name(outcome->algo) : NULL);
        put_whole(object, "site_cycles", outcome->site_cycles);
        put_failure(object, outcome->failure);
        put_text(object, "name", outcome->name);
    }
}

static void put_details(json_t *object, const advice_site *site) {
    const aiv_site_report *info = &site->info;
    put_site_identity(object, info);
    put_text(object, "requested_algo", aiv_algo_name(info->requested));
    put_site_counts(object, info);
    put_ranges(object, info);
    if (site->has_headroom) {
        put_integer(object, "binades_above_subnormal", site->headroom);
    }
    json_t *instructions = put_list(object, "instructions");
    AIV_EACH(const aiv_math, math, site->instructions) {
        put_item(instructions, json_string(aiv_math_name(*math)));
    }
    put_text(object, "algo", aiv_algo_name(info->algo));
    put_flag(object, "flushes", site->flushes);
    put_outcomes(put_list(object, "modes"), &site->modes);
    put_stack(object, &site->stack);
}

static void put_warning(json_t *object, const advice_warning *warning) {
    const result_contrast *harm = &warning->harm;
    put_integer(object, "differing", harm->differing);
    put_integer(object, "infinities", harm->infinities);
    put_integer(object, "nans", harm->nans);
    put_integer(object, "zeros", harm->zeros);
    put_text(object, "output", harm->output);
    put_position(object, &harm->tensor, harm->index);
    put_real(object, "value", harm->value);
    put_real(object, "precise", harm->precise);
    put_integer(object, "flushed_inputs", harm->flushed_inputs);
    put_integer(object, "flushed_outputs", harm->flushed_outputs);
    put_text(object, "site", warning->site);
    put_text(object, "algo", aiv_algo_name(warning->algo));
    put_text(object, "against", aiv_algo_name(warning->against));
    put_text(object, "case", warning->case_name);
    put_texts(object, "inputs", &warning->inputs);
    put_integer(object, "exponent", warning->exponent);
    put_text(object, "message", warning->message);
}

static void put_evidence(json_t *object, const advice *a) {
    json_t *list = put_list(object, "cases");
    AIV_EACH(const case_result *, result, a->cases) {
        put_item(list, aiv_json_text((*result)->name));
    }
    list = put_list(object, "details");
    AIV_EACH(const advice_site, site, a->sites) {
        put_details(put_entry(list), site);
    }
    put_outcomes(put_list(object, "assignments"), &a->assignments);
    list = put_list(object, "unreached");
    AIV_EACH(const aiv_site_spec, site, a->unreached) {
        put_declared_site(put_entry(list), site);
    }
    list = put_list(object, "probe");
    AIV_EACH(const advice_warning, warning, a->warnings) {
        put_warning(put_entry(list), warning);
    }
}

void put_advice(json_t *object, const advice *a) {
    put_text(object, "op", a->op);
    put_flag(object, "found", a->found);
    put_text(object, "message", a->message);
    json_t *modes = put_object(object, "sites");
    AIV_EACH(const advice_site, site, a->sites) {
        put_text(modes, site->info.name, aiv_algo_name(site->info.algo));
    }
    put_flag(object, "exhaustive", a->exhaustive);
    put_evidence(object, a);
    put_texts(object, "notes", &a->notes);
    if (a->found) {
        json_t *paste = put_object(object, "paste");
        put_text(paste, "yaml", a->paste.yaml);
        put_text(paste, "ascend_c", a->paste.ascend_c);
    }
    put_failure(object, a->failure);
    put_text(object, "kernel", a->kernel);
    put_text(object, "language", a->is_ascend_c ? "ascend_c" : NULL);
    put_texts(object, "devices", &a->devices);
    put_integer(object, "runs", a->runs);
    put_integer(object, "probe_runs", a->probe_runs);
}
