#include "vector_isa/memory/footprint.h"

#include <string.h>

static int64_t row_reach(const aiv_row_pattern *rows) {
    return aiv_row_reach(rows->bytes, rows->block_step);
}

static bool lane_is_on(const aiv_row_pattern *rows, int64_t byte) {
    const int64_t lane = byte / rows->lane_bytes;
    return (rows->lanes[lane >> 6] >> (lane & 63) & 1) != 0;
}

/* Advances within the cursor's row; false at its end. */
static bool next_in_row(const aiv_footprint *footprint, aiv_run_cursor *cursor) {
    const aiv_row_pattern *rows = &footprint->rows;
    const int64_t bytes = cursor->row == rows->count - 1 ? rows->last_bytes : rows->bytes;
    int64_t first = cursor->byte;
    while (rows->lane_bytes != 0 && first < bytes && !lane_is_on(rows, first)) {
        first += rows->lane_bytes;
    }
    if (first >= bytes) {
        return false;
    }
    int64_t end = rows->block_step == AIV_BLOCK ? bytes : min64(bytes, whole_blocks(first + 1));
    for (int64_t byte = first; rows->lane_bytes != 0 && byte < end; byte += rows->lane_bytes) {
        end = lane_is_on(rows, byte) ? end : byte;
    }
    const int64_t begin = footprint->hull.begin + cursor->row * rows->step +
                          first / AIV_BLOCK * rows->block_step + first % AIV_BLOCK;
    cursor->run = (aiv_span){begin, begin + end - first};
    cursor->byte = end;
    return true;
}

bool aiv_next_run(const aiv_footprint *footprint, aiv_run_cursor *cursor) {
    if (footprint->layout == AIV_DENSE) {
        cursor->run = footprint->hull;
        return cursor->row++ == 0 && footprint->hull.begin < footprint->hull.end;
    }
    if (footprint->layout == AIV_INDEXED) {
        const aiv_index_pattern *indexed = &footprint->indexed;
        if (cursor->row == indexed->count) {
            return false;
        }
        const int64_t begin = indexed->base + indexed->offsets[cursor->row++];
        cursor->run = (aiv_span){begin, begin + indexed->element_bytes};
        return true;
    }
    for (; cursor->row < footprint->rows.count; cursor->row++, cursor->byte = 0) {
        if (next_in_row(footprint, cursor)) {
            return true;
        }
    }
    return false;
}

/* Once its offsets have been overwritten, the hull is all that is known of an indexed footprint. */
static aiv_footprint still_known(const aiv_footprint *footprint) {
    if (footprint->layout != AIV_INDEXED) {
        return *footprint;
    }
    aiv_span hull = {INT64_MAX, 0};
    for (aiv_run_cursor cursor = {0}; aiv_next_run(footprint, &cursor);) {
        hull = aiv_span_union(hull, cursor.run);
    }
    const aiv_span logged = footprint->hull;
    return hull.begin == logged.begin && hull.end == logged.end
               ? *footprint
               : aiv_dense(logged.begin, logged.end - logged.begin);
}

static bool meets_span(const aiv_footprint *footprint, aiv_span span, aiv_span *shared) {
    aiv_run_cursor cursor = {0};
    int64_t last_row = INT64_MAX;
    if (footprint->layout == AIV_IN_ROWS && footprint->rows.step > 0) {
        const aiv_row_pattern *rows = &footprint->rows;
        const int64_t before = span.begin - footprint->hull.begin - row_reach(rows);
        cursor.row = before < 0 ? 0 : before / rows->step + 1;
        last_row = (span.end - 1 - footprint->hull.begin) / rows->step;
    }
    while (aiv_next_run(footprint, &cursor) && cursor.row <= last_row) {
        if (aiv_spans_meet(cursor.run, span)) {
            *shared = aiv_span_common(cursor.run, span);
            return true;
        }
    }
    return false;
}

/* Different columns of one matrix: the usual way for two hulls to overlap harmlessly. */
static bool are_apart_in_each_row(const aiv_footprint *a, const aiv_footprint *b) {
    if (a->layout != AIV_IN_ROWS || b->layout != AIV_IN_ROWS || a->rows.step != b->rows.step ||
        a->rows.step == 0) {
        return false;
    }
    const int64_t step = a->rows.step;
    const int64_t shift = ((b->hull.begin - a->hull.begin) % step + step) % step;
    return shift >= row_reach(&a->rows) && shift + row_reach(&b->rows) <= step;
}

bool aiv_footprints_meet(const aiv_footprint *a, const aiv_footprint *b, aiv_span *shared) {
    if (!aiv_spans_meet(a->hull, b->hull) || are_apart_in_each_row(a, b)) {
        return false;
    }
    /* Rows can be searched quickly, so walk the other. */
    const aiv_footprint walked = still_known(a->layout == AIV_IN_ROWS ? b : a);
    const aiv_footprint searched = still_known(a->layout == AIV_IN_ROWS ? a : b);
    for (aiv_run_cursor cursor = {0}; aiv_next_run(&walked, &cursor);) {
        if (aiv_spans_meet(cursor.run, searched.hull) &&
            meets_span(&searched, cursor.run, shared)) {
            return true;
        }
    }
    return false;
}

bool aiv_footprints_equal(const aiv_footprint *a, const aiv_footprint *b) {
    if (a->hull.begin != b->hull.begin || a->hull.end != b->hull.end || a->layout != b->layout) {
        return false;
    }
    if (a->layout == AIV_INDEXED) {
        return memcmp(&a->indexed, &b->indexed, sizeof a->indexed) == 0;
    }
    return a->layout == AIV_DENSE || memcmp(&a->rows, &b->rows, sizeof a->rows) == 0;
}
