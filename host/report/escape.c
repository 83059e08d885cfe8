#include "host/report/escape.h"

#include "host/base/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* Writes one character, as \xNN unless it is printable, and returns what follows it. */
static const char *put_visibly(FILE *stream, const char *at) {
    const aiv_character next = aiv_character_at(at);
    for (size_t i = 0; i < next.length; i++) {
        if (next.printable) {
            (void)fputc(at[i], stream);
        } else {
            (void)fprintf(stream, "\\x%02x", (unsigned char)at[i]);
        }
    }
    return at + next.length;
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
