// All of Ascend C's device API. The SDK's other headers lead here.
#ifndef AIVSIM_ASCENDC_BASIC_KERNEL_OPERATOR_H
#define AIVSIM_ASCENDC_BASIC_KERNEL_OPERATOR_H

#include "ascendc/device/cast.h"
#include "ascendc/device/codes.h"
#include "ascendc/device/copy.h"
#include "ascendc/device/cube.h"
#include "ascendc/device/debug.h"
#include "ascendc/device/elementwise.h"
#include "ascendc/device/internals.h"
#include "ascendc/device/permute.h"
#include "ascendc/device/pipe.h"
#include "ascendc/device/precision.h"
#include "ascendc/device/reduce.h"
#include "ascendc/device/refused.h"
#include "ascendc/device/scalar.h"
#include "ascendc/device/select.h"
#include "ascendc/device/sort.h"
#include "ascendc/device/sync.h"
#include "ascendc/device/system.h"
#include "ascendc/device/tensor_list.h"
#include "ascendc/device/tiling.h"
#include "ascendc/device/traits.h"
#include "ascendc/device/transpose.h"
#include "ascendc/device/with_scalar.h"
#include "ascendc/simt/keywords.h"

#include "ascendc/adv/adv.h"

#if __NPU_ARCH__ == 3510
#include "ascendc/device/nd_copy.h"
#include "ascendc/reg/reg.h"
#include "ascendc/simt/simt.h"
#endif

#endif
