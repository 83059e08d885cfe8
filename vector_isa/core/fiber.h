/* A stack of its own for each simulated core, so that it can stop in mid-kernel. */
#ifndef AIV_CORE_FIBER_H
#define AIV_CORE_FIBER_H

#include "vector_isa/support/array.h"

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <ucontext.h>

typedef struct aiv_fiber {
    uint8_t *mapping; /* the guard, then the stack */
    void (*entry)(void *argument);
    void *argument;
    const void *host_stack; /* for ASan */
    size_t host_stack_bytes;
    ucontext_t own, host;
} aiv_fiber;

bool aiv_fiber_create(aiv_fiber *fiber);
void aiv_fiber_destroy(aiv_fiber *fiber);

/* The next resume calls `entry`, which must end in aiv_fiber_exit. */
void aiv_fiber_prepare(aiv_fiber *fiber, void (*entry)(void *argument), void *argument);

/* From the host thread: runs the fiber until it yields or exits. */
void aiv_fiber_resume(aiv_fiber *fiber);

/* From the fiber. */
void aiv_fiber_yield(aiv_fiber *fiber);
_Noreturn void aiv_fiber_exit(aiv_fiber *fiber);

bool aiv_fiber_guard_holds(const aiv_fiber *fiber, const void *address);

/* The lower end of a stack, put aside so that other code can run at the same addresses. That is
 * far cheaper than a fiber for each of thousands of SIMT threads. Start from zeros. */
typedef struct aiv_stack_copy {
    aiv_bytes bytes;
    jmp_buf registers;
} aiv_stack_copy;

typedef enum aiv_stack_status {
    AIV_STACK_SAVED,
    AIV_STACK_RESTORED,
    AIV_STACK_NO_MEMORY
} aiv_stack_status;

/* Copies the stack below `top`, and returns again at each aiv_stack_restore. */
aiv_stack_status aiv_stack_save(aiv_stack_copy *copy, void *top);
_Noreturn void aiv_stack_restore(aiv_stack_copy *copy, void *top);

#endif
