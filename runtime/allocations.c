#include "runtime/allocations.h"

#include "aivsim/address.h"
#include "vector_isa/core/run.h"
#include "vector_isa/support/bitmap.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static allocation table[AIV_SLOT_COUNT]; /* by the slot in the window */
static int64_t made_count, freed_count;

allocation *allocation_at(const aiv_sim *sim, const void *address) {
    const aiv_slot *slot = aiv_slot_at(&sim->window, address);
    return slot != NULL && slot->start != NULL ? &table[slot - sim->window.slots] : NULL;
}

allocation *allocation_after(allocation *memory) {
    for (memory = memory != NULL ? memory + 1 : table; memory < table + AIV_SLOT_COUNT; memory++) {
        if (memory->kept.data != NULL && !memory->is_freed) {
            return memory;
        }
    }
    return NULL;
}

static size_t into_page(const allocation *memory) {
    return (uintptr_t)memory->kept.data % (size_t)sysconf(_SC_PAGESIZE);
}

static void protect(const allocation *memory, int access) {
    (void)mprotect(memory->kept.data - into_page(memory),
                   into_page(memory) + (size_t)memory->kept.bytes, access);
}

void allocation_set_open(const allocation *memory, bool is_open) {
    if (memory != NULL && !memory->is_shared) {
        protect(memory, is_open ? PROT_READ | PROT_WRITE : PROT_NONE);
    }
}

static bool release_oldest(aiv_sim *sim) {
    allocation *oldest = NULL;
    for (allocation *memory = table; memory < table + AIV_SLOT_COUNT; memory++) {
        if (memory->is_freed && (oldest == NULL || memory->freed_as < oldest->freed_as)) {
            oldest = memory;
        }
    }
    if (oldest != NULL) {
        aiv_sim_free(sim, oldest->kept.data);
        *oldest = (allocation){0};
    }
    return oldest != NULL;
}

static void name_after_line(allocation *memory) {
    const char *file = memory->made_at.file;
    const char *base = strrchr(file, '/') != NULL ? strrchr(file, '/') + 1 : file;
    (void)snprintf(memory->name, sizeof memory->name,
                   file[0] != '\0' ? "allocation %jd (%.50s:%d)" : "allocation %jd",
                   (intmax_t)++made_count, base, (int)memory->made_at.line);
}

allocation *allocation_make(program *p, size_t bytes, bool is_shared, const void *caller) {
    uint8_t *data = aiv_sim_malloc(p->sim, (int64_t)bytes);
    if (data == NULL && release_oldest(p->sim)) {
        data = aiv_sim_malloc(p->sim, (int64_t)bytes);
    }
    if (data == NULL) {
        return NULL;
    }
    const size_t words = aiv_bitmap_words((int64_t)bytes);
    uint64_t *bitmaps = calloc(2 * words, sizeof *bitmaps);
    if (bitmaps == NULL) {
        aiv_sim_free(p->sim, data);
        return NULL;
    }
    allocation *memory = allocation_at(p->sim, data);
    *memory = (allocation){.kept = {data, (int64_t)bytes, bitmaps, bitmaps + words},
                           .is_shared = is_shared,
                           .made_at = program_line_of(caller)};
    name_after_line(memory);
    if (is_shared) {
        aiv_bitmap_fill(bitmaps, 0, (int64_t)bytes, true);
    } else {
        memset(data, AIV_POISON, bytes);
    }
    allocation_set_open(memory, false);
    return memory;
}

void allocation_free(allocation *memory, const void *caller) {
    protect(memory, PROT_NONE);
    (void)madvise(memory->kept.data - into_page(memory),
                  into_page(memory) + (size_t)memory->kept.bytes, MADV_DONTNEED);
    free(memory->kept.defined);
    result_free(memory->undefined_writes);
    memory->kept.defined = memory->kept.tainted = NULL;
    memory->undefined_writes = NULL;
    memory->is_freed = true;
    memory->freed_as = ++freed_count;
    memory->freed_at = program_line_of(caller);
}

aiv_finding allocation_used_after_free(case_result *result, const char *what,
                                       const allocation *memory) {
    return (aiv_finding){.kind = "use_after_free",
                         .severity = AIV_ERROR,
                         .other = memory->freed_at,
                         .buffer = memory->name,
                         .message = aiv_arena_printf(&result->arena,
                                                     "%s points into '%s', which has been freed",
                                                     what, memory->name),
                         .fix = "free the memory once, after its last use"};
}
