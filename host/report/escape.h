/* Users' text, written so that it stays text wherever it lands. */
#ifndef AIV_HOST_REPORT_ESCAPE_H
#define AIV_HOST_REPORT_ESCAPE_H

#include "aivsim/api.h"

#include <stdio.h>

/* printf for a terminal or a log: control characters in the result, newlines too, become \xNN. */
void escape_printf(FILE *stream, const char *format, ...) AIV_PRINTF_LIKE(2, 3);
/* The same for several lines. Each is indented, and ends with a newline. */
void escape_lines(FILE *stream, const char *indent, const char *text);

/* For an element's content or a quoted attribute, in XML or HTML. */
void escape_xml(FILE *stream, const char *text);

#endif
