#include "host/report/html/html.h"

#include <math.h>
#include <string.h>

static void write_heading(FILE *stream, const json_t *advice) {
    const json_t *devices = json_object_get(advice, "devices");
    const size_t cases = json_array_size(json_object_get(advice, "cases"));
    const char *kernel = record_text(advice, "kernel");
    html_printf(stream, "<h2>%s <small>%s%sfrom %jd case%s", record_text(advice, "op"), kernel,
                kernel[0] != '\0' ? ", " : "", (intmax_t)cases, cases == 1 ? "" : "s");
    for (size_t i = 0; i < json_array_size(devices); i++) {
        html_printf(stream, "%s%s", i == 0 ? " on " : ", ",
                    json_string_value(json_array_get(devices, i)));
    }
    html_printf(stream, "</small></h2>\n");
}

static void write_failure(FILE *stream, const char *subject, const json_t *failure) {
    const json_t *element = json_object_get(failure, "element");
    const char *biased = record_text(failure, "biased_site");
    html_printf(stream, "With %s, case <b>%s</b> fails under the %s error model", subject,
                record_text(failure, "case"), record_text(failure, "error_model"));
    if (biased[0] != '\0') {
        html_printf(stream, " at %s and its opposite elsewhere", biased);
    }
    if (element == NULL) {
        html_printf(stream, ": %s", record_text(failure, "message"));
        return;
    }
    html_printf(stream, ": %s", record_text(failure, "output"));
    html_indices(stream, json_object_get(element, "position"));
    html_printf(stream, " is %.9g, expected %.9g.", record_number(element, "value"),
                record_number(element, "expected"));
}

/* Of the mode just cheaper than the recommended one, or NULL. */
static const json_t *next_cheaper(const json_t *detail) {
    const json_t *modes = json_object_get(detail, "modes");
    for (size_t i = 1; i < json_array_size(modes); i++) {
        if (strcmp(record_text(json_array_get(modes, i), "algo"), record_text(detail, "algo")) ==
            0) {
            return json_array_get(modes, i - 1);
        }
    }
    return NULL;
}

static void write_recommendation(FILE *stream, const json_t *advice) {
    size_t i = 0;
    const json_t *detail = NULL;
    html_printf(stream, "<div class=\"note %s\"><b>%s</b>\n",
                json_is_true(json_object_get(advice, "found")) ? "good" : "bad",
                record_text(advice, "message"));
    json_array_foreach(json_object_get(advice, "details"), i, detail) {
        const json_t *cheaper = next_cheaper(detail);
        if (cheaper != NULL) {
            html_printf(stream, "<p><b>%s</b> needs <b>%s</b>. ", record_text(detail, "site"),
                        record_text(detail, "algo"));
            write_failure(stream, record_text(cheaper, "algo"),
                          json_object_get(cheaper, "failure"));
            html_printf(stream, "</p>\n");
        }
    }
    if (json_object_get(advice, "failure") != NULL) {
        html_printf(stream, "<p>");
        write_failure(stream, "the most precise modes", json_object_get(advice, "failure"));
        html_printf(stream, "</p>\n");
    }
    html_printf(stream, "</div>\n");
}

/* The probe's warnings come site by site; each site's gravest is shown, and the rest are folded. */
static void write_warnings(FILE *stream, const json_t *warnings) {
    const size_t count = json_array_size(warnings);
    for (size_t first = 0, end = 0; first < count; first = end) {
        const json_t *gravest = json_array_get(warnings, first);
        const char *site = record_text(gravest, "site");
        html_printf(stream,
                    "<div class=\"note warn\"><b>%s flushes subnormals; if data like this can "
                    "occur, use %s.</b>\n",
                    site, record_text(gravest, "against"));
        for (; end < count && strcmp(record_text(json_array_get(warnings, end), "site"), site) == 0;
             end++) {
            const json_t *warning = json_array_get(warnings, end);
            if (end == first + 1) {
                html_printf(stream, "<details><summary>More</summary>");
            }
            html_printf(stream, "<p>In %s, %s</p>\n", record_text(warning, "case"),
                        record_text(warning, "message"));
        }
        html_printf(stream, end > first + 1 ? "</details></div>\n" : "</div>\n");
    }
}

static void write_notes(FILE *stream, const json_t *advice) {
    const json_t *unreached = json_object_get(advice, "unreached");
    size_t i = 0;
    const json_t *item = NULL;
    json_array_foreach(unreached, i, item) {
        html_printf(stream,
                    i == 0 ? "<div class=\"note warn\">No advice for the sites that no case "
                             "reached: <b>%s</b>"
                           : ", <b>%s</b>",
                    record_text(item, "site"));
    }
    html_printf(stream, json_array_size(unreached) > 0 ? "</div>\n" : "\n");
    json_array_foreach(json_object_get(advice, "notes"), i, item) {
        html_printf(stream, "<div class=\"note\">%s</div>\n", json_string_value(item));
    }
}

static void write_assignments(FILE *stream, const json_t *assignments) {
    const double base = fmax(record_number(json_array_get(assignments, 0), "estimated_cycles"), 1);
    size_t i = 0;
    const json_t *outcome = NULL;
    html_printf(stream, "<table class=\"figures\"><tr><th>Modes<th>Verdict<th>Worst ULP<th>Cycles"
                        "<th>Over default");
    json_array_foreach(assignments, i, outcome) {
        const bool passed = json_is_true(json_object_get(outcome, "passed"));
        const double cycles = record_number(outcome, "estimated_cycles");
        html_printf(stream, "<tr><td>%s<td class=\"%s\">%s<td>%s<td>%s<td>%.2f&times;",
                    record_text(outcome, "name"), passed ? "good" : "bad",
                    passed ? "passes" : "fails",
                    html_ulp_text(record_number(outcome, "max_ulp")).text,
                    html_count_text(cycles).text, fmax(cycles, 1) / base);
    }
    html_printf(stream, "</table>\n");
}

static void write_range(FILE *stream, const json_t *range) {
    const double least = record_number(range, "least");
    const double greatest = record_number(range, "greatest");
    if (least < greatest) {
        html_printf(stream, "<td>%.3g to %.3g", least, greatest);
    } else if (least > 0) {
        html_printf(stream, "<td>%.3g", least);
    } else {
        html_printf(stream, "<td>&ndash;");
    }
}

static void write_margin(FILE *stream, const json_t *detail) {
    const intmax_t binades = record_integer(detail, "binades_above_subnormal");
    if (record_site_flushed(detail)) {
        html_printf(stream, "<td class=\"warn\">flushes %jd in, %jd out",
                    record_integer(detail, "flushed_inputs"),
                    record_integer(detail, "flushed_outputs"));
    } else if (binades < 0) {
        html_printf(stream, "<td class=\"warn\">reaches them");
    } else if (json_object_get(detail, "binades_above_subnormal") != NULL) {
        html_printf(stream, "<td>2<sup>%jd</sup> above", binades);
    } else {
        html_printf(stream, "<td>&ndash;");
    }
}

static void write_magnitudes(FILE *stream, const json_t *details) {
    size_t i = 0;
    const json_t *detail = NULL;
    html_printf(stream, "<section class=\"card\"><h3>Magnitudes seen</h3>\n<table><tr><th>Site"
                        "<th>Operands<th>Divisors<th>Results<th>Subnormals<th>Source");
    json_array_foreach(details, i, detail) {
        html_printf(stream, "<tr><td>%s <small>%s</small>", record_text(detail, "site"),
                    record_text(detail, "dtype"));
        write_range(stream, json_array_get(json_object_get(detail, "operands"), 0));
        write_range(stream, json_array_get(json_object_get(detail, "operands"), 1));
        write_range(stream, json_object_get(detail, "results"));
        write_margin(stream, detail);
        html_printf(stream, "<td>");
        html_place(stream, detail);
    }
    html_printf(stream, "</table></section>\n");
}

static void write_failures(FILE *stream, const json_t *details) {
    bool any = false;
    for (size_t i = 0; i < json_array_size(details); i++) {
        const json_t *detail = json_array_get(details, i);
        const json_t *modes = json_object_get(detail, "modes");
        for (size_t j = 0; j < json_array_size(modes); j++) {
            const json_t *failure = json_object_get(json_array_get(modes, j), "failure");
            if (failure == NULL) {
                continue;
            }
            html_printf(stream,
                        any ? "\n" : "<details><summary>How to repeat each failure</summary>");
            html_printf(stream, "<p><b>%s</b>: ", record_text(detail, "site"));
            write_failure(stream, record_text(json_array_get(modes, j), "algo"), failure);
            html_printf(stream, "</p>");
            html_code(stream, record_text(failure, "repeat"));
            any = true;
        }
    }
    html_printf(stream, any ? "</details>\n" : "\n");
}

void html_advice(FILE *stream, const json_t *advice) {
    const json_t *details = json_object_get(advice, "details");
    const json_t *paste = json_object_get(advice, "paste");
    write_heading(stream, advice);
    write_recommendation(stream, advice);
    write_warnings(stream, json_object_get(advice, "probe"));
    write_notes(stream, advice);
    if (json_array_size(details) == 0) {
        return;
    }
    html_printf(stream, "<section class=\"card\"><h3>Site by mode <small>with the other sites as "
                        "recommended; a pass holds under every error model, and cycles are the "
                        "site's own</small></h3>\n");
    html_mode_table(stream, advice);
    write_failures(stream, details);
    html_printf(stream, "</section>\n<div class=\"pair\"><section class=\"card\"><h3>Error against "
                        "cost</h3>\n");
    html_cost_chart(stream, advice);
    write_assignments(stream, json_object_get(advice, "assignments"));
    html_printf(stream, "</section>\n<section class=\"card\"><h3>For the case file</h3>\n");
    html_code(stream, record_text(paste, "yaml"));
    html_printf(stream, "<h3>For Ascend C</h3>\n");
    html_code(stream, record_text(paste, "ascend_c"));
    html_printf(stream, "</section></div>\n");
    write_magnitudes(stream, details);
}
