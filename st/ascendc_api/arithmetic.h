// Lane-wise calls.
#pragma once

#include "support.h"

CASE(binary_count_forms) {
    const auto a = env.Ramp(1), b = env.Ramp(8, 0), dst = env.Ramp(-1, 0);
    Add(dst, a, b, 70);
    EXPECT_EACH(dst, 72, i < 70 ? i + 9 : -1)
    Sub(dst, a, b, 70);
    EXPECT_EACH(dst, 70, i - 7)
    Max(dst, a, b, 70);
    EXPECT_EACH(dst, 70, i < 8 ? 8 : i + 1)
    Min(dst, a, b, 70);
    EXPECT_EACH(dst, 70, i < 8 ? i + 1 : 8)
    Div(dst, a, b, 70);
    EXPECT_EACH(dst, 70, (i + 1) / 8.0)
    MulAddDst(dst, a, b, 70);
    EXPECT_EACH(dst, 70, (i + 1) * 8.125)
    FusedMulAdd(dst, b, a, 70);
    EXPECT_EACH(dst, 70, (i + 1) * 66)
    SubRelu(dst, a, b, 70);
    EXPECT_EACH(dst, 70, i < 7 ? 0 : i - 7)
}

using BinaryCall = void(const LocalTensor<half> &, const LocalTensor<half> &,
                        const LocalTensor<half> &, const int32_t &);
using ScalarCall = void(const LocalTensor<half> &, const LocalTensor<half> &, const half &,
                        const int32_t &);

template <BinaryCall *kFirst, ScalarCall *kSecond> void ApplyBoth(const LocalTensor<half> &tensor) {
    kFirst(tensor, tensor, tensor, 32);
    kSecond(tensor, tensor, 3, 32);
}

CASE(calls_as_function_pointers) {
    const auto tensor = env.Ramp<half>(0);
    ApplyBoth<Mul, Adds<half>>(tensor);
    EXPECT_EACH(tensor, 32, i * i + 3)
}

CASE(strides_and_both_masks) {
    const auto a = env.Ramp(0), b = env.Ramp(1000), dst = env.Ramp(0, 0);
    Sub(dst, a, b, 3, 2, {1, 1, 1, 2, 4, 1});
    EXPECT_EACH(dst, 32, i % 16 < 3 ? (i / 16) * (32 - 8) - 1000 : 0)
    const auto halves = env.Ramp<half>(0, -1);
    uint64_t mask[2] = {0b10, 0b100};
    Abs(halves, halves, mask, 1, UnaryRepeatParams());
    EXPECT_EACH(halves, 128, i == 1 || i == 66 ? i : -i)
    Adds(dst, a, 0.5F, 16, 1, {1, 2, 8, 8});
    EXPECT_EACH(dst, 16, i + i / 8 * 8 + 0.5)
}

CASE(the_mask_of_the_core) {
    const auto tensor = env.Ramp(0);
    SetVectorMask<float>(0, 0b101);
    Muls<float, false>(tensor, tensor, -1.0F, MASK_PLACEHOLDER, 2, {});
    EXPECT_EACH(tensor, 128, i % 64 == 0 || i % 64 == 2 ? -i : i)
    SetMaskCount();
    SetVectorMask<float, MaskMode::COUNTER>(100);
    Duplicate<float, false>(tensor, 5.0F, MASK_PLACEHOLDER, 1, 1, 8);
    AscendCUtils::SetMask<float>(0, 70);
    Adds<float, false>(tensor, tensor, 1.0F, MASK_PLACEHOLDER, 1, {});
    SetMaskNorm();
    ResetMask();
    EXPECT_EACH(tensor, 128, i < 70 ? 6 : i < 100 ? 5 : i)
}

CASE(scalar_operands) {
    const auto a = env.Ramp(-4), dst = env.Buffer<float>();
    Maxs(dst, a, 2.0F, 16);
    EXPECT_EACH(dst, 16, i < 6 ? 2 : i - 4)
    Mins(dst, a, 2.0F, 16);
    EXPECT_EACH(dst, 16, i < 6 ? i - 4 : 2)
    LeakyRelu(dst, a, 0.5F, 16);
    EXPECT_EACH(dst, 16, i < 4 ? (i - 4) / 2.0 : i - 4)
    Relu(dst, a, 16);
    Axpy(dst, env.Ramp<half>(0), half(2), 16);
    EXPECT_EACH(dst, 16, (i < 4 ? 0 : i - 4) + 2 * i)
    CreateVecIndex(dst, 10.0F, 100);
    EXPECT_EACH(dst, 100, 10 + i)
}

CASE(bitwise_calls) {
    const auto a = env.Ramp<int16_t>(-8), b = env.Ramp<int16_t>(6, 0), dst = env.Buffer<int16_t>();
    And(dst, a, b, 32);
    EXPECT_EACH(dst, 32, ((i - 8) & 6))
    Or(dst, a, b, 32);
    Not(dst, dst, 32);
    EXPECT_EACH(dst, 32, ~((i - 8) | 6))
    ShiftLeft(dst, b, 3, 32);
    EXPECT_EACH(dst, 32, 48)
    ShiftRight(dst, a, 1, 32, 1, {}, false);
    EXPECT_EACH(dst, 32, (i - 8) >> 1)
}

CASE(math_calls) {
    const auto four = env.Ramp(4, 0), dst = env.Buffer<float>();
    const auto is_near = [&](float expected) {
        return abs(dst.GetValue(7) - expected) < 0.004F * expected;
    };
    Sqrt(dst, four, 8);
    assert(is_near(2));
    Rsqrt(dst, four, 8, 1, {});
    assert(is_near(0.5F));
    Reciprocal(dst, four, 8);
    assert(is_near(0.25F));
    Exp(dst, four, 8);
    assert(is_near(54.598F));
    Ln(dst, four, 8);
    assert(is_near(1.3863F));
}

CASE(casts) {
    const auto src = env.Ramp(0, 0.25);
    const auto whole = env.Buffer<int32_t>();
    Cast(whole, src, RoundMode::CAST_CEIL, 64);
    EXPECT_EACH(whole, 64, (i + 3) / 4)
    Cast(whole, src, RoundMode::CAST_ROUND, 64, 1, {});
    EXPECT_EACH(whole, 64, (i + 2) / 4)
    const auto narrow = env.Buffer<bfloat16_t>();
    Cast(narrow, src, RoundMode::CAST_RINT, 64, 2, {1, 1, 4, 8});
    EXPECT_EACH(narrow, 128, i / 4.0)
    const auto halves = env.Buffer<half>();
    SetDeqScale(half(0.5));
    Cast(halves, env.Ramp<int32_t>(0), RoundMode::CAST_NONE, 64);
    EXPECT_EACH(halves, 64, i / 2.0)
}

CASE(dequantising_casts) {
    const auto src = env.Ramp<int16_t>(0);
    const auto dst = env.Ramp<int8_t>(-1, 0);
    SetDeqScale(2.0F, 3, true);
    CastDeq<int8_t, int16_t, false, false>(dst, src, 16);
    EXPECT_EACH(dst, 16, 2 * i + 3)
    VdeqInfo info;
    for (int16_t lane = 0; lane < 16; lane++) {
        info.vdeqScale[lane] = 1;
        info.vdeqOffset[lane] = static_cast<int16_t>(-2 * lane);
        info.vdeqSignMode[lane] = true;
    }
    SetDeqScale(env.Buffer<uint64_t>(16), info);
    CastDeq(dst, src, 16);
    EXPECT_EACH(dst[16], 16, -i)
}

CASE(four_bit_elements) {
    const auto packed = env.Buffer<uint8_t>().ReinterpretCast<int4b_t>();
    assert(packed.GetSize() == 512);
    Cast(packed[64], env.Ramp<half>(-8), RoundMode::CAST_RINT, 16);
    EXPECT_EACH(packed[64], 16, i - 8)
    assert(packed.ReinterpretCast<uint8_t>().GetValue(32) == 0x98);
    packed.SetValue(65, -2);
    packed.SetValue(66, 3);
    assert(packed.ReinterpretCast<uint16_t>().GetValue(16) == 0xB3E8);
}

CASE(tensor_operators) {
    const auto a = env.Ramp(0), b = env.Ramp(2, 0);
    auto dst = env.Ramp(-1, 0);
    dst.SetSize(40);
    dst = a / b;
    EXPECT_EACH(dst, 48, i < 40 ? i / 2.0 : -1)
    auto bits = env.Buffer<uint8_t>();
    bits = a <= b;
    EXPECT_EACH(bits, 32, i == 0 ? 7 : 0)
}

#if __NPU_ARCH__ == 3510
template <class T> struct ExactDivider {
    static constexpr DivConfig kConfig = {DivAlgo::PRECISION_0ULP_FTZ_FALSE};

    static void Run(const LocalTensor<float> &dst, const LocalTensor<float> &a,
                    const LocalTensor<float> &b) {
        Div<float, kConfig>(dst, a, b, 8);
        Div<float, true, kConfig>(dst[8], a, b, 8, 1, {});
    }
};

CASE_950(a_config_in_a_class_template) {
    const auto tiny = env.Ramp(0x1p-140, 0), two = env.Ramp(2, 0), dst = env.Buffer<float>();
    Div(dst, tiny, two, 16);
    EXPECT_EACH(dst, 16, 0)
    ExactDivider<half>::Run(dst, tiny, two);
    EXPECT_EACH(dst, 16, 0x1p-141)
}

CASE_950(a_scalar_on_either_side) {
    const auto a = env.Ramp(1), dst = env.Buffer<float>();
    Subs(dst, a, 3, 16);
    EXPECT_EACH(dst, 16, i - 2)
    Subs(dst, 3.0F, a, 16, 1, {});
    EXPECT_EACH(dst, 16, 2 - i)
    Divs(dst, a, a[3], 16);
    EXPECT_EACH(dst, 16, (i + 1) / 4.0)
    static constexpr BinaryConfig kFirst = {0};
    Subs<BinaryDefaultType, true, kFirst>(dst, a[9], a, 16);
    EXPECT_EACH(dst, 16, 9 - i)
    Muls(dst, 2.0F, a, 16);
    Neg(dst, dst, 16);
    EXPECT_EACH(dst, 16, -2 * (i + 1))
}

CASE_950(wide_integers_stay_exact) {
    const auto tensor = env.Buffer<int64_t>();
    Duplicate(tensor, (INT64_C(1) << 60) + 1, 4);
    Adds(tensor, tensor, (INT64_C(1) << 61) + 2, 4);
    assert(tensor.GetValue(3) == (INT64_C(3) << 60) + 3);
}

CASE_950(rarer_lane_calls) {
    const auto a = env.Ramp(-2, 0.5), two = env.Ramp(2, 0), dst = env.Buffer<float>();
    Prelu(dst, a, two, 8);
    EXPECT_EACH(dst, 8, i < 4 ? i - 4 : i / 2.0 - 2)
    Truncate<float, RoundMode::CAST_FLOOR>(dst, a, 8);
    EXPECT_EACH(dst, 8, i / 2 - 2)
    const auto low = env.Buffer<uint32_t>(), high = env.Buffer<uint32_t>();
    ShiftLeft(low, env.Ramp<uint32_t>(3, 0), env.Ramp<int32_t>(0), 8);
    EXPECT_EACH(low, 8, 3 << i)
    Mull(low, high, env.Ramp<uint32_t>(0), env.Ramp<uint32_t>(0x80000000, 0), 8);
    EXPECT_EACH(high, 8, i / 2)
}

CASE_950(a_new_pipe_restores_the_registers) {
    SetCtrlSpr<60, 60>(0);
    SetLoopModePara({2, 1, 64, 32, 0, 0}, DataCopyMVType::OUT_TO_UB);
    assert((GetCtrlSpr<60, 60>() == 0));
    Env next;
    assert((GetCtrlSpr<60, 60>() == 1));
    const auto tensor = next.Ramp(-1, 0);
    DataCopy(tensor, env.ramp, 8);
    EXPECT_EACH(tensor, 16, i < 8 ? i : -1)
}
#endif
