#include "vector_isa/check/scalar_cache.h"

#include "vector_isa/check/pipe_races.h"
#include "vector_isa/support/bitmap.h"

#include <stdlib.h>
#include <string.h>

/* 32 KiB, taken to be direct-mapped. */
enum { LINE_BYTES = 64, LINE_COUNT = 512 };

void aiv_cache_forget(aiv_scalar_cache *cache) {
    if (cache->is_in_use) {
        memset(cache->lines, 0, LINE_COUNT * sizeof *cache->lines);
        cache->is_in_use = false;
    }
}

static aiv_cached_line *slot_of(const aiv_scalar_cache *cache, const aiv_gm *gm, int64_t offset) {
    /* An odd multiple keeps the starts of different buffers apart. */
    return &cache->lines[(offset / LINE_BYTES + (int64_t)gm->index * 97) % LINE_COUNT];
}

static aiv_span span_of(const aiv_cached_line *line) {
    return (aiv_span){line->offset, min64(line->offset + LINE_BYTES, line->gm->bytes)};
}

/* A bit for each byte of the line that the footprint has. */
static uint64_t bytes_in_line(const aiv_cached_line *line, const aiv_footprint *bytes) {
    const aiv_span common = aiv_span_common(span_of(line), bytes->hull);
    uint64_t bits = 0;
    for (int64_t at = common.begin; at < common.end; at++) {
        const aiv_footprint one = aiv_dense(at, 1);
        aiv_span shared;
        if (bytes->layout == AIV_DENSE || aiv_footprints_meet(bytes, &one, &shared)) {
            bits |= UINT64_C(1) << (at - line->offset);
        }
    }
    return bits;
}

static aiv_note note_on(const aiv_cached_line *line, aiv_where other) {
    return (aiv_note){
        .kind = AIV_SCALAR_CACHE, .other = other, .buffer = line->gm->name, .bytes = span_of(line)};
}

static aiv_note note_on_stale(const aiv_cached_line *line) {
    aiv_note note = note_on(line, line->outdated_at);
    if (line->was_loaded_early) {
        note.fix = "set and wait for flag AIV_MTE3_S before the scalar unit first touches this "
                   "64-byte line";
    }
    return note;
}

static void outdate(aiv_cached_line *line, uint64_t bytes, aiv_where where, bool is_early) {
    if (bytes != 0) {
        line->stale |= bytes;
        line->outdated_at = where;
        line->was_loaded_early = is_early;
    }
}

/* A line may be loaded before this core's copies into it land. Where they meet the very bytes that
 * the scalar unit is after, that is a race between pipes, and reported as one. */
static void miss_copies_in_flight(aiv_core *core, aiv_cached_line *line,
                                  const aiv_footprint *wanted) {
    static const aiv_use copies[] = {AIV_MTE3_WRITE, AIV_ATOMIC_WRITE};
    const aiv_history *history = aiv_gm_history_of(core->block, line->gm);
    const int64_t landed = core->check->clocks[AIV_PIPE_S].finished[AIV_PIPE_MTE3];
    const aiv_footprint whole = aiv_dense(line->offset, LINE_BYTES);
    for (size_t i = 0; i < sizeof copies / sizeof *copies; i++) {
        aiv_span shared;
        const aiv_access *copy =
            aiv_log_find(&history->logs[copies[i]], landed, core->serial, &whole, &shared);
        if (copy != NULL && !aiv_footprints_meet(&copy->bytes, wanted, &shared)) {
            outdate(line, bytes_in_line(line, &copy->bytes), copy->where, true);
        }
    }
}

static aiv_cached_line *load_line(aiv_core *core, const aiv_gm *gm, const aiv_footprint *wanted) {
    const int64_t offset = wanted->hull.begin;
    aiv_scalar_cache *cache = &core->check->cache;
    if (cache->lines == NULL) {
        cache->lines = calloc(LINE_COUNT, sizeof *cache->lines);
        aiv_need_memory(core, cache->lines != NULL);
    }
    cache->is_in_use = true;
    aiv_cached_line *line = slot_of(cache, gm, offset);
    const int64_t start = offset - offset % LINE_BYTES;
    if (line->gm != gm || line->offset != start) {
        *line = (aiv_cached_line){.gm = gm, .offset = start};
        if (!core->auto_sync) {
            miss_copies_in_flight(core, line, wanted);
        }
    }
    return line;
}

static void log_write_back(aiv_core *core, const aiv_cached_line *line) {
    const aiv_span span = span_of(line);
    const aiv_footprint whole = aiv_dense(span.begin, span.end - span.begin);
    aiv_log_gm_use(core, line->gm, AIV_WRITE_BACK, line->dirtied_at, &whole);
}

static void observe_scalar(aiv_core *core, const aiv_gm *gm, aiv_use use,
                           const aiv_footprint *bytes) {
    aiv_cached_line *line = load_line(core, gm, bytes);
    const uint64_t touched = bytes_in_line(line, bytes);
    if (use == AIV_S_READ) {
        if ((line->stale & touched) != 0) {
            aiv_report(core, note_on_stale(line),
                       "%s reads '%s' from the scalar cache, which has not seen the write at %s",
                       core->instruction, gm->name, aiv_where_brief(line->outdated_at));
        }
        return;
    }
    line->stale &= ~touched;
    if (line->stale != 0) {
        aiv_report(core, note_on_stale(line),
                   "%s dirties an outdated cache line of '%s'; writing it back undoes the "
                   "write at %s",
                   core->instruction, gm->name, aiv_where_brief(line->outdated_at));
    }
    const bool was_clean = line->dirty == 0;
    line->dirty |= touched;
    line->dirtied_at = core->where;
    if (was_clean) {
        log_write_back(core, line);
    }
}

static void observe_copy(aiv_core *core, aiv_cached_line *line, aiv_use use,
                         const aiv_footprint *bytes) {
    const uint64_t touched = bytes_in_line(line, bytes);
    if (touched == 0) {
        return;
    }
    if (aiv_is_write(use) ? line->dirty != 0 : (line->dirty & touched) != 0) {
        aiv_report(core, note_on(line, line->dirtied_at),
                   "%s %s '%s' while the SetValue at %s is still in the scalar cache",
                   core->instruction, aiv_is_write(use) ? "writes" : "reads", line->gm->name,
                   aiv_where_brief(line->dirtied_at));
    }
    if (aiv_is_write(use)) {
        outdate(line, touched, core->where, false);
    }
}

void aiv_cache_observe(aiv_core *core, const aiv_gm *gm, aiv_use use, const aiv_footprint *bytes) {
    if (aiv_pipe_of(use) == AIV_PIPE_S && use != AIV_SCALAR_ATOMIC_WRITE) {
        observe_scalar(core, gm, use, bytes);
    } else {
        aiv_cache_observe_bypass(core, gm, use, bytes);
    }
}

void aiv_cache_observe_bypass(aiv_core *core, const aiv_gm *gm, aiv_use use,
                              const aiv_footprint *bytes) {
    const int64_t first = bytes->hull.begin - bytes->hull.begin % LINE_BYTES;
    const int64_t end = min64(bytes->hull.end, first + (int64_t)LINE_COUNT * LINE_BYTES);
    for (int64_t at = first; core->check->cache.is_in_use && at < end; at += LINE_BYTES) {
        aiv_cached_line *line = slot_of(&core->check->cache, gm, at);
        if (line->gm == gm) {
            observe_copy(core, line, use, bytes);
        }
    }
}

void aiv_cache_outdate(aiv_scalar_cache *cache, const aiv_gm *gm, const aiv_access *write) {
    for (int i = 0; cache->is_in_use && i < LINE_COUNT; i++) {
        aiv_cached_line *line = &cache->lines[i];
        if (line->gm == gm) {
            outdate(line, bytes_in_line(line, &write->bytes), write->where, false);
        }
    }
}

void aiv_cache_carry_over(aiv_core *core) {
    for (int i = 0; core->check->cache.is_in_use && i < LINE_COUNT; i++) {
        const aiv_cached_line *line = &core->check->cache.lines[i];
        if (line->dirty != 0) {
            log_write_back(core, line);
        }
        for (int64_t at = 0;
             (at = aiv_bitmap_find(&line->dirty, at, LINE_BYTES, true)) < LINE_BYTES;) {
            const int64_t end = aiv_bitmap_find(&line->dirty, at, LINE_BYTES, false);
            const aiv_footprint run = aiv_dense(line->offset + at, end - at);
            aiv_log_gm_use(core, line->gm, AIV_UNFLUSHED, line->dirtied_at, &run);
            at = end;
        }
    }
}

void aiv_cache_flush_line(aiv_scalar_cache *cache, const aiv_gm *gm, int64_t offset) {
    aiv_cached_line *line = cache->is_in_use ? slot_of(cache, gm, offset) : NULL;
    if (line != NULL && line->gm == gm && line->offset == offset - offset % LINE_BYTES) {
        *line = (aiv_cached_line){0};
    }
}
