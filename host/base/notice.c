#include "host/base/notice.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static aiv_listener current;

aiv_listener aiv_listen(aiv_listener listener) {
    const aiv_listener previous = current;
    current = listener;
    return previous;
}

void aiv_notice_bytes(const char *bytes, size_t size) {
    if (current.output != NULL && size > 0) {
        current.output(current.context, bytes, size);
    }
}

void aiv_notice(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length >= 0) {
        aiv_notice_bytes(text, (size_t)length);
        free(text);
    }
}

void aiv_notice_progress(const char *text) {
    if (current.progress != NULL) {
        current.progress(current.context, text);
    }
}
