// Most high-level calls come in two forms: with a sharedTmpBuffer, and without.
#ifndef AIVSIM_ASCENDC_ADV_SCRATCH_H
#define AIVSIM_ASCENDC_ADV_SCRATCH_H

#include "ascendc/adv/library.h"
#include "ascendc/device/tensor.h"

namespace aivsim {

AIVSIM_STEP aiv_scratch scratch_in(const LocalBytes &tmp, bool reuses_source) {
    return {true, {aiv_view_as(tmp.view_, AIV_UINT8)}, tmp.bytes_, reuses_source};
}

AIVSIM_STEP aiv_scratch spare_ub(bool reuses_source) {
    return {false, {}, 0, reuses_source};
}

} // namespace aivsim

// Declares both forms. `declare` gets a macro that expands to the parameter and a comma, or to
// nothing; and a macro that makes the aiv_scratch from isReuseSource.
#define AIVSIM_BOTH_SCRATCHES(declare, ...)                      \
    declare(AIVSIM_TMP_PARAMETER, AIVSIM_TMP_GIVEN, __VA_ARGS__) \
        declare(AIVSIM_NO_PARAMETER, ::aivsim::spare_ub, __VA_ARGS__)
#define AIVSIM_TMP_PARAMETER() const LocalTensor<uint8_t> &tmp,
#define AIVSIM_NO_PARAMETER()
#define AIVSIM_TMP_GIVEN(reuses_source) ::aivsim::scratch_in(tmp, reuses_source)

#define AIVSIM_LIST(...) __VA_ARGS__

// A config converts to its algo, which is the template argument: see ascendc/device/precision.h.
#define AIVSIM_ALGO_CONFIG(name, default_name, first, second) \
    enum class name##Algo{first, second};                     \
    struct name##Config {                                     \
        name##Algo algo = name##Algo::first;                  \
        constexpr operator name##Algo() const {               \
            return algo;                                      \
        }                                                     \
    };                                                        \
    inline constexpr name##Config default_name = {};

// The same, for a config that is one flag.
#define AIVSIM_FLAG_CONFIG(name, flag, default_name) \
    struct name {                                    \
        bool flag = false;                           \
        constexpr operator bool() const {            \
            return flag;                             \
        }                                            \
    };                                               \
    inline constexpr name default_name = {};

#endif
