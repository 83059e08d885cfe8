#include "host/report/advice/page.h"

#include "host/report/escape.h"

#include <string.h>

enum { WIDTH = 100 };

void page_line(const page *p, const char *text) {
    escape_printf(p->stream, "%s", text);
    (void)fputc('\n', p->stream);
}

void page_paragraph(page *p, int indent, int hang, const char *text) {
    while (*text != '\0') {
        size_t length = strlen(text);
        if (length > (size_t)(WIDTH - indent)) {
            const char *space = memrchr(text, ' ', (size_t)(WIDTH - indent) + 1);
            length = space != NULL ? (size_t)(space - text) : strcspn(text, " ");
        }
        page_line(p, PAGE_TEXT(p, "%*s%.*s", indent, "", (int)length, text));
        text += length + strspn(text + length, " ");
        indent = hang;
    }
}
