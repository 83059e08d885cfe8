// All of the 950's SIMT API.
#ifndef AIVSIM_ASCENDC_SIMT_SIMT_H
#define AIVSIM_ASCENDC_SIMT_SIMT_H

#include "ascendc/simt/constants.h"
#include "ascendc/simt/integers.h"
#include "ascendc/simt/math_templates.h"
#include "ascendc/simt/memory.h"
#include "ascendc/simt/warp.h"

AIVSIM_REFUSE(__float22hif82_rna)
AIVSIM_REFUSE(__float22hif82_rna_sat)
AIVSIM_REFUSE(__float22hif82_rh)
AIVSIM_REFUSE(__float22hif82_rh_sat)
AIVSIM_REFUSE(__half22hif82_rna)
AIVSIM_REFUSE(__half22hif82_rna_sat)
AIVSIM_REFUSE(__half22hif82_rh)
AIVSIM_REFUSE(__half22hif82_rh_sat)
AIVSIM_REFUSE(__hif822float2)
AIVSIM_REFUSE(__hif822half2)
AIVSIM_REFUSE(__e4m3x22float2)
AIVSIM_REFUSE(__e5m2x22float2)
AIVSIM_REFUSE(__asc_cvt_float2_to_fp8x2)
AIVSIM_REFUSE(__cce_simt_get_CLOCK64)

#endif
