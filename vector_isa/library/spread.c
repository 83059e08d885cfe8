/* How undefined elements reach a routine's results. */
#include "vector_isa/library/routine.h"

#include "vector_isa/numerics/formats.h"

bool aiv_cell_is_undefined(const aiv_grid *grid, const uint8_t *image, int64_t row,
                           int64_t column) {
    return aiv_read_bits(image + aiv_cell(grid, row, column), 0, grid->width) != 0;
}

static bool has_undefined_source(const aiv_routine *routine, const uint8_t *image, int64_t row,
                                 int64_t column) {
    for (const aiv_grid *grid = routine->in; grid < routine->in + routine->sources; grid++) {
        if (column < grid->columns && aiv_cell_is_undefined(grid, image, row, column)) {
            return true;
        }
    }
    return false;
}

static void mark(const aiv_grid *grid, uint8_t *image, int64_t row, int64_t column,
                 bool is_undefined) {
    aiv_write_bits(image + aiv_cell(grid, row, column), 0, grid->width,
                   is_undefined ? UINT64_MAX : 0);
}

static void spread_along_rows(const aiv_routine *routine, uint8_t *to, const uint8_t *from,
                              bool carries_on) {
    for (const aiv_grid *out = routine->out; out < routine->out + routine->results; out++) {
        for (int64_t row = 0; row < out->rows; row++) {
            bool is_undefined = false;
            for (int64_t column = 0; column < out->columns; column++) {
                is_undefined = (is_undefined && carries_on) ||
                               has_undefined_source(routine, from, row, column);
                mark(out, to, row, column, is_undefined);
            }
        }
    }
}

void aiv_spread_by_lane(const aiv_core *core, const void *context, uint8_t *to,
                        const uint8_t *from) {
    (void)core;
    spread_along_rows(context, to, from, false);
}

void aiv_spread_by_prefix(const aiv_core *core, const void *context, uint8_t *to,
                          const uint8_t *from) {
    (void)core;
    spread_along_rows(context, to, from, true);
}

void aiv_spread_by_row(const aiv_core *core, const void *context, uint8_t *to,
                       const uint8_t *from) {
    (void)core;
    const aiv_routine *routine = context;
    for (int64_t row = 0; row < routine->in->rows; row++) {
        bool is_undefined = false;
        for (int64_t column = 0; !is_undefined && column < routine->in->columns; column++) {
            is_undefined = has_undefined_source(routine, from, row, column);
        }
        for (const aiv_grid *out = routine->out; out < routine->out + routine->results; out++) {
            for (int64_t column = 0; column < out->columns; column++) {
                mark(out, to, row, column, is_undefined);
            }
        }
    }
}
