/* What code that holds real addresses needs: its position, and views of what it points at. */
#include "vector_isa/core/pointers.h"

#include "aivsim/address.h"
#include "vector_isa/core/access.h"
#include "vector_isa/core/buffers.h"
#include "vector_isa/core/tables.h"

aiv_where aiv_place_from(aiv_core *core, const void *return_address, const void *frame) {
    const void *addresses[AIV_MOST_FRAMES];
    addresses[0] = return_address;
    int32_t count = 1;
    uint64_t key = aiv_hash_frame(0, return_address);
    for (const aiv_stack_frame *at = frame, *below = __builtin_frame_address(0);
         count < AIV_MOST_FRAMES && aiv_is_frame_between(at, below, core->kernel_frame);
         below = at, at = at->caller) {
        addresses[count++] = at->return_address;
        key = aiv_hash_frame(key, at->return_address);
    }
    aiv_known_place *known = &core->places[(key >> 40) % AIV_PLACES_OF_A_CORE];
    if (known->key != key || known->where == NULL) {
        *known = (aiv_known_place){key, aiv_place_of(&core->sim->places, addresses, count)};
        aiv_need_memory(core, known->where != NULL);
    }
    return known->where;
}

aiv_where aiv_here(void) {
    aiv_core *core = aiv_current_core();
    aiv_where where = core == NULL ? NULL : aiv_place_above(core, __builtin_frame_address(0));
    __asm__("" : "+r"(where)); /* no tail call, which would end this frame before it is read */
    return where;
}

static void *moved_by(const uint8_t *base, int64_t offset) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the result may lie outside any object. */
    return (void *)((uintptr_t)base + (uint64_t)offset);
}

void *aiv_address_of(aiv_core *core, aiv_view view) {
    const aiv_gm *gm = aiv_gm_of(core, view);
    if (aiv_space_of(view) != AIV_UB) {
        return moved_by(gm != NULL ? gm->data : NULL, view.offset);
    }
    core->ub_has_aliases = true;
    return moved_by(core->ub + aiv_buffer_of(core, view)->address, view.offset);
}

static aiv_view view_at(uint64_t tag, aiv_dtype dtype, const void *address, const uint8_t *base) {
    aiv_view view = aiv_view_of(tag, dtype);
    view.offset = (int64_t)((uintptr_t)address - (uintptr_t)base);
    return view;
}

aiv_view aiv_view_of_address(aiv_core *core, const void *address, aiv_dtype dtype) {
    const aiv_slot *slot = aiv_slot_at(&core->sim->window, address);
    if (slot != NULL && slot->gm != NULL) {
        return view_at(slot->gm->tag, dtype, address, slot->gm->data);
    }
    const aiv_buffer *buffer =
        aiv_is_near_ub(core, address)
            ? aiv_buffer_near(core, (int64_t)((uintptr_t)address - (uintptr_t)core->ub))
            : NULL;
    if (buffer != NULL) {
        return view_at(buffer->tag, dtype, address, core->ub + buffer->address);
    }
    const aiv_gm *table = aiv_table_at(core, address);
    return table != NULL ? view_at(table->tag, dtype, address, table->data)
                         : view_at(0, dtype, address, NULL);
}

aiv_view aiv_view_of_pointer(aiv_core *core, const void *address) {
    const aiv_view view = aiv_view_of_address(core, address, AIV_UINT8);
    if (aiv_space_of(view) == AIV_NOWHERE) {
        aiv_fault(
            core,
            (aiv_note){.kind = aiv_is_near_ub(core, address) ? AIV_UB_OVERRUN : AIV_GM_OVERRUN,
                       .fix = "check the offset that was added to the pointer"},
            "%s reaches memory that belongs to no tensor", core->instruction);
    }
    return view;
}
