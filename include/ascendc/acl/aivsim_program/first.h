// Comes before every C++ source of a whole program.
#ifndef AIVSIM_ASCENDC_PROGRAM_FIRST_H
#define AIVSIM_ASCENDC_PROGRAM_FIRST_H

#define AIVSIM_WHOLE_PROGRAM

#include "ascendc/acl/aivsim_program/launch.h"
#include "ascendc/device/keywords.h"
#include "graph/types.h"

// `aivsim cc` reads these marks in the preprocessed text, and removes them.
#undef __global__
#undef __mix__
#undef __cube__
#define __global__ __aivsim_kernel__ AIVSIM_WITHOUT_CALLS
#define __mix__(cubes, vectors) __aivsim_cores__(cubes, vectors)
#define __cube__ __aivsim_cores__(1, 0)
#define KERNEL_TASK_TYPE_DEFAULT(type) __aivsim_type__(type)
#define __kfc_workspace__

#if __NPU_ARCH__ == 3510
#include "ascendc/simt/marks.h"

// These stay in the text for the rewriting of SIMT code, and a second pass removes them.
#undef __ubuf__
#undef __simt_vf__
#undef __launch_bounds__
#undef LAUNCH_BOUND
#undef __align__
#endif

#ifdef AIVSIM_ENABLE_SIMT
#undef __global__
#define __global__ __aivsim_kernel__ __simt_vf__
#endif

// Kernels need DT_FLOAT and its kin as macros, which #if can test, while host code writes
// ge::DT_FLOAT. So each becomes a sum. To #if, its first term is an unknown name, which is 0.
#define AIVSIM_DT(number) kAivsimDtype + number      // NOLINT(bugprone-macro-parentheses)
#define AIVSIM_FORMAT(number) kAivsimFormat + number // NOLINT(bugprone-macro-parentheses)

namespace ge {

constexpr DataType operator+(DataType first, int number) {
    return static_cast<DataType>(static_cast<int>(first) + number);
}
constexpr Format operator+(Format first, int number) {
    return static_cast<Format>(static_cast<int>(first) + number);
}

} // namespace ge

using ge::kAivsimDtype, ge::kAivsimFormat;

namespace aivsim::program {
static const bool has_started = start(__NPU_ARCH__);
}

#endif
