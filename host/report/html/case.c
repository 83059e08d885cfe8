#include "host/report/html/html.h"

#include <math.h>
#include <string.h>

static double worst_distance(json_t *record) {
    double worst = -1;
    const char *name = NULL;
    const json_t *output = NULL;
    json_object_foreach(json_object_get(record, "outputs"), name, output) {
        if (json_object_get(output, "max_ulp") != NULL) {
            worst = fmax(worst, record_number(output, "max_ulp"));
        }
    }
    return worst;
}

/* The five cells of a case's line, and under them the start of its message. */
static void write_line(FILE *stream, json_t *record) {
    static const char *const words[STATUS_COUNT] = {"PASS", "FAIL", "ERROR", "SKIP"};
    const double worst = worst_distance(record);
    const double cycles = record_number(record, "estimated_cycles");
    html_printf(stream, "<b>%s</b> <span>%s</span> <span>%s</span> <span>%s</span> <span>%s</span>",
                words[record_status_of(record)], record_text(record, "name"),
                record_text(record, "op"), worst >= 0 ? html_ulp_text(worst).text : "",
                cycles > 0 ? html_count_text(cycles).text : "");
    const char *remark = record_text(record, "message");
    const json_t *finding = json_array_get(json_object_get(record, "findings"), 0);
    const json_t *warning = json_array_get(json_object_get(record, "warnings"), 0);
    if (remark[0] != '\0') {
        html_printf(stream, " <em>%s</em>", remark);
    } else if (finding != NULL || warning != NULL) {
        html_printf(stream, " <em class=\"warn\">%s</em>",
                    finding != NULL ? record_text(finding, "message") : json_string_value(warning));
    }
}

static void write_setting(FILE *stream, const json_t *record) {
    const json_t *tiling = json_object_get(record, "tiling");
    const json_t *estimate = json_object_get(record, "estimate");
    html_printf(stream, "<ul class=\"facts\"><li>");
    html_place(stream, record);
    if (json_object_size(tiling) > 0) {
        const intmax_t cores = record_integer(tiling, "cores");
        html_printf(stream, "<li>%s<li>%s<li>%jd core%s<li>%s of UB", record_text(record, "device"),
                    record_text(tiling, "variant"), cores, cores == 1 ? "" : "s",
                    aiv_size_text(record_number(tiling, "ub_bytes")).text);
    }
    if (record_integer(estimate, "instructions") > 0) {
        html_printf(stream, "<li>about %s<li>%s busiest%s<li>balance %.0f%%",
                    aiv_time_text(record_number(estimate, "seconds")).text,
                    record_text(estimate, "busiest_pipe"),
                    json_is_true(json_object_get(estimate, "gm_bound")) ? ", GM-bound" : "",
                    100 * record_number(estimate, "balance"));
    }
    html_printf(stream, "</ul>\n");
}

static void write_finding(FILE *stream, const json_t *finding) {
    const char *severity = record_text(finding, "severity");
    html_printf(stream, "<div class=\"note %s\"><b>%s: %s</b> <small>",
                strcmp(severity, "error") == 0 ? "bad" : "warn", severity,
                record_text(finding, "kind"));
    html_place(stream, finding);
    if (record_integer(finding, "core") >= 0) {
        html_printf(stream, " on core %jd", record_integer(finding, "core"));
    }
    if (record_text(finding, "buffer")[0] != '\0') {
        html_printf(stream, " in %s", record_text(finding, "buffer"));
    }
    if (record_integer(finding, "end") > record_integer(finding, "begin")) {
        html_printf(stream, ", bytes [%jd, %jd)", record_integer(finding, "begin"),
                    record_integer(finding, "end"));
    }
    html_printf(stream, "</small><p>%s</p>", record_text(finding, "message"));
    if (record_text(finding, "other_file")[0] != '\0') {
        html_printf(stream, "<p>See also %s:%jd</p>", record_text(finding, "other_file"),
                    record_integer(finding, "other_line"));
    }
    if (record_text(finding, "fix")[0] != '\0') {
        html_printf(stream, "<p>Fix: %s</p>", record_text(finding, "fix"));
    }
    html_printf(stream, "</div>\n");
}

static void write_sites(FILE *stream, const json_t *sites) {
    size_t i = 0;
    const json_t *site = NULL;
    if (json_array_size(sites) == 0) {
        return;
    }
    html_printf(stream, "<table><tr><th>Site<th>Instruction<th>Mode<th>Elements<th>Subnormals "
                        "flushed<th>Source");
    json_array_foreach(sites, i, site) {
        html_printf(stream, "<tr><td>%s<td>%s, %s<td>%s<td>%s<td class=\"%s\">%jd in, %jd out<td>",
                    record_text(site, "site"), record_text(site, "instruction"),
                    record_text(site, "dtype"), record_text(site, "algo"),
                    html_count_text(record_number(site, "elements")).text,
                    record_site_flushed(site) ? "warn" : "", record_integer(site, "flushed_inputs"),
                    record_integer(site, "flushed_outputs"));
        html_place(stream, site);
    }
    html_printf(stream, "</table>\n");
}

static void write_details(FILE *stream, json_t *record) {
    size_t i = 0;
    const char *name = NULL;
    const json_t *item = NULL;
    write_setting(stream, record);
    json_array_foreach(json_object_get(record, "findings"), i, item) {
        write_finding(stream, item);
    }
    json_array_foreach(json_object_get(record, "warnings"), i, item) {
        html_printf(stream, "<div class=\"note warn\"><p>%s</p></div>\n", json_string_value(item));
    }
    json_object_foreach(json_object_get(record, "outputs"), name, item) {
        html_output(stream, name, item);
    }
    write_sites(stream, json_object_get(record, "sites"));
    html_code(stream, record_text(record, "repeat"));
}

void html_case(FILE *stream, json_t *record, bool with_details) {
    if (!with_details) {
        html_printf(stream, "<div class=\"case line %s\">", record_text(record, "status"));
        write_line(stream, record);
        html_printf(stream, "</div>\n");
        return;
    }
    html_printf(stream, "<details class=\"case %s\"><summary class=\"line\">",
                record_text(record, "status"));
    write_line(stream, record);
    html_printf(stream, "</summary><div>\n");
    write_details(stream, record);
    html_printf(stream, "</div></details>\n");
}
