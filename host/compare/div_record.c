#include "host/compare/compare.h"
#include "host/judge/format.h"
#include "host/report/describe.h"
#include "vector_isa/numerics/names.h"

static json_t *describe_candidate(const div_candidate *c, aiv_dtype dtype) {
    json_t *aliases = json_array();
    for (aiv_algo algo = AIV_INTRINSIC; (int)algo < AIV_ALGO_COUNT; algo++) {
        if (algo != c->algo && div_acts_as(c, dtype, algo)) {
            (void)json_array_append_new(aliases, json_string(aiv_algo_name(algo)));
        }
    }
    json_t *object = json_pack("{ss ss so sb sI}", "device", c->device->name, "algo",
                               aiv_algo_name(c->algo), "same_as", aliases, "flushes", c->mode.flush,
                               "differing", (json_int_t)c->differing);
    if (c->has_threshold) {
        record_set(object, "threshold",
                   json_pack("{sf sf sf sf sI}", "value", c->threshold, "least", c->range.least,
                             "greatest", c->range.greatest, "built_in", c->device->div_threshold,
                             "built_in_differing", (json_int_t)c->differing_as_built));
    }
    return object;
}

static void add_operand(json_t *object, const char *key, const char *bits_key,
                        const aiv_tensor *tensor, int64_t index) {
    const judge_number number = format_number_at(tensor->dtype, tensor->data, index);
    record_set(object, key, record_real(number.value));
    record_set(object, bits_key, describe_bits(tensor->dtype, number.bits));
}

static json_t *describe_example(const div_dump *dump, const div_example *example) {
    const aiv_dtype dtype = dump->x->dtype;
    const judge_number number = format_number_at(dtype, dump->quotients->data, example->index);
    const judge_element element = {.index = example->index,
                                   .value = number.value,
                                   .bits = number.bits,
                                   .expected = aiv_decode(dtype, example->model_bits),
                                   .expected_bits = example->model_bits,
                                   .ulp = example->ulp,
                                   .mismatch = true};
    json_t *object = describe_element(dump->quotients, &element);
    add_operand(object, "x", "x_bits", dump->x, example->index);
    add_operand(object, "y", "y_bits", dump->y, example->index);
    return object;
}

/* The questions on which a candidate that is as good as the best one disagrees with it. */
typedef struct doubts {
    bool subnormals, rounding, device;
} doubts;

/* A threshold that was moved down to one half only imitates a 0 ULP mode. */
static bool imitates_nearest(const div_candidate *c) {
    return div_needs_new_threshold(c) && c->range.least == 0.5;
}

static doubts doubts_of(const div_fit *fit) {
    const div_candidate *best = &fit->candidates[0];
    doubts open = {0};
    for (const div_candidate *c = best + 1; c < best + fit->count; c++) {
        if (c->differing == best->differing && !(best->mode.exact && imitates_nearest(c))) {
            const bool needs_more = div_needs_new_threshold(c) && !div_needs_new_threshold(best);
            open.subnormals |= c->mode.flush != best->mode.flush;
            open.rounding |= c->mode.exact != best->mode.exact;
            open.device |= c->device != best->device && !needs_more;
        }
    }
    return open;
}

static void add_doubts(json_t *object, const div_fit *fit) {
    const doubts open = doubts_of(fit);
    const div_candidate *best = &fit->candidates[0];
    const char *seen = best->mode.flush ? "flushed" : "kept";
    json_t *notes = json_array();
    const struct {
        bool applies;
        const char *text;
    } advice[] = {
        {best->differing > 0 && best->examples[0].ulp == 0,
         "every value agrees; only the bits of NaNs or the signs of zeros differ"},
        {open.subnormals, "the data cannot tell flushing from keeping; add subnormal operands and "
                          "quotients"},
        {open.rounding, "the data cannot tell a 1 ULP mode from a 0 ULP one; add a few thousand "
                        "random operands"},
        {open.device, "the data cannot tell the chips apart; name yours with --device"}};
    for (size_t i = 0; i < sizeof advice / sizeof advice[0]; i++) {
        if (advice[i].applies) {
            (void)json_array_append_new(notes, json_string(advice[i].text));
        }
    }
    record_set_text(object, "subnormals", open.subnormals ? "unknown" : seen);
    record_set(object, "notes", notes);
}

static json_t *describe_paste(const div_candidate *best) {
    const char *device = best->device->name;
    json_t *profile = best->has_threshold ? record_format("base: %s\ndiv_threshold: %.10g\n",
                                                          device, best->threshold)
                                          : record_format("base: %s\n", device);
    return json_pack("{so so}", "profile", profile, "case",
                     record_format("device: " COMPARE_PROFILE "\nprecision: {div: %s}\n",
                                   aiv_algo_name(best->algo)));
}

json_t *compare_describe_fit(const div_dump *dump, const div_fit *fit) {
    const div_candidate *best = &fit->candidates[0];
    const div_census *census = &fit->census;
    json_t *object = describe_tensor(dump->quotients);
    json_t *candidates = json_array();
    json_t *examples = json_array();
    for (size_t i = 0; i < fit->count; i++) {
        (void)json_array_append_new(candidates,
                                    describe_candidate(&fit->candidates[i], dump->x->dtype));
    }
    for (int32_t i = 0; i < best->example_count; i++) {
        (void)json_array_append_new(examples, describe_example(dump, &best->examples[i]));
    }
    record_set(object, "elements", json_integer(aiv_tensor_count(dump->quotients)));
    record_set(object, "explained", json_boolean(best->differing == 0));
    record_set(object, "against_ieee",
               json_pack("{sI sI sI sI}", "equal", (json_int_t)census->nearest, "toward_zero",
                         (json_int_t)census->toward_zero, "away_from_zero",
                         (json_int_t)census->away_from_zero, "other", (json_int_t)census->other));
    record_set(object, "candidates", candidates);
    record_set(object, "examples", examples);
    add_doubts(object, fit);
    record_set(object, "paste", describe_paste(best));
    return object;
}
