#include "host/report/escape.h"
#include "host/report/html/html.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* `at` follows a percent sign. Returns what follows the conversion. */
static const char *convert(FILE *stream, const char *at, va_list *arguments) {
    int precision = 6;
    if (at[0] == '.') {
        precision = at[1] == '*' ? va_arg(*arguments, int) : (int)strtol(at + 1, NULL, 10);
        at += strspn(at, ".*0123456789");
    }
    switch (*at) {
    case 's':
        escape_xml(stream, va_arg(*arguments, const char *));
        break;
    case 'd':
        (void)fprintf(stream, "%d", va_arg(*arguments, int));
        break;
    case 'j':
        (void)fprintf(stream, "%jd", va_arg(*arguments, intmax_t));
        return at + 2;
    case 'f':
    case 'g':
        (void)fprintf(stream, *at == 'f' ? "%.*f" : "%.*g", precision,
                      result_shown(va_arg(*arguments, double)));
        break;
    default:
        (void)fputc('%', stream);
    }
    return at + 1;
}

void html_printf(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    while (*format != '\0') {
        const size_t length = strcspn(format, "%");
        (void)fwrite(format, 1, length, stream);
        format = format[length] == '%' ? convert(stream, format + length + 1, &arguments) : "";
    }
    va_end(arguments);
}

void html_place(FILE *stream, aiv_source_line at) {
    html_printf(stream, "%s", at.file);
    if (at.line > 0) {
        html_printf(stream, ":%d", (int)at.line);
    }
}

/* The name alone, if the file is in the same folder as `other`. */
static const char *name_beside(const char *file, const char *other) {
    const size_t length = (size_t)(basename(file) - file);
    const bool is_beside =
        length == (size_t)(basename(other) - other) && strncmp(file, other, length) == 0;
    return is_beside ? file + length : file;
}

void html_stack(FILE *stream, const result_stack *stack) {
    AIV_EACH(const aiv_frame, frame, *stack) {
        html_printf(stream,
                    frame == stack->items ? "<p><small>in <b>%s</b> at "
                                          : "<br>called from <b>%s</b> at ",
                    frame->function);
        const char *previous = frame == stack->items ? "" : frame[-1].at.file;
        html_place(stream,
                   (aiv_source_line){name_beside(frame->at.file, previous), frame->at.line});
    }
    if (stack->count > 0) {
        html_printf(stream, "</small></p>");
    }
}

void html_source(FILE *stream, aiv_source_line at, const result_stack *stack) {
    if (stack->count > 0) {
        html_stack(stream, stack);
    } else {
        html_place(stream, at);
    }
}

void html_tile(FILE *stream, const char *style, const char *figure, const char *caption) {
    html_printf(stream, "<div class=\"%s\"><b>%s</b> %s</div>\n", style, figure, caption);
}

void html_code(FILE *stream, const char *text) {
    if (text != NULL && text[0] != '\0') {
        html_printf(stream, "<pre>%s</pre>\n", text);
    }
}

aiv_short_text html_count_text(double count) {
    char digits[24];
    aiv_short_text grouped = {{0}};
    (void)snprintf(digits, sizeof digits, "%.0f", count);
    char *to = grouped.text;
    for (const char *from = digits; *from != '\0'; from++) {
        if (from > digits && strlen(from) % 3 == 0) {
            *to++ = ',';
        }
        *to++ = *from;
    }
    return grouped;
}

aiv_short_text html_ulp_text(double ulp) {
    aiv_short_text text = {"\u221E"};
    if (isfinite(ulp)) {
        (void)snprintf(text.text, sizeof text.text, ulp < 1e6 ? "%.0f" : "%.1e", ulp);
    }
    return text;
}
