/* Reading C++ text without a compiler. Conditions are not evaluated, so every branch counts. */
#ifndef AIV_HOST_TOOLCHAIN_SCAN_H
#define AIV_HOST_TOOLCHAIN_SCAN_H

#include "host/toolchain/collections.h"

/* A header's name, after #include or in __has_include. */
typedef struct scanned_include {
    const char *name;
    size_t start, end; /* of the name with its quotes or brackets */
    int32_t line;
    bool is_quoted;
} scanned_include;

typedef struct scanned_source {
    /* The text at the same offsets, with comments, literals and joined line ends made spaces. */
    const char *code;
    ARRAY_OF(scanned_include) includes;
    bool has_computed_include; /* #include MACRO */
} scanned_source;

/* `text` has a terminator after its `size` bytes. */
scanned_source scan_source(aiv_arena *arena, const char *text, size_t size);

bool scan_is_word_character(char c);
const char *scan_skip_spaces(const char *at);
/* The next `word` at or after `from` that is no part of a longer one; NULL if there is none. */
const char *scan_find_word(const char *code, const char *from, const char *word);
/* The character after the parenthesis that closes the one at `open`; NULL if none does. */
const char *scan_after_parentheses(const char *open);
/* The start of the line that holds `at`. */
const char *scan_line_start(const char *code, const char *at);
/* The text between the parentheses of each `name(...)`, without spaces at its ends. */
word_list scan_calls(aiv_arena *arena, const char *code, const char *name);
/* Whether the code seems to define a function or a variable with this unqualified name. */
bool scan_defines(const char *code, const char *name);
/* The name of the void function whose declaration goes on from here; "" if none does. */
const char *scan_function_name(aiv_arena *arena, const char *declaration);
/* Whether it defines a struct or a class with this name. */
bool scan_defines_struct(const char *code, const char *name);

#endif
