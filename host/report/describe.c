#include "host/report/describe.h"

#include "host/report/json/json.h"
#include "host/report/record.h"
#include "vector_isa/inspect.h"
#include "vector_isa/numerics/names.h"

#include <math.h>
#include <string.h>

static void set_integer(json_t *object, const char *key, int64_t value) {
    record_set(object, key, json_integer(value));
}

static void set_real(json_t *object, const char *key, double value) {
    record_set(object, key, record_real(value));
}

static json_t *integers(const int64_t *values, int32_t count) {
    json_t *list = json_array();
    for (int32_t i = 0; i < count; i++) {
        (void)json_array_append_new(list, json_integer(values[i]));
    }
    return list;
}

json_t *describe_tensor(const aiv_tensor *tensor) {
    return json_pack("{soss}", "shape", integers(tensor->shape, tensor->rank), "dtype",
                     aiv_dtype_name(tensor->dtype));
}

static json_t *distance(uint64_t ulp) {
    if (ulp <= INT64_MAX) {
        return json_integer((json_int_t)ulp);
    }
    return record_real(ulp == JUDGE_UNBOUNDED ? (double)INFINITY : (double)ulp);
}

json_t *describe_position(const aiv_tensor *tensor, int64_t index) {
    int64_t position[AIV_MAX_RANK] = {0};
    int64_t rest = index;
    for (int32_t axis = tensor->rank - 1; axis >= 0; axis--) {
        position[axis] = rest % tensor->shape[axis];
        rest /= tensor->shape[axis];
    }
    return integers(position, tensor->rank);
}

json_t *describe_bits(aiv_dtype dtype, uint64_t bits) {
    return record_format("0x%0*jX", 2 * (int)aiv_dtype_bytes(dtype), (uintmax_t)bits);
}

json_t *describe_element(const aiv_tensor *tensor, const judge_element *element) {
    json_t *object = json_object();
    set_integer(object, "index", element->index);
    record_set(object, "position", describe_position(tensor, element->index));
    set_real(object, "value", element->value);
    record_set(object, "bits", describe_bits(tensor->dtype, element->bits));
    set_real(object, "expected", element->expected);
    record_set(object, "expected_bits", describe_bits(tensor->dtype, element->expected_bits));
    record_set(object, "ulp", distance(element->ulp));
    record_set(object, "mismatch", json_boolean(element->mismatch));
    return object;
}

void describe_verdict(json_t *output, const aiv_tensor *tensor, const judge_verdict *verdict) {
    json_t *histogram = json_object();
    json_t *worst = json_array();
    for (int32_t bin = 0; bin < JUDGE_BINS; bin++) {
        if (verdict->histogram[bin] > 0) {
            set_integer(histogram, judge_bin_name(bin), verdict->histogram[bin]);
        }
    }
    for (int32_t i = 0; i < verdict->worst_count; i++) {
        (void)json_array_append_new(worst, describe_element(tensor, &verdict->worst[i]));
    }
    record_set(output, "max_ulp", distance(verdict->max_ulp));
    set_integer(output, "mismatches", verdict->mismatches);
    record_set(output, "passed", json_boolean(verdict->passed));
    record_set_text(output, "rule", rule_kind_name(verdict->rule));
    set_real(output, "mean_rel_error", verdict->mean_rel_error);
    set_real(output, "max_rel_error", verdict->max_rel_error);
    set_real(output, "max_abs_error", verdict->max_abs_error);
    if (verdict->rule == RULE_DEFAULT) {
        set_real(output, "bound_used", verdict->bound_used);
    }
    record_set(output, "ulp_histogram", histogram);
    record_set(output, "worst", worst);
}

json_t *describe_range(aiv_magnitudes range) {
    return json_pack("{soso}", "least", record_real(range.least), "greatest",
                     record_real(range.greatest));
}

static json_t *describe_survey(const case_result *r) {
    json_t *survey = json_object();
    put_text(survey, "kernel", r->kernel != NULL ? r->kernel : "");
    put_flag(survey, "has_modes", r->survey.has_modes);
    put_flag(survey, "no_ftz", r->survey.no_ftz);
    put_flag(survey, "judged", r->survey.judged);
    json_t *list = put_list(survey, "declared");
    AIV_EACH(const aiv_site_spec, site, r->survey.declared) {
        put_item(list, json_pack("{ssss}", "site", site->label, "instruction",
                                 aiv_math_name(site->math)));
    }
    list = put_list(survey, "choices");
    AIV_EACH(const result_site, site, r->sites) {
        json_t *modes = put_entry(list);
        for (int i = 0; i < AIV_ALGO_COUNT; i++) {
            if (site->modes[i].exists) {
                put_value(modes, aiv_algo_name((aiv_algo)i),
                          json_pack("{sisf}", "acts_as", (int)site->modes[i].acts_as, "cost",
                                    site->modes[i].cost));
            }
        }
    }
    list = put_list(survey, "inputs");
    AIV_EACH(const result_input, in, r->survey.inputs) {
        put_item(list, json_pack("{sisssssIsf}", "index", in->index, "name", in->name, "dtype",
                                 aiv_dtype_name(in->dtype), "elements", (json_int_t)in->elements,
                                 "greatest", in->range.greatest));
    }
    return survey;
}

json_t *describe_result(const case_result *r) {
    json_t *record = case_as_json(r);
    if (r->survey.present) {
        put_value(record, "survey", describe_survey(r));
    }
    if (r->contrast.differing > 0) {
        const result_contrast *c = &r->contrast;
        json_t *object = put_object(record, "contrast");
        put_integer(object, "differing", c->differing);
        put_integer(object, "infinities", c->infinities);
        put_integer(object, "nans", c->nans);
        put_integer(object, "zeros", c->zeros);
        put_text(object, "output", c->output);
        put_position(object, &c->tensor, c->index);
        put_real(object, "value", c->value);
        put_real(object, "precise", c->precise);
        put_integer(object, "flushed_inputs", c->flushed_inputs);
        put_integer(object, "flushed_outputs", c->flushed_outputs);
    }
    if (r->trace.present) {
        describe_trace(record, &r->trace);
    }
    return record;
}
