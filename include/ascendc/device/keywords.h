// The keywords and predefined macros of the device compiler. Only __NPU_ARCH__ must be given.
#ifndef AIVSIM_ASCENDC_KEYWORDS_H
#define AIVSIM_ASCENDC_KEYWORDS_H

#if __NPU_ARCH__ == 2201
#ifndef __CCE_AICORE__
#define __CCE_AICORE__ 220
#endif
#define __DAV_C220_VEC__ 1
#elif __NPU_ARCH__ == 3510
#ifndef __CCE_AICORE__
#define __CCE_AICORE__ 310
#endif
#define __DAV_C310__ 1
#define __DAV_C310_VEC__ 1
#else
#error "Define __NPU_ARCH__ as 2201 for the 910B, or as 3510 for the 950"
#endif
#define __DAV_VEC__ 1

#ifndef ASC_DEVKIT_MAJOR
#define ASC_DEVKIT_MAJOR 9
#define ASC_DEVKIT_MINOR 1
#define ASC_DEVKIT_PATCH 0
#define ASC_DEVKIT_VERSION_NUM 90100000
#endif
#ifndef ASCENDC_TPL_KERNEL
#define ASCENDC_TPL_KERNEL 1
#endif

// The build defines this where a kernel must have its calls inlined to be checked.
#ifndef AIVSIM_WITHOUT_CALLS
#define AIVSIM_WITHOUT_CALLS
#endif

// All code runs on the host, in one address space.
#define __global__ AIVSIM_WITHOUT_CALLS
#define __aicore__
#define __host__
#define __host_aicore__
#define __vector__
#define __mix__(cubes, vectors)
#define __schedmode__(mode)
#define __gm__
#define __ubuf__
#define __local_mem__
#define __cbuf__
#define __ca__
#define __cb__
#define __cc__
#define __forceinline__ inline
#define __in_pipe__(...)
#define __out_pipe__(...)
#define __inout_pipe__(...)
#define __sync_alias__
#define __sync_noalias__
#define __check_sync_alias__

// per_core.h gives each core its own copy of these.
#define __BLOCK_LOCAL__ thread_local

#define GM_ADDR uint8_t *
#define UB_ADDR uint8_t *

#ifndef likely
#define likely(condition) __builtin_expect(!!(condition), 1)
#endif
#ifndef unlikely
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#endif

// These follow `if`, with no parentheses.
#define ASCEND_IS_AIV constexpr(true)
#define ASCEND_IS_AIC constexpr(false)
#define ASCEND_IS_NOT_AIV constexpr(false)
#define ASCEND_IS_NOT_AIC constexpr(true)

#ifndef K_MAX_SHAPE_DIM
#define K_MAX_SHAPE_DIM 8
#endif

#endif
