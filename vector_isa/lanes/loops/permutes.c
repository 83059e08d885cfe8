/* Gather and Transpose. */
#include "vector_isa/lanes/loops/loop.h"

static aiv_offset_summary summarise_offsets(const uint32_t *offsets, int64_t count) {
    const uint8_t *bytes = (const uint8_t *)offsets;
    const vbits first = v_splat((uint32_t)aiv_read_bits(offsets, 0, 4));
    vbits least;
    if (count < LANES) {
        least = v_select(v_mask_from_bits((1U << count) - 1), v_load32(bytes, count), first);
    } else {
        least = v_load32(bytes + 4 * (count - LANES), LANES); /* may overlap the loop's last */
    }
    vbits greatest = least;
    vbits ored = least;
    for (int64_t i = 0; i + LANES < count; i += LANES) {
        const vbits next = v_load32(bytes + 4 * i, LANES);
        least = v_min_unsigned(least, next);
        greatest = v_max_unsigned(greatest, next);
        ored |= next;
    }
    for (int64_t width = LANES; width > 1; width /= 2) {
        least = v_min_unsigned(v_evens(least, least), v_odds(least, least));
        greatest = v_max_unsigned(v_evens(greatest, greatest), v_odds(greatest, greatest));
        ored = v_evens(ored, ored) | v_odds(ored, ored);
    }
    const aiv_offset_summary summary = {least[0], greatest[0], ored[0]};
    return summary;
}

INLINE uint32_t word_at(const uint8_t *src, uint64_t offset) {
    return (uint32_t)aiv_read_bits(src + offset, 0, 4);
}

/* Four 32-bit elements by plain loads, which beat the gather instructions of most CPUs. */
INLINE void gather_four(uint8_t *dst, const uint8_t *src, const uint32_t *offsets) {
    typedef uint32_t four_words __attribute__((vector_size(16)));
    const uint64_t low = aiv_read_bits(offsets, 0, 8);
    const uint64_t high = aiv_read_bits(offsets, 1, 8);
    const four_words words = {word_at(src, (uint32_t)low), word_at(src, low >> 32),
                              word_at(src, (uint32_t)high), word_at(src, high >> 32)};
    memcpy(dst, &words, sizeof words);
}

#ifdef HAS_LOOK_UP
/* Pooling and resizing mostly gather near neighbours. Does one vector of 32-bit elements by a
 * shuffle if they all lie between its first and its last, and those are close. */
INLINE bool gather_neighbours(uint8_t *dst, const uint8_t *src, const uint32_t *offsets) {
    const uint32_t first = (uint32_t)aiv_read_bits(offsets, 0, 4);
    const uint64_t reach = aiv_read_bits(offsets, LANES - 1, 4) - first;
    if (reach >= 2 * (uint64_t)VECTOR_BYTES) {
        return false;
    }
    /* The rotation makes the index of an offset that is out of step too large. */
    const vbits distance = v_load32((const uint8_t *)offsets, LANES) - first;
    const vbits index = distance >> 2 | distance << 30;
    const vbits inside = v_min_unsigned(index, v_splat((uint32_t)reach / 4));
    if (v_mask_bits(v_equal_int((vint)inside, (vint)index)) != (1U << LANES) - 1) {
        return false;
    }
    v_store32(dst, v_look_up(src + first, (int64_t)reach / 4 + 1, index), LANES);
    return true;
}
#endif

INLINE void gather_vector(uint8_t *dst, const uint8_t *src, const uint32_t *offsets) {
#ifdef HAS_LOOK_UP
    if (gather_neighbours(dst, src, offsets)) {
        return;
    }
#endif
#pragma GCC unroll 4
    for (int64_t i = 0; i < LANES; i += 4) {
        gather_four(dst + 4 * i, src, offsets + i);
    }
}

INLINE void gather(uint8_t *dst, const uint8_t *src, const uint32_t *offsets, int64_t count,
                   int64_t bytes) {
    int64_t i = 0;
    for (; bytes == 4 && i + LANES <= count; i += LANES) {
        gather_vector(dst + i * bytes, src, offsets + i);
    }
    for (; bytes == 4 && i + 4 <= count; i += 4) {
        gather_four(dst + i * bytes, src, offsets + i);
    }
    for (; i < count; i++) {
        aiv_copy_element(dst + i * bytes, src + aiv_read_bits(offsets, i, 4), bytes);
    }
}

/* A part of a transposition. Steps are in bytes. */
typedef struct block {
    uint8_t *dst;
    const uint8_t *src;
    int64_t dst_step, src_step;
    int64_t rows, columns;
} block;

/* Each round of unzipping turns an element's index by one bit, so log2(LANES) of them swap row and
 * column. */
INLINE void transpose_in_registers(block part, int64_t bytes) {
    vbits lines[LANES];
#pragma GCC unroll 16
    for (int64_t r = 0; r < LANES; r++) {
        lines[r] = r < part.rows ? load_bits(bytes, part.src + r * part.src_step, part.columns)
                                 : v_splat(0);
    }
#pragma GCC unroll 4
    for (int round = 0; round < __builtin_ctz(LANES); round++) {
        vbits next[LANES];
#pragma GCC unroll 8
        for (int64_t i = 0; i < LANES / 2; i++) {
            next[i] = v_evens(lines[2 * i], lines[2 * i + 1]);
            next[i + LANES / 2] = v_odds(lines[2 * i], lines[2 * i + 1]);
        }
#pragma GCC unroll 16
        for (int64_t i = 0; i < LANES; i++) {
            lines[i] = next[i];
        }
    }
#pragma GCC unroll 16
    for (int64_t c = 0; c < LANES; c++) {
        if (c < part.columns) {
            store_bits(bytes, part.dst + c * part.dst_step, lines[c], part.rows);
        }
    }
}

INLINE void transpose_by_element(block part, int64_t bytes) {
    for (int64_t c = 0; c < part.columns; c++) {
        for (int64_t r = 0; r < part.rows; r++) {
            aiv_copy_element(part.dst + c * part.dst_step + r * bytes,
                             part.src + r * part.src_step + c * bytes, bytes);
        }
    }
}

INLINE void transpose(block all, int64_t bytes) {
    const bool fits_lanes = bytes == 2 || bytes == 4;
    for (int64_t r = 0; r < all.rows; r += LANES) {
        for (int64_t c = 0; c < all.columns; c += LANES) {
            block part = {all.dst + c * all.dst_step + r * bytes,
                          all.src + r * all.src_step + c * bytes,
                          all.dst_step,
                          all.src_step,
                          LANES,
                          LANES};
            if (fits_lanes && r + LANES <= all.rows && c + LANES <= all.columns) {
                transpose_in_registers(part, bytes);
                continue;
            }
            part.rows = lesser(all.rows - r, LANES);
            part.columns = lesser(all.columns - c, LANES);
            if (bytes == 4 && part.rows * part.columns > 2 * LANES) {
                transpose_in_registers(part, bytes);
            } else {
                transpose_by_element(part, bytes);
            }
        }
    }
}

#define EACH_WIDTH(X) X(0) X(1) X(2) X(3)
#define DEFINE(width)                                                                             \
    static void gather_##width(void *dst, const void *src, const uint32_t *offsets,               \
                               int64_t count) {                                                   \
        gather(dst, src, offsets, count, 1 << (width));                                           \
    }                                                                                             \
    static void transpose_##width(void *dst, int64_t dst_step, const void *src, int64_t src_step, \
                                  int64_t rows, int64_t columns) {                                \
        const int64_t bytes = 1 << (width);                                                       \
        transpose((block){dst, src, dst_step * bytes, src_step * bytes, rows, columns}, bytes);   \
    }
#define INSTALL(width)                     \
    table->gather[width] = gather_##width; \
    table->transpose[width] = transpose_##width;

EACH_WIDTH(DEFINE)

void TARGETED(aiv_install_permutes)(aiv_lanes *table) {
    table->summarise_offsets = summarise_offsets;
    EACH_WIDTH(INSTALL)
}
