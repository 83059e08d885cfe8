// The high-level API: that each form reaches its routine. ut/vector_isa/library tests the routines.
#pragma once

#include "support.h"

#define EXPECT_NEAR(tensor, count, expected)                                                     \
    for (int i = 0; i < (count); i++) {                                                          \
        const double found = ValueOf(tensor, i);                                                 \
        ascendc_assert(__builtin_fabs(found - (expected)) < 2e-6, "element %d is %f", i, found); \
    }

CASE(each_function_has_its_own_name) {
    const auto x = env.Ramp(0.5, 0, 8), y = env.Buffer<float>(8);
#define EXPECT_OF(function, value) \
    function(y, x);                \
    EXPECT_NEAR(y, 8, value)
    EXPECT_OF(Acos, 1.0471976)
    EXPECT_OF(Asin, 0.5235988)
    EXPECT_OF(Asinh, 0.4812118)
    EXPECT_OF(Atan, 0.4636476)
    EXPECT_OF(Atanh, 0.5493061)
    EXPECT_OF(Cos, 0.8775826)
    EXPECT_OF(Cosh, 1.1276260)
    EXPECT_OF(Erf, 0.5204999)
    EXPECT_OF(Erfc, 0.4795001)
    EXPECT_OF(Frac, 0.5)
    EXPECT_OF(Log, -0.6931472)
    EXPECT_OF(Log2, -1)
    EXPECT_OF(Log10, -0.3010300)
    EXPECT_OF(Sigmoid, 0.6224593)
    EXPECT_OF(Sign, 1)
    EXPECT_OF(Sin, 0.4794255)
    EXPECT_OF(Sinh, 0.5210953)
    EXPECT_OF(Tan, 0.5463025)
    EXPECT_OF(Tanh, 0.4621172)
}

CASE(the_forms_of_a_function) {
    const auto x = env.Ramp(-1.5, 1, 8), y = env.Buffer<float>(8);
    const auto tmp = env.Buffer<uint8_t>(2048);
    Floor(y, x, tmp, 8);
    Ceil<float, false>(y, x, 3);
    EXPECT_EACH(y, 8, i < 3 ? i - 1 : i - 2)
    Trunc(y, x, tmp);
    EXPECT_EACH(y, 8, i < 2 ? i - 1 : i - 2)
    Round(y, x, 8);
    EXPECT_EACH(y, 8, (i + 1) / 2 * 2 - 2)
    ClampMax(y, x, tmp, 1, 8);
    ClampMin(y, y, 0, 8);
    EXPECT_EACH(y, 8, i < 2 ? 0 : i == 2 ? 0.5 : 1)
    Fmod(y, env.Ramp(0, 1, 8), env.Ramp(3, 0, 8));
    EXPECT_EACH(y, 8, i % 3)

    const auto n = env.Ramp<int32_t>(0, 1, 8), m = env.Buffer<int32_t>(8);
    Power(m, n, 3);
    EXPECT_EACH(m, 8, i * i * i)
    Power<int32_t, false>(m, 2, n, tmp, 8);
    EXPECT_EACH(m, 8, 1 << i)
    const auto bits = env.Buffer<uint16_t>(16);
    Xor(bits, env.Ramp<uint16_t>(0, 1, 16), env.Ramp<uint16_t>(5, 0, 16), 16);
    EXPECT_EACH(bits, 16, i ^ 5)
}

CASE(a_function_as_a_template_argument_and_a_deque_with_no_type) {
    void (*const function)(const LocalTensor<float> &, const LocalTensor<float> &, uint32_t) =
        Floor<float, false>;
    TQue<TPosition::VECIN, 1> queue;
    env.pipe.InitBuffer(queue, 1, 32);
    const auto x = queue.AllocTensor<float>();
    DataCopy(x, env.ramp, 8);
    queue.EnQue(x);
    queue.DeQue();
    function(x, x, 8);
    EXPECT_EACH(x, 8, i)
    queue.FreeTensor(x);
}

CASE(filling_and_selecting_by_bytes) {
    const auto y = env.Buffer<float>();
    ArithProgression<float>(y, 3, 0.5, 100);
    EXPECT_EACH(y, 100, 3 + 0.5 * i)
    NumericLimits<float>::Lowest(y, EIGHT);
    EXPECT_EACH(y, 9, i < 8 ? -0x1.fffffep127 : 7)
    const uint32_t column[] = {4, 1}, row[] = {1, 8}, both[] = {4, 8};
    BroadCast<float, 2, 1>(y, env.Ramp(0), both, column);
    EXPECT_EACH(y, 32, i / 8)
    Broadcast<float, 2, 0>(y, env.Ramp(0), both, row, env.Buffer<uint8_t>());
    EXPECT_EACH(y, 32, i % 8)
    const auto mask = env.Ramp<uint8_t>(0, 0, 64);
    mask.SetValue(33, 7);
    SelectWithBytesMask(y, y, -1.0F, mask, env.Buffer<uint8_t>(1024), {2, 16, 32});
    EXPECT_EACH(y, 32, i == 17 ? -1 : i % 8)
}

constexpr CumSumConfig kDownColumns = {false, false, true};

CASE(reductions_of_rows_and_columns) {
    const auto x = env.Ramp(0), y = env.Buffer<float>(), last = env.Buffer<float>();
    const uint32_t shape[] = {3, 5};
    ReduceSum<float, Pattern::Reduce::AR>(y, x, shape, true);
    EXPECT_EACH(y, 3, 40 * i + 10)
    ReduceMax<float, Pattern::Reduce::RA, false>(y, x, env.Buffer<uint8_t>(), shape, true);
    EXPECT_EACH(y, 5, 16 + i)
    Sum(y, x, SumParams{2, 8, 3});
    EXPECT_EACH(y, 2, 24 * i + 3)
    Mean<float>(y, x, MeanParams{2, 8, 4});
    EXPECT_EACH(y, 2, 8 * i + 1.5)
    CumSum<float, kDownColumns>(y, last, x, CumSumInfo{2, 8});
    EXPECT_EACH(y, 16, i < 8 ? i : 2 * i - 8)
    EXPECT_EACH(last, 8, 2 * i + 8)
}

CASE(softmax_and_its_gradient) {
    const auto y = env.Buffer<float>(), sum = env.Buffer<float>(), max = env.Buffer<float>();
    const SoftMaxTiling tiling;
    SoftMax<float>(y, sum, max, env.Ramp(0), tiling, {2, 8, 2, 2});
    EXPECT_NEAR(y[8], 2, i == 0 ? 0.2689414 : 0.7310586)
    EXPECT_NEAR(sum, 16, 1.3678794)
    EXPECT_EACH(max, 16, i < 8 ? 1 : 9)
    SoftmaxGrad<float>(y, env.Ramp(0), env.Ramp(0.25, 0), tiling, false, {1, 8, 1, 4});
    EXPECT_EACH(y, 4, (i - 1.5) / 4)
}

CASE(normalising_in_one_pass_and_in_two) {
    const auto y = env.Buffer<float>(), mean = env.Ramp(0, 0), spread = env.Ramp(0, 0);
    const auto x = env.Ramp(1, 4), gamma = env.Ramp(3, 0), beta = env.Ramp(10);
    LayerNorm<float, float>(y, mean, spread, x, gamma, beta, 0.0F, {2, 2, 8}, {});
    EXPECT_EACH(y[8], 2, i == 0 ? 7 : 14)
    EXPECT_EACH(mean, 2, 3 + 32 * i)
    EXPECT_EACH(spread, 2, 0.5)

    // The samples are 1 and 5, then 33.
    const auto means = env.Ramp(0, 0), squares = env.Ramp(0, 0);
    WelfordUpdate<float, float>(means, squares, means, squares, x, {1, 8, 2, 1});
    WelfordUpdate<float, float>(means, squares, means, squares, x[8], {1, 8, 1, 0.5});
    WelfordFinalize(mean, spread, means, squares, {2, 2, 2, 1, 1, 1, 0.5, 1 / 3.0F, 0});
    EXPECT_NEAR(mean, 1, 13)
    EXPECT_EACH(spread, 1, 608 * (1 / 3.0F))
    Normalize<float, float, false, NLCFG_NOBETA>(y, spread, mean, env.Ramp(3), x, gamma, beta, 1,
                                                 {1, 4, 8});
    EXPECT_NEAR(y, 4, 6 * i - 18)
}

CASE(a_full_sort_and_top_k) {
    const auto scores = env.Ramp(0, 1, 160), tmp = env.Buffer<float>(320);
    const auto records = env.Buffer<float>(320), values = env.Buffer<float>();
    const auto indices = env.Ramp<uint32_t>(1000);
    LocalTensor<float> concat;
    Concat(concat, scores, tmp, 10);
    Sort<float, true>(records, concat, indices, tmp, 5);
    Extract(values, indices, records, 5);
    EXPECT_EACH(values, 160, 159 - i)
    EXPECT_EACH(indices, 160, 1159 - i)
    const auto best = env.Buffer<int32_t>();
    TopK<float, true>(values, best, scores, env.Ramp<int32_t>(100), {}, 3, {}, {2, 32, 20});
    EXPECT_EACH(values[8], 3, 51 - i)
    EXPECT_EACH(best[8], 3, 119 - i)
}

CASE(gated_activations) {
    const auto x = env.Ramp(0, 0.25, 8), gate = env.Ramp(0.5, 0, 8), y = env.Buffer<float>(8);
    GeGLU(y, x, gate);
    EXPECT_NEAR(y, 8, 0.25 * i * 0.3457140)
    SwiGLU(y, x, gate, 2.0F, 8);
    EXPECT_NEAR(y, 8, 0.25 * i * 0.3655293)
    ReGlu(y, x, env.Ramp(-2, 1, 8), 8);
    EXPECT_EACH(y, 8, i < 2 ? 0 : 0.25 * i * (i - 2))
    // As a half, this beta would be 0.
    const auto h = env.Buffer<half>(16);
    SwiGLU(h, env.Ramp<half>(1, 0, 16), env.Ramp<half>(60000, 0, 16), 2e-8F,
           env.Buffer<uint8_t>(2048));
    EXPECT_EACH(h, 16, 30016)
}

CASE(exp_by_a_series_and_axpy_in_floats) {
    const auto y = env.Buffer<float>(8);
    const auto tmp = env.Buffer<uint8_t>(2048);
    Exp<float, 2>(y, env.Ramp(0.5, 0, 8), 8);
    EXPECT_EACH(y, 8, 1.625)
    Exp<float, 200, false>(y, env.Ramp(-0.5, 0, 8), tmp, 8);
    EXPECT_NEAR(y, 8, 0.6065307)
    // The product alone is beyond the range of a half.
    const auto h = env.Ramp<half>(-60000, 0, 16);
    Axpy(h, env.Ramp<half>(40000, 0, 16), half(2), tmp, 16);
    EXPECT_EACH(h, 16, 20000)
}

CASE(top_k_gives_no_indices_for_a_finished_row) {
    const uint32_t sizes[] = {2, 32};
    const ShapeInfo shape(2, sizes);
    auto scores = env.Ramp(0), values = env.Buffer<float>();
    scores.SetShapeInfo(shape);
    const auto best = env.Buffer<int32_t>();
    TopK<float, false, true>(values, best, scores, {}, env.Ramp<bool>(0), 3, {},
                             {2, int32_t(shape.originalShape[1]), 20});
    EXPECT_EACH(best, 3, 19 - i)
    EXPECT_EACH(best[8], 3, 20)
    EXPECT_EACH(values[8], 3, 51 - i)
}

CASE(the_kin_of_softmax) {
    const auto y = env.Buffer<float>(), sum = env.Buffer<float>(), max = env.Buffer<float>();
    const auto x = env.Ramp(0), correction = env.Buffer<float>();
    LogSoftMax(y, sum, max, x, env.Buffer<uint8_t>(1024), {}, {2, 8, 2, 2});
    EXPECT_NEAR(y[8], 2, i == 0 ? -0.5703423 : -0.1360478)

    SoftmaxFlashV2<float>(y, sum, max, x, correction, sum, max, SoftMaxTiling{}, {2, 8, 2, 2});
    EXPECT_NEAR(y[8], 2, i == 0 ? 0.3678794 : 1)
    // The first row gets 3 and 3 after 0 and 1, and the second 3 and 3 after 8 and 9.
    SoftmaxFlashV2<float, true>(y, sum, max, env.Ramp(3, 0), correction, sum, max, SoftMaxTiling{},
                                {2, 8, 2, 2});
    EXPECT_NEAR(y[8], 2, 0.0024788)
    EXPECT_EACH(max, 16, i < 8 ? 3 : 9)
    EXPECT_NEAR(correction, 16, i < 8 ? 0.1353353 : 1)
    EXPECT_NEAR(sum, 16, i < 8 ? 2.1851224 : 1.3728369)

    const uint32_t nine = __builtin_bit_cast(uint32_t, 9.0F);
    assert((AdjustSoftMaxRes<float, float>(x, max, nine, -1, {2, 8, 2, 8})));
    assert(!(AdjustSoftMaxRes<float, float>(x, max, 0, -2, {2, 8, 2, 8})));
    EXPECT_EACH(x, 24, i / 8 == 1 ? -1 : i)
}

CASE(rms_norm_and_deep_norm) {
    const auto y = env.Buffer<float>(), mean = env.Buffer<float>(), variance = env.Buffer<float>();
    const auto x = env.Ramp(1, 6), gamma = env.Ramp(3, 1);
    RmsNorm<float>(y, x, gamma, 11, {1, 1, 8, 2});
    EXPECT_NEAR(y, 2, i == 0 ? 3 / 6.0 : 28 / 6.0)
    // The rows are 2, 15 and 106, 119.
    DeepNorm<float>(y, mean, variance, x, env.Ramp(0), env.Ramp(1, 0), gamma, 2, 126.75F,
                    {2, 1, 8, 2});
    EXPECT_EACH(mean, 2, 8.5 + 104 * i)
    EXPECT_EACH(variance, 2, 42.25)
    EXPECT_NEAR(y[8], 2, i == 0 ? -0.5 : 3)
}

CASE(padding_rows) {
    const auto x = env.Ramp(0), y = env.Buffer<float>();
    Pad(y, x, {0, 2, -1}, {2, 8, 5});
    EXPECT_EACH(y, 16, i % 8 == 5 || i % 8 == 6 ? -1 : i)
    Pad(y, x, {1, 2, -1}, env.Buffer<uint8_t>(1024), {2, 5, 5});
    EXPECT_EACH(y, 16, i % 8 == 0 || i % 8 > 5 ? -1 : i / 8 * 5 + i % 8 - 1)
    UnPad(y, x, {0, 3}, {3, 8});
    EXPECT_EACH(y, 15, i / 5 * 8 + i % 5)
}

CASE(dropout_by_bytes_and_by_bits) {
    const auto x = env.Ramp(0), y = env.Buffer<float>();
    const auto bytes = env.Ramp<uint8_t>(1, 0, 64);
    bytes.SetValue(33, 0);
    DropOut(y, x, bytes, 0.5F, {2, 16, 32});
    EXPECT_EACH(y, 32, i == 17 ? 0 : 2 * i)
    DropOut(y, x, env.Ramp<uint8_t>(0, 1, 32), 0.25F, {2, 128, 16});
    EXPECT_EACH(y, 256, (i / 8 >> i % 8 & 1) * 4 * i)
}

#if __NPU_ARCH__ != 3510
CASE_910B(quantising_and_back) {
    const auto bytes = env.Buffer<int8_t>(64);
    AscendQuant(bytes, env.Ramp(0, 1, 64), 3.0F, -20.25F);
    EXPECT_EACH(bytes, 64, i < 50 ? 3 * i - 20 : 127)
    AscendQuant(bytes, env.Ramp<half>(2, 0, 64), env.Ramp<half>(0, 1, 32),
                env.Ramp<half>(1, 1, 32));
    EXPECT_EACH(bytes, 64, 3 * (i % 32) + 1)

    const auto halves = env.Buffer<half>(64);
    AscendAntiQuant<int8_t, half, false>(halves, bytes, env.Ramp<half>(-1, 0, 32),
                                         env.Ramp<half>(0, 0.5, 32), 2);
    EXPECT_EACH(halves, 64,
                1.5 * (i % 32) * (i % 32) < 1024 ? 1.5 * (i % 32) * (i % 32)
                                                 : __builtin_rint(1.5 * (i % 32) * (i % 32)))
    // A row of halves is padded to a block.
    AscendDequant(halves, env.Ramp<int32_t>(0), env.Ramp(1), {2, 8, 3});
    EXPECT_EACH(halves[16], 3, (8 + i) * (1 + i))
    const auto y = env.Buffer<float>();
    AscendDequant(y, env.Ramp<int32_t>(0), env.Ramp(1), {1, 16, 8});
    EXPECT_EACH(y, 16, i * (1 + i % 8))
}
#endif

#if __NPU_ARCH__ == 3510
template <class T> void ExpectIntegerCalls(Env &env) {
    const auto x = env.Ramp<T>(0, 1, 32), y = env.Buffer<T>(32);
    const auto truths = env.Buffer<bool>(32);
    BitwiseXor(y, x, env.Ramp<T>(5, 0, 32), 32);
    EXPECT_EACH(y, 32, i ^ 5)
    LogicalAnd(truths, x, y, 32);
    EXPECT_EACH(truths, 32, i != 0 && i != 5)
    Clamp(y, x, T{3}, env.Ramp<T>(9, 0, 32), 32);
    EXPECT_EACH(y, 32, i < 3 ? 3 : i > 9 ? 9 : i)
    Where(y, x, T{77}, truths, 32);
    EXPECT_EACH(y, 32, i == 0 || i == 5 ? 77 : i)
}

CASE_950(truth_values_and_limits) {
    ExpectIntegerCalls<int8_t>(env);
    ExpectIntegerCalls<uint16_t>(env);
    ExpectIntegerCalls<int32_t>(env);
    ExpectIntegerCalls<uint64_t>(env);
    const auto x = env.Ramp(-0.5, 0.5, 8), y = env.Buffer<float>(8), zeros = env.Ramp(0, 0, 8);
    Rint(y, x, 8);
    EXPECT_EACH(y, 8, __builtin_rint(0.5 * i - 0.5))
    x.SetValue(2, -__builtin_inff());
    x.SetValue(3, __builtin_nanf(""));
    const auto truths = env.Buffer<bool>(32);
    IsFinite(y, x, 8);
    EXPECT_EACH(y, 8, i != 2 && i != 3)
    IsInf(truths, x, 8);
    EXPECT_EACH(truths, 8, i == 2)
    IsNan(truths, x, env.Buffer<uint8_t>(), 8);
    EXPECT_EACH(truths, 8, i == 3)
    LogicalNot(truths, x, 8);
    EXPECT_EACH(truths, 8, i == 1)
    LogicalOr(truths, zeros, x, 8);
    EXPECT_EACH(truths, 8, i != 1)
    LogicalXor(truths, x, y, 8);
    EXPECT_EACH(truths, 8, i >= 1 && i <= 3)
}

template <class T> struct Configs {
    static constexpr SinConfig kSin = {SinAlgo::RADIAN_REDUCTION};
    static constexpr PowerConfig kPower = {PowerAlgo::DOUBLE_FLOAT_TECH};
    static constexpr SortConfig kSort = {SortType::RADIX_SORT, true};
};

CASE_950(the_configs_and_calls_of_the_950) {
    const auto y = env.Buffer<float>();
    Sin<float, false, Configs<int>::kSin>(y, env.Ramp(0x1p100, 0), 8);
    EXPECT_NEAR(y, 8, -0.8721836)
    Power<float, false, Configs<int>::kPower>(y, env.Ramp(0), 3.0F, 200);
    EXPECT_EACH(y, 200, i * i * i)
    Fma(y, env.Ramp(0), env.Ramp(2, 0), env.Ramp(1, 0), 9);
    EXPECT_EACH(y, 9, 2 * i + 1)

    Duplicate(y, y, 8);
    EXPECT_EACH(y, 9, i < 8 ? 1 : 17)

    const auto sorted = env.Buffer<int64_t>();
    const auto positions = env.Buffer<uint32_t>();
    Sort<int64_t, false, Configs<int>::kSort>(sorted, positions, env.Ramp<int64_t>(-5), 11);
    EXPECT_EACH(sorted, 11, 5 - i)
    EXPECT_EACH(positions, 11, 10 - i)

    const uint32_t from[] = {2, 1, 3}, to[] = {2, 5, 3};
    BroadcastTiling tiling;
    GetBroadcastTilingInfo<float>(3, to, from, false, tiling);
    Broadcast<float>(y, env.Ramp(0), to, from, &tiling);
    EXPECT_EACH(y, 30, i / 15 * 3 + i % 3)

    // A known answer of the Random123 library.
    const uint32_t answer[] = {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8};
    PhiloxRandom<10>(positions, {0, 0}, {0, 0, 0, 0}, 4);
    EXPECT_EACH(positions, 4, answer[i])
    PhiloxRandom<10>(y, {0, 0}, {~1U, ~0U, ~0U, ~0U}, PhiloxRandomParams{8, 2, 4});
    EXPECT_EACH(y[4], 4, (answer[i] & 0x7FFFFF) * 0x1p-23)
}
#endif
