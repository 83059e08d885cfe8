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
