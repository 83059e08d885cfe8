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

#if __NPU_ARCH__ == 3510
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
