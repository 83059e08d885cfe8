/* The 950's SIMT threads, for the Ascend C headers. These calls act on the current core, and their
 * callers must be compiled with frame pointers. A block of threads runs as:
 *
 *     aiv_simt_begin(...);
 *     while (aiv_simt_next()) { the function of one thread }
 *
 * When a thread waits, the stack below `stack_top` is put aside and the loop starts afresh. So the
 * loop must keep no state of its own, and one thread cannot point at another's variables. */
#ifndef AIVSIM_SIMT_H
#define AIVSIM_SIMT_H

#include "aivsim/core.h"

enum { AIV_WARP_THREADS = 32, AIV_MOST_THREADS = 2048 };

typedef struct aiv_dim3 {
    uint32_t x, y, z;
} aiv_dim3;

/* The library exports threadIdx, blockDim, blockIdx and gridDim as thread-local variables of that
 * type: aiv_simt_thread, aiv_simt_threads, aiv_simt_block and aiv_simt_blocks. */

/* ---- Threads ---- */

/* `block` counts through `blocks` with x as the fastest. `stack_top` is an address in the frame of
 * the function that calls the one with the loop. */
AIV_API void aiv_simt_begin(aiv_dim3 blocks, uint64_t block, aiv_dim3 threads, void *stack_top);
/* Ends the running thread, if any. False once all have ended. */
AIV_API bool aiv_simt_next(void);

/* Faults, for a block that has more threads than its function's launch bound. */
AIV_API void aiv_simt_exceed_bound(uint32_t bound);

AIV_API void aiv_simt_barrier(void);
AIV_API void aiv_simt_fence(void);

typedef struct aiv_warp_values {
    uint32_t active; /* a bit for each lane that made this call; the others hold poison */
    uint64_t bits[AIV_WARP_THREADS];
} aiv_warp_values;

/* Waits for the warp, and gives what each lane passed. It lasts until the thread next waits. */
AIV_API const aiv_warp_values *aiv_simt_exchange(uint64_t bits);

/* ---- Memory ---- */

typedef enum aiv_simt_update {
    AIV_SIMT_ADD,
    AIV_SIMT_SUB,
    AIV_SIMT_MAX,
    AIV_SIMT_MIN,
    AIV_SIMT_INC,
    AIV_SIMT_DEC,
    AIV_SIMT_AND,
    AIV_SIMT_OR,
    AIV_SIMT_XOR,
    AIV_SIMT_EXCH,
    AIV_SIMT_CAS
} aiv_simt_update;

/* An atomic on GM or UB. It returns the bits that were there. Only CAS reads `expected`. */
AIV_API uint64_t aiv_simt_atomic(aiv_simt_update update, aiv_dtype dtype, void *address,
                                 uint64_t bits, uint64_t expected);

/* The block's one copy of a `__ubuf__` variable, which the address of `name` stands for. With 0
 * bytes, it is the dynamic UB. */
AIV_API void *aiv_ub_variable(const char *name, int64_t bytes, int64_t align);
/* The size of the dynamic UB that the launch asked for. Without it, that is all the free UB. */
AIV_API void aiv_set_dynamic_ub(aiv_core *core, int64_t bytes);

typedef enum aiv_pointer_target {
    AIV_POINTS_ELSEWHERE,
    AIV_POINTS_TO_GM,
    AIV_POINTS_TO_UB
} aiv_pointer_target;

AIV_API aiv_pointer_target aiv_pointer_space(const void *address);

/* In a thread it does nothing, as their cache is not modelled. Elsewhere it flushes the scalar
 * cache. */
AIV_API void aiv_simt_drop_cache(void);

/* False in a thread, and outside a kernel. */
AIV_API bool aiv_in_scalar_code(void);

/* Call it before a load or store whose address does not suit its type. In a thread, one in GM or
 * UB is a fault. */
AIV_API void aiv_simt_misaligned(const void *address, size_t alignment);

/* ---- Arithmetic. Outside a kernel, these give the host's results. ---- */

/* The hardware's Div, Sqrt, Exp or Ln, on float32 or float16, as a site. Only Div reads `b`. */
AIV_API float aiv_simt_math(aiv_math math, aiv_dtype dtype, float a, float b);

typedef enum aiv_simt_routine {
    AIV_SIMT_SIN,
    AIV_SIMT_COS,
    AIV_SIMT_TAN,
    AIV_SIMT_ASIN,
    AIV_SIMT_ACOS,
    AIV_SIMT_ATAN,
    AIV_SIMT_ATAN2,
    AIV_SIMT_SINH,
    AIV_SIMT_COSH,
    AIV_SIMT_TANH,
    AIV_SIMT_ASINH,
    AIV_SIMT_ACOSH,
    AIV_SIMT_ATANH,
    AIV_SIMT_EXPM1,
    AIV_SIMT_LOG2,
    AIV_SIMT_LOG10,
    AIV_SIMT_LOG1P,
    AIV_SIMT_POW,
    AIV_SIMT_CBRT,
    AIV_SIMT_HYPOT,
    AIV_SIMT_ERF,
    AIV_SIMT_ERFC,
    AIV_SIMT_ERFCX,
    AIV_SIMT_ERFINV,
    AIV_SIMT_ERFCINV,
    AIV_SIMT_NORMCDF,
    AIV_SIMT_NORMCDFINV,
    AIV_SIMT_TGAMMA,
    AIV_SIMT_LGAMMA,
    AIV_SIMT_BESSEL_I0,
    AIV_SIMT_BESSEL_I1,
    AIV_SIMT_BESSEL_J,
    AIV_SIMT_BESSEL_Y
} aiv_simt_routine;

/* A function that the device computes in software. */
AIV_API float aiv_simt_compute(aiv_simt_routine routine, float x, float y);

/* Between two float types, or a float type and an integer. Within one type, it rounds to a whole
 * number. An integer result always saturates. */
AIV_API uint64_t aiv_simt_convert(aiv_dtype to, aiv_dtype from, uint64_t bits, aiv_round_mode mode,
                                  bool saturates);

#endif
