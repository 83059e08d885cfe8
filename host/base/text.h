/* UTF-8, and text that must stay text. */
#ifndef AIV_BASE_TEXT_H
#define AIV_BASE_TEXT_H

#include "host/base/arena.h"

#include <stdbool.h>

bool aiv_is_utf8(const char *text);
/* A copy in which each byte that is not UTF-8 has become U+FFFD. */
const char *aiv_as_utf8(aiv_arena *arena, const char *text) __attribute__((returns_nonnull));

typedef struct aiv_character {
    size_t length;  /* at least 1 */
    bool valid;     /* as UTF-8 */
    bool printable; /* valid, and no control character or non-character */
} aiv_character;

/* The first character of a text that is not empty. */
aiv_character aiv_character_at(const char *text);

/* As one word of a shell command. */
const char *aiv_shell_word(aiv_arena *arena, const char *text);

typedef struct aiv_short_text {
    char text[40];
} aiv_short_text;

aiv_short_text aiv_size_text(double bytes);   /* "1.5 GiB" */
aiv_short_text aiv_time_text(double seconds); /* "12.3 ms" */

#endif
