/* The vector types of a target, whose header defines VECTOR_BYTES first. */
#ifndef AIV_LANES_VECTOR_TYPES_H
#define AIV_LANES_VECTOR_TYPES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Loops are specialised by inlining functions whose arguments are constants. */
#ifdef __OPTIMIZE__
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif

#define LANES ((int64_t)VECTOR_BYTES / 4)

typedef float vfloat __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t vint __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t vbits __attribute__((vector_size(VECTOR_BYTES)));
typedef double vdouble __attribute__((vector_size(VECTOR_BYTES)));

INLINE vbits v_splat(uint32_t bits) {
    return (vbits){0} + bits;
}

INLINE vfloat v_splat_float(float value) {
    return value - (vfloat){0}; /* a sum would lose the sign of -0 */
}

INLINE vbits v_lane_numbers(void) {
    static const uint32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    vbits lanes;
    memcpy(&lanes, numbers, sizeof lanes);
    return lanes;
}

/* Whether the compiler can see that `count` is `whole`. */
#define KNOWN_EQUAL(count, whole) (__builtin_constant_p(count) && (count) == (whole))

#endif
