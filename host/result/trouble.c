#include "host/result/trouble.h"

#include <ctype.h>
#include <string.h>

enum { MOST_SUMMARY_BYTES = 120 };

bool trouble_is_build(const case_result *result) {
    return result_is_trouble(result) &&
           (result->cause == CAUSE_BUILD || (result->cause == CAUSE_UNSUPPORTED &&
                                             strstr(result->message, "cannot build") != NULL));
}

/* The compiler and the runtime word each call that aivsim lacks in one way. */
const char *trouble_missing_name(aiv_arena *arena, const char *message) {
    static const char lack[] = "aivsim does not support ";
    const char *found = strstr(message, lack);
    const char *name = found != NULL ? found + strlen(lack) : NULL;
    return name != NULL ? aiv_arena_copy(arena, name, strcspn(name, "\n\";")) : NULL;
}

/* What follows "file:line:column: " or "--set key: ". */
static const char *without_place(const char *text) {
    const char *end = strstr(text, ": ");
    if (end == NULL || end > text + strcspn(text, "\n")) {
        return text;
    }
    const char *digits = end;
    while (digits > text && digits[-1] >= '0' && digits[-1] <= '9') {
        digits--;
    }
    const bool has_line = digits < end && digits > text && digits[-1] == ':';
    return has_line || strncmp(text, "--set", strlen("--set")) == 0 ? end + 2 : text;
}

/* The sizes in a refusal are the case's, and no part of its cause. Shapes become "[...]", and with
 * `all` other numbers become "N". Those within names, and line numbers, stay. */
static const char *without_sizes(aiv_arena *arena, const char *text, bool all) {
    static const char digits[] = "0123456789";
    char *plain = AIV_NEW(arena, char, 2 * strlen(text) + 1);
    char *end = plain;
    for (const char *at = text; *at != '\0';) {
        const bool starts_word = at == text || strchr(" =(", at[-1]) != NULL;
        const size_t shape = starts_word && *at == '[' ? strspn(at + 1, "0123456789, -") : 0;
        const size_t number = all && starts_word ? strspn(at, digits) : 0;
        if (shape > 0 && at[shape + 1] == ']') {
            end = stpcpy(end, "[...]");
            at += shape + 2;
        } else if (number > 0 && !isalpha((unsigned char)at[number])) {
            *end++ = 'N';
            at += number;
        } else {
            *end++ = *at++;
        }
    }
    return plain;
}

static const char *general_message(aiv_arena *arena, const case_result *result) {
    const char *text = without_place(result->message);
    return result->cause == CAUSE_GOLDEN || result->cause == CAUSE_TILING
               ? without_sizes(arena, text, result->cause == CAUSE_TILING)
               : text;
}

/* "the golden FILE lacks..." without its file, which differs between operators. */
static const char *without_golden(const char *text) {
    static const char start[] = "the golden ";
    const char *end = strstr(text, ".py ");
    return strncmp(text, start, strlen(start)) == 0 && end != NULL &&
                   end < text + strcspn(text, "\n")
               ? end + strlen(".py ")
               : text;
}

/* A line that ends with a colon only leads up to the cause. */
static const char *telling_line(aiv_arena *arena, const char *message) {
    const char *line = without_place(message);
    size_t length = strcspn(line, "\n");
    if (length > 0 && line[length - 1] == ':' && line[length] == '\n') {
        line += length + strspn(line + length, "\n ");
        line = without_place(line);
        length = strcspn(line, "\n");
    }
    if (length <= MOST_SUMMARY_BYTES) {
        return aiv_arena_copy(arena, line, length);
    }
    for (length = MOST_SUMMARY_BYTES;
         length > 0 && ((unsigned char)line[length] & 0xC0U) == 0x80U;) {
        length--;
    }
    return aiv_arena_printf(arena, "%.*s...", (int)length, line);
}

const char *trouble_summary(aiv_arena *arena, const case_result *result) {
    if (result->cause == CAUSE_UNSUPPORTED && result->missing != NULL) {
        return telling_line(arena, result->missing);
    }
    if (result->failure != NULL && result->cause == CAUSE_NONE) {
        const char *place = result->stop.last_call != NULL ? result->stop.last_call : "";
        const char *name = strrchr(place, '/') != NULL ? strrchr(place, '/') + 1 : place;
        return aiv_arena_printf(arena, "%s%s%s", result->failure, name[0] != '\0' ? " at " : "",
                                name);
    }
    return telling_line(arena, without_golden(general_message(arena, result)));
}

/* Every kind of finding with its lines, and every output that failed with the line that wrote it.
 * Cases that differ in any of them are explained separately. */
static const char *evidence(aiv_arena *arena, const case_result *result) {
    const char *text = result->stop.last_call != NULL ? result->stop.last_call : "";
    AIV_EACH(const result_finding, finding, result->findings) {
        const aiv_finding *info = &finding->info;
        const char *entry =
            aiv_arena_printf(arena, "\n%s %s:%d %s:%d;", info->kind, info->at.file,
                             (int)info->at.line, info->other.file, (int)info->other.line);
        text = strstr(text, entry) == NULL ? aiv_arena_printf(arena, "%s%s", text, entry) : text;
    }
    if (result->failure == NULL || strcmp(result->failure, "mismatch") != 0) {
        return text;
    }
    AIV_EACH(const result_output, output, result->outputs) {
        if (output->verdict.judged && !output->verdict.passed) {
            const aiv_source_line at = output->explanation.writer.at;
            text =
                aiv_arena_printf(arena, "%s\n%s %s %s:%d", text, output->name,
                                 result->tiling.variant, at.line > 0 ? at.file : "", (int)at.line);
        }
    }
    return text;
}

const char *trouble_key(aiv_arena *arena, const case_result *result) {
    const char *found = evidence(arena, result);
    if (result->failure == NULL) {
        /* Where a case is written wrongly, its place is the news. */
        return aiv_arena_printf(
            arena, "%s\n%s",
            result->cause == CAUSE_NONE ? result->message : general_message(arena, result), found);
    }
    return aiv_arena_printf(arena, "%s\n%s\n%s\n%s\n%s\n%s", result->op,
                            result->kernel != NULL ? result->kernel : "",
                            result->device != NULL ? result->device : "", result->failure,
                            result->expect_failure != NULL ? result->expect_failure : "",
                            found[0] != '\0' ? found : result->message);
}
