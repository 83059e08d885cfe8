/* What SIMT threads can ask about memory. */
#include "vector_isa/instructions/simt/threads.h"

aiv_pointer_target aiv_pointer_space(const void *address) {
    const aiv_core *core = aiv_running_core;
    if (aiv_is_near_ub(core, address)) {
        return AIV_POINTS_TO_UB;
    }
    return aiv_slot_at(&core->sim->window, address) != NULL ? AIV_POINTS_TO_GM
                                                            : AIV_POINTS_ELSEWHERE;
}

void aiv_simt_drop_cache(void) {
    if (!aiv_running_core->simt.is_running) {
        aiv_core *core = AIV_SIMT_ENTER("dcci");
        aiv_data_cache_clean_and_invalid_fn(core, core->where, (aiv_global){0},
                                            AIV_ENTIRE_DATA_CACHE);
    }
}

void aiv_simt_misaligned(const void *address, size_t alignment) {
    const aiv_core *running = aiv_running_core;
    if (running == NULL || !running->simt.is_running ||
        aiv_pointer_space(address) == AIV_POINTS_ELSEWHERE) {
        return;
    }
    aiv_fault(AIV_SIMT_ENTER("A SIMT access"),
              (aiv_note){.kind = AIV_MISALIGNED,
                         .fix = "use a narrower type here, or start the data at an aligned offset"},
              "the address of a thread's load or store is not a multiple of %zu, as its type needs",
              alignment);
}
