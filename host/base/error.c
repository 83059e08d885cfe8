#include "host/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Ends a message that was cut short with dots, between two characters. */
static void mark_cut(aiv_error *error) {
    size_t end = sizeof error->message - sizeof "...";
    while (end > 0 && ((unsigned char)error->message[end] & 0xC0U) == 0x80U) {
        --end;
    }
    memcpy(error->message + end, "...", sizeof "...");
}

static void append(aiv_error *error, const char *format, va_list arguments) AIV_PRINTF_LIKE(2, 0);

static void append(aiv_error *error, const char *format, va_list arguments) {
    const size_t used = strlen(error->message);
    const size_t room = sizeof error->message - used;
    if ((size_t)vsnprintf(error->message + used, room, format, arguments) >= room) {
        mark_cut(error);
    }
}

void aiv_error_append(aiv_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(error, format, arguments);
    va_end(arguments);
}

void aiv_error_set(aiv_error *error, aiv_location at, const char *format, ...) {
    error->message[0] = '\0';
    if (at.file != NULL && at.line > 0) {
        aiv_error_append(error, "%s:%d:%d: ", at.file, at.line, at.column);
    } else if (at.file != NULL) {
        aiv_error_append(error, "%s: ", at.file);
    }
    error->cause_at = strlen(error->message);

    va_list arguments;
    va_start(arguments, format);
    append(error, format, arguments);
    va_end(arguments);
}

bool aiv_error_wrap(aiv_error *error, aiv_location at) {
    const aiv_error inner = *error;
    return aiv_fail(error, at, "%s", inner.message);
}
