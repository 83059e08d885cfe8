// The scratch and the tiling of the calls whose tiling aivsim reads only for the shape: Pad, UnPad,
// RmsNorm and DeepNorm.
#include "tiling/ascendc/library_sizes.h"

using namespace aivsim::host;

namespace AscendC {
namespace {

uint32_t RowCount(const ge::Shape &shape) {
    return Dim(shape, 0) * Dim(shape, 1);
}

bool IsBasicBlock(const ge::Shape &shape) {
    return Dim(shape, 2) % 64 == 0 && RowCount(shape) % 8 == 0;
}

// Gives the four lengths, and says whether `shape` is `original` with its rows padded to blocks.
template <class Tiling>
bool SetLengths(const ge::Shape &shape, const ge::Shape &original, uint32_t type_size,
                Tiling &tiling) {
    tiling.bLength = Dim(shape, 0);
    tiling.sLength = Dim(shape, 1);
    tiling.hLength = Dim(shape, 2);
    tiling.originalHLength = Dim(original, 2);
    return shape.GetDimNum() == 3 && original.GetDimNum() == 3 &&
           tiling.bLength == Dim(original, 0) && tiling.sLength == Dim(original, 1) &&
           tiling.originalHLength > 0 && tiling.originalHLength <= tiling.hLength &&
           tiling.hLength * type_size % kBlock == 0;
}

} // namespace

#define COPY_FIELD(name) tiling.set_##name(plain.name);

void GetPadMaxMinTmpSize(const ge::Shape &shape, uint32_t, AIVSIM_HOST_SIZES) {
    min = 32 * kBlock;
    max = Units(Elements(shape), 16) * min;
}

void GetUnPadMaxMinTmpSize(const platform_ascendc::PlatformAscendC &, const ge::Shape &, uint32_t,
                           AIVSIM_HOST_SIZES) {
    max = min = 0;
}

void PadTilingFunc(const ge::Shape &shape, const ge::Shape &original, uint32_t, uint32_t,
                   tiling::PadTiling &tiling) {
    tiling = {Dim(shape, 0), Dim(shape, 1), Dim(original, 1)};
}

void PadTilingFunc(const ge::Shape &shape, const ge::Shape &original, uint32_t, uint32_t,
                   optiling::PadTiling &tiling) {
    tiling.set_srcHeight(Dim(shape, 0));
    tiling.set_srcWidth(Dim(shape, 1));
    tiling.set_srcOriWidth(Dim(original, 1));
}

void UnPadTilingFunc(const ge::Shape &shape, uint32_t, uint32_t, tiling::UnPadTiling &tiling) {
    tiling = {Dim(shape, 0), Dim(shape, 1)};
}

void UnPadTilingFunc(const ge::Shape &shape, uint32_t, uint32_t, optiling::UnPadTiling &tiling) {
    tiling.set_srcHeight(Dim(shape, 0));
    tiling.set_srcWidth(Dim(shape, 1));
}

bool GetRmsNormMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, AIVSIM_HOST_SIZES,
                             bool is_basic_block) {
    const uint32_t buffers = type_size == 2 ? 2 : 1;
    max = kFloat * (buffers * Elements(shape) + RoundUp(RowCount(shape), kBlock / type_size));
    min = kFloat * buffers * Dim(shape, 2) + kBlock;
    return !is_basic_block || (IsBasicBlock(shape) && Dim(shape, 2) < 2048);
}

bool GetRmsNormTilingInfo(const ge::Shape &shape, const ge::Shape &original, uint32_t scratch_bytes,
                          uint32_t type_size, tiling::RmsNormTiling &tiling, bool is_basic_block) {
    uint32_t max = 0;
    uint32_t min = 0;
    return GetRmsNormMaxMinTmpSize(shape, type_size, max, min, is_basic_block) &&
           scratch_bytes >= min && SetLengths(shape, original, type_size, tiling);
}

bool GetRmsNormTilingInfo(const ge::Shape &shape, const ge::Shape &original, uint32_t scratch_bytes,
                          uint32_t type_size, optiling::RmsNormTiling &tiling,
                          bool is_basic_block) {
    tiling::RmsNormTiling plain;
    const bool fits =
        GetRmsNormTilingInfo(shape, original, scratch_bytes, type_size, plain, is_basic_block);
    AIVSIM_NORM_FIELDS(COPY_FIELD)
    return fits;
}

bool GetDeepNormMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool reuse_source,
                              bool is_basic_block, AIVSIM_HOST_SIZES) {
    const uint32_t buffers = reuse_source && type_size == kFloat ? 2 : 3;
    const uint32_t for_moments = 2 * RoundUp(kFloat * RowCount(shape), kBlock);
    max = buffers * RoundUp(kFloat * Elements(shape), kBlock) + for_moments;
    min = buffers * RoundUp(kFloat * Dim(shape, 2), kBlock) + for_moments;
    return !is_basic_block || IsBasicBlock(shape);
}

bool GetDeepNormTilingInfo(const ge::Shape &shape, const ge::Shape &original,
                           uint32_t scratch_bytes, uint32_t type_size, bool reuse_source,
                           bool is_basic_block, tiling::DeepNormTiling &tiling) {
    uint32_t max = 0;
    uint32_t min = 0;
    return GetDeepNormMaxMinTmpSize(shape, type_size, reuse_source, is_basic_block, max, min) &&
           scratch_bytes >= min && SetLengths(shape, original, type_size, tiling) &&
           tiling.hLength <= 255 * 8 &&
           (!is_basic_block || tiling.hLength == tiling.originalHLength);
}

bool GetDeepNormTilingInfo(const ge::Shape &shape, const ge::Shape &original,
                           uint32_t scratch_bytes, uint32_t type_size, bool reuse_source,
                           bool is_basic_block, optiling::DeepNormTiling &tiling) {
    tiling::DeepNormTiling plain;
    const bool fits = GetDeepNormTilingInfo(shape, original, scratch_bytes, type_size, reuse_source,
                                            is_basic_block, plain);
    AIVSIM_NORM_FIELDS(COPY_FIELD)
    return fits;
}

} // namespace AscendC
