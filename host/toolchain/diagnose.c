#include "host/toolchain/diagnose.h"

#include "host/toolchain/compiler.h"
#include "host/toolchain/sources.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ERRORS = 4, MOST_CAUSE_BYTES = 500, MOST_SOURCE_BYTES = 240, MOST_RAW_LINES = 6 };

/* A line of the form "file:line:column: text". */
typedef struct message {
    const char *file;
    int32_t line, column;
    const char *text;
    const char *cause; /* what follows "error: "; NULL for a note or a step of a backtrace */
    bool is_users;
} message;

typedef ARRAY_OF(message) message_list;

static bool is_users_file(toolchain_build *build, const char *file) {
    return map_get(&build->source_files[BUILD_HOST], file) != NULL ||
           map_get(&build->source_files[BUILD_DEVICE], file) != NULL;
}

static bool parse_line(toolchain_build *build, const char *line, message *parsed) {
    for (const char *colon = line; line[0] != ' ' && (colon = strchr(colon, ':')) != NULL;
         colon++) {
        char *end = NULL;
        const long number = strspn(colon + 1, "0123456789") > 0 ? strtol(colon + 1, &end, 10) : 0;
        if (number > 0 && number < INT32_MAX && *end == ':') {
            const long column = strtol(end + 1, &end, 10);
            const char *text = scan_skip_spaces(end + (*end == ':'));
            const bool is_error =
                text_starts_with(text, "error: ") || text_starts_with(text, "fatal error: ");
            *parsed = (message){.file = aiv_arena_copy(build->arena, line, (size_t)(colon - line)),
                                .line = (int32_t)number,
                                .column = (int32_t)aiv_lesser(aiv_greater(column, 1), INT32_MAX),
                                .text = text,
                                .cause = is_error ? strstr(text, ": ") + 2 : NULL};
            parsed->is_users = is_users_file(build, parsed->file);
            return !text_starts_with(line, "In file included from");
        }
    }
    return false;
}

/* The user's line behind an error in a header of aivsim or of the system. gcc gives the chain of
 * templates before the error, and clang after it; both give macros after it. Innermost is first. */
static const message *users_place(message_list messages, size_t at) {
    if (messages.items[at].is_users) {
        return &messages.items[at];
    }
    for (size_t i = at + 1;
         i < messages.count && text_starts_with(messages.items[i].text, "note: "); i++) {
        const char *text = messages.items[i].text;
        if (messages.items[i].is_users &&
            (text_starts_with(text, "note: in ") || strstr(text, "while ") != NULL)) {
            return &messages.items[i];
        }
    }
    const message *place = &messages.items[at];
    while (at > 0 && messages.items[at - 1].cause == NULL &&
           !text_starts_with(messages.items[at - 1].text, "note: ")) {
        at--;
        place = messages.items[at].is_users ? &messages.items[at] : place;
    }
    return place;
}

static const char *source_line(toolchain_build *build, const message *place) {
    const aiv_text *text = place->is_users ? files_text(&build->files, place->file) : NULL;
    const char *at = text != NULL ? text->bytes : "";
    for (int32_t line = 1; line < place->line && *at != '\0'; line++) {
        at += strcspn(at, "\r\n");
        at += text_starts_with(at, "\r\n") ? 2 : *at != '\0';
    }
    at += strspn(at, " \t");
    return aiv_arena_copy(build->arena, at, strcspn(at, "\r\n"));
}

/* Cuts between characters. */
static const char *shortened(aiv_arena *arena, const char *text, size_t most) {
    if (strlen(text) <= most) {
        return text;
    }
    while (most > 0 && ((unsigned char)text[most] & 0xC0U) == 0x80U) {
        most--;
    }
    return aiv_arena_printf(arena, "%.*s...", (int)most, text);
}

static const char *replaced(aiv_arena *arena, const char *text, const char *old, const char *new) {
    text_buffer result = {0};
    for (const char *at = NULL; (at = strstr(text, old)) != NULL; text = at + strlen(old)) {
        text_add(arena, &result, "%.*s%s", (int)(at - text), text, new);
    }
    text_add(arena, &result, "%s", text);
    return text_of(result);
}

/* Compilers spell out the classes behind the types that a kernel names. */
static const char *in_users_terms(aiv_arena *arena, const char *cause) {
    static const char *const spellings[][2] = {{"aivsim::floats::", ""},
                                               {"Float16<10>", "half"},
                                               {"Float16<7>", "bfloat16_t"},
                                               {"half >", "half>"},
                                               {"bfloat16_t >", "bfloat16_t>"},
                                               {" {aka 'half'}", ""},
                                               {" (aka 'half')", ""},
                                               {" {aka 'bfloat16_t'}", ""},
                                               {" (aka 'bfloat16_t')", ""},
                                               {"AscendC::LocalTensor", "LocalTensor"},
                                               {"AscendC::GlobalTensor", "GlobalTensor"}};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        cause = replaced(arena, cause, spellings[i][0], spellings[i][1]);
    }
    return cause;
}

static bool is_about_half_in_conditional(const char *cause) {
    return strstr(cause, "Float16<") != NULL &&
           (strstr(cause, "?:") != NULL || strstr(cause, "conditional expression") != NULL);
}

static bool is_about_unknown_name(const char *cause) {
    static const char *const signs[] = {
        "was not declared",  "is not a member of",   "has no member named",
        "no member named",   "does not name a type", "undeclared identifier",
        "unknown type name", "no template named",    "has not been declared"};
    bool found = false;
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        found |= strstr(cause, signs[i]) != NULL;
    }
    return found;
}

/* Most of the cube's classes are not declared at all, so the compiler words their absence. */
static const char *refusal_in(const char *cause) {
    const bool is_cube =
        (is_about_unknown_name(cause) || strstr(cause, "incomplete type") != NULL) &&
        (strstr(cause, "Matmul") != NULL || strstr(cause, "CubeTiling") != NULL);
    return is_cube ? "aivsim does not support the cube unit, which Matmul needs"
                   : strstr(cause, "aivsim does not support");
}

static const char *summary_of_errors(toolchain_build *build, message_list messages) {
    aiv_arena *arena = build->arena;
    text_buffer summary = {0};
    word_list shown = {0};
    bool has_unknown_name = false;
    for (size_t i = 0; i < messages.count && shown.count < (size_t)2 * MOST_ERRORS; i++) {
        const char *cause = messages.items[i].cause;
        const message *place = cause != NULL ? users_place(messages, i) : NULL;
        if (place == NULL) {
            continue;
        }
        const char *where = aiv_arena_printf(arena, "%s:%d", place->file, place->line);
        /* Later errors outside the user's code, or on the same line, follow from the first. */
        if (list_has(shown, cause) || list_has(shown, where) ||
            (shown.count > 0 && !place->is_users)) {
            continue;
        }
        pairs_add(arena, &shown, where, cause);
        const char *refusal = refusal_in(cause);
        has_unknown_name |= refusal == NULL && is_about_unknown_name(cause);
        text_add(arena, &summary, "%s: %s\n",
                 strcmp(place->file, GENERATED_NAME) == 0
                     ? "in the code that aivsim generates around the entry"
                     : aiv_arena_printf(arena, "%s:%d", where, place->column),
                 shortened(arena, in_users_terms(arena, refusal != NULL ? refusal : cause),
                           MOST_CAUSE_BYTES));
        const char *source = source_line(build, place);
        if (source[0] != '\0') {
            text_add(arena, &summary, "    %s\n", shortened(arena, source, MOST_SOURCE_BYTES));
        }
        if (is_about_half_in_conditional(cause)) {
            text_add(
                arena, &summary,
                "In aivsim, both sides of this ?: need the same type, as in `c ? x : half(0)`.\n");
        }
    }
    if (has_unknown_name) {
        text_add(arena, &summary, "If an unknown name is part of the SDK, aivsim lacks it.\n");
    }
    return text_of(summary);
}

static const char *summary_of(toolchain_build *build, const build_step *step) {
    aiv_arena *arena = build->arena;
    const char *problem = strstr(step->result.output, SOURCES_PROBLEM_PATH);
    const size_t index =
        problem != NULL ? strtoul(problem + strlen(SOURCES_PROBLEM_PATH), NULL, 10) : SIZE_MAX;
    if (index < build->include_problems.count) {
        return aiv_arena_printf(arena, "%s\n", build->include_problems.items[index]);
    }
    const word_list lines = list_of_parts(arena, step->result.output, step->result.size, '\n');
    message_list messages = {0};
    text_buffer raw = {0};
    text_add(arena, &raw, "'%s' %s\n", step->command.items[0], step->result.failure);
    for (size_t i = 0; i < lines.count; i++) {
        message parsed;
        if (parse_line(build, lines.items[i], &parsed)) {
            ARRAY_ADD(arena, &messages, parsed);
        }
        if (i < MOST_RAW_LINES) {
            text_add(arena, &raw, "%s\n",
                     shortened(arena, lines.items[i], 2 * (size_t)MOST_CAUSE_BYTES));
        }
    }
    const char *summary = summary_of_errors(build, messages);
    return summary[0] != '\0' ? summary : text_of(raw);
}

bool diagnose_step(toolchain_build *build, const build_step *step, aiv_error *error) {
    aiv_arena *arena = build->arena;
    const char *text = aiv_arena_printf(arena, "%s\n%s", list_joined(arena, step->command, " "),
                                        step->result.output);
    const char *log = build_write(build, "output", text, strlen(text), error);
    log = log != NULL ? cache_keep(&build->cache, log, ".log") : NULL;
    aiv_error_set(error, build->request.at, "cannot build %s for %s:\n%s", build->request.folder,
                  build->chip->name, summary_of(build, step));
    if (log != NULL) {
        aiv_error_append(error, "The compiler's whole output is in %s", log);
    }
    return false;
}
