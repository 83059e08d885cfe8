#include "host/toolchain/keys.h"

#include "host/toolchain/survey.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { MOST_ALIASES = 4 };

/* The name or number at `at`, in any parentheses, if one of `ends` follows it; else NULL. */
static const char *lone_word(aiv_arena *arena, const char *at, const char *ends) {
    size_t length = 0;
    at += strspn(at, " \t(");
    while (scan_is_word_character(at[length])) {
        length++;
    }
    const char *spaces = strchr(ends, '\n') != NULL ? " \t" : " \t\n";
    const bool is_alone = length > 0 && strchr(ends, at[length + strspn(at + length, spaces)]);
    return is_alone ? aiv_arena_copy(arena, at, length) : NULL;
}

/* The word that `#define name` or `name =` gives. */
static const char *definition_in(aiv_arena *arena, const char *code, const char *name) {
    for (const char *at = code; (at = scan_find_word(code, at, name)) != NULL; at++) {
        const char *line = scan_skip_spaces(scan_line_start(code, at));
        const char *next = at + strlen(name) + strspn(at + strlen(name), " \t");
        if (*line == '#' && text_starts_with(scan_skip_spaces(line + 1), "define") &&
            scan_skip_spaces(scan_skip_spaces(line + 1) + strlen("define")) == at) {
            return lone_word(arena, next, ")\r\n");
        }
        if (next[0] == '=' && next[1] != '=') {
            return lone_word(arena, next + 1, ");,}\r\n");
        }
    }
    return NULL;
}

static void add_key(aiv_arena *arena, const source_unit *unit, const char *spelling,
                    word_list *keys) {
    const char *word = spelling;
    for (int step = 0; step < MOST_ALIASES && word != NULL && !isdigit((unsigned char)*word);
         step++) {
        const char *name = word;
        word = NULL;
        for (size_t i = 0; i < unit->files.count && word == NULL; i++) {
            word = definition_in(arena, unit->files.items[i]->scanned.code, name);
        }
    }
    if (word != NULL && isdigit((unsigned char)*word)) {
        pairs_add(arena, keys, aiv_arena_printf(arena, "%ju", strtoumax(word, NULL, 0)),
                  word == spelling ? "" : spelling);
    }
}

/* Moves `at` past the next use of `variable`, or returns false. `word` is what it is compared
 * with, if that is one word before one of `ends`; else NULL. */
static bool next_test(aiv_arena *arena, const char **at, const char *variable, const char *ends,
                      const char **word) {
    const char *found = strstr(*at, variable);
    if (found == NULL) {
        return false;
    }
    found += strlen(variable);
    *at = found + strspn(found, ") \n");
    *word = text_starts_with(*at, "==") ? lone_word(arena, *at + strspn(*at, "=( \n"), ends) : NULL;
    return true;
}

word_list keys_tested(aiv_arena *arena, const source_unit *unit, const char *preprocessed) {
    word_list spellings = survey_keys(arena, unit);
    const char *word = NULL;
    for (const char *at = preprocessed; next_test(arena, &at, "g_tilingKey", ")&|\n", &word);) {
        if (word != NULL) {
            list_add_new(arena, &spellings, word);
        }
    }
    word_list keys = {0};
    for (size_t i = 0; i < spellings.count; i++) {
        add_key(arena, unit, spellings.items[i], &keys);
    }
    return keys;
}

/* Whether `word` is that number, or a name that any of its definitions may give that value. */
static bool may_equal(aiv_arena *arena, const char *code, const char *word, uint64_t key) {
    if (isdigit((unsigned char)*word)) {
        char *end = NULL;
        return strtoumax(word, &end, 0) == key || end[strspn(end, "uUlL")] != '\0';
    }
    bool is_defined = false;
    for (const char *at = code; (at = scan_find_word(code, at, word)) != NULL; at++) {
        const char *next = scan_skip_spaces(at + strlen(word));
        if (next[0] == '=' && next[1] != '=') {
            const char *value = lone_word(arena, next + 1, ";");
            if (value == NULL || !isdigit((unsigned char)*value) ||
                may_equal(arena, code, value, key)) {
                return true;
            }
            is_defined = true;
        }
    }
    return !is_defined;
}

bool keys_lack(aiv_arena *arena, const char *code, uint64_t key) {
    static const char variable[] = "<uint64_t>(::g_tilingKey)"; /* in TILING_KEY_VAR */
    bool has_test = false;
    const char *word = NULL;
    for (const char *at = code; next_test(arena, &at, variable, ")", &word); has_test = true) {
        if (word == NULL || may_equal(arena, code, word, key)) {
            return false;
        }
    }
    return has_test;
}
