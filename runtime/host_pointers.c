#include "runtime/host_pointers.h"

#include "runtime/allocations.h"

#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

aiv_finding host_pointer_finding(case_result *result, const char *what) {
    return (aiv_finding){
        .kind = "host_pointer",
        .severity = AIV_ERROR,
        .message = aiv_arena_printf(&result->arena,
                                    "%s points to host memory, which a kernel cannot use", what),
        .fix = "copy the data to memory from aclrtMalloc, or pass it by value"};
}

static bool is_mapped(char *address) {
    unsigned char is_resident;
    return address != NULL &&
           mincore(address - (uintptr_t)address % (uintptr_t)getpagesize(), 1, &is_resident) == 0;
}

/* The kernel reads its arguments there, and a struct's padding may hold one of their addresses. */
static bool is_on_this_stack(const void *address) {
    static _Thread_local void *low;
    static _Thread_local size_t bytes;
    pthread_attr_t attributes;
    if (low == NULL && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        (void)pthread_attr_getstack(&attributes, &low, &bytes);
        (void)pthread_attr_destroy(&attributes);
    }
    return low == NULL || (uintptr_t)address - (uintptr_t)low < bytes;
}

void host_pointers_find(host_pointers *found, aiv_sim *sim, const aiv_program_struct *structs,
                        size_t count) {
    aiv_host_watch *watch = &found->watch;
    for (size_t i = 0; structs != NULL && i < count; i++) {
        const aiv_program_struct *argument = &structs[i];
        for (size_t at = 0; at < argument->bytes && watch->count < AIV_MOST_WATCHED;
             at += sizeof(char *)) {
            char *word;
            memcpy(&word, (const char *)argument->data + at, sizeof word);
            if (allocation_at(sim, word) == NULL && is_mapped(word) && !is_on_this_stack(word)) {
                found->arguments[watch->count] = i;
                watch->addresses[watch->count++] = word;
            }
        }
    }
}

void host_pointers_report(const host_pointers *found, case_result *result) {
    for (int32_t i = 0; i < found->watch.count; i++) {
        if (found->watch.is_used[i]) {
            const char *what = aiv_arena_printf(&result->arena, "a member of argument %zu",
                                                found->arguments[i] + 1);
            program_add_finding(result, host_pointer_finding(result, what));
        }
    }
}
