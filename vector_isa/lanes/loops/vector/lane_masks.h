/* What the targets without mask registers share. Each lane of a mask is all ones or all zeros. */
#ifndef AIV_LANES_VECTOR_LANE_MASKS_H
#define AIV_LANES_VECTOR_LANE_MASKS_H

#include "vector_isa/lanes/loops/vector/types.h"

typedef vint vmask;

/* Loads and stores touch their first `count` bytes or elements only. Other lanes load as zero. */
INLINE vbits v_load_bytes(const uint8_t *from, int64_t count) {
    vbits x = {0};
    if (count == VECTOR_BYTES) {
        memcpy(&x, from, VECTOR_BYTES);
        return x;
    }
    vbits part = {0};
    memcpy(&part, from, (size_t)count);
    return part;
}

INLINE void v_store_bytes(uint8_t *to, vbits x, int64_t count) {
    if (count == VECTOR_BYTES) {
        memcpy(to, &x, VECTOR_BYTES);
    } else {
        const vbits part = x;
        memcpy(to, &part, (size_t)count);
    }
}

INLINE vmask v_less(vfloat a, vfloat b) {
    return a < b;
}

INLINE vmask v_less_equal(vfloat a, vfloat b) {
    return a <= b;
}

INLINE vmask v_equal(vfloat a, vfloat b) {
    return a == b;
}

INLINE vmask v_less_int(vint a, vint b) {
    return a < b;
}

INLINE vmask v_equal_int(vint a, vint b) {
    return a == b;
}

/* Doubling drops the sign. The sum moves zero to the top of the signed range, and the subnormals
 * to its bottom. */
INLINE vmask v_is_subnormal(vfloat x) {
    return (vint)((vbits)x + (vbits)x + 0x7FFFFFFFU) < INT32_MIN + 0x00FFFFFF;
}

INLINE vmask v_either(vmask a, vmask b) {
    return a | b;
}

INLINE vmask v_mask_from_bits(uint32_t bits) {
    const vbits lane_bits = v_splat(1) << v_lane_numbers();
    return (v_splat(bits) & lane_bits) == lane_bits;
}

INLINE vbits v_decrement_where(vmask mask, vbits x) {
    return x + (vbits)mask;
}

#endif
