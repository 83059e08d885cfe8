/* Complex arithmetic. The device composes it of real instructions, and each of them rounds. */
#include "vector_isa/lanes/scalar/scalar.h"
#include "vector_isa/numerics/formats.h"

#include <math.h>

typedef struct number {
    uint64_t real, imag;
} number;

static uint64_t step(aiv_lane_op op, aiv_dtype part, uint64_t a, uint64_t b) {
    return aiv_float_element(op, part, (aiv_operands){a, b, 0});
}

static uint64_t times(aiv_dtype part, uint64_t a, uint64_t b) {
    return step(AIV_LANE_MUL, part, a, b);
}

static number product(aiv_dtype part, number x, number y) {
    return (number){
        step(AIV_LANE_SUB, part, times(part, x.real, y.real), times(part, x.imag, y.imag)),
        step(AIV_LANE_ADD, part, times(part, x.imag, y.real), times(part, x.real, y.imag))};
}

static uint64_t over(const aiv_lane_job *job, aiv_dtype part, uint64_t a, uint64_t b) {
    return aiv_math_element(AIV_LANE_DIV, part, (uint32_t)a, (uint32_t)b, job->mode, job->counts);
}

/* Smith's method, which scales by the larger part of y so that no square can overflow. */
static number quotient(const aiv_lane_job *job, aiv_dtype part, number x, number y) {
    const double real_size = fabs(aiv_decode(part, y.real));
    const double imag_size = fabs(aiv_decode(part, y.imag));
    if (real_size == 0 && imag_size == 0) {
        return (number){over(job, part, x.real, 0), over(job, part, x.imag, 0)};
    }
    if (real_size < imag_size) { /* multiply both by -i */
        const uint64_t sign = aiv_format_sign(aiv_format_of(part));
        x = (number){x.imag, x.real ^ sign};
        y = (number){y.imag, y.real ^ sign};
    }
    const uint64_t ratio = over(job, part, y.imag, y.real);
    const uint64_t scale = over(job, part, aiv_encode(part, 1, AIV_CAST_RINT),
                                step(AIV_LANE_ADD, part, y.real, times(part, y.imag, ratio)));
    return (number){
        times(part, step(AIV_LANE_ADD, part, x.real, times(part, x.imag, ratio)), scale),
        times(part, step(AIV_LANE_SUB, part, x.imag, times(part, x.real, ratio)), scale)};
}

uint64_t aiv_complex_element(const aiv_lane_job *job, aiv_lane_op op, aiv_dtype dtype,
                             aiv_operands in) {
    const aiv_dtype part = aiv_dtype_part(dtype);
    const int64_t bits = aiv_dtype_bits(part);
    const number x = {aiv_extend(part, in.a), in.a >> bits};
    const number y = {aiv_extend(part, in.b), in.b >> bits};
    number result;
    if (op == AIV_LANE_MUL || op == AIV_LANE_MULS) {
        result = product(part, x, y);
    } else if (op == AIV_LANE_DIV) {
        result = quotient(job, part, x, y);
    } else {
        result = (number){step(op, part, x.real, y.real), step(op, part, x.imag, y.imag)};
    }
    return aiv_extend(part, result.real) | result.imag << bits;
}
