/* A few lines of the user's source, around one that a report names. */
#include "host/base/input.h"
#include "host/report/html/html.h"

#include <string.h>

enum { LINES_AROUND = 2, MOST_LINE_BYTES = 240 };

static const char *line_text(aiv_arena *arena, const char *start) {
    const size_t length = strcspn(start, "\r\n");
    char *text = aiv_arena_copy(arena, start, length < MOST_LINE_BYTES ? length : MOST_LINE_BYTES);
    for (char *tab = text; (tab = strchr(tab, '\t')) != NULL;) {
        *tab = ' ';
    }
    return aiv_arena_printf(arena, "%s%s", aiv_as_utf8(arena, text),
                            length > MOST_LINE_BYTES ? "..." : "");
}

/* NULL if the text has no such line. */
static const char *start_of_line(const char *text, int64_t line) {
    for (; text != NULL && line > 1; line--) {
        text = strchr(text, '\n');
        text = text != NULL ? text + 1 : NULL;
    }
    return text != NULL && *text != '\0' ? text : NULL;
}

void html_excerpt(FILE *stream, aiv_source_line at) {
    aiv_arena arena = {0};
    aiv_error ignored;
    aiv_text text;
    if (at.line > 0 && aiv_check_regular_file(at.file, &ignored) &&
        aiv_text_read(&arena, at.file, &text, &ignored) &&
        start_of_line(text.bytes, at.line) != NULL) {
        int64_t line = aiv_greater(at.line - LINES_AROUND, 1);
        html_printf(stream, "<div class=\"source\">");
        for (const char *start = start_of_line(text.bytes, line);
             start != NULL && line - LINES_AROUND <= at.line;
             start = start_of_line(start, 2), line++) {
            html_printf(stream, "<div class=\"%s\"><i>%jd</i><code>%s</code></div>",
                        line == at.line ? "here" : "", (intmax_t)line, line_text(&arena, start));
        }
        html_printf(stream, "</div>\n");
    }
    aiv_arena_clear(&arena);
}
