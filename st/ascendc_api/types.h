// The small and complex types, saturation, and the calls that end in a Cast.
#pragma once

#include "support.h"

CASE(calls_that_end_in_a_cast) {
    const auto a = env.Ramp<half>(-4), two = env.Ramp<half>(2, 0);
    const auto dst = env.Buffer<int8_t>();
    AddReluCast(dst, a, two, 8);
    EXPECT_EACH(dst, 8, i < 2 ? 0 : i - 2)
    MulCast(dst, a, two, 128, 1, {1, 1, 1, 4, 8, 8});
    EXPECT_EACH(dst, 128, i < 68 ? 2 * i - 8 : 127)
}

CASE(the_saturation_flag) {
    const auto a = env.Ramp<half>(60000, 0);
    assert(!GetSaturationFlag<SaturationMode::FLOAT>());
    SetSaturationFlag<SaturationMode::FLOAT>(true);
    Add(a, a, a, 16);
    EXPECT_EACH(a, 16, 65504)
}

#if __NPU_ARCH__ == 3510
CASE_950(small_floats) {
    const auto wide = env.Ramp(400, 32);
    const auto narrow = env.Buffer<fp8_e4m3fn_t>();
    ResetCtrlSpr<48, 48>();
    Cast(narrow, wide, RoundMode::CAST_RINT, 8);
    EXPECT_EACH(narrow, 8, i == 0 ? 384 : 448)
    Duplicate(narrow, fp8_e4m3fn_t(-1.5F), 4);
    Cast(wide, narrow, RoundMode::CAST_NONE, 8);
    EXPECT_EACH(wide, 8, i < 4 ? -1.5 : 448)
    const auto nibbles = env.Buffer<fp4x2_e1m2_t>();
    Cast(nibbles, env.Ramp<bfloat16_t>(0, 0.25), RoundMode::CAST_RINT, 16);
    EXPECT_EACH(nibbles, 16, i < 7 ? i / 4.0 : 1.75)
    const auto tapered = env.Buffer<hifloat8_t>();
    Cast(tapered, env.Ramp<half>(17, 0), RoundMode::CAST_HYBRID, 4);
    EXPECT_EACH(tapered, 4, 20)
}

CASE_950(complex_numbers) {
    const auto parts = env.Ramp(0);
    const auto numbers = parts.ReinterpretCast<complex64>();
    Muls(numbers, numbers, complex64(0, 1), 4);
    EXPECT_EACH(parts, 8, i % 2 == 0 ? -(i + 1) : i - 1)
    const auto narrow = env.Buffer<complex32>();
    Cast(narrow, numbers, RoundMode::CAST_RINT, 4);
    assert(narrow.GetValue(3) == complex32(-7, 6));
}

CASE_950(exp_of_a_difference) {
    const auto dst = env.Buffer<float>();
    ExpSub(dst, env.Ramp<half>(3, 0), env.Ramp<half>(3, 200), 8);
    EXPECT_EACH(dst, 8, i == 0 ? 1 : 0)
    DataSyncBarrier<MemDsbT::UB>();
    const int64_t before = GetSystemCycle();
    assert(GetSystemCycle() > before);
}
#endif
