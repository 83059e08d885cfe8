// Copies between GM and UB.
#pragma once

#include "support.h"

CASE(data_copy) {
    const auto a = env.Buffer<float>(), b = env.Buffer<float>();
    DataCopy(a, env.ramp[100], 64);
    EXPECT_EACH(a, 64, 100 + i)
    DataCopy(b, a, {2, 1, 2, 0});
    EXPECT_EACH(b, 16, 100 + i + i / 8 * 16)
    DataCopy(env.scratch[8], b, {2, 1, 0, 1});
    PipeBarrier<PIPE_ALL>();
    EXPECT_EACH(env.scratch[8], 24, i / 8 == 1 ? 0 : 100 + i + i / 16 * 8)
}

CASE(data_copy_pad) {
    const auto tensor = env.Buffer<float>();
    DataCopyPad(tensor, env.ramp[1], DataCopyExtParams{2, 12, 8, 0, 0}, {true, 1, 4, -7.0F});
    EXPECT_EACH(tensor, 16, i % 8 >= 1 && i % 8 <= 3 ? i % 8 + i / 8 * 5 : -7)
    DataCopyPad(tensor, env.ramp[1], DataCopyParams{1, 12, 0, 0}, {true, 0, 5, 0x3F800000});
    EXPECT_EACH(tensor, 8, i < 3 ? i + 1 : 1)
    DataCopyPad(env.scratch, tensor, DataCopyExtParams{2, 8, 0, 4, 0});
    PipeBarrier<PIPE_ALL>();
    const float expected[] = {1, 2, 0, -7, 6, 0};
    EXPECT_EACH(env.scratch, 6, expected[i])
    SetPadValue(9.0F);
    DataCopyPad(tensor, env.ramp, DataCopyExtParams{1, 12, 0, 0, 0}, {false, 0, 5, 0.0F});
    EXPECT_EACH(tensor, 8, i < 3 ? i : 9)
}

CASE(bool_and_wide_elements_are_copied) {
    GlobalTensor<bool> flags;
    flags.SetGlobalBuffer((__gm__ bool *)env.scratch.GetPhyAddr());
    const auto truths = env.Ramp<bool>(0, 1, 32);
    DataCopy(flags, truths, 32);
    GlobalTensor<double> doubles;
    doubles.SetGlobalBuffer((__gm__ double *)env.scratch.GetPhyAddr(64));
    DataCopy(doubles[4], env.Ramp<double>(0.1, 1, 8), 8);
    PipeBarrier<PIPE_ALL>();
    EXPECT_EACH(flags, 33, i > 0 && i < 32)
    EXPECT_EACH(doubles[4], 9, i < 8 ? 0.1 + i : 0)
}

CASE(fills_and_atomic_copies) {
    InitGlobalMemory(env.scratch, 16, 5.0F);
    PipeBarrier<PIPE_ALL>();
    InitOutput<float>(env.scratch[8], 8);
    PipeBarrier<PIPE_ALL>();
    const auto tensor = env.Ramp(0);
    SetAtomicAdd<float>();
    DataCopy(env.scratch, tensor, 16);
    PipeBarrier<PIPE_MTE3>();
    SetAtomicMax<float>();
    DataCopy(env.scratch, env.Ramp(9, 0), 16);
    SetAtomicNone();
    PipeBarrier<PIPE_ALL>();
    EXPECT_EACH(env.scratch, 16, max(9, i < 8 ? i + 5 : i))
}

CASE(a_list_of_tensors) {
    const auto address = [&](uint64_t index) {
        return reinterpret_cast<uint64_t>(env.ramp.GetPhyAddr(index));
    };
    uint64_t words[] = {56, 2, 3, 4, 2 | UINT64_C(1) << 32, 5, 6, address(0), address(12)};
    ListTensorDesc list(words);
    uint64_t shape[2];
    TensorDesc<float> desc;
    desc.SetShapeAddr(shape);
    list.GetDesc(desc, 1);
    assert(list.GetSize() == 2 && desc.GetDim() == 2 && desc.GetShape(0) == 5 && shape[1] == 6);
    assert(desc.GetDataObj().GetValue(1) == 13 && list.GetDataPtr<float>(0)[2] == 2);
}

#if __NPU_ARCH__ == 3510
CASE_950(compact_copies) {
    const auto tensor = env.Buffer<float>();
    DataCopyPad<float, PaddingMode::Compact>(tensor, env.ramp, DataCopyExtParams{4, 12, 4, 0, 0},
                                             {});
    EXPECT_EACH(tensor, 12, i + i / 3)
    DataCopyPad<float, PaddingMode::Compact>(env.scratch, tensor,
                                             DataCopyExtParams{4, 12, 0, 4, 0});
    PipeBarrier<PIPE_ALL>();
    EXPECT_EACH(env.scratch, 16, i % 4 == 3 ? 0 : i)
}

CASE_950(copies_with_more_dimensions) {
    const auto tensor = env.Buffer<float>();
    DataCopy(tensor, env.ramp,
             NdDmaParams<float, 2>{{{10, 1}, {1, 4}, {3, 2}, {1, 0}, {0, 0}}, -1});
    EXPECT_EACH(tensor, 8, i % 4 == 0 ? -1 : (i % 4 - 1) * 10 + i / 4)
    static constexpr NdDmaConfig kNearest = {true, 2, 1};
    DataCopy<float, 1, kNearest>(tensor, env.ramp[5], {{{1}, {1}, {3}}, 0});
    EXPECT_EACH(tensor, 6, min(max(i + 3, 5), 7))
    SetLoopModePara({2, 2, 400, 32, 4000, 64}, DataCopyMVType::OUT_TO_UB);
    DataCopyPad(tensor, env.ramp, DataCopyExtParams{1, 32, 0, 0, 0}, {});
    ResetLoopModePara(DataCopyMVType::OUT_TO_UB);
    EXPECT_EACH(tensor, 32, i % 8 + i / 8 % 2 * 100 + i / 16 * 1000)
}

CASE_950(scalar_atomics) {
    auto *counter = (__gm__ uint32_t *)env.scratch.GetPhyAddr();
    assert(AtomicAdd(counter, 5) == 0 && AtomicMax(counter, 7) == 5);
    assert(AtomicCas(counter, 6, 1) == 7 && AtomicCas(counter, 7, 2) == 7 &&
           AtomicExch(counter, 0) == 2);
}
#endif
