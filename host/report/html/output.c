#include "host/report/html/html.h"
#include "host/report/text.h"

void html_histogram(FILE *stream, const int64_t counts[JUDGE_BINS]) {
    double total = 0;
    for (int32_t bin = 0; bin < JUDGE_BINS; bin++) {
        total += (double)counts[bin];
    }
    html_printf(stream, "<table class=\"histogram\"><tr><th>ULP<th>Elements<th>Share<th>");
    for (int32_t bin = 0; bin < JUDGE_BINS; bin++) {
        const double share = total > 0 ? 100 * (double)counts[bin] / total : 0;
        if (counts[bin] > 0) {
            html_printf(stream,
                        "<tr><td>%s<td>%s<td>%.3g%%<td><i class=\"%s\" style=\"width:%.1f%%\"></i>",
                        judge_bin_name(bin), html_count_text((double)counts[bin]).text, share,
                        bin == JUDGE_BINS - 1 ? "bad" : "", share);
        }
    }
    html_printf(stream, "</table>\n");
}

static void write_worst(FILE *stream, const json_t *output) {
    const json_t *worst = json_object_get(output, "worst");
    const int digits = text_digits(record_text(output, "dtype"));
    size_t i = 0;
    const json_t *element = NULL;
    if (json_array_size(worst) == 0) {
        return;
    }
    html_printf(stream, "<table><tr><th>Worst<th>Value<th>Expected<th>ULP");
    json_array_foreach(worst, i, element) {
        html_printf(stream, "<tr class=\"%s\"><td>",
                    json_is_true(json_object_get(element, "mismatch")) ? "bad" : "");
        html_indices(stream, json_object_get(element, "position"));
        html_printf(stream, "<td>%.*g <small>%s</small><td>%.*g <small>%s</small><td>%s", digits,
                    record_number(element, "value"), record_text(element, "bits"), digits,
                    record_number(element, "expected"), record_text(element, "expected_bits"),
                    html_ulp_text(record_number(element, "ulp")).text);
    }
    html_printf(stream, "</table>\n");
}

static void write_verdict(FILE *stream, const json_t *output) {
    const bool passed = json_is_true(json_object_get(output, "passed"));
    const intmax_t mismatches = record_integer(output, "mismatches");
    html_printf(stream,
                "<p><b class=\"%s\">%s</b> the rule <code>%s</code> with %jd mismatch%s. Relative "
                "error: mean %.2g, max %.2g.",
                passed ? "good" : "bad", passed ? "Passes" : "Fails", record_text(output, "rule"),
                mismatches, mismatches == 1 ? "" : "es", record_number(output, "mean_rel_error"),
                record_number(output, "max_rel_error"));
    if (passed && record_number(output, "bound_used") > 0) {
        html_printf(stream, " Up to %.3g%% of the bound is used.",
                    100 * record_number(output, "bound_used"));
    }
    html_printf(stream, "</p>\n");
}

void html_output(FILE *stream, const char *name, const json_t *output) {
    int64_t counts[JUDGE_BINS] = {0};
    html_printf(stream, "<h4>%s <small>%s ", name, record_text(output, "dtype"));
    html_indices(stream, json_object_get(output, "shape"));
    if (json_object_get(output, "passed") == NULL) {
        html_printf(stream, ", not judged</small></h4>\n");
        return;
    }
    html_printf(stream, "</small></h4>\n");
    write_verdict(stream, output);
    if (json_object_size(json_object_get(output, "ulp_histogram")) > 0) {
        report_count_distances(counts, output);
        html_printf(stream, "<div class=\"pair\">");
        html_histogram(stream, counts);
        write_worst(stream, output);
        html_printf(stream, "</div>\n");
    }
}
