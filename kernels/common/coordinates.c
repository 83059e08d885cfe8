#include "kernels/common/coordinates.h"

/* The half keeps a multiple of the divisor clear of the error in the reciprocal. */
static void floor_quotient(aiv_core *core, aiv_local dst, aiv_local src, int64_t addend,
                           int64_t divisor, int64_t count) {
    aiv_adds(core, dst, src, (float)addend + 0.5F, count);
    aiv_muls(core, dst, dst, 1.0F / (float)divisor, count);
    aiv_cast(core, dst, dst, AIV_CAST_FLOOR, count);
}

void aiv_coordinates_of_axis(aiv_core *core, aiv_coordinates axis, int64_t inner, int64_t size) {
    aiv_create_vec_index(core, axis.values, 0, axis.count);
    aiv_coordinates_divide(core, axis, 0, inner);
    if (inner * size < axis.count) {
        const aiv_local laps = aiv_local_as(axis.scratch, AIV_FLOAT32);
        floor_quotient(core, laps, axis.values, 0, size, axis.count);
        aiv_axpy(core, axis.values, laps, -(float)size, axis.count);
    }
}

void aiv_coordinates_divide(aiv_core *core, aiv_coordinates axis, int64_t addend, int64_t divisor) {
    if (divisor > 1 || addend != 0) {
        floor_quotient(core, axis.values, axis.values, addend, divisor, axis.count);
    }
}

void aiv_coordinates_add_to(aiv_core *core, aiv_local table, aiv_coordinates axis, int64_t step) {
    const aiv_local sums = aiv_local_as(table, AIV_INT32);
    const aiv_local terms = aiv_local_as(axis.scratch, AIV_INT32);
    aiv_cast(core, terms, axis.values, AIV_CAST_RINT, axis.count);
    aiv_muls(core, terms, terms, aiv_wrap_int32(step), axis.count);
    aiv_add(core, sums, sums, terms, axis.count);
}
