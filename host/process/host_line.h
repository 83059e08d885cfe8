/* Where a user's code was when a signal stopped it. */
#ifndef AIV_HOST_PROCESS_HOST_LINE_H
#define AIV_HOST_PROCESS_HOST_LINE_H

#include <stddef.h>

/* Writes the "file:line" of the innermost call on this thread's stack that lies in a loaded library
 * with line tables, or nothing. It allocates, so in a signal handler it may hang: call it last. */
void host_line_find(char *text, size_t size);

#endif
