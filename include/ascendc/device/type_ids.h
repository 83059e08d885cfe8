// From the number of a dtype to its element type. A template key passes such numbers.
#ifndef AIVSIM_ASCENDC_TYPE_IDS_H
#define AIVSIM_ASCENDC_TYPE_IDS_H

#include "ascendc/device/codes.h"
#include "ascendc/device/elements.h"

template <int kDtype> struct TypeFromId { using type = void; };

#define AIVSIM_TYPE_OF_ID(id, element) \
    template <> struct TypeFromId<id> { using type = element; }

AIVSIM_TYPE_OF_ID(DT_BOOL, bool);
AIVSIM_TYPE_OF_ID(DT_INT4, int4b_t);
AIVSIM_TYPE_OF_ID(DT_INT8, int8_t);
AIVSIM_TYPE_OF_ID(DT_INT16, int16_t);
AIVSIM_TYPE_OF_ID(DT_INT32, int32_t);
AIVSIM_TYPE_OF_ID(DT_INT64, int64_t);
AIVSIM_TYPE_OF_ID(DT_UINT8, uint8_t);
AIVSIM_TYPE_OF_ID(DT_UINT16, uint16_t);
AIVSIM_TYPE_OF_ID(DT_UINT32, uint32_t);
AIVSIM_TYPE_OF_ID(DT_UINT64, uint64_t);
AIVSIM_TYPE_OF_ID(DT_FLOAT16, half);
AIVSIM_TYPE_OF_ID(DT_BF16, bfloat16_t);
AIVSIM_TYPE_OF_ID(DT_FLOAT, float);
AIVSIM_TYPE_OF_ID(DT_DOUBLE, double);
#if __NPU_ARCH__ == 3510
AIVSIM_TYPE_OF_ID(DT_COMPLEX32, complex32);
AIVSIM_TYPE_OF_ID(DT_COMPLEX64, complex64);
AIVSIM_TYPE_OF_ID(DT_HIFLOAT8, hifloat8_t);
AIVSIM_TYPE_OF_ID(DT_FLOAT8_E4M3FN, fp8_e4m3fn_t);
AIVSIM_TYPE_OF_ID(DT_FLOAT8_E5M2, fp8_e5m2_t);
AIVSIM_TYPE_OF_ID(DT_FLOAT8_E8M0, fp8_e8m0_t);
AIVSIM_TYPE_OF_ID(DT_FLOAT4_E2M1, fp4x2_e2m1_t);
AIVSIM_TYPE_OF_ID(DT_FLOAT4_E1M2, fp4x2_e1m2_t);
#endif

#undef AIVSIM_TYPE_OF_ID

#endif
