// Host code is instrumented along with the kernels, which turns its atomics into these calls.
#include <cstdint>

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-reserved-identifier,
// readability-non-const-parameter)
#define HOOK extern "C" __attribute__((visibility("hidden")))

#define UPDATE(bits, name, builtin)                                               \
    HOOK uint##bits##_t __tsan_atomic##bits##_##name(volatile uint##bits##_t *at, \
                                                     uint##bits##_t value, int) { \
        return builtin(at, value, __ATOMIC_SEQ_CST);                              \
    }

#define COMPARE(bits, name)                                                                 \
    HOOK int __tsan_atomic##bits##_##name(volatile uint##bits##_t *at, uint##bits##_t *old, \
                                          uint##bits##_t value, int, int) {                 \
        return __atomic_compare_exchange_n(at, old, value, false, __ATOMIC_SEQ_CST,         \
                                           __ATOMIC_SEQ_CST);                               \
    }

#define LOAD(bits)                                                                           \
    HOOK uint##bits##_t __tsan_atomic##bits##_load(const volatile uint##bits##_t *at, int) { \
        return __atomic_load_n(at, __ATOMIC_SEQ_CST);                                        \
    }

#define CHANGES(bits)                                                                        \
    UPDATE(bits, exchange, __atomic_exchange_n)                                              \
    UPDATE(bits, fetch_add, __atomic_fetch_add)                                              \
    UPDATE(bits, fetch_sub, __atomic_fetch_sub)                                              \
    UPDATE(bits, fetch_and, __atomic_fetch_and)                                              \
    UPDATE(bits, fetch_or, __atomic_fetch_or)                                                \
    UPDATE(bits, fetch_xor, __atomic_fetch_xor)                                              \
    UPDATE(bits, fetch_nand, __atomic_fetch_nand)                                            \
    COMPARE(bits, compare_exchange_strong)                                                   \
    COMPARE(bits, compare_exchange_weak)                                                     \
    HOOK void __tsan_atomic##bits##_store(volatile uint##bits##_t *at, uint##bits##_t value, \
                                          int) {                                             \
        __atomic_store_n(at, value, __ATOMIC_SEQ_CST);                                       \
    }                                                                                        \
    HOOK uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(                          \
        volatile uint##bits##_t *at, uint##bits##_t old, uint##bits##_t value, int, int) {   \
        __tsan_atomic##bits##_compare_exchange_strong(at, &old, value, 0, 0);                \
        return old;                                                                          \
    }

// hooks.h has the load of 8 bits.
LOAD(16)
LOAD(32)
LOAD(64)
CHANGES(8)
CHANGES(16)
CHANGES(32)
CHANGES(64)

HOOK void __tsan_atomic_thread_fence(int) {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

HOOK void __tsan_atomic_signal_fence(int) {
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}
// NOLINTEND(bugprone-macro-parentheses, bugprone-reserved-identifier,
// readability-non-const-parameter)
