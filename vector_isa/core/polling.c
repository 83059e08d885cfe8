#include "vector_isa/core/polling.h"

#include <link.h>
#include <stdlib.h>
#include <string.h>

/* Reads of one address in a row. Kernels often read one scalar again for each element. */
enum { COPIES_OF_A_POLL = 1 << 10, SCALAR_READS_OF_A_POLL = 1 << 22 };

/* Ascend C keeps a core's variables in the thread-local block of the kernel's module. */
typedef struct core_variables {
    uintptr_t code;
    void *block;
    size_t bytes;
} core_variables;

static int find_variables(struct dl_phdr_info *object, size_t size, void *context) {
    (void)size;
    core_variables *found = context;
    bool has_code = false;
    size_t bytes = 0;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        const uintptr_t offset = found->code - object->dlpi_addr - segment->p_vaddr;
        has_code = has_code || (segment->p_type == PT_LOAD && offset < segment->p_memsz);
        bytes = segment->p_type == PT_TLS ? segment->p_memsz : bytes;
    }
    if (has_code && object->dlpi_tls_data != NULL) {
        found->block = object->dlpi_tls_data;
        found->bytes = bytes;
    }
    return has_code;
}

static void let_others_run(aiv_core *core) {
    core_variables variables = {.code = (uintptr_t)aiv_where_address(core->where)};
    if (variables.code != 0) {
        (void)dl_iterate_phdr(find_variables, &variables);
    }
    /* On the stack, since a run that fails never resumes the core. */
    uint8_t saved[variables.bytes + 1];
    if (variables.block != NULL) {
        memcpy(saved, variables.block, variables.bytes);
    }
    aiv_core_suspend(core, AIV_POLLING);
    if (variables.block != NULL) {
        memcpy(variables.block, saved, variables.bytes);
    }
    aiv_declare_sync(core, (aiv_sync){.kind = AIV_RESUMED});
}

bool aiv_is_poll(const aiv_sim *sim, aiv_where where, const aiv_gm *gm) {
    for (int32_t i = 0; i < atomic_load(&sim->polls.count); i++) {
        if (sim->polls.items[i].where == where && sim->polls.items[i].gm == gm) {
            return true;
        }
    }
    return false;
}

/* Only the core whose turn it is comes here, so no two add at once. */
static void add_poll(aiv_core *core, const aiv_gm *gm) {
    aiv_sim *sim = core->sim;
    const int32_t count = atomic_load(&sim->polls.count);
    if (sim->launch->cores > sim->options.device->cores) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_SYNC_ALL_MISMATCH,
                             .buffer = gm->name,
                             .fix = "launch no more blocks than the chip has cores"},
                  "core %d polls '%s' for other blocks, but only %" PRId64 " of the %" PRId64
                  " run at a time; the device may hang",
                  core->block->index, gm->name, sim->options.device->cores, sim->launch->cores);
    }
    if (count == AIV_MAX_POLLS) {
        aiv_core_refuse(core, "%s: aivsim runs no more than %d loops that poll GM in one launch",
                        aiv_where_brief(core->where), AIV_MAX_POLLS);
    }
    sim->polls.items[count] = (aiv_poll){core->where, gm};
    atomic_store(&sim->polls.count, count + 1);
    sim->has_polled = true;
    aiv_report(core,
               (aiv_note){.kind = AIV_CORE_RACE,
                          .is_warning = true,
                          .buffer = gm->name,
                          .fix = "use aiv_sync_all, whose order the checker can follow"},
               "core %d polls '%s' for other cores. The loop is taken as a barrier between all "
               "cores, so a race across it is not found",
               core->block->index, gm->name);
}

void aiv_watch_for_polling(aiv_core *core, const aiv_operand *operand, aiv_direction direction) {
    const aiv_gm *gm = operand->gm;
    if (direction != AIV_READ || gm->role == AIV_GM_CONSTANT || core->simt.is_running ||
        core->sim->launch->cores == 1) {
        core->last_gm_read = NULL;
        return;
    }
    const uint8_t *address = aiv_memory_of(core, operand);
    const bool is_copy = operand->bytes.hull.end - operand->address > 8;
    const int64_t most = is_copy ? COPIES_OF_A_POLL : SCALAR_READS_OF_A_POLL;
    core->rereads = address == core->last_gm_read ? core->rereads + 1 : 1;
    core->last_gm_read = address;
    if (core->rereads == most / 2) {
        aiv_await_atomic_turn(core); /* it may wait only for lower cores, which can finish first */
    }
    if (core->rereads == most && !aiv_is_poll(core->sim, core->where, gm)) {
        add_poll(core, gm);
    }
    if (aiv_is_poll(core->sim, core->where, gm)) {
        let_others_run(core);
    }
}
