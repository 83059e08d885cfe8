/* A call of the high-level API, as the checker and the cycle estimate see it. On the device it is a
 * run of instructions. Here it has the operands and barriers of that run, and its steps work in a
 * private area, so that they need none of the user's scratch.
 *
 * A routine begins, places its operands, takes its scratch, declares, computes, and ends. */
#ifndef AIV_LIBRARY_ROUTINE_H
#define AIV_LIBRARY_ROUTINE_H

#include "ascendc/adv/library.h"
#include "vector_isa/core/access.h"
#include "vector_isa/numerics/formats.h"

/* Where the run has a PipeBarrier<PIPE_V>. */
typedef enum aiv_barriers {
    AIV_NO_BARRIER = 0,
    AIV_BARRIER_BEFORE = 1,
    AIV_BARRIER_INSIDE = 2,
    AIV_BARRIER_AFTER = 4,
    AIV_BARRIER_EACH_STEP = AIV_BARRIER_INSIDE | AIV_BARRIER_AFTER,
    AIV_BARRIER_EVERYWHERE = AIV_BARRIER_BEFORE | AIV_BARRIER_EACH_STEP
} aiv_barriers;

/* The elements of an operand. Steps are in bytes. */
typedef struct aiv_grid {
    aiv_dtype dtype;
    int64_t address, width;
    int64_t rows, columns;
    int64_t row_step, column_step;
} aiv_grid;

static inline int64_t aiv_cell(const aiv_grid *grid, int64_t row, int64_t column) {
    return grid->address + row * grid->row_step + column * grid->column_step;
}

static inline aiv_row_shape aiv_one_row(int64_t length) {
    return (aiv_row_shape){1, length, whole_blocks(length)};
}

enum { AIV_MOST_SOURCES = 5, AIV_MOST_RESULTS = 4 };

typedef struct aiv_routine {
    aiv_core *core;
    aiv_barriers barriers;
    int32_t sources, results;
    aiv_operand src[AIV_MOST_SOURCES], dst[AIV_MOST_RESULTS];
    aiv_grid in[AIV_MOST_SOURCES], out[AIV_MOST_RESULTS];
    aiv_view tmp;
    int64_t tmp_bytes; /* that it leaves undefined */
    bool destroys_source;
    double cycles;
} aiv_routine;

void aiv_routine_begin(aiv_routine *routine, aiv_core *core, const char *name, aiv_where where,
                       aiv_barriers barriers);

/* Checks a shape, and says whether it has any element. */
bool aiv_routine_has_work(const aiv_routine *routine, aiv_row_shape shape);

const aiv_grid *aiv_routine_reads(aiv_routine *routine, const char *name, aiv_local tensor,
                                  aiv_row_shape shape);
const aiv_grid *aiv_routine_writes(aiv_routine *routine, const char *name, aiv_local tensor,
                                   aiv_row_shape shape);

/* Swaps the rows and columns of every operand. */
void aiv_routine_transpose(aiv_routine *routine);

/* The device's run needs `least` bytes of scratch, and has no use for more than `most`. */
void aiv_routine_scratch(aiv_routine *routine, aiv_scratch scratch, int64_t least, int64_t most);

/* Declaring does this too. */
void aiv_routine_clobber_scratch(const aiv_routine *routine);

/* Reports a dst that overlaps a source, which this call's steps do not survive. */
void aiv_routine_report_overlap(const aiv_routine *routine, int32_t source, bool is_warning);

/* `spread` takes undefined bits from an image of the sources to one of the results. */
void aiv_routine_declare(aiv_routine *routine, aiv_move_fn *spread, const void *context);

/* For these, the context is the routine. A result depends on the sources' elements at its place, on
 * their whole rows, or on their rows up to its place. */
aiv_move_fn aiv_spread_by_lane, aiv_spread_by_row, aiv_spread_by_prefix;

bool aiv_cell_is_undefined(const aiv_grid *grid, const uint8_t *image, int64_t row, int64_t column);

static inline double aiv_cell_value(const aiv_routine *routine, const aiv_grid *grid, int64_t row,
                                    int64_t column) {
    return aiv_load(grid->dtype, routine->core->ub + aiv_cell(grid, row, column), 0);
}

/* Adds the time of one instruction on that many bytes. */
void aiv_routine_charge(aiv_routine *routine, const aiv_vector_cost *cost, int64_t bytes);

void aiv_routine_end(aiv_routine *routine);

#endif
