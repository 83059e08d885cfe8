// Sends a kernel's own loads and stores to the checker.
//
// A checked build compiles with -fsanitize=thread, and links these in place of that sanitizer's
// runtime. It also links with --wrap for memcpy, memmove and memset, which are not instrumented.
#ifndef AIVSIM_ASCENDC_HOOKS_H
#define AIVSIM_ASCENDC_HOOKS_H

#include "aivsim/simt.h"
#include "ascendc/device/call.h"

#if defined(__SANITIZE_THREAD__)
#define AIVSIM_WATCHED_BUILD 1
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define AIVSIM_WATCHED_BUILD 1
#endif
#endif

#ifdef AIVSIM_WATCHED_BUILD

#define AIVSIM_HOOK \
    extern "C" __attribute__((visibility("hidden"), used, noinline)) AIVSIM_UNWATCHED

#define AIVSIM_SIZED_HOOK(name, bytes, alignment, is_write)            \
    AIVSIM_HOOK void name(void *address) {                             \
        if (reinterpret_cast<uintptr_t>(address) % (alignment) != 0) { \
            aiv_simt_misaligned(address, alignment);                   \
        }                                                              \
        aiv_raw_access(address, bytes, is_write);                      \
    }
#define AIVSIM_SIZED_HOOKS(prefix, bytes, alignment)                \
    AIVSIM_SIZED_HOOK(prefix##read##bytes, bytes, alignment, false) \
    AIVSIM_SIZED_HOOK(prefix##write##bytes, bytes, alignment, true)

AIVSIM_SIZED_HOOKS(__tsan_, 1, 1)
AIVSIM_SIZED_HOOKS(__tsan_, 2, 2)
AIVSIM_SIZED_HOOKS(__tsan_, 4, 4)
AIVSIM_SIZED_HOOKS(__tsan_, 8, 8)
AIVSIM_SIZED_HOOKS(__tsan_, 16, 8)
AIVSIM_SIZED_HOOKS(__tsan_unaligned_, 2, 1)
AIVSIM_SIZED_HOOKS(__tsan_unaligned_, 4, 1)
AIVSIM_SIZED_HOOKS(__tsan_unaligned_, 8, 1)
AIVSIM_SIZED_HOOKS(__tsan_unaligned_, 16, 1)

AIVSIM_HOOK void __tsan_read_range(void *address, intptr_t bytes) {
    aiv_raw_access(address, static_cast<size_t>(bytes), false);
}

AIVSIM_HOOK void __tsan_write_range(void *address, intptr_t bytes) {
    aiv_raw_access(address, static_cast<size_t>(bytes), true);
}

// None of these touches GM or UB.
AIVSIM_HOOK void __tsan_init() {}
AIVSIM_HOOK void __tsan_func_entry(void *) {}
AIVSIM_HOOK void __tsan_func_exit(void *) {}
AIVSIM_HOOK void __tsan_vptr_read(void *) {}
AIVSIM_HOOK void __tsan_vptr_update(void *, void *) {}
AIVSIM_HOOK void __tsan_ignore_thread_begin() {}
AIVSIM_HOOK void __tsan_ignore_thread_end() {}

// The guard of a static variable is the only atomic in device code.
AIVSIM_HOOK unsigned char __tsan_atomic8_load(const volatile void *address, int) {
    const unsigned char value = *static_cast<const volatile unsigned char *>(address);
#if defined(__aarch64__)
    __asm__ volatile("dmb ishld" ::: "memory");
#endif
    return value;
}

extern "C" void *__real_memmove(void *, const void *, size_t);
extern "C" void *__real_memset(void *, int, size_t);

// The linker also wraps the calls in a shared library that names no version of memcpy, as one built
// with ASan does. It then refuses a hidden wrapper.
#define AIVSIM_WRAPPER \
    extern "C" __attribute__((visibility("protected"), used, noinline)) AIVSIM_UNWATCHED

// Each hook calls aiv_raw_access itself, which finds the kernel's call one frame up.
#define AIVSIM_MOVE_HOOK(name)                                            \
    AIVSIM_WRAPPER void *name(void *to, const void *from, size_t bytes) { \
        aiv_raw_access(from, bytes, false);                               \
        aiv_raw_access(to, bytes, true);                                  \
        return __real_memmove(to, from, bytes);                           \
    }
// NOLINTBEGIN(bugprone-macro-parentheses): it is a definition
#define AIVSIM_FILL_HOOK(name)                                    \
    AIVSIM_WRAPPER void *name(void *to, int byte, size_t bytes) { \
        aiv_raw_access(to, bytes, true);                          \
        return __real_memset(to, byte, bytes);                    \
    }

// NOLINTEND(bugprone-macro-parentheses)
AIVSIM_MOVE_HOOK(__wrap_memmove)
AIVSIM_MOVE_HOOK(__wrap_memcpy)
AIVSIM_FILL_HOOK(__wrap_memset)

// Newer versions of clang call these.
AIVSIM_MOVE_HOOK(__tsan_memcpy)
AIVSIM_MOVE_HOOK(__tsan_memmove)
AIVSIM_FILL_HOOK(__tsan_memset)

#endif

#endif
