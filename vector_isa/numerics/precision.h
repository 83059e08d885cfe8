/* Chip policy: which modes and casts exist, and what a mode comes down to. */
#ifndef AIV_NUMERICS_PRECISION_H
#define AIV_NUMERICS_PRECISION_H

#include "aivsim/types.h"

/* What the lane loops need to know of a site. */
typedef struct aiv_math_mode {
    bool flush;    /* subnormal inputs and outputs become signed zeros */
    bool exact;    /* a 0 ULP mode, which no error model touches */
    bool estimate; /* the 910B's 8-bit Reciprocal and Rsqrt */
    bool software; /* an FTZ_FALSE routine of the 950, which has its own NaN */
    aiv_error_model error_model;
    float div_threshold; /* the fitted Div rounds up from this fraction of an ULP: 0.5 to 1 */
    uint64_t seed;
} aiv_math_mode;

/* Whether the chip has this mode of this instruction for this type. */
bool aiv_algo_exists(aiv_arch arch, aiv_math math, aiv_dtype dtype, aiv_algo algo);

/* The mode with an FTZ in its name that `algo` acts as under --cce-ftz. On the 910B, INTRINSIC
 * acts as PRECISION_1ULP_FTZ_FALSE. */
aiv_algo aiv_algo_effective(aiv_arch arch, aiv_math math, aiv_dtype dtype, aiv_algo algo, bool ftz);

/* The four flags of an effective mode; the caller fills in the rest. */
aiv_math_mode aiv_math_mode_of(aiv_arch arch, aiv_math math, aiv_algo effective);

bool aiv_cast_exists(aiv_arch arch, aiv_dtype to, aiv_dtype from, aiv_round_mode mode);

/* Whether the chip has the Cast with any rounding mode. */
bool aiv_cast_has_modes(aiv_arch arch, aiv_dtype to, aiv_dtype from);

#endif
