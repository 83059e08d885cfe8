/* The steps of a routine. Each runs the loop of one instruction, in the chip's default precision
 * mode, and gives a new value in a private area. So a formula reads as an expression. */
#ifndef AIV_LIBRARY_VALUES_H
#define AIV_LIBRARY_VALUES_H

#include "vector_isa/library/routine.h"

/* The most lanes of a value. The core's scratch holds 96 such values of 32 bits. */
enum { AIV_CHUNK = 1024 };

typedef struct aiv_steps {
    aiv_routine *routine;
    uint8_t *next;
    int64_t count;
} aiv_steps;

typedef struct aiv_value {
    aiv_steps *steps;
    aiv_dtype dtype;
    uint8_t *data;
} aiv_value;

/* Starts on `count` lanes, and ends all earlier values. */
static inline aiv_steps aiv_steps_on(aiv_routine *routine, int64_t count) {
    return (aiv_steps){routine, routine->core->scratch, count};
}

/* The same, on the columns of the first source from `first` on. */
static inline aiv_steps aiv_chunk_at(aiv_routine *routine, int64_t first) {
    return aiv_steps_on(routine, min64(AIV_CHUNK, routine->in->columns - first));
}

aiv_value aiv_value_new(aiv_steps *steps, aiv_dtype dtype);
aiv_value aiv_value_of_bits(aiv_steps *steps, aiv_dtype dtype, uint64_t bits);
/* From and to a row of an operand. Storing converts to the operand's type. */
aiv_value aiv_value_load(aiv_steps *steps, const aiv_grid *grid, int64_t row, int64_t first);
void aiv_value_store(aiv_value value, const aiv_grid *grid, int64_t row, int64_t first);

aiv_value aiv_value_as(aiv_value value, aiv_dtype dtype);

static inline aiv_value aiv_value_float(aiv_steps *steps, const aiv_grid *grid, int64_t row,
                                        int64_t first) {
    return aiv_value_as(aiv_value_load(steps, grid, row, first), AIV_FLOAT32);
}

aiv_value aiv_value_rounded(aiv_value value, aiv_round_mode mode);
aiv_value aiv_value_map(aiv_lane_op op, aiv_value a, aiv_value b);
aiv_value aiv_value_map_scalar(aiv_lane_op op, aiv_value a, double scalar);
aiv_value aiv_value_fma(aiv_value a, aiv_value b, aiv_value addend);
/* `yes` where `test` compares so with `limit`, else `no`. */
aiv_value aiv_value_where(aiv_value test, aiv_cmp_mode mode, double limit, aiv_value yes,
                          aiv_value no);
/* A float32 value times the sign of `sign`. */
aiv_value aiv_value_signed(aiv_value value, aiv_value sign);
/* By Horner's rule; the terms start with the lowest degree. */
aiv_value aiv_value_polynomial(aiv_value x, const float *terms, size_t count);

/* For the steps that are plain C: adds the time of that many simple instructions. */
void aiv_value_charge(aiv_value value, int instructions);

static inline float *floats_of(aiv_value value) {
    return (float *)(void *)value.data;
}

#define AIV_BINARY_STEP(name, op)                            \
    static inline aiv_value name(aiv_value a, aiv_value b) { \
        return aiv_value_map(op, a, b);                      \
    }
#define AIV_SCALAR_STEP(name, op)                              \
    static inline aiv_value name(aiv_value a, double scalar) { \
        return aiv_value_map_scalar(op, a, scalar);            \
    }
#define AIV_UNARY_STEP(name, op)                \
    static inline aiv_value name(aiv_value a) { \
        return aiv_value_map(op, a, a);         \
    }

AIV_BINARY_STEP(v_add, AIV_LANE_ADD)
AIV_BINARY_STEP(v_sub, AIV_LANE_SUB)
AIV_BINARY_STEP(v_mul, AIV_LANE_MUL)
AIV_BINARY_STEP(v_div, AIV_LANE_DIV)
AIV_SCALAR_STEP(v_adds, AIV_LANE_ADDS)
AIV_SCALAR_STEP(v_muls, AIV_LANE_MULS)
AIV_SCALAR_STEP(v_maxs, AIV_LANE_MAXS)
AIV_SCALAR_STEP(v_mins, AIV_LANE_MINS)
AIV_SCALAR_STEP(v_filled, AIV_LANE_DUPLICATE)
AIV_UNARY_STEP(v_abs, AIV_LANE_ABS)
AIV_UNARY_STEP(v_sqrt, AIV_LANE_SQRT)
AIV_UNARY_STEP(v_exp, AIV_LANE_EXP)
AIV_UNARY_STEP(v_ln, AIV_LANE_LN)

#define v_polynomial(x, terms) aiv_value_polynomial(x, terms, sizeof(terms) / sizeof *(terms))

/* scalar - a, and scalar / a */
static inline aiv_value v_subtract_from(double scalar, aiv_value a) {
    return v_sub(v_filled(a, scalar), a);
}

static inline aiv_value v_divide_into(double scalar, aiv_value a) {
    return v_div(v_filled(a, scalar), a);
}

/* x + x^3 P(x^2) */
#define v_odd_series(x, terms) aiv_value_odd_series(x, terms, sizeof(terms) / sizeof *(terms))
aiv_value aiv_value_odd_series(aiv_value x, const float *terms, size_t count);

#endif
