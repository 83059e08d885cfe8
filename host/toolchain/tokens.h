/* Preprocessed C++ as tokens. Comments and directives are left out. */
#ifndef AIV_HOST_TOOLCHAIN_TOKENS_H
#define AIV_HOST_TOOLCHAIN_TOKENS_H

#include "host/toolchain/collections.h"

/* A name, a number, a literal, or one character of punctuation. */
typedef struct token {
    const char *text;
    size_t length;
} token;

typedef struct token_list {
    const char *text; /* all of it */
    token *items;
    size_t count;
} token_list;

/* Stands for no token. An index past either end is harmless in the calls below. */
#define NO_TOKEN SIZE_MAX

token_list tokens_of(aiv_arena *arena, const char *text, size_t size);

bool token_is(const token_list *tokens, size_t index, const char *text);
bool token_is_name(const token_list *tokens, size_t index);
/* Whether the tokens from `index` on are the characters of `text`, such as "::". */
bool tokens_spell(const token_list *tokens, size_t index, const char *text);

/* The bracket that pairs with this one: (), [] or {}. NO_TOKEN if there is none. */
size_t token_partner(const token_list *tokens, size_t index);

/* The tokens from `first` up to `end`, on one line. */
const char *tokens_text(aiv_arena *arena, const token_list *tokens, size_t first, size_t end);
/* Its file and line, by the preprocessor's line markers. */
aiv_location token_location(aiv_arena *arena, const token_list *tokens, size_t index);

#endif
