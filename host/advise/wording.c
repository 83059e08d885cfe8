/* The sentences of the advice, which every report format shares. */
#include "host/advise/study.h"

#include <string.h>

static const char *plural(intmax_t count) {
    return count == 1 ? "" : "s";
}

#define NOTE(s, a, ...) (*STUDY_ADD(s, (a)->notes) = STUDY_TEXT(s, __VA_ARGS__))

static const char *scaling_of(aiv_arena *arena, const advice_warning *warning) {
    if (warning->exponent == 0) {
        return "even unscaled";
    }
    return aiv_arena_printf(arena, "with %s times 2^%d",
                            warning->inputs.count == 1 ? warning->inputs.items[0] : "all inputs",
                            (int)warning->exponent);
}

static const char *harm_of(aiv_arena *arena, const result_contrast *harm) {
    static const char *const one[] = {"infinity", "NaN", "false zero", "changed value"};
    static const char *const many[] = {"infinities", "NaNs", "false zeros", "changed values"};
    const intmax_t counts[] = {harm->infinities, harm->nans, harm->zeros, harm->differing};
    size_t kind = 0;
    while (kind + 1 < sizeof counts / sizeof counts[0] && counts[kind] == 0) {
        kind++;
    }
    return aiv_arena_printf(arena, "%jd %s", counts[kind],
                            counts[kind] == 1 ? one[kind] : many[kind]);
}

const char *study_word_warning(aiv_arena *arena, const advice_warning *warning) {
    const result_contrast *harm = &warning->harm;
    int digits = 3;
    while (digits < 9 &&
           strcmp(aiv_arena_printf(arena, "%.*g", digits, result_shown(harm->value)),
                  aiv_arena_printf(arena, "%.*g", digits, result_shown(harm->precise))) == 0) {
        digits++;
    }
    return aiv_arena_printf(arena, "%s, flushed %s give %s: %s is %.*g, not %.*g",
                            scaling_of(arena, warning),
                            harm->flushed_inputs > 0 ? "operands" : "results", harm_of(arena, harm),
                            advice_element_name(arena, harm->output, &harm->tensor, harm->index),
                            digits, result_shown(harm->value), digits, result_shown(harm->precise));
}

static intmax_t count_special(const advice *a) {
    intmax_t special = 0;
    AIV_EACH(const advice_site, site, a->sites) {
        special += site->info.algo != AIV_INTRINSIC;
    }
    return special;
}

static const char *word_success(study *s, const advice *a) {
    const intmax_t count = (intmax_t)a->sites.count;
    const intmax_t special = count_special(a);
    const char *noun = a->is_ascend_c ? "line" : "site";
    if (count == 0) {
        return "There is nothing to choose: no case reaches a Div, Sqrt, Rsqrt, "
               "Reciprocal, Exp or Ln.";
    }
    if (!s->has_modes) {
        return "There is nothing to choose: this chip has only INTRINSIC, which "
               "keeps subnormals. The cases pass.";
    }
    if (special == 0) {
        return "The default mode is enough for these cases.";
    }
    if (a->assignments.items[ADVICE_DEFAULT].failure == NULL) {
        return "The default mode passes, but a cheaper one does too.";
    }
    if (special == count) {
        return STUDY_TEXT(s, "%s %s needs a mode other than the default.",
                          count == 1 ? "The" : "Every", noun);
    }
    return STUDY_TEXT(s, "%jd of %jd %ss need%s a mode other than the default.", special, count,
                      noun, special == 1 ? "s" : "");
}

static size_t case_named(const study *s, const char *name) {
    size_t index = 0;
    while (index + 1 < s->cases.count && strcmp(s->cases.items[index].result->name, name) != 0) {
        index++;
    }
    return index;
}

/* Whether a site lacks a mode for float only because another case runs it on half. */
static bool note_mixed_types(study *s, const study_case *failed, advice *a) {
    bool mixed = false;
    for (int32_t i = 0; i < s->site_count; i++) {
        const study_site *site = &s->sites[i];
        if (failed->reaches[i] && site->half_case != NULL && site->float_case != NULL &&
            (site->missing & site->true_to_name) != 0) {
            NOTE(s, a,
                 "%s runs on float16 in %s, which has no 0 ULP mode. If the "
                 "kernel picks a mode per type, advise on each type apart, "
                 "with --filter.",
                 site->name, site->half_case);
            mixed = true;
        }
    }
    return mixed;
}

/* On a chip without modes these two are far coarser, which is the usual cause of a failure there.
 */
static void note_estimates(study *s, const study_case *failed, advice *a) {
    const study_set coarse = study_only(AIV_MATH_RSQRT) | study_only(AIV_MATH_RECIPROCAL);
    for (int32_t i = 0; i < s->site_count; i++) {
        if (failed->reaches[i] && (s->sites[i].maths & coarse) != 0) {
            NOTE(s, a,
                 "On that chip, %s is only an estimate of about 8 bits. Use "
                 "Sqrt and Div in its place.",
                 s->sites[i].name);
        }
    }
}

static const char *word_failure(study *s, advice *a) {
    const advice_failure *failure = a->failure;
    if (failure == NULL) {
        return "No assignment was found, since the cases give other results from run to run.";
    }
    const char *name = failure->case_name;
    const search_choice plain = study_default(s);
    const size_t index = case_named(s, name);
    const study_case *failed = &s->cases.items[index];
    if (strcmp(failure->kind, "mismatch") != 0) {
        return STUDY_TEXT(s,
                          "No assignment passes, so the cause is not a mode: case %s has an "
                          "error of its own (%s).",
                          name, failure->kind);
    }
    if (failure->error_model != AIV_MODEL_FITTED) {
        NOTE(s, a,
             "%s passes under the fitted error model, but leaves no room for "
             "the 1 ULP allowed to a site that has no 0 ULP mode.",
             name);
    } else if (study_passes(s, &plain, study_fitted(index))) {
        NOTE(s, a,
             "%s passes with the default modes under the fitted error model, "
             "so it may expect their flushing or their rounding.",
             name);
    }
    if (!failed->has_modes) {
        NOTE(s, a, "There is nothing to choose for %s: its chip has only INTRINSIC.", name);
        note_estimates(s, failed, a);
    } else if (note_mixed_types(s, failed, a)) {
        return "No assignment passes among the modes that both types have.";
    }
    if (failed->has_modes && !a->exhaustive) {
        NOTE(s, a,
             "Tried: every site alike, and each change of one site from the "
             "precise modes and from the cheapest.");
    }
    return "No assignment passes, so the cause is not a mode: look at the kernel, "
           "the expected values and the tolerance.";
}

static void note_chips_without_modes(study *s, advice *a) {
    intmax_t count = 0;
    AIV_EACH(const study_case, c, s->cases) {
        count += !c->has_modes;
    }
    if (count > 0 && count_special(a) > 0) {
        NOTE(s, a,
             "%jd case%s ran on a chip that has only INTRINSIC, so this advice is not for %s.",
             count, plural(count), count == 1 ? "it" : "them");
    }
}

static void note_ftz(study *s, advice *a) {
    intmax_t count = 0;
    AIV_EACH(const study_case, c, s->cases) {
        count += c->has_modes && c->no_ftz;
    }
    if (count > 0) {
        NOTE(s, a,
             "%jd case%s ran with `ftz: false` (--cce-ftz=false), under "
             "which INTRINSIC keeps subnormals and costs more.",
             count, plural(count));
    }
}

/* Ascend C declares no sites, so those that were missed cannot be named. */
static void note_other_lines(study *s, advice *a) {
    if (a->is_ascend_c && s->has_modes && a->sites.count > 0) {
        NOTE(s, a,
             "Only the lines that these cases reach get advice. Another tiling key or dtype may "
             "reach other lines.");
    }
}

static void note_unprobed(study *s, advice *a) {
    if (s->unprobed_sites > 0) {
        NOTE(s, a, "The probe left out %d line%s that only very large cases reach.",
             (int)s->unprobed_sites, plural(s->unprobed_sites));
    }
}

void study_conclude(study *s, advice *a) {
    if (a->found) {
        a->message = word_success(s, a);
        note_chips_without_modes(s, a);
        note_ftz(s, a);
        note_other_lines(s, a);
        note_unprobed(s, a);
    } else if (s->overflowed) {
        a->message = STUDY_TEXT(s, "There are more than %d sites. %s", SEARCH_MAX_SITES,
                                a->is_ascend_c ? "Advise on fewer cases at once, with --filter."
                                               : "Calls that share a label count as one.");
    } else {
        a->message = word_failure(s, a);
    }
}
