/* Correctly rounded results from MPFR. Nothing here uses the library's decoding or rounding. */
#ifndef UT_NUMERICS_ORACLE_H
#define UT_NUMERICS_ORACLE_H

#include "aivsim/types.h"

#include <mpfr.h>

/* Enough bits to round any result of one or two float32 operands as if it were exact. */
enum { ORACLE_BITS = 128 };

void oracle_decode(mpfr_t value, aiv_dtype dtype, uint64_t bits);

/* The bits of `value` rounded to `dtype`, with the device's NaN and saturating integers. */
uint64_t oracle_encode(aiv_dtype dtype, const mpfr_t value, aiv_round_mode mode);

/* Rounds `value` to a whole number. */
void oracle_round_to_whole(mpfr_t value, aiv_round_mode mode);

/* The function rounded to nearest, with subnormals kept. `inexact` may be NULL. */
uint64_t oracle_math(aiv_math math, aiv_dtype dtype, uint64_t a, uint64_t b, bool *inexact);

#endif
