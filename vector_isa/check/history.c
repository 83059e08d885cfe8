#include "vector_isa/check/history.h"

#include "vector_isa/support/bitmap.h"

#include <stdlib.h>

enum { FEWEST_TO_COMPACT = 64, FEWEST_TO_SETTLE = 1024 };

static size_t slot_of(const aiv_footprint *bytes, size_t slots) {
    const uint64_t mixed =
        ((uint64_t)bytes->hull.begin * 31 + (uint64_t)bytes->hull.end) * 0x9E3779B97F4A7C15U;
    return (size_t)(mixed >> 32) & (slots - 1);
}

/* An access is dropped by giving it a serial of -1. */
static void remove_dropped(aiv_log *log) {
    aiv_access *items = log->accesses.items;
    const size_t count = log->accesses.count;
    log->accesses.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (items[i].serial >= 0) {
            items[log->accesses.count++] = items[i];
        }
    }
}

/* Loops touch the same bytes again and again; only the newest of each footprint can race.
 * The instruction `running` replaces none, since its own writes are yet to be checked. */
static void drop_repeats(aiv_log *log, int64_t running) {
    aiv_access *items = log->accesses.items;
    const size_t count = log->accesses.count;
    const size_t slots = (size_t)4 << (63 - __builtin_clzll(count));
    uint32_t few[4 * FEWEST_TO_COMPACT] = {0};
    uint32_t *many = slots > sizeof few / sizeof *few ? calloc(slots, sizeof *many) : NULL;
    uint32_t *newest = slots > sizeof few / sizeof *few ? many : few; /* index + 1 */
    if (newest == NULL) {
        return;
    }
    for (size_t i = count; i-- > 0;) {
        if (items[i].serial == running) {
            continue;
        }
        size_t slot = slot_of(&items[i].bytes, slots);
        while (newest[slot] != 0 &&
               !aiv_footprints_equal(&items[newest[slot] - 1].bytes, &items[i].bytes)) {
            slot = (slot + 1) & (slots - 1);
        }
        if (newest[slot] == 0) {
            newest[slot] = (uint32_t)i + 1;
        } else {
            items[i].serial = -1;
        }
    }
    free(many);
    remove_dropped(log);
}

static bool make_room(aiv_log *log, int64_t running) {
    if (log->accesses.count >= FEWEST_TO_COMPACT) {
        drop_repeats(log, running);
    }
    return AIV_RESERVE(&log->accesses, 2 * log->accesses.count + 1);
}

static bool covers(aiv_span outer, aiv_span inner) {
    return outer.begin <= inner.begin && inner.end <= outer.end;
}

/* Scalar loops and row-by-row copies walk forward, and would otherwise leave an entry per step. */
static bool extends(const aiv_access *last, aiv_use use, aiv_where where,
                    const aiv_footprint *bytes, int64_t released) {
    return last->bytes.hull.end == bytes->hull.begin && last->where == where &&
           last->bytes.layout == AIV_DENSE && last->serial > released &&
           aiv_pipe_of(use) != AIV_PIPE_V;
}

static inline void note_recent(aiv_log *log, aiv_span hull, int64_t finished) {
    const size_t count = log->accesses.count;
    const int64_t newest = count == 0 ? 0 : log->accesses.items[count - 1].serial;
    if (newest <= finished) {
        log->recent = hull;
        log->recent_after = newest;
    } else {
        log->recent = aiv_span_union(log->recent, hull);
    }
}

AIV_ALWAYS_INLINE bool append(aiv_log *log, int64_t serial, aiv_where where,
                              const aiv_footprint *bytes) {
    if (log->accesses.count == log->accesses.capacity && !make_room(log, serial)) {
        return false;
    }
    aiv_access *access = &log->accesses.items[log->accesses.count++];
    access->serial = serial;
    access->where = where;
    if (bytes->layout == AIV_DENSE) {
        access->bytes.hull = bytes->hull;
        access->bytes.layout = AIV_DENSE;
    } else {
        access->bytes = *bytes;
    }
    return true;
}

bool aiv_history_add(aiv_history *history, aiv_use use, int64_t serial, aiv_where where,
                     const aiv_footprint *bytes, aiv_pipe_progress progress) {
    aiv_log *log = &history->logs[use];
    history->uses |= AIV_USE_BIT(use);
    note_recent(log, bytes->hull, progress.finished);
    while (bytes->layout == AIV_DENSE && log->accesses.count > 0) {
        aiv_access *last = &log->accesses.items[log->accesses.count - 1];
        if (extends(last, use, where, bytes, progress.released)) {
            last->bytes.hull.end = bytes->hull.end;
            last->serial = serial;
            return true;
        }
        if (!covers(bytes->hull, last->bytes.hull)) {
            break;
        }
        log->accesses.count--;
    }
    return append(log, serial, where, bytes);
}

bool aiv_history_add_beside(aiv_history *history, aiv_use use, int64_t serial, aiv_where where,
                            const aiv_footprint *bytes, int64_t finished) {
    history->uses |= AIV_USE_BIT(use);
    note_recent(&history->logs[use], bytes->hull, finished);
    return append(&history->logs[use], serial, where, bytes);
}

static int by_serial(const void *a, const void *b) {
    const aiv_access *first = a;
    const aiv_access *second = b;
    const int64_t order = first->serial != second->serial
                              ? first->serial - second->serial
                              : first->bytes.hull.begin - second->bytes.hull.begin;
    return (order > 0) - (order < 0);
}

bool aiv_history_absorb(aiv_history *history, const aiv_history *from, aiv_span span) {
    for (uint32_t uses = from->uses; uses != 0; uses &= uses - 1) {
        aiv_log *log = &history->logs[__builtin_ctz(uses)];
        const aiv_log *source = &from->logs[__builtin_ctz(uses)];
        if (!AIV_RESERVE(&log->accesses, log->accesses.count + source->accesses.count)) {
            return false;
        }
        for (size_t i = 0; i < source->accesses.count; i++) {
            if (aiv_spans_meet(source->accesses.items[i].bytes.hull, span)) {
                log->accesses.items[log->accesses.count++] = source->accesses.items[i];
            }
        }
        if (log->accesses.count > 0) {
            qsort(log->accesses.items, log->accesses.count, sizeof(aiv_access), by_serial);
            drop_repeats(log, INT64_MAX);
            log->recent_after = INT64_MAX;
            aiv_log_drop_index(log);
            history->uses |= uses & -uses;
        }
    }
    return true;
}

static bool is_dense_at(const aiv_access *access, aiv_where where) {
    return access->where == where && access->bytes.layout == AIV_DENSE;
}

/* Replaces one line's dense accesses with the runs that they cover together, which are no more. */
static void join_runs(aiv_log *log, aiv_where where) {
    aiv_access *items = log->accesses.items;
    aiv_span hull = {INT64_MAX, 0};
    for (size_t i = 0; i < log->accesses.count; i++) {
        hull = is_dense_at(&items[i], where) ? aiv_span_union(hull, items[i].bytes.hull) : hull;
    }
    const int64_t size = hull.end - hull.begin;
    uint64_t *covered = size > 0 ? calloc(aiv_bitmap_words(size), sizeof *covered) : NULL;
    if (covered == NULL) {
        return;
    }
    for (size_t i = 0; i < log->accesses.count; i++) {
        if (is_dense_at(&items[i], where)) {
            const aiv_span span = items[i].bytes.hull;
            aiv_bitmap_fill(covered, span.begin - hull.begin, span.end - hull.begin, true);
        }
    }
    int64_t end = 0;
    for (size_t i = 0; i < log->accesses.count; i++) {
        if (is_dense_at(&items[i], where)) {
            const int64_t begin = aiv_bitmap_find(covered, end, size, true);
            end = aiv_bitmap_find(covered, begin, size, false);
            items[i].bytes.hull = (aiv_span){hull.begin + begin, hull.begin + end};
            items[i].serial = begin < end ? items[i].serial : -1;
        }
    }
    free(covered);
    remove_dropped(log);
}

void aiv_history_settle(aiv_history *history) {
    for (uint32_t uses = history->uses; uses != 0; uses &= uses - 1) {
        aiv_log *log = &history->logs[__builtin_ctz(uses)];
        aiv_log_drop_index(log);
        if (log->accesses.count < FEWEST_TO_SETTLE) {
            continue;
        }
        /* The line in the middle of a long log is most likely the one that made it long. */
        join_runs(log, log->accesses.items[log->accesses.count / 2].where);
        aiv_access *items =
            reallocarray(log->accesses.items, log->accesses.count + 1, sizeof *items);
        if (items != NULL) {
            log->accesses.items = items;
            log->accesses.capacity = log->accesses.count + 1;
        }
    }
}

size_t aiv_log_count_before(const aiv_log *log, int64_t serial) {
    const aiv_access *items = log->accesses.items;
    size_t end = log->accesses.count;
    for (size_t begin = 0; begin < end && items[end - 1].serial >= serial;) {
        const size_t middle = begin + (end - begin) / 2;
        if (items[middle].serial < serial) {
            begin = middle + 1;
        } else {
            end = middle;
        }
    }
    return end;
}

const aiv_access *aiv_log_find(const aiv_log *log, int64_t after, int64_t before,
                               const aiv_footprint *bytes, aiv_span *shared) {
    if (after >= log->recent_after && !aiv_spans_meet(log->recent, bytes->hull)) {
        return NULL;
    }
    for (size_t i = aiv_log_count_before(log, before);
         i-- > 0 && log->accesses.items[i].serial > after;) {
        const aiv_access *access = &log->accesses.items[i];
        if (aiv_spans_meet(access->bytes.hull, bytes->hull) &&
            aiv_footprints_meet(&access->bytes, bytes, shared)) {
            return access;
        }
    }
    return NULL;
}

void aiv_history_clear(aiv_history *history) {
    for (; history->uses != 0; history->uses &= history->uses - 1) {
        aiv_log *log = &history->logs[__builtin_ctz(history->uses)];
        log->accesses.count = 0;
        aiv_log_drop_index(log);
    }
}

void aiv_history_free(aiv_history *history) {
    for (int use = 0; use < AIV_USE_COUNT; use++) {
        free(history->logs[use].accesses.items);
        aiv_log_drop_index(&history->logs[use]);
    }
}
