#include "host/report/html/html.h"
#include "host/report/text.h"

#include <math.h>
#include <string.h>

static void write_heading(FILE *stream, const advice *a) {
    html_printf(stream, "<h2>%s <small>%s%sfrom %jd case%s", a->op,
                a->kernel != NULL ? a->kernel : "", a->kernel != NULL ? ", " : "",
                (intmax_t)a->cases.count, a->cases.count == 1 ? "" : "s");
    for (size_t i = 0; i < a->devices.count; i++) {
        html_printf(stream, "%s%s", i == 0 ? " on " : ", ", a->devices.items[i]);
    }
    html_printf(stream, "</small></h2>\n");
}

static void write_failure(FILE *stream, const char *subject, const advice_failure *failure) {
    html_printf(stream, "With %s, case <b>%s</b> fails under the %s error model", subject,
                failure->case_name, aiv_error_model_name(failure->error_model));
    if (failure->biased_site != NULL) {
        html_printf(stream, " at %s and its opposite elsewhere", failure->biased_site);
    }
    if (failure->output == NULL) {
        html_printf(stream, ": %s", failure->message);
        return;
    }
    const aiv_tensor position = result_position(&failure->tensor, failure->element.index);
    html_printf(stream, ": %s%s is %.9g, expected %.9g.", failure->output,
                aiv_shape_of(&position).text, failure->element.value, failure->element.expected);
}

static void write_recommendation(FILE *stream, const advice *a) {
    html_printf(stream, "<div class=\"note %s\"><b>%s</b>\n", a->found ? "good" : "bad",
                a->message);
    AIV_EACH(const advice_site, site, a->sites) {
        const advice_outcome *cheaper = advice_next_cheaper(site);
        if (cheaper != NULL) {
            html_printf(stream, "<p><b>%s</b> needs <b>%s</b>. ", site->info.name,
                        aiv_algo_name(site->info.algo));
            write_failure(stream, aiv_algo_name(cheaper->algo), cheaper->failure);
            html_printf(stream, "</p>\n");
        }
    }
    if (a->failure != NULL) {
        html_printf(stream, "<p>");
        write_failure(stream, "the most precise modes", a->failure);
        html_printf(stream, "</p>\n");
    }
    html_printf(stream, "</div>\n");
}

/* The probe's warnings come site by site; each site's worst is shown, and the rest are folded. */
static void write_warnings(FILE *stream, const advice_warning *warnings, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        const char *site = warnings[first].site;
        html_printf(stream,
                    "<div class=\"note warn\"><b>%s flushes subnormals; if data like this can "
                    "occur, use %s.</b>\n",
                    site, aiv_algo_name(warnings[first].against));
        for (; end < count && strcmp(warnings[end].site, site) == 0; end++) {
            if (end == first + 1) {
                html_printf(stream, "<details><summary>More</summary>");
            }
            html_printf(stream, "<p>In %s, %s</p>\n", warnings[end].case_name,
                        warnings[end].message);
        }
        html_printf(stream, end > first + 1 ? "</details></div>\n" : "</div>\n");
    }
}

static void write_notes(FILE *stream, const advice *a) {
    for (size_t i = 0; i < a->unreached.count; i++) {
        html_printf(stream,
                    i == 0 ? "<div class=\"note warn\">No advice for the sites that no case "
                             "reached: <b>%s</b>"
                           : ", <b>%s</b>",
                    a->unreached.items[i].label);
    }
    html_printf(stream, a->unreached.count > 0 ? "</div>\n" : "\n");
    AIV_EACH(const char *, note, a->notes) {
        html_printf(stream, "<div class=\"note\">%s</div>\n", *note);
    }
}

static void write_assignments(FILE *stream, const advice_outcomes *assignments) {
    const double base = fmax(assignments->items[ADVICE_DEFAULT].cycles, 1);
    html_printf(
        stream,
        "<table class=\"figures\"><tr><th>Modes<th>Verdict<th>Tolerance used<th>Worst ULP<th>Cycles"
        "<th>Over default");
    const bool has_integers = assignments->items[ADVICE_DEFAULT].integers > 0;
    if (has_integers) {
        html_printf(stream, "<th>Integers flipped");
    }
    AIV_EACH(const advice_outcome, outcome, *assignments) {
        const bool passed = outcome->failure == NULL;
        const double cycles = outcome->cycles;
        html_printf(stream, "<tr><td>%s<td class=\"%s\">%s<td>%s<td>%s<td>%s<td>%.2f&times;",
                    outcome->name, passed ? "good" : "bad", passed ? "passes" : "fails",
                    text_share(outcome->tolerance_used).text, html_ulp_text(outcome->max_ulp).text,
                    html_count_text(cycles).text, fmax(cycles, 1) / base);
        if (has_integers) {
            html_printf(stream, "<td>%s of %s", html_count_text((double)outcome->flipped).text,
                        html_count_text((double)outcome->integers).text);
        }
    }
    html_printf(stream, "</table>\n");
}

static void write_range(FILE *stream, aiv_magnitudes range) {
    const double least = range.least;
    const double greatest = range.greatest;
    if (least < greatest) {
        html_printf(stream, "<td>%.3g to %.3g", least, greatest);
    } else if (least > 0) {
        html_printf(stream, "<td>%.3g", least);
    } else {
        html_printf(stream, "<td>&ndash;");
    }
}

static void write_margin(FILE *stream, const advice_site *site) {
    if (result_site_flushed(&site->info)) {
        html_printf(stream, "<td class=\"warn\">flushes %jd in, %jd out",
                    (intmax_t)site->info.flushed_inputs, (intmax_t)site->info.flushed_outputs);
    } else if (site->headroom < 0) {
        html_printf(stream, "<td class=\"warn\">reaches them");
    } else if (site->has_headroom) {
        html_printf(stream, "<td>2<sup>%d</sup> above", (int)site->headroom);
    } else {
        html_printf(stream, "<td>&ndash;");
    }
}

static void write_magnitudes(FILE *stream, const advice *a) {
    html_printf(stream, "<section class=\"card\"><h3>Magnitudes seen</h3>\n<table><tr><th>Site"
                        "<th>Operands<th>Divisors<th>Results<th>Subnormals<th>Source");
    AIV_EACH(const advice_site, site, a->sites) {
        html_printf(stream, "<tr><td>%s <small>%s</small>", site->info.name,
                    aiv_dtype_name(site->info.dtype));
        write_range(stream, site->info.operands[0]);
        write_range(stream, site->info.operands[1]);
        write_range(stream, site->info.results);
        write_margin(stream, site);
        html_printf(stream, "<td>");
        html_source(stream, site->info.at, &site->stack);
    }
    html_printf(stream, "</table></section>\n");
}

static void write_failures(FILE *stream, const advice *a) {
    bool any = false;
    AIV_EACH(const advice_site, site, a->sites) {
        AIV_EACH(const advice_outcome, mode, site->modes) {
            const advice_failure *failure = mode->failure;
            if (failure == NULL) {
                continue;
            }
            html_printf(stream,
                        any ? "\n" : "<details><summary>How to repeat each failure</summary>");
            html_printf(stream, "<p><b>%s</b>: ", site->info.name);
            write_failure(stream, aiv_algo_name(mode->algo), failure);
            html_printf(stream, "</p>");
            html_code(stream, failure->repeat);
            any = true;
        }
    }
    html_printf(stream, any ? "</details>\n" : "\n");
}

void html_advice(FILE *stream, const advice *a) {
    write_heading(stream, a);
    write_recommendation(stream, a);
    write_warnings(stream, a->warnings.items, a->warnings.count);
    write_notes(stream, a);
    if (a->sites.count == 0) {
        return;
    }
    html_printf(stream, "<section class=\"card\"><h3>Site by mode <small>with the other sites as "
                        "recommended; a pass holds under every error model, and cycles are the "
                        "site's own</small></h3>\n");
    html_mode_table(stream, a);
    write_failures(stream, a);
    html_printf(stream, "</section>\n<div class=\"pair\"><section class=\"card\"><h3>Error against "
                        "cost</h3>\n");
    html_cost_chart(stream, a);
    write_assignments(stream, &a->assignments);
    html_printf(stream, "</section>\n<section class=\"card\"><h3>For the case file</h3>\n");
    html_code(stream, a->paste.yaml);
    html_printf(stream, "<h3>For Ascend C</h3>\n");
    html_code(stream, a->paste.ascend_c);
    html_printf(stream, "</section></div>\n");
    write_magnitudes(stream, a);
}
