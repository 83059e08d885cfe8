/* The calls that allocate and free memory. */
#include "runtime/allocations.h"
#include "runtime/host_call.h"

#include <stdlib.h>

static void *allocate(host_call *call, size_t bytes, bool is_shared) {
    const allocation *memory = allocation_make(call->p, bytes, is_shared, call->caller);
    if (memory == NULL) {
        call->error = program_set_error(call->p, ACL_ERROR_BAD_ALLOC, "out of device memory");
        result_warn(call_result(call),
                    "there is no room for %zu bytes: the limits are 2048 allocations of under 8 "
                    "GiB, in 32 TiB of addresses (see ulimit -v)",
                    bytes);
    }
    return memory != NULL ? memory->kept.data : NULL;
}

static aclError release(host_call call, void *address) {
    allocation *memory = allocation_at(call.p->sim, address);
    if (memory != NULL && memory->is_freed) {
        (void)call_reject(&call,
                          allocation_used_after_free(call_result(&call), "the argument", memory));
    } else if (memory != NULL && memory->kept.data == address) {
        allocation_free(memory, call.caller);
    } else if (address != NULL) {
        (void)call_reject_argument(&call, "the argument is not the start of device memory",
                                   "pass the pointer that the allocation gave");
    }
    return call_end(&call);
}

aclError aclrtMalloc(void **memory, size_t bytes, aclrtMemMallocPolicy policy) {
    (void)policy;
    host_call call = call_begin("aclrtMalloc", PROGRAM_CALLER);
    if (memory == NULL || bytes == 0) {
        call.error = program_set_error(call.p, ACL_ERROR_INVALID_PARAM,
                                       "aclrtMalloc needs a pointer, and a size above 0");
    } else {
        *memory = allocate(&call, bytes, false);
    }
    return call_end(&call);
}

aclError aclrtFree(void *memory) {
    return release(call_begin("aclrtFree", PROGRAM_CALLER), memory);
}

void *aiv_program_malloc_shared(size_t bytes) {
    host_call call = call_begin("GmAlloc", PROGRAM_CALLER);
    void *memory = allocate(&call, bytes, true);
    (void)call_end(&call);
    return memory;
}

void aiv_program_free_shared(void *memory) {
    (void)release(call_begin("GmFree", PROGRAM_CALLER), memory);
}

aclError aclrtMallocHost(void **memory, size_t bytes) {
    enum { ALIGNMENT = 64 };
    if (memory == NULL || bytes == 0) {
        return ACL_ERROR_INVALID_PARAM;
    }
    return posix_memalign(memory, ALIGNMENT, bytes) == 0 ? ACL_SUCCESS : ACL_ERROR_BAD_ALLOC;
}

aclError aclrtFreeHost(void *memory) {
    host_call call = call_begin("aclrtFreeHost", PROGRAM_CALLER);
    if (allocation_at(call.p->sim, memory) != NULL) {
        (void)call_reject_argument(&call, "the argument is device memory", "call aclrtFree");
    } else {
        free(memory);
    }
    return call_end(&call);
}
