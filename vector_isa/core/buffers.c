#include "vector_isa/core/buffers.h"

#include "vector_isa/core/access.h"

#include <string.h>

enum { MOST_BUFFERS_OF_A_POOL = 64, NO_POOL = -1 };

static const char *name_source(const aiv_core *core, const char *name) {
    return name != NULL ? name : aiv_is_place(core->where) ? core->where : "unnamed";
}

static void check_budget(aiv_core *core, int32_t index, const char *name, int64_t bytes) {
    const aiv_pool_state *pool = &core->pools[index];
    const int64_t left = min64(pool->end, core->ub_variables_begin) - pool->used;
    if (bytes < 0 || bytes > left || whole_blocks(bytes) > left) {
        const bool has_wrapped = bytes < 0 || bytes > INT32_MAX / 16;
        name = aiv_name_text(name);
        aiv_fault(core, (aiv_note){.kind = AIV_UB_BUDGET, .buffer = name, .bytes = {0, bytes}},
                  "InitBuffer: '%s' asks for %" PRId64 " bytes, but %" PRId64 " of %s %" PRId64
                  " are left%s",
                  name, bytes, left, index == AIV_PIPE_POOL ? "UB's" : "the pool's",
                  pool->end - pool->begin,
                  has_wrapped ? "; a size like this comes from a subtraction that went below zero"
                              : "");
    }
}

/* The first of `count` free entries in a row; NULL if there are none. */
static aiv_buffer *find_entries(aiv_core *core, int32_t count) {
    int32_t first = core->ub_has_aliases ? 0 : core->buffer_count;
    for (int32_t i = first; i < core->buffer_count && i < first + count; i++) {
        first = core->buffers[i].tag == AIV_UNUSABLE ? first : i + 1;
    }
    if (first + count > AIV_MAX_BUFFERS) {
        return NULL;
    }
    core->buffer_count = (int32_t)max64(core->buffer_count, first + count);
    return &core->buffers[first];
}

/* Bytes that an earlier buffer had keep their contents, as on the device. */
static void fill_in(aiv_core *core, aiv_buffer *buffer, int32_t pool, const char *name,
                    aiv_span span) {
    const uint64_t tag =
        aiv_make_tag(AIV_UB, (int32_t)(buffer - core->buffers), ++core->generation);
    *buffer = (aiv_buffer){.usable_tag = tag,
                           .address = span.begin,
                           .bytes = span.end - span.begin,
                           .written_by = core->serial,
                           .tag = tag,
                           .name_source = name,
                           .made_at = core->where,
                           .pool = pool,
                           .queue = -1,
                           .event_id = -1,
                           .mutex = -1};
    aiv_span fresh = span;
    if (pool != AIV_VARIABLE_POOL || span.begin == 0) {
        fresh.begin = core->ub_poisoned;
        fresh.end = max64(core->ub_poisoned, min64(span.end, core->ub_variables_begin));
        core->ub_poisoned = fresh.end;
    }
    memset(core->ub + fresh.begin, AIV_POISON, (size_t)(fresh.end - fresh.begin));
    for (int32_t i = 0; i < core->observer_count; i++) {
        if (core->observers[i].buffer_made != NULL) {
            core->observers[i].buffer_made(core, buffer, fresh);
        }
    }
}

static _Noreturn void fault_too_many(aiv_core *core, const char *name, int most) {
    aiv_fault(core,
              (aiv_note){.kind = AIV_UB_BUDGET,
                         .buffer = aiv_name_text(name),
                         .fix = "carve several tensors out of one buffer with aiv_local_at"},
              "%s: '%s' is one more than the %d buffers that a pipe can have", core->instruction,
              aiv_name_text(name), most);
}

aiv_buffer *aiv_make_buffers(aiv_core *core, int32_t pool, const char *name, int32_t count,
                             int64_t bytes) {
    name = name_source(core, name);
    aiv_pool_state *from = &core->pools[pool];
    from->buffer_count += count;
    if (from->buffer_count > MOST_BUFFERS_OF_A_POOL) {
        fault_too_many(core, name, MOST_BUFFERS_OF_A_POOL);
    }
    aiv_buffer *first = find_entries(core, count);
    if (first == NULL) {
        fault_too_many(core, name, AIV_MAX_BUFFERS);
    }
    for (int32_t i = 0; i < count; i++, from->used += whole_blocks(bytes)) {
        check_budget(core, pool, name, bytes);
        fill_in(core, &first[i], pool, name,
                (aiv_span){from->used, from->used + whole_blocks(bytes)});
    }
    return first;
}

void aiv_end_buffer(aiv_buffer *buffer) {
    buffer->usable_tag = AIV_UNUSABLE;
    buffer->tag = AIV_UNUSABLE;
    buffer->queue = -1;
}

static int64_t ub_limit(const aiv_core *core) {
    const int64_t asked = core->sim->launch->ub_bytes;
    const int64_t all = core->sim->options.device->ub_bytes;
    const int64_t extra =
        aiv_language_of(core->sim) == AIV_ASCEND_C ? core->chip->ub_unadvertised : 0;
    return min64((asked > 0 ? min64(asked, all) : all) + extra,
                 aiv_ub_capacity_of(core->sim->options.device));
}

void aiv_forget_buffers(aiv_core *core) {
    const int32_t count = core->buffer_count;
    core->buffer_count = 0;
    for (int32_t i = 0; i < count; i++) {
        if (aiv_is_ub_variable(&core->buffers[i])) {
            core->buffer_count = i + 1;
        } else {
            aiv_end_buffer(&core->buffers[i]);
        }
    }
    for (int i = 0; i < AIV_MAX_POOLS; i++) {
        core->pools[i].generation = 0;
    }
    core->pools[AIV_PIPE_POOL] = (aiv_pool_state){.parent = NO_POOL, .end = ub_limit(core)};
    for (int event = 0; event < AIV_EVENT_COUNT; event++) {
        core->events[event].reserved = 0;
    }
    core->reserved_mutexes = 0;
}

aiv_local aiv_pool_buffer_fn(aiv_core *core, aiv_where where, aiv_pool pool, const char *name,
                             aiv_dtype dtype, int64_t bytes) {
    aiv_begin(core, "InitBuffer", where);
    const aiv_buffer *buffer = aiv_make_buffers(core, aiv_pool_index(core, pool), name, 1, bytes);
    return (aiv_local){aiv_view_of(buffer->tag, dtype)};
}

aiv_local aiv_init_buffer_fn(aiv_core *core, aiv_where where, const char *name, aiv_dtype dtype,
                             int64_t bytes) {
    return aiv_pool_buffer_fn(core, where, (aiv_pool){0}, name, dtype, bytes);
}

static aiv_buffer *find_fixed(aiv_core *core, aiv_span span) {
    for (aiv_buffer *buffer = core->buffers; buffer < core->buffers + core->buffer_count;
         buffer++) {
        if (buffer->tag != AIV_UNUSABLE && buffer->pool == NO_POOL &&
            buffer->address == span.begin && buffer->bytes == span.end - span.begin) {
            return buffer;
        }
    }
    return NULL;
}

/* Kernels make such tensors in loops. Once half the entries are taken, new ones share one that
 * spans all of UB, and only their own bounds are lost. */
static aiv_view fixed_view(aiv_core *core, const char *name, aiv_dtype dtype, aiv_span wanted) {
    core->ub_has_aliases = true;
    aiv_span span = wanted;
    aiv_buffer *buffer = find_fixed(core, span);
    if (buffer == NULL && core->buffer_count >= AIV_MAX_BUFFERS / 2) {
        span = (aiv_span){0, aiv_ub_capacity_of(core->sim->options.device)};
        name = "UB";
        buffer = find_fixed(core, span);
    }
    if (buffer == NULL) {
        buffer = find_entries(core, 1);
        if (buffer == NULL) {
            fault_too_many(core, name, AIV_MAX_BUFFERS);
        }
        fill_in(core, buffer, NO_POOL, name, span);
    }
    aiv_view view = aiv_view_of(buffer->tag, dtype);
    view.offset = wanted.begin - span.begin;
    return view;
}

aiv_buffer *aiv_make_ub_variable(aiv_core *core, const char *name, aiv_span span) {
    core->ub_has_aliases = true;
    aiv_buffer *buffer = find_entries(core, 1);
    if (buffer == NULL) {
        fault_too_many(core, name, AIV_MAX_BUFFERS);
    }
    fill_in(core, buffer, AIV_VARIABLE_POOL, name, span);
    return buffer;
}

aiv_local aiv_local_at_address_fn(aiv_core *core, aiv_where where, const char *name,
                                  aiv_dtype dtype, int64_t address, int64_t bytes) {
    aiv_begin(core, "LocalTensor", where);
    name = name_source(core, name);
    const int64_t limit = aiv_ub_capacity_of(core->sim->options.device);
    /* To declare too many bytes touches none. An access past the end of UB is still a fault. */
    if (core->sim->is_ascend_c && address >= 0 && address < limit && bytes > limit - address) {
        aiv_report(core,
                   (aiv_note){.kind = AIV_UB_BUDGET,
                              .is_warning = true,
                              .buffer = aiv_name_text(name),
                              .fix = "give the size in elements, not in bytes"},
                   "'%s' is declared with %" PRId64 " bytes at address %" PRId64
                   ", but UB ends at %" PRId64,
                   aiv_name_text(name), bytes, address, limit);
        bytes = limit - address;
    }
    if (address < 0 || bytes < 0 || address > limit - bytes || address % AIV_BLOCK != 0) {
        const bool is_misaligned = address % AIV_BLOCK != 0;
        aiv_fault(core,
                  (aiv_note){.kind = is_misaligned ? AIV_MISALIGNED : AIV_UB_BUDGET,
                             .buffer = aiv_name_text(name)},
                  "'%s' has %" PRId64 " bytes at address %" PRId64 ", but UB has %" PRId64
                  " bytes, in blocks of 32",
                  aiv_name_text(name), bytes, address, limit);
    }
    return (aiv_local){
        fixed_view(core, name, dtype, (aiv_span){address, address + whole_blocks(bytes)})};
}

aiv_local aiv_spare_ub_fn(aiv_core *core, aiv_where where, aiv_dtype dtype) {
    aiv_begin(core, "PopStackBuffer", where);
    const aiv_pool_state *pipe = &core->pools[AIV_PIPE_POOL];
    const aiv_span spare = {pipe->used, min64(pipe->end, core->ub_variables_begin)};
    return (aiv_local){fixed_view(core, "the spare UB", dtype, spare)};
}

int64_t aiv_local_bytes(aiv_core *core, aiv_local tensor) {
    const aiv_buffer *buffer = aiv_buffer_of(core, tensor.view);
    const bool is_inside = buffer->tag == aiv_tag_of(tensor.view) && tensor.view.offset >= 0;
    return is_inside ? max64(buffer->bytes - tensor.view.offset, 0) : 0;
}

/* Lower is nearer. Every address below a buffer is further from it than any above. */
static int64_t distance_to(const aiv_buffer *buffer, int64_t address) {
    return address < buffer->address ? INT32_MAX + buffer->address
                                     : max64(address - buffer->address - buffer->bytes + 1, 0);
}

aiv_buffer *aiv_buffer_near(aiv_core *core, int64_t address) {
    aiv_buffer *best = NULL;
    for (aiv_buffer *buffer = core->buffers; buffer < core->buffers + core->buffer_count;
         buffer++) {
        if (buffer->tag == AIV_UNUSABLE) {
            continue;
        }
        const int64_t nearer =
            best == NULL ? 1 : distance_to(best, address) - distance_to(buffer, address);
        best = nearer > 0 || (nearer == 0 && buffer->tag > best->tag) ? buffer : best;
    }
    return best;
}
