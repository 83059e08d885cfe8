#include "host/report/text.h"

#include "host/report/escape.h"
#include "host/report/terminal.h"

#include <math.h>
#include <string.h>

enum { NAME_COLUMNS = 28, LINE_COLUMNS = 100 };

static void write_accuracy(FILE *stream, json_t *outputs) {
    double worst = -1;
    const char *name = NULL;
    const json_t *output = NULL;
    json_object_foreach(outputs, name, output) {
        if (json_object_get(output, "max_ulp") != NULL) {
            worst = fmax(worst, record_number(output, "max_ulp"));
        }
    }
    if (worst >= 0) {
        (void)fprintf(stream, ", max %.10g ULP", worst);
    }
}

static void write_estimate(FILE *stream, const json_t *record) {
    const json_t *estimate = json_object_get(record, "estimate");
    if (record_integer(estimate, "instructions") > 0) {
        escape_printf(stream, ", ~%jd cycles (%s busiest%s, balance %.0f%%)",
                      record_integer(record, "estimated_cycles"),
                      record_text(estimate, "busiest_pipe"),
                      json_is_true(json_object_get(estimate, "gm_bound")) ? ", GM-bound" : "",
                      100 * record_number(estimate, "balance"));
    }
}

static void write_timing(FILE *stream, const json_t *record) {
    const json_t *bench = json_object_get(record, "bench");
    (void)fprintf(stream, ", median %s of %jd (%s to %s)",
                  aiv_time_text(record_number(record, "kernel_seconds")).text,
                  record_integer(bench, "runs"),
                  aiv_time_text(record_number(bench, "min_seconds")).text,
                  aiv_time_text(record_number(bench, "max_seconds")).text);
    const char *name = NULL;
    const json_t *output = NULL;
    json_object_foreach(json_object_get(record, "outputs"), name, output) {
        escape_printf(stream, ", %s #%.8s", name, record_text(output, "digest"));
    }
}

void text_headline(FILE *stream, json_t *record) {
    static const char *const words[STATUS_COUNT] = {"PASS ", "FAIL ", "ERROR", "SKIP "};
    const terminal look = terminal_of(stream);
    const char *const colours[STATUS_COUNT] = {look.green, look.red, look.red, look.yellow};
    const result_status status = record_status_of(record);
    const json_t *tiling = json_object_get(record, "tiling");
    const char *op = record_text(record, "op");
    (void)fprintf(stream, "%s%s%s%s ", look.erase_line, colours[status], words[status], look.plain);
    escape_printf(stream, "%-*s%s%s", op[0] != '\0' ? NAME_COLUMNS : 0, record_text(record, "name"),
                  op[0] != '\0' ? " " : "", op);
    if (json_object_size(tiling) > 0) {
        const intmax_t cores = record_integer(tiling, "cores");
        const char *variant = record_text(tiling, "variant");
        escape_printf(stream, "%s%s, %jd core%s", variant[0] != '\0' ? "/" : "", variant, cores,
                      cores == 1 ? "" : "s");
    }
    write_accuracy(stream, json_object_get(record, "outputs"));
    if (json_object_get(record, "bench") != NULL) {
        write_timing(stream, record);
    } else {
        write_estimate(stream, record);
    }
    (void)fputc('\n', stream);
}

void text_totals(FILE *stream, const report_totals *totals) {
    const terminal look = terminal_of(stream);
    const int64_t *counts = totals->by_status;
    const bool is_good =
        counts[STATUS_FAILED] + counts[STATUS_ERROR] == 0 && counts[STATUS_PASSED] > 0;
    (void)fprintf(stream, "%s%s%jd passed, %jd failed", look.erase_line,
                  is_good ? look.green : look.red, (intmax_t)counts[STATUS_PASSED],
                  (intmax_t)counts[STATUS_FAILED]);
    if (counts[STATUS_ERROR] > 0) {
        (void)fprintf(stream, ", %jd error%s", (intmax_t)counts[STATUS_ERROR],
                      counts[STATUS_ERROR] == 1 ? "" : "s");
    }
    if (counts[STATUS_SKIPPED] > 0) {
        (void)fprintf(stream, ", %jd skipped", (intmax_t)counts[STATUS_SKIPPED]);
    }
    (void)fprintf(stream, "%s\n", look.plain);
}

static bool is_general_field(const char *name) {
    return strcmp(name, "cores") == 0 || strcmp(name, "ub_bytes") == 0 ||
           strcmp(name, "workspace_bytes") == 0;
}

static void write_fields(FILE *stream, json_t *tiling) {
    size_t column = 0;
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(tiling, name, value) {
        if (json_is_integer(value) && !is_general_field(name)) {
            const intmax_t number = json_integer_value(value);
            const size_t width = (size_t)snprintf(NULL, 0, " %s=%jd", name, number);
            if (column == 0 || column + width > LINE_COLUMNS) {
                (void)fputs(column == 0 ? "      plan:" : "\n           ", stream);
                column = strlen("      plan:");
            }
            escape_printf(stream, " %s=%jd", name, number);
            column += width;
        }
    }
    (void)fputs(column > 0 ? "\n" : "", stream);
}

static void write_ub_map(FILE *stream, const json_t *map) {
    const bool has_phases = record_integer(json_array_get(map, json_array_size(map) - 1), "phase");
    intmax_t phase = -1;
    size_t i = 0;
    const json_t *slot = NULL;
    json_array_foreach(map, i, slot) {
        if (has_phases && record_integer(slot, "phase") != phase) {
            phase = record_integer(slot, "phase");
            (void)fprintf(stream, "        phase %jd\n", phase);
        }
        escape_printf(stream, "%*s%-20s %jd x %jd bytes", has_phases ? 10 : 8, "",
                      record_text(slot, "name"), record_integer(slot, "count"),
                      record_integer(slot, "bytes"));
        (void)fputc('\n', stream);
    }
}

void text_plan(FILE *stream, json_t *record) {
    json_t *tiling = json_object_get(record, "tiling");
    if (json_object_size(tiling) == 0) {
        return;
    }
    const char *name = NULL;
    const json_t *output = NULL;
    json_object_foreach(json_object_get(record, "outputs"), name, output) {
        escape_printf(stream, "      %s: %s ", name, record_text(output, "dtype"));
        (void)json_dumpf(json_object_get(output, "shape"), stream, 0);
        (void)fputc('\n', stream);
    }
    write_fields(stream, tiling);
    (void)fprintf(stream, "      workspace: %jd bytes\n      UB: %jd bytes\n",
                  record_integer(tiling, "workspace_bytes"), record_integer(tiling, "ub_bytes"));
    write_ub_map(stream, json_object_get(tiling, "ub_map"));
}
