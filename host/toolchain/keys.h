/* The tiling keys that a kernel tests for, as numbers. */
#ifndef AIV_HOST_TOOLCHAIN_KEYS_H
#define AIV_HOST_TOOLCHAIN_KEYS_H

#include "host/toolchain/sources.h"

/* Pairs: a key in decimal, and its name or "". `preprocessed` adds the keys that macros test for.
 * One whose value is computed is left out. */
word_list keys_tested(aiv_arena *arena, const source_unit *unit, const char *preprocessed);

/* The vendor compiles a kernel for each key that the source tests for, and no other. False if the
 * source tests for none, or if one of its keys is computed. `code` is preprocessed. */
bool keys_lack(aiv_arena *arena, const char *code, uint64_t key);

#endif
