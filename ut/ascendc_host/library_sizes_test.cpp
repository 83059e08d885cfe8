// The size functions of the high-level API. The numbers are those that the SDK's own give.
#include "tiling/tiling_api.h"

#include <criterion/criterion.h>

using namespace AscendC;
using ge::Shape;

#define EXPECT_SIZES(expected_max, expected_min, function, ...)                                 \
    do {                                                                                        \
        uint32_t max = 1;                                                                       \
        uint32_t min = 1;                                                                       \
        function(__VA_ARGS__, max, min);                                                        \
        cr_expect(max == (expected_max) && min == (expected_min), #function " gives %u and %u", \
                  max, min);                                                                    \
    } while (false)

static const auto &Select(const char *chip) {
    return *platform_ascendc::PlatformAscendCManager::GetInstance(chip);
}

Test(host_library_sizes, on_the_910b) {
    const auto &platform = Select("Ascend910B");
    const Shape shape({20, 256});
    EXPECT_SIZES(61440, 1536, GetAcosMaxMinTmpSize, shape, 2, false);
    EXPECT_SIZES(768, 768, GetSignMaxMinTmpSize, Shape({3}), 4, false);
    EXPECT_SIZES(40960, 512, GetSinMaxMinTmpSize, shape, 4, true);
    EXPECT_SIZES(10240, 256, GetRoundMaxMinTmpSize, platform, shape, 2, false);
    EXPECT_SIZES(102656, 1536, GetPowerMaxMinTmpSize, shape, Shape({1}), false, 4, false);
    EXPECT_SIZES(14, 256, GetPowerTmpBufferFactorSize, true, true, false, 2);
    EXPECT_SIZES(2048, 768, GetBroadCastMaxMinTmpSize, platform, Shape({20, 1}), Shape({20, 9}), 4,
                 false);
    EXPECT_SIZES(10240, 10240, GetReduceSumMaxMinTmpSize, shape, ge::DT_FLOAT, ReducePattern::AR,
                 true, false);
    EXPECT_SIZES(16384, 16384, GetReduceMaxMaxMinTmpSize, shape, ge::DT_FLOAT, ReducePattern::RA,
                 true, false);
    EXPECT_SIZES(51296, 4192, GetLayerNormMaxMinTmpSize, shape, 2, true, true, false);
    cr_expect_eq(GetSortTmpSize(platform, 100, 2), 800);
    cr_expect_eq(GetSoftMaxMinTmpSize(shape, 4, false), 1312);

    optiling::SoftMaxTiling tiling;
    SoftMaxTilingFunc(shape, 4, 1312 * 10, tiling);
    cr_expect(tiling.get_splitM() == 8 && tiling.get_rangeM() == 2 && tiling.get_tailM() == 4);
}

Test(host_library_sizes, of_activations_quantisers_and_norms) {
    const auto &platform = Select("Ascend910B");
    const Shape shape({20, 256});
    const Shape rows({2, 8, 64});
    EXPECT_SIZES(40960, 1024, GetGeGLUMaxMinTmpSize, shape, 2, false);
    EXPECT_SIZES(256, 256, GetReGluMaxMinTmpSize, shape, 4, false);
    EXPECT_SIZES(40960, 512, GetDropOutMaxMinTmpSize, shape, 2, false);
    EXPECT_SIZES(10240, 512, GetAscendQuantMaxMinTmpSize, shape, 4);
    EXPECT_SIZES(21792, 2336, GetAscendDequantMaxMinTmpSize, shape, 4);
    EXPECT_SIZES(7168, 7168, GetAscendAntiQuantMaxMinTmpSize, shape, Shape({1, 256}), false,
                 ge::DT_INT8, ge::DT_BF16);
    EXPECT_SIZES(327680, 1024, GetPadMaxMinTmpSize, shape, 2);
    EXPECT_SIZES(0, 0, GetRintMaxMinTmpSize, platform, shape, 2, false);
    EXPECT_SIZES(8256, 544, GetRmsNormMaxMinTmpSize, rows, 2);
    EXPECT_SIZES(12416, 896, GetDeepNormMaxMinTmpSize, rows, 4, false, false);
    cr_expect_eq(GetSoftMaxFlashV2MinTmpSize(shape, 4, 4, true, true), 2304);
    cr_expect_eq(GetSoftMaxFlashV2MaxTmpSize(shape, 2, 4, true), 26880);

    optiling::DeepNormTiling tiling;
    cr_expect(GetDeepNormTilingInfo(rows, Shape({2, 8, 60}), 896, 4, false, false, tiling));
    cr_expect(tiling.get_originalHLength() == 60 && tiling.GetDataSize() == sizeof(DeepNormTiling));
    cr_expect_not(GetDeepNormTilingInfo(rows, rows, 895, 4, false, false, tiling));
}

Test(host_library_sizes, on_the_950) {
    const auto &platform = Select("Ascend950");
    const Shape shape({20, 256});
    EXPECT_SIZES(0, 0, GetRoundMaxMinTmpSize, platform, shape, 2, false);
    EXPECT_SIZES(61440, 61440, GetPowerMaxMinTmpSize, shape, shape, false, 2, false);
    EXPECT_SIZES(40992, 40992, GetSinMaxMinTmpSize, SinConfig{SinAlgo::RADIAN_REDUCTION}, shape, 4,
                 false);
    EXPECT_SIZES(2432, 2432, GetSortMaxMinTmpSize, Shape({100}), ge::DT_FLOAT, ge::DT_UINT32, false,
                 SortConfig{SortType::RADIX_SORT, false, false, true});
    EXPECT_SIZES(592, 592, GetLayerNormMaxMinTmpSize, shape, 2, true, true, false);
}
