/* The calls that copy and fill memory, and the undefined bytes that they move. */
#include "runtime/allocations.h"
#include "runtime/host_call.h"
#include "vector_isa/support/bitmap.h"

#include <string.h>

/* The bytes that a call reads or writes. */
typedef struct extent {
    allocation *memory; /* NULL on the host */
    int64_t begin, end;
} extent;

static bool locate(host_call *call, const char *what, const void *address, size_t bytes,
                   extent *found) {
    allocation *memory = allocation_at(call->p->sim, address);
    *found = (extent){memory, 0, 0};
    if (memory == NULL) {
        return address != NULL ||
               call_reject_argument(call, CALL_TEXT(call, "%s is null", what), "allocate it first");
    }
    if (memory->is_freed) {
        return call_reject(call, allocation_used_after_free(call_result(call), what, memory));
    }
    found->begin = (const uint8_t *)address - memory->kept.data;
    found->end = found->begin + (int64_t)(bytes < INT64_MAX / 2 ? bytes : INT64_MAX / 2);
    return (found->begin >= 0 && found->end <= memory->kept.bytes) ||
           call_reject(call,
                       (aiv_finding){.kind = "gm_overrun",
                                     .other = memory->made_at,
                                     .buffer = memory->name,
                                     .begin = found->begin,
                                     .end = found->end,
                                     .message = CALL_TEXT(
                                         call, "%s spans bytes %jd to %jd of '%s', which has %jd",
                                         what, (intmax_t)found->begin, (intmax_t)found->end,
                                         memory->name, (intmax_t)memory->kept.bytes),
                                     .fix = "allocate more, or reduce the count"});
}

static bool locate_destination(host_call *call, void *to, size_t room, size_t bytes,
                               extent *found) {
    return locate(call, "the destination", to, bytes, found) &&
           (bytes <= room ||
            call_reject_argument(
                call, CALL_TEXT(call, "the count is %zu, but destMax is %zu", bytes, room),
                "pass the size of the destination as the second argument"));
}

typedef struct undefined_run {
    int64_t begin, end;
    bool is_tainted;
} undefined_run;

/* Moves to the next run of undefined bytes that are alike. Start with `end` at the first byte. */
static bool next_undefined(extent in, undefined_run *run) {
    const aiv_kept_memory *kept = &in.memory->kept;
    run->begin = aiv_bitmap_find(kept->defined, run->end, in.end, false);
    if (run->begin == in.end) {
        return false;
    }
    run->is_tainted =
        aiv_bitmap_find(kept->tainted, run->begin, run->begin + 1, true) == run->begin;
    run->end =
        aiv_bitmap_find(kept->tainted, run->begin,
                        aiv_bitmap_find(kept->defined, run->begin, in.end, true), !run->is_tainted);
    return true;
}

static void report_undefined(host_call *call, allocation *memory, undefined_run run) {
    case_result *result = call_result(call);
    aiv_finding finding = {.buffer = memory->name, .begin = run.begin, .end = run.end};
    if (run.is_tainted) {
        finding.kind = "undefined_data";
        finding.severity = AIV_ERROR;
        finding.message = "the host receives undefined data that a kernel wrote";
        finding.fix = "give the kernel defined data, or copy only the valid bytes";
    } else {
        finding.kind = "unwritten_output";
        finding.other = memory->made_at;
        finding.message = "the host receives bytes that were never written; they read as 0xFF";
        finding.fix = "check the last tile and the last core, or copy only the valid bytes";
    }
    if (run.is_tainted && memory->undefined_writes != NULL) {
        AIV_EACH(const result_finding, cause, memory->undefined_writes->findings) {
            *AIV_LIST_ADD(&result->arena, result->findings) = *cause;
        }
    }
    program_add_finding(result, finding);
}

static void follow_to_host(host_call *call, extent from) {
    bool is_reported[2] = {false, false};
    for (undefined_run run = {.end = from.begin}; next_undefined(from, &run);) {
        if (!is_reported[run.is_tainted]) {
            is_reported[run.is_tainted] = true;
            report_undefined(call, from.memory, run);
        }
    }
}

static void follow_copy(host_call *call, extent to, extent from) {
    AIV_LIST(undefined_run) runs = {0};
    aiv_arena arena = {0};
    if (to.memory == NULL || to.memory->is_shared) {
        if (from.memory != NULL) {
            follow_to_host(call, from);
        }
        return;
    }
    /* The two may overlap, so the runs are listed first. */
    for (undefined_run run = {.end = from.begin}; from.memory && next_undefined(from, &run);) {
        *AIV_LIST_ADD(&arena, runs) = run;
    }
    const int64_t shift = to.begin - from.begin;
    aiv_bitmap_fill(to.memory->kept.defined, to.begin, to.end, true);
    AIV_EACH(const undefined_run, run, runs) {
        aiv_bitmap_fill(to.memory->kept.defined, run->begin + shift, run->end + shift, false);
        aiv_bitmap_fill(to.memory->kept.tainted, run->begin + shift, run->end + shift,
                        run->is_tainted);
    }
    aiv_arena_clear(&arena);
}

static aclError copy(host_call call, void *to, size_t room, const void *from, size_t bytes) {
    extent target;
    extent source;
    if (bytes > 0 && locate_destination(&call, to, room, bytes, &target) &&
        locate(&call, "the source", from, bytes, &source)) {
        allocation_set_open(target.memory, true);
        allocation_set_open(source.memory, true);
        memmove(to, from, bytes);
        allocation_set_open(target.memory, false);
        allocation_set_open(source.memory, false);
        if (!call.p->request.no_check) {
            follow_copy(&call, target, source);
        }
    }
    return call_end(&call);
}

static aclError fill(host_call call, void *to, size_t room, int32_t byte, size_t bytes) {
    extent target;
    if (bytes > 0 && locate_destination(&call, to, room, bytes, &target)) {
        allocation_set_open(target.memory, true);
        memset(to, byte, bytes);
        allocation_set_open(target.memory, false);
        follow_copy(&call, target, (extent){0});
    }
    return call_end(&call);
}

/* As on the device, the addresses decide the direction, whatever `kind` says. */
aclError aclrtMemcpy(void *to, size_t room, const void *from, size_t bytes, aclrtMemcpyKind kind) {
    (void)kind;
    return copy(call_begin("aclrtMemcpy", PROGRAM_CALLER), to, room, from, bytes);
}

aclError aclrtMemcpyAsync(void *to, size_t room, const void *from, size_t bytes,
                          aclrtMemcpyKind kind, aclrtStream stream) {
    (void)kind;
    (void)stream;
    return copy(call_begin("aclrtMemcpyAsync", PROGRAM_CALLER), to, room, from, bytes);
}

aclError aclrtMemset(void *to, size_t room, int32_t byte, size_t bytes) {
    return fill(call_begin("aclrtMemset", PROGRAM_CALLER), to, room, byte, bytes);
}

aclError aclrtMemsetAsync(void *to, size_t room, int32_t byte, size_t bytes, aclrtStream stream) {
    (void)stream;
    return fill(call_begin("aclrtMemsetAsync", PROGRAM_CALLER), to, room, byte, bytes);
}
