#include "vector_isa/core/fiber.h"

#include <string.h>
#include <sys/mman.h>

#if defined(__SANITIZE_ADDRESS__)
#define UNDER_ASAN 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define UNDER_ASAN 1
#endif
#endif

#ifdef UNDER_ASAN
#include <sanitizer/asan_interface.h>
#define LEAVING(saved, stack, bytes) __sanitizer_start_switch_fiber(saved, stack, bytes)
#define ARRIVED(saved, stack, bytes) __sanitizer_finish_switch_fiber(saved, stack, bytes)
#define FORGET_FRAMES(stack, bytes) __asan_unpoison_memory_region(stack, bytes)
#else
#define LEAVING(saved, stack, bytes) (void)(saved)
#define ARRIVED(saved, stack, bytes) (void)(saved)
#define FORGET_FRAMES(stack, bytes) (void)(stack)
#endif

/* Address space only. The guard is wide so that a large frame cannot step over it. */
enum { STACK_BYTES = 512 << 10, GUARD_BYTES = 8 << 20 };

static uint8_t *stack_of(const aiv_fiber *fiber) {
    return fiber->mapping + GUARD_BYTES;
}

bool aiv_fiber_create(aiv_fiber *fiber) {
    void *mapping = mmap(NULL, GUARD_BYTES + STACK_BYTES, PROT_NONE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    fiber->mapping = mapping == MAP_FAILED ? NULL : mapping;
    return fiber->mapping != NULL &&
           mprotect(stack_of(fiber), STACK_BYTES, PROT_READ | PROT_WRITE) == 0;
}

void aiv_fiber_destroy(aiv_fiber *fiber) {
    if (fiber->mapping != NULL) {
        FORGET_FRAMES(stack_of(fiber), STACK_BYTES);
        (void)munmap(fiber->mapping, GUARD_BYTES + STACK_BYTES);
    }
}

/* makecontext passes only ints, so the pointer travels in halves. */
static void start(uint32_t first_half, uint32_t second_half) {
    const uint32_t halves[2] = {first_half, second_half};
    void *pointer;
    memcpy(&pointer, halves, sizeof pointer);
    aiv_fiber *fiber = pointer;
    ARRIVED(NULL, &fiber->host_stack, &fiber->host_stack_bytes);
    fiber->entry(fiber->argument);
}

void aiv_fiber_prepare(aiv_fiber *fiber, void (*entry)(void *argument), void *argument) {
    fiber->entry = entry;
    fiber->argument = argument;
    FORGET_FRAMES(stack_of(fiber), STACK_BYTES);
    (void)getcontext(&fiber->own);
    fiber->own.uc_stack = (stack_t){.ss_sp = stack_of(fiber), .ss_size = STACK_BYTES};
    fiber->own.uc_link = NULL;
    const void *pointer = fiber;
    uint32_t halves[2] = {0, 0};
    memcpy(halves, &pointer, sizeof pointer);
    makecontext(&fiber->own, (void (*)(void))start, 2, halves[0], halves[1]);
}

/* Not swapcontext, about which ASan prints a warning even when it has been told of the stacks. */
static void switch_to(ucontext_t *from, const ucontext_t *to) {
    volatile bool came_back = false;
    (void)getcontext(from);
    if (!came_back) {
        came_back = true;
        (void)setcontext(to);
    }
}

void aiv_fiber_resume(aiv_fiber *fiber) {
    void *saved = NULL;
    LEAVING(&saved, stack_of(fiber), STACK_BYTES);
    switch_to(&fiber->host, &fiber->own);
    ARRIVED(saved, NULL, NULL);
}

void aiv_fiber_yield(aiv_fiber *fiber) {
    void *saved = NULL;
    LEAVING(&saved, fiber->host_stack, fiber->host_stack_bytes);
    switch_to(&fiber->own, &fiber->host);
    ARRIVED(saved, &fiber->host_stack, &fiber->host_stack_bytes);
}

void aiv_fiber_exit(aiv_fiber *fiber) {
    LEAVING(NULL, fiber->host_stack, fiber->host_stack_bytes);
    (void)setcontext(&fiber->host);
    __builtin_unreachable();
}

bool aiv_fiber_guard_holds(const aiv_fiber *fiber, const void *address) {
    return (uintptr_t)address - (uintptr_t)fiber->mapping < GUARD_BYTES;
}

/* ASan must keep these frames on the real stack, where they can be copied. */
#define MOVES_STACK __attribute__((noinline, no_sanitize("address")))

MOVES_STACK static bool copy_out(aiv_stack_copy *copy, const uint8_t *top) {
    const uint8_t *bottom = __builtin_frame_address(0);
    copy->bytes.count = (size_t)(top - bottom);
    if (!AIV_RESERVE(&copy->bytes, copy->bytes.count)) {
        return false;
    }
    FORGET_FRAMES(bottom, copy->bytes.count);
    memcpy(copy->bytes.items, bottom, copy->bytes.count);
    return true;
}

MOVES_STACK aiv_stack_status aiv_stack_save(aiv_stack_copy *copy, void *top) {
    if (_setjmp(copy->registers) != 0) {
        return AIV_STACK_RESTORED;
    }
    return copy_out(copy, top) ? AIV_STACK_SAVED : AIV_STACK_NO_MEMORY;
}

MOVES_STACK static _Noreturn void copy_in(aiv_stack_copy *copy, uint8_t *top) {
    FORGET_FRAMES(top - copy->bytes.count, copy->bytes.count);
    memcpy(top - copy->bytes.count, copy->bytes.items, copy->bytes.count);
    _longjmp(copy->registers, 1);
}

MOVES_STACK void aiv_stack_restore(aiv_stack_copy *copy, void *top) {
    /* This puts the next frame below the bytes that come back. */
    void *room = __builtin_alloca(copy->bytes.count);
    __asm__ volatile("" : : "r"(room) : "memory");
    copy_in(copy, top);
}
