#include "host/toolchain/cmake.h"

#include "host/toolchain/scan.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { MOST_EXPANDED_BYTES = 16 << 20, MOST_DEPTH = 64 };

typedef enum truth { IS_FALSE, IS_TRUE, IS_UNKNOWN } truth;

typedef struct reader {
    aiv_arena *arena;
    cmake_script *script;
    const char *at;
    bool saw_unknown; /* the last command used a variable that is not set */
    size_t depth;
    struct {
        bool is_skipped, is_settled; /* settled: an earlier branch was surely taken */
    } branches[MOST_DEPTH + 1];
} reader;

void cmake_set(aiv_arena *arena, cmake_script *script, const char *name, const char *value) {
    script->expanded_bytes += strlen(value);
    map_put(arena, &script->variables, name, aiv_arena_copy(arena, value, strlen(value)));
}

/* Passes [[...]] or [=[...]=], and gives what it holds; NULL if none starts here. */
static const char *take_bracket(reader *r) {
    const size_t level = r->at[0] == '[' ? strspn(r->at + 1, "=") : 0;
    if (r->at[0] != '[' || r->at[level + 1] != '[') {
        return NULL;
    }
    char *closing = aiv_arena_copy(r->arena, r->at, level + 2);
    closing[0] = closing[level + 1] = ']';
    const char *start = r->at + level + 2;
    const char *end = strstr(start, closing);
    const size_t length = end != NULL ? (size_t)(end - start) : strlen(start);
    r->at = start + length + (end != NULL ? level + 2 : 0);
    return aiv_arena_copy(r->arena, start, length);
}

static void skip_blanks(reader *r) {
    while (*(r->at = scan_skip_spaces(r->at)) == '#') {
        r->at++;
        if (take_bracket(r) == NULL) {
            r->at += strcspn(r->at, "\r\n");
        }
    }
}

/* Reads up to one of `ends`, expanding variables. */
static const char *take_text(reader *r, const char *ends, int32_t depth) {
    text_buffer text = {0};
    while (strchr(ends, *r->at) == NULL && r->script->expanded_bytes <= MOST_EXPANDED_BYTES) {
        if (r->at[0] == '$' && r->at[1] == '{' && depth < MOST_DEPTH) {
            r->at += 2;
            const char *value = map_get(&r->script->variables, take_text(r, "}\n", depth + 1));
            r->at += *r->at == '}';
            r->saw_unknown |= value == NULL;
            r->script->expanded_bytes += value != NULL ? strlen(value) : 0;
            text_add(r->arena, &text, "%s", value != NULL ? value : "");
        } else {
            r->at += r->at[0] == '\\' && r->at[1] != '\0';
            text_add_bytes(r->arena, &text, r->at++, 1);
        }
    }
    return text_of(text);
}

static void take_argument(reader *r, word_list *arguments) {
    const char *bracket = take_bracket(r);
    if (bracket != NULL) {
        list_add(r->arena, arguments, bracket);
        return;
    }
    const bool is_quoted = *r->at == '"';
    r->at += is_quoted;
    const char *text = take_text(r, is_quoted ? "\"" : " \t\r\n\v\f()#", 0);
    r->at += is_quoted && *r->at == '"';
    /* An empty entry keeps its place, since some lists are parallel. */
    const word_list parts = list_of_parts(r->arena, text, strlen(text) + (is_quoted || *text), ';');
    list_add_all(r->arena, arguments, parts.items, parts.count);
}

static word_list take_arguments(reader *r) {
    word_list arguments = {0};
    size_t depth = 0;
    r->saw_unknown = false;
    do {
        if (*r->at == '(' || *r->at == ')') {
            depth = *r->at++ == '(' ? depth + 1 : depth - 1;
        } else {
            take_argument(r, &arguments);
        }
        skip_blanks(r);
    } while (depth > 0 && *r->at != '\0' && r->script->expanded_bytes <= MOST_EXPANDED_BYTES);
    return arguments;
}

/* Decides `A STREQUAL B` and `A IN_LIST B`, with or without NOT. */
static truth decide(reader *r, word_list words) {
    const size_t first = words.count > 0 && strcmp(words.items[0], "NOT") == 0;
    if (r->saw_unknown || words.count != first + 3) {
        return IS_UNKNOWN;
    }
    const char *left = map_get(&r->script->variables, words.items[first]);
    const char *right = map_get(&r->script->variables, words.items[first + 2]);
    const char *test = words.items[first + 1];
    left = left != NULL ? left : words.items[first];
    /* An unknown name in capitals is likely a variable of a file above. */
    if (isupper((unsigned char)left[0])) {
        return IS_UNKNOWN;
    }
    bool holds = false;
    if (strcmp(test, "STREQUAL") == 0) {
        holds = strcmp(left, right != NULL ? right : words.items[first + 2]) == 0;
    } else if (strcmp(test, "IN_LIST") == 0 && right != NULL) {
        r->script->expanded_bytes += strlen(right);
        holds = list_has(list_of_parts(r->arena, right, strlen(right), ';'), left);
    } else {
        return IS_UNKNOWN;
    }
    return holds != (first == 1) ? IS_TRUE : IS_FALSE;
}

/* Whether the command was one of those that make branches. */
static bool follow_branch(reader *r, const cmake_command *command) {
    const bool is_if = strcmp(command->name, "if") == 0;
    const bool is_else = strcmp(command->name, "else") == 0;
    if (strcmp(command->name, "endif") == 0) {
        r->depth -= r->depth > 0;
        return true;
    }
    if (!is_if && !is_else && strcmp(command->name, "elseif") != 0) {
        return false;
    }
    r->depth += is_if;
    if (r->depth > 0 && r->depth <= MOST_DEPTH) {
        const truth condition = is_else ? IS_TRUE : decide(r, command->arguments);
        const bool was_settled =
            is_if ? r->branches[r->depth - 1].is_skipped : r->branches[r->depth].is_settled;
        r->branches[r->depth].is_skipped = was_settled || condition == IS_FALSE;
        r->branches[r->depth].is_settled = was_settled || condition == IS_TRUE;
    }
    return true;
}

static void follow_assignment(reader *r, const cmake_command *command) {
    const word_list words = command->arguments;
    const bool appends = strcmp(command->name, "list") == 0 && words.count > 1 &&
                         strcmp(words.items[0], "APPEND") == 0;
    if (!appends && (strcmp(command->name, "set") != 0 || words.count == 0)) {
        return;
    }
    const char *name = words.items[appends];
    const char *old = appends ? map_get(&r->script->variables, name) : NULL;
    word_list values = {0};
    if (old != NULL && old[0] != '\0') {
        list_add(r->arena, &values, old);
    }
    for (size_t i = 1U + appends; i < words.count && strcmp(words.items[i], "CACHE") != 0 &&
                                  strcmp(words.items[i], "PARENT_SCOPE") != 0;
         i++) {
        list_add(r->arena, &values, words.items[i]);
    }
    cmake_set(r->arena, r->script, name, list_joined(r->arena, values, ";"));
}

bool cmake_read(aiv_arena *arena, cmake_script *script, const char *text) {
    reader r = {.arena = arena, .script = script, .at = text};
    for (skip_blanks(&r); *r.at != '\0' && script->expanded_bytes <= MOST_EXPANDED_BYTES;
         skip_blanks(&r)) {
        size_t length = 0;
        while (scan_is_word_character(r.at[length])) {
            length++;
        }
        char *name = aiv_arena_copy(arena, r.at, length);
        for (size_t i = 0; i < length; i++) {
            name[i] = (char)tolower((unsigned char)name[i]);
        }
        r.at = scan_skip_spaces(r.at + (length > 0 ? length : 1));
        if (length == 0 || *r.at != '(') {
            continue;
        }
        const cmake_command command = {name, take_arguments(&r)};
        if (!follow_branch(&r, &command) &&
            !r.branches[r.depth < MOST_DEPTH ? r.depth : MOST_DEPTH].is_skipped) {
            follow_assignment(&r, &command);
            ARRAY_ADD(arena, &script->commands, command);
        }
    }
    return script->expanded_bytes <= MOST_EXPANDED_BYTES;
}

word_list cmake_values(aiv_arena *arena, const cmake_command *command, const char *keyword,
                       const char *keywords) {
    word_list known = {0};
    word_list values = {0};
    list_add_split(arena, &known, keywords);
    bool is_inside = false;
    for (size_t i = 0; i < command->arguments.count; i++) {
        const char *word = command->arguments.items[i];
        if (list_has(known, word)) {
            is_inside = strcmp(word, keyword) == 0;
        } else if (is_inside) {
            list_add(arena, &values, word);
        }
    }
    return values;
}

bool cmake_is_false(const char *word) {
    static const char *const words[] = {"", "0", "false", "off", "no", "n"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (strcasecmp(word, words[i]) == 0) {
            return true;
        }
    }
    return false;
}
