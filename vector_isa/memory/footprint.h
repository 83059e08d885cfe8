/* The exact bytes that one operand of one instruction touches. */
#ifndef AIV_MEMORY_FOOTPRINT_H
#define AIV_MEMORY_FOOTPRINT_H

#include "vector_isa/support/numbers.h"

typedef struct aiv_span {
    int64_t begin, end;
} aiv_span;

static inline bool aiv_spans_meet(aiv_span a, aiv_span b) {
    return a.begin < b.end && b.begin < a.end;
}

static inline aiv_span aiv_span_union(aiv_span a, aiv_span b) {
    return (aiv_span){min64(a.begin, b.begin), max64(a.end, b.end)};
}

static inline aiv_span aiv_span_common(aiv_span a, aiv_span b) {
    return (aiv_span){max64(a.begin, b.begin), min64(a.end, b.end)};
}

/* Repeats or bursts. Byte x of row r is r * step + (x / 32) * block_step + x % 32 from the start.
 */
typedef struct aiv_row_pattern {
    int64_t count, step;
    int32_t bytes, last_bytes;
    int32_t block_step;
    int32_t lane_bytes; /* if not 0, only the lanes of this size that `lanes` has */
    uint64_t lanes[2];
} aiv_row_pattern;

/* The elements of a Gather or Scatter. The offsets stay in UB, where they may be overwritten. */
typedef struct aiv_index_pattern {
    const uint32_t *offsets;
    int64_t count, base, element_bytes;
} aiv_index_pattern;

typedef enum aiv_layout { AIV_DENSE, AIV_IN_ROWS, AIV_INDEXED } aiv_layout;

typedef struct aiv_footprint {
    aiv_span hull;
    aiv_layout layout;
    union {
        aiv_row_pattern rows;
        aiv_index_pattern indexed;
    };
} aiv_footprint;

static inline aiv_footprint aiv_dense(int64_t begin, int64_t bytes) {
    aiv_footprint footprint;
    footprint.hull = (aiv_span){begin, begin + bytes};
    footprint.layout = AIV_DENSE;
    return footprint;
}

/* From a row's start to the end of its furthest byte. */
static inline int64_t aiv_row_reach(int64_t bytes, int64_t block_step) {
    const int64_t last_block = (bytes - 1) >> 5;
    const int64_t reach = bytes + last_block * (block_step - AIV_BLOCK);
    return last_block > 0 ? max64(reach, AIV_BLOCK) : reach;
}

/* Dense where the rows leave no gaps. There is at least one row, and no step is negative. It fills
 * in the footprint where it is, since copying one just after writing it stalls the CPU. */
AIV_ALWAYS_INLINE void aiv_set_rows(aiv_footprint *footprint, int64_t begin, aiv_row_pattern rows) {
    const int64_t reach = aiv_row_reach(rows.bytes, rows.block_step);
    int64_t bytes = (rows.count - 1) * rows.step + aiv_row_reach(rows.last_bytes, rows.block_step);
    if (rows.count > 1) {
        bytes = max64(bytes, (rows.count - 2) * rows.step + reach);
    }
    footprint->hull = (aiv_span){begin, begin + bytes};
    footprint->layout = AIV_DENSE;
    const bool is_solid =
        rows.lane_bytes == 0 && (rows.block_step <= AIV_BLOCK || rows.bytes <= AIV_BLOCK);
    if (!is_solid || (rows.count > 1 && rows.step > reach)) {
        footprint->layout = AIV_IN_ROWS;
        footprint->rows = rows;
    }
}

/* Rows of `bytes` contiguous bytes, from 0. */
AIV_ALWAYS_INLINE void aiv_set_bursts(aiv_footprint *footprint, int64_t count, int64_t step,
                                      int64_t bytes) {
    aiv_set_rows(
        footprint, 0,
        (aiv_row_pattern){count, step, (int32_t)bytes, (int32_t)bytes, AIV_BLOCK, 0, {0, 0}});
}

/* Walks a footprint's contiguous runs. Start from zeros. */
typedef struct aiv_run_cursor {
    int64_t row, byte;
    aiv_span run;
} aiv_run_cursor;

bool aiv_next_run(const aiv_footprint *footprint, aiv_run_cursor *cursor);

/* Whether they share a byte; if so, `shared` is one run of such bytes. */
bool aiv_footprints_meet(const aiv_footprint *a, const aiv_footprint *b, aiv_span *shared);

bool aiv_footprints_equal(const aiv_footprint *a, const aiv_footprint *b);

#endif
