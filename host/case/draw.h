/* Seeded sizes that favour the edges at which kernels go wrong. The names of users' drawn cases
 * rest on this, so it must give the same sizes in every release. */
#ifndef AIV_CASE_DRAW_H
#define AIV_CASE_DRAW_H

#include <stdint.h>

typedef struct aiv_dice {
    uint64_t key, throws;
} aiv_dice;

/* From 0 to limit - 1. */
int64_t aiv_draw_below(aiv_dice *dice, int64_t limit);
/* In these two, 0 <= low <= high <= 2^62, and both are included. In the first, each power of two is
 * as likely as any other. */
int64_t aiv_draw_by_exponent(aiv_dice *dice, int64_t low, int64_t high);
int64_t aiv_draw_size(aiv_dice *dice, int64_t low, int64_t high);

#endif
