#include "host/report/json/json.h"

static void put_candidate(json_t *object, const comparison *c, const div_candidate *candidate) {
    put_text(object, "device", candidate->device->name);
    put_text(object, "algo", aiv_algo_name(candidate->algo));
    json_t *aliases = put_list(object, "same_as");
    for (int algo = 0; algo < AIV_ALGO_COUNT; algo++) {
        if (compare_is_alias(c, candidate, (aiv_algo)algo)) {
            put_item(aliases, json_string(aiv_algo_name((aiv_algo)algo)));
        }
    }
    put_flag(object, "flushes", candidate->mode.flush);
    put_integer(object, "differing", candidate->differing);
    if (candidate->has_threshold) {
        json_t *threshold = put_object(object, "threshold");
        put_real(threshold, "value", candidate->threshold);
        put_real(threshold, "least", candidate->range.least);
        put_real(threshold, "greatest", candidate->range.greatest);
        put_real(threshold, "built_in", candidate->device->div_threshold);
        put_integer(threshold, "built_in_differing", candidate->differing_as_built);
    }
}

static void put_example(json_t *object, const aiv_tensor *tensor, const compare_example *example) {
    put_element(object, tensor, &example->quotient);
    put_real(object, "x", example->x);
    put_bits(object, "x_bits", tensor->dtype, example->x_bits);
    put_real(object, "y", example->y);
    put_bits(object, "y_bits", tensor->dtype, example->y_bits);
}

static void put_div(json_t *object, const comparison *c) {
    const compare_div *div = &c->div;
    put_form(object, &c->actual);
    put_integer(object, "elements", aiv_tensor_count(&c->actual));
    put_flag(object, "explained", div->explained);
    json_t *census = put_object(object, "against_ieee");
    put_integer(census, "equal", div->fit.census.nearest);
    put_integer(census, "toward_zero", div->fit.census.toward_zero);
    put_integer(census, "away_from_zero", div->fit.census.away_from_zero);
    put_integer(census, "other", div->fit.census.other);
    json_t *list = put_list(object, "candidates");
    for (size_t i = 0; i < div->fit.count; i++) {
        put_candidate(put_entry(list), c, &div->fit.candidates[i]);
    }
    list = put_list(object, "examples");
    AIV_EACH(const compare_example, example, div->examples) {
        put_example(put_entry(list), &c->actual, example);
    }
    put_text(object, "subnormals", div->subnormals);
    put_texts(object, "notes", &div->notes);
    json_t *paste = put_object(object, "paste");
    put_text(paste, "profile", div->profile_text);
    put_text(paste, "case", div->case_text);
}

static void put_rule(json_t *object, const char *key, const compare_verdict *verdict) {
    put_text(object, key, rule_kind_name(verdict->rule));
    if (verdict->rule == RULE_CROSS_CHECK) {
        put_integer(object, "level", verdict->level);
    }
}

static void put_verdicts(json_t *object, const comparison *c) {
    json_t *output = put_object(object, "output");
    put_form(output, &c->actual);
    put_verdict(output, &c->actual, &c->asked.verdict);
    put_rule(output, "rule", &c->asked); /* the one that was asked for, for integers too */
    put_text(output, "expected_dtype", aiv_dtype_name(c->expected_dtype));
    put_text(output, "message", c->asked.verdict.reason);
    json_t *list = put_list(object, "standards");
    AIV_EACH(const compare_verdict, standard, c->standards) {
        json_t *entry = put_entry(list);
        put_rule(entry, "standard", standard);
        put_flag(entry, "passed", standard->verdict.passed);
        put_text(entry, "message", standard->verdict.reason);
    }
}

json_t *comparison_as_json(const comparison *c) {
    static const char *const roles[ROLE_COUNT] = {"actual", "expected", "competitor", "x", "y"};
    json_t *object = aiv_allocated(json_object());
    put_integer(object, "format", 1);
    put_text(object, "version", AIV_VERSION);
    put_flag(object, "passed", c->passed);
    put_texts(object, "warnings", &c->warnings);
    for (int role = 0; role < ROLE_COUNT; role++) {
        put_text(object, roles[role], c->paths[role]);
    }
    if (c->paths[ROLE_X] != NULL) {
        put_div(put_object(object, "div"), c);
    }
    if (c->paths[ROLE_EXPECTED] != NULL) {
        put_verdicts(object, c);
    }
    return object;
}
