#include "vector_isa/check/writes.h"

#include "vector_isa/core/pointers.h"

static void pass_on(const aiv_core *core, const aiv_gm *gm, aiv_span bytes, aiv_where where,
                    bool is_atomic) {
    const aiv_write write = {.tensor = gm->home != NULL ? gm->home : gm->data,
                             .begin = bytes.begin,
                             .end = bytes.end,
                             .core = core->block->index,
                             .serial = core->serial,
                             .where = where,
                             .is_atomic = is_atomic};
    core->sim->write_listener(core->sim->write_context, &write);
}

static void on_effect(aiv_core *core, const aiv_effect *effect) {
    for (int32_t i = 0; i < effect->results; i++) {
        const aiv_operand *dst = &effect->dst[i];
        for (aiv_run_cursor cursor = {0}; dst->gm != NULL && aiv_next_run(&dst->bytes, &cursor);) {
            pass_on(core, dst->gm, cursor.run, core->where, (effect->traits & AIV_ATOMIC) != 0);
        }
    }
}

static void on_thread_access(aiv_core *core, const uint8_t *address, int64_t bytes, aiv_touch touch,
                             const void *call, const void *frame) {
    const aiv_slot *slot = aiv_slot_at(&core->sim->window, address);
    if (touch != AIV_LOADS && slot != NULL && slot->gm != NULL) {
        const int64_t begin = (int64_t)((uintptr_t)address - (uintptr_t)slot->gm->data);
        pass_on(core, slot->gm, (aiv_span){begin, begin + bytes},
                frame == NULL ? call : aiv_place_from(core, call, frame), touch != AIV_STORES);
    }
}

static void on_meeting(aiv_core *core, bool have_ended) {
    (void)core;
    (void)have_ended;
}

static void on_sync(aiv_core *core, aiv_sync sync) {
    (void)core;
    (void)sync;
}

static void start(aiv_core *core) {
    static const aiv_thread_observer threads = {on_thread_access, on_meeting};
    core->simt.observer = &threads;
}

const aiv_observer aiv_write_watcher = {.start = start, .effect = on_effect, .sync = on_sync};
