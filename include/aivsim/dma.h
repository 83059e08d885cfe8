/* Data movement. A DMA "stride" is the gap between the end of one burst and the start of the next.
 */
#ifndef AIVSIM_DMA_H
#define AIVSIM_DMA_H

#include "aivsim/core.h"

/* DataCopyParams and DataCopyExtParams. DataCopy counts everything in 32-byte blocks. DataCopyPad
 * counts block_len and the GM gap in bytes, and the UB gap in blocks. */
typedef struct aiv_data_copy_params {
    int64_t block_count; /* at most 4095 */
    int64_t block_len;
    int64_t src_stride;
    int64_t dst_stride;
} aiv_data_copy_params;

#define AIV_DATA_COPY_PARAMS_INIT \
    { 1, 0, 0, 0 }

/* DataCopyPadExtParams. Paddings are in elements, at most 32 bytes each. Without any padding, the
 * 910B leaves the bytes that round a burst up to 32 undefined, even if is_pad is set. */
typedef struct aiv_pad_params {
    bool is_pad;
    int64_t left_padding;
    int64_t right_padding;
    double padding_value;
    bool compact; /* PaddingMode::Compact, on the 950 only */
} aiv_pad_params;

#define AIV_PAD_PARAMS_INIT \
    { false, 0, 0, 0, false }

/* DataCopy from GM to UB, UB to GM or UB to UB. `count` must fill whole blocks. */
AIV_API void aiv_data_copy_fn(aiv_core *core, aiv_where where, aiv_view dst, aiv_view src,
                              int64_t count);
AIV_API void aiv_data_copy_blocks_fn(aiv_core *core, aiv_where where, aiv_view dst, aiv_view src,
                                     aiv_data_copy_params params);
/* DataCopyPad between GM and UB, either way. In UB, each burst starts on a block. */
AIV_API void aiv_data_copy_pad_fn(aiv_core *core, aiv_where where, aiv_view dst, aiv_view src,
                                  aiv_data_copy_params params);
/* DataCopyPad from GM to UB, with padding. */
AIV_API void aiv_data_copy_pad_ext_fn(aiv_core *core, aiv_where where, aiv_local dst,
                                      aiv_global src, aiv_data_copy_params params,
                                      aiv_pad_params pad);
/* InitOutput: fills free UB on V, and copies that to GM on MTE3, with no barrier after it. */
AIV_API void aiv_init_output_fn(aiv_core *core, aiv_where where, aiv_global dst, int64_t count,
                                double value);

/* Later copies from UB to GM combine with what is there. Cores take effect in ascending order. */
AIV_API void aiv_set_atomic_add_fn(aiv_core *core, aiv_where where, aiv_dtype dtype);
AIV_API void aiv_set_atomic_max_fn(aiv_core *core, aiv_where where, aiv_dtype dtype);
AIV_API void aiv_set_atomic_min_fn(aiv_core *core, aiv_where where, aiv_dtype dtype);
AIV_API void aiv_set_atomic_none_fn(aiv_core *core, aiv_where where);

#define aiv_data_copy(core, dst, src, count) \
    aiv_data_copy_fn(core, AIV_HERE, (dst).view, (src).view, count)
#define aiv_data_copy_blocks(core, dst, src, ...) \
    aiv_data_copy_blocks_fn(core, AIV_HERE, (dst).view, (src).view, __VA_ARGS__)
#define aiv_data_copy_pad(core, dst, src, ...) \
    aiv_data_copy_pad_fn(core, AIV_HERE, (dst).view, (src).view, __VA_ARGS__)
#define aiv_data_copy_pad_ext(core, ...) aiv_data_copy_pad_ext_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_init_output(core, ...) aiv_init_output_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_set_atomic_add(core, dtype) aiv_set_atomic_add_fn(core, AIV_HERE, dtype)
#define aiv_set_atomic_max(core, dtype) aiv_set_atomic_max_fn(core, AIV_HERE, dtype)
#define aiv_set_atomic_min(core, dtype) aiv_set_atomic_min_fn(core, AIV_HERE, dtype)
#define aiv_set_atomic_none(core) aiv_set_atomic_none_fn(core, AIV_HERE)

/* The parameters of a DataCopyPad of one burst of `count` elements. */
static inline aiv_data_copy_params aiv_burst(aiv_dtype dtype, int64_t count) {
    const aiv_data_copy_params params = {1, count * aiv_dtype_bytes(dtype), 0, 0};
    return params;
}

/* DataCopyPad<PaddingMode::Compact> from UB to GM, on the 950: the bursts lie end to end in UB. */
AIV_API void aiv_data_copy_pad_compact_fn(aiv_core *core, aiv_where where, aiv_global dst,
                                          aiv_local src, aiv_data_copy_params params);
/* SetPadValue: the bits of the element that later copies pad with when is_pad is false. */
AIV_API void aiv_set_pad_value_fn(aiv_core *core, aiv_where where, uint64_t bits);
/* InitGlobalMemory, also named Fill: like InitOutput, but it ends with a barrier on MTE3. */
AIV_API void aiv_init_global_memory_fn(aiv_core *core, aiv_where where, aiv_global dst,
                                       int64_t count, uint64_t bits);

#define aiv_data_copy_pad_compact(core, ...) \
    aiv_data_copy_pad_compact_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_set_pad_value(core, ...) aiv_set_pad_value_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_init_global_memory(core, ...) aiv_init_global_memory_fn(core, AIV_HERE, __VA_ARGS__)

#endif
