/* The 950's calls whose scalar may be either operand, and may be an element of a tensor in UB. */
#ifndef AIVSIM_SCALAR_FORMS_H
#define AIVSIM_SCALAR_FORMS_H

#include "aivsim/select.h"

typedef struct aiv_scalar {
    uint64_t bits;            /* those of an element, in the low end */
    const aiv_local *element; /* if not NULL, V reads the scalar there and `bits` is ignored */
    bool is_first;            /* scalar - src, not src - scalar */
} aiv_scalar;

typedef enum aiv_scalar_instruction {
    AIV_ADDS,
    AIV_SUBS,
    AIV_MULS,
    AIV_DIVS, /* a Div site whose mode is AIV_INTRINSIC */
    AIV_MAXS,
    AIV_MINS,
    AIV_ANDS,
    AIV_ORS
} aiv_scalar_instruction;

AIV_API void aiv_with_scalar_fn(aiv_core *core, aiv_where where, aiv_scalar_instruction which,
                                aiv_local dst, aiv_local src, aiv_scalar scalar, int64_t count);
AIV_API void aiv_with_scalar_repeat_fn(aiv_core *core, aiv_where where,
                                       aiv_scalar_instruction which, aiv_local dst, aiv_local src,
                                       aiv_scalar scalar, aiv_mask mask, int64_t repeat_times,
                                       aiv_unary_repeat_params params);

AIV_API void aiv_compare_with_scalar_fn(aiv_core *core, aiv_where where, aiv_local dst,
                                        aiv_local src, aiv_scalar scalar, aiv_cmp_mode mode,
                                        int64_t count);
AIV_API void aiv_compare_with_scalar_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst,
                                               aiv_local src, aiv_scalar scalar, aiv_cmp_mode mode,
                                               aiv_mask mask, int64_t repeat_times,
                                               aiv_unary_repeat_params params);

/* A set bit takes the first operand. `src` has the strides of the operand that it stands for. */
AIV_API void aiv_select_with_scalar_fn(aiv_core *core, aiv_where where, aiv_local dst,
                                       aiv_local bits, aiv_local src, aiv_scalar scalar,
                                       int64_t count);
AIV_API void aiv_select_with_scalar_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst,
                                              aiv_local bits, aiv_local src, aiv_scalar scalar,
                                              aiv_mask mask, int64_t repeat_times,
                                              aiv_binary_repeat_params params);

#define aiv_with_scalar(core, ...) aiv_with_scalar_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_with_scalar_repeat(core, ...) aiv_with_scalar_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_compare_with_scalar(core, ...) aiv_compare_with_scalar_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_compare_with_scalar_repeat(core, ...) \
    aiv_compare_with_scalar_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_select_with_scalar(core, ...) aiv_select_with_scalar_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_select_with_scalar_repeat(core, ...) \
    aiv_select_with_scalar_repeat_fn(core, AIV_HERE, __VA_ARGS__)

#endif
