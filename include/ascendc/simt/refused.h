// The 950's SIMT API, which aivsim lacks. Its functions compile for as long as none is started.
#ifndef AIVSIM_ASCENDC_SIMT_REFUSED_H
#define AIVSIM_ASCENDC_SIMT_REFUSED_H

#include "ascendc/device/call.h"

#define __simt_vf__
#define __simt_callee__
#define __launch_bounds__(threads)
#define LAUNCH_BOUND(threads)

struct dim3 {
    uint32_t x, y, z;

    constexpr dim3(uint32_t xIn = 1, uint32_t yIn = 1, uint32_t zIn = 1) : x(xIn), y(yIn), z(zIn) {}
};

extern const dim3 threadIdx, blockDim, blockIdx, gridDim;

template <auto, class... Arguments>
AIVSIM_REFUSED("asc_vf_call of a SIMT function") void asc_vf_call(dim3, Arguments &&...);
AIVSIM_REFUSE(asc_syncthreads)
AIVSIM_REFUSE(asc_atomic_add)
AIVSIM_REFUSE(asc_ldcg)
AIVSIM_REFUSE(asc_stcg)

namespace AscendC {

namespace Simt {

using Dim3 = dim3;

AIVSIM_REFUSE_AS(VF_CALL, "Simt::VF_CALL")
AIVSIM_REFUSE_AS(GetThreadIdx, "Simt::GetThreadIdx")
AIVSIM_REFUSE_AS(GetThreadNum, "Simt::GetThreadNum")
AIVSIM_REFUSE_AS(GetBlockIdx, "Simt::GetBlockIdx")
AIVSIM_REFUSE_AS(GetBlockNum, "Simt::GetBlockNum")
AIVSIM_REFUSE_AS(ThreadBarrier, "Simt::ThreadBarrier")
AIVSIM_REFUSE_AS(AtomicAdd, "Simt::AtomicAdd")
AIVSIM_REFUSE_AS(UintDiv, "Simt::UintDiv")

} // namespace Simt
} // namespace AscendC

#endif
