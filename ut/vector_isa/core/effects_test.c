/* Checks that every instruction gets from what it declares: overlap, and an empty call's address.
 */
#include "ut/vector_isa/core/one_core.h"

#include <criterion/criterion.h>

static const aiv_gather_mask_params FOUR_REPEATS = {1, 4, 8, 0};

/* Each reads four repeats of `src`, and writes at `dst`. With a count of 0, it does nothing. */
static void call(aiv_core *core, int which, aiv_local dst, aiv_local src, int64_t repeats) {
    const aiv_mask all = aiv_mask_lanes(64);
    aiv_gather_mask_params pack = FOUR_REPEATS;
    pack.repeat_times = repeats;
    switch (which) {
    case 0:
        aiv_compare(core, aiv_local_as(dst, AIV_UINT8), src, src, AIV_CMP_LT, 64 * repeats);
        break;
    case 1:
        (void)aiv_gather_mask(core, dst, src, 1, false, 0, pack);
        break;
    case 2:
        aiv_whole_reduce_sum(core, dst, src, all, repeats, 1, 1, 8);
        break;
    case 3:
        aiv_block_reduce_max(core, dst, src, repeats, all, 1, 1, 8);
        break;
    case 4:
        aiv_reduce_sum_repeat(core, dst, src, dst, all, repeats, 8);
        break;
    default:
        aiv_abs(core, dst, src, 64 * repeats);
    }
}

enum { CALLS = 6 };

static aiv_local ones(aiv_core *core) {
    const aiv_local a = aiv_init_buffer(core, "a", AIV_FLOAT32, 2048);
    aiv_duplicate(core, a, 1, 512);
    aiv_pipe_barrier(core, AIV_PIPE_V);
    return a;
}

static void at_the_same_address(aiv_core *core, const one_core *with) {
    const aiv_local a = ones(core);
    call(core, with->variant, a, a, 4);
}

static void ahead_of_the_source(aiv_core *core, const one_core *with) {
    const aiv_local a = ones(core);
    call(core, with->variant, aiv_local_at(a, 128), a, 4);
}

Test(effects, a_repeat_may_not_read_what_an_earlier_one_wrote) {
    for (int which = 0; which < CALLS; which++) {
        EXPECT_KINDS("ascend910b", at_the_same_address, which, "");
        EXPECT_KINDS("ascend910b", ahead_of_the_source, which, "overlap");
    }
}

static const int64_t UB_FLOATS = (192 << 10) / 4;

static void empty_past_its_buffer(aiv_core *core, const one_core *with) {
    const aiv_local a = ones(core);
    call(core, with->variant, aiv_local_at(a, UB_FLOATS - 8), a, 0);
}

static void empty_past_ub(aiv_core *core, const one_core *with) {
    const aiv_local a = ones(core);
    call(core, with->variant, aiv_local_at(a, UB_FLOATS), a, 0);
}

Test(effects, an_empty_call_faults_only_outside_ub) {
    for (int which = 0; which < CALLS; which++) {
        EXPECT_KINDS("ascend910b", empty_past_its_buffer, which, "");
        EXPECT_KINDS("ascend910b", empty_past_ub, which, "ub_overrun");
    }
}

static void large_integers(aiv_core *core, const one_core *with) {
    const aiv_local a = aiv_init_buffer(core, "a", AIV_INT64, 32);
    aiv_duplicate_bits(core, a, (UINT64_C(1) << 60) + 1, 4);
    aiv_adds_bits(core, a, a, (UINT64_C(1) << 55) + 2, 4);
    aiv_set_wait_flag(core, AIV_V_S);
    aiv_set_value(core, with->gm, 0, (float)(aiv_get_value_bits(core, a, 3) & 0xFF));
}

Test(effects, scalars_given_as_bits_are_exact) {
    cr_expect_eq(run_one_core("ascend950", large_integers, 0).gm[0], 3);
}
