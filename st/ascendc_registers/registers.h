// The register API's wrappers. The unit tests check the arithmetic behind them.
#pragma once

#include "../ascendc_api/support.h"

using Reg::MaskReg;
using Reg::RegTensor;

template <class T> __ubuf__ T *At(const LocalTensor<T> &tensor) {
    return (__ubuf__ T *)tensor.GetPhyAddr(); // NOLINT(performance-no-int-to-ptr): as kernels do
}

template <class T>
__simd_vf__ inline void Square(__ubuf__ T *to, __ubuf__ T *from, uint32_t count) {
    using namespace Reg;
    constexpr auto update = PostLiteral::POST_MODE_UPDATE;
    constexpr int32_t lanes = VECTOR_REG_WIDTH / sizeof(T);
    RegTensor<T> x;
    while (count > 0) {
        MaskReg mask = UpdateMask<T>(count);
        DataCopy<T, update>(x, from, lanes);
        Mul(x, x, x, mask);
        DataCopy<T, update>(to, x, lanes, mask);
    }
}

CASE(each_way_to_start_a_vector_function) {
    const auto x = env.Ramp(0, 0.5, 72), y = env.Buffer<float>(72);
    asc_vf_call<Square<float>>(At(y), At(x), 70U);
    VF_CALL<Square<float>>(At(x), At(y), 70U);
    EXPECT_EACH(x, 70, static_cast<float>(i * i * i * i / 16.0))
    Square(At(y), At(x), 5U);
    Square(At(x), At(y), 3U);
    EXPECT_EACH(x, 3, i == 1 ? 1.0 / 65536 : i / 2.0)
}

template <class T> struct Traits {
    static constexpr Reg::CastTrait kWiden = {Reg::RegLayout::ZERO, Reg::SatMode::UNKNOWN,
                                              Reg::MaskMergeMode::ZEROING, RoundMode::UNKNOWN};
    static constexpr Reg::CastTrait kNarrow = {Reg::RegLayout::ZERO, Reg::SatMode::NO_SAT,
                                               Reg::MaskMergeMode::ZEROING, RoundMode::CAST_FLOOR};
};

CASE(half_goes_through_float_registers) {
    const auto x = env.Ramp<half>(2048, 2, 128), y = env.Buffer<half>(128);
    __VEC_SCOPE__ {
        RegTensor<half> narrow;
        RegTensor<float> wide;
        MaskReg all = Reg::CreateMask<float>();
        for (uint16_t i = 0; i < 2; i++) {
            const Reg::AddrReg at = Reg::CreateAddrReg<half>(0, 7, i, 64);
            Reg::LoadAlign<half, Reg::LoadDist::DIST_UNPACK_B16>(narrow, At(x), at);
            Reg::Cast<float, half, Traits<int>::kWiden>(wide, narrow, all);
            MicroAPI::Adds(wide, wide, 3.75F, all);
            Reg::Cast<half, float, Traits<int>::kNarrow>(narrow, wide, all);
            Reg::StoreAlign<half, Reg::StoreDist::DIST_PACK_B32>(At(y), narrow, at, all);
        }
    }
    EXPECT_EACH(y, 128, 2050 + 2 * i)
}

CASE(register_modes_of_div) {
    static constexpr Reg::DivSpecificMode keeps = {Reg::MaskMergeMode::ZEROING, false,
                                                   DivAlgo::PRECISION_0ULP_FTZ_FALSE};
    const auto y = env.Buffer<float>();
    __VEC_SCOPE__ {
        RegTensor<float> tiny, large, quotient;
        MaskReg one = Reg::CreateMask<float, Reg::MaskPattern::VL1>();
        Reg::Duplicate(tiny, 0x1p-120F);
        Reg::Duplicate(large, 1024, one);
        Reg::Div(quotient, tiny, large, one);
        Reg::Store(At(y), quotient, 1);
        Reg::Div<float, &keeps>(quotient, tiny, large, one);
        Reg::Store(At(y) + 1, quotient, 1);
        Reg::Log2(quotient, large, one);
        Reg::StoreAlign<float, Reg::StoreDist::DIST_FIRST_ELEMENT_B32>(At(y) + 2, quotient, one);
    }
    EXPECT_EACH(y, 2, i * 0x1p-130)
    assert(y.GetValue(2) == 10);
}

CASE(pairs_of_registers) {
    const auto x = env.Ramp<int64_t>(0x1p32 - 3, 1, 64), y = env.Buffer<int64_t>(64);
    const auto high = env.Buffer<int32_t>();
    __VEC_SCOPE__ {
        RegTensor<int64_t, Reg::RegTraitNumTwo> pair;
        uint32_t count = 50;
        MaskReg mask = Reg::UpdateMask<int64_t, Reg::RegTraitNumTwo>(count);
        Reg::LoadAlign(pair, At(x));
        Reg::Adds(pair, pair, 1, mask);
        Reg::StoreAlign(At(y), pair, mask);
        Reg::StoreAlign(At(high), (RegTensor<int32_t> &)pair.reg[1], mask);
    }
    EXPECT_EACH(y, 50, 0x1p32 - 2 + i)
    EXPECT_EACH(high, 50, i >= 2)
}

CASE(squeezing_and_the_ar_register) {
    const auto y = env.Buffer<int32_t>();
    __VEC_SCOPE__ {
        RegTensor<int32_t> index, kept;
        Reg::UnalignReg held;
        MaskReg thirds = Reg::CreateMask<int32_t, Reg::MaskPattern::M3>(), small;
        Reg::ClearSpr<SpecialPurposeReg::AR>();
        Reg::Arange(index, 0);
        Reg::CompareScalar<int32_t, CMPMODE::LT>(small, index, 31, thirds);
        Reg::GatherMask<int32_t, Reg::GatherMaskMode::STORE_REG>(kept, index, small);
        Reg::DataCopyUnAlign<int32_t, Reg::PostLiteral::POST_MODE_UPDATE>(At(y), kept, held);
        Reg::DataCopyUnAlignPost(At(y), held);
    }
    assert(GetSpr<SpecialPurposeReg::AR>() == 44);
    EXPECT_EACH(y, 11, 3 * i)
}

CASE(gathering_reducing_and_intrinsics) {
    const auto x = env.Ramp(0), y = env.Buffer<float>();
    __VEC_SCOPE__ {
        RegTensor<int32_t> index;
        RegTensor<float> values;
        uint32_t count = 10;
        vector_bool ten = plt_b32(count, POST_UPDATE), all = pset_b8(PAT_ALL);
        Reg::Arange<int32_t, Reg::IndexOrder::DECREASE_ORDER>(index, 100);
        Reg::Gather(values, At(x), (RegTensor<uint32_t> &)index, ten);
        Reg::ReduceSum(values, values, all);
        Reg::Duplicate(values, values, all);
        vdup(values, 7, ten, MODE_MERGING);
        Reg::StoreAlign(At(y), values, all);
    }
    EXPECT_EACH(y, 64, i < 10 ? 7 : 1585)
}

CASE(calls_that_are_made_of_several_instructions) {
    const auto x = env.Ramp<half>(1, 1, 128), logs = env.Buffer<half>(128);
    const auto halves = env.Buffer<half>(128);
    const auto y = env.Buffer<float>(128);
    const auto words = env.Buffer<uint32_t>(128);
    __VEC_SCOPE__ {
        RegTensor<half> narrow, two, result;
        RegTensor<float> wide;
        RegTensor<uint32_t> low, high;
        MaskReg all = Reg::CreateMask<uint8_t>();
        Reg::LoadAlign(narrow, At(x));
        Reg::Log2(result, narrow, all);
        Reg::StoreAlign(At(logs), result, all);
        Reg::Duplicate(two, 2);
        Reg::ExpSub<float, half, Reg::RegLayout::ONE>(wide, narrow, two, all);
        Reg::StoreAlign(At(y), wide, all);
        Reg::Log10(wide, wide, all);
        Reg::StoreAlign(At(y) + 64, wide, all);
        Reg::Arange(wide, 4096);
        Reg::MulsCast<half, float, float, Reg::RegLayout::ONE>(result, wide, 0.5F, all);
        Reg::StoreAlign(At(halves), result, all);
        Reg::Arange(low, 0);
        Reg::Duplicate(high, 0x80000001U);
        Reg::Mull(low, high, low, high, all);
        Reg::StoreAlign(At(words), low, all);
        Reg::StoreAlign(At(words) + 64, high, all);
    }
    for (uint32_t i = 0; i < 8; i++) {
        assert(ValueOf(logs, (1 << i) - 1) == i);
        assert(__builtin_fabs(y.GetValue(i) / __builtin_exp(2.0 * i) - 1) < 2e-7);
        assert(__builtin_fabs(y.GetValue(64 + i) - 0.8685889638 * i) < 2e-6);
        assert(words.GetValue(i) == i * 0x80000001U && words.GetValue(64 + i) == i / 2);
    }
    EXPECT_EACH(halves, 128, i % 2 == 0 ? 0 : 2048 + ((i / 2 + 2) >> 2 << 1))
}

template <const Reg::RegTrait &kTrait> void CheckComplex(Env &env) {
    const auto x = env.Ramp(0, 1, 128), y = env.Buffer<float>(64);
    __VEC_SCOPE__ {
        RegTensor<complex64, kTrait> z;
        RegTensor<float> size;
        uint32_t count = 20;
        MaskReg mask = Reg::UpdateMask<complex64, kTrait>(count);
        Reg::LoadAlign(z, (__ubuf__ complex64 *)At(x));
        Reg::Mul(z, z, z, mask);
        Reg::Abs(size, z, mask);
        Reg::Store(At(y), size);
    }
    EXPECT_EACH(y, 64, i < 20 ? 4 * i * i + (2 * i + 1) * (2 * i + 1) : 0)
}

CASE(complex_numbers_in_one_register_and_in_two) {
    CheckComplex<Reg::RegTraitNumOne>(env);
    CheckComplex<Reg::RegTraitNumTwo>(env);
}
