/* Building the kernels of one source. Any host code in it is compiled, and then dropped. */
#ifndef AIV_HOST_TOOLCHAIN_BARE_H
#define AIV_HOST_TOOLCHAIN_BARE_H

#include "host/base/list.h"
#include "host/toolchain/collections.h"
#include "host/toolchain/toolchain.h"

/* The name of the exported array with the address of each kernel. */
#define BARE_FUNCTIONS "aiv_ascendc_bare_functions"

typedef struct bare_library {
    const char *path;
    const char *identity;      /* changes with the sources */
    word_list kernels;         /* one for each entry of the module, with their namespaces */
    word_list cores_per_block; /* beside them, as a digit */
    word_list threads;         /* beside them: "" unless the kernel is SIMT code */
    word_list templates;       /* the kernels that need template arguments */
    word_list files;           /* the source, and the user's headers */
} bare_library;

/* The source is the request's `entry_file`. The library has every kernel that is no template, or
 * only `entry_function`, such as "add<half>". NULL and an error if it cannot be built. */
const bare_library *bare_build(aiv_arena *arena, const toolchain_request *request, bool is_checked,
                               aiv_error *error);

typedef struct bare_parameter {
    const char *name; /* "" if it has none */
    bool is_pointer, is_const;
    toolchain_struct layout; /* of the value, or of what the pointer leads to */
} bare_parameter;

typedef AIV_LIST(bare_parameter) bare_parameters;

typedef struct bare_types {
    bare_parameters *kernels;           /* beside those of the library */
    AIV_LIST(toolchain_struct) structs; /* of the user's files, that could be tiling data */
} bare_types;

/* From the debug information. `functions` is the loaded library's array. */
bool bare_read_types(aiv_arena *arena, const bare_library *library, void *const *functions,
                     bare_types *types, aiv_error *error);

#endif
