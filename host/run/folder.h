/* An Ascend C operator folder in a worker. It is built once, and loaded afresh for each case, so
 * that no case sees another's static variables. */
#ifndef AIV_HOST_RUN_FOLDER_H
#define AIV_HOST_RUN_FOLDER_H

#include "host/run/job.h"
#include "host/toolchain/toolchain.h"

typedef struct folder_library {
    void *handle; /* NULL while it is not loaded */
    const char *path;
} folder_library;

/* Start from zeros. */
typedef struct run_folder {
    aiv_arena arena;
    const char *key;                 /* of what was last built */
    toolchain_operator *built;       /* NULL if that failed, and `error` says why */
    const struct bare_library *bare; /* likewise, for a bare kernel */
    aiv_error error;
    folder_library host, kernel;
    bool is_covered;
    /* Of the loaded kernel, if it is covered; else NULL. */
    const toolchain_outline *outline;
    uint64_t tiling_key;
} run_folder;

/* The operator lasts as long as the case, and can be called until folder_unload. NULL and an error
 * if there is none. `key` is equal for cases that name the same sources. A TTK row for another
 * operator is skipped. */
const op_definition *folder_load(run_folder *folder, aiv_case *c, const char *key,
                                 const run_settings *settings, aiv_error *error);
/* The library's `symbol`, or NULL and an error. */
void *folder_open_library(folder_library *library, const char *path, const char *symbol,
                          aiv_error *error);
/* Whether the last build failed because the OpDef does not list the chip. */
bool folder_lacks_chip(const run_folder *folder);
/* False if a library cannot be unloaded, so that its static variables stay. */
bool folder_unload(run_folder *folder);
void folder_free(run_folder *folder);

#endif
