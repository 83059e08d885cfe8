// The enumerations and traits of the register API.
#ifndef AIVSIM_ASCENDC_REG_MODES_H
#define AIVSIM_ASCENDC_REG_MODES_H

#include "aivsim/reg.h"
#include "ascendc/device/modes.h"

namespace aivsim::reg {

// A distribution holds the kind of load or store, and the width of its elements.
constexpr int distribution(int kind, int width) {
    return kind << 4 | width;
}

// A CastTrait as one value. See device/precision.h for why.
enum class CastCode : uint32_t {};

} // namespace aivsim::reg

namespace AscendC {
namespace Reg {

struct DefaultType {};

enum class MaskMergeMode { UNKNOWN, MERGING, ZEROING };
enum class RegLayout { UNKNOWN = -1, ZERO, ONE, TWO, THREE };
enum class SatMode { UNKNOWN = -1, NO_SAT, SAT };
enum class MaskPattern {
    ALL,
    VL1,
    VL2,
    VL3,
    VL4,
    VL8,
    VL16,
    VL32,
    VL64,
    VL128,
    M3,
    M4,
    H,
    Q,
    ALLF
};
enum class MemType { VEC_STORE, VEC_LOAD, SCALAR_STORE, SCALAR_LOAD, VEC_ALL, SCALAR_ALL };
enum class PostLiteral { POST_MODE_NORMAL, POST_MODE_UPDATE };
enum class DataCopyMode { DATA_BLOCK_COPY };
enum class HighLowPart { LOWEST, HIGHEST };
enum class IndexOrder { INCREASE_ORDER, DECREASE_ORDER };
enum class GatherMaskMode { NO_STORE_REG, STORE_REG };
enum class HistogramsBinType { BIN0, BIN1 };
enum class HistogramsType { FREQUENCY, ACCUMULATE };
enum class PairReduce { SUM };
using AscendC::ReduceType;

// The values are the bytes that a mask takes in UB.
enum class MaskDist { DIST_NORM = 32, DIST_US = 16, DIST_DS = 64, DIST_PACK = 16 };

#define AIVSIM_DIST(name, kind, bits) \
    DIST_##name##_B##bits = aivsim::reg::distribution(kind, (bits) / 8)
#define AIVSIM_DISTS(name, kind) \
    AIVSIM_DIST(name, kind, 8), AIVSIM_DIST(name, kind, 16), AIVSIM_DIST(name, kind, 32)

enum class LoadDist {
    DIST_NORM,
    DIST_BLK = aivsim::reg::distribution(AIV_LOAD_BLOCK, 0),
    AIVSIM_DISTS(BRC, AIV_LOAD_BROADCAST),
    AIVSIM_DISTS(DINTLV, AIV_LOAD_DEINTERLEAVE),
    AIVSIM_DISTS(UNPACK, AIV_LOAD_UNPACK),
    AIVSIM_DIST(UNPACK4, AIV_LOAD_UNPACK4, 8),
    AIVSIM_DIST(US, AIV_LOAD_TWICE, 8),
    AIVSIM_DIST(US, AIV_LOAD_TWICE, 16),
    AIVSIM_DIST(DS, AIV_LOAD_EVERY_OTHER, 8),
    AIVSIM_DIST(DS, AIV_LOAD_EVERY_OTHER, 16),
    AIVSIM_DIST(E2B, AIV_LOAD_FILL_BLOCKS, 16),
    AIVSIM_DIST(E2B, AIV_LOAD_FILL_BLOCKS, 32)
};

enum class StoreDist {
    DIST_NORM,
    AIVSIM_DISTS(NORM, AIV_STORE_NORM),
    AIVSIM_DISTS(FIRST_ELEMENT, AIV_STORE_FIRST),
    AIVSIM_DISTS(INTLV, AIV_STORE_INTERLEAVE),
    AIVSIM_DIST(PACK, AIV_STORE_PACK, 16),
    AIVSIM_DIST(PACK, AIV_STORE_PACK, 32),
    AIVSIM_DIST(PACK, AIV_STORE_PACK, 64),
    AIVSIM_DIST(PACK4, AIV_STORE_PACK4, 32)
};

struct CastTrait {
    RegLayout layoutMode = RegLayout::UNKNOWN;
    SatMode satMode = SatMode::UNKNOWN;
    MaskMergeMode mrgMode = MaskMergeMode::UNKNOWN;
    RoundMode roundMode = RoundMode::UNKNOWN;

    // A byte for each, as the C API takes them.
    constexpr operator aivsim::reg::CastCode() const {
        const RoundMode round = roundMode == RoundMode::UNKNOWN ? RoundMode::CAST_NONE : roundMode;
        return static_cast<aivsim::reg::CastCode>(
            (layoutMode == RegLayout::UNKNOWN ? 0 : static_cast<int>(layoutMode)) |
            static_cast<int>(round) << 8 | (static_cast<int>(satMode) + 1) << 16 |
            static_cast<int>(mrgMode) << 24);
    }
};

struct RegTrait {
    int REG_NUM = 1;
};
inline constexpr RegTrait RegTraitNumOne = {1}, RegTraitNumTwo = {2};

} // namespace Reg

namespace MicroAPI = Reg;

// Two internal traits of the SDK, which kernels borrow.
inline constexpr Reg::CastTrait layoutZMrgZ = {Reg::RegLayout::ZERO, Reg::SatMode::UNKNOWN,
                                               Reg::MaskMergeMode::ZEROING, RoundMode::UNKNOWN},
                                LayoutZMrgZRndRSatNS = {Reg::RegLayout::ZERO, Reg::SatMode::NO_SAT,
                                                        Reg::MaskMergeMode::ZEROING,
                                                        RoundMode::CAST_RINT};

} // namespace AscendC

#endif
