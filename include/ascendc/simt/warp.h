// Votes, exchanges and reductions within a warp.
#ifndef AIVSIM_ASCENDC_SIMT_WARP_H
#define AIVSIM_ASCENDC_SIMT_WARP_H

#include "ascendc/device/elements.h"
#include "ascendc/simt/threads.h"

AIVSIM_STEP int32_t laneid() {
    return static_cast<int32_t>(
        (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) % warpSize);
}
inline int32_t lanemask_eq() {
    return static_cast<int32_t>(1U << laneid());
}
inline int32_t lanemask_lt() {
    return static_cast<int32_t>((1U << laneid()) - 1);
}
inline int32_t lanemask_le() {
    return lanemask_lt() | lanemask_eq();
}
inline int32_t lanemask_gt() {
    return ~lanemask_le();
}
inline int32_t lanemask_ge() {
    return ~lanemask_lt();
}

namespace aivsim::simt {

struct Votes {
    uint32_t active, yes;
};

AIVSIM_CALL Votes vote(bool predicate) {
    const aiv_warp_values *warp = aiv_simt_exchange(predicate ? 1 : 0);
    uint32_t yes = 0;
    for (int lane = 0; lane < warpSize; lane++) {
        yes |= static_cast<uint32_t>(warp->bits[lane] & 1) << lane;
    }
    return {warp->active, yes & warp->active};
}

enum class Shuffle { kFrom, kUp, kDown, kXor };

// The warp is cut into groups of `width` lanes. A lane with no source in reach keeps its value.
AIVSIM_CALL uint64_t shuffle(Shuffle kind, uint64_t bits, int64_t amount, int32_t width) {
    if (width < 1 || width > warpSize || (width & (width - 1)) != 0) {
        aiv_trap_fn(AIVSIM_AT, "the width of a shuffle is %d, not a power of two up to 32", width);
    }
    const int64_t lane = laneid();
    const int64_t first = lane & -width;
    const int64_t source = kind == Shuffle::kFrom   ? first + (amount & (width - 1))
                           : kind == Shuffle::kUp   ? lane - amount
                           : kind == Shuffle::kDown ? lane + amount
                                                    : lane ^ amount;
    const bool is_in_reach =
        source >= (kind == Shuffle::kXor ? 0 : first) && source < first + width;
    return aiv_simt_exchange(bits)->bits[is_in_reach ? source : lane];
}

enum class Reduction { kAdd, kMax, kMin };

template <class T> AIVSIM_STEP T combine(Reduction kind, T a, T b) {
    if (kind != Reduction::kAdd) {
        const bool is_nan = __builtin_isnan(static_cast<float>(a));
        return is_nan || (kind == Reduction::kMax ? a >= b : a <= b) ? a : b;
    }
    if constexpr (std::is_integral_v<T>) {
        return static_cast<T>(static_cast<uint64_t>(a) + static_cast<uint64_t>(b));
    } else {
        return a + b;
    }
}

// A tree over adjacent lanes.
template <class T> AIVSIM_CALL T reduce(Reduction kind, T value) {
    const aiv_warp_values *warp = aiv_simt_exchange(__builtin_bit_cast(Word<T>, value));
    uint32_t active = warp->active;
    T values[warpSize];
    for (int lane = 0; lane < warpSize; lane++) {
        values[lane] = scalar_from_bits<T>(warp->bits[lane]);
    }
    for (int step = 1; step < warpSize; step *= 2) {
        for (int lane = 0; lane < warpSize; lane += 2 * step) {
            if ((active >> (lane + step) & 1) != 0) {
                const T other = values[lane + step];
                values[lane] =
                    (active >> lane & 1) != 0 ? combine(kind, values[lane], other) : other;
                active |= 1U << lane;
            }
        }
    }
    return values[0];
}

} // namespace aivsim::simt

// Declares a function under its three names: the C API's, the compiler's and the C++ API's.
#define AIVSIM_WARP_CALL(declare, name, Name, ...)                                            \
    declare(asc_##name, __VA_ARGS__) declare(__##name, __VA_ARGS__) namespace AscendC::Simt { \
        declare(Name, __VA_ARGS__)                                                            \
    }
#define AIVSIM_VOTE(name, Result, value)                                      \
    AIVSIM_STEP Result name(int32_t predicate) {                              \
        const aivsim::simt::Votes votes = aivsim::simt::vote(predicate != 0); \
        return value;                                                         \
    }
#define AIVSIM_SHUFFLE(name, kind, Amount)                                                     \
    template <class T> AIVSIM_STEP T name(T value, Amount amount, int32_t width = warpSize) {  \
        return aivsim::scalar_from_bits<T>(                                                    \
            aivsim::simt::shuffle(aivsim::simt::Shuffle::kind,                                 \
                                  __builtin_bit_cast(aivsim::Word<T>, value), amount, width)); \
    }
#define AIVSIM_REDUCTION(name, kind)                                       \
    template <class T> AIVSIM_STEP T name(T value) {                       \
        return aivsim::simt::reduce(aivsim::simt::Reduction::kind, value); \
    }
#define AIVSIM_ACTIVE_MASK(name, predicate)          \
    AIVSIM_STEP uint32_t name() {                    \
        return aivsim::simt::vote(predicate).active; \
    }

AIVSIM_WARP_CALL(AIVSIM_VOTE, all, WarpAllSync, int32_t, votes.yes == votes.active)
AIVSIM_WARP_CALL(AIVSIM_VOTE, any, WarpAnySync, int32_t, votes.yes != 0)
AIVSIM_WARP_CALL(AIVSIM_VOTE, uni, Uni, int32_t, votes.yes == 0 || votes.yes == votes.active)
AIVSIM_WARP_CALL(AIVSIM_VOTE, ballot, WarpBallotSync, uint32_t, votes.yes)
AIVSIM_WARP_CALL(AIVSIM_ACTIVE_MASK, activemask, WarpActiveMask, true)
AIVSIM_WARP_CALL(AIVSIM_SHUFFLE, shfl, WarpShflSync, kFrom, int32_t)
AIVSIM_WARP_CALL(AIVSIM_SHUFFLE, shfl_up, WarpShflUpSync, kUp, uint32_t)
AIVSIM_WARP_CALL(AIVSIM_SHUFFLE, shfl_down, WarpShflDownSync, kDown, uint32_t)
AIVSIM_WARP_CALL(AIVSIM_SHUFFLE, shfl_xor, WarpShflXorSync, kXor, int32_t)
AIVSIM_WARP_CALL(AIVSIM_REDUCTION, reduce_add, WarpReduceAddSync, kAdd)
AIVSIM_WARP_CALL(AIVSIM_REDUCTION, reduce_max, WarpReduceMaxSync, kMax)
AIVSIM_WARP_CALL(AIVSIM_REDUCTION, reduce_min, WarpReduceMinSync, kMin)

#undef AIVSIM_ACTIVE_MASK
#undef AIVSIM_REDUCTION
#undef AIVSIM_SHUFFLE
#undef AIVSIM_VOTE
#undef AIVSIM_WARP_CALL

#endif
