/* The run's one Python process, which any worker may start, and which ends with the last of them.
 * Its other side is aivsim_server.py. */
#ifndef AIV_HOST_PYTHON_SERVER_H
#define AIV_HOST_PYTHON_SERVER_H

#include "host/base/arena.h"

/* Call it before forking, so that the workers share one server. It starts nothing yet. */
void python_share(void);

/* Asks for a process for the golden at `path`, which takes the two files as its channel and its
 * output. Returns NULL, or why not. */
const char *python_server_ask(aiv_arena *arena, const char *path, const int files[2]);
/* NULL while the server lives; else its last words. */
const char *python_server_failure(aiv_arena *arena);

/* Sends a text that is not empty, with two open files. */
bool python_send(int socket, const char *text, const int files[2]);

#endif
