/* The link between `aivsim serve` and the Python module; python/aivsim/_server.py is its other end.
 *
 * Standard output is a socket, for requests and replies. Standard input is a pipe on which nothing
 * comes: when Python closes it, or dies, the server and its worker end, even in mid-run. */
#ifndef AIV_HOST_CLI_CHANNEL_H
#define AIV_HOST_CLI_CHANNEL_H

#include "host/base/notice.h"
#include "host/run/loan.h"

typedef enum request_kind {
    REQUEST_SIGNATURE, /* of the lent case's operator */
    REQUEST_CALL,      /* runs the lent case, and leaves its outputs in the second file */
    REQUEST_ADVICE,    /* on the lent cases */
    REQUEST_NAMES,     /* of the cases in the files on the command line */
    REQUEST_CASE       /* runs one of those */
} request_kind;

typedef struct channel_request {
    int64_t kind;
    int64_t text_at, text_bytes; /* of a loan */
    int64_t number;              /* of the case to run, or of lent cases */
    int64_t is_brief;  /* a call that passed gives only its outputs; advice has no probe */
    int64_t is_repeat; /* of a call whose answer had `wants_repeat`, with its inputs restored */
} channel_request;

typedef struct channel {
    int socket;
} channel;

/* Takes over both streams, and sends the engine's notices to Python too. */
bool channel_open(channel *self, aiv_error *error);
/* Takes over `answer`. */
void channel_answer(const channel *self, json_t *answer);

#endif
