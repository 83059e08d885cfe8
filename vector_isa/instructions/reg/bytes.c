/* Moving the bytes of a plane. */
#include "vector_isa/instructions/reg/value.h"

bool aiv_is_zero(const uint8_t *bytes, int64_t size) {
    uint64_t any = 0;
    for (int64_t i = 0; i < size / 8; i++) {
        any |= aiv_read_bits(bytes, i, 8);
    }
    for (int64_t i = size & ~7; i < size; i++) {
        any |= bytes[i];
    }
    return any == 0;
}

/* A byte of ones for each of the low 8 bits. */
static uint64_t bytes_of_bits(uint64_t bits) {
    const uint64_t own_bit = (bits & 0xFF) * 0x0101010101010101U & 0x8040201008040201U;
    return ((own_bit + 0x7F7F7F7F7F7F7F7FU) >> 7 & 0x0101010101010101U) * 0xFF;
}

void aiv_blend(uint8_t *bytes, const uint8_t *other, const uint64_t *kept, int64_t size) {
    for (int64_t word = 0; word < size / 64; word++, bytes += 64, other += 64) {
        if (kept[word] == 0) {
            memcpy(bytes, other, 64);
        }
        for (int64_t i = 0; kept[word] != 0 && kept[word] != UINT64_MAX && i < 8; i++) {
            const uint64_t own = bytes_of_bits(kept[word] >> 8 * i);
            aiv_write_bits(bytes, i, 8,
                           (aiv_read_bits(bytes, i, 8) & own) |
                               (aiv_read_bits(other, i, 8) & ~own));
        }
    }
}

AIV_ALWAYS_INLINE void pick(uint8_t *to, int64_t to_step, const uint8_t *from, int64_t from_step,
                            size_t width, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        memcpy(to + i * to_step, from + i * from_step, width);
    }
}

void aiv_pick(uint8_t *to, int64_t to_step, const uint8_t *from, int64_t from_step, int64_t width,
              int64_t count) {
    switch (width) {
    case 1:
        pick(to, to_step, from, from_step, 1, count);
        break;
    case 2:
        pick(to, to_step, from, from_step, 2, count);
        break;
    case 4:
        pick(to, to_step, from, from_step, 4, count);
        break;
    case 8:
        pick(to, to_step, from, from_step, 8, count);
        break;
    default:
        pick(to, to_step, from, from_step, AIV_BLOCK, count);
    }
}

/* The commonest pair of widths, in 16 bytes at a time. */
typedef uint16_t halves __attribute__((vector_size(16)));

void aiv_widen(uint8_t *to, int64_t wide, const uint8_t *from, int64_t narrow) {
    if (wide != 4 || narrow != 2) {
        memset(to, 0, AIV_REG_BYTES);
        aiv_pick(to, wide, from, narrow, narrow, AIV_REG_BYTES / wide);
        return;
    }
    for (int64_t i = 0; i < AIV_REG_BYTES; i += 32) {
        halves in;
        memcpy(&in, from + i / 2, sizeof in);
        const halves low = __builtin_shufflevector(in, (halves){0}, 0, 8, 1, 9, 2, 10, 3, 11);
        const halves high = __builtin_shufflevector(in, (halves){0}, 4, 12, 5, 13, 6, 14, 7, 15);
        memcpy(to + i, &low, sizeof low);
        memcpy(to + i + 16, &high, sizeof high);
    }
}

void aiv_narrow(uint8_t *to, int64_t narrow, const uint8_t *from, int64_t wide) {
    if (wide != 4 || narrow != 2) {
        aiv_pick(to, narrow, from, wide, narrow, AIV_REG_BYTES / wide);
        return;
    }
    for (int64_t i = 0; i < AIV_REG_BYTES; i += 32) {
        halves low;
        halves high;
        memcpy(&low, from + i, sizeof low);
        memcpy(&high, from + i + 16, sizeof high);
        const halves out = __builtin_shufflevector(low, high, 0, 2, 4, 6, 8, 10, 12, 14);
        memcpy(to + i / 2, &out, sizeof out);
    }
}
