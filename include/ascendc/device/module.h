/* What a compiled Ascend C kernel exports. This header is C: the program that loads the kernel
 * includes it too. */
#ifndef AIVSIM_ASCENDC_MODULE_H
#define AIVSIM_ASCENDC_MODULE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The name of the exported aiv_device_module. */
#define AIV_DEVICE_MODULE_SYMBOL "aiv_ascendc_device_module"

/* One launch, the same for every core. */
typedef struct aiv_device_call {
    void *const *arguments; /* the entry's GM_ADDR arguments; NULL for an absent tensor */
    uint64_t tiling_key;
    void *user_workspace;    /* GetUserWorkspace */
    void *system_workspace;  /* GetSysWorkSpacePtr */
    int64_t cores_per_block; /* 2 for KERNEL_TYPE_MIX_AIC_1_2; 0 counts as 1 */
} aiv_device_call;

typedef struct aiv_device_entry {
    bool has_key; /* if not, it serves every tiling key */
    uint64_t key;
    size_t argument_count; /* how many of `arguments` it reads */
    /* Call it on each core, from an aiv_kernel. It gives the core fresh per-core variables. */
    void (*run)(const aiv_device_call *call);
} aiv_device_entry;

typedef struct aiv_device_module {
    const aiv_device_entry *entries;
    size_t entry_count;
} aiv_device_module;

/* NULL if the module has no entry for the key. */
static inline const aiv_device_entry *aiv_device_entry_for(const aiv_device_module *compiled,
                                                           uint64_t key) {
    for (size_t i = 0; i < compiled->entry_count; i++) {
        if (!compiled->entries[i].has_key || compiled->entries[i].key == key) {
            return &compiled->entries[i];
        }
    }
    return NULL;
}

#endif
