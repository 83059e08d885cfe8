/* The exact bytes that one operand of one instruction touches. */
#ifndef AIV_CORE_FOOTPRINT_H
#define AIV_CORE_FOOTPRINT_H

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

/* Dense where the rows leave no gaps. There is at least one row, and no step is negative. */
aiv_footprint aiv_in_rows(int64_t begin, const aiv_row_pattern *rows);

/* Rows of `bytes` contiguous bytes. */
static inline aiv_footprint aiv_bursts(int64_t begin, int64_t count, int64_t step, int64_t bytes) {
    if (count == 1 || step <= bytes) {
        return aiv_dense(begin, (count - 1) * step + bytes);
    }
    const aiv_row_pattern rows = {count,     step, (int32_t)bytes, (int32_t)bytes,
                                  AIV_BLOCK, 0,    {0, 0}};
    return aiv_in_rows(begin, &rows);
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
