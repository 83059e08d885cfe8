/* The accesses that one core has made to one GM buffer or region of UB, kept as ranges and not per
 * byte. */
#ifndef AIV_CHECK_HISTORY_H
#define AIV_CHECK_HISTORY_H

#include "aivsim/core.h"
#include "vector_isa/memory/footprint.h"
#include "vector_isa/support/array.h"

/* The first eight are 2 * pipe + is_write. */
typedef enum aiv_use {
    AIV_S_READ,
    AIV_S_WRITE,
    AIV_V_READ,
    AIV_V_WRITE,
    AIV_MTE2_READ,
    AIV_MTE2_WRITE,
    AIV_MTE3_READ,
    AIV_MTE3_WRITE,
    AIV_ATOMIC_WRITE,
    AIV_SCALAR_ATOMIC_WRITE, /* which does not use the cache */
    AIV_V_ATOMIC_WRITE,      /* by a SIMT thread, in GM */
    AIV_UNFLUSHED,           /* a scalar write of an earlier round that is still in the cache */
    AIV_WRITE_BACK,          /* the whole cache line around a scalar write */
    AIV_USE_COUNT
} aiv_use;

#define AIV_USE_BIT(use) (1U << (use))

static inline aiv_pipe aiv_pipe_of(aiv_use use) {
    if (use == AIV_V_ATOMIC_WRITE) {
        return AIV_PIPE_V;
    }
    if (use >= AIV_ATOMIC_WRITE) {
        return use == AIV_ATOMIC_WRITE ? AIV_PIPE_MTE3 : AIV_PIPE_S;
    }
    return (aiv_pipe)(use / 2);
}

static inline bool aiv_is_write(aiv_use use) {
    return use >= AIV_ATOMIC_WRITE || use % 2 == 1;
}

typedef struct aiv_access {
    int64_t serial; /* of its instruction on its core */
    aiv_where where;
    aiv_footprint bytes;
} aiv_access;

/* A bit for each byte of the accesses with a serial in (after, upto], and perhaps of others. */
typedef struct aiv_log_index {
    uint64_t *bits; /* NULL if there is no index */
    int64_t bytes, after, upto;
} aiv_log_index;

/* Accesses of one use, oldest first. One that a later access covers may have been dropped. */
typedef struct aiv_log {
    AIV_ARRAY(aiv_access) accesses;
    aiv_span recent; /* holds every access after serial `recent_after` */
    int64_t recent_after;
    aiv_log_index index;
} aiv_log;

typedef struct aiv_history {
    uint32_t uses; /* a bit for each log that is not empty */
    aiv_log logs[AIV_USE_COUNT];
} aiv_history;

/* What the access's pipe knows of itself. */
typedef struct aiv_pipe_progress {
    int64_t finished; /* its instructions up to this serial are over */
    int64_t released; /* no flag or barrier tells apart its instructions after this one */
} aiv_pipe_progress;

/* False when out of memory. */
bool aiv_history_add(aiv_history *history, aiv_use use, int64_t serial, aiv_where where,
                     const aiv_footprint *bytes, aiv_pipe_progress progress);

/* The same, but it keeps the accesses that this one covers. */
bool aiv_history_add_beside(aiv_history *history, aiv_use use, int64_t serial, aiv_where where,
                            const aiv_footprint *bytes, int64_t finished);

/* The quick way for a pipe that never races with itself. Its accesses since `released` are all
 * alike to the other pipes, so one of those can stand for this one. False if none of the last few
 * does. */
AIV_ALWAYS_INLINE bool aiv_history_renew(aiv_history *history, aiv_use use, int64_t serial,
                                         aiv_where where, aiv_span span, int64_t released) {
    const aiv_log *log = &history->logs[use];
    const size_t count = log->accesses.count;
    for (size_t back = 1; back <= count && back <= 4; back++) {
        aiv_access *access = &log->accesses.items[count - back];
        if (back > 1 && access->serial <= released) {
            break;
        }
        if (access->bytes.hull.begin == span.begin && access->bytes.hull.end == span.end &&
            access->bytes.layout == AIV_DENSE && access->serial > log->recent_after) {
            access->where = where;
            access->serial = back == 1 ? serial : access->serial;
            return true;
        }
    }
    return false;
}

/* Adds the accesses of `from` that meet `span`. False when out of memory. */
bool aiv_history_absorb(aiv_history *history, const aiv_history *from, aiv_span span);

/* Shrinks long logs once their core has returned, when only lines and bytes still matter. */
void aiv_history_settle(aiv_history *history);

/* One instruction may add thousands of accesses, which its own searches have to skip. */
size_t aiv_log_count_before(const aiv_log *log, int64_t serial);

/* The newest access with a serial in (after, before) that shares bytes with these, or NULL. */
const aiv_access *aiv_log_find(const aiv_log *log, int64_t after, int64_t before,
                               const aiv_footprint *bytes, aiv_span *shared);

/* log_index.c: the same, in a time that does not grow with a long log that has no such access. */
const aiv_access *aiv_log_search(aiv_log *log, int64_t after, int64_t before,
                                 const aiv_footprint *bytes, aiv_span *shared);
void aiv_log_drop_index(aiv_log *log);

void aiv_history_clear(aiv_history *history);
void aiv_history_free(aiv_history *history);

#endif
