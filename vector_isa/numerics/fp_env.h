/* Results must not depend on the caller's rounding mode or flush bits, which loading a -ffast-math
 * library changes. Every thread that computes brackets its work with these two. */
#ifndef AIV_NUMERICS_FP_ENV_H
#define AIV_NUMERICS_FP_ENV_H

#include <fenv.h>

static inline fenv_t aiv_fp_env_enter(void) {
    fenv_t callers;
    (void)fegetenv(&callers);
    (void)fesetenv(FE_DFL_ENV);
    return callers;
}

static inline void aiv_fp_env_leave(const fenv_t *callers) {
    (void)fesetenv(callers);
}

#endif
