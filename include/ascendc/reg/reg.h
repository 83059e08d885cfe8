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

#endif
