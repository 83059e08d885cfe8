// The calls of the basic API, and the intrinsics, that aivsim lacks.
#ifndef AIVSIM_ASCENDC_REFUSED_H
#define AIVSIM_ASCENDC_REFUSED_H

#include "ascendc/device/call.h"

namespace aivsim {

// The result of a refused call that kernels compute with, perhaps in a branch that is not taken.
using AnythingUnsigned = uint32_t;

} // namespace aivsim

namespace AscendC {

AIVSIM_REFUSE(AddDeqRelu)
AIVSIM_REFUSE(MulsCast)
AIVSIM_REFUSE(FusedMulsCast)
AIVSIM_REFUSE(BilinearInterpolation)
AIVSIM_REFUSE(VectorPadding)
AIVSIM_REFUSE(MrgSort4)
AIVSIM_REFUSE(RpSort16)
AIVSIM_REFUSE(ProposalConcat)
AIVSIM_REFUSE(ProposalExtract)
AIVSIM_REFUSE(IBSet)
AIVSIM_REFUSE(IBWait)
AIVSIM_REFUSE(InitDetermineComputeWorkspace)
AIVSIM_REFUSE(WaitPreBlock)
AIVSIM_REFUSE(NotifyNextBlock)
AIVSIM_REFUSE(SetAtomicType)
AIVSIM_REFUSE(SetStoreAtomicConfig)
AIVSIM_REFUSED("GetRuntimeUBSize") aivsim::AnythingUnsigned GetRuntimeUBSize();
AIVSIM_REFUSE(GetArchVersion)
AIVSIM_REFUSE(GetProgramCounter)
AIVSIM_REFUSE(CheckLocalMemoryIA)
AIVSIM_REFUSE(SetSaturationStrategy)
AIVSIM_REFUSE(SetScalarCacheMode)

} // namespace AscendC

AIVSIM_REFUSE(copy_gm_to_ubuf)
AIVSIM_REFUSE(copy_ubuf_to_gm)
AIVSIM_REFUSE(copy_ubuf_to_ubuf)
AIVSIM_REFUSE(copy_gm_to_ubuf_align_b16)
AIVSIM_REFUSE(copy_gm_to_ubuf_align_b32)
AIVSIM_REFUSE(copy_ubuf_to_gm_align_b16)
AIVSIM_REFUSE(copy_ubuf_to_gm_align_b32)
AIVSIM_REFUSE(copy_gm_to_ubuf_align_v2)
AIVSIM_REFUSE(copy_ubuf_to_gm_align_v2)
AIVSIM_REFUSE(dcci)
AIVSIM_REFUSE(ffts_cross_core_sync)
AIVSIM_REFUSE(wait_flag_dev)
AIVSIM_REFUSE(set_cmpmask)
AIVSIM_REFUSE(vector_dup)
AIVSIM_REFUSE(vadd)
AIVSIM_REFUSE(vadds)
AIVSIM_REFUSE(vsub)
AIVSIM_REFUSE(vmul)
AIVSIM_REFUSE(vmuls)
AIVSIM_REFUSE(vmax)
AIVSIM_REFUSE(vmin)
AIVSIM_REFUSE(vcadd)
AIVSIM_REFUSE(vcmax)
AIVSIM_REFUSE(vcmin)
AIVSIM_REFUSE(vsel)
AIVSIM_REFUSE(vgather)
AIVSIM_REFUSE(vreducev2)

#endif
