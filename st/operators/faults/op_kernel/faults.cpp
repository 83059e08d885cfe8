#include "arguments.h"
#include "cores.h"
#include "flags.h"
#include "language.h"
#include "memory.h"
#include "pipes.h"
#include "undefined.h"

extern "C" __global__ __aicore__ void faults(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                             GM_ADDR tiling) {
    REGISTER_TILING_DEFAULT(FaultsTiling);
    GET_TILING_DATA(plan, tiling);
    Context k;
    k.x.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(x));
    k.y.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(y));
    k.workspace.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(GetUserWorkspace(workspace)));
    k.kernel = plan.kernel;
    k.fixed = plan.fixed;
    OfferArguments(k);
    OfferCores(k);
    OfferFlags(k);
    OfferLanguage(k);
    OfferMemory(k);
    OfferPipes(k);
    OfferUndefined(k);
}
