#include "host/report/escape.h"
#include "host/report/text.h"

#include <string.h>

#define INDENT "      "

static void end_line(FILE *stream) {
    (void)fputc('\n', stream);
}

void text_stack(FILE *stream, const char *indent, const result_stack *stack) {
    AIV_EACH(const aiv_frame, frame, *stack) {
        escape_printf(stream, "%s%s %s at %s:%d", indent,
                      frame == stack->items ? "in" : "called from", frame->function, frame->at.file,
                      (int)frame->at.line);
        end_line(stream);
    }
}

static void write_histogram(FILE *stream, const judge_verdict *verdict) {
    bool is_first = true;
    for (int32_t bin = 0; bin < JUDGE_BINS; bin++) {
        if (verdict->histogram[bin] > 0) {
            (void)fprintf(stream, "%s%s: %jd", is_first ? INDENT "  ULP    " : " | ",
                          judge_bin_name(bin), (intmax_t)verdict->histogram[bin]);
            is_first = false;
        }
    }
    (void)fputs(is_first ? "" : "\n", stream);
}

static void write_explanation(FILE *stream, const result_output *output) {
    const result_explanation *explanation = &output->explanation;
    (void)fputs(INDENT "  first  ", stream);
    text_element(stream, &output->tensor, &output->verdict.first);
    if (explanation->writer.is_known) {
        aiv_arena arena = {0};
        escape_printf(stream, INDENT "         %s", text_writer(&arena, &explanation->writer));
        end_line(stream);
        text_stack(stream, INDENT "           ", &explanation->writer.stack);
        aiv_arena_clear(&arena);
    }
    AIV_EACH(const char *, pattern, explanation->patterns) {
        escape_lines(stream, INDENT "  pattern: ", *pattern);
    }
}

static void write_output(FILE *stream, const result_output *output) {
    const judge_verdict *verdict = &output->verdict;
    (void)fputs(INDENT, stream);
    text_form(stream, output->name, &output->tensor);
    if (!verdict->judged) {
        (void)fputs(", not judged\n", stream);
        return;
    }
    (void)fprintf(stream, ", %jd mismatch%s, relative error ", (intmax_t)verdict->mismatches,
                  verdict->mismatches == 1 ? "" : "es");
    text_relative_error(stream, verdict);
    end_line(stream);
    write_histogram(stream, verdict);
    for (int32_t i = 0; i < verdict->worst_count; i++) {
        if (i == 0 || verdict->worst[i].mismatch) {
            (void)fprintf(stream, INDENT "  %-6s ", i == 0 ? "worst" : "");
            text_element(stream, &output->tensor, &verdict->worst[i]);
        }
    }
    if (output->explanation.map.cells.count > 0) {
        write_explanation(stream, output);
    }
}

static void write_site(FILE *stream, const result_site *site, bool is_ascend_c) {
    const aiv_site_report *info = &site->info;
    escape_printf(stream, INDENT "site %s", info->name);
    if (site->stack.count == 0) {
        escape_printf(stream, " (%s:%d)", info->at.file, (int)info->at.line);
    }
    (void)fprintf(stream, ": %s %s", result_instruction_name(info->math, is_ascend_c),
                  aiv_algo_name(info->algo));
    if (result_site_flushed(info)) {
        (void)fprintf(stream, "; subnormals flushed: %jd in, %jd out",
                      (intmax_t)info->flushed_inputs, (intmax_t)info->flushed_outputs);
    }
    end_line(stream);
    text_stack(stream, INDENT "  ", &site->stack);
}

static void write_finding(FILE *stream, const result_finding *finding) {
    const aiv_finding *info = &finding->info;
    (void)fputs(INDENT, stream);
    if (info->at.file[0] != '\0') {
        escape_printf(stream, "%s:%d: ", info->at.file, (int)info->at.line);
    }
    escape_printf(stream, "%s: %s", result_severity_name(info->severity), info->kind);
    if (info->core >= 0) {
        (void)fprintf(stream, " on core %jd", (intmax_t)info->core);
    }
    if (info->buffer[0] != '\0') {
        escape_printf(stream, ", in %s", info->buffer);
    }
    if (info->end > info->begin) {
        (void)fprintf(stream, ", bytes [%jd, %jd)", (intmax_t)info->begin, (intmax_t)info->end);
    }
    end_line(stream);
    escape_lines(stream, INDENT "  ", info->message);
    text_stack(stream, INDENT "    ", &finding->stack);
    if (info->other.file[0] != '\0') {
        escape_printf(stream, INDENT "  see also %s:%d", info->other.file, (int)info->other.line);
        end_line(stream);
    }
    escape_lines(stream, INDENT "  fix: ", info->fix);
}

static void write_numerics(FILE *stream, const case_result *result, bool everything) {
    enum { MOST_SHOWN = 4 }; /* a tensor list may have dozens that fail alike */
    int wrong = 0;
    AIV_EACH(const result_output, output, result->outputs) {
        const bool failed = output->verdict.judged && !output->verdict.passed;
        wrong += failed ? 1 : 0;
        if (everything || (failed && wrong <= MOST_SHOWN)) {
            write_output(stream, output);
        }
    }
    if (!everything && wrong > MOST_SHOWN) {
        (void)fprintf(stream, INDENT "wrong outputs that only --verbose shows: %d\n",
                      wrong - MOST_SHOWN);
    }
    AIV_EACH(const result_site, site, result->sites) {
        if (everything || (wrong > 0 && result_site_flushed(&site->info))) {
            write_site(stream, site, result->is_ascend_c);
        }
    }
}

/* A finding that decided the case is shown in full, so the message would only repeat it. */
static bool message_is_a_finding(const case_result *result) {
    AIV_EACH(const result_finding, finding, result->findings) {
        if (result->failure != NULL && strcmp(finding->info.kind, result->failure) == 0) {
            return result->expect_failure == NULL;
        }
    }
    return false;
}

void text_details(FILE *stream, const case_result *result, bool everything) {
    if (!message_is_a_finding(result)) {
        escape_lines(stream, INDENT, result->message);
    }
    if (everything || !result_failed_as_expected(result)) {
        AIV_EACH(const result_finding, finding, result->findings) {
            write_finding(stream, finding);
        }
        write_numerics(stream, result, everything);
    }
    AIV_EACH(const char *, warning, result->warnings) {
        escape_lines(stream, INDENT "warning: ", *warning);
    }
    if (result->repeat != NULL) {
        escape_lines(stream, INDENT "repeat: ", result->repeat);
    }
}
