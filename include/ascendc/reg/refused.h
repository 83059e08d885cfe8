// The 950's register-based API, which aivsim lacks. Code that names it compiles for as long as it
// is not reached.
#ifndef AIVSIM_ASCENDC_REG_REFUSED_H
#define AIVSIM_ASCENDC_REG_REFUSED_H

#include "ascendc/device/modes.h"

#define __VEC_SCOPE__
#define __simd_vf__
#define __simd_callee__

#define AIVSIM_REFUSE_REG(name) AIVSIM_REFUSE_AS(name, "Reg::" #name)

namespace AscendC {
namespace Reg {

enum class MaskMergeMode { UNKNOWN = -1, MERGING, ZEROING };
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
enum class DataCopyMode { DATA_BLOCK_COPY = 1 };
enum class HighLowPart { LOWEST, HIGHEST };
enum class ReduceType { SUM, MAX, MIN };
enum class MaskDist { DIST_NORM, DIST_US, DIST_DS, DIST_PACK };
enum class LoadDist {
    DIST_NORM,
    DIST_BRC_B8,
    DIST_BRC_B16,
    DIST_BRC_B32,
    DIST_US_B8,
    DIST_US_B16,
    DIST_DS_B8,
    DIST_DS_B16,
    DIST_DINTLV_B8,
    DIST_DINTLV_B16,
    DIST_DINTLV_B32,
    DIST_UNPACK_B8,
    DIST_UNPACK_B16,
    DIST_UNPACK_B32,
    DIST_UNPACK4_B8,
    DIST_BLK,
    DIST_E2B_B16,
    DIST_E2B_B32
};
enum class StoreDist {
    DIST_NORM,
    DIST_NORM_B8,
    DIST_NORM_B16,
    DIST_NORM_B32,
    DIST_FIRST_ELEMENT_B8,
    DIST_FIRST_ELEMENT_B16,
    DIST_FIRST_ELEMENT_B32,
    DIST_PACK_B16,
    DIST_PACK_B32,
    DIST_PACK_B64,
    DIST_PACK4_B32,
    DIST_INTLV_B8,
    DIST_INTLV_B16,
    DIST_INTLV_B32
};

struct CastTrait {
    RegLayout layoutMode;
    SatMode satMode;
    MaskMergeMode mrgMode;
    RoundMode roundMode;

    // See device/precision.h for why a config converts to a value.
    constexpr operator RoundMode() const {
        return roundMode;
    }
};

struct RegTrait {
    int REG_NUM;
};
inline constexpr RegTrait RegTraitNumOne = {1}, RegTraitNumTwo = {2};

template <class T, const RegTrait & = RegTraitNumOne> struct RegTensor { using ActualT = T; };
struct MaskReg {};
struct AddrReg {};
struct UnalignReg {};
using UnalignRegForLoad = UnalignReg;
using UnalignRegForStore = UnalignReg;

AIVSIM_REFUSE_REG(CreateMask)
AIVSIM_REFUSE_REG(UpdateMask)
AIVSIM_REFUSE_REG(CreateAddrReg)
AIVSIM_REFUSE_REG(LocalMemBar)
AIVSIM_REFUSE_REG(DataCopy)
AIVSIM_REFUSE_REG(LoadAlign)
AIVSIM_REFUSE_REG(StoreAlign)
AIVSIM_REFUSE_REG(DataCopyUnAlignPre)
AIVSIM_REFUSE_REG(DataCopyUnAlign)
AIVSIM_REFUSE_REG(DataCopyUnAlignPost)
AIVSIM_REFUSE_REG(LoadUnAlignPre)
AIVSIM_REFUSE_REG(LoadUnAlign)
AIVSIM_REFUSE_REG(StoreUnAlign)
AIVSIM_REFUSE_REG(StoreUnAlignPost)
AIVSIM_REFUSE_REG(DataCopyGather)
AIVSIM_REFUSE_REG(DataCopyScatter)
AIVSIM_REFUSE_REG(Gather)
AIVSIM_REFUSE_REG(Scatter)
AIVSIM_REFUSE_REG(Duplicate)
AIVSIM_REFUSE_REG(Arange)
AIVSIM_REFUSE_REG(Copy)
AIVSIM_REFUSE_REG(Move)
AIVSIM_REFUSE_REG(Add)
AIVSIM_REFUSE_REG(Sub)
AIVSIM_REFUSE_REG(Mul)
AIVSIM_REFUSE_REG(Div)
AIVSIM_REFUSE_REG(Max)
AIVSIM_REFUSE_REG(Min)
AIVSIM_REFUSE_REG(And)
AIVSIM_REFUSE_REG(Or)
AIVSIM_REFUSE_REG(Xor)
AIVSIM_REFUSE_REG(Not)
AIVSIM_REFUSE_REG(Neg)
AIVSIM_REFUSE_REG(Abs)
AIVSIM_REFUSE_REG(Relu)
AIVSIM_REFUSE_REG(Exp)
AIVSIM_REFUSE_REG(Ln)
AIVSIM_REFUSE_REG(Log)
AIVSIM_REFUSE_REG(Sqrt)
AIVSIM_REFUSE_REG(Adds)
AIVSIM_REFUSE_REG(Muls)
AIVSIM_REFUSE_REG(Maxs)
AIVSIM_REFUSE_REG(Mins)
AIVSIM_REFUSE_REG(ShiftLefts)
AIVSIM_REFUSE_REG(ShiftRights)
AIVSIM_REFUSE_REG(Axpy)
AIVSIM_REFUSE_REG(MulAddDst)
AIVSIM_REFUSE_REG(Truncate)
AIVSIM_REFUSE_REG(Compare)
AIVSIM_REFUSE_REG(Compares)
AIVSIM_REFUSE_REG(CompareScalar)
AIVSIM_REFUSE_REG(Select)
AIVSIM_REFUSE_REG(Reduce)
AIVSIM_REFUSE_REG(ReduceSum)
AIVSIM_REFUSE_REG(ReduceMax)
AIVSIM_REFUSE_REG(ReduceMin)
AIVSIM_REFUSE_REG(Interleave)
AIVSIM_REFUSE_REG(DeInterleave)
AIVSIM_REFUSE_REG(Pack)
AIVSIM_REFUSE_REG(UnPack)
AIVSIM_REFUSE_REG(MaskAnd)
AIVSIM_REFUSE_REG(MaskOr)
AIVSIM_REFUSE_REG(MaskNot)

template <class, class, RoundMode> AIVSIM_REFUSED("Reg::Cast") void Cast(...);

} // namespace Reg

namespace MicroAPI = Reg;

} // namespace AscendC

#endif
