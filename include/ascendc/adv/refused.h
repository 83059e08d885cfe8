// The high-level API, which aivsim lacks. Code that names it compiles for as long as it is not
// reached.
#ifndef AIVSIM_ASCENDC_ADV_REFUSED_H
#define AIVSIM_ASCENDC_ADV_REFUSED_H

#include "ascendc/device/tensor.h"

namespace AscendC {

AIVSIM_REFUSE(Acos)
AIVSIM_REFUSE(Acosh)
AIVSIM_REFUSE(Asin)
AIVSIM_REFUSE(Asinh)
AIVSIM_REFUSE(Atan)
AIVSIM_REFUSE(Atanh)
AIVSIM_REFUSE(Cos)
AIVSIM_REFUSE(Cosh)
AIVSIM_REFUSE(Sin)
AIVSIM_REFUSE(Sinh)
AIVSIM_REFUSE(Tan)
AIVSIM_REFUSE(Tanh)
AIVSIM_REFUSE(Erf)
AIVSIM_REFUSE(Erfc)
AIVSIM_REFUSE(Log)
AIVSIM_REFUSE(Log2)
AIVSIM_REFUSE(Log10)
AIVSIM_REFUSE(Power)
AIVSIM_REFUSE(Fmod)
AIVSIM_REFUSE(Frac)
AIVSIM_REFUSE(Floor)
AIVSIM_REFUSE(Round)
AIVSIM_REFUSE(Trunc)
AIVSIM_REFUSE(Sign)
AIVSIM_REFUSE(Xor)
AIVSIM_REFUSE(Lgamma)
AIVSIM_REFUSE(Digamma)
AIVSIM_REFUSE(ClampMax)
AIVSIM_REFUSE(ClampMin)
AIVSIM_REFUSE(Fma)
AIVSIM_REFUSE(IsNan)
AIVSIM_REFUSE(IsInf)
AIVSIM_REFUSE(IsFinite)
AIVSIM_REFUSE(Sigmoid)
AIVSIM_REFUSE(Silu)
AIVSIM_REFUSE(Swish)
AIVSIM_REFUSE(Gelu)
AIVSIM_REFUSE(FasterGelu)
AIVSIM_REFUSE(FasterGeluV2)
AIVSIM_REFUSE(GeGLU)
AIVSIM_REFUSE(SwiGLU)
AIVSIM_REFUSE(ReGlu)
AIVSIM_REFUSE(SoftMax)
AIVSIM_REFUSE(SimpleSoftMax)
AIVSIM_REFUSE(SoftmaxFlashV2)
AIVSIM_REFUSE(SoftmaxGrad)
AIVSIM_REFUSE(LogSoftMax)
AIVSIM_REFUSE(LayerNorm)
AIVSIM_REFUSE(RmsNorm)
AIVSIM_REFUSE(Normalize)
AIVSIM_REFUSE(WelfordUpdate)
AIVSIM_REFUSE(WelfordFinalize)
AIVSIM_REFUSE(AscendQuant)
AIVSIM_REFUSE(AscendDequant)
AIVSIM_REFUSE(AscendAntiQuant)
AIVSIM_REFUSE(Broadcast)
AIVSIM_REFUSE(BroadCast)
AIVSIM_REFUSE(GetBroadcastTilingInfo)
AIVSIM_REFUSE(ArithProgression)
AIVSIM_REFUSE(Arange)
AIVSIM_REFUSE(Sum)
AIVSIM_REFUSE(Mean)
AIVSIM_REFUSE(ReduceMean)
AIVSIM_REFUSE(ReduceProd)
AIVSIM_REFUSE(ReduceAny)
AIVSIM_REFUSE(ReduceAll)
AIVSIM_REFUSE(CumSum)
AIVSIM_REFUSE(Sort)
AIVSIM_REFUSE(Concat)
AIVSIM_REFUSE(Extract)
AIVSIM_REFUSE(TopK)
AIVSIM_REFUSE(SelectWithBytesMask)
AIVSIM_REFUSE(DropOut)
AIVSIM_REFUSE(PhiloxRandom)

// The basic API has these four names too.
template <class T> AIVSIM_REFUSED("Ceil of a tensor") void Ceil(const LocalTensor<T> &, ...);
template <class, class, bool = false>
AIVSIM_REFUSED("ReduceSum with a pattern")
void ReduceSum(...);
template <class, class, bool = false>
AIVSIM_REFUSED("ReduceMax with a pattern")
void ReduceMax(...);
template <class, class, bool = false>
AIVSIM_REFUSED("ReduceMin with a pattern")
void ReduceMin(...);

namespace Pattern::Reduce {
struct AR;
struct RA;
} // namespace Pattern::Reduce

AIVSIM_ANY_PARAMS(SumParams)
AIVSIM_ANY_PARAMS(MeanParams)
AIVSIM_ANY_PARAMS(SoftMaxShapeInfo)
AIVSIM_ANY_PARAMS(DequantParams)
AIVSIM_ANY_PARAMS(BroadcastTiling)

} // namespace AscendC

#endif
