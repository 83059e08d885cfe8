/* `__ubuf__` variables. The device puts them below all other buffers. Here they are not known until
 * their declarations run, so they go downwards from the top of UB. */
#include "vector_isa/core/access.h"
#include "vector_isa/core/buffers.h"
#include "vector_isa/core/pointers.h"

/* What the device keeps for the compiler and, at the least, for the threads' cache. */
enum { CACHE_BYTES = 32 << 10, KEPT_BYTES = (8 << 10) + CACHE_BYTES };

void aiv_set_dynamic_ub(aiv_core *core, int64_t bytes) {
    core->simt.dynamic_ub_bytes = bytes;
}

/* A compiler option frees the compiler's part, so only the cache counts here. Buffers that reach
 * into it do no harm until they are used, but the device refuses a launch that asks for as much. */
void aiv_check_room_for_threads(aiv_core *core) {
    const int64_t room = core->ub_variables_begin - CACHE_BYTES;
    const int64_t dynamic = core->simt.dynamic_ub_bytes;
    const int64_t taken = max64(core->pools[AIV_PIPE_POOL].used, dynamic);
    if (taken > max64(room, 0)) {
        aiv_report(core,
                   (aiv_note){.kind = AIV_UB_BUDGET,
                              .is_warning = dynamic <= room,
                              .fix = "leave 40 KiB of UB free in a kernel that starts threads"},
                   "%" PRId64 " bytes of UB are taken, but the threads' cache leaves %" PRId64,
                   taken, room);
    }
}

static aiv_span place_variable(aiv_core *core, const char *name, int64_t bytes, int64_t align) {
    const int64_t top = aiv_ub_capacity_of(core->sim->options.device);
    const int64_t room = top - (core->simt.is_running ? KEPT_BYTES : 0);
    const int64_t lowest = core->ub_variables_begin;
    const int64_t dynamic = core->simt.dynamic_ub_bytes;
    const int64_t taken = top - lowest + max64(core->pools[AIV_PIPE_POOL].used, dynamic);
    if (bytes > room - taken) {
        aiv_fault(core, (aiv_note){.kind = AIV_UB_BUDGET, .buffer = name, .bytes = {0, bytes}},
                  "'%s' asks for %" PRId64 " bytes, but %" PRId64 " of UB's %" PRId64
                  " are taken already",
                  name, bytes, taken, room);
    }
    if (bytes == 0) {
        return (aiv_span){0, whole_blocks(dynamic >= 0 ? dynamic : room - (top - lowest))};
    }
    const int64_t begin = (lowest - bytes) & -max64(align, AIV_BLOCK);
    core->ub_variables_begin = begin;
    return (aiv_span){begin, begin + whole_blocks(bytes)};
}

void *aiv_ub_variable(const char *name, int64_t bytes, int64_t align) {
    aiv_core *core = aiv_running_core;
    for (int32_t i = 0; i < core->buffer_count; i++) {
        if (core->buffers[i].name_source == name && aiv_is_ub_variable(&core->buffers[i])) {
            return core->ub + core->buffers[i].address;
        }
    }
    aiv_begin(core, "A __ubuf__ variable", aiv_place_above(core, __builtin_frame_address(0)));
    return core->ub +
           aiv_make_ub_variable(core, name, place_variable(core, name, bytes, align))->address;
}
