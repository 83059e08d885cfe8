/* How the generations of the vector core differ. No other file asks which one it runs on. */
#ifndef AIV_CHIP_CHIP_H
#define AIV_CHIP_CHIP_H

#include "aivsim/scalar_forms.h"
#include "vector_isa/lanes/lanes.h"

/* A bit per aiv_dtype. */
typedef uint32_t aiv_dtype_set;

enum {
    AIV_F32 = 1 << AIV_FLOAT32,
    AIV_F16 = 1 << AIV_FLOAT16,
    AIV_BF16 = 1 << AIV_BFLOAT16,
    AIV_I16 = 1 << AIV_INT16,
    AIV_I32 = 1 << AIV_INT32,
    AIV_INTS8 = 1 << AIV_INT8 | 1 << AIV_UINT8,
    AIV_INTS16 = AIV_I16 | 1 << AIV_UINT16,
    AIV_INTS32 = AIV_I32 | 1 << AIV_UINT32,
    AIV_INTS64 = 1 << AIV_INT64 | 1 << AIV_UINT64,
    AIV_INTS = AIV_INTS8 | AIV_INTS16 | AIV_INTS32 | AIV_INTS64,
    AIV_REALS = AIV_F32 | AIV_F16,
    AIV_B16 = AIV_F16 | AIV_BF16 | AIV_INTS16,
    AIV_B32 = AIV_F32 | AIV_INTS32,
    AIV_NUMBERS = AIV_REALS | AIV_BF16 | AIV_INTS,
    AIV_FLOATS8 =
        1 << AIV_FLOAT8_E4M3FN | 1 << AIV_FLOAT8_E5M2 | 1 << AIV_FLOAT8_E8M0 | 1 << AIV_HIFLOAT8,
    AIV_B4 = 1 << AIV_INT4 | 1 << AIV_FLOAT4_E2M1 | 1 << AIV_FLOAT4_E1M2,
    AIV_COMPLEX = 1 << AIV_COMPLEX32 | 1 << AIV_COMPLEX64,
    AIV_ANY = (1 << AIV_DTYPE_COUNT) - 1
};

/* The types that each instruction takes. */
typedef struct aiv_chip_dtypes {
    aiv_dtype_set lane_wise[AIV_LANE_OP_COUNT];
    aiv_dtype_set count_form_only; /* that no repeat form takes */
    aiv_dtype_set compare, compare_equal, select;
    aiv_dtype_set reduce_parts, reduce_repeats, reduce_sum, reduce_extreme;
    aiv_dtype_set truncate, interleave;
    aiv_dtype_set with_scalar[AIV_ORS + 1]; /* by aiv_scalar_instruction */
    aiv_dtype_set gather, gather_repeat, scatter, gather_mask, brcb, transpose, transpose_ext;
    aiv_dtype_set init_output, atomic, scalar_atomic;
} aiv_chip_dtypes;

typedef struct aiv_chip {
    aiv_arch arch;
    int64_t ub_address_limit; /* all of UB, with what the system keeps for itself */
    int64_t ub_unadvertised;  /* bytes that tiling is not told of, but that Ascend C may take */

    /* Ordering */
    bool orders_vector_calls; /* without a barrier between them */
    bool select_has_barriers;
    bool cmp_mask_moves_drain_pipes;
    int32_t mutexes; /* if it has any, queues use them and not event ids */

    /* Masks and counts */
    bool count_form_resets_mask;
    bool warns_of_empty_calls;
    bool compare_ignores_mask;
    bool compare_masks_tail;      /* else the count form drops a last, partial repeat */
    bool gather_mask_keeps_count; /* in the mask register; else a built-in pattern goes there */

    /* Results */
    bool same_type_cast_drops_negative_zero;
    bool reduce_skips_masked_groups; /* else it writes the neutral value */
    bool reductions_end_on_scalar_unit;
    bool keeps_last_extreme;
    bool index_starts_on_scalar_unit;
    bool is_pad_fills_block; /* with no left or right padding too */
    bool reduce_extreme_uses_tmp;

    /* The high-level API takes its steps through UB, and not through registers. */
    bool library_needs_scratch;

    /* Ranges */
    bool has_compact_copy, has_negative_gm_gap, has_nd_copies;
    bool has_flexible_scalars;
    bool has_vector_registers, has_simt;
    bool shifts_past_width;
    uint64_t writable_ctrl_bits;
    int64_t most_gm_gap, most_ub_gap; /* of DataCopyPad */
    bool narrow_gather_has_16_bit_indices;

    aiv_chip_dtypes dtypes;
} aiv_chip;

extern const aiv_chip aiv_chip_2201, aiv_chip_3510;

static inline const aiv_chip *aiv_chip_of(aiv_arch arch) {
    return arch == AIV_ARCH_2201 ? &aiv_chip_2201 : &aiv_chip_3510;
}

#endif
