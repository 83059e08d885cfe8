// The entry for the 910B, whose Div has one mode.
#include "gather_stats.h"
#include "gather_stats_tiling_key.h"

__aicore__ inline void DivideTerms(const Floats &terms, const Floats &total, int32_t count) {
    AscendC::Div(terms, terms, total, count);
}

template <typename T>
__global__ __aicore__ void gather_stats(GM_ADDR mean, GM_ADDR invstd, GM_ADDR counts,
                                        GM_ADDR runningMean, GM_ADDR runningVar, GM_ADDR meanAll,
                                        GM_ADDR invstdAll, GM_ADDR runningMeanOut,
                                        GM_ADDR runningVarOut, GM_ADDR workspace, GM_ADDR tiling) {
    REGISTER_TILING_DEFAULT(GatherStatsTilingData);
    GET_TILING_DATA_WITH_STRUCT(GatherStatsTilingData, tilingData, tiling);
    KernelGatherStats<T> op(tilingData);
    op.Process({mean, invstd, counts, runningMean, runningVar},
               {meanAll, invstdAll, runningMeanOut, runningVarOut});
}
