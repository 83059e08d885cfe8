// The scalar unit, its 16-bit floats, and tiling data.
#pragma once

#include "support.h"

static_assert(std::is_trivial_v<half> && std::is_trivial_v<bfloat16_t> && sizeof(half) == 2);
static_assert(half(65519.99).bits == 0x7BFF && half(65520).bits == 0x7C00 &&
              half(-0.0).bits == 0x8000);
static_assert(bfloat16_t((INT64_C(257) << 54) + 1).bits == 0x5E81 &&
              bfloat16_t(INT64_MIN) == -0x1p63);
static_assert(std::is_same_v<decltype(half() + 1), half> &&
              std::is_same_v<decltype(half() * 1.0F), float>);
static_assert(half(2048) + 1 == 2048.0F && half(2048) + 1.0F == 2049 && -half(3) / 2 < -1.4);
static_assert(NumericLimits<half>::Max() == 65504 && NumericLimits<int8_t>::Lowest() == -128);
static_assert(DivCeil(9, 4) == 3 && AlignUp(9, 4) == 12 && CeilDivision(9, 0) == 0 &&
              Std::min(2, 1.5) == 1.5);
static_assert(GetBitCount<0>(7) == 61 && GetSFFValue<0>(7) == 3 && GetSFFValue<1>(0) == -1);
static_assert(CountLeadingZero(1) == 63 && CountBitsCntSameAsSignBit(-8) == 60);

// Every value, and the doubles at and beside each midpoint, against the C library's conversions.
template <class T> __attribute__((no_sanitize("thread"))) void ExpectConversions(aiv_dtype dtype) {
    for (unsigned bits = 0; bits < 0x10000; bits++) {
        const T value = T::from_bits(bits), next = T::from_bits(bits + 1);
        const double exact = aiv_load(dtype, &value, 0);
        if (__builtin_isnan(exact)) {
            assert(__builtin_isnan(float(value)) && __builtin_isnan(float(T(exact))));
            continue;
        }
        assert(float(value) == exact && T(float(value)).bits == bits, "bits %x", bits);
        const double step =
            __builtin_isinf(float(next)) ? exact - T::from_bits(bits - 1) : next - exact;
        const double middle = exact + step / 2;
        for (const double probe : {middle, middle * (1 - 0x1p-52), middle * (1 + 0x1p-52)}) {
            uint16_t expected = 0;
            aiv_store(dtype, &expected, 0, probe);
            assert(__builtin_isnan(probe) || T(probe).bits == expected, "%a", probe);
        }
    }
}

CASE(all_16_bit_floats_convert_as_the_library_does) {
    ExpectConversions<half>(AIV_FLOAT16);
    ExpectConversions<bfloat16_t>(AIV_BFLOAT16);
}

CASE(scalar_functions) {
    half sum = 1;
    sum += 0.5F;
    sum *= sum;
    assert(sum == 2.25 && static_cast<int>(sum) == 2 && sqrt(sum) == 1.5 && sqrt(99) == 9);
    assert(ToFloat(ToBfloat16(1.00390625F)) == 1 && abs(-3) == 3 && abs(half(-3)) == 3);
    assert((ScalarCast<float, int32_t, RoundMode::CAST_RINT>(2.5F) == 2));
    assert((ScalarCast<float, int32_t, RoundMode::CAST_ROUND>(2.5F) == 3));
    assert((ScalarCast<float, int32_t, RoundMode::CAST_FLOOR>(-2.5F) == -3));
    assert((ScalarCast<float, int32_t, RoundMode::CAST_CEIL>(3e9F) == INT32_MAX));
    assert((ScalarCast<float, half, RoundMode::CAST_ODD>(2051.5F) == 2050));
    uint32_t magic = 0, shift = 0;
    GetUintDivMagicAndShift(magic, shift, 7U);
    assert(((uint64_t{1000} * magic >> 32) + 1000) >> shift == 142);
}

struct TwoNumbers {
    float first, second;
};

CASE(tiling_data_and_key) {
    REGISTER_TILING_DEFAULT(TwoNumbers);
    GM_ADDR tiling = (GM_ADDR)env.ramp.GetPhyAddr(5);
    GET_TILING_DATA(copy, tiling);
    GET_TILING_DATA_PTR_WITH_STRUCT(TwoNumbers, pointer, tiling);
    GET_TILING_DATA_MEMBER(TwoNumbers, second, member, tiling);
    assert(copy.first == 5 && pointer->second == 6 && member == 6);
    assert(TILING_KEY_IS(7) && !TILING_KEY_IS(6));
}

CASE(gm_round_the_scalar_cache) {
    auto *words = (int32_t *)env.scratch.GetPhyAddr();
    WriteGmByPassDCache(words + 1, 7);
    ASSERT_MSG(ReadGmByPassDCache(words + 1) == 7, "it is %d", ReadGmByPassDCache(words + 1));
    // The copy needs no flush.
    GlobalTensor<int32_t> source;
    source.SetGlobalBuffer(words);
    const auto tile = env.Buffer<int32_t>(8);
    PipeBarrier<PIPE_ALL>();
    DataCopy(tile, source, 8);
    EXPECT_EACH(tile, 8, i == 1 ? 7 : 0)
}

CASE(the_overflow_switch_is_the_saturation_flag) {
    AscendCUtils::SetOverflow(1);
    assert(!GetSaturationFlag<SaturationMode::FLOAT>());
    AscendCUtils::SetOverflow(0);
    assert(GetSaturationFlag<SaturationMode::FLOAT>());
}
