#include "host/case/draw.h"

#include "aivsim/tiling.h"
#include "host/tensor/random.h"

enum { EDGE_TRIES = 4 };

/* In elements: blocks and registers of each width, the chips' core counts, the 255 repeats of an
 * instruction, and the usual tiles. */
static const int64_t units[] = {8,       16,       32,       64,        128,        256,
                                24,      40,       48,       56,        512,        1024,
                                2048,    4096,     8192,     255,       255L * 8,   16384,
                                8L * 48, 64L * 48, 64L * 64, 255L * 64, 255L * 128, 65536};

int64_t aiv_draw_below(aiv_dice *dice, int64_t limit) {
    return (int64_t)aiv_random_below(aiv_random_bits(dice->key, dice->throws++), (uint64_t)limit);
}

static int64_t between(aiv_dice *dice, int64_t low, int64_t high) {
    return low + aiv_draw_below(dice, high - low + 1);
}

static int64_t width_of(int64_t value) {
    return value == 0 ? 0 : 64 - __builtin_clzll((uint64_t)value);
}

int64_t aiv_draw_by_exponent(aiv_dice *dice, int64_t low, int64_t high) {
    const uint64_t end = UINT64_C(1) << between(dice, width_of(low), width_of(high));
    return between(dice, aiv_greater(low, (int64_t)(end / 2)),
                   aiv_lesser(high, (int64_t)(end - 1)));
}

/* A multiple of a unit, or one off it. */
static int64_t draw_edge(aiv_dice *dice, int64_t low, int64_t high) {
    for (int tries = 0; tries < EDGE_TRIES; ++tries) {
        const int64_t unit = units[aiv_draw_below(dice, sizeof units / sizeof units[0])];
        const int64_t least = aiv_greater((low + unit - 2) / unit, 1);
        const int64_t most = high / unit + (high % unit == unit - 1);
        if (least <= most) {
            const int64_t multiple = unit * aiv_draw_by_exponent(dice, least, most);
            return aiv_greater(low, aiv_lesser(high, multiple + between(dice, -1, 1)));
        }
    }
    return between(dice, low, high);
}

int64_t aiv_draw_size(aiv_dice *dice, int64_t low, int64_t high) {
    const int64_t percent = aiv_draw_below(dice, 100);
    if (percent < 5) {
        return low;
    }
    if (percent < 10) {
        return high;
    }
    if (percent < 60) {
        return draw_edge(dice, low, high);
    }
    return percent < 88 ? aiv_draw_by_exponent(dice, low, high) : between(dice, low, high);
}
