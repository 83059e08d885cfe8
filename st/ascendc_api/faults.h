// Cases that print, or that must end in a finding. A comment gives its kind, on the line at fault.
#pragma once

#include "support.h"

#define FAULT CASE

extern "C" void *memcpy(void *, const void *, size_t);

FAULT(printing) {
    AscendC::printf("%d %5.1f %s %x %u%%\n", INT64_C(1) << 40, half(2.5), "text", 255U, true);
    DumpTensor(env.Ramp(3), 11, 2);
}

FAULT(a_failed_assert) {
    ascendc_assert(GetBlockNum() == 9, "with %d cores", GetBlockNum()); // assert
}

FAULT(an_index_past_a_global_tensor) {
    DataCopy(env.Buffer<float>(), env.ramp[5000], 8); // gm_overrun
}

FAULT(a_missing_flag) {
    const auto tensor = env.Buffer<float>();
    DataCopy(tensor, env.ramp, 64);
    Adds(tensor, tensor, 1.0F, 64); // pipe_race
}

FAULT(a_pointer_reads_too_early) {
    const auto tensor = env.Buffer<float>();
    DataCopy(tensor, env.ramp, 64);
    const __ubuf__ float *values = (__ubuf__ float *)tensor.GetPhyAddr();
    env.scratch.SetValue(0, values[3]); // pipe_race
}

FAULT(a_pointer_writes_past_a_tensor) {
    __gm__ float *values = env.scratch.GetPhyAddr();
    values[4096] = 1; // gm_overrun
}

FAULT(memcpy_reads_past_a_tensor) {
    static float copy[64];
    memcpy(copy, env.ramp.GetPhyAddr(4090), sizeof copy); // gm_overrun
    assert(copy[0] == 4090);
}

struct Row {
    float values[100];
};

FAULT(a_struct_is_copied_past_a_tensor) {
    const Row *from = (__gm__ Row *)env.ramp.GetPhyAddr();
    Row *to = (__gm__ Row *)env.scratch.GetPhyAddr(4000);
    *to = *from; // gm_overrun
}

FAULT(a_read_round_the_cache_of_a_store_that_is_still_in_it) {
    env.scratch.SetValue(0, 1.0F);
    (void)ReadGmByPassDCache((const int32_t *)env.scratch.GetPhyAddr()); // scalar_cache
}

FAULT(a_row_of_rms_norm_with_an_undefined_element) {
    const auto x = env.Buffer<float>(), y = env.Buffer<float>();
    Duplicate(x, 1.0F, 7);
    PipeBarrier<PIPE_ALL>();
    RmsNorm<float>(y, x, x, 1, {1, 1, 8, 8});
    PipeBarrier<PIPE_ALL>();
    (void)y.GetValue(0); // undefined_data
}

FAULT(padding_in_place) {
    const auto x = env.Ramp(0);
    PipeBarrier<PIPE_ALL>();
    Pad(x, x, {1, 2, 0}, {2, 5, 5}); // overlap
}
