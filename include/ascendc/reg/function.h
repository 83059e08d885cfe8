// Vector functions, and what orders the accesses inside them.
#ifndef AIVSIM_ASCENDC_REG_FUNCTION_H
#define AIVSIM_ASCENDC_REG_FUNCTION_H

#include "ascendc/reg/registers.h"

struct dim3;

namespace aivsim::reg {

struct Function {
    AIVSIM_STEP Function() {
        aiv_reg_begin();
    }
    Function(const Function &) = delete;
    Function &operator=(const Function &) = delete;
    AIVSIM_STEP ~Function() {
        aiv_reg_end();
    }
};

// A first argument of dim3 starts a SIMT function instead.
template <class... Arguments> constexpr bool kStartsThreads = false;
template <class First, class... Rest>
constexpr bool kStartsThreads<First, Rest...> = std::is_same_v<std::decay_t<First>, dim3>;

constexpr uint32_t kinds_of(AscendC::Reg::MemType type) {
    using AscendC::Reg::MemType;
    if (type == MemType::VEC_ALL || type == MemType::SCALAR_ALL) {
        return 3U << (type == MemType::VEC_ALL ? AIV_VEC_STORE : AIV_SCALAR_STORE);
    }
    return 1U << static_cast<uint32_t>(type);
}

} // namespace aivsim::reg

#define __VEC_SCOPE__                                     \
    if (::aivsim::reg::Function aivsim_function; false) { \
    } else
#define __simd_vf__
#define __simd_callee__
#define __no_simd_vf_fusion__

#define AIVSIM_VF_CALL(name)                                                         \
    template <auto kFunction, class... Arguments,                                    \
              std::enable_if_t<!aivsim::reg::kStartsThreads<Arguments...>, int> = 0> \
    AIVSIM_STEP void name(Arguments &&...arguments) {                                \
        const aivsim::reg::Function function;                                        \
        kFunction(static_cast<Arguments &&>(arguments)...);                          \
    }

AIVSIM_VF_CALL(asc_vf_call)

namespace AscendC {

using ::asc_vf_call;
AIVSIM_VF_CALL(VF_CALL)

namespace Reg {

template <MemType kEarlier, MemType kLater> AIVSIM_STEP void LocalMemBar() {
    aiv_reg_barrier(aivsim::reg::kinds_of(kEarlier), aivsim::reg::kinds_of(kLater));
}

template <SpecialPurposeReg> AIVSIM_STEP void ClearSpr() {
    aiv_reg_clear_ar();
}

template <SpecialPurposeReg> AIVSIM_STEP int64_t GetSpr() {
    return aiv_reg_get_ar();
}

} // namespace Reg

using Reg::ClearSpr;
using Reg::GetSpr;

} // namespace AscendC

#endif
