// Template tiling keys. One header of the user's lists the kernel's template parameters, and both
// halves include it. The host packs their values into a key, and aivsim unpacks the key to choose
// the kernel's arguments.
#pragma once

#include "../../../graph/c_types.h"

#include <cstdint>

#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8

// How a UINT's values are given: a count of ranges and their bounds, a list, or both in turn.
#define ASCENDC_TPL_UI_RANGE 0
#define ASCENDC_TPL_UI_LIST 1
#define ASCENDC_TPL_UI_MIX 2

#define ASCENDC_TPL_AIV_ONLY 0
#define ASCENDC_TPL_AIC_ONLY 1
#define ASCENDC_TPL_MIX_AIV_1_0 4
#define ASCENDC_TPL_MIX_AIC_1_0 5
#define ASCENDC_TPL_MIX_AIC_1_1 6
#define ASCENDC_TPL_MIX_AIC_1_2 7
#define ASCENDC_TPL_AICORE 8
#define ASCENDC_TPL_VECTORCORE 9
#define ASCENDC_TPL_MIX_AICORE 10
#define ASCENDC_TPL_MIX_VECTOR_CORE 11

// Among a parameter's values, these name the tensor whose dtype or format it is.
#define ASCENDC_TPL_INPUT(index) (100000000 + (index))
#define ASCENDC_TPL_OUTPUT(index) (900000000 + (index))

constexpr uint64_t INVALID_TILING_KEY = UINT64_MAX;

#if defined(ASCENDC_TPL_KERNEL) || defined(__CCE_AICORE__)
#define ASCENDC_TPL_ARGS_DECL(...)
#define ASCENDC_TPL_SEL(...)
#ifndef AIVSIM_ASCENDC_PROGRAM_FIRST_H // a kernel's gtest may bring its own
#include "ascendc/device/type_ids.h"
#endif
#else
#include "aivsim_host/template_key.h"
#endif
