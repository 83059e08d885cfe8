#include "host/compare/compare.h"
#include "host/judge/format.h"

bool compare_is_alias(const comparison *c, const div_candidate *candidate, aiv_algo algo) {
    return algo != candidate->algo && div_acts_as(candidate, c->actual.dtype, algo);
}

static compare_example describe_example(const div_dump *dump, const div_example *example) {
    const aiv_dtype dtype = dump->x->dtype;
    const judge_number x = format_number_at(dtype, dump->x->data, example->index);
    const judge_number y = format_number_at(dtype, dump->y->data, example->index);
    const judge_number number = format_number_at(dtype, dump->quotients->data, example->index);
    const judge_element quotient = {.index = example->index,
                                    .value = number.value,
                                    .bits = number.bits,
                                    .expected = aiv_decode(dtype, example->model_bits),
                                    .expected_bits = example->model_bits,
                                    .ulp = example->ulp,
                                    .mismatch = true};
    return (compare_example){quotient, x.value, y.value, x.bits, y.bits};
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

static void add_doubts(comparison *c, const div_fit *fit) {
    const doubts open = doubts_of(fit);
    const div_candidate *best = &fit->candidates[0];
    const char *seen = best->mode.flush ? "flushed" : "kept";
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
            *AIV_LIST_ADD(&c->arena, c->div.notes) = advice[i].text;
        }
    }
    c->div.subnormals = open.subnormals ? "unknown" : seen;
}

void compare_summarise_fit(comparison *c, const div_dump *dump) {
    compare_div *div = &c->div;
    const div_candidate *best = &div->fit.candidates[0];
    div->explained = best->differing == 0;
    for (int32_t i = 0; i < best->example_count; i++) {
        *AIV_LIST_ADD(&c->arena, div->examples) = describe_example(dump, &best->examples[i]);
    }
    add_doubts(c, &div->fit);
    div->profile_text = aiv_arena_printf(&c->arena, "base: %s\n", best->device->name);
    if (best->has_threshold) {
        div->profile_text = aiv_arena_printf(&c->arena, "%sdiv_threshold: %.10g\n",
                                             div->profile_text, best->threshold);
    }
    div->case_text =
        aiv_arena_printf(&c->arena, "device: " COMPARE_PROFILE "\nprecision: {div: %s}\n",
                         aiv_algo_name(best->algo));
}
