// The 950's register-based API. Each call is inlined, and is one call of the C API.
#ifndef AIVSIM_ASCENDC_REG_REG_H
#define AIVSIM_ASCENDC_REG_REG_H

#include "ascendc/reg/arithmetic.h"
#include "ascendc/reg/function.h"
#include "ascendc/reg/intrinsics.h"
#include "ascendc/reg/masks.h"
#include "ascendc/reg/memory.h"
#include "ascendc/reg/precision.h"
#include "ascendc/reg/rearrange.h"
#include "ascendc/reg/unaligned.h"

// clang finds `StoreAlign<T>(address, reg, mask)` by the namespace of its arguments. In C++17, g++
// does so only if it sees some template of that name. These can never be called. Common words, such
// as Load, are left out, because kernels have classes of those names.
#ifndef __clang__
namespace AscendC {
#define AIVSIM_FOUND_BY_ARGUMENTS(name) template <class T> void name(typename T::AivsimNever);
AIVSIM_FOUND_BY_ARGUMENTS(DataCopyGather)
AIVSIM_FOUND_BY_ARGUMENTS(DataCopyScatter)
AIVSIM_FOUND_BY_ARGUMENTS(DataCopyUnAlign)
AIVSIM_FOUND_BY_ARGUMENTS(DataCopyUnAlignPost)
AIVSIM_FOUND_BY_ARGUMENTS(Histograms)
AIVSIM_FOUND_BY_ARGUMENTS(LoadAlign)
AIVSIM_FOUND_BY_ARGUMENTS(LoadUnAlign)
AIVSIM_FOUND_BY_ARGUMENTS(Move)
AIVSIM_FOUND_BY_ARGUMENTS(Reduce)
AIVSIM_FOUND_BY_ARGUMENTS(ShiftLefts)
AIVSIM_FOUND_BY_ARGUMENTS(ShiftRights)
AIVSIM_FOUND_BY_ARGUMENTS(Squeeze)
AIVSIM_FOUND_BY_ARGUMENTS(StoreAlign)
AIVSIM_FOUND_BY_ARGUMENTS(StoreUnAlign)
AIVSIM_FOUND_BY_ARGUMENTS(StoreUnAlignPost)
AIVSIM_FOUND_BY_ARGUMENTS(UnPack)
#undef AIVSIM_FOUND_BY_ARGUMENTS
} // namespace AscendC
#endif

#endif
