#include "host/report/html/html.h"
#include "vector_isa/inspect.h"

#include <math.h>

/* The five cells of a case's line, and under them the start of its message. */
static void write_line(FILE *stream, const case_result *result) {
    static const char *const words[STATUS_COUNT] = {"PASS", "FAIL", "ERROR", "SKIP"};
    const double worst = result_max_ulp(result);
    const double cycles = round(result->estimate.cycles);
    html_printf(stream, "<b>%s</b> <span>%s</span> <span>%s</span> <span>%s</span> <span>%s</span>",
                words[result->status], result->name, result->op,
                worst >= 0 ? html_ulp_text(worst).text : "",
                cycles > 0 ? html_count_text(cycles).text : "");
    if (result->message[0] != '\0') {
        html_printf(stream, " <em>%s</em>", result->message);
    } else if (result_has_remarks(result)) {
        html_printf(stream, " <em class=\"warn\">%s</em>",
                    result->findings.count > 0 ? result->findings.items[0].info.message
                                               : result->warnings.items[0]);
    }
}

static void write_setting(FILE *stream, const case_result *result) {
    const result_tiling *tiling = &result->tiling;
    const aiv_estimate *estimate = &result->estimate;
    html_printf(stream, "<ul class=\"facts\"><li>");
    html_place(stream, (aiv_source_line){result->file, result->line});
    if (tiling->present) {
        html_printf(stream, "<li>%s<li>%s<li>%jd core%s",
                    result->device != NULL ? result->device : "", tiling->variant,
                    (intmax_t)tiling->cores, tiling->cores == 1 ? "" : "s");
    }
    if (tiling->ub_map.count > 0) {
        html_printf(stream, "<li>%s of UB", aiv_size_text((double)tiling->ub_bytes).text);
    }
    if (estimate->instructions > 0) {
        html_printf(stream, "<li>about %s<li>%s busiest%s<li>balance %.0f%%",
                    aiv_time_text(estimate->seconds).text, aiv_pipe_name(estimate->busiest_pipe),
                    estimate->gm_bound ? ", GM-bound" : "", 100 * estimate->balance);
    }
    html_printf(stream, "</ul>\n");
}

static void write_finding(FILE *stream, const result_finding *finding) {
    const aiv_finding *info = &finding->info;
    html_printf(stream, "<div class=\"note %s\"><b>%s: %s</b> <small>",
                info->severity == AIV_ERROR ? "bad" : "warn", result_severity_name(info->severity),
                info->kind);
    html_place(stream, info->at);
    if (info->core >= 0) {
        html_printf(stream, " on core %jd", (intmax_t)info->core);
    }
    if (info->buffer[0] != '\0') {
        html_printf(stream, " in %s", info->buffer);
    }
    if (info->end > info->begin) {
        html_printf(stream, ", bytes [%jd, %jd)", (intmax_t)info->begin, (intmax_t)info->end);
    }
    html_printf(stream, "</small><p>%s</p>", info->message);
    html_excerpt(stream, info->at);
    html_stack(stream, &finding->stack);
    if (info->other.file[0] != '\0') {
        html_printf(stream, "<p>See also %s:%d</p>", info->other.file, (int)info->other.line);
        html_excerpt(stream, info->other);
    }
    if (info->fix[0] != '\0') {
        html_printf(stream, "<p>Fix: %s</p>", info->fix);
    }
    html_printf(stream, "</div>\n");
}

static void write_sites(FILE *stream, const case_result *result) {
    if (result->sites.count == 0) {
        return;
    }
    html_printf(stream, "<table><tr><th>Site<th>Instruction<th>Mode<th>Elements<th>Subnormals "
                        "flushed<th>Source");
    AIV_EACH(const result_site, site, result->sites) {
        const aiv_site_report *info = &site->info;
        html_printf(stream, "<tr><td>%s<td>%s, %s<td>%s<td>%s<td class=\"%s\">%jd in, %jd out<td>",
                    info->name, result_instruction_name(info->math, result->is_ascend_c),
                    aiv_dtype_name(info->dtype), aiv_algo_name(info->algo),
                    html_count_text((double)info->elements).text,
                    result_site_flushed(info) ? "warn" : "", (intmax_t)info->flushed_inputs,
                    (intmax_t)info->flushed_outputs);
        html_source(stream, info->at, &site->stack);
    }
    html_printf(stream, "</table>\n");
}

static void write_details(FILE *stream, const case_result *result) {
    write_setting(stream, result);
    AIV_EACH(const result_finding, finding, result->findings) {
        write_finding(stream, finding);
    }
    AIV_EACH(const char *, warning, result->warnings) {
        html_printf(stream, "<div class=\"note warn\"><p>%s</p></div>\n", *warning);
    }
    AIV_EACH(const result_output, output, result->outputs) {
        html_output(stream, output);
    }
    write_sites(stream, result);
    html_code(stream, result->repeat);
}

void html_case(FILE *stream, const case_result *result, bool with_details) {
    if (!with_details) {
        html_printf(stream, "<div class=\"case line %s\">", result_status_name(result->status));
        write_line(stream, result);
        html_printf(stream, "</div>\n");
        return;
    }
    html_printf(stream, "<details class=\"case %s\"><summary class=\"line\">",
                result_status_name(result->status));
    write_line(stream, result);
    html_printf(stream, "</summary><div>\n");
    write_details(stream, result);
    html_printf(stream, "</div></details>\n");
}
