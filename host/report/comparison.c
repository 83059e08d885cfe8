/* The text of `aivsim compare`. */
#include "host/report/escape.h"
#include "host/report/terminal.h"
#include "host/report/text.h"

#include <math.h>

enum { BAR_COLUMNS = 40 };

static void write_word(FILE *stream, const char *indent, bool is_good) {
    const terminal look = terminal_of(stream);
    (void)fprintf(stream, "%s%s%s%s  ", indent, is_good ? look.green : look.red,
                  is_good ? "PASS" : "FAIL", look.plain);
}

static void write_share(FILE *stream, const char *label, int width, int64_t count, int64_t total) {
    static const char bar[BAR_COLUMNS + 1] = "########################################";
    const double share = total > 0 ? (double)count / (double)total : 0;
    const int length = (int)ceil(share * BAR_COLUMNS);
    (void)fprintf(stream, "  %-*s %11jd %7.3f%%%s%.*s\n", width, label, (intmax_t)count,
                  100 * share, length > 0 ? "  " : "", length, bar);
}

static void write_histogram(FILE *stream, const judge_verdict *verdict) {
    (void)fputs(verdict->count > 0 ? "\nDistance in ULP\n" : "", stream);
    for (int32_t bin = 0; bin < JUDGE_BINS; bin++) {
        if (verdict->histogram[bin] > 0) {
            write_share(stream, judge_bin_name(bin), 8, verdict->histogram[bin], verdict->count);
        }
    }
}

static void write_verdict(FILE *stream, const char *indent, const compare_verdict *verdict) {
    const char *message = verdict->verdict.reason;
    write_word(stream, indent, verdict->verdict.passed);
    (void)fputs(rule_kind_name(verdict->rule), stream);
    if (verdict->rule == RULE_CROSS_CHECK) {
        (void)fprintf(stream, " L%d", (int)verdict->level);
    }
    (void)fprintf(stream, "%s%s\n", message[0] != '\0' ? ": " : "", message);
}

static void write_comparison(FILE *stream, const comparison *c) {
    const judge_verdict *verdict = &c->asked.verdict;
    text_form(stream, c->paths[ROLE_ACTUAL], &c->actual);
    escape_printf(stream, ", against %s: %s", c->paths[ROLE_EXPECTED],
                  aiv_dtype_name(c->expected_dtype));
    (void)fprintf(stream, "\nmax %.10g ULP; relative error ", result_ulp(verdict->max_ulp));
    text_relative_error(stream, verdict);
    if (result_has_relative_error(verdict) || verdict->max_abs_error > 0) {
        (void)fprintf(stream, "; absolute max %.2g", verdict->max_abs_error);
    }
    (void)fputc('\n', stream);
    write_histogram(stream, verdict);
    (void)fputs(verdict->worst_count > 0 ? "\nWorst elements\n" : "", stream);
    for (int32_t i = 0; i < verdict->worst_count; i++) {
        (void)fputs("  ", stream);
        text_element(stream, &c->actual, &verdict->worst[i]);
    }
    (void)fputs("\nStandards\n", stream);
    AIV_EACH(const compare_verdict, standard, c->standards) {
        write_verdict(stream, "  ", standard);
    }
    if (c->paths[ROLE_COMPETITOR] == NULL) {
        (void)fputs("  -     cross_check needs --competitor\n", stream);
    }
    (void)fputc('\n', stream);
    AIV_EACH(const char *, warning, c->warnings) {
        escape_lines(stream, "warning: ", *warning);
    }
    write_verdict(stream, "", &c->asked);
}

static void write_census(FILE *stream, const div_census *census, int64_t total) {
    (void)fputs("\nAgainst IEEE division\n", stream);
    write_share(stream, "equal", 20, census->nearest, total);
    write_share(stream, "1 ULP toward zero", 20, census->toward_zero, total);
    write_share(stream, "1 ULP away from zero", 20, census->away_from_zero, total);
    write_share(stream, "further off", 20, census->other, total);
}

static void write_candidates(FILE *stream, const div_fit *fit) {
    (void)fprintf(stream, "\n%-39s %-10s %10s  Best thresholds\n", "Modes", "Subnormals", "Differ");
    for (const div_candidate *c = fit->candidates; c < fit->candidates + fit->count; c++) {
        (void)fprintf(stream, "  %-11s %-25s %-10s %10jd", c->device->name, aiv_algo_name(c->algo),
                      c->mode.flush ? "flushed" : "kept", (intmax_t)c->differing);
        if (c->has_threshold) {
            (void)fprintf(stream, "  %.8f to %.8f", c->range.least, c->range.greatest);
        }
        (void)fputc('\n', stream);
    }
}

static void write_examples(FILE *stream, const comparison *c) {
    const aiv_dtype dtype = c->actual.dtype;
    (void)fputs(c->div.examples.count > 0 ? "\nFurthest from the first mode\n" : "", stream);
    AIV_EACH(const compare_example, example, c->div.examples) {
        (void)fprintf(stream, "  %.9g (%s) / %.9g (%s)\n    ", result_shown(example->x),
                      text_bits(dtype, example->x_bits).text, result_shown(example->y),
                      text_bits(dtype, example->y_bits).text);
        text_element(stream, &c->actual, &example->quotient);
    }
}

static void write_conclusion(FILE *stream, const comparison *c) {
    const div_candidate *best = &c->div.fit.candidates[0];
    write_word(stream, "", c->div.explained);
    (void)fprintf(stream, "%s %s %s",
                  c->div.explained ? "explained by" : "not explained; closest is",
                  best->device->name, aiv_algo_name(best->algo));
    for (int algo = 0; algo < AIV_ALGO_COUNT; algo++) {
        if (compare_is_alias(c, best, (aiv_algo)algo)) {
            (void)fprintf(stream, " (or %s)", aiv_algo_name((aiv_algo)algo));
        }
    }
    if (best->has_threshold) {
        (void)fprintf(stream, " at threshold %.10g", best->threshold);
    }
    (void)fprintf(stream, "\n      %jd of %jd elements differ", (intmax_t)best->differing,
                  (intmax_t)aiv_tensor_count(&c->actual));
    if (best->has_threshold && best->differing_as_built > best->differing) {
        (void)fprintf(stream, "; %jd would at the built-in threshold, %.10g",
                      (intmax_t)best->differing_as_built, best->device->div_threshold);
    }
    (void)fputc('\n', stream);
}

static void write_fit(FILE *stream, const comparison *c) {
    const compare_div *div = &c->div;
    text_form(stream, c->paths[ROLE_ACTUAL], &c->actual);
    escape_printf(stream, ", as %s / %s", c->paths[ROLE_X], c->paths[ROLE_Y]);
    (void)fputc('\n', stream);
    write_census(stream, &div->fit.census, aiv_tensor_count(&c->actual));
    write_candidates(stream, &div->fit);
    write_examples(stream, c);
    (void)fprintf(stream, "\nTo %s the dump, save as " COMPARE_PROFILE "\n",
                  div->explained ? "reproduce" : "come closest to");
    escape_lines(stream, "  ", div->profile_text);
    (void)fputs("and add to your cases\n", stream);
    escape_lines(stream, "  ", div->case_text);
    (void)fputc('\n', stream);
    AIV_EACH(const char *, note, div->notes) {
        escape_lines(stream, "note: ", *note);
    }
    write_conclusion(stream, c);
}

void text_comparison(FILE *stream, const comparison *c) {
    const bool has_verdict = c->paths[ROLE_EXPECTED] != NULL;
    if (has_verdict) {
        write_comparison(stream, c);
    }
    if (c->paths[ROLE_X] != NULL) {
        (void)fputs(has_verdict ? "\n" : "", stream);
        write_fit(stream, c);
    }
}
