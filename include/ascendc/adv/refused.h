// The calls of the high-level API that aivsim lacks. Code that names one compiles for as long as it
// is not reached.
#ifndef AIVSIM_ASCENDC_ADV_REFUSED_H
#define AIVSIM_ASCENDC_ADV_REFUSED_H

#include "ascendc/device/call.h"

namespace AscendC {

AIVSIM_REFUSE(BatchNorm)
#if __NPU_ARCH__ != 3510
AIVSIM_REFUSE(BitwiseAnd)
AIVSIM_REFUSE(BitwiseNot)
AIVSIM_REFUSE(BitwiseOr)
AIVSIM_REFUSE(BitwiseXor)
AIVSIM_REFUSE(Clamp)
AIVSIM_REFUSE(IsFinite)
AIVSIM_REFUSE(IsInf)
AIVSIM_REFUSE(IsNan)
AIVSIM_REFUSE(LogicalAnd)
AIVSIM_REFUSE(LogicalNot)
AIVSIM_REFUSE(LogicalOr)
AIVSIM_REFUSE(LogicalXor)
AIVSIM_REFUSE(Rint)
AIVSIM_REFUSE(Where)
#endif
AIVSIM_REFUSE(ConfusionTranspose)
AIVSIM_REFUSE(Digamma)
AIVSIM_REFUSE(FasterGelu)
AIVSIM_REFUSE(FasterGeluV2)
AIVSIM_REFUSE(GroupNorm)
AIVSIM_REFUSE(Hypot)
AIVSIM_REFUSE(LayerNormGrad)
AIVSIM_REFUSE(LayerNormGradBeta)
AIVSIM_REFUSE(Lgamma)
AIVSIM_REFUSE(ReduceXorSum)
AIVSIM_REFUSE(SimpleSoftMax)
AIVSIM_REFUSE(SinCos)
AIVSIM_REFUSE(SoftmaxFlash)
AIVSIM_REFUSE(SoftmaxFlashV3)
AIVSIM_REFUSE_AS(AscendAntiQuant, "this form of AscendAntiQuant")
AIVSIM_REFUSE_AS(AscendDequant, "this form of AscendDequant")
AIVSIM_REFUSE_AS(AscendQuant, "this form of AscendQuant")
AIVSIM_REFUSE_AS(LayerNorm, "this form of LayerNorm")
AIVSIM_REFUSE_AS(SoftmaxFlashV2, "this form of SoftmaxFlashV2")

} // namespace AscendC

#endif
