/* The checker's end of the interface for vector functions: bounds and undefined data. */
#include "vector_isa/check/pipe_races.h"
#include "vector_isa/check/registers.h"
#include "vector_isa/core/buffers.h"
#include "vector_isa/support/bit_words.h"

#include <stdlib.h>
#include <string.h>

/* A register's origin is one of the shadow's, and above that the number of a suspicion. */
enum { SUSPICION_SHIFT = 8 };

static void forget_function(aiv_core *core) {
    aiv_reg_check *check = core->check->vector;
    aiv_order_barrier(core, UINT32_MAX, UINT32_MAX);
    check->stored = (aiv_span){INT64_MAX, 0};
    check->buffer_count = check->trail_count = 0;
}

static aiv_reg_check *state_of(aiv_core *core) {
    if (AIV_UNLIKELY(core->check->vector == NULL)) {
        const size_t blocks = (size_t)(core->ub_capacity / AIV_BLOCK);
        core->check->vector = calloc(1, sizeof(aiv_reg_check) + blocks * sizeof(aiv_block_use[2]));
        aiv_need_memory(core, core->check->vector != NULL);
        forget_function(core);
    }
    return core->check->vector;
}

static aiv_span span_of(const aiv_buffer *buffer) {
    return (aiv_span){buffer->address, buffer->address + buffer->bytes};
}

const aiv_buffer *aiv_buffer_reached(aiv_core *core, int64_t address) {
    aiv_reg_check *check = state_of(core);
    for (uint32_t i = 0; i < check->buffer_count && i < AIV_KNOWN_BUFFERS; i++) {
        if ((uint64_t)(address - check->buffers[i]->address) < (uint64_t)check->buffers[i]->bytes) {
            return check->buffers[i];
        }
    }
    const aiv_buffer *buffer = aiv_buffer_near(core, address);
    if (buffer == NULL) {
        aiv_fault(core, (aiv_note){.kind = AIV_UB_OVERRUN, .fix = "make a buffer first"},
                  "%s reaches memory that belongs to no tensor", core->instruction);
    }
    return check->buffers[check->buffer_count++ % AIV_KNOWN_BUFFERS] = buffer;
}

/* The trail of the running instruction, or NULL if there is no room for it. */
static aiv_trail *trail_here(aiv_core *core) {
    aiv_reg_check *check = core->check->vector;
    aiv_trail *trail = check->trails;
    while (trail < check->trails + check->trail_count && trail->where != core->where) {
        trail++;
    }
    if (trail == check->trails + AIV_MOST_TRAILS) {
        return NULL;
    }
    if (trail == check->trails + check->trail_count) {
        *trail = (aiv_trail){.where = core->where};
        check->trail_count++;
    }
    return trail;
}

/* A pointer does not say which buffer it came from. But a loop that steps evenly out of one buffer
 * still means that one, though the next may hold the address. */
static const aiv_buffer *buffer_meant(aiv_core *core, const aiv_reg_access *access) {
    const aiv_buffer *buffer = aiv_buffer_reached(core, access->base);
    aiv_trail *trail = access->is_indexed ? NULL : trail_here(core);
    if (trail == NULL) {
        return buffer;
    }
    const int64_t step = trail->buffer != NULL ? access->base - trail->base : 0;
    if (trail->buffer != NULL && trail->buffer != buffer &&
        (step == 0 || step == trail->step || access->base == trail->end) &&
        !aiv_spans_meet(span_of(buffer), span_of(trail->buffer))) {
        buffer = trail->buffer;
    }
    *trail = (aiv_trail){core->where, buffer, access->base, access->address + access->bytes,
                         step != 0 ? step : trail->step};
    return buffer;
}

static uint32_t suspect(aiv_core *core, aiv_suspicion suspicion) {
    aiv_reg_check *check = core->check->vector;
    suspicion.at = core->where;
    uint32_t i = 0;
    while (i < check->suspicion_count && (check->suspicions[i].at != suspicion.at ||
                                          check->suspicions[i].other != suspicion.other)) {
        i++;
    }
    if (i == AIV_MOST_SUSPICIONS) {
        return 0;
    }
    check->suspicion_count += i == check->suspicion_count ? 1 : 0;
    check->suspicions[i] = suspicion;
    return (i + 1) << SUSPICION_SHIFT;
}

/* False if the origin has no suspicion. */
static bool report_suspicion(aiv_core *core, uint32_t origin) {
    if (origin >> SUSPICION_SHIFT == 0) {
        return false;
    }
    const aiv_suspicion *load = &core->check->vector->suspicions[(origin >> SUSPICION_SHIFT) - 1];
    if (load->kind == AIV_MISSING_MEM_BAR) {
        aiv_report_unordered(core, load, AIV_VEC_LOAD);
        return true;
    }
    const char *instruction = core->instruction;
    const aiv_where where = core->where;
    core->instruction = "A load into a register";
    core->where = load->at;
    aiv_report_pipe_race(core, &(aiv_operand){.view = aiv_view_of_buffer(load->buffer)}, AIV_V_READ,
                         load->rival, load->other, load->bytes);
    core->instruction = instruction;
    core->where = where;
    return true;
}

/* Makes these UB addresses undefined in what a load gets. */
static void undefine_lanes(aiv_core *core, aiv_reg_access *load, aiv_span bytes,
                           aiv_origin origin) {
    if (load->past.origin == 0) {
        memset(load->undefined, 0, (size_t)load->bytes);
        origin.first_use = origin.made_at != core->where ? core->where : NULL;
        load->past.origin = aiv_shadow_origin(&core->check->shadow, origin);
    }
    memset(load->undefined + (bytes.begin - load->address), 0xFF,
           (size_t)(bytes.end - bytes.begin));
}

static void find_early_bytes(aiv_core *core, aiv_reg_access *load, const aiv_buffer *buffer,
                             aiv_span inside) {
    aiv_suspicion early = {.kind = AIV_PIPE_RACE, .buffer = buffer};
    const aiv_access *write = aiv_find_unfinished_write(core, inside, &early.rival, &early.bytes);
    if (write != NULL) {
        early.other = write->where;
        undefine_lanes(core, load, early.bytes,
                       (aiv_origin){AIV_WRITE_UNDER_WAY, buffer->name_source, early.other, NULL});
        load->past.origin |= early.bytes.begin == load->address ? suspect(core, early) : 0;
    }
    uint8_t unordered[AIV_MOST_REG_BYTES];
    const aiv_block_use *store = aiv_order_load(core, load, unordered);
    if (store != NULL) {
        undefine_lanes(core, load, (aiv_span){inside.begin, inside.begin},
                       (aiv_origin){AIV_STORE_UNDER_WAY, buffer->name_source, store->where, NULL});
        for (int64_t i = 0; i < load->bytes; i++) {
            load->undefined[i] |= unordered[i];
        }
        if (unordered[0] != 0 && load->past.origin >> SUSPICION_SHIFT == 0) {
            load->past.origin |=
                suspect(core, (aiv_suspicion){.kind = AIV_MISSING_MEM_BAR,
                                              .other = store->where,
                                              .earlier = aiv_store_kind_of(store->reg),
                                              .buffer = buffer,
                                              .bytes = inside});
        }
    }
}

static void find_undefined(aiv_core *core, aiv_reg_access *load, const aiv_buffer *buffer,
                           aiv_span inside) {
    if (aiv_span_is_defined(core, aiv_view_of_buffer(buffer), inside)) {
        return;
    }
    aiv_shadow *shadow = &core->check->shadow;
    uint8_t bits[AIV_MOST_REG_BYTES];
    const aiv_origin_id id = aiv_shadow_load(shadow, inside, bits);
    if (load->past.origin == 0) {
        memset(load->undefined, 0, (size_t)load->bytes);
        memcpy(load->undefined, bits, (size_t)(inside.end - inside.begin));
        load->past.origin = aiv_shadow_derive(shadow, id, core->where);
        return;
    }
    for (int64_t i = 0; i < inside.end - inside.begin; i++) {
        load->undefined[i] |= bits[i];
    }
}

static void on_load(aiv_core *core, aiv_reg_access *load) {
    const aiv_buffer *buffer = buffer_meant(core, load);
    const int64_t end = load->address + load->bytes;
    aiv_span inside = aiv_span_common((aiv_span){load->address, end}, span_of(buffer));
    if (inside.begin > load->address || inside.end <= inside.begin) {
        inside.end = load->address;
    } else {
        find_early_bytes(core, load, buffer, inside);
        find_undefined(core, load, buffer, inside);
        const aiv_span first_block = {inside.begin,
                                      min64(whole_blocks(inside.begin + 1), inside.end)};
        const aiv_run run = {core->where, buffer, first_block, inside.end};
        if (load->is_indexed) {
            aiv_add_to_run(core, AIV_READ, run, true);
        } else {
            load->past.loads = aiv_add_load(core, run, load->reg);
        }
    }
    if (inside.end < end) {
        undefine_lanes(core, load, (aiv_span){inside.end, end},
                       (aiv_origin){AIV_PAST_BUFFER, buffer->name_source, core->where, NULL});
    }
}

static bool load_if_plain(aiv_core *core, const aiv_reg_access *load) {
    const aiv_buffer *buffer = aiv_buffer_reached(core, load->base);
    const aiv_span span = {load->address, load->address + load->bytes};
    aiv_use rival;
    aiv_span shared;
    if (span.begin < buffer->address || span.end > span_of(buffer).end ||
        aiv_spans_meet(span, core->check->vector->stored) ||
        !aiv_span_is_defined(core, aiv_view_of_buffer(buffer), span) ||
        aiv_find_unfinished_write(core, span, &rival, &shared) != NULL) {
        return false;
    }
    aiv_add_to_run(core, AIV_READ, (aiv_run){core->where, buffer, span, span.end}, true);
    return true;
}

static void store_shadow(aiv_core *core, const aiv_reg_access *store, const aiv_buffer *buffer,
                         aiv_span part) {
    aiv_shadow *shadow = &core->check->shadow;
    const aiv_span span = {store->address + part.begin, store->address + part.end};
    int64_t first = store->past.origin != 0 ? part.begin : part.end;
    while (first < part.end && store->undefined[first] == 0) {
        first++;
    }
    if (first < part.end && !report_suspicion(core, store->past.origin)) {
        aiv_shadow_store(shadow, span, store->undefined + part.begin,
                         (aiv_origin_id)store->past.origin);
    } else if (span.begin < buffer->address ||
               !aiv_is_known_defined(core->check, aiv_view_of_buffer(buffer), span)) {
        aiv_shadow_fill(shadow, span, 0);
    }
}

static void on_store(aiv_core *core, const aiv_reg_access *store) {
    const aiv_buffer *buffer = buffer_meant(core, store);
    const aiv_span span = {store->address, store->address + store->bytes};
    if (span.begin < buffer->address || span.end > span_of(buffer).end) {
        aiv_note note = aiv_ub_note(core, AIV_UB_OVERRUN, aiv_view_of_buffer(buffer), span);
        note.other = buffer->made_at;
        note.fix = "leave those lanes out with a mask, or make the buffer larger";
        aiv_report(core, note,
                   "%s writes bytes %" PRId64 " to %" PRId64
                   " of the UB buffer '%s', which has %" PRId64,
                   core->instruction, note.bytes.begin, note.bytes.end, note.buffer, buffer->bytes);
    } else {
        aiv_add_to_run(core, AIV_WRITE, (aiv_run){core->where, buffer, span, span.end},
                       store->is_indexed);
    }
    core->check->vector->used_loads |= store->past.loads;
    aiv_order_store(core, store, buffer);
    if (store->on == NULL) {
        store_shadow(core, store, buffer, (aiv_span){0, store->bytes});
    }
    for (aiv_span run = {0, 0};
         store->on != NULL && aiv_next_bits(store->on, store->bytes, &run);) {
        store_shadow(core, store, buffer, run);
    }
}

static void on_end(aiv_core *core) {
    if (core->check->vector != NULL) {
        aiv_close_runs(core);
        forget_function(core);
    }
}

static uint32_t unset_origin(aiv_core *core) {
    return aiv_shadow_origin(&core->check->shadow, (aiv_origin){AIV_UNSET_REGISTER, "a register",
                                                                core->where, core->where});
}

static uint32_t clash_origin(aiv_core *core, int64_t base) {
    const char *buffer = aiv_buffer_reached(core, base)->name_source;
    return aiv_shadow_origin(&core->check->shadow,
                             (aiv_origin){AIV_SCATTERED_TWICE, buffer, core->where, NULL});
}

static void on_needed(aiv_core *core, uint32_t id, const char *what) {
    if (!report_suspicion(core, id)) {
        const aiv_origin *origin = &core->check->shadow.origins[id];
        char source[AIV_TEXT_BYTES];
        aiv_origin_describe(origin, source, sizeof source);
        aiv_report(core,
                   (aiv_note){.kind = AIV_UNDEFINED_DATA,
                              .other = aiv_origin_line(origin),
                              .fix = aiv_origin_fix(origin)},
                   "%s needs %s, but gets undefined data: %s", core->instruction, what, source);
    }
}

void aiv_reg_check_start(aiv_core *core) {
    static const aiv_reg_observer observer = {on_load,           load_if_plain, on_store,
                                              aiv_order_barrier, on_end,        unset_origin,
                                              clash_origin,      on_needed};
    core->vector.observer = &observer;
    aiv_reg_check *check = core->check->vector;
    if (check != NULL) {
        /* Its last kernel may have stopped inside a function. */
        memset(check->runs, 0, sizeof check->runs);
        check->recent_loads = 0;
        check->suspicion_count = 0;
        forget_function(core);
    }
}
