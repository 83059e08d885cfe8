/* The precision modes and casts that each chip has. */
#include "vector_isa/numerics/names.h"
#include "vector_isa/numerics/precision.h"

#define BIT(value) (1U << (unsigned)(value))

static bool is_root(aiv_math math) {
    return math == AIV_MATH_SQRT || math == AIV_MATH_RSQRT;
}

bool aiv_algo_exists(aiv_arch arch, aiv_math math, aiv_dtype dtype, aiv_algo algo) {
    if ((dtype != AIV_FLOAT32 && dtype != AIV_FLOAT16) || (unsigned)math >= AIV_MATH_COUNT) {
        return false;
    }
    if (arch == AIV_ARCH_2201) {
        return algo == AIV_INTRINSIC;
    }
    const bool exact_div = math == AIV_MATH_DIV && dtype == AIV_FLOAT32;
    /* The vendor's Rsqrt accepts half in its 0 ULP modes, and then runs the 1 ULP routines. */
    const bool exact_root = math == AIV_MATH_RSQRT || (is_root(math) && dtype == AIV_FLOAT32);
    switch (algo) {
    case AIV_INTRINSIC:
    case AIV_PRECISION_1ULP_FTZ_TRUE:
    case AIV_PRECISION_1ULP_FTZ_FALSE:
        return true;
    case AIV_DIFF_COMPENSATION:
    case AIV_PRECISION_0ULP_FTZ_TRUE:
        return exact_div;
    case AIV_PRECISION_0ULP_FTZ_FALSE:
        return exact_div || exact_root;
    case AIV_FAST_INVERSE:
        return exact_root;
    default:
        return false;
    }
}

static aiv_algo with_ftz_named(aiv_algo algo, bool ftz) {
    switch (algo) {
    case AIV_INTRINSIC:
        return ftz ? AIV_PRECISION_1ULP_FTZ_TRUE : AIV_PRECISION_1ULP_FTZ_FALSE;
    case AIV_DIFF_COMPENSATION:
        return ftz ? AIV_PRECISION_0ULP_FTZ_TRUE : AIV_PRECISION_0ULP_FTZ_FALSE;
    case AIV_FAST_INVERSE:
        return AIV_PRECISION_0ULP_FTZ_FALSE;
    default:
        return algo;
    }
}

aiv_algo aiv_algo_effective(aiv_arch arch, aiv_math math, aiv_dtype dtype, aiv_algo algo,
                            bool ftz) {
    if (arch == AIV_ARCH_2201) {
        return AIV_PRECISION_1ULP_FTZ_FALSE;
    }
    const aiv_algo named = with_ftz_named(algo, ftz);
    /* All of Rsqrt's modes that keep subnormals share one routine per type. */
    if (math == AIV_MATH_RSQRT && named != AIV_PRECISION_1ULP_FTZ_TRUE) {
        return dtype == AIV_FLOAT32 ? AIV_PRECISION_0ULP_FTZ_FALSE : AIV_PRECISION_1ULP_FTZ_FALSE;
    }
    return named;
}

aiv_math_mode aiv_math_mode_of(aiv_arch arch, aiv_math math, aiv_algo effective) {
    const bool flush =
        effective == AIV_PRECISION_1ULP_FTZ_TRUE || effective == AIV_PRECISION_0ULP_FTZ_TRUE;
    const aiv_math_mode mode = {
        .flush = flush,
        .exact =
            effective == AIV_PRECISION_0ULP_FTZ_TRUE || effective == AIV_PRECISION_0ULP_FTZ_FALSE,
        .estimate =
            arch == AIV_ARCH_2201 && (math == AIV_MATH_RSQRT || math == AIV_MATH_RECIPROCAL),
        .software = arch == AIV_ARCH_3510 && !flush,
    };
    return mode;
}

enum {
    NONE = BIT(AIV_CAST_NONE),
    FIVE = BIT(AIV_CAST_RINT) | BIT(AIV_CAST_FLOOR) | BIT(AIV_CAST_CEIL) | BIT(AIV_CAST_ROUND) |
           BIT(AIV_CAST_TRUNC),
    EVERY = NONE | FIVE | BIT(AIV_CAST_ODD),
    RINT = BIT(AIV_CAST_RINT),
    TRUNC = BIT(AIV_CAST_TRUNC),
    AWAY_OR_HYBRID = BIT(AIV_CAST_ROUND) | BIT(AIV_CAST_HYBRID)
};

/* The sets of rounding modes that a pair of types takes. */
typedef struct cast_modes {
    uint8_t on_2201, on_3510;
} cast_modes;

/* [from][to] */
static const cast_modes casts[AIV_DTYPE_COUNT][AIV_DTYPE_COUNT] = {
    [AIV_FLOAT32][AIV_FLOAT32] = {FIVE, FIVE},
    [AIV_FLOAT32][AIV_FLOAT16] = {EVERY, EVERY},
    [AIV_FLOAT32][AIV_BFLOAT16] = {FIVE, FIVE},
    [AIV_FLOAT32][AIV_INT16] = {FIVE, FIVE},
    [AIV_FLOAT32][AIV_INT32] = {FIVE, FIVE},
    [AIV_FLOAT32][AIV_INT64] = {FIVE, FIVE},
    [AIV_FLOAT16][AIV_FLOAT32] = {NONE, NONE},
    [AIV_FLOAT16][AIV_BFLOAT16] = {0, FIVE},
    [AIV_FLOAT16][AIV_INT8] = {FIVE | NONE, FIVE | NONE},
    [AIV_FLOAT16][AIV_UINT8] = {FIVE | NONE, FIVE | NONE},
    [AIV_FLOAT16][AIV_INT16] = {FIVE, FIVE},
    [AIV_FLOAT16][AIV_INT32] = {FIVE, FIVE},
    [AIV_BFLOAT16][AIV_FLOAT32] = {NONE, NONE},
    [AIV_BFLOAT16][AIV_FLOAT16] = {0, FIVE},
    [AIV_BFLOAT16][AIV_INT32] = {FIVE, FIVE},
    [AIV_INT8][AIV_FLOAT16] = {NONE, NONE},
    [AIV_INT8][AIV_INT16] = {0, NONE},
    [AIV_INT8][AIV_INT32] = {0, NONE},
    [AIV_UINT8][AIV_FLOAT16] = {NONE, NONE},
    [AIV_INT16][AIV_FLOAT32] = {NONE, NONE},
    [AIV_INT16][AIV_FLOAT16] = {FIVE | NONE, FIVE | NONE},
    [AIV_INT16][AIV_UINT8] = {0, NONE},
    [AIV_INT16][AIV_INT32] = {0, NONE},
    [AIV_INT32][AIV_FLOAT32] = {FIVE | NONE, FIVE | NONE},
    [AIV_INT32][AIV_FLOAT16] = {EVERY, EVERY}, /* the mode is ignored */
    [AIV_INT32][AIV_UINT8] = {0, NONE},
    [AIV_INT32][AIV_INT16] = {NONE, NONE},
    [AIV_INT32][AIV_INT64] = {NONE, NONE},
    [AIV_UINT8][AIV_UINT16] = {0, NONE},
    [AIV_UINT8][AIV_UINT32] = {0, NONE},
    [AIV_INT16][AIV_UINT32] = {0, NONE},
    [AIV_UINT16][AIV_UINT8] = {0, NONE},
    [AIV_UINT16][AIV_UINT32] = {0, NONE},
    [AIV_INT32][AIV_UINT16] = {0, NONE},
    [AIV_UINT32][AIV_UINT8] = {0, NONE},
    [AIV_UINT32][AIV_INT16] = {0, NONE},
    [AIV_UINT32][AIV_UINT16] = {0, NONE},
    [AIV_FLOAT16][AIV_INT4] = {FIVE | NONE, FIVE | NONE},
    [AIV_INT16][AIV_INT4] = {0, NONE},
    [AIV_INT4][AIV_FLOAT16] = {NONE, NONE},
    [AIV_INT4][AIV_BFLOAT16] = {0, NONE},
    [AIV_INT4][AIV_INT16] = {0, NONE},
    [AIV_INT64][AIV_FLOAT32] = {FIVE, FIVE},
    [AIV_INT64][AIV_INT32] = {NONE, NONE},
    [AIV_FLOAT32][AIV_FLOAT8_E4M3FN] = {0, RINT},
    [AIV_FLOAT32][AIV_FLOAT8_E5M2] = {0, RINT},
    [AIV_FLOAT32][AIV_HIFLOAT8] = {0, AWAY_OR_HYBRID},
    [AIV_FLOAT16][AIV_HIFLOAT8] = {0, AWAY_OR_HYBRID},
    [AIV_FLOAT8_E4M3FN][AIV_FLOAT32] = {0, NONE},
    [AIV_FLOAT8_E5M2][AIV_FLOAT32] = {0, NONE},
    [AIV_HIFLOAT8][AIV_FLOAT32] = {0, NONE},
    [AIV_HIFLOAT8][AIV_FLOAT16] = {0, NONE},
    [AIV_BFLOAT16][AIV_FLOAT4_E2M1] = {0, FIVE},
    [AIV_BFLOAT16][AIV_FLOAT4_E1M2] = {0, FIVE},
    [AIV_FLOAT4_E2M1][AIV_BFLOAT16] = {0, NONE},
    [AIV_FLOAT4_E1M2][AIV_BFLOAT16] = {0, NONE},
    [AIV_BFLOAT16][AIV_FLOAT8_E8M0] = {0, NONE},
    [AIV_FLOAT8_E8M0][AIV_BFLOAT16] = {0, NONE},
    [AIV_INT64][AIV_FLOAT64] = {0, FIVE},
    [AIV_FLOAT64][AIV_FLOAT32] = {0, FIVE},
    [AIV_FLOAT64][AIV_BFLOAT16] = {0, FIVE},
    [AIV_FLOAT64][AIV_INT32] = {0, TRUNC},
    [AIV_FLOAT64][AIV_INT64] = {0, TRUNC},
    [AIV_COMPLEX32][AIV_COMPLEX64] = {0, NONE},
    [AIV_COMPLEX64][AIV_COMPLEX32] = {0, EVERY},
    [AIV_COMPLEX64][AIV_COMPLEX64] = {0, FIVE},
};

bool aiv_cast_exists(aiv_arch arch, aiv_dtype to, aiv_dtype from, aiv_round_mode mode) {
    if ((unsigned)to >= AIV_DTYPE_COUNT || (unsigned)from >= AIV_DTYPE_COUNT ||
        (unsigned)mode >= AIV_ROUND_MODE_COUNT) {
        return false;
    }
    const cast_modes modes = casts[from][to];
    return ((arch == AIV_ARCH_2201 ? modes.on_2201 : modes.on_3510) & BIT(mode)) != 0;
}

bool aiv_cast_has_modes(aiv_arch arch, aiv_dtype to, aiv_dtype from) {
    return (arch == AIV_ARCH_2201 ? casts[from][to].on_2201 : casts[from][to].on_3510) != 0;
}
