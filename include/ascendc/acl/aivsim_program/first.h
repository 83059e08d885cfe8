// Comes before every C++ source of a whole program.
#ifndef AIVSIM_ASCENDC_PROGRAM_FIRST_H
#define AIVSIM_ASCENDC_PROGRAM_FIRST_H

#include "ascendc/acl/aivsim_program/launch.h"
#include "ascendc/device/keywords.h"

// `aivsim cc` reads these marks in the preprocessed text, and removes them.
#undef __global__
#undef __mix__
#undef __cube__
#define __global__ __aivsim_kernel__
#define __mix__(cubes, vectors) __aivsim_cores__(cubes, vectors)
#define __cube__ __aivsim_cores__(1, 0)
#define KERNEL_TASK_TYPE_DEFAULT(type) __aivsim_type__(type)
#define __kfc_workspace__

namespace aivsim::program {
static const bool has_started = start(__NPU_ARCH__);
}

#endif
