/* Random registers, masks and UB, for a register instruction and a plain model of it. */
#ifndef UT_REG_SCENE_H
#define UT_REG_SCENE_H

#include "aivsim/aivsim.h"
#include "aivsim/reg.h"
#include "ut/support/random.h"

enum { SCENE_BYTES = 4096 };

typedef struct lane_value {
    uint64_t bits;
    bool is_undefined;
} lane_value;

/* Each register is a pair, of which most types use the first. */
typedef struct scene {
    ut_rng random;
    aiv_core *core;
    aiv_reg_type type;
    aiv_dtype dtype;
    int64_t width, lanes;
    aiv_reg a[2], b[2], dst[2], other[2], old[2]; /* `old` is what dst held */
    aiv_reg_mask mask;
    aiv_local buffer;
    uint8_t *ub, before[SCENE_BYTES];
} scene;

typedef void scene_fn(scene *s);

/* Runs `play` on many scenes of each type, on every SIMD path, and asserts that nothing is found.
 */
void play_scenes(scene_fn *play, const aiv_reg_type *types, size_t count);
#define PLAY(play, ...)                                    \
    play_scenes(play, (const aiv_reg_type[]){__VA_ARGS__}, \
                sizeof((const aiv_reg_type[]){__VA_ARGS__}) / sizeof(aiv_reg_type))

#define EVERY_WIDTH AIV_UINT8, AIV_UINT16, AIV_UINT32, AIV_UINT64, AIV_UINT64 | AIV_REG_PAIR

lane_value lane_of(const aiv_reg *reg, aiv_reg_type type, int64_t index);
bool mask_bit(const aiv_reg_mask *mask, int64_t bit);
bool is_lane_on(const scene *s, int64_t index);
void draw_mask(scene *s, aiv_reg_mask *mask);
double value_of(aiv_dtype dtype, lane_value of);
lane_value lane_with(aiv_dtype dtype, double value, bool is_undefined);

void expect_lane(const aiv_reg *reg, aiv_reg_type type, int64_t index, lane_value expected);
/* The lane of dst is `expected` if it is on, and else zero or kept. */
void expect_masked(const scene *s, int64_t index, lane_value expected);

#endif
