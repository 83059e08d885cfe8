/* Floats of 8 and 4 bits. aiv_encode and aiv_decode lead here. */
#ifndef AIV_NUMERICS_SMALL_FLOATS_H
#define AIV_NUMERICS_SMALL_FLOATS_H

#include "vector_isa/numerics/dtypes.h"

double aiv_decode_small(aiv_dtype dtype, uint8_t bits);

/* What is too large becomes infinity; in a type without that, NaN; in one with neither, the
 * greatest number. A type without NaN takes it as 0. */
uint8_t aiv_encode_small(aiv_dtype dtype, double value, aiv_round_mode mode);

/* CAST_HYBRID: the low bits of the source, a float32 or float16, decide which way it rounds. */
uint8_t aiv_encode_hybrid(aiv_dtype from, uint64_t bits);

/* The step from the magnitude of a finite `value` to the next number of the type. */
double aiv_small_step(aiv_dtype dtype, double value);

/* How many numbers of the type lie from zero up to a magnitude, which is not NaN. */
int aiv_small_rank(aiv_dtype dtype, uint8_t bits);

#endif
