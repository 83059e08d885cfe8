/* The numbers of a profile, by the keys that its YAML form uses. */
#include "vector_isa/device/profile.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are members' names. */
#define INTEGER(member, least, greatest) \
    { #member, offsetof(aiv_device, member), true, least, greatest }
#define REAL(key, member, least, greatest) \
    { key, offsetof(aiv_device, member), false, least, greatest }
#define CYCLES(key, member) REAL("timing." key, timing.member, 0, 1e9)
#define RATE(key, member) REAL("timing." key, timing.member, 1e-3, 1e9)
#define DMA(way)                                                                  \
    CYCLES(#way ".latency", way.latency), CYCLES(#way ".interval", way.interval), \
        RATE(#way ".bytes_per_cycle", way.bytes_per_cycle)
#define VECTOR(key, class)                               \
    CYCLES("vector." key ".fixed", vector[class].fixed), \
        CYCLES("vector." key ".per_repeat", vector[class].per_repeat)
#define MODE(key, math, mode) CYCLES("modes." key "." #mode, modes[math].mode)
/* NOLINTEND(bugprone-macro-parentheses) */

static const aiv_device_field fields[] = {
    INTEGER(cores, 1, AIV_MAX_CORES),
    INTEGER(ub_bytes, 1024, AIV_MAX_UB_BYTES),
    INTEGER(select_scratch_at, 1024, AIV_MAX_UB_BYTES),
    REAL("div_threshold", div_threshold, 0.5, 1),
    RATE("clock_ghz", clock_ghz),
    CYCLES("launch", launch),
    CYCLES("sync_all", sync_all),
    CYCLES("issue", issue),
    CYCLES("scalar_access", scalar_access),
    RATE("gm_bytes_per_cycle", gm_bytes_per_cycle),
    DMA(load),
    DMA(store),
    VECTOR("div", AIV_COST_DIV),
    VECTOR("sqrt", AIV_COST_SQRT),
    VECTOR("rsqrt", AIV_COST_RSQRT),
    VECTOR("reciprocal", AIV_COST_RECIPROCAL),
    VECTOR("exp", AIV_COST_EXP),
    VECTOR("ln", AIV_COST_LN),
    VECTOR("binary", AIV_COST_BINARY),
    VECTOR("unary", AIV_COST_UNARY),
    VECTOR("move", AIV_COST_MOVE),
    VECTOR("cast", AIV_COST_CAST),
    VECTOR("compare", AIV_COST_COMPARE),
    VECTOR("select", AIV_COST_SELECT),
    VECTOR("whole_reduce", AIV_COST_WHOLE_REDUCE),
    VECTOR("block_reduce", AIV_COST_BLOCK_REDUCE),
    VECTOR("gather", AIV_COST_GATHER),
    VECTOR("gather_mask", AIV_COST_GATHER_MASK),
    VECTOR("transpose", AIV_COST_TRANSPOSE),
    VECTOR("matrix", AIV_COST_MATRIX),
    CYCLES("mode_operation", mode_operation),
    MODE("div", AIV_MATH_DIV, exact_flushing),
    MODE("div", AIV_MATH_DIV, keeping),
    MODE("div", AIV_MATH_DIV, exact_keeping),
    MODE("sqrt", AIV_MATH_SQRT, keeping),
    MODE("sqrt", AIV_MATH_SQRT, exact_keeping),
    MODE("rsqrt", AIV_MATH_RSQRT, keeping),
    MODE("rsqrt", AIV_MATH_RSQRT, exact_keeping),
    MODE("reciprocal", AIV_MATH_RECIPROCAL, keeping),
    MODE("exp", AIV_MATH_EXP, keeping),
    MODE("ln", AIV_MATH_LN, keeping),
};

const aiv_device_field *aiv_device_field_at(size_t index) {
    return index < sizeof fields / sizeof fields[0] ? &fields[index] : NULL;
}
