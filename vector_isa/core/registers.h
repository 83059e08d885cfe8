/* The special registers of a core, which one instruction sets for a later one. */
#ifndef AIV_CORE_REGISTERS_H
#define AIV_CORE_REGISTERS_H

#include "aivsim/convert.h"
#include "aivsim/nd_dma.h"

#define AIV_CTRL_AT_START \
    (UINT64_C(1) << AIV_CTRL_KEEPS_INFINITY | UINT64_C(1) << AIV_CTRL_IS_GLOBAL)

enum { AIV_HALF_ONE = 0x3C00, AIV_CMP_MASK_BYTES = 16 };

/* What a reduction leaves behind. */
typedef struct aiv_kept_result {
    aiv_where made_at; /* NULL before the first */
    aiv_dtype dtype;
    bool is_defined;
    uint64_t bits;
    int64_t index;
} aiv_kept_result;

typedef struct aiv_registers {
    uint64_t ctrl, deq_scale;
    int64_t first_serial; /* the core's, when the kernel started */
    aiv_view deq_table;
    uint8_t cmp_mask[AIV_CMP_MASK_BYTES], cmp_mask_defined[AIV_CMP_MASK_BYTES]; /* bit for bit */
    aiv_kept_result sum, extreme;
    int64_t merged[4]; /* the records that MrgSort took from each list */
    bool has_pad_value;
    uint64_t pad_value;
    bool has_loops[2]; /* by aiv_copy_direction */
    aiv_loop_mode_params loops[2];
    int64_t filled_at, filled_bytes; /* the UB that InitOutput last used */
} aiv_registers;

static inline bool aiv_ctrl_bit(const aiv_registers *registers, int bit) {
    return (registers->ctrl >> bit & 1) != 0;
}

#endif
