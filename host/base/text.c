#include "host/base/text.h"

#include <stdio.h>
#include <string.h>
#include <unistr.h>

bool aiv_is_utf8(const char *text) {
    return u8_check((const uint8_t *)text, strlen(text)) == NULL;
}

aiv_character aiv_character_at(const char *text) {
    ucs4_t code = 0;
    const int length = u8_strmbtouc(&code, (const uint8_t *)text);
    if (length <= 0) {
        return (aiv_character){.length = 1};
    }
    const bool is_control = code < ' ' || (code >= 0x7F && code < 0xA0);
    return (aiv_character){(size_t)length, true, !is_control && code != 0xFFFE && code != 0xFFFF};
}

const char *aiv_as_utf8(aiv_arena *arena, const char *text) {
    static const char replacement[] = "\uFFFD";
    if (aiv_is_utf8(text)) {
        return aiv_arena_copy(arena, text, strlen(text));
    }
    char *copy = AIV_NEW(arena, char, strlen(replacement) * strlen(text) + 1);
    for (char *end = copy; *text != '\0';) {
        const aiv_character next = aiv_character_at(text);
        end = next.valid ? mempcpy(end, text, next.length) : stpcpy(end, replacement);
        text += next.length;
    }
    return copy;
}

static bool is_printable(const char *text) {
    while (*text != '\0' && aiv_character_at(text).printable) {
        text += aiv_character_at(text).length;
    }
    return *text == '\0';
}

const char *aiv_shell_word(aiv_arena *arena, const char *text) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./:,@%";
    if (text[0] != '\0' && text[strspn(text, plain)] == '\0') {
        return text;
    }
    const bool needs_escapes = !is_printable(text);
    char *word = AIV_NEW(arena, char, strlen("\\xNN") * strlen(text) + sizeof "$''");
    char *end = stpcpy(word, needs_escapes ? "$'" : "'");
    while (*text != '\0') {
        const aiv_character next = aiv_character_at(text);
        if (*text == '\'' && !needs_escapes) {
            end = stpcpy(end, "'\\'");
        } else if (needs_escapes && (*text == '\'' || *text == '\\')) {
            *end++ = '\\';
        }
        for (size_t i = 0; i < next.length; i++, text++) {
            end += snprintf(end, sizeof "\\xNN", next.printable ? "%c" : "\\x%02x",
                            (unsigned char)*text);
        }
    }
    *end = '\'';
    return word;
}

aiv_short_text aiv_size_text(double bytes) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < sizeof units / sizeof units[0]; unit++) {
        bytes /= 1024;
    }
    aiv_short_text size;
    (void)snprintf(size.text, sizeof size.text, "%.4g %s", bytes, units[unit]);
    return size;
}

aiv_short_text aiv_time_text(double seconds) {
    static const char *const units[] = {"s", "ms", "us"};
    size_t unit = 0;
    for (; seconds < 0.9995 && unit + 1 < sizeof units / sizeof units[0]; unit++) {
        seconds *= 1000;
    }
    aiv_short_text time;
    (void)snprintf(time.text, sizeof time.text, seconds < 999 ? "%.3g %s" : "%.0f %s", seconds,
                   units[unit]);
    return time;
}
