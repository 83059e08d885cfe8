// How an Ascend C call reaches the C API, and how one that aivsim lacks is refused.
#ifndef AIVSIM_ASCENDC_CALL_H
#define AIVSIM_ASCENDC_CALL_H

#include "aivsim/address.h"
#include "aivsim/kernel.h"
#include "ascendc/device/keywords.h"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#ifdef __clang__
#define AIVSIM_NO_MERGE __attribute__((nomerge))
#else
#define AIVSIM_NO_MERGE
#endif

// Checked builds report each load and store of a kernel. Ours are left out.
#define AIVSIM_UNWATCHED __attribute__((no_sanitize("thread")))

// A call of the API. Not inlining it keeps kernels quick to compile, and not merging it keeps a
// source line for each use.
#define AIVSIM_CALL inline __attribute__((noinline)) AIVSIM_UNWATCHED AIVSIM_NO_MERGE

// A step of such a call. Compilers would not otherwise inline it into an unwatched function.
#define AIVSIM_STEP inline __attribute__((always_inline))

// The first two arguments of every call of the C API.
#define AIVSIM_AT aiv_current_core(), aiv_here()

// For a declaration. The compiler stops at a call that is reached, and ignores the others.
#define AIVSIM_REFUSED(what) __attribute__((error("aivsim does not support " what)))

// Declares every form of a function that aivsim lacks. An ellipsis is the worst match, so a
// kernel's own function of that name still wins.
#define AIVSIM_REFUSE_AS(name, what)                                                  \
    template <class...> AIVSIM_REFUSED(what)::aivsim::Anything name(...);             \
    template <auto, auto...> AIVSIM_REFUSED(what)::aivsim::Anything name(...);        \
    template <class, auto, auto...> AIVSIM_REFUSED(what)::aivsim::Anything name(...); \
    template <class, class, auto, auto...> AIVSIM_REFUSED(what)::aivsim::Anything name(...);
#define AIVSIM_REFUSE(name) AIVSIM_REFUSE_AS(name, #name)

// Declares the parameters of such a function.
#define AIVSIM_ANY_PARAMS(name)       \
    struct name : aivsim::AnyParams { \
        using AnyParams::AnyParams;   \
    };

// Declares a call twice: with a count of lanes as its mask, and with two words of bits.
#define AIVSIM_BOTH_MASKS(declare, ...) \
    declare(uint64_t, __VA_ARGS__) declare(const uint64_t *, __VA_ARGS__)

namespace aivsim {

// The result of a refused call.
struct Anything {
    template <class T> operator T() const;
};

// The parameters of a refused call, whatever they are built from.
struct AnyParams {
    template <class... Arguments> constexpr AnyParams(const Arguments &...) {}
};

AIVSIM_REFUSED("the cube unit") void use_cube_unit();

template <class T> struct Identity { using type = T; };

// A parameter that takes no part in deduction, so that its argument is converted.
template <class T> using Converted = typename Identity<T>::type;

} // namespace aivsim

#endif
