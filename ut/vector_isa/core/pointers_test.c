/* GM and UB as real memory. */
#include "ut/vector_isa/core/one_core.h"
#include "vector_isa/source/wording.h"

#include <criterion/criterion.h>

static float load(const float *address) {
    aiv_raw_access(address, sizeof *address, false);
    return *address;
}

static void store(float *address, float value) {
    aiv_raw_access(address, sizeof *address, true);
    *address = value;
}

static void through_pointers(aiv_core *core, const one_core *with) {
    (void)aiv_init_buffer(core, "below", AIV_FLOAT32, 96);
    const aiv_local tile = aiv_init_buffer(core, "tile", AIV_FLOAT32, 64);
    float *ub = aiv_address_of(core, aiv_local_at(tile, 8).view);
    const aiv_view again = aiv_view_of_address(core, ub, AIV_FLOAT32);
    const aiv_global gm = {aiv_view_of_address(core, with->address + 40, AIV_FLOAT32)};
    aiv_data_copy(core, (aiv_local){again}, gm, 8);
    aiv_set_wait_flag(core, AIV_MTE2_S);
    store(with->address, load(ub + 2));
    store(with->address + 1, (float)(uint32_t)(uintptr_t)ub);
    store(with->address + 2, (float)((uintptr_t)with->address % 512));
}

Test(pointers, are_the_memory_of_views_and_results_come_back) {
    const one_core_result result = run_one_core("ascend950", through_pointers, 0);
    cr_expect_str_eq(result.kinds, "");
    cr_expect_eq(result.gm[0], 42);
    cr_expect_eq(result.gm[1], 96 + 32, "the low half is the device's address");
    cr_expect_eq(result.gm[2], 0);
}

enum { PAST_GM, BEFORE_GM, FAR_PAST_GM, PAST_UB, UNDEFINED, RACE, FREED, ELSEWHERE };

static void stray(aiv_core *core, const one_core *with) {
    const aiv_queue queue = aiv_init_queue(core, "in", AIV_VECIN, 1, 1, 32);
    const aiv_local tile = aiv_alloc_tensor(core, queue, AIV_FLOAT32);
    const float *ub = aiv_address_of(core, tile.view);
    static const float on_the_host = 1;
    const uintptr_t gm = (uintptr_t)with->address;
    const uintptr_t targets[] = {[PAST_GM] = gm + GM_FLOATS * sizeof(float),
                                 [BEFORE_GM] = gm - 4,
                                 [FAR_PAST_GM] = gm + ((uintptr_t)1 << 32),
                                 [PAST_UB] = (uintptr_t)(ub + 8),
                                 [UNDEFINED] = (uintptr_t)ub,
                                 [RACE] = (uintptr_t)ub,
                                 [FREED] = (uintptr_t)ub,
                                 [ELSEWHERE] = (uintptr_t)&on_the_host};
    if (with->variant != UNDEFINED) {
        aiv_data_copy(core, tile, with->gm, 8);
    }
    if (with->variant != RACE) {
        aiv_set_wait_flag(core, AIV_MTE2_S);
    }
    if (with->variant == FREED) {
        aiv_free_tensor(core, queue, tile);
    }
    (void)load((const float *)targets[with->variant]); /* NOLINT(performance-no-int-to-ptr) */
    if (with->variant != FREED) {
        aiv_free_tensor(core, queue, tile);
    }
}

Test(pointers, are_checked_like_any_other_access) {
    static const char *const kinds[] = {
        "gm_overrun",     "gm_overrun", "gm_overrun",   "ub_overrun",
        "undefined_data", "pipe_race",  "queue_misuse", ""};
    for (int variant = PAST_GM; variant <= ELSEWHERE; variant++) {
        EXPECT_KINDS("ascend910b", stray, variant, kinds[variant]);
    }
}

static void change_offsets_unseen(aiv_core *core, const one_core *with) {
    const aiv_local table = aiv_init_buffer(core, "table", AIV_FLOAT32, 32);
    const aiv_local picked = aiv_init_buffer(core, "picked", AIV_FLOAT32, 32);
    const aiv_local offsets = aiv_init_buffer(core, "offsets", AIV_UINT32, 32);
    (void)with;
    aiv_duplicate(core, table, 1, 8);
    aiv_duplicate(core, offsets, 0, 8);
    aiv_gather(core, picked, table, offsets, 0, 8);
    *(uint32_t *)aiv_address_of(core, offsets.view) = 1U << 30;
    aiv_gather(core, picked, table, offsets, 0, 8);
}

Test(pointers, cannot_slip_an_offset_past_gather) {
    EXPECT_KINDS("ascend950", change_offsets_unseen, 0, "ub_overrun");
}

Test(pointers, memory_of_the_window_is_bound_in_place_and_given_out_again) {
    aiv_sim *sim = aiv_sim_create();
    uint8_t *memory = aiv_sim_malloc(sim, 1000);
    memory[999] = 1;
    cr_expect_eq(aiv_sim_address(sim, aiv_sim_bind(sim, "x", AIV_INPUT, AIV_UINT8, memory, 1000)),
                 memory);
    cr_expect_null(aiv_sim_address(sim, (aiv_global){0}));
    aiv_sim_free(sim, memory);
    cr_expect_eq(aiv_sim_malloc(sim, 1000), memory);
    cr_expect_eq(memory[999], 0);
    cr_expect_null(aiv_sim_malloc(sim, INT64_C(8) << 30));
    aiv_sim_destroy(sim);
}

Test(wording, speaks_the_language_of_the_kernel) {
    static const char text[] = "call aiv_enque, then aiv_data_copy_pad with a block_len of %s";
    char reworded[256];
    aiv_reword(AIV_ASCEND_C, text, reworded, sizeof reworded);
    cr_expect_str_eq(reworded, "call EnQue, then DataCopyPad with a blockLen of %s");
    aiv_reword(AIV_C, text, reworded, sizeof reworded);
    cr_expect_str_eq(reworded, text);
}
