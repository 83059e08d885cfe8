// The scratch of the reductions and of sorting.
#include "tiling/ascendc/library_sizes.h"

using namespace aivsim::host;

namespace AscendC {
namespace {

// The reductions count every type that they do not know as a byte.
uint32_t WidthOf(ge::DataType dtype) {
    return dtype == ge::DT_FLOAT || dtype == ge::DT_INT32 ? 4 : dtype == ge::DT_FLOAT16 ? 2 : 1;
}

uint32_t SizeOf(ge::DataType dtype) {
    return static_cast<uint32_t>(ge::GetSizeByDataType(dtype));
}

// What is left of `count` after the first fold. A power of two is halved only if `rows` is over 1.
uint32_t Head(uint32_t count, uint32_t rows) {
    return PowerWithin(count) == count && rows > 1 ? count / 2 : PowerWithin(count);
}

uint32_t ForColumns(const ge::Shape &shape, uint32_t width) {
    return Head(Dim(shape, 0), Dim(shape, 0)) * RoundUp(Dim(shape, 1) * width, kBlock);
}

uint32_t ForExtreme(const ge::Shape &shape, ge::DataType dtype, ReducePattern pattern) {
    if (pattern != ReducePattern::AR) {
        return ForColumns(shape, WidthOf(dtype));
    }
    const uint32_t row = Dim(shape, 1) * WidthOf(dtype);
    return Dim(shape, 0) * (row <= kBlock ? 0 : row < kRepeat ? kBlock : kRepeat);
}

uint32_t ForSum(const ge::Shape &shape, ge::DataType, ReducePattern pattern) {
    if (pattern != ReducePattern::AR) {
        return ForColumns(shape, kFloat);
    }
    const uint32_t rows = Dim(shape, 0);
    return Dim(shape, 1) * kFloat <= kRepeat ? 0 : rows * Head(Dim(shape, 1), rows) * kFloat;
}

uint32_t ForTruth(const ge::Shape &shape, ge::DataType dtype, ReducePattern pattern, bool reuses) {
    if (dtype == ge::DT_UINT8 && pattern == ReducePattern::AR) {
        return 2 * RoundUp(Dim(shape, 1), kBlock) + Dim(shape, 0) * kBlock;
    }
    return reuses ? 0 : ForExtreme(shape, dtype, pattern);
}

uint32_t ForProduct(const ge::Shape &shape, ge::DataType dtype, ReducePattern pattern,
                    bool reuses) {
    if (pattern != ReducePattern::AR) {
        return reuses ? 0 : ForColumns(shape, WidthOf(dtype));
    }
    const uint32_t head = std::max(Head(Dim(shape, 1), Dim(shape, 0)) * kFloat, kBlock);
    return kRepeat + (reuses ? 0 : head + Dim(shape, 0) * kBlock);
}

} // namespace

#define REDUCE(Name, size)                                                          \
    void GetReduce##Name##MaxMinTmpSize(const ge::Shape &shape, ge::DataType dtype, \
                                        ReducePattern pattern, bool, bool reuses,   \
                                        AIVSIM_HOST_SIZES) {                        \
        max = min = (size);                                                         \
    }

REDUCE(Max, reuses ? 0 : ForExtreme(shape, dtype, pattern))
REDUCE(Min, reuses ? 0 : ForExtreme(shape, dtype, pattern))
REDUCE(Sum, reuses ? 0 : ForSum(shape, dtype, pattern))
REDUCE(Mean, reuses ? 0 : ForSum(shape, dtype, pattern))
REDUCE(Any, ForTruth(shape, dtype, pattern, reuses))
REDUCE(All, ForTruth(shape, dtype, pattern, reuses))
REDUCE(Prod, ForProduct(shape, dtype, pattern, reuses))

void GetSumMaxMinTmpSize(uint32_t count, uint32_t type_size, bool, AIVSIM_HOST_SIZES) {
    max = min = RoundUp(Units(count * type_size, kRepeat) * type_size, kBlock);
}

void GetMeanMaxMinTmpSize(uint32_t count, uint32_t type_size, uint32_t sum_size, bool,
                          AIVSIM_HOST_SIZES) {
    const bool widens = type_size == 2 && sum_size == kFloat;
    max = min = RoundUp(Units(count * (widens ? kFloat : type_size), kRepeat), kBlock) +
                (widens ? RoundUp(count, 16) * kFloat : 0);
}

// Along the last axis it transposes 16 rows at a time.
void GetCumSumMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool is_last_axis, bool,
                            AIVSIM_HOST_SIZES) {
    if (is_last_axis) {
        const uint32_t row = Dim(shape, 1) * type_size * (type_size == 2 ? 3 : 2);
        max = RoundUp(Dim(shape, 0), 16) * row;
        min = 16 * row;
    } else {
        max = min = type_size == 2 ? Dim(shape, 0) * Dim(shape, 1) * kFloat : 0;
    }
}

uint32_t GetSortTmpSize(const platform_ascendc::PlatformAscendC &, uint32_t count,
                        uint32_t type_size) {
    return count * type_size * (type_size == kFloat ? 2 : 4);
}

void GetSortMaxMinTmpSize(const ge::Shape &shape, ge::DataType values, ge::DataType indexes,
                          bool reuse_source, const SortConfig &config, AIVSIM_HOST_SIZES) {
    if (config.type == SortType::MERGE_SORT) {
        max = min = 8 * Elements(shape);
        return;
    }
    const bool makes_indexes = config.hasDstIndex && !config.hasSrcIndex;
    uint32_t each = makes_indexes ? 5 : 7;
    if (SizeOf(values) != 1) {
        const uint32_t copied = SizeOf(values) + (config.hasSrcIndex ? SizeOf(indexes) : 0);
        each = 7 + (makes_indexes ? 4U : 0U) + (reuse_source ? 0 : copied);
    }
    max = min = each * RoundUp(Elements(shape), 32) + 512;
}

bool GetTopKMaxMinTmpSize(AIVSIM_HOST_PLATFORM, int32_t inner, int32_t outer, bool,
                          bool has_indexes, TopKMode mode, bool is_largest, uint32_t,
                          AIVSIM_HOST_SIZES) {
    const int32_t index = has_indexes ? 0 : 4;
    int32_t bytes = (16 + index) * inner;
    if (mode == TopKMode::TOPK_NSMALL) {
        bytes = Is950(platform) ? (8 + index) * inner * outer
                                : ((is_largest ? 8 : 12) + index) * inner * outer + 64;
    }
    max = min = static_cast<uint32_t>(bytes);
    return true;
}

bool GetTopKMaxMinTmpSize(int32_t inner, int32_t outer, int32_t k, bool reuse_source,
                          bool has_indexes, TopKMode mode, bool is_largest, ge::DataType dtype,
                          const TopKConfig &config, AIVSIM_HOST_SIZES) {
    const auto count = static_cast<uint32_t>(inner);
    const uint32_t width = SizeOf(dtype);
    const bool is_unsigned = dtype == ge::DT_UINT8 || dtype == ge::DT_UINT16 ||
                             dtype == ge::DT_UINT32 || dtype == ge::DT_UINT64;
    max = 0;
    if (config.sorted) {
        GetSortMaxMinTmpSize(ge::Shape({k}), dtype, ge::DT_INT32, false,
                             {SortType::RADIX_SORT, true, true, true}, max, min);
    }
    max += width * (width == 8 ? std::max(count, 256U) : count) + std::max(4 * count, 512U);
    max += reuse_source || (is_unsigned && is_largest) ? 0 : width * count;
    if (!has_indexes) {
        max += 4 * count * (mode == TopKMode::TOPK_NSMALL ? static_cast<uint32_t>(outer) : 1);
    }
    min = max;
    return true;
}

} // namespace AscendC
