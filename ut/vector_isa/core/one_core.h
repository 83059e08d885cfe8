/* Runs a kernel on one core, without auto-sync, over a GM tensor that has an address. */
#ifndef UT_CORE_ONE_CORE_H
#define UT_CORE_ONE_CORE_H

#include "aivsim/aivsim.h"

enum { GM_FLOATS = 64 };

typedef struct one_core {
    aiv_global gm; /* holds 0, 1, 2, ... */
    float *address;
    int variant;
} one_core;

typedef void one_core_kernel(aiv_core *core, const one_core *with);

typedef struct one_core_result {
    char kinds[128]; /* of the findings, with a space between them */
    float gm[GM_FLOATS];
} one_core_result;

one_core_result run_one_core(const char *device, one_core_kernel *kernel, int variant);

#define EXPECT_KINDS(device, kernel, variant, expected)                                          \
    cr_expect_str_eq(run_one_core(device, kernel, variant).kinds, expected, "%s %d on %s: '%s'", \
                     #kernel, variant, device, run_one_core(device, kernel, variant).kinds)

#endif
