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

static void write_worst(FILE *stream, const result_output *output) {
    const aiv_dtype dtype = output->tensor.dtype;
    const int digits = text_digits(dtype);
    if (output->verdict.worst_count == 0) {
        return;
    }
    html_printf(stream, "<table><tr><th>Worst<th>Value<th>Expected<th>ULP");
    for (int32_t i = 0; i < output->verdict.worst_count; i++) {
        const judge_element *element = &output->verdict.worst[i];
        const aiv_tensor position = result_position(&output->tensor, element->index);
        html_printf(stream, "<tr class=\"%s\"><td>%s", element->mismatch ? "bad" : "",
                    aiv_shape_of(&position).text);
        html_printf(stream, "<td>%.*g <small>%s</small><td>%.*g <small>%s</small><td>%s", digits,
                    element->value, text_bits(dtype, element->bits).text, digits, element->expected,
                    text_bits(dtype, element->expected_bits).text,
                    html_ulp_text(result_ulp(element->ulp)).text);
    }
    html_printf(stream, "</table>\n");
}

static void write_verdict(FILE *stream, const judge_verdict *verdict) {
    html_printf(stream,
                "<p><b class=\"%s\">%s</b> the rule <code>%s</code> with %jd mismatch%s. Relative "
                "error: ",
                verdict->passed ? "good" : "bad", verdict->passed ? "Passes" : "Fails",
                rule_kind_name(verdict->rule), (intmax_t)verdict->mismatches,
                verdict->mismatches == 1 ? "" : "es");
    text_relative_error(stream, verdict);
    html_printf(stream, ".");
    if (verdict->passed && verdict->tolerance_used > 0) {
        html_printf(stream, " Up to %s of the tolerance is used.",
                    text_share(verdict->tolerance_used).text);
    }
    html_printf(stream, "</p>\n");
}

void html_output(FILE *stream, const result_output *output) {
    html_printf(stream, "<h4>%s <small>%s %s", output->name, aiv_dtype_name(output->tensor.dtype),
                aiv_shape_of(&output->tensor).text);
    if (!output->verdict.judged) {
        html_printf(stream, ", not judged</small></h4>\n");
        return;
    }
    html_printf(stream, "</small></h4>\n");
    write_verdict(stream, &output->verdict);
    html_mismatch(stream, output);
    if (output->verdict.count > 0) {
        html_printf(stream, "<div class=\"pair\">");
        html_histogram(stream, output->verdict.histogram);
        write_worst(stream, output);
        html_printf(stream, "</div>\n");
    }
}
