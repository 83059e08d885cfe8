/* Pools, fixed addresses, the forms of queues, mutexes, and Reset. */
#include "ut/vector_isa/core/one_core.h"
#include "vector_isa/core/core.h"

#include <criterion/criterion.h>

static const char *const CHIPS[] = {"ascend910b", "ascend950"};
static const aiv_pool PIPE = {0};
static const aiv_route LOADS = {AIV_PIPE_MTE2, AIV_PIPE_V};
static const aiv_route STORES = {AIV_PIPE_V, AIV_PIPE_MTE3};
static const aiv_route PASSES = {AIV_PIPE_MTE2, AIV_PIPE_MTE3};

/* Two pools share their bytes. Variant 1 waits between the load into one and the read of the other.
 */
static void shared_pools(aiv_core *core, const one_core *with) {
    const aiv_pool first = aiv_init_pool(core, PIPE, 256, NULL);
    const aiv_pool second = aiv_init_pool(core, PIPE, 256, &first);
    (void)aiv_pool_buffer(core, first, "head", AIV_FLOAT32, 32);
    aiv_data_copy(core, aiv_pool_buffer(core, first, "a", AIV_FLOAT32, 64),
                  aiv_global_at(with->gm, 16), 16);
    const aiv_local b = aiv_pool_buffer(core, second, "b", AIV_FLOAT32, 256);
    if (with->variant == 1) {
        aiv_set_wait_flag(core, AIV_MTE2_MTE3);
    }
    aiv_data_copy(core, with->gm, aiv_local_at(b, 16), 8);
}

Test(buffers, history_and_data_go_by_address) {
    EXPECT_KINDS("ascend950", shared_pools, 0, "pipe_race");
    EXPECT_KINDS("ascend950", shared_pools, 1, "");
    cr_expect_eq(run_one_core("ascend950", shared_pools, 1).gm[0], 24);
}

enum { SOUND, STALE, TOO_LARGE };

static void pool_in_a_loop(aiv_core *core, const one_core *with) {
    const aiv_pool pool = aiv_init_pool(core, PIPE, 128, NULL);
    aiv_local tile = {0};
    for (int pass = 0; pass < 300; pass++) {
        const aiv_queue queue =
            aiv_pool_queue(core, pool, "in", LOADS, 1, 2, with->variant == TOO_LARGE ? 96 : 64);
        tile = aiv_alloc_tensor(core, queue, AIV_FLOAT32);
        aiv_data_copy(core, tile, with->gm, 16);
        aiv_enque(core, queue, tile);
        aiv_free_tensor(core, queue, aiv_deque(core, queue));
        aiv_pool_reset(core, pool);
    }
    if (with->variant == STALE) {
        aiv_duplicate(core, tile, 0, 8);
    }
}

Test(buffers, a_pool_gives_its_bytes_and_ids_out_again) {
    for (int chip = 0; chip < 2; chip++) {
        EXPECT_KINDS(CHIPS[chip], pool_in_a_loop, SOUND, "");
        EXPECT_KINDS(CHIPS[chip], pool_in_a_loop, STALE, "queue_misuse");
        EXPECT_KINDS(CHIPS[chip], pool_in_a_loop, TOO_LARGE, "ub_budget");
    }
}

static void fixed_addresses(aiv_core *core, const one_core *with) {
    for (int64_t i = 0; i < 1000; i++) {
        aiv_duplicate(core, aiv_local_at_address(core, "t", AIV_FLOAT32, 32 * i, 32), (double)i,
                      with->variant);
    }
    aiv_set_wait_flag(core, AIV_V_MTE3);
    aiv_data_copy(core, with->gm,
                  aiv_local_at_address(core, "t", AIV_FLOAT32, 32 * INT64_C(900), 32), 8);
}

static void declared_past_the_end(aiv_core *core, const one_core *with) {
    aiv_sim_run_ascend_c(core->sim);
    const int64_t last_block = aiv_ub_capacity_of(core->sim->options.device) - 32;
    aiv_duplicate(core, aiv_local_at_address(core, "t", AIV_FLOAT32, last_block, 128), 1,
                  with->variant);
}

Test(buffers, ascend_c_may_declare_bytes_past_ub_but_not_touch_them) {
    EXPECT_KINDS("ascend950", declared_past_the_end, 8, "ub_budget");
    EXPECT_KINDS("ascend950", declared_past_the_end, 9, "ub_budget ub_overrun");
}

Test(buffers, tensors_at_fixed_addresses_may_be_many_and_keep_their_bounds) {
    EXPECT_KINDS("ascend950", fixed_addresses, 8, "");
    cr_expect_eq(run_one_core("ascend950", fixed_addresses, 8).gm[7], 900);
    EXPECT_KINDS("ascend950", fixed_addresses, 9, "ub_overrun");
}

static void many_buffers(aiv_core *core, const one_core *with) {
    for (int i = 0; i < with->variant; i++) {
        (void)aiv_init_queue(core, "in", AIV_VECIN, 1, 2, 32);
    }
}

static void flag_beside_a_queue(aiv_core *core, const one_core *with) {
    const aiv_queue queue = aiv_init_queue(core, "in", AIV_VECIN, 1, 1, 32);
    (void)with;
    aiv_free_tensor(core, queue, aiv_alloc_tensor(core, queue, AIV_FLOAT32));
    aiv_set_flag(core, AIV_V_MTE2, 0);
    aiv_wait_flag(core, AIV_V_MTE2, 0);
}

Test(queues, take_mutexes_on_the_950_and_event_ids_on_the_910b) {
    EXPECT_KINDS("ascend910b", many_buffers, 4, "");
    EXPECT_KINDS("ascend910b", many_buffers, 5, "queue_misuse");
    EXPECT_KINDS("ascend950", many_buffers, 14, "");
    EXPECT_KINDS("ascend950", many_buffers, 15, "queue_misuse");
    EXPECT_KINDS("ascend910b", flag_beside_a_queue, 0, "flag_set_twice wait_without_set");
    EXPECT_KINDS("ascend950", flag_beside_a_queue, 0, "");
}

/* The variant is the queue's depth. */
static void freed_in_the_queue(aiv_core *core, const one_core *with) {
    const aiv_queue queue = aiv_init_queue(core, "out", AIV_VECOUT, with->variant, 1, 32);
    for (int64_t i = 0; i < 2; i++) {
        const aiv_local tile = aiv_alloc_tensor(core, queue, AIV_FLOAT32);
        aiv_duplicate(core, tile, -1, 8);
        aiv_enque(core, queue, tile);
        aiv_data_copy(core, aiv_global_at(with->gm, 8 * i), aiv_deque(core, queue), 8);
        aiv_enque(core, queue, tile);
        aiv_free_tensor(core, queue, tile);
    }
}

Test(queues, a_queued_tensor_may_be_freed_only_on_the_950_at_depth_1) {
    cr_expect_eq(run_one_core("ascend950", freed_in_the_queue, 1).gm[15], -1);
    cr_expect_eq(run_one_core("ascend950", freed_in_the_queue, 2).gm[15], 15);
    cr_expect_eq(run_one_core("ascend910b", freed_in_the_queue, 1).gm[15], 15);
    EXPECT_KINDS("ascend950", freed_in_the_queue, 1, "queue_misuse");
}

/* In place: load, double and store through one queue. Variant 0 names no routes. */
static void named_routes(aiv_core *core, const one_core *with) {
    const aiv_queue queue = aiv_pool_queue(core, PIPE, "through", PASSES, 1, 1, 32);
    aiv_local tile = aiv_alloc_tensor(core, queue, AIV_FLOAT32);
    aiv_data_copy(core, tile, aiv_global_at(with->gm, 8), 8);
    aiv_enque_by(core, queue, tile, with->variant == 0 ? PASSES : LOADS);
    tile = aiv_deque_by(core, queue, with->variant == 0 ? PASSES : LOADS);
    aiv_muls(core, tile, tile, 2, 8);
    aiv_enque_by(core, queue, tile, STORES);
    aiv_data_copy(core, with->gm, aiv_deque_by(core, queue, STORES), 8);
    aiv_free_tensor(core, queue, tile);
}

static void depth_zero(aiv_core *core, const one_core *with) {
    const aiv_queue queue = aiv_pool_queue(core, PIPE, "through", PASSES, 0, 2, 32);
    const aiv_local tiles[] = {aiv_alloc_tensor(core, queue, AIV_FLOAT32),
                               aiv_alloc_tensor(core, queue, AIV_FLOAT32)};
    for (int64_t i = 0; i < 2; i++) {
        aiv_data_copy(core, tiles[i], aiv_global_at(with->gm, 16 + 8 * i), 8);
        aiv_enque(core, queue, tiles[i]);
    }
    for (int64_t i = 1; i >= 0; i--) {
        aiv_deque_tensor(core, queue, tiles[i]);
        aiv_data_copy(core, aiv_global_at(with->gm, 8 * i), tiles[i], 8);
        aiv_free_tensor(core, queue, tiles[i]);
    }
}

Test(queues, hand_over_by_a_named_route_or_in_place) {
    for (int chip = 0; chip < 2; chip++) {
        EXPECT_KINDS(CHIPS[chip], named_routes, 0, "pipe_race");
        EXPECT_KINDS(CHIPS[chip], named_routes, 1, "");
        cr_expect_eq(run_one_core(CHIPS[chip], named_routes, 1).gm[0], 16);
        EXPECT_KINDS(CHIPS[chip], depth_zero, 0, "");
    }
}

static void v_to_v(aiv_core *core, const one_core *with) {
    const aiv_local a = aiv_init_buffer(core, "a", AIV_FLOAT32, 32);
    aiv_duplicate(core, a, 1, 8);
    (with->variant == 0 ? aiv_wait_flag_fn : aiv_set_flag_fn)(core, AIV_HERE, AIV_V_V, 0);
    aiv_duplicate(core, a, 2, 8);
}

Test(flags, setting_v_v_is_a_barrier_and_waiting_for_it_is_nothing) {
    EXPECT_KINDS("ascend910b", v_to_v, 0, "pipe_race");
    EXPECT_KINDS("ascend910b", v_to_v, 1, "");
}

enum { ORDERED, OTHER_ID, SAME_PIPE, NESTED, NEVER_UNLOCKED, NEVER_LOCKED };

static void sections(aiv_core *core, const one_core *with) {
    const aiv_local a = aiv_init_buffer(core, "a", AIV_FLOAT32, 32);
    const aiv_pipe second = with->variant == SAME_PIPE ? AIV_PIPE_MTE2 : AIV_PIPE_V;
    const int64_t id = with->variant == OTHER_ID ? 2 : 1;
    if (with->variant != NEVER_LOCKED) {
        aiv_mutex_lock(core, AIV_PIPE_MTE2, 1);
    }
    aiv_data_copy(core, a, with->gm, 8);
    if (with->variant != NESTED) {
        aiv_mutex_unlock(core, AIV_PIPE_MTE2, 1);
    }
    aiv_mutex_lock(core, second, id);
    if (second == AIV_PIPE_V) {
        aiv_muls(core, a, a, 2, 8);
    } else {
        aiv_data_copy(core, a, with->gm, 8);
    }
    if (with->variant != NEVER_UNLOCKED) {
        aiv_mutex_unlock(core, second, id);
    }
}

Test(mutexes, order_sections_of_one_id_on_different_pipes) {
    static const char *const kinds[] = {"",
                                        "pipe_race",
                                        "pipe_race",
                                        "flag_set_twice pipe_race",
                                        "flag_left_set",
                                        "wait_without_set"};
    for (int variant = ORDERED; variant <= NEVER_LOCKED; variant++) {
        EXPECT_KINDS("ascend950", sections, variant, kinds[variant]);
    }
    EXPECT_KINDS("ascend910b", sections, ORDERED, "unsupported");
}

/* After Reset, V writes the bytes that a freed output buffer's copy may still be reading. */
static void reuse_after_reset(aiv_core *core, const one_core *with) {
    const aiv_queue out = aiv_init_queue(core, "out", AIV_VECOUT, 1, 2, 32);
    for (int64_t i = 0; i < 2; i++) {
        const aiv_local tile = aiv_alloc_tensor(core, out, AIV_FLOAT32);
        aiv_duplicate(core, tile, 1, 8);
        aiv_enque(core, out, tile);
        aiv_data_copy(core, aiv_global_at(with->gm, 8 * i), aiv_deque(core, out), 8);
        aiv_free_tensor(core, out, tile);
    }
    aiv_set_mask_count(core);
    aiv_set_vector_mask(core, aiv_mask_lanes(3));
    aiv_pipe_reset(core);
    const aiv_local wide = aiv_init_buffer(core, "wide", AIV_FLOAT32, 256);
    aiv_duplicate_repeat(core, wide, 7, aiv_mask_placeholder(), 1, 1, 8);
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    aiv_data_copy(core, with->gm, wide, GM_FLOATS);
}

Test(reset, restores_the_mask_and_waits_for_freed_buffers_only_on_the_910b) {
    EXPECT_KINDS("ascend910b", reuse_after_reset, 0, "");
    EXPECT_KINDS("ascend950", reuse_after_reset, 0, "pipe_race");
    cr_expect_eq(run_one_core("ascend910b", reuse_after_reset, 0).gm[GM_FLOATS - 1], 7);
}

static void no_flag_before_three_calls(aiv_core *core, const one_core *with) {
    const aiv_local a = aiv_init_buffer(core, "a", AIV_FLOAT32, 96);
    aiv_data_copy(core, a, with->gm, 24);
    aiv_abs(core, a, a, 8);
    aiv_abs(core, aiv_local_at(a, 8), aiv_local_at(a, 8), 8);
    aiv_abs(core, aiv_local_at(a, 16), aiv_local_at(a, 16), 8);
}

Test(flags, one_missing_flag_is_one_finding) {
    EXPECT_KINDS("ascend950", no_flag_before_three_calls, 0, "pipe_race");
}
