#include "host/report/describe.h"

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

json_t *describe_plan(const aiv_operator *op, const aiv_plan *plan) {
    json_t *tiling = json_object();
    json_t *map = json_array();
    record_set_text(tiling, "variant", plan->variant);
    set_integer(tiling, "cores", plan->cores);
    set_integer(tiling, "ub_bytes", aiv_plan_ub_bytes(plan));
    set_integer(tiling, "workspace_bytes", plan->workspace_bytes);
    for (const aiv_plan_field *field = op->plan_fields; field && field->name; field++) {
        int64_t value = 0;
        memcpy(&value, (const char *)plan + field->offset, sizeof value);
        set_integer(tiling, field->name, value);
    }
    for (int32_t i = 0; i < plan->slot_count && i < AIV_MAX_UB_SLOTS; i++) {
        const aiv_ub_slot *slot = &plan->slots[i];
        (void)json_array_append_new(map, json_pack("{sosisisI}", "name", record_string(slot->name),
                                                   "phase", slot->phase, "count", slot->count,
                                                   "bytes", (json_int_t)slot->bytes));
    }
    record_set(tiling, "ub_map", map);
    return tiling;
}

json_t *describe_range(aiv_magnitudes range) {
    return json_pack("{soso}", "least", record_real(range.least), "greatest",
                     record_real(range.greatest));
}

static json_t *describe_site(const aiv_site_report *site, bool with_ranges) {
    json_t *object = json_object();
    record_set_text(object, "site", site->name);
    record_set_text(object, "file", site->at.file);
    set_integer(object, "line", site->at.line);
    record_set_text(object, "instruction", aiv_math_name(site->math));
    record_set_text(object, "dtype", aiv_dtype_name(site->dtype));
    record_set_text(object, "algo", aiv_algo_name(site->algo));
    record_set_text(object, "requested_algo", aiv_algo_name(site->requested));
    record_set_text(object, "error_model", aiv_error_model_name(site->error_model));
    set_integer(object, "elements", site->elements);
    set_integer(object, "flushed_inputs", site->flushed_inputs);
    set_integer(object, "flushed_outputs", site->flushed_outputs);
    set_real(object, "estimated_cycles", site->cycles);
    if (with_ranges) {
        record_set(object, "operands",
                   json_pack("[oo]", describe_range(site->operands[0]),
                             describe_range(site->operands[1])));
        record_set(object, "results", describe_range(site->results));
    }
    return object;
}

static json_t *describe_finding(const aiv_finding *finding) {
    json_t *object = json_object();
    record_set_text(object, "kind", finding->kind);
    record_set_text(object, "severity", finding->severity == AIV_ERROR ? "error" : "warning");
    record_set_text(object, "file", finding->at.file);
    set_integer(object, "line", finding->at.line);
    set_integer(object, "core", finding->core);
    record_set_text(object, "message", finding->message);
    record_set_text(object, "fix", finding->fix);
    record_set_text(object, "other_file", finding->other.file);
    set_integer(object, "other_line", finding->other.line);
    record_set_text(object, "buffer", finding->buffer);
    set_integer(object, "begin", finding->begin);
    set_integer(object, "end", finding->end);
    return object;
}

static json_t *describe_estimate(const aiv_estimate *estimate) {
    json_t *object = json_object();
    json_t *pipes = json_object();
    for (int pipe = AIV_PIPE_S; pipe < AIV_PIPE_ALL; pipe++) {
        set_real(pipes, aiv_pipe_name((aiv_pipe)pipe), estimate->pipe_cycles[pipe]);
    }
    set_real(object, "seconds", estimate->seconds);
    record_set_text(object, "busiest_pipe", aiv_pipe_name(estimate->busiest_pipe));
    record_set(object, "pipe_cycles", pipes);
    set_real(object, "balance", estimate->balance);
    record_set(object, "gm_bound", json_boolean(estimate->gm_bound));
    set_integer(object, "gm_bytes", estimate->gm_bytes);
    set_integer(object, "instructions", estimate->instructions);
    set_integer(object, "scalar_accesses", estimate->scalar_accesses);
    return object;
}

void describe_run(json_t *record, const aiv_sim *sim, bool with_ranges) {
    for (size_t i = 0; aiv_sim_site(sim, i) != NULL; i++) {
        (void)json_array_append_new(json_object_get(record, "sites"),
                                    describe_site(aiv_sim_site(sim, i), with_ranges));
    }
    for (size_t i = 0; aiv_sim_finding(sim, i) != NULL; i++) {
        (void)json_array_append_new(json_object_get(record, "findings"),
                                    describe_finding(aiv_sim_finding(sim, i)));
    }
    const aiv_estimate *estimate = aiv_sim_estimate(sim);
    set_integer(record, "estimated_cycles", llround(estimate->cycles));
    record_set(record, "estimate", describe_estimate(estimate));
}
