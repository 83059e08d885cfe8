/* In Ascend C, a read of whole repeats past a buffer is an error after which the core goes on. */
#include "ut/vector_isa/instructions/small_kernels.h"
#include "vector_isa/core/core.h"

static bool has_gone_on;

SMALL_KERNEL(compares_past_the_end) {
    aiv_sim_run_ascend_c(core->sim);
    has_gone_on = false;
    const aiv_local bits = FRESH(AIV_UINT8);
    const aiv_local src = FRESH(AIV_FLOAT32);
    aiv_duplicate(core, src, 0, 512);
    aiv_pipe_barrier(core, AIV_PIPE_V);
    aiv_compare_scalar(core, bits, aiv_local_at(src, variant), 0, AIV_CMP_EQ, 64);
    HOLDS(bits, 255);
    has_gone_on = true;
}

Test(overhang, the_910b_goes_on_after_a_compare_that_starts_inside_its_buffer) {
    EXPECT_910B(compares_past_the_end, 504, "ub_overrun");
    cr_expect(has_gone_on);
    EXPECT_910B(compares_past_the_end, 512, "ub_overrun");
    cr_expect(!has_gone_on);
    EXPECT_950(compares_past_the_end, 504, "ub_overrun");
    cr_expect(!has_gone_on);
}
