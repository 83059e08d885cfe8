/* Each access of a SIMT thread: its bounds, whether it reads defined data, and its cells. */
#include "vector_isa/check/threads.h"

#include "vector_isa/check/flows.h"
#include "vector_isa/check/gm_shadow.h"
#include "vector_isa/check/thread_cells.h"
#include "vector_isa/core/pointers.h"

#include <stdlib.h>

enum { STEPS_AHEAD = 4 };

typedef struct thread_access {
    const uint8_t *address;
    int64_t bytes;
    aiv_touch touch;
    const void *call, *frame;
} thread_access;

static void announce(aiv_core *core, const thread_access *access) {
    const char *name = access->touch == AIV_LOADS    ? "A SIMT load"
                       : access->touch == AIV_STORES ? "A SIMT store"
                                                     : "A SIMT atomic";
    aiv_begin(core, name,
              access->frame == NULL ? access->call
                                    : aiv_place_from(core, access->call, access->frame));
}

/* Faults unless the access lies in a tensor or buffer that it may use. */
__attribute__((noinline)) static aiv_operand place(aiv_core *core, const thread_access *access) {
    announce(core, access);
    aiv_operand operand;
    aiv_operand_dense(&operand, aiv_view_of_pointer(core, access->address), access->bytes);
    /* Threads update narrow elements through the aligned word around them. */
    if (aiv_space_of(operand.view) == AIV_GM && access->bytes == 4 && access->touch != AIV_STORES) {
        const int64_t left = aiv_gm_of(core, operand.view)->bytes - operand.view.offset;
        operand.bytes.hull.end = left > 0 && left < 4 && operand.view.offset % 4 == 0 ? left : 4;
    }
    aiv_place_operand(core, "it", &operand, access->touch == AIV_LOADS ? AIV_READ : AIV_WRITE, 1);
    return operand;
}

/* Once the table is nearly full, sites share entries, and only the lines in findings suffer. */
__attribute__((noinline)) static size_t find_site(aiv_core *core, const thread_access *access,
                                                  size_t home) {
    aiv_thread_check *check = core->check->threads;
    size_t index = home;
    while (check->sites[index].call != access->call && check->sites[index].call != NULL) {
        index = (index + 1) % AIV_ACCESS_SITES;
    }
    if (check->sites[index].call == NULL) {
        if (check->site_count == AIV_ACCESS_SITES - 1) {
            return check->used_sites[home % (AIV_ACCESS_SITES - 1)];
        }
        announce(core, access);
        check->sites[index] = (aiv_access_site){.call = access->call, .where = core->where};
        check->used_sites[check->site_count++] = (uint16_t)index;
    }
    return index;
}

AIV_ALWAYS_INLINE uint16_t site_of(aiv_core *core, const thread_access *access) {
    const size_t home = (uintptr_t)access->call / 4 % AIV_ACCESS_SITES;
    const bool is_known = core->check->threads->sites[home].call == access->call;
    return (uint16_t)(is_known ? home : find_site(core, access, home));
}

__attribute__((noinline)) static void check_defined(aiv_core *core, const aiv_cell_space *space,
                                                    aiv_span bytes, const thread_access *access) {
    aiv_access_site *site = &core->check->threads->sites[site_of(core, access)];
    const int64_t first = space->gm != NULL ? aiv_gm_find_undefined(space->gm, bytes)
                                            : aiv_shadow_find(&core->check->shadow, bytes);
    if (first < bytes.end && !site->has_read_undefined) {
        site->has_read_undefined = true;
        announce(core, access);
        const aiv_operand operand = aiv_cell_operand(core, space, bytes);
        aiv_effect effect;
        aiv_effect_init(&effect, AIV_FLOW_TAKES, AIV_PIPE_V, NULL, &operand, 1);
        aiv_check_taken(core, &effect);
    }
}

/* A cell lies within one word of the bitmap, and within one block of UB. */
AIV_ALWAYS_INLINE bool is_plainly_defined(const aiv_core *core, const aiv_cell_space *space,
                                          int64_t at, int64_t width) {
    if (space->gm == NULL) {
        return core->check->shadow.blocks[at / AIV_BLOCK] == 0;
    }
    const uint64_t word = __atomic_load_n(&space->gm->shadow->defined[at / 64], __ATOMIC_RELAXED);
    return (~word >> at % 64 & ((1U << width) - 1)) == 0;
}

AIV_ALWAYS_INLINE void touch_cell(aiv_core *core, const aiv_cell_space *space, aiv_cell *cell,
                                  aiv_span bytes, const thread_access *access, uint16_t site) {
    const aiv_touch touch = access->touch;
    const uint16_t thread = (uint16_t)(core->simt.thread + 1);
    if (cell->writer == 0 && cell->reader == 0) {
        if (touch != AIV_STORES && touch != AIV_EXCHANGES &&
            !is_plainly_defined(core, space, bytes.begin, bytes.end - bytes.begin)) {
            check_defined(core, space, bytes, access);
        }
    } else if ((cell->writer != 0 && (cell->writer & AIV_THREAD_BITS) != thread) ||
               (touch != AIV_LOADS && cell->reader != 0 && cell->reader != thread)) {
        aiv_check_shared_cell(core, space, bytes, *cell, touch, site);
    }
    if (touch == AIV_LOADS) {
        cell->read_site = cell->reader == 0 ? site : cell->read_site;
        cell->reader = cell->reader == 0 ? thread : cell->reader;
        return;
    }
    if (touch == AIV_STORES || cell->writer == 0) {
        cell->writer = thread;
        cell->write_site = site;
    }
    cell->writer |= touch == AIV_STORES     ? AIV_WAS_STORED
                    : touch == AIV_COMPARES ? AIV_WAS_COMPARED
                                            : AIV_WAS_UPDATED;
}

AIV_ALWAYS_INLINE void touch_cells(aiv_core *core, aiv_cell_space *space, aiv_span bytes,
                                   const thread_access *access, uint16_t site) {
    aiv_thread_check *check = core->check->threads;
    if (access->touch != AIV_LOADS && check->doubtful.count > 0) {
        aiv_settle_stores(core);
    }
    const uint32_t shift = (uint32_t)__builtin_ctzll((uint64_t)(bytes.begin | bytes.end | 8));
    for (int64_t at = bytes.begin, width; at < bytes.end; at += width) {
        uint32_t entry = space->pages[at >> AIV_PAGE_SHIFT];
        if (AIV_UNLIKELY(entry == 0 || entry % 4 > shift)) {
            entry = aiv_open_page(core, space, at >> AIV_PAGE_SHIFT, shift);
        }
        width = 1 << entry % 4;
        touch_cell(core, space,
                   &check->cells.items[entry / 4 + ((at & (AIV_PAGE_BYTES - 1)) >> entry % 4)],
                   (aiv_span){at, at + width}, access, site);
    }
}

__attribute__((noinline)) static aiv_cell_space *open_space(aiv_core *core, aiv_gm *gm) {
    aiv_core_check *check = core->check;
    check->threads = check->threads != NULL ? check->threads : calloc(1, sizeof *check->threads);
    aiv_need_memory(core, check->threads != NULL);
    aiv_cell_space *space = gm != NULL ? &check->threads->gm[gm->index] : &check->threads->ub;
    const int64_t count = units_of(gm != NULL ? gm->bytes : core->ub_capacity, AIV_PAGE_BYTES);
    space->gm = gm;
    if (space->page_count < count) {
        free(space->pages);
        space->pages = calloc((size_t)count, sizeof *space->pages);
        space->page_count = space->pages != NULL ? count : 0;
        aiv_need_memory(core, space->pages != NULL);
    }
    return space;
}

__attribute__((noinline)) static void access_gm(aiv_core *core, const uint8_t *address,
                                                int64_t size, aiv_touch touch, const void *call,
                                                const void *frame) {
    const thread_access access = {address, size, touch, call, frame};
    aiv_gm *gm = aiv_slot_at(&core->sim->window, address)->gm;
    aiv_span bytes = {0, -1};
    if (gm != NULL && gm->role != AIV_GM_CONSTANT) {
        bytes = (aiv_span){address - gm->data, address - gm->data + size};
    }
    if (AIV_UNLIKELY(gm == NULL || bytes.begin < 0 || bytes.end < 0 || bytes.end > gm->bytes)) {
        const aiv_operand operand = place(core, &access);
        gm = aiv_locate_gm(core, "it", operand.view, 0, 1);
        bytes = operand.bytes.hull;
        if (gm->role == AIV_GM_CONSTANT) {
            return;
        }
    }
    aiv_cell_space *space =
        core->check->threads == NULL ? NULL : &core->check->threads->gm[gm->index];
    if (AIV_UNLIKELY(space == NULL || space->gm != gm ||
                     space->page_count * AIV_PAGE_BYTES < gm->bytes)) {
        space = open_space(core, gm);
    }
    touch_cells(core, space, bytes, &access, site_of(core, &access));
}

__attribute__((noinline)) static void access_ub(aiv_core *core, const uint8_t *address,
                                                int64_t size, aiv_touch touch, const void *call,
                                                const void *frame) {
    const thread_access access = {address, size, touch, call, frame};
    const aiv_span bytes = {address - core->ub, address - core->ub + size};
    if (AIV_UNLIKELY(core->check->threads == NULL || core->check->threads->ub.pages == NULL)) {
        (void)open_space(core, NULL);
    }
    const uint16_t site = site_of(core, &access);
    aiv_span *known = &core->check->threads->sites[site].buffer;
    if (AIV_UNLIKELY(bytes.begin < known->begin || bytes.end > known->end)) {
        const aiv_buffer *buffer = aiv_buffer_of(core, place(core, &access).view);
        *known = (aiv_span){buffer->address, buffer->address + buffer->bytes};
    }
    touch_cells(core, &core->check->threads->ub, bytes, &access, site);
}

static void on_access(aiv_core *core, const uint8_t *address, int64_t size, aiv_touch touch,
                      const void *call, const void *frame) {
    const aiv_slot *slot = aiv_slot_at(&core->sim->window, address);
    if (slot == NULL) {
        if (aiv_is_near_ub(core, address)) {
            access_ub(core, address, size, touch, call, frame);
        }
        return;
    }
    /* A thread usually steps by the number of threads, which is too far for the CPU to foresee. */
    __builtin_prefetch(address + size * STEPS_AHEAD * core->simt.count);
    /* A load from an input needs only its bounds. */
    const aiv_gm *gm = slot->gm;
    if (touch != AIV_LOADS || gm == NULL || gm->role != AIV_GM_CONSTANT || address < gm->data ||
        address - gm->data > gm->bytes - size) {
        access_gm(core, address, size, touch, call, frame);
    }
}

static void forget_sites(aiv_thread_check *check) {
    for (; check->site_count > 0; check->site_count--) {
        check->sites[check->used_sites[check->site_count - 1]].call = NULL;
    }
}

static void on_meeting(aiv_core *core, bool have_ended) {
    aiv_thread_check *check = core->check->threads;
    if (check != NULL) {
        aiv_settle_stores(core);
        aiv_declare_cells(core);
        aiv_forget_cells(check);
        if (have_ended) {
            forget_sites(check);
        }
    }
}

void aiv_thread_check_start(aiv_core *core) {
    static const aiv_thread_observer observer = {on_access, on_meeting};
    core->simt.observer = &observer;
    /* The last block on this core may have stopped among its threads. */
    if (core->check->threads != NULL) {
        aiv_forget_cells(core->check->threads);
        forget_sites(core->check->threads);
    }
}

void aiv_thread_check_free(aiv_core_check *check) {
    aiv_thread_check *threads = check->threads;
    if (threads != NULL) {
        for (int32_t i = 0; i < AIV_MAX_GM_BUFFERS; i++) {
            free(threads->gm[i].pages);
        }
        free(threads->ub.pages);
        free(threads->cells.items);
        free(threads->touched.items);
        free(threads->doubtful.items);
        free(threads);
    }
}
