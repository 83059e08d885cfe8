/* Reductions over adjacent pairs. All the groups of a batch go through each level together. */
#include "vector_isa/lanes/loops/loop.h"

enum { BATCH = 2048 }; /* elements; a multiple of every width */

/* One level: the results for a's pairs, then for b's. */
INLINE vfloat paired(aiv_tree_op op, aiv_dtype dtype, vfloat a, vfloat b) {
    const vfloat left = (vfloat)v_evens((vbits)a, (vbits)b);
    const vfloat right = (vfloat)v_odds((vbits)a, (vbits)b);
    if (op == AIV_TREE_SUM) {
        return dtype == AIV_FLOAT32 ? left + right
                                    : rounded_to(dtype, with_device_nans(left + right));
    }
    return op == AIV_TREE_MAX ? device_max(left, right) : device_min(left, right);
}

/* Vector `index` of `count` elements, with zeros beyond them. */
INLINE vfloat vector_at(aiv_dtype stored, const uint8_t *src, int64_t count, int64_t index) {
    if (count <= index * LANES) {
        return v_splat_float(0);
    }
    return load_floats(stored, src + index * LANES * aiv_dtype_bytes(stored),
                       lesser(count - index * LANES, LANES));
}

/* One or two levels over up to `fan_in` vectors, which is 2 or 4. */
INLINE vfloat folded(aiv_tree_op op, aiv_dtype dtype, aiv_dtype stored, const uint8_t *src,
                     int64_t count, int64_t fan_in) {
    const vfloat low =
        paired(op, dtype, vector_at(stored, src, count, 0), vector_at(stored, src, count, 1));
    if (fan_in == 2) {
        return low;
    }
    const vfloat high =
        paired(op, dtype, vector_at(stored, src, count, 2), vector_at(stored, src, count, 3));
    return paired(op, dtype, low, high);
}

INLINE void fold_all(aiv_tree_op op, aiv_dtype dtype, aiv_dtype stored, vfloat *nodes,
                     const uint8_t *src, int64_t count, int64_t fan_in) {
    for (; count >= fan_in * LANES; count -= fan_in * LANES) {
        *nodes++ = folded(op, dtype, stored, src, fan_in * LANES, fan_in);
        src += fan_in * LANES * aiv_dtype_bytes(stored);
    }
    if (count > 0) {
        *nodes = folded(op, dtype, stored, src, count, fan_in);
    }
}

/* Takes one or two levels off a tree of `width`, and returns how many. */
INLINE int64_t fold(aiv_tree_op op, aiv_dtype dtype, aiv_dtype stored, vfloat *nodes,
                    const void *src, int64_t count, int64_t width) {
    if (width == 2) {
        fold_all(op, dtype, stored, nodes, src, count, 2);
        return 1;
    }
    fold_all(op, dtype, stored, nodes, src, count, 4);
    return 2;
}

INLINE void reduce_batch(aiv_tree_op op, aiv_dtype dtype, uint8_t *dst, const uint8_t *src,
                         int64_t groups, int64_t width) {
    vfloat nodes[BATCH / 2 / LANES];
    nodes[0] = v_splat_float(0);
    width >>= fold(op, dtype, dtype, nodes, src, groups * width, width);
    while (width > 1 && groups * width > LANES) {
        width >>= fold(op, dtype, AIV_FLOAT32, nodes, nodes, groups * width, width);
    }
    vfloat head = nodes[0];
    for (; width > 1; width >>= 1) {
        head = paired(op, dtype, head, head);
    }
    const int64_t bytes = aiv_dtype_bytes(dtype);
    store_floats(dtype, dst, with_device_nans(head), lesser(groups, LANES));
    for (int64_t g = LANES; g < groups; g += LANES) {
        store_floats(dtype, dst + g * bytes, with_device_nans(nodes[g / LANES]),
                     lesser(groups - g, LANES));
    }
}

INLINE void reduce(aiv_tree_op op, aiv_dtype dtype, uint8_t *dst, const uint8_t *src,
                   int64_t groups, int64_t width) {
    const int64_t bytes = aiv_dtype_bytes(dtype);
    const int64_t per_batch = BATCH >> __builtin_ctzll((uint64_t)width);
    for (int64_t g = 0; g < groups; g += per_batch) {
        reduce_batch(op, dtype, dst + g * bytes, src + g * width * bytes,
                     lesser(groups - g, per_batch), width);
    }
}

#define EACH_OP(X, type) X(SUM, type) X(MAX, type) X(MIN, type)
#define EACH_TREE(X) EACH_OP(X, FLOAT32) EACH_OP(X, FLOAT16)
#define DEFINE(op, type)                                                                        \
    static void tree_##op##_##type(void *dst, const void *src, int64_t groups, int64_t width) { \
        reduce(AIV_TREE_##op, AIV_##type, dst, src, groups, width);                             \
    }
#define INSTALL(op, type) table->tree[AIV_TREE_##op][AIV_##type] = tree_##op##_##type;

EACH_TREE(DEFINE)

void TARGETED(aiv_install_trees)(aiv_lanes *table) {
    EACH_TREE(INSTALL)
}
