/* What a stream can show beyond plain text. */
#ifndef AIV_HOST_REPORT_TERMINAL_H
#define AIV_HOST_REPORT_TERMINAL_H

#include "host/base/notice.h"

#include <stdio.h>

/* Control sequences; each is "" where it is not to be used. */
typedef struct terminal {
    const char *erase_line;
    const char *green, *red, *yellow, *plain;
} terminal;

/* Nothing unless the stream is a terminal, and no colour under NO_COLOR. */
terminal terminal_of(FILE *stream);

/* Shows one line of text, cut to the terminal's width, until terminal_end_progress. */
void terminal_show_progress(FILE *stream, const char *text);
void terminal_end_progress(void);

/* Passes the engine's output to standard error, and adds its progress to the progress line. */
aiv_listener terminal_listener(void);

#endif
