/* Finding a kernel's entry, and the settings that it is compiled with. */
#ifndef AIV_HOST_TOOLCHAIN_ENTRY_H
#define AIV_HOST_TOOLCHAIN_ENTRY_H

#include "host/toolchain/build.h"

/* Adds "entry_file", "entry_function", "auto_sync", "mode_macro" and each "define" and "warning" to
 * the facts of a host half. */
bool entry_find(toolchain_build *build, word_list *facts, aiv_error *error);

#endif
