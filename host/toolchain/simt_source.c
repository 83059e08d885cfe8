#include "host/toolchain/simt_source.h"

#include "host/toolchain/scan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct text_edit {
    size_t at, removed;
    const char *added;
} text_edit;

typedef struct rewriting {
    aiv_arena *arena;
    const char *code;
    ARRAY_OF(text_edit) edits;
} rewriting;

static void edit(rewriting *state, const char *at, size_t removed, const char *added) {
    ARRAY_ADD(state->arena, &state->edits, (text_edit){(size_t)(at - state->code), removed, added});
}

static bool is_in_directive(const char *code, const char *at) {
    return *scan_skip_spaces(scan_line_start(code, at)) == '#';
}

static const char *before_spaces(const char *code, const char *at) {
    while (at > code && strchr(" \t\r\n", at[-1]) != NULL) {
        at--;
    }
    return at;
}

static const char *word_start(const char *code, const char *end) {
    while (end > code && scan_is_word_character(end[-1])) {
        end--;
    }
    return end;
}

static bool is_word(const char *start, const char *end, const char *word) {
    return (size_t)(end - start) == strlen(word) && strncmp(start, word, strlen(word)) == 0;
}

/* ---- `__ubuf__ T name[N];` becomes a typedef, and a reference to the block's copy. ---- */

/* Whether only qualifiers precede `at` in its statement. `storage` is a static or extern among
 * them. */
static bool starts_statement(const char *code, const char *at, const char **storage) {
    for (;;) {
        const char *end = before_spaces(code, at);
        if (end == code || strchr(";{}", end[-1]) != NULL || is_in_directive(code, end - 1)) {
            return true;
        }
        if (end[-1] == ')') {
            end = memrchr(code, '(', (size_t)(end - code));
            if (end == NULL) {
                return false;
            }
        }
        at = word_start(code, end);
        if (is_word(at, end, "static") || is_word(at, end, "extern")) {
            *storage = at;
        } else if (!is_word(at, end, "volatile") && !is_word(at, end, "__align__")) {
            return false;
        }
    }
}

typedef ARRAY_OF(const char *) position_list;

/* The semicolon after declarators that are all plain variables or arrays, or else NULL. */
static const char *find_names(rewriting *state, const char *at, position_list *ends) {
    bool has_name = false;
    for (int squares = 0, angles = 0; *at != '\0'; at++) {
        const bool is_outside = squares == 0 && angles == 0;
        if (is_outside && !has_name && strchr("[,;", *at) != NULL) {
            ARRAY_ADD(state->arena, ends, before_spaces(state->code, at));
            has_name = true;
        }
        if (strchr(";{}#", *at) != NULL || (is_outside && strchr("*&()=", *at) != NULL)) {
            return *at == ';' && is_outside ? at : NULL;
        }
        has_name = has_name && !(is_outside && *at == ',');
        squares += (*at == '[') - (*at == ']');
        angles += squares == 0 ? (*at == '<') - (*at == '>') : 0;
    }
    return NULL;
}

static void rewrite_variables(rewriting *state, const char *keyword) {
    const char *storage = NULL;
    position_list ends = {0};
    const char *semicolon = find_names(state, keyword, &ends);
    if (semicolon == NULL || is_in_directive(state->code, keyword) ||
        !starts_statement(state->code, keyword, &storage)) {
        return;
    }
    if (storage != NULL) {
        edit(state, storage, strlen("static"), "");
    }
    edit(state, keyword, strlen("__ubuf__"), "typedef");
    text_buffer references = {0};
    for (size_t i = 0; i < ends.count; i++) {
        const char *name = word_start(state->code, ends.items[i]);
        edit(state, name, 0, "aivsim_type_of_");
        text_add(state->arena, &references, "; AIVSIM_UBUF_IN_A_FUNCTION(%.*s)",
                 (int)(ends.items[i] - name), name);
    }
    edit(state, semicolon, 0, text_of(references));
}

/* ---- A function with a launch bound starts with a check of it. ---- */

/* The brace or semicolon that ends a function's head; NULL if a directive comes first. */
static const char *end_of_head(const char *at) {
    while (at != NULL && strchr("{;#", *at) == NULL) {
        at = *at == '(' ? scan_after_parentheses(at) : at + 1;
    }
    return at != NULL && (*at == '{' || *at == ';') ? at : NULL;
}

static bool has_edit_at(const rewriting *state, const char *at) {
    for (size_t i = state->edits.count; i-- > 0;) {
        if (state->code + state->edits.items[i].at == at) {
            return true;
        }
    }
    return false;
}

/* Returns whether each bound stands at a function's body. */
static bool rewrite_bounds(rewriting *state, const char *word) {
    const char *code = state->code;
    bool has_all = true;
    for (const char *at = code; (at = scan_find_word(code, at, word)) != NULL; at++) {
        const char *open = scan_skip_spaces(at + strlen(word));
        const char *close = *open == '(' ? scan_after_parentheses(open) : NULL;
        const char *end = is_in_directive(code, at) ? NULL : end_of_head(close);
        has_all = has_all && end != NULL && *end == '{';
        if (end != NULL && *end == '{') {
            char *check = aiv_arena_printf(state->arena, "AIVSIM_HOLD_TO_BOUND%.*s;",
                                           (int)(close - open), open);
            for (char *line_end = check; (line_end = strpbrk(line_end, "\r\n")) != NULL;) {
                *line_end = ' ';
            }
            edit(state, end + 1, 0, check);
        }
    }
    return has_all;
}

/* A function that has a scope in its head may have its bound in a declaration elsewhere. */
static void add_default_bounds(rewriting *state) {
    const char *code = state->code;
    for (const char *at = code; (at = scan_find_word(code, at, "__simt_vf__")) != NULL; at++) {
        const char *end = is_in_directive(code, at) ? NULL : end_of_head(at);
        if (end == NULL || *end != '{' || has_edit_at(state, end + 1)) {
            continue;
        }
        const char *parameters = at + strcspn(at, "(:");
        if (*parameters == '(' && parameters < end &&
            scan_after_parentheses(parameters) == before_spaces(code, end)) {
            edit(state, end + 1, 0, "AIVSIM_HOLD_TO_BOUND(1024);");
        }
    }
}

/* ---- `typedef T name __attribute__((ext_vector_type(N)))` becomes the device's short vector.
 * g++ would ignore the attribute, and make `name` a plain T. ---- */

static void rewrite_vector_type(rewriting *state, const char *keyword) {
    const char *code = state->code;
    const char *line = keyword + strlen("typedef");
    const char *end = line + strcspn(line, ";\n");
    const char *attribute = memmem(line, (size_t)(end - line), "__attribute__", 13);
    char count[2] = "";
    int length = 0;
    if (attribute != NULL) {
        (void)sscanf(attribute, "__attribute__ ( ( ext_vector_type ( %1[234] ) ) )%n", count,
                     &length);
    }
    if (length > 0 && attribute + length <= end) {
        edit(state, line, 0, aiv_arena_printf(state->arena, " ::aivsim::simt::Vector%s<", count));
        edit(state, word_start(code, before_spaces(code, attribute)), 0, "> ");
        edit(state, attribute, (size_t)length, "");
    }
}

/* At one position, what is only added goes first. */
static int by_position(const void *a, const void *b) {
    const text_edit *first = a;
    const text_edit *second = b;
    return first->at != second->at ? (first->at > second->at) - (first->at < second->at)
                                   : (first->removed > 0) - (second->removed > 0);
}

const aiv_text *simt_rewrite(aiv_arena *arena, const aiv_text *text) {
    rewriting state = {arena, scan_source(arena, text->bytes, text->size).code, {0}};
    const bool has_all_bounds = rewrite_bounds(&state, "LAUNCH_BOUND");
    if (rewrite_bounds(&state, "__launch_bounds__") && has_all_bounds) {
        add_default_bounds(&state);
    }
    for (const char *at = state.code; (at = scan_find_word(state.code, at, "__ubuf__")) != NULL;
         at++) {
        rewrite_variables(&state, at);
    }
    for (const char *at = state.code; (at = scan_find_word(state.code, at, "typedef")) != NULL;
         at++) {
        rewrite_vector_type(&state, at);
    }
    if (state.edits.count == 0) {
        return text;
    }
    qsort(state.edits.items, state.edits.count, sizeof(text_edit), by_position);
    text_buffer copy = {0};
    size_t done = 0;
    for (const text_edit *next = state.edits.items; next < state.edits.items + state.edits.count;
         next++) {
        if (next->at >= done) {
            text_add_bytes(arena, &copy, text->bytes + done, next->at - done);
            text_add(arena, &copy, "%s", next->added);
            done = next->at + next->removed;
        }
    }
    text_add_bytes(arena, &copy, text->bytes + done, text->size - done);
    aiv_text *rewritten = AIV_NEW(arena, aiv_text, 1);
    *rewritten = (aiv_text){text->name, text_of(copy), copy.count};
    return rewritten;
}
