/* Complex arithmetic. The device composes it of real instructions, and each of them rounds. */
#include "vector_isa/lanes/scalar/scalar.h"
#include "vector_isa/numerics/formats.h"

typedef struct number {
    uint64_t real, imag;
} number;

static uint64_t step(aiv_lane_op op, aiv_dtype part, uint64_t a, uint64_t b) {
    return aiv_float_element(op, part, (aiv_operands){a, b, 0});
}

/* a * b and c * d, joined by `op`. */
static uint64_t of_products(aiv_lane_op op, aiv_dtype part, number ab, number cd) {
    return step(op, part, step(AIV_LANE_MUL, part, ab.real, ab.imag),
                step(AIV_LANE_MUL, part, cd.real, cd.imag));
}

static number product(aiv_dtype part, number x, number y) {
    return (number){
        of_products(AIV_LANE_SUB, part, (number){x.real, y.real}, (number){x.imag, y.imag}),
        of_products(AIV_LANE_ADD, part, (number){x.imag, y.real}, (number){x.real, y.imag})};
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
    } else {
        result = (number){step(op, part, x.real, y.real), step(op, part, x.imag, y.imag)};
    }
    return aiv_extend(part, result.real) | result.imag << bits;
}
