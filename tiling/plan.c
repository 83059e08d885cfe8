/* A plan's UB map. */
#include "aivsim/tiling.h"

/* Far beyond any UB, yet safe to add up. A size that makes no sense becomes this. */
static const int64_t TOO_MANY_BYTES = INT64_C(1) << 48;

int64_t aiv_plan_reserve(aiv_plan *plan, const char *name, int32_t count, int64_t bytes) {
    const bool sane =
        bytes >= 0 && bytes < TOO_MANY_BYTES && count >= 0 && count <= AIV_MAX_UB_SLOTS;
    const int64_t rounded = sane ? aiv_align_up(bytes, AIV_BLOCK_BYTES) : TOO_MANY_BYTES;
    if (plan->slot_count == AIV_MAX_UB_SLOTS) {
        plan->slots[AIV_MAX_UB_SLOTS - 1] =
            (aiv_ub_slot){"(too many buffers)", plan->phase, 1, TOO_MANY_BYTES};
    } else {
        plan->slots[plan->slot_count++] =
            (aiv_ub_slot){name, plan->phase, sane ? count : 1, rounded};
    }
    return rounded;
}

static int64_t phase_bytes(const aiv_plan *plan, int32_t phase) {
    int64_t bytes = 0;
    for (int32_t i = 0; i < plan->slot_count; i++) {
        bytes += plan->slots[i].phase == phase ? plan->slots[i].count * plan->slots[i].bytes : 0;
    }
    return bytes;
}

int64_t aiv_plan_ub_bytes(const aiv_plan *plan) {
    int64_t most = 0;
    for (int32_t i = 0; i < plan->slot_count; i++) {
        most = aiv_greater(most, phase_bytes(plan, plan->slots[i].phase));
    }
    return most;
}
