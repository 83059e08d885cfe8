/* The steps of a call of an Ascend C operator, and what they hand to each other. */
#ifndef AIV_KERNELS_ASCENDC_STATE_H
#define AIV_KERNELS_ASCENDC_STATE_H

#include "kernels/ascendc/folder.h"

/* The first bytes of a workspace are the system's. Kernels get the address after them. */
enum { ASCENDC_RESERVED_WORKSPACE = 16 << 20 };

typedef struct ascendc_operator {
    op_definition definition;
    ascendc_folder folder;
} ascendc_operator;

typedef struct ascendc_state {
    const host_value *attrs;
    size_t column;     /* of the OpDef's dtypes and formats */
    aiv_tensor *rooms; /* each output as it is allocated */
    uint64_t key;
    unsigned char *data; /* the tiling's */
    size_t data_size;
    const aiv_device_entry *entry;
    int64_t cores_per_block;
} ascendc_state;

static inline const ascendc_folder *ascendc_folder_of(const op_call *call) {
    return &((const ascendc_operator *)(const void *)call->op)->folder;
}

/* attrs.c */
aiv_status ascendc_resolve_attrs(op_call *call);

/* columns.c: picks the first column that suits the inputs, and the outputs that have a dtype. */
aiv_status ascendc_pick_column(op_call *call);
/* The SDK's number, or -1. */
int32_t ascendc_dtype_code(const host_bridge *bridge, aiv_dtype dtype);
aiv_status ascendc_set_dtype(op_call *call, op_tensor *output, int32_t code);

/* host_call.c */
host_call ascendc_host_call(const op_call *call);
/* Refuses the call with the outcome's message, and what the user's code logged. */
aiv_status ascendc_refuse_with_log(op_call *call, const host_outcome *outcome);

/* infer.c */
aiv_status ascendc_infer(op_call *call);

/* tile.c */
aiv_status ascendc_tile(op_call *call);

/* launch.c */
aiv_status ascendc_prepare(op_call *call, bool is_checked);
aiv_status ascendc_run(op_call *call, aiv_sim *sim, const aiv_options *options);

/* arguments.c: binds the tensors of a run, and adds one argument for each declaration. `outputs`
 * gets the GM of each of the call's outputs. Returns the end of the arguments. */
void **ascendc_bind_tensors(op_call *call, aiv_sim *sim, aiv_global *outputs, void **arguments);

#endif
