/* A Python process for one golden file. It stays up for as long as the cases name that file. */
#ifndef AIV_HOST_PYTHON_SESSION_H
#define AIV_HOST_PYTHON_SESSION_H

#include "host/base/arena.h"

#include <jansson.h>

/* Start from zeros. */
typedef struct python_session {
    char *path; /* NULL while there is no process */
    int channel, output;
} python_session;

typedef struct python_call {
    const char *path;
    const json_t *request;
    int data;       /* shared memory with the inputs, to which the results are added */
    double seconds; /* not counting the start of Python and the import of PyTorch */
} python_call;

/* The answer, which the caller releases. Or NULL, and `failure` says what the golden did. */
json_t *python_session_call(python_session *session, aiv_arena *arena, python_call call,
                            const char **failure);
void python_session_close(python_session *session);

#endif
