#include "host/patch/rewrite.h"

#include "host/patch/declarations.h"
#include "host/toolchain/scan.h"

#include <string.h>

static const char only_950[] = "#if defined(__NPU_ARCH__) && __NPU_ARCH__ == 3510";
static const char no_call[] =
    "the line has no call that takes this mode: a macro, an operator or a "
    "high-level call does the work";
static const char no_statement[] = "the call is not a statement of its own";

typedef struct rewriter {
    const rewrite_request *request;
    statement_source source;
    const char *bytes;
    const char *line_end; /* as the file has them */
    text_buffer text;
    size_t done; /* the bytes that `text` stands for */
    word_list old_configs;
} rewriter;

static void add(rewriter *r, const char *text) {
    text_add(r->source.arena, &r->text, "%s", text);
}

static void add_range(rewriter *r, size_t start, size_t end) {
    text_add_bytes(r->source.arena, &r->text, r->bytes + start, end - start);
}

/* Ends the last line, unless it has only spaces, and starts one with this indent. */
static void start_line(rewriter *r, const char *indent) {
    text_buffer *text = &r->text;
    while (text->count > 0 && strchr(" \t", text->items[text->count - 1]) != NULL) {
        text->items[--text->count] = '\0';
    }
    add(r, text->count == 0 || text->items[text->count - 1] == '\n' ? "" : r->line_end);
    add(r, indent);
}

static void add_line(rewriter *r, const char *indent, const char *line) {
    start_line(r, indent);
    add(r, line);
}

static const char *indent_at(const rewriter *r, size_t offset) {
    const char *line = scan_line_start(r->bytes, r->bytes + offset);
    return aiv_arena_copy(r->source.arena, line, strspn(line, " \t"));
}

static bool starts_a_block_item(const token_list *tokens, size_t first) {
    return token_is(tokens, first - 1, ";") || token_is(tokens, first - 1, "{") ||
           token_is(tokens, first - 1, "}");
}

/* As after `if (...)`, where a declaration needs braces. */
static bool starts_a_lone_statement(const token_list *tokens, size_t first) {
    return token_is(tokens, first - 1, ")") || token_is(tokens, first - 1, "else") ||
           token_is(tokens, first - 1, "do") || token_is(tokens, first - 1, ":");
}

/* Past the semicolon, and past a comment that follows it to the end of the line. */
static size_t end_of_statement(const rewriter *r, const math_call *call) {
    const size_t end = token_end(&r->source.tokens, call->close + 1);
    const char *rest = r->bytes + end + strspn(r->bytes + end, " \t");
    return text_starts_with(rest, "//") ? end + strcspn(r->bytes + end, "\r\n") : end;
}

static void replace(rewriter *r, const math_call *call, const statement *made) {
    const token_list *tokens = &r->source.tokens;
    const size_t start = token_start(tokens, call->first);
    const size_t end = end_of_statement(r, call);
    const char *indent = indent_at(r, start);
    const bool is_guarded = made->is_first_config && !r->request->is_for_950;
    const bool has_braces =
        made->declarations.count > 0 && !starts_a_block_item(tokens, call->first);
    const char *inner = has_braces ? aiv_arena_printf(r->source.arena, "%s    ", indent) : indent;
    add_range(r, r->done, start);
    add(r, has_braces ? "{" : "");
    if (is_guarded) {
        add_line(r, "", only_950);
    }
    for (size_t i = 0; i < made->declarations.count; i++) {
        add_line(r, inner, made->declarations.items[i]);
    }
    if (is_guarded || made->declarations.count > 0) {
        start_line(r, inner);
    }
    add(r, made->callee);
    add_range(r, token_start(tokens, call->open), end);
    if (is_guarded) {
        add_line(r, "", "#else");
        start_line(r, inner);
        add_range(r, start, end);
        add_line(r, "", "#endif");
    }
    r->done = end;
    if (has_braces) {
        add_line(r, indent, "}");
    } else if (is_guarded &&
               strchr("\r\n", r->bytes[end + strspn(r->bytes + end, " \t")]) == NULL) {
        r->done += strspn(r->bytes + end, " \t");
        start_line(r, indent);
    }
}

/* The memory-based Log is a high-level call, and the register API has no Rsqrt or Reciprocal. */
static bool takes_mode(const token_list *tokens, const math_call *call, const mode_change *change) {
    const bool is_log = call->math == AIV_MATH_LN && !token_is(tokens, call->name, "Ln");
    return call->math == change->math && call->arguments.count >= 3 &&
           call->arguments.parts[0].first < call->arguments.parts[0].end &&
           (change->is_register || !is_log);
}

static int32_t line_ends_in(const char *bytes, size_t start, size_t end) {
    int32_t count = 0;
    for (size_t i = start; i < end; i++) {
        count += bytes[i] == '\n' ? 1 : 0;
    }
    return count;
}

/* Compilers differ in which line of a long call they name. */
static void try_call(rewriter *r, const math_call *call, int32_t first_line) {
    const token_list *tokens = &r->source.tokens;
    const size_t start = token_start(tokens, call->first);
    const int32_t last_line =
        first_line + line_ends_in(r->bytes, start, token_end(tokens, call->close));
    for (size_t i = 0; i < r->request->changes.count; i++) {
        mode_change *change = r->request->changes.items[i];
        if (change->line < first_line || change->line > last_line || start < r->done ||
            !takes_mode(tokens, call, change)) {
            continue;
        }
        if (!token_is(tokens, call->close + 1, ";") ||
            !(starts_a_block_item(tokens, call->first) ||
              starts_a_lone_statement(tokens, call->first))) {
            change->obstacle = no_statement;
            continue;
        }
        const statement made = statement_for(&r->source, call, change);
        replace(r, call, &made);
        change->obstacle = change->obstacle == no_call ? NULL : change->obstacle;
        if (made.old_config != NULL) {
            list_add_new(r->source.arena, &r->old_configs, made.old_config);
        }
    }
}

aiv_text rewrite_modes(aiv_arena *arena, const rewrite_request *request) {
    const aiv_text source = request->source;
    rewriter r = {.request = request,
                  .source = {.arena = arena,
                             .tokens = declarations_tokens(arena, source),
                             .header = declarations_tokens(arena, request->header)},
                  .bytes = source.bytes,
                  .line_end = strstr(source.bytes, "\r\n") != NULL ? "\r\n" : "\n"};
    for (size_t i = 0; i < request->changes.count; i++) {
        request->changes.items[i]->obstacle = no_call;
    }
    int32_t line = 1;
    for (size_t i = 0, counted = 0; i < r.source.tokens.count; i++) {
        math_call call;
        if (math_call_at(&r.source.tokens, i, &call)) {
            line += line_ends_in(r.bytes, counted, token_start(&r.source.tokens, call.first));
            counted = token_start(&r.source.tokens, call.first);
            try_call(&r, &call, line);
        }
    }
    add_range(&r, r.done, source.size);
    aiv_text text = {source.name, text_of(r.text), r.text.count};
    for (size_t i = 0; i < r.old_configs.count; i++) {
        text = declarations_drop_unused(arena, text, r.old_configs.items[i], request->is_main_file);
    }
    return text;
}
