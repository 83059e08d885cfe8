#include "host/coverage/outline.h"

#include "host/toolchain/math_calls.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A line of the kept text. */
typedef struct kept_line {
    size_t start, source;
    int32_t number;
} kept_line;

typedef struct outline {
    aiv_arena *arena; /* of the sources */
    aiv_arena scratch;
    result_sources sources;
    text_buffer text;
    AIV_LIST(kept_line) lines;
    token_list tokens;
} outline;

enum { MOST_DEPTH = 64 };

/* The name in a line marker, after its opening quote. */
static const char *marked_path(aiv_arena *arena, const char *at) {
    text_buffer path = {0};
    while (*at != '"' && *at != '\n' && *at != '\0') {
        char c = *at++;
        if (c == '\\' && strspn(at, "01234567") >= 3) {
            c = (char)((at[0] - '0') << 6 | (at[1] - '0') << 3 | (at[2] - '0'));
            at += 3;
        } else if (c == '\\' && (*at == '"' || *at == '\\')) {
            c = *at++;
        }
        text_add_bytes(arena, &path, &c, 1);
    }
    return text_of(path);
}

static size_t source_index(outline *o, const char *path) {
    size_t index = 0;
    while (index < o->sources.count && strcmp(o->sources.items[index].path, path) != 0) {
        index++;
    }
    if (index == o->sources.count) {
        AIV_LIST_ADD(o->arena, o->sources)->path = aiv_arena_printf(o->arena, "%s", path);
    }
    return index;
}

static void keep_own_lines(outline *o, const char *text, const char *folder) {
    size_t source = SIZE_MAX;
    int32_t number = 1;
    for (const char *line = text; *line != '\0'; line += *line == '\n') {
        const size_t length = strcspn(line, "\n");
        const char *quote = memchr(line, '"', length);
        if (quote != NULL && line[0] == '#' && line[1] == ' ' && isdigit((unsigned char)line[2])) {
            const char *path = marked_path(&o->scratch, quote + 1);
            const bool is_own = text_starts_with(path, folder) && path[strlen(folder)] == '/';
            source = is_own ? source_index(o, path) : SIZE_MAX;
            number = (int32_t)(strtoul(line + 2, NULL, 10) % (INT32_MAX / 2));
        } else if (source != SIZE_MAX) {
            *AIV_LIST_ADD(&o->scratch, o->lines) = (kept_line){o->text.count, source, number++};
            text_add(&o->scratch, &o->text, "%.*s\n", (int)length, line);
        }
        line += length;
    }
}

static kept_line line_of(const outline *o, size_t index) {
    const size_t offset = (size_t)(o->tokens.items[index].text - o->tokens.text);
    size_t low = 0;
    for (size_t high = o->lines.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(o->lines.items[middle].start <= offset ? &low : &high) = middle;
    }
    return o->lines.items[low];
}

static bool is_any(const token_list *tokens, size_t index, const char *const *words) {
    while (*words != NULL && !token_is(tokens, index, *words)) {
        words++;
    }
    return *words != NULL;
}

/* `first` to `end` are the statement's tokens, and `open` and `close` the braces around it. */
static void add_statement(outline *o, token_range range, size_t open, size_t close) {
    static const char *const compile_time[] = {"using",     "typedef",       "static",
                                               "constexpr", "static_assert", NULL};
    static const char *const at_run_time[] = {"(", "=", "return", "+", "-", NULL};
    bool has_work = false;
    for (size_t i = range.first; i < range.end; i++) {
        has_work = has_work || is_any(&o->tokens, i, at_run_time);
    }
    if (!has_work || is_any(&o->tokens, range.first, compile_time)) {
        return;
    }
    const kept_line line = line_of(o, range.first);
    if (line_of(o, open).source == line.source && line_of(o, close).source == line.source) {
        *AIV_LIST_ADD(o->arena, o->sources.items[line.source].statements) =
            (result_statement){line.number, line_of(o, open).number, line_of(o, close).number};
    }
}

/* The inside of a pair of braces; `open` is NO_TOKEN for the whole text. */
static void read_block(outline *o, size_t open, size_t close, bool is_code, int depth) {
    static const char *const before_code[] = {")", "const", "noexcept", "else", "do", NULL};
    const token_list *tokens = &o->tokens;
    for (size_t first = open + 1, i = first; i < close && depth < MOST_DEPTH; i++) {
        const size_t partner =
            token_is(tokens, i, "(") || token_is(tokens, i, "{") ? token_partner(tokens, i) : i;
        if (partner >= close) {
            return;
        }
        const bool opens_code = token_is(tokens, i, "{") &&
                                (is_any(tokens, i - 1, before_code) || (is_code && i == first));
        if (opens_code || (token_is(tokens, i, "{") && !is_code)) {
            read_block(o, i, partner, opens_code, depth + 1);
            first = partner + 1;
        } else if (token_is(tokens, i, ";")) {
            if (is_code) {
                add_statement(o, (token_range){first, i}, open, close);
            }
            first = i + 1;
        }
        i = partner;
    }
}

static void read_calls(outline *o) {
    for (size_t i = 0; i < o->tokens.count; i++) {
        math_call call;
        if (!math_call_at(&o->tokens, i, &call) || call.arguments.count < 3) {
            continue;
        }
        const kept_line first = line_of(o, call.first);
        result_call *kept = AIV_LIST_ADD(o->arena, o->sources.items[first.source].calls);
        kept->first = first.number;
        kept->last = line_of(o, call.close).number;
        kept->starts_line = call.first == 0 || line_of(o, call.first - 1).number != first.number;
        (void)snprintf(kept->name, sizeof kept->name, "%.*s", (int)o->tokens.items[i].length,
                       o->tokens.items[i].text);
    }
}

result_sources outline_read(aiv_arena *arena, const char *preprocessed, const char *folder) {
    outline o = {.arena = arena};
    keep_own_lines(&o, preprocessed, folder);
    if (o.lines.count > 0) {
        o.tokens = tokens_of(&o.scratch, o.text.items, o.text.count);
        read_block(&o, NO_TOKEN, o.tokens.count, false, 0);
        read_calls(&o);
    }
    aiv_arena_clear(&o.scratch);
    return o.sources;
}
