/* What the parts of the toolchain share while they build one folder for one chip. */
#ifndef AIV_HOST_TOOLCHAIN_BUILD_H
#define AIV_HOST_TOOLCHAIN_BUILD_H

#include "host/toolchain/cache.h"
#include "host/toolchain/toolchain.h"

typedef enum build_side { BUILD_HOST, BUILD_DEVICE, BUILD_SIDES } build_side;

typedef enum compile_mode { COMPILE_HOST, COMPILE_KERNEL, COMPILE_KERNEL_CHECKED } compile_mode;

typedef struct build_chip {
    const char *name;       /* "ascend950" */
    const char *subfolder;  /* where sources for this chip alone are kept: "arch35" */
    const char *arch_macro; /* the value of __NPU_ARCH__ */
} build_chip;

/* The list ends with a NULL name. */
extern const build_chip build_chips[];

typedef struct toolchain_build {
    aiv_arena *arena;
    toolchain_request request;
    const build_chip *chip;
    const char *folder;                 /* this and the next three are real, absolute paths */
    word_list search, include, sources; /* those of the request */
    file_view files;
    build_cache cache;
    const char *request_key; /* the hash of all that was asked, and of the environment */

    /* These are filled when they are first needed, which a warm cache spares. */
    struct tree_index *trees;
    struct build_compiler *compiler;
    struct struct_index *structs;
    word_map settings;                  /* by folder */
    word_map source_files[BUILD_SIDES]; /* by path */
    word_list include_problems;         /* messages, for a compiler that reaches such a line */
    const char *work;                   /* for temporary files */
    word_list notes;                    /* the choices made since the last record */

    cache_record host;       /* the host library, and the facts of its operator */
    word_map kernels;        /* the records of those that were asked for */
    word_map failed_kernels; /* and the errors of those that did not build */
    word_map outlines;       /* by the path of a kernel */
} toolchain_build;

/* A choice, which --verbose shows now, and again whenever the cache gives its result. */
void build_note(toolchain_build *build, const char *format, ...) AIV_PRINTF_LIKE(2, 3);

/* The folder for temporary files; NULL, and an error, if it cannot be made. */
const char *build_work_folder(toolchain_build *build, aiv_error *error);
/* Writes a file there, and returns its path. */
const char *build_write(toolchain_build *build, const char *name, const char *bytes, size_t size,
                        aiv_error *error);

/* The result of a whole job, such as the host half, if nothing that it looked at has changed. */
bool build_recall(toolchain_build *build, const char *key, cache_record *result);
/* Ends a job, and keeps its result if it `is_built`, which it returns. */
bool build_finish(toolchain_build *build, const char *key, cache_record *result, bool is_built);

/* A file or folder that is installed with the program: "include", "lib/aivsim". */
const char *installed_path(aiv_arena *arena, const char *name);

#endif
