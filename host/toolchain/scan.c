#include "host/toolchain/scan.h"

#include <string.h>

enum { MOST_RAW_DELIMITER = 16, MOST_NAME_BYTES = 4096, MOST_ARGUMENT_BYTES = 16384 };

static const char spaces[] = " \t\r\n\v\f";

bool scan_is_word_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

const char *scan_skip_spaces(const char *at) {
    return at + strspn(at, spaces);
}

/* The length of a backslash with the line end after it; 0 if there is none at `at`. */
static size_t joint_length(const char *at) {
    if (at[0] != '\\') {
        return 0;
    }
    const size_t end = 1 + strspn(at + 1, " \t");
    if (at[end] == '\r') {
        return end + (at[end + 1] == '\n' ? 2 : 1);
    }
    return at[end] == '\n' ? end + 1 : 0;
}

static bool ends_line(char c) {
    return c == '\n' || c == '\r' || c == '\0';
}

/* The length of a line comment, with `quote` 0, or of a literal. A line's end ends either. */
static size_t length_within_line(const char *start, char quote) {
    const char *at = start + 1;
    while (!ends_line(*at) && *at != quote) {
        const bool is_escape = quote != '\0' && at[0] == '\\' && at[1] != '\0';
        at += (size_t)aiv_greater((int64_t)joint_length(at), is_escape ? 2 : 1);
    }
    return (size_t)(at - start) + !ends_line(*at);
}

static size_t length_until(const char *start, size_t skipped, const char *closing) {
    const char *end = strstr(start + skipped, closing);
    return end != NULL ? (size_t)(end - start) + strlen(closing) : strlen(start);
}

static size_t string_length(const char *text, const char *quote) {
    const size_t delimiter = strcspn(quote + 1, "()\\\" \t\r\n");
    if (quote == text || quote[-1] != 'R' || delimiter > MOST_RAW_DELIMITER ||
        quote[1 + delimiter] != '(') {
        return length_within_line(quote, '"');
    }
    char closing[MOST_RAW_DELIMITER + 3] = ")";
    memcpy(closing + 1, quote + 1, delimiter);
    closing[delimiter + 1] = '"';
    return length_until(quote, delimiter + 2, closing);
}

/* With the marks that separate a number's digits, which open no literal. */
static size_t word_length(const char *start) {
    const bool is_number = *start >= '0' && *start <= '9';
    const char *at = start;
    while (scan_is_word_character(*at) ||
           (is_number && *at == '\'' && scan_is_word_character(at[1]))) {
        at++;
    }
    return (size_t)(at - start);
}

static size_t ignored_length(const char *at) {
    if (at[0] == '/' && at[1] == '/') {
        return length_within_line(at, '\0');
    }
    return at[0] == '/' && at[1] == '*' ? length_until(at, 2, "*/") : joint_length(at);
}

typedef enum scan_state { LINE_START, AFTER_HASH, AFTER_INCLUDE, AFTER_TEST, IN_LINE } scan_state;

typedef struct scanner {
    aiv_arena *arena;
    const char *text;
    char *code;
    scanned_source result;
    scan_state state;
    aiv_location counted; /* the position of the offset below */
    size_t counted_bytes;
} scanner;

/* The length of the header's name at `at`, which is noted; 0 if there is none. */
static size_t take_name(scanner *s, size_t at) {
    const char *name = s->text + at;
    const size_t length = strcspn(name + 1, *name == '"' ? "\"\r\n" : ">\r\n");
    if (ends_line(name[1 + length]) || length == 0 || length > MOST_NAME_BYTES) {
        return 0;
    }
    s->counted = aiv_location_after(s->counted, s->text + s->counted_bytes, at - s->counted_bytes);
    s->counted_bytes = at;
    ARRAY_ADD(s->arena, &s->result.includes,
              (scanned_include){aiv_arena_copy(s->arena, name + 1, length), at, at + length + 2,
                                s->counted.line, *name == '"'});
    return length + 2;
}

static bool is_word(const char *at, size_t length, const char *word) {
    return length == strlen(word) && memcmp(at, word, length) == 0;
}

static scan_state state_after(scan_state state, const char *at, size_t length) {
    if (state == LINE_START && *at == '#') {
        return AFTER_HASH;
    }
    if (state == AFTER_HASH && is_word(at, length, "include")) {
        return AFTER_INCLUDE;
    }
    return is_word(at, length, "__has_include") || (state == AFTER_TEST && *at == '(') ? AFTER_TEST
                                                                                       : IN_LINE;
}

/* Returns the token's length. */
static size_t take_token(scanner *s, size_t at) {
    const char *token = s->text + at;
    const bool wants_name = s->state == AFTER_INCLUDE || s->state == AFTER_TEST;
    size_t length = wants_name && (*token == '"' || *token == '<') ? take_name(s, at) : 0;
    s->result.has_computed_include |= s->state == AFTER_INCLUDE && length == 0;
    if (length == 0 && (*token == '"' || *token == '\'')) {
        length = *token == '"' ? string_length(s->text, token) : length_within_line(token, '\'');
    }
    if (length > 0) {
        memset(s->code + at, ' ', length);
    } else {
        length = (size_t)aiv_greater((int64_t)word_length(token), 1);
    }
    s->state = state_after(s->state, token, length);
    return length;
}

scanned_source scan_source(aiv_arena *arena, const char *text, size_t size) {
    scanner s = {.arena = arena, .text = text, .code = aiv_arena_copy(arena, text, size)};
    s.counted.line = 1;
    for (size_t at = 0, length = 0; at < size; at += length) {
        length = text[at] == '\0' ? 1 : ignored_length(text + at);
        if (length > 0) {
            memset(s.code + at, ' ', length);
        } else if (strchr(spaces, text[at]) != NULL) {
            s.state = ends_line(text[at]) ? LINE_START : s.state;
            length = 1;
        } else {
            length = take_token(&s, at);
        }
    }
    s.result.code = s.code;
    return s.result;
}

const char *scan_find_word(const char *code, const char *from, const char *word) {
    const size_t length = strlen(word);
    for (const char *at = from; length > 0 && (at = strstr(at, word)) != NULL; at++) {
        if ((at == code || !scan_is_word_character(at[-1])) &&
            !scan_is_word_character(at[length])) {
            return at;
        }
    }
    return NULL;
}

const char *scan_after_parentheses(const char *open) {
    int32_t depth = 0;
    for (size_t i = 0; *open == '(' && open[i] != '\0' && i < MOST_ARGUMENT_BYTES; i++) {
        depth += (open[i] == '(') - (open[i] == ')');
        if (depth == 0) {
            return open + i + 1;
        }
    }
    return NULL;
}

const char *scan_line_start(const char *code, const char *at) {
    while (at > code && !ends_line(at[-1])) {
        at--;
    }
    return at;
}

word_list scan_calls(aiv_arena *arena, const char *code, const char *name) {
    word_list calls = {0};
    for (const char *at = code; (at = scan_find_word(code, at, name)) != NULL;) {
        at = scan_skip_spaces(at + strlen(name));
        const char *after = scan_after_parentheses(at);
        if (after != NULL) {
            const char *start = scan_skip_spaces(at + 1);
            size_t length = (size_t)(after - 1 - start);
            while (length > 0 && strchr(spaces, start[length - 1]) != NULL) {
                length--;
            }
            list_add(arena, &calls, aiv_arena_copy(arena, start, length));
            at = after;
        }
    }
    return calls;
}

/* A body, an initialiser list or `= default` follows a function's parameters. */
static bool starts_definition(const char *after_name) {
    const char *at = scan_skip_spaces(after_name);
    if (*at == '<') {
        at += strcspn(at, "(;{");
    }
    const char *after = scan_after_parentheses(at);
    if (after == NULL) {
        return *at == '{' || *at == '[' || (at[0] == '=' && at[1] != '=');
    }
    for (at = scan_skip_spaces(after); scan_is_word_character(*at);) {
        at = scan_skip_spaces(at + word_length(at));
    }
    return *at == '{' || *at == ':' || *at == '=' || text_starts_with(at, "->");
}

bool scan_defines(const char *code, const char *name) {
    for (const char *at = code; (at = scan_find_word(code, at, name)) != NULL; at++) {
        /* A statement inside a function is indented; a variable's definition is not. */
        const bool is_variable = *scan_skip_spaces(at + strlen(name)) == ';' &&
                                 strchr(spaces, *scan_line_start(code, at)) == NULL;
        if (is_variable || starts_definition(at + strlen(name))) {
            return true;
        }
    }
    return false;
}

static bool follows(const char *code, const char *at, const char *token) {
    while (at > code && strchr(spaces, at[-1]) != NULL) {
        at--;
    }
    return (size_t)(at - code) >= strlen(token) && text_starts_with(at - strlen(token), token);
}

bool scan_defines_struct(const char *code, const char *name) {
    for (const char *at = code; (at = scan_find_word(code, at, name)) != NULL; at++) {
        const char next = *scan_skip_spaces(at + strlen(name));
        const bool has_keyword =
            follows(code, at, "struct") || follows(code, at, "class") || follows(code, at, ")");
        if ((has_keyword && (next == '{' || next == ':')) ||
            (next == '=' && follows(code, at, "using")) ||
            (next == ';' && follows(code, at, "}"))) {
            return true;
        }
    }
    return false;
}

const char *scan_function_name(aiv_arena *arena, const char *declaration) {
    const char *at = scan_find_word(declaration, declaration, "void");
    for (at = at != NULL ? at : ""; scan_is_word_character(*at);) {
        const size_t length = word_length(at);
        const char *next = scan_skip_spaces(at + length);
        if (*next == '(' && !text_starts_with(at, "__")) {
            return aiv_arena_copy(arena, at, length);
        }
        const char *after = scan_after_parentheses(next);
        at = after != NULL ? scan_skip_spaces(after) : next;
    }
    return "";
}
