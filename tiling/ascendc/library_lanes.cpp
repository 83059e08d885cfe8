// The scratch of the lane-wise calls.
#include "tiling/ascendc/library_sizes.h"

using namespace aivsim::host;

namespace AscendC {
namespace {

uint32_t ByType(uint32_t type_size, uint32_t for_float, uint32_t for_half) {
    return type_size == kFloat ? for_float : for_half;
}

// At least a repeat for each buffer, and at most the whole source.
void SetSizes(uint32_t buffers, uint32_t source_bytes, uint32_t &max, uint32_t &min) {
    max = buffers * std::max(source_bytes, kRepeat);
    min = buffers * kRepeat;
}

void SetFullRangeSizes(bool is_full_range, const ge::Shape &shape, uint32_t &max, uint32_t &min) {
    max = min = is_full_range ? 2 * kFloat * RoundUp(Elements(shape), 32) + kBlock : 0;
}

uint32_t PowerBuffers(bool are_both_tensors, bool is_integer, uint32_t type_size) {
    const uint32_t for_scalar = are_both_tensors ? 0 : 1;
    return is_integer ? 6 + for_scalar : ByType(type_size, 4 + for_scalar, 14);
}

bool IsTensor(const ge::Shape &shape) {
    return shape.GetDimNum() != 1 || shape.GetDim(0) != 1;
}

bool IsScalar(const ge::Shape &shape) {
    return shape.GetDimNum() == 0 || Elements(shape) == 1;
}

} // namespace

#define FACTORS(Name, for_float, for_half, ...)                                                \
    void Get##Name##TmpBufferFactorSize(__VA_ARGS__ uint32_t type_size, AIVSIM_HOST_FACTORS) { \
        buffers = ByType(type_size, for_float, for_half);                                      \
        extra = 0;                                                                             \
    }
#define SIZES(Name, for_float, for_half, ...)                                                    \
    void Get##Name##MaxMinTmpSize(__VA_ARGS__ const ge::Shape &shape, uint32_t type_size,        \
                                  [[maybe_unused]] bool reuse_source, AIVSIM_HOST_SIZES) {       \
        SetSizes(ByType(type_size, for_float, for_half), Elements(shape) * type_size, max, min); \
    }
#define PLAIN(Name, for_float, for_half) \
    FACTORS(Name, for_float, for_half, ) SIZES(Name, for_float, for_half, )
#define ON_PLATFORM(Name, for_float, for_half)                                  \
    FACTORS(Name, for_float, for_half, [[maybe_unused]] AIVSIM_HOST_PLATFORM, ) \
    SIZES(Name, for_float, for_half, [[maybe_unused]] AIVSIM_HOST_PLATFORM, )
#define IN_REGISTERS(Name) ON_PLATFORM(Name, 0, 0)
#define PERIODIC(Name)                                                                          \
    FACTORS(Name, 3, 8, )                                                                       \
    SIZES(Name, reuse_source ? 2 : 3, 8, )                                                      \
    void Get##Name##MaxMinTmpSize(const Name##Config &config, const ge::Shape &shape, uint32_t, \
                                  bool, AIVSIM_HOST_SIZES) {                                    \
        SetFullRangeSizes(config.algo == Name##Algo::RADIAN_REDUCTION, shape, max, min);        \
    }                                                                                           \
    void Get##Name##TmpBufferFactorSize(const Name##Config &config, uint32_t type_size,         \
                                        AIVSIM_HOST_FACTORS) {                                  \
        const bool is_full_range = config.algo == Name##Algo::RADIAN_REDUCTION;                 \
        buffers = is_full_range ? ByType(type_size, 2, 4) : 0;                                  \
        extra = is_full_range ? ByType(type_size, kBlock, 0) : 0;                               \
    }

AIVSIM_HOST_PLAIN_FUNCTIONS(PLAIN)
AIVSIM_HOST_REGISTER_FUNCTIONS(IN_REGISTERS)
ON_PLATFORM(Round, 0, Is950(platform) ? 0 : 1)
PERIODIC(Sin)
PERIODIC(Cos)
FACTORS(Acosh, 1, 2, )
FACTORS(Axpy, 1, 4, )
SIZES(Axpy, 0, 4, )
FACTORS(Clamp, 1, 1, )
FACTORS(Exp, 3, 8, )
FACTORS(Log2, 0, 2, )
FACTORS(SwiGLU, 0, 6, )

void GetAcoshMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool, AIVSIM_HOST_SIZES) {
    const uint32_t buffers = ByType(type_size, 1, 2);
    max = std::max(buffers * Elements(shape), kRepeat) * type_size;
    min = buffers * kRepeat;
}

void GetClampMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool, AIVSIM_HOST_SIZES) {
    min = ByType(type_size, 64, 128);
    max = std::max(Elements(shape), min);
}

bool GetExpMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool reuse_source,
                         AIVSIM_HOST_SIZES) {
    SetSizes(ByType(type_size, reuse_source ? 2 : 3, 4), Elements(shape) * kFloat, max, min);
    return true;
}

void GetGeluMaxMinTmpSize(const ge::Shape &shape, uint32_t, AIVSIM_HOST_SIZES) {
    SetSizes(3, Elements(shape) * kFloat, max, min);
}

void GetSwiGLUMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, AIVSIM_HOST_SIZES, bool) {
    SetSizes(ByType(type_size, 0, 6), Elements(shape) * type_size, max, min);
}

void GetReGluMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool, AIVSIM_HOST_SIZES) {
    SetSizes(ByType(type_size, 1, 6), ByType(type_size, 0, Elements(shape) * type_size), max, min);
}

void GetDropOutMaxMinTmpSize(const ge::Shape &shape, uint32_t, bool, AIVSIM_HOST_SIZES) {
    SetSizes(2, Elements(shape) * kFloat, max, min);
}

void GetAscendQuantMaxMinTmpSize(const ge::Shape &shape, uint32_t, AIVSIM_HOST_SIZES) {
    SetSizes(2, RoundUp(Elements(shape), kBlock / 2), max, min);
}

void GetAscendDequantMaxMinTmpSize(const ge::Shape &shape, uint32_t, AIVSIM_HOST_SIZES) {
    const uint32_t for_scales = kRepeat + kBlock + kFloat * LastDim(shape);
    max = for_scales + kFloat * Elements(shape);
    min = for_scales + kFloat * LastDim(shape);
}

void GetAscendAntiQuantMaxMinTmpSize(const ge::Shape &shape, const ge::Shape &scales,
                                     bool is_transposed, ge::DataType source, ge::DataType result,
                                     AIVSIM_HOST_SIZES) {
    if (source != ge::DT_INT8 && source != ge::DT_INT4) {
        Refuse("GetAscendAntiQuantMaxMinTmpSize of a floating source");
    }
    if (result == ge::DT_FLOAT16) {
        max = min = 0;
    } else if (Elements(scales) == 1) {
        max = kFloat * Elements(shape);
        min = 4 * kRepeat;
    } else {
        max = min = is_transposed ? 80 * kFloat * Elements(scales)
                                  : 2 * kFloat * Elements(scales) + kRepeat * Dim(shape, 0);
    }
}

void GetLog2MaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool, AIVSIM_HOST_SIZES) {
    SetSizes(ByType(type_size, 0, 1), Elements(shape) * kFloat, max, min);
}

void GetPowerMaxMinTmpSize(const ge::Shape &base, const ge::Shape &exponent, bool is_integer,
                           uint32_t type_size, bool, AIVSIM_HOST_SIZES) {
    const uint32_t count = Elements(IsTensor(base) ? base : exponent);
    if (Is950()) {
        max = min = is_integer ? 0 : 3 * kFloat * count;
        return;
    }
    const uint32_t buffers =
        PowerBuffers(IsTensor(base) && IsTensor(exponent), is_integer, type_size);
    const uint32_t least = ByType(type_size, kRepeat, kRepeat / 2);
    const uint32_t extra = is_integer ? 0 : kRepeat;
    max = buffers * std::max(count * type_size, least) + extra;
    min = buffers * least + extra;
}

void GetPowerTmpBufferFactorSize(bool base_is_tensor, bool exponent_is_tensor, bool is_integer,
                                 uint32_t type_size, AIVSIM_HOST_FACTORS) {
    if (Is950()) {
        buffers = is_integer ? 0 : ByType(type_size, 3, 6);
        extra = 0;
    } else {
        buffers = PowerBuffers(base_is_tensor && exponent_is_tensor, is_integer, type_size);
        extra = is_integer ? 0 : kRepeat;
    }
}

// Bytes are broadcast as halves, which takes room for both operands.
void GetBroadCastMaxMinTmpSize(AIVSIM_HOST_PLATFORM, const ge::Shape &source,
                               const ge::Shape &result, uint32_t type_size, bool,
                               AIVSIM_HOST_SIZES) {
    const uint32_t as_halves = type_size == 1 ? RoundUp(2 * Elements(source), kBlock) +
                                                    RoundUp(2 * Elements(result), kBlock)
                                              : 0;
    if (Elements(source) == Elements(result) || Elements(source) == 1) {
        max = min = type_size == 1 ? as_halves + kBlock : 0;
    } else if (Is950(platform)) {
        max = min = 0;
    } else if (source.GetDim(1) != 1) {
        max = min = as_halves + kBlock;
    } else {
        const uint32_t width = std::max(type_size, 2U);
        const uint32_t row = Dim(result, 1) * width;
        const uint32_t padded = row % kBlock == 0 ? 0 : RoundUp(row, kBlock);
        min = kBlock / width * (kBlock + padded) + as_halves;
        max = RoundUp(Dim(result, 0), 8) * kBlock + Dim(result, 0) * padded + as_halves;
    }
}

void GetSelectMaxMinTmpSize(const ge::Shape &first, const ge::Shape &second, uint32_t,
                            const ge::Shape &mask, uint32_t mask_type_size, bool reuse_mask,
                            AIVSIM_HOST_SIZES) {
    const ge::Shape &source = IsScalar(first) ? second : first;
    const bool packs_mask = LastDim(mask) != LastDim(source) && LastDim(mask) > 1 && !reuse_mask;
    const auto size_for = [&](uint32_t count) {
        return std::max(1024U, 2 * RoundUp(count, 32) + 512) +
               (packs_mask ? RoundUp(Elements(source) * mask_type_size, kBlock) : 0);
    };
    max = size_for(Elements(source));
    min = size_for(std::min(Elements(source), 4096U));
}

} // namespace AscendC
