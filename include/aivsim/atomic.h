/* The 950's scalar atomics on GM. They pass the scalar cache by. */
#ifndef AIVSIM_ATOMIC_H
#define AIVSIM_ATOMIC_H

#include "aivsim/core.h"

typedef enum aiv_scalar_atomic {
    AIV_SCALAR_ATOMIC_ADD,
    AIV_SCALAR_ATOMIC_MAX,
    AIV_SCALAR_ATOMIC_MIN,
    AIV_SCALAR_ATOMIC_EXCH,
    AIV_SCALAR_ATOMIC_CAS /* stores `bits` only where it finds `expected` */
} aiv_scalar_atomic;

/* Combines `bits` with the first element of `tensor`, and returns the bits that it held. */
AIV_API uint64_t aiv_atomic_fn(aiv_core *core, aiv_where where, aiv_scalar_atomic kind,
                               aiv_global tensor, uint64_t bits, uint64_t expected);

/* These load and store the first element of an integer tensor, and go round the scalar cache. */
AIV_API uint64_t aiv_read_uncached_fn(aiv_core *core, aiv_where where, aiv_global tensor);
AIV_API void aiv_write_uncached_fn(aiv_core *core, aiv_where where, aiv_global tensor,
                                   uint64_t bits);

#define aiv_atomic(core, ...) aiv_atomic_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_read_uncached(core, ...) aiv_read_uncached_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_write_uncached(core, ...) aiv_write_uncached_fn(core, AIV_HERE, __VA_ARGS__)

#endif
