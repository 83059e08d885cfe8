#include "host/report/json/json.h"
#include "host/report/text.h"

#include <math.h>

static void put_axes(json_t *object, const char *key, const aiv_tensor *tensor) {
    json_t *list = put_list(object, key);
    for (int32_t i = 0; i < tensor->rank; i++) {
        put_item(list, json_integer(tensor->shape[i]));
    }
}

void put_form(json_t *object, const aiv_tensor *tensor) {
    put_axes(object, "shape", tensor);
    put_text(object, "dtype", aiv_dtype_name(tensor->dtype));
}

void put_position(json_t *object, const aiv_tensor *tensor, int64_t index) {
    const aiv_tensor position = result_position(tensor, index);
    put_axes(object, "position", &position);
}

void put_bits(json_t *object, const char *key, aiv_dtype dtype, uint64_t bits) {
    put_text(object, key, text_bits(dtype, bits).text);
}

static void put_distance(json_t *object, const char *key, uint64_t ulp) {
    put_value(object, key,
              ulp <= INT64_MAX ? json_integer((json_int_t)ulp) : aiv_json_real(result_ulp(ulp)));
}

void put_element(json_t *object, const aiv_tensor *tensor, const judge_element *element) {
    put_integer(object, "index", element->index);
    put_position(object, tensor, element->index);
    put_real(object, "value", element->value);
    put_bits(object, "bits", tensor->dtype, element->bits);
    put_real(object, "expected", element->expected);
    put_bits(object, "expected_bits", tensor->dtype, element->expected_bits);
    put_distance(object, "ulp", element->ulp);
    put_flag(object, "mismatch", element->mismatch);
}

void put_verdict(json_t *object, const aiv_tensor *tensor, const judge_verdict *verdict) {
    put_distance(object, "max_ulp", verdict->max_ulp);
    put_integer(object, "mismatches", verdict->mismatches);
    put_flag(object, "passed", verdict->passed);
    put_text(object, "rule", rule_kind_name(verdict->rule));
    const bool is_defined = result_has_relative_error(verdict);
    put_real(object, "mean_rel_error", is_defined ? verdict->mean_rel_error : (double)NAN);
    put_real(object, "max_rel_error", is_defined ? verdict->max_rel_error : (double)NAN);
    put_real(object, "max_abs_error", verdict->max_abs_error);
    if (verdict->rule == RULE_DEFAULT) {
        put_real(object, "bound_used", verdict->bound_used);
    }
    if (verdict->rule != RULE_CROSS_CHECK) {
        put_real(object, "tolerance_used", verdict->tolerance_used);
    }
    json_t *histogram = put_object(object, "ulp_histogram");
    for (int32_t bin = 0; bin < JUDGE_BINS; bin++) {
        if (verdict->histogram[bin] > 0) {
            put_integer(histogram, judge_bin_name(bin), verdict->histogram[bin]);
        }
    }
    json_t *worst = put_list(object, "worst");
    for (int32_t i = 0; i < verdict->worst_count; i++) {
        put_element(put_entry(worst), tensor, &verdict->worst[i]);
    }
}
