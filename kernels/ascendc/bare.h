/* One launch of a kernel that has no host code, behind the engine's interface. */
#ifndef AIV_KERNELS_ASCENDC_BARE_H
#define AIV_KERNELS_ASCENDC_BARE_H

#include "ascendc/device/module.h"
#include "kernels/call/op.h"

/* All zeros is a null pointer. */
typedef struct bare_argument {
    const char *tensor; /* the name of an input or an output */
    void *bytes;        /* of a value */
    bool is_writable;   /* though it is only an input */
    bool is_workspace;
    int64_t workspace_bytes;
} bare_argument;

typedef struct bare_launch {
    const char *name;
    const op_param *inputs, *outputs;
    const aiv_device_entry *entry;
    const bare_argument *arguments;
    size_t argument_count;
    int64_t blocks, cores_per_block, ub_bytes;
    bool auto_sync;
} bare_launch;

/* The caller gives each output its shape and dtype. */
const op_definition *ascendc_define_bare(op_pool pool, const bare_launch *launch);

#endif
