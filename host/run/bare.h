/* A bare Ascend C kernel in a worker. A lent case has its source under `kernel`, and a launch:
 *
 *   function    the kernel; without it, the source is only built and described
 *   library     as the signature gave it
 *   blocks, ub_bytes, auto_sync
 *   arguments   for each parameter: {tensor: NAME}, {bytes: [...]}, {workspace: BYTES} or null;
 *               and for SIMT code, the bytes of a dim3 for the grid and one for the block
 *
 * The tensors are the case's inputs and outputs, by name. An input with `is_writable: true` beside
 * its `tensor` is changed where it was lent. */
#ifndef AIV_HOST_RUN_BARE_H
#define AIV_HOST_RUN_BARE_H

#include "host/run/folder.h"
#include "host/toolchain/bare.h"

#include <jansson.h>

/* The build and the loaded library are kept in `folder`. */
typedef struct bare_request {
    run_folder *folder;
    aiv_case *c;
    const json_t *launch;
    const char *key; /* equal for cases that name the same sources */
    bool is_checked;
} bare_request;

/* Both build and load the source, and give NULL and an error if that fails. */
const op_definition *bare_load(const bare_request *request, aiv_error *error);
const char *bare_signature(const bare_request *request, aiv_error *error);

#endif
