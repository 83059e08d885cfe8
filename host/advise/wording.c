/* The sentences of the advice, which every report format shares. */
#include "host/advise/study.h"

#include <string.h>

static const char *plural(intmax_t count) {
    return count == 1 ? "" : "s";
}

const char *study_element_name(aiv_arena *arena, const char *output, const json_t *position) {
    const char *text = output;
    const size_t rank = json_array_size(position);
    for (size_t i = 0; i < rank; i++) {
        text = aiv_arena_printf(arena, "%s%s%jd%s", text, i == 0 ? "[" : ", ",
                                (intmax_t)json_integer_value(json_array_get(position, i)),
                                i + 1 == rank ? "]" : "");
    }
    return text;
}

static const char *scaling_of(aiv_arena *arena, const json_t *warning, bool all_inputs) {
    const intmax_t exponent = record_integer(warning, "exponent");
    const char *input = json_string_value(json_array_get(json_object_get(warning, "inputs"), 0));
    if (exponent == 0) {
        return "even unscaled";
    }
    return aiv_arena_printf(arena, "with %s times 2^%jd", all_inputs ? "all inputs" : input,
                            exponent);
}

static const char *harm_of(aiv_arena *arena, const json_t *warning) {
    static const char *const keys[] = {"infinities", "nans", "zeros", "differing"};
    static const char *const one[] = {"infinity", "NaN", "false zero", "changed value"};
    static const char *const many[] = {"infinities", "NaNs", "false zeros", "changed values"};
    size_t kind = 0;
    while (kind + 1 < sizeof keys / sizeof keys[0] && record_integer(warning, keys[kind]) == 0) {
        kind++;
    }
    const intmax_t count = record_integer(warning, keys[kind]);
    return aiv_arena_printf(arena, "%jd %s", count, count == 1 ? one[kind] : many[kind]);
}

void study_word_warning(json_t *warning, bool all_inputs) {
    aiv_arena arena = {0};
    const double value = record_number(warning, "value");
    const double precise = record_number(warning, "precise");
    int digits = 3;
    while (digits < 9 && strcmp(aiv_arena_printf(&arena, "%.*g", digits, value),
                                aiv_arena_printf(&arena, "%.*g", digits, precise)) == 0) {
        digits++;
    }
    record_set(warning, "message",
               record_format("%s, flushed %s give %s: %s is %.*g, not %.*g",
                             scaling_of(&arena, warning, all_inputs),
                             record_integer(warning, "flushed_inputs") > 0 ? "operands" : "results",
                             harm_of(&arena, warning),
                             study_element_name(&arena, record_text(warning, "output"),
                                                json_object_get(warning, "position")),
                             digits, value, digits, precise));
    aiv_arena_clear(&arena);
}

static void note(json_t *advice, json_t *text) {
    (void)json_array_append_new(json_object_get(advice, "notes"), text);
}

static intmax_t count_special(json_t *advice) {
    intmax_t special = 0;
    const char *name = NULL;
    const json_t *algo = NULL;
    json_object_foreach(json_object_get(advice, "sites"), name, algo) {
        special += strcmp(json_string_value(algo), aiv_algo_name(AIV_INTRINSIC)) != 0;
    }
    return special;
}

static json_t *word_success(const study *s, json_t *advice) {
    const intmax_t count = (intmax_t)json_object_size(json_object_get(advice, "sites"));
    const intmax_t special = count_special(advice);
    if (count == 0) {
        return record_string("There is nothing to choose: no case reaches a Div, Sqrt, Rsqrt, "
                             "Reciprocal, Exp or Ln.");
    }
    if (!s->has_modes) {
        return record_string("There is nothing to choose: this chip has only INTRINSIC, which "
                             "keeps subnormals. The cases pass.");
    }
    if (special == 0) {
        return record_string("The default mode is enough for these cases.");
    }
    const json_t *all_default = json_array_get(json_object_get(advice, "assignments"), 0);
    if (json_is_true(json_object_get(all_default, "passed"))) {
        return record_string("The default mode passes, but a cheaper one does too.");
    }
    if (special == count) {
        return record_format("%s site needs a mode other than the default.",
                             count == 1 ? "The" : "Every");
    }
    return record_format("%jd of %jd sites need%s a mode other than the default.", special, count,
                         special == 1 ? "s" : "");
}

static study_case *case_named(const study *s, const char *name, size_t *index) {
    for (*index = 0; *index + 1 < s->case_count; ++*index) {
        if (strcmp(s->cases[*index]->source.name, name) == 0) {
            break;
        }
    }
    return s->cases[*index];
}

/* Whether a site lacks a mode for float only because another case runs it on half. */
static bool note_mixed_types(const study *s, const study_case *failed, json_t *advice) {
    bool mixed = false;
    for (int32_t i = 0; i < s->site_count; i++) {
        const study_site *site = &s->sites[i];
        if (failed->reaches[i] && site->half_case != NULL && site->float_case != NULL &&
            (site->missing & site->true_to_name) != 0) {
            note(advice, record_format("%s runs on float16 in %s, which has no 0 ULP mode. If the "
                                       "kernel picks a mode per type, advise on each type apart, "
                                       "with --filter.",
                                       site->name, site->half_case));
            mixed = true;
        }
    }
    return mixed;
}

/* On a chip without modes these two are far coarser, which is the usual cause of a failure there.
 */
static void note_estimates(const study *s, const study_case *failed, json_t *advice) {
    const study_set coarse = study_only(AIV_MATH_RSQRT) | study_only(AIV_MATH_RECIPROCAL);
    for (int32_t i = 0; i < s->site_count; i++) {
        if (failed->reaches[i] && (s->sites[i].maths & coarse) != 0) {
            note(advice, record_format("On that chip, %s is only an estimate of about 8 bits. Use "
                                       "Sqrt and Div in its place.",
                                       s->sites[i].name));
        }
    }
}

static json_t *word_failure(study *s, json_t *advice) {
    const json_t *failure = json_object_get(advice, "failure");
    const char *name = record_text(failure, "case");
    const search_choice plain = study_default(s);
    size_t index = 0;
    const study_case *failed = case_named(s, name, &index);
    if (strcmp(record_text(failure, "kind"), "mismatch") != 0) {
        return record_format("No assignment passes, so the cause is not a mode: case %s has an "
                             "error of its own (%s).",
                             name, record_text(failure, "kind"));
    }
    if (strcmp(record_text(failure, "error_model"), "fitted") != 0) {
        note(advice, record_format("%s passes under the fitted error model, but leaves no room for "
                                   "the 1 ULP allowed to a site that has no 0 ULP mode.",
                                   name));
    } else if (study_passes(s, &plain, study_fitted(index))) {
        note(advice, record_format("%s passes with the default modes under the fitted error model, "
                                   "so it may expect their flushing or their rounding.",
                                   name));
    }
    if (!failed->has_modes) {
        note(advice, record_format(
                         "There is nothing to choose for %s: its chip has only INTRINSIC.", name));
        note_estimates(s, failed, advice);
    } else if (note_mixed_types(s, failed, advice)) {
        return record_string("No assignment passes among the modes that both types have.");
    }
    if (failed->has_modes && !json_is_true(json_object_get(advice, "exhaustive"))) {
        note(advice, record_string("Tried: every site alike, and each change of one site from the "
                                   "precise modes and from the cheapest."));
    }
    return record_string("No assignment passes, so the cause is not a mode: look at the kernel, "
                         "the expected values and the tolerance.");
}

static void note_chips_without_modes(const study *s, json_t *advice) {
    intmax_t count = 0;
    for (size_t i = 0; i < s->case_count; i++) {
        count += !s->cases[i]->has_modes;
    }
    if (count > 0 && count_special(advice) > 0) {
        note(advice, record_format("%jd case%s ran on a chip that has only INTRINSIC and refuses "
                                   "other modes. Keep this advice from %s, with `precision: null`.",
                                   count, plural(count), count == 1 ? "it" : "them"));
    }
}

static void note_ftz(const study *s, json_t *advice) {
    intmax_t count = 0;
    for (size_t i = 0; i < s->case_count; i++) {
        count += s->cases[i]->has_modes && s->cases[i]->no_ftz;
    }
    if (count > 0) {
        note(advice, record_format("%jd case%s ran with `ftz: false` (--cce-ftz=false), under "
                                   "which INTRINSIC keeps subnormals and costs more.",
                                   count, plural(count)));
    }
}

void study_conclude(study *s, json_t *advice) {
    if (json_is_true(json_object_get(advice, "found"))) {
        record_set(advice, "message", word_success(s, advice));
        note_chips_without_modes(s, advice);
        note_ftz(s, advice);
    } else if (s->overflowed) {
        record_set(advice, "message",
                   record_format("There are more than %d sites. Calls that share a label count as "
                                 "one.",
                                 SEARCH_MAX_SITES));
    } else {
        record_set(advice, "message", word_failure(s, advice));
    }
}
