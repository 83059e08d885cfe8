/* What an operator folder's own build files say, for the build's chip. */
#ifndef AIV_HOST_TOOLCHAIN_SETTINGS_H
#define AIV_HOST_TOOLCHAIN_SETTINGS_H

#include "host/toolchain/build.h"
#include "host/toolchain/cmake.h"

typedef struct folder_settings {
    cmake_script script;
    const char *too_large;     /* a CMakeLists.txt that is past the limit, or NULL */
    bool is_module;            /* it has the layout of an ops repository, and not of msopgen */
    const char *tiling_folder; /* in op_host; "" for none, NULL if the files do not say */
    word_list dependencies;    /* names of other operator folders */
} folder_settings;

const folder_settings *settings_of(toolchain_build *build, const char *folder);
bool settings_start_project(toolchain_build *build, const char *folder);

typedef struct kernel_settings {
    const char *source, *source_folder; /* in op_kernel; NULL if the files do not say */
    bool auto_sync;
    word_list options; /* for the vendor's compiler */
    const char *impl_mode;
} kernel_settings;

/* From the folder's CMake files, and then from its repository's ascendc_config.json. */
bool settings_for_kernel(toolchain_build *build, const char *type, kernel_settings *settings,
                         aiv_error *error);

/* Whether two names are equal but for letter case and underscores: RowSoftmax and row_softmax. */
bool names_match(const char *a, const char *b);

#endif
