// The 950's high-level names for the basic And, Or and Not.
#ifndef AIVSIM_ASCENDC_ADV_BITWISE_H
#define AIVSIM_ASCENDC_ADV_BITWISE_H

#include "ascendc/device/elementwise.h"

#if __NPU_ARCH__ == 3510
namespace AscendC {

// NOLINTBEGIN(bugprone-macro-parentheses): these are names
#define AIVSIM_BITWISE(Name, NAME)                                                      \
    struct Bitwise##Name##Config {                                                      \
        bool isReuseSource;                                                             \
    };                                                                                  \
    constexpr Bitwise##Name##Config DEFAULT_BITWISE_##NAME##_CONFIG = {false};          \
    template <const Bitwise##Name##Config & = DEFAULT_BITWISE_##NAME##_CONFIG, class T, \
              class... Rest>                                                            \
    AIVSIM_STEP void Bitwise##Name(const LocalTensor<T> &dst, const Rest &...rest) {    \
        Name(dst, rest...);                                                             \
    }
// NOLINTEND(bugprone-macro-parentheses)

AIVSIM_BITWISE(And, AND)
AIVSIM_BITWISE(Or, OR)
AIVSIM_BITWISE(Not, NOT)

#undef AIVSIM_BITWISE

} // namespace AscendC
#endif

#endif
