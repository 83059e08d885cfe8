/* Races between the threads of a block, and how bad each is. */
#include "vector_isa/check/thread_cells.h"
#include "vector_isa/numerics/formats.h"

typedef struct side {
    uint16_t thread, site; /* the thread's number plus 1 */
    aiv_touch touch;
} side;

static side writer_of(aiv_cell cell) {
    const aiv_touch touch = (cell.writer & AIV_WAS_STORED) != 0    ? AIV_STORES
                            : (cell.writer & AIV_WAS_UPDATED) != 0 ? AIV_UPDATES
                                                                   : AIV_COMPARES;
    return (side){cell.writer & AIV_THREAD_BITS, cell.write_site, touch};
}

static side reader_of(aiv_cell cell) {
    return (side){cell.reader, cell.read_site, AIV_LOADS};
}

/* An exchange makes the lanes of a warp wait for each other. */
static bool may_race(const aiv_core *core, side now, side earlier) {
    if (earlier.thread == 0 || earlier.thread == now.thread) {
        return false;
    }
    const int32_t warp = (now.thread - 1) / AIV_WARP_THREADS;
    if ((earlier.thread - 1) / AIV_WARP_THREADS == warp && (core->simt.joined_warps >> warp & 1)) {
        return false;
    }
    if (now.touch == AIV_STORES || earlier.touch == AIV_STORES) {
        return true;
    }
    return (now.touch == AIV_LOADS) != (earlier.touch == AIV_LOADS) && now.touch != AIV_COMPARES &&
           earlier.touch != AIV_COMPARES;
}

/* The advice for a race that kernels have on purpose, or NULL. */
static const char *excuse_for(const aiv_core *core, const aiv_cell_space *space, side now,
                              side earlier) {
    const aiv_access_site *sites = core->check->threads->sites;
    if (now.touch == AIV_STORES && earlier.touch == AIV_STORES &&
        aiv_where_compare(sites[now.site].where, sites[earlier.site].where) == 0) {
        return "if any of the values will do, as in a scatter to equal indices, leave it; if not, "
               "give each thread its own element, or use an atomic";
    }
    if (core->simt.has_fence) {
        return "the checker does not follow fences: make sure that they order the two";
    }
    if (now.touch != AIV_STORES && earlier.touch != AIV_STORES && space->gm != NULL) {
        return "if the load needs the final value, put asc_syncthreads between the two";
    }
    return NULL;
}

static const char *verb_of(aiv_touch touch) {
    return touch == AIV_LOADS ? "reads" : touch == AIV_STORES ? "writes" : "updates atomically";
}

static void report(aiv_core *core, const aiv_cell_space *space, aiv_span bytes, side now,
                   side earlier) {
    aiv_access_site *sites = core->check->threads->sites;
    const uint32_t race = 1U + earlier.site + ((uint32_t)earlier.touch << 16);
    if (sites[now.site].reported == race) {
        return;
    }
    sites[now.site].reported = race;
    aiv_note note =
        space->gm != NULL
            ? (aiv_note){.kind = AIV_THREAD_RACE, .buffer = space->gm->name, .bytes = bytes}
            : aiv_ub_note(core, AIV_THREAD_RACE, aiv_cell_operand(core, space, bytes).view, bytes);
    note.at = sites[now.site].where;
    note.other = sites[earlier.site].where;
    note.fix = excuse_for(core, space, now, earlier);
    note.is_warning = note.fix != NULL;
    aiv_report(core, note,
               "thread %d %s bytes of '%s' that thread %d %s (%s), and no barrier lies between",
               now.thread - 1, verb_of(now.touch), note.buffer, earlier.thread - 1,
               verb_of(earlier.touch), aiv_where_brief(note.other));
}

static void report_races(aiv_core *core, const aiv_cell_space *space, aiv_span bytes, aiv_cell cell,
                         side now) {
    if (may_race(core, now, reader_of(cell))) {
        report(core, space, bytes, now, reader_of(cell));
    } else if (may_race(core, now, writer_of(cell))) {
        report(core, space, bytes, now, writer_of(cell));
    }
}

static uint64_t bits_at(const aiv_core *core, const aiv_cell_space *space, aiv_span bytes) {
    return aiv_read_bits(aiv_space_memory(core, space) + bytes.begin, 0, bytes.end - bytes.begin);
}

void aiv_check_shared_cell(aiv_core *core, const aiv_cell_space *space, aiv_span bytes,
                           aiv_cell cell, aiv_touch touch, uint16_t site) {
    const side now = {(uint16_t)(core->simt.thread + 1), site, touch};
    const bool was_atomic = cell.writer != 0 && (cell.writer & AIV_WAS_STORED) == 0;
    if (touch != AIV_STORES || was_atomic) {
        report_races(core, space, bytes, cell, now);
    } else if (may_race(core, now, reader_of(cell)) || may_race(core, now, writer_of(cell))) {
        aiv_doubtful_store *store = AIV_APPEND(&core->check->threads->doubtful);
        aiv_need_memory(core, store != NULL);
        *store =
            (aiv_doubtful_store){space, bytes, bits_at(core, space, bytes), cell, now.thread, site};
    }
}

void aiv_settle_stores(aiv_core *core) {
    aiv_thread_check *check = core->check->threads;
    for (size_t i = 0; i < check->doubtful.count; i++) {
        const aiv_doubtful_store *store = &check->doubtful.items[i];
        if (bits_at(core, store->space, store->bytes) != store->held) {
            report_races(core, store->space, store->bytes, store->before,
                         (side){store->thread, store->site, AIV_STORES});
        }
    }
    check->doubtful.count = 0;
}
