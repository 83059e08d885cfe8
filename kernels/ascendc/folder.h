/* A built Ascend C folder behind the engine's interface. */
#ifndef AIV_KERNELS_ASCENDC_FOLDER_H
#define AIV_KERNELS_ASCENDC_FOLDER_H

#include "ascendc/device/module.h"
#include "kernels/call/op.h"
#include "tiling/ascendc/bridge.h"

/* What a kernel is compiled for. */
typedef struct ascendc_variant {
    const host_argument *inputs, *outputs; /* one for each declaration */
    uint64_t key;
    bool is_checked;
} ascendc_variant;

typedef struct ascendc_kernel {
    const aiv_device_module *module;
    int64_t cores_per_block; /* vector cores, by the kernel's type */
    bool lacks_key;
} ascendc_kernel;

/* A folder's loaded host half, and how to get the rest of it. */
typedef struct ascendc_folder {
    const host_bridge *bridge;
    const host_op_def *def;
    const char *chip;
    bool auto_sync;
    bool verbose; /* a refusal shows the debug lines of the log too */
    void *builder;
    /* Compiles and loads a kernel. False, with the call's message set, if that fails. */
    bool (*load_kernel)(void *builder, op_call *call, const ascendc_variant *variant,
                        ascendc_kernel *kernel);
    /* The plain struct that the tiling filled. NULL, with the call's message set, if unknown. */
    const host_struct *(*find_struct)(void *builder, op_call *call, const host_tiling *tiling);
} ascendc_folder;

/* As an OpDef names it. */
const char *ascendc_chip_name(const aiv_device *device);

const op_definition *ascendc_define(op_pool pool, const ascendc_folder *folder);

#endif
