#include "host/report/text.h"

#include "host/report/escape.h"
#include "host/report/terminal.h"
#include "vector_isa/inspect.h"

#include <math.h>
#include <string.h>

enum { NAME_COLUMNS = 28, LINE_COLUMNS = 100 };

static void write_estimate(FILE *stream, const aiv_estimate *estimate) {
    if (estimate->instructions > 0) {
        (void)fprintf(stream, ", ~%lld cycles (%s busiest%s, balance %.0f%%)",
                      llround(estimate->cycles), aiv_pipe_name(estimate->busiest_pipe),
                      estimate->gm_bound ? ", GM-bound" : "", 100 * estimate->balance);
    }
}

static void write_timing(FILE *stream, const case_result *result) {
    const result_bench *bench = &result->bench;
    (void)fprintf(stream, ", median %s of %jd (%s to %s)",
                  aiv_time_text(result->kernel_seconds).text, (intmax_t)bench->runs,
                  aiv_time_text(bench->min_seconds).text, aiv_time_text(bench->max_seconds).text);
    AIV_EACH(const result_output, output, result->outputs) {
        if (output->has_digest) {
            escape_printf(stream, ", %s #%08jx", output->name, (uintmax_t)(output->digest >> 32));
        }
    }
}

void text_headline(FILE *stream, const case_result *result) {
    static const char *const words[STATUS_COUNT] = {"PASS ", "FAIL ", "ERROR", "SKIP "};
    const terminal look = terminal_of(stream);
    const char *const colours[STATUS_COUNT] = {look.green, look.red, look.red, look.yellow};
    const result_status status = result->status;
    const result_tiling *tiling = &result->tiling;
    const char *op = result->op;
    (void)fprintf(stream, "%s%s%s%s ", look.erase_line, colours[status], words[status], look.plain);
    escape_printf(stream, "%-*s%s%s", op[0] != '\0' ? NAME_COLUMNS : 0, result->name,
                  op[0] != '\0' ? " " : "", op);
    if (tiling->present) {
        escape_printf(stream, "%s%s, %jd core%s", tiling->variant[0] != '\0' ? "/" : "",
                      tiling->variant, (intmax_t)tiling->cores, tiling->cores == 1 ? "" : "s");
    }
    if (result_max_ulp(result) >= 0) {
        (void)fprintf(stream, ", max %.10g ULP", result_max_ulp(result));
    }
    if (result->bench.runs > 0) {
        write_timing(stream, result);
    } else {
        write_estimate(stream, &result->estimate);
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

/* Whether both are elements of one array, as "sizes[3]" is, and have the same value. */
static bool repeats(aiv_arena *arena, const result_field *first, const result_field *later) {
    const char *index = strrchr(first->name, '[');
    return index != NULL && strchr(index, '.') == NULL &&
           strncmp(first->name, later->name, (size_t)(index - first->name) + 1) == 0 &&
           strcmp(result_field_text(arena, first), result_field_text(arena, later)) == 0;
}

/* Takes one field, or a run of equal elements as "sizes[3..63]". Tiling data has long ones. */
static const char *take_fields(aiv_arena *arena, const result_tiling *tiling, size_t *next) {
    const result_field *first = &tiling->fields.items[(*next)++];
    const char *name = first->name;
    const result_field *last = first;
    while (*next < tiling->fields.count && repeats(arena, first, last + 1)) {
        last = &tiling->fields.items[(*next)++];
    }
    if (last != first) {
        name = aiv_arena_printf(arena, "%.*s..%s", (int)strlen(name) - 1, name,
                                strrchr(last->name, '[') + 1);
    }
    return aiv_arena_printf(arena, " %s=%s", name, result_field_text(arena, first));
}

static void write_fields(FILE *stream, const result_tiling *tiling) {
    aiv_arena arena = {0};
    size_t column = 0;
    for (size_t next = 0; next < tiling->fields.count;) {
        const char *text = take_fields(&arena, tiling, &next);
        if (column == 0 || column + strlen(text) > LINE_COLUMNS) {
            (void)fputs(column == 0 ? "      plan:" : "\n           ", stream);
            column = strlen("      plan:");
        }
        escape_printf(stream, "%s", text);
        column += strlen(text);
    }
    (void)fputs(column > 0 ? "\n" : "", stream);
    aiv_arena_clear(&arena);
}

static void write_ub_map(FILE *stream, const result_tiling *tiling) {
    if (tiling->ub_map.count == 0) {
        (void)fputs("      UB: the plan declares no map\n", stream);
        return;
    }
    (void)fprintf(stream, "      UB: %jd bytes\n", (intmax_t)tiling->ub_bytes);
    const bool has_phases = tiling->ub_map.items[tiling->ub_map.count - 1].phase != 0;
    int32_t phase = -1;
    AIV_EACH(const aiv_ub_slot, slot, tiling->ub_map) {
        if (has_phases && slot->phase != phase) {
            phase = slot->phase;
            (void)fprintf(stream, "        phase %d\n", (int)phase);
        }
        escape_printf(stream, "%*s%-20s %d x %jd bytes", has_phases ? 10 : 8, "", slot->name,
                      (int)slot->count, (intmax_t)slot->bytes);
        (void)fputc('\n', stream);
    }
}

void text_plan(FILE *stream, const case_result *result) {
    const result_tiling *tiling = &result->tiling;
    if (!tiling->present) {
        return;
    }
    AIV_EACH(const result_output, output, result->outputs) {
        (void)fputs("      ", stream);
        text_form(stream, output->name, &output->tensor);
        (void)fputc('\n', stream);
    }
    write_fields(stream, tiling);
    (void)fprintf(stream, "      workspace: %jd bytes\n", (intmax_t)tiling->workspace_bytes);
    write_ub_map(stream, tiling);
}
