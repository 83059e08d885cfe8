#include "host/toolchain/tokens.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_RAW_DELIMITER = 16 };

static bool is_in_name(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

static const char *after_text(const char *at, const char *end, const char *wanted, size_t length) {
    const char *found = memmem(at, (size_t)(end - at), wanted, length);
    return found != NULL ? found + length : end;
}

static const char *after_quoted(const char *at, const char *end) {
    const char quote = *at++;
    while (at < end && *at != quote && *at != '\n') {
        at += *at == '\\' && at + 1 < end ? 2 : 1;
    }
    return at < end && *at == quote ? at + 1 : at;
}

/* `at` is the opening quote. */
static const char *after_raw_string(const char *at, const char *end) {
    char closing[LONGEST_RAW_DELIMITER + 2] = ")";
    size_t length = 1;
    for (at++; at < end && *at != '(' && length <= LONGEST_RAW_DELIMITER; at++) {
        closing[length++] = *at;
    }
    closing[length++] = '"';
    return after_text(at, end, closing, length);
}

static bool is_raw_prefix(const char *start, size_t length) {
    return start[length - 1] == 'R' && (length == 1 || (length == 2 && strchr("LuU", start[0])) ||
                                        (length == 3 && memcmp(start, "u8", 2) == 0));
}

static const char *after_token(const char *start, const char *end) {
    if (*start == '"' || *start == '\'') {
        return after_quoted(start, end);
    }
    const bool is_number = isdigit((unsigned char)*start);
    const char *at = start;
    while (at < end && (is_in_name(*at) || (is_number && (*at == '.' || *at == '\'')))) {
        at++;
    }
    if (at == start) {
        return at + 1;
    }
    return at < end && *at == '"' && is_raw_prefix(start, (size_t)(at - start))
               ? after_raw_string(at, end)
               : at;
}

token_list tokens_of(aiv_arena *arena, const char *text, size_t size) {
    ARRAY_OF(token) found = {0};
    const char *end = text + size;
    for (const char *at = text; at < end;) {
        const bool is_comment = *at == '/' && at + 1 < end && (at[1] == '/' || at[1] == '*');
        if (*at == '#' || (is_comment && at[1] == '/')) {
            at = after_text(at, end, "\n", 1);
        } else if (is_comment) {
            at = after_text(at + 2, end, "*/", 2);
        } else if (isspace((unsigned char)*at)) {
            at++;
        } else {
            const char *next = after_token(at, end);
            ARRAY_ADD(arena, &found, (token){at, (size_t)(next - at)});
            at = next;
        }
    }
    return (token_list){text, found.items, found.count};
}

bool token_is(const token_list *tokens, size_t index, const char *text) {
    return index < tokens->count && tokens->items[index].text[0] == text[0] &&
           tokens->items[index].length == strlen(text) &&
           memcmp(tokens->items[index].text, text, tokens->items[index].length) == 0;
}

bool token_is_name(const token_list *tokens, size_t index) {
    return index < tokens->count && is_in_name(tokens->items[index].text[0]) &&
           !isdigit((unsigned char)tokens->items[index].text[0]);
}

bool tokens_spell(const token_list *tokens, size_t index, const char *text) {
    while (*text != '\0' && index < tokens->count && tokens->items[index].text[0] == *text) {
        index++;
        text++;
    }
    return *text == '\0';
}

size_t token_partner(const token_list *tokens, size_t index) {
    static const char brackets[] = "()[]{}";
    const char *own = index < tokens->count
                          ? memchr(brackets, tokens->items[index].text[0], sizeof brackets - 1)
                          : NULL;
    if (own == NULL) {
        return NO_TOKEN;
    }
    const bool opens = (own - brackets) % 2 == 0;
    for (size_t depth = 0; index < tokens->count; index = opens ? index + 1 : index - 1) {
        const char c = tokens->items[index].text[0];
        depth += c == *own ? 1 : 0;
        if (c == own[opens ? 1 : -1] && --depth == 0) {
            return index;
        }
    }
    return NO_TOKEN;
}

const char *tokens_text(aiv_arena *arena, const token_list *tokens, size_t first, size_t end) {
    text_buffer text = {0};
    for (size_t i = first; i < end; i++) {
        const token *each = &tokens->items[i];
        if (i > first && each[-1].text + each[-1].length != each->text) {
            text_add(arena, &text, " ");
        }
        text_add_bytes(arena, &text, each->text, each->length);
    }
    return text_of(text);
}

aiv_location token_location(aiv_arena *arena, const token_list *tokens, size_t index) {
    const char *end = tokens->items[index].text;
    aiv_location at = {.file = "", .line = 1, .column = 1};
    const char *name = NULL;
    for (const char *line = tokens->text, *next; (next = memchr(line, '\n', (size_t)(end - line)));
         line = next + 1) {
        const char *quote = memchr(line, '"', (size_t)(next - line));
        if (quote != NULL && line[0] == '#' && line[1] == ' ' && isdigit((unsigned char)line[2])) {
            at.line = (int32_t)(strtoul(line + 2, NULL, 10) % (INT32_MAX / 2));
            name = quote + 1;
        } else {
            at.line++;
        }
    }
    at.file = name != NULL ? aiv_arena_copy(arena, name, strcspn(name, "\"\n")) : at.file;
    return at;
}
