// The atomics of SIMT threads, and their other ways to reach memory.
#ifndef AIVSIM_ASCENDC_SIMT_MEMORY_H
#define AIVSIM_ASCENDC_SIMT_MEMORY_H

#include "ascendc/simt/keywords.h"
#include "ascendc/simt/vectors.h"

namespace aivsim::simt {

// The type of a value that goes to, or comes from, a T in memory.
template <class T> using Value = std::remove_cv_t<T>;

template <class T>
AIVSIM_STEP T update(aiv_simt_update kind, const volatile T *address, T value, T expected) {
    static_assert(kIsComputable<T>, "aivsim does not support an atomic on this type");
    return scalar_from_bits<T>(aiv_simt_atomic(kind, kDtype<T>, const_cast<T *>(address),
                                               __builtin_bit_cast(Word<T>, value),
                                               __builtin_bit_cast(Word<T>, expected)));
}

template <class T>
AIVSIM_STEP Vector2<T> update(aiv_simt_update kind, const volatile Vector2<T> *address,
                              Vector2<T> value, Vector2<T> expected) {
    if (kind == AIV_SIMT_CAS) {
        return __builtin_bit_cast(Vector2<T>,
                                  update(kind, reinterpret_cast<const volatile uint32_t *>(address),
                                         __builtin_bit_cast(uint32_t, value),
                                         __builtin_bit_cast(uint32_t, expected)));
    }
    return {update(kind, &address->x, value.x, value.x),
            update(kind, &address->y, value.y, value.y)};
}

} // namespace aivsim::simt

#define AIVSIM_UPDATE(name, kind)                                                       \
    template <class T>                                                                  \
    AIVSIM_STEP aivsim::simt::Value<T> name(T *address, aivsim::simt::Value<T> value) { \
        return aivsim::simt::update(kind, address, value, value);                       \
    }
#define AIVSIM_SWAP(name)                                                                \
    template <class T>                                                                   \
    AIVSIM_STEP aivsim::simt::Value<T> name(T *address, aivsim::simt::Value<T> expected, \
                                            aivsim::simt::Value<T> value) {              \
        return aivsim::simt::update(AIV_SIMT_CAS, address, value, expected);             \
    }
#define AIVSIM_ATOMIC(lower, Name, kind)    \
    AIVSIM_UPDATE(asc_atomic_##lower, kind) \
    AIVSIM_UPDATE(atomic##Name, kind)       \
    namespace AscendC::Simt {               \
    AIVSIM_UPDATE(Atomic##Name, kind)       \
    }

AIVSIM_ATOMIC(add, Add, AIV_SIMT_ADD)
AIVSIM_ATOMIC(sub, Sub, AIV_SIMT_SUB)
AIVSIM_ATOMIC(max, Max, AIV_SIMT_MAX)
AIVSIM_ATOMIC(min, Min, AIV_SIMT_MIN)
AIVSIM_ATOMIC(inc, Inc, AIV_SIMT_INC)
AIVSIM_ATOMIC(dec, Dec, AIV_SIMT_DEC)
AIVSIM_ATOMIC(and, And, AIV_SIMT_AND)
AIVSIM_ATOMIC(or, Or, AIV_SIMT_OR)
AIVSIM_ATOMIC(xor, Xor, AIV_SIMT_XOR)
AIVSIM_ATOMIC(exch, Exch, AIV_SIMT_EXCH)
AIVSIM_SWAP(asc_atomic_cas)
AIVSIM_SWAP(atomicCAS)
namespace AscendC::Simt {
AIVSIM_SWAP(AtomicCas)
}

#undef AIVSIM_ATOMIC
#undef AIVSIM_SWAP
#undef AIVSIM_UPDATE

// The threads' cache is not modelled, so these are plain loads and stores.
template <class T> AIVSIM_STEP aivsim::simt::Value<T> asc_ldcg(T *address) {
    return *const_cast<const aivsim::simt::Value<T> *>(address);
}
template <class T> AIVSIM_STEP aivsim::simt::Value<T> asc_ldca(T *address) {
    return asc_ldcg(address);
}
template <class T> AIVSIM_STEP void asc_stcg(T *address, aivsim::simt::Value<T> value) {
    *const_cast<aivsim::simt::Value<T> *>(address) = value;
}
template <class T> AIVSIM_STEP void asc_stwt(T *address, aivsim::simt::Value<T> value) {
    asc_stcg(address, value);
}
AIVSIM_STEP void asc_dcci_single(const volatile void *) {
    aiv_simt_drop_cache();
}
AIVSIM_STEP void asc_dcci_entire(const volatile void *) {
    aiv_simt_drop_cache();
}
AIVSIM_STEP void __builtin_cce_dcci(const volatile void *, uint64_t, uint64_t = 0) {
    aiv_simt_drop_cache();
}

AIVSIM_STEP unsigned __isGlobal(const void *address) {
    return aiv_pointer_space(address) == AIV_POINTS_TO_GM;
}
AIVSIM_STEP unsigned __isUbuf(const void *address) {
    return aiv_pointer_space(address) == AIV_POINTS_TO_UB;
}
AIVSIM_STEP unsigned __isLocal(const void *address) {
    return aiv_pointer_space(address) == AIV_POINTS_ELSEWHERE;
}

// One address serves for every space.
#define AIVSIM_ADDRESS_CASTS(space)                                \
    inline size_t __cvta_generic_to_##space(const void *address) { \
        return reinterpret_cast<size_t>(address);                  \
    }                                                              \
    inline void *__cvta_##space##_to_generic(size_t bits) {        \
        return __builtin_bit_cast(void *, bits);                   \
    }
AIVSIM_ADDRESS_CASTS(global)
AIVSIM_ADDRESS_CASTS(ubuf)
AIVSIM_ADDRESS_CASTS(local)
#undef AIVSIM_ADDRESS_CASTS

#endif
