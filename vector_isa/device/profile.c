/* docs/cycles.md says where each timing constant comes from. */
#include "vector_isa/device/profile.h"

#include <strings.h>

static const aiv_device ascend950 = {
    .name = "ascend950",
    .arch = AIV_ARCH_3510,
    .cores = 64,
    .ub_bytes = 253952,
    .select_scratch_at = 253952,
    .div_threshold = 597.0 / 1024,
    .timing =
        {
            .clock_ghz = 1.65,
            .launch = 1650,
            .sync_all = 1000,
            .issue = 1,
            .scalar_access = 10,
            .gm_bytes_per_cycle = 970,
            .load = {.latency = 550, .interval = 39, .bytes_per_cycle = 65.7},
            .store = {.latency = 200, .interval = 39, .bytes_per_cycle = 122.7},
            .vector =
                {
                    [AIV_COST_DIV] = {29, 4},
                    [AIV_COST_SQRT] = {29, 4},
                    [AIV_COST_RSQRT] = {29, 11},
                    [AIV_COST_RECIPROCAL] = {29, 5},
                    [AIV_COST_EXP] = {29, 4},
                    [AIV_COST_LN] = {29, 4},
                    [AIV_COST_BINARY] = {29, 2.1},
                    [AIV_COST_UNARY] = {29, 1},
                    [AIV_COST_MOVE] = {29, 1},
                    [AIV_COST_CAST] = {32, 2},
                    [AIV_COST_COMPARE] = {36, 2},
                    [AIV_COST_SELECT] = {27, 2},
                    [AIV_COST_WHOLE_REDUCE] = {93, 7},
                    [AIV_COST_BLOCK_REDUCE] = {38, 1},
                    [AIV_COST_GATHER] = {24, 13},
                    [AIV_COST_GATHER_MASK] = {34, 14},
                    [AIV_COST_TRANSPOSE] = {29, 4},
                    [AIV_COST_MATRIX] = {29, 4},
                },
            .mode_operation = 1,
            .modes =
                {
                    [AIV_MATH_DIV] = {32, 95, 142},
                    [AIV_MATH_SQRT] = {0, 5, 28},
                    [AIV_MATH_RSQRT] = {0, 164, 164},
                    [AIV_MATH_RECIPROCAL] = {0, 95, 0},
                    [AIV_MATH_EXP] = {0, 12, 0},
                    [AIV_MATH_LN] = {0, 5, 0},
                },
        },
};

static const aiv_device ascend910b = {
    .name = "ascend910b",
    .arch = AIV_ARCH_2201,
    .cores = 48,
    .ub_bytes = 196352,
    .select_scratch_at = 188416,
    .div_threshold = 576.0 / 1024,
    .timing =
        {
            .clock_ghz = 1.85,
            .launch = 925,
            .sync_all = 1000,
            .issue = 1,
            .scalar_access = 11.3,
            .gm_bytes_per_cycle = 811,
            .load = {.latency = 420, .interval = 21, .bytes_per_cycle = 58.6},
            .store = {.latency = 220, .interval = 21, .bytes_per_cycle = 109.4},
            .vector =
                {
                    [AIV_COST_DIV] = {30, 4},
                    [AIV_COST_SQRT] = {39, 2},
                    [AIV_COST_RSQRT] = {24, 1},
                    [AIV_COST_RECIPROCAL] = {24, 1},
                    [AIV_COST_EXP] = {31, 2},
                    [AIV_COST_LN] = {33, 2},
                    [AIV_COST_BINARY] = {24, 2},
                    [AIV_COST_UNARY] = {26, 1},
                    [AIV_COST_MOVE] = {24, 1},
                    [AIV_COST_CAST] = {32, 2},
                    [AIV_COST_COMPARE] = {36, 2},
                    [AIV_COST_SELECT] = {27, 2},
                    [AIV_COST_WHOLE_REDUCE] = {46, 7},
                    [AIV_COST_BLOCK_REDUCE] = {38, 1},
                    [AIV_COST_GATHER] = {24, 13},
                    [AIV_COST_GATHER_MASK] = {34, 14},
                    [AIV_COST_TRANSPOSE] = {24, 4},
                    [AIV_COST_MATRIX] = {24, 4},
                },
            .mode_operation = 1,
        },
};

const aiv_device *aiv_device_at(size_t index) {
    static const aiv_device *const devices[] = {&ascend950, &ascend910b};
    return index < sizeof devices / sizeof devices[0] ? devices[index] : NULL;
}

const aiv_device *aiv_device_find(const char *name) {
    const aiv_device *device;
    size_t index = 0;
    while ((device = aiv_device_at(index)) != NULL && strcasecmp(device->name, name) != 0) {
        index++;
    }
    return device;
}

aiv_arch aiv_device_arch(const aiv_device *device) {
    return device->arch;
}

static double software_operations(const aiv_mode_cost *cost, aiv_algo effective) {
    switch (effective) {
    case AIV_PRECISION_0ULP_FTZ_TRUE:
        return cost->exact_flushing;
    case AIV_PRECISION_1ULP_FTZ_FALSE:
        return cost->keeping;
    case AIV_PRECISION_0ULP_FTZ_FALSE:
        return cost->exact_keeping;
    default:
        return 0;
    }
}

aiv_vector_cost aiv_math_cost(const aiv_timing *timing, aiv_math math, aiv_dtype dtype,
                              aiv_algo effective) {
    aiv_vector_cost cost = timing->vector[math];
    /* The slow unit takes as many halves per cycle as floats, and a repeat has twice as many. */
    cost.per_repeat *= dtype == AIV_FLOAT16 ? 2 : 1;
    cost.per_repeat +=
        timing->mode_operation * software_operations(&timing->modes[math], effective);
    return cost;
}
