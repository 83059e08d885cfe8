// Selections, reductions, permutations and sorts.
#pragma once

#include "support.h"

CASE(compare_and_select) {
    const auto a = env.Ramp(0), b = env.Ramp(20, -1), dst = env.Buffer<float>();
    const auto bits = env.Buffer<uint8_t>();
    Compare(bits, a, b, CMPMODE::LT, 128);
    Select(dst, bits, a, b, SELMODE::VSEL_TENSOR_TENSOR_MODE, 128);
    EXPECT_EACH(dst, 128, i < 10 ? i : 20 - i)
    Select(dst, bits, a, b, SELMODE::VSEL_CMPMASK_SPR, 64, 2, {});
    EXPECT_EACH(dst, 128, i % 64 < 10 ? i : 20 - i)
    CompareScalar(bits, a, 70.0F, CMPMODE::GE, 128);
    Select(dst, bits, a, -1.0F, SELMODE::VSEL_TENSOR_SCALAR_MODE, 128);
    EXPECT_EACH(dst, 128, i >= 70 ? i : -1)
    Compares(bits, a, 3.0F, CMPMODE::NE, 64, 1, {});
    Select(dst, bits, a, -2.0F, SELMODE::VSEL_TENSOR_SCALAR_MODE, 64, 1, {});
    EXPECT_EACH(dst, 64, i != 3 ? i : -2)
}

CASE(the_compare_mask_register) {
    const auto a = env.Ramp(0), b = env.Ramp(20, -1), dst = env.Buffer<float>();
    Compare(a, b, CMPMODE::GT, 64, {});
    Select<float, SELMODE::VSEL_CMPMASK_SPR>(dst, a, b, 1, {});
    EXPECT_EACH(dst, 64, i > 10 ? i : 20 - i)
    const auto bits = env.Buffer<uint8_t>();
    GetCmpMask(bits);
    assert(bits.GetValue(0) == 0 && bits.GetValue(1) == 0xF8);
}

CASE(reductions_of_repeats_and_blocks) {
    const auto src = env.Ramp(0), dst = env.Ramp(-1, 0);
    WholeReduceSum(dst, src, 4, 3, 2, 1, 8);
    EXPECT_EACH(dst, 6, i % 2 == 0 ? 128 * i + 6 : -1)
    RepeatReduceSum(dst, src, 2, 16, 0, 2, 1, 4);
    EXPECT_EACH(dst, 2, 184 + 512 * i)
    WholeReduceMax(dst, src, 10, 2, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE);
    EXPECT_EACH(dst, 2, 64 * i + 9)
    WholeReduceMin(dst, src[8], 10, 1, 1, 1, 8);
    assert(dst.GetValue(0) == 8 && dst.ReinterpretCast<uint32_t>().GetValue(1) == 0);
    BlockReduceSum(dst, src, 2, 64, 1, 1, 8);
    EXPECT_EACH(dst, 16, 64 * i + 28)
    BlockReduceMax(dst, src, 1, 64, 1, 2, 8);
    EXPECT_EACH(dst, 8, 16 * i + 7)
    ReduceDataBlock<ReduceType::MIN>(dst, src, 64, 1, 1, 1, 8);
    EXPECT_EACH(dst, 8, 8 * i)
    PairReduceSum(dst, src, 1, 64, 1, 1, 8);
    EXPECT_EACH(dst, 32, 4 * i + 1)
}

CASE(reductions_of_a_whole_tensor) {
    const auto src = env.Ramp(1), dst = env.Buffer<float>(), tmp = env.Buffer<float>();
    ReduceSum(dst, src, tmp, 100);
    assert(dst.GetValue(0) == 5050);
    ReduceSum(dst, src, tmp, 2, 3, 8);
    assert(dst.GetValue(0) == 393);
    ReduceMax(dst, src, tmp, 100, true);
    assert(dst.GetValue(0) == 100 && dst.ReinterpretCast<uint32_t>().GetValue(1) == 99);
    ReduceMin(dst, src[8], tmp, 64, 2, 8);
    assert(dst.GetValue(0) == 9);
}

#if __NPU_ARCH__ == 2201
CASE_910B(the_registers_of_reductions) {
    const auto src = env.Ramp(1), dst = env.Buffer<float>();
    ReduceSum(dst, src, env.Buffer<float>(), 100);
    assert(GetAccVal<float>() == 5050 && GetAccVal() == 0x459DD000);
    WholeReduceMax(dst, src, 64, 2, 1, 1, 8);
    float value = 0, index = 0;
    GetReduceMaxMinCount(value, index);
    assert(value == 128 && GetScalarBitcodeValue(index) == 127);
}
#endif

CASE(copies_between_lanes) {
    const auto src = env.Ramp(0), dst = env.Buffer<float>();
    Brcb(dst, src, 2, {1, 8});
    EXPECT_EACH(dst, 128, i / 8)
    Copy(dst, src, 64, 2, {1, 0, 8, 1});
    EXPECT_EACH(dst, 128, i % 8 + i / 64 * 8)
    Gather(dst, src, env.Ramp<uint32_t>(0, 8), 12, 100);
    EXPECT_EACH(dst, 100, 2 * i + 3)
    Gatherb(dst, src, env.Ramp<uint32_t>(0, 64), 1, {1, 8});
    EXPECT_EACH(dst, 64, i + i / 8 * 8)
}

CASE(gather_mask) {
    const auto src = env.Ramp(0), dst = env.Buffer<float>();
    uint64_t count = 0;
    GatherMask(dst, src, 2, false, 0, {1, 2, 8, 0}, count);
    assert(count == 64);
    EXPECT_EACH(dst, 64, 2 * i + 1)
    GatherMask(dst, src, env.Ramp<uint32_t>(0x11111111, 0), true, 40, {1, 1, 8, 0}, count);
    assert(count == 10 && AscendCUtils::GetRsvdCnt() == 10);
    EXPECT_EACH(dst, 10, 4 * i)
}

CASE(transposes) {
    const auto src = env.Ramp<half>(0), dst = env.Buffer<half>(512);
    Transpose(dst, src);
    EXPECT_EACH(dst, 256, i % 16 * 16 + i / 16)
    LocalTensor<half> to[16], from[16];
    uint64_t toAddresses[16], fromAddresses[16];
    for (uint32_t row = 0; row < 16; row++) {
        to[row] = dst[16 * row];
        from[row] = src[16 * (15 - row)];
        toAddresses[row] = dst.GetPhyAddr(256 + 16 * row);
        fromAddresses[row] = static_cast<uint32_t>(from[row].GetPhyAddr());
    }
    TransDataTo5HD(to, from, {});
    TransDataTo5HD<half>(toAddresses, fromAddresses, {false, false, 1, 0, 0});
    EXPECT_EACH(dst, 512, (15 - i % 16) * 16 + i % 256 / 16)
    Transpose(dst, src, env.Buffer<uint8_t>(4096),
              {1, 4, 8, 8, TransposeType::TRANSPOSE_NCHW2NHWC});
    EXPECT_EACH(dst, 256, i % 4 * 64 + i / 4)
}

CASE(sorting) {
    const auto runs = env.Buffer<float>(), merged = env.Buffer<float>();
    Sort32(runs, env.Ramp(0), env.Ramp<uint32_t>(500), 2);
    const uint16_t lengths[4] = {32, 32, 0, 0};
    const auto second = runs[GetSortOffset<float>(32)];
    MrgSort(merged, MrgSortSrcList<float>(runs, second, runs, runs), {lengths, false, 3, 1});
    for (uint32_t i = 0; i < 64; i++) {
        assert(merged.GetValue(2 * i) == static_cast<float>(63 - i));
        assert(merged.ReinterpretCast<uint32_t>().GetValue(2 * i + 1) == 563 - i);
    }
}

#if __NPU_ARCH__ == 3510
CASE_950(scatter_and_interleave) {
    const auto a = env.Ramp(0), b = env.Ramp(100), low = env.Ramp(-1, 0),
               high = env.Buffer<float>();
    Scatter(low, a, env.Ramp<uint32_t>(0, 8), 4, 16);
    EXPECT_EACH(low, 32, i % 2 == 1 ? i / 2 : -1)
    Interleave(low, high, a, b, 16);
    EXPECT_EACH(high, 16, i / 2 + 8 + i % 2 * 100)
    DeInterleave(low, high, a, 32);
    EXPECT_EACH(high, 16, 2 * i + 1)
}
#endif
