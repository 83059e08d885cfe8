#include "host/report/text.h"

#include "host/compare/compare.h"
#include "host/report/escape.h"
#include "host/report/terminal.h"

#include <math.h>

enum { BAR_COLUMNS = 40 };

static void write_word(FILE *stream, const char *indent, const json_t *passed) {
    const terminal look = terminal_of(stream);
    const bool is_good = json_is_true(passed);
    (void)fprintf(stream, "%s%s%s%s  ", indent, is_good ? look.green : look.red,
                  is_good ? "PASS" : "FAIL", look.plain);
}

static void write_form(FILE *stream, const char *path, const json_t *tensor) {
    escape_printf(stream, "%s: %s ", path, record_text(tensor, "dtype"));
    (void)json_dumpf(json_object_get(tensor, "shape"), stream, 0);
}

static void write_share(FILE *stream, const char *label, int width, double count, double total) {
    static const char bar[BAR_COLUMNS + 1] = "########################################";
    const double share = total > 0 ? count / total : 0;
    const int length = (int)ceil(share * BAR_COLUMNS);
    (void)fprintf(stream, "  %-*s %11.0f %7.3f%%%s%.*s\n", width, label, count, 100 * share,
                  length > 0 ? "  " : "", length, bar);
}

static void write_histogram(FILE *stream, json_t *histogram) {
    double total = 0;
    const char *bin = NULL;
    const json_t *count = NULL;
    json_object_foreach(histogram, bin, count) {
        total += json_number_value(count);
    }
    (void)fputs(total > 0 ? "\nDistance in ULP\n" : "", stream);
    json_object_foreach(histogram, bin, count) {
        write_share(stream, bin, 8, json_number_value(count), total);
    }
}

static void write_verdict(FILE *stream, const char *indent, const json_t *verdict,
                          const char *rule_key) {
    const char *message = record_text(verdict, "message");
    write_word(stream, indent, json_object_get(verdict, "passed"));
    (void)fputs(record_text(verdict, rule_key), stream);
    if (json_object_get(verdict, "level") != NULL) {
        (void)fprintf(stream, " L%jd", record_integer(verdict, "level"));
    }
    (void)fprintf(stream, "%s%s\n", message[0] != '\0' ? ": " : "", message);
}

static void write_comparison(FILE *stream, const json_t *result) {
    json_t *output = json_object_get(result, "output");
    const json_t *worst = json_object_get(output, "worst");
    size_t i = 0;
    const json_t *item = NULL;
    write_form(stream, record_text(result, "actual"), output);
    escape_printf(stream, ", against %s: %s", record_text(result, "expected"),
                  record_text(output, "expected_dtype"));
    (void)fprintf(stream,
                  "\nmax %.10g ULP; relative error mean %.2g, max %.2g; absolute max %.2g\n",
                  record_number(output, "max_ulp"), record_number(output, "mean_rel_error"),
                  record_number(output, "max_rel_error"), record_number(output, "max_abs_error"));
    write_histogram(stream, json_object_get(output, "ulp_histogram"));
    (void)fputs(json_array_size(worst) > 0 ? "\nWorst elements\n" : "", stream);
    json_array_foreach(worst, i, item) {
        (void)fputs("  ", stream);
        text_element(stream, item, record_text(output, "dtype"));
    }
    (void)fputs("\nStandards\n", stream);
    json_array_foreach(json_object_get(result, "standards"), i, item) {
        write_verdict(stream, "  ", item, "standard");
    }
    if (json_object_get(result, "competitor") == NULL) {
        (void)fputs("  -     cross_check needs --competitor\n", stream);
    }
    (void)fputc('\n', stream);
    json_array_foreach(json_object_get(result, "warnings"), i, item) {
        escape_lines(stream, "warning: ", json_string_value(item));
    }
    write_verdict(stream, "", output, "rule");
}

static void write_census(FILE *stream, const json_t *div) {
    static const char *const rows[][2] = {{"equal", "equal"},
                                          {"toward_zero", "1 ULP toward zero"},
                                          {"away_from_zero", "1 ULP away from zero"},
                                          {"other", "further off"}};
    (void)fputs("\nAgainst IEEE division\n", stream);
    for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
        write_share(stream, rows[i][1], 20,
                    record_number(json_object_get(div, "against_ieee"), rows[i][0]),
                    record_number(div, "elements"));
    }
}

static void write_candidates(FILE *stream, const json_t *candidates) {
    size_t i = 0;
    const json_t *c = NULL;
    (void)fprintf(stream, "\n%-39s %-10s %10s  Best thresholds\n", "Modes", "Subnormals", "Differ");
    json_array_foreach(candidates, i, c) {
        const json_t *threshold = json_object_get(c, "threshold");
        (void)fprintf(stream, "  %-11s %-25s %-10s %10jd", record_text(c, "device"),
                      record_text(c, "algo"),
                      json_is_true(json_object_get(c, "flushes")) ? "flushed" : "kept",
                      record_integer(c, "differing"));
        if (threshold != NULL) {
            (void)fprintf(stream, "  %.8f to %.8f", record_number(threshold, "least"),
                          record_number(threshold, "greatest"));
        }
        (void)fputc('\n', stream);
    }
}

static void write_examples(FILE *stream, const json_t *div) {
    const json_t *examples = json_object_get(div, "examples");
    size_t i = 0;
    const json_t *item = NULL;
    (void)fputs(json_array_size(examples) > 0 ? "\nFurthest from the first mode\n" : "", stream);
    json_array_foreach(examples, i, item) {
        (void)fprintf(stream, "  %.9g (%s) / %.9g (%s)\n    ", record_number(item, "x"),
                      record_text(item, "x_bits"), record_number(item, "y"),
                      record_text(item, "y_bits"));
        text_element(stream, item, record_text(div, "dtype"));
    }
}

static void write_conclusion(FILE *stream, const json_t *div) {
    const json_t *best = json_array_get(json_object_get(div, "candidates"), 0);
    const json_t *threshold = json_object_get(best, "threshold");
    const intmax_t differing = record_integer(best, "differing");
    size_t i = 0;
    const json_t *alias = NULL;
    write_word(stream, "", json_object_get(div, "explained"));
    (void)fprintf(stream, "%s %s %s", differing == 0 ? "explained by" : "not explained; closest is",
                  record_text(best, "device"), record_text(best, "algo"));
    json_array_foreach(json_object_get(best, "same_as"), i, alias) {
        (void)fprintf(stream, " (or %s)", json_string_value(alias));
    }
    if (threshold != NULL) {
        (void)fprintf(stream, " at threshold %.10g", record_number(threshold, "value"));
    }
    (void)fprintf(stream, "\n      %jd of %jd elements differ", differing,
                  record_integer(div, "elements"));
    if (record_integer(threshold, "built_in_differing") > differing) {
        (void)fprintf(stream, "; %jd would at the built-in threshold, %.10g",
                      record_integer(threshold, "built_in_differing"),
                      record_number(threshold, "built_in"));
    }
    (void)fputc('\n', stream);
}

static void write_fit(FILE *stream, const json_t *result) {
    const json_t *div = json_object_get(result, "div");
    const json_t *paste = json_object_get(div, "paste");
    const bool explained = json_is_true(json_object_get(div, "explained"));
    size_t i = 0;
    const json_t *note = NULL;
    write_form(stream, record_text(result, "actual"), div);
    escape_printf(stream, ", as %s / %s", record_text(result, "x"), record_text(result, "y"));
    (void)fputc('\n', stream);
    write_census(stream, div);
    write_candidates(stream, json_object_get(div, "candidates"));
    write_examples(stream, div);
    (void)fprintf(stream, "\nTo %s the dump, save as " COMPARE_PROFILE "\n",
                  explained ? "reproduce" : "come closest to");
    escape_lines(stream, "  ", record_text(paste, "profile"));
    (void)fputs("and add to your cases\n", stream);
    escape_lines(stream, "  ", record_text(paste, "case"));
    (void)fputc('\n', stream);
    json_array_foreach(json_object_get(div, "notes"), i, note) {
        escape_lines(stream, "note: ", json_string_value(note));
    }
    write_conclusion(stream, div);
}

void compare_print(FILE *stream, json_t *result) {
    const bool has_output = json_object_get(result, "output") != NULL;
    if (has_output) {
        write_comparison(stream, result);
    }
    if (json_object_get(result, "div") != NULL) {
        (void)fputs(has_output ? "\n" : "", stream);
        write_fit(stream, result);
    }
}
