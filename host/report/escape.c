#include "host/report/escape.h"

#include "host/base/arena.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct character {
    size_t length;  /* at least 1 */
    bool valid;     /* as UTF-8 */
    bool printable; /* valid, and no control character or non-character */
} character;

static character character_at(const char *text) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const character broken = {1, false, false};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        return (character){1, true, bytes[0] >= ' ' && bytes[0] != 0x7F};
    }
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return broken;
    }
    const size_t length = bytes[0] < 0xE0 ? 2 : (bytes[0] < 0xF0 ? 3 : 4);
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0U) != 0x80) {
            return broken;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    if (code < least[length] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
        return broken;
    }
    return (character){length, true, code >= 0xA0 && code != 0xFFFE && code != 0xFFFF};
}

/* Writes one character, as \xNN unless it is printable, and returns what follows it. */
static const char *put_visibly(FILE *stream, const char *at) {
    const character next = character_at(at);
    for (size_t i = 0; i < next.length; i++) {
        if (next.printable) {
            (void)fputc(at[i], stream);
        } else {
            (void)fprintf(stream, "\\x%02x", (unsigned char)at[i]);
        }
    }
    return at + next.length;
}

void escape_to_utf8(FILE *stream, const char *text) {
    while (*text != '\0') {
        const character next = character_at(text);
        (void)fwrite(next.valid ? text : "\xEF\xBF\xBD", 1, next.valid ? next.length : 3, stream);
        text += next.length;
    }
}

void escape_printf(FILE *stream, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    for (const char *at = aiv_allocated(length >= 0 ? text : NULL); *at != '\0';) {
        at = put_visibly(stream, at);
    }
    free(text);
}

void escape_lines(FILE *stream, const char *indent, const char *text) {
    while (*text != '\0') {
        const int length = (int)strcspn(text, "\n");
        escape_printf(stream, "%s%.*s", indent, length, text);
        (void)fputc('\n', stream);
        text += length + (text[length] == '\n' ? 1 : 0);
    }
}

void escape_xml(FILE *stream, const char *text) {
    static const char special[] = "&<>\"'\n\t";
    static const char *const entities[] = {"&amp;", "&lt;",  "&gt;", "&quot;",
                                           "&#39;", "&#10;", "&#9;"};
    while (*text != '\0') {
        const char *found = strchr(special, *text);
        if (found != NULL) {
            (void)fputs(entities[found - special], stream);
            text++;
        } else {
            text = put_visibly(stream, text);
        }
    }
}

static bool is_printable(const char *text) {
    while (*text != '\0' && character_at(text).printable) {
        text += character_at(text).length;
    }
    return *text == '\0';
}

void escape_shell(FILE *stream, const char *text) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./:,@%";
    if (text[0] != '\0' && text[strspn(text, plain)] == '\0') {
        (void)fputs(text, stream);
        return;
    }
    const bool needs_escapes = !is_printable(text);
    (void)fputs(needs_escapes ? "$'" : "'", stream);
    while (*text != '\0') {
        if (*text == '\'' && !needs_escapes) {
            (void)fputs("'\\'", stream);
        } else if (needs_escapes && (*text == '\'' || *text == '\\')) {
            (void)fputc('\\', stream);
        }
        text = put_visibly(stream, text);
    }
    (void)fputc('\'', stream);
}
