/* Copies that go to GM column by column, with no barrier, are all unfinished at once. Searching
 * them one by one would take quadratic time, so a long log gets a bitmap of its bytes. */
#include "vector_isa/check/history.h"

#include "vector_isa/support/bitmap.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_TO_INDEX = 128 };

void aiv_log_drop_index(aiv_log *log) {
    free(log->index.bits);
    log->index.bits = NULL;
}

static bool make_room(aiv_log_index *index, int64_t bytes) {
    if (index->bits != NULL && bytes <= index->bytes) {
        return true;
    }
    uint64_t *bits = calloc(aiv_bitmap_words(2 * bytes), sizeof *bits);
    if (bits != NULL && index->bits != NULL) {
        memcpy(bits, index->bits, aiv_bitmap_words(index->bytes) * sizeof *bits);
    }
    free(index->bits);
    index->bits = bits;
    index->bytes = 2 * bytes;
    return bits != NULL;
}

/* Takes in the first `count` accesses, whose instructions add no more. False when out of memory. */
static bool bring_up_to_date(aiv_log *log, size_t count) {
    aiv_log_index *index = &log->index;
    const aiv_access *items = log->accesses.items;
    for (size_t i = count; i-- > 0 && items[i].serial > index->upto;) {
        /* The offsets behind an indexed footprint may have changed since. */
        const aiv_span hull = items[i].bytes.hull;
        const aiv_footprint bytes = items[i].bytes.layout == AIV_INDEXED
                                        ? aiv_dense(hull.begin, hull.end - hull.begin)
                                        : items[i].bytes;
        if (!make_room(index, hull.end)) {
            return false;
        }
        for (aiv_run_cursor cursor = {0}; aiv_next_run(&bytes, &cursor);) {
            aiv_bitmap_fill(index->bits, cursor.run.begin, cursor.run.end, true);
        }
    }
    index->upto = items[count - 1].serial;
    return true;
}

static bool has_any(const aiv_log_index *index, const aiv_footprint *bytes) {
    for (aiv_run_cursor cursor = {0}; aiv_next_run(bytes, &cursor);) {
        const int64_t end = min64(cursor.run.end, index->bytes);
        if (cursor.run.begin < end &&
            aiv_bitmap_find(index->bits, cursor.run.begin, end, true) < end) {
            return true;
        }
    }
    return false;
}

const aiv_access *aiv_log_search(aiv_log *log, int64_t after, int64_t before,
                                 const aiv_footprint *bytes, aiv_span *shared) {
    const size_t count = aiv_log_count_before(log, before);
    if (count < FEWEST_TO_INDEX || log->accesses.items[count - FEWEST_TO_INDEX].serial <= after ||
        (after >= log->recent_after && !aiv_spans_meet(log->recent, bytes->hull))) {
        return aiv_log_find(log, after, before, bytes, shared);
    }
    aiv_log_index *index = &log->index;
    if (index->bits == NULL || after < index->after) {
        aiv_log_drop_index(log);
        *index = (aiv_log_index){.after = after, .upto = after};
    }
    if (bring_up_to_date(log, count) && !has_any(index, bytes)) {
        return NULL;
    }
    const aiv_access *found = aiv_log_find(log, after, before, bytes, shared);
    if (found == NULL && after > index->after) {
        aiv_log_drop_index(log); /* it holds accesses that are over by now */
    }
    return found;
}
