/* What the headers of the high-level API call. It is C, so that it is compiled once, with aivsim.
 * It is no part of the public C API, and may change with these headers. */
#ifndef AIVSIM_ASCENDC_ADV_LIBRARY_H
#define AIVSIM_ASCENDC_ADV_LIBRARY_H

#include "aivsim/core.h"

/* A call's sharedTmpBuffer. */
typedef struct aiv_scratch {
    bool is_given; /* else the call takes the UB that the pipe has not given out */
    aiv_local tensor;
    int64_t bytes;
    bool reuses_source; /* isReuseSource */
} aiv_scratch;

/* `count` rows of `length` elements, which start `stride` elements apart. */
typedef struct aiv_row_shape {
    int64_t count, length, stride;
} aiv_row_shape;

/* ---- Lane-wise functions ---- */

typedef enum aiv_function {
    AIV_FN_ACOS,
    AIV_FN_ACOSH,
    AIV_FN_ASIN,
    AIV_FN_ASINH,
    AIV_FN_ATAN,
    AIV_FN_ATANH,
    AIV_FN_AXPY,
    AIV_FN_BITWISE_XOR,
    AIV_FN_CEIL,
    AIV_FN_CLAMP,
    AIV_FN_CLAMP_MAX,
    AIV_FN_CLAMP_MIN,
    AIV_FN_COS,
    AIV_FN_COS_FULL_RANGE,
    AIV_FN_COSH,
    AIV_FN_ERF,
    AIV_FN_ERFC,
    AIV_FN_EXP_SERIES,
    AIV_FN_FLOOR,
    AIV_FN_FMA,
    AIV_FN_FMOD,
    AIV_FN_FMOD_EXACT,
    AIV_FN_FRAC,
    AIV_FN_GEGLU,
    AIV_FN_GELU,
    AIV_FN_LOG,
    AIV_FN_LOG10,
    AIV_FN_LOG2,
    AIV_FN_POWER,
    AIV_FN_POWER_PRECISE,
    AIV_FN_REGLU,
    AIV_FN_RINT,
    AIV_FN_ROUND,
    AIV_FN_SIGMOID,
    AIV_FN_SIGN,
    AIV_FN_SILU,
    AIV_FN_SIN,
    AIV_FN_SIN_FULL_RANGE,
    AIV_FN_SINH,
    AIV_FN_SWIGLU,
    AIV_FN_SWISH,
    AIV_FN_TAN,
    AIV_FN_TANH,
    AIV_FN_TANH_PRECISE,
    AIV_FN_TRUNC,
    AIV_FN_XOR,
    AIV_FN_COUNT
} aiv_function;

/* A tensor, or the bits of a scalar of dst's type. Those of SwiGLU and Exp are floats. */
typedef struct aiv_argument {
    bool is_scalar;
    aiv_local tensor;
    uint64_t bits;
} aiv_argument;

/* `arguments` are as many as the function takes. */
AIV_API void aiv_library_apply(aiv_core *core, aiv_where where, aiv_function function,
                               aiv_local dst, const aiv_argument *arguments, int64_t count,
                               aiv_scratch scratch);

/* SelectWithBytesMask: a mask element of 0 takes arguments[0], and any other arguments[1]. */
AIV_API void aiv_library_select(aiv_core *core, aiv_where where, aiv_local dst,
                                const aiv_argument arguments[2], aiv_local mask,
                                aiv_row_shape mask_shape, aiv_scratch scratch);

/* Where: a true condition takes arguments[0]. */
AIV_API void aiv_library_where(aiv_core *core, aiv_where where, aiv_local dst,
                               const aiv_argument arguments[2], aiv_local condition, int64_t count);

typedef enum aiv_predicate {
    AIV_IS_FINITE,
    AIV_IS_INF,
    AIV_IS_NAN,
    AIV_LOGICAL_NOT,
    AIV_LOGICAL_AND, /* from here on, they take two sources */
    AIV_LOGICAL_OR,
    AIV_LOGICAL_XOR
} aiv_predicate;

/* dst gets 1 or 0, in its own type. */
AIV_API void aiv_library_predicate(aiv_core *core, aiv_where where, aiv_predicate predicate,
                                   aiv_local dst, const aiv_local *sources, int64_t count);

/* The mask has a byte or a bit for each element, and the stride of `shape` is its own, in bytes. */
AIV_API void aiv_library_dropout(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                 aiv_local mask, aiv_row_shape shape, bool is_in_bits,
                                 float kept_share, aiv_scratch scratch);

/* ---- Quantising ---- */

typedef enum aiv_quantiser {
    AIV_QUANT,    /* src * scale + offset */
    AIV_DEQUANT,  /* src * scale */
    AIV_ANTIQUANT /* (src + offset) * scale */
} aiv_quantiser;

/* A tensor with an element for each column, or one value for all. */
typedef struct aiv_factor {
    bool is_scalar;
    aiv_local tensor;
    float value;
} aiv_factor;

typedef struct aiv_quantisation {
    aiv_quantiser kind;
    aiv_local dst, src;
    aiv_row_shape shape;
    int64_t dst_stride;
    aiv_factor scale, offset;
} aiv_quantisation;

AIV_API void aiv_library_quantise(aiv_core *core, aiv_where where, const aiv_quantisation *call,
                                  aiv_scratch scratch);

/* ---- Filling and moving ---- */

/* A row of dst has `left` fillers, and then the row of src, as far as it fits. Fillers take the
 * place of `right` of its elements, from `kept` on. */
typedef struct aiv_row_padding {
    int64_t rows, src_width, dst_width;
    int64_t left, kept, right;
    uint64_t filler_bits;
} aiv_row_padding;

AIV_API void aiv_library_pad(aiv_core *core, aiv_where where, const char *name, aiv_local dst,
                             aiv_local src, const aiv_row_padding *padding, aiv_scratch scratch);

AIV_API void aiv_library_arange(aiv_core *core, aiv_where where, aiv_local dst, uint64_t first_bits,
                                uint64_t step_bits, int64_t count);

typedef struct aiv_philox {
    int64_t rounds;
    uint32_t key[2], counter[4];
} aiv_philox;

/* dst is packed. The stride is that of the rows in the sequence of random numbers. */
AIV_API void aiv_library_philox(aiv_core *core, aiv_where where, aiv_local dst, aiv_philox state,
                                aiv_row_shape shape);

/* A step of another call, for tensors that need not start on a block. */
AIV_API void aiv_library_copy(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                              int64_t count);

AIV_API void aiv_library_repeat_first(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                      int64_t count);

enum { AIV_MOST_BROADCAST_RANK = 9 };

/* Only the 910B looks at `axis`. */
AIV_API void aiv_library_broadcast(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                   int64_t rank, int64_t axis, const uint32_t *dst_shape,
                                   const uint32_t *src_shape, aiv_scratch scratch);

/* ---- Reductions ---- */

typedef enum aiv_fold {
    AIV_FOLD_SUM,
    AIV_FOLD_MEAN,
    AIV_FOLD_MAX,
    AIV_FOLD_MIN,
    AIV_FOLD_PROD,
    AIV_FOLD_ANY,
    AIV_FOLD_ALL
} aiv_fold;

/* The pattern AR is `along_rows`, and gives a result for each row. RA gives one for each column. */
AIV_API void aiv_library_reduce(aiv_core *core, aiv_where where, aiv_fold fold, aiv_local dst,
                                aiv_local src, const uint32_t shape[2], bool along_rows,
                                bool rows_are_padded, aiv_scratch scratch);

/* Sum and Mean of each row, which add in the type `accumulator`. */
AIV_API void aiv_library_sum(aiv_core *core, aiv_where where, aiv_fold fold, aiv_local dst,
                             aiv_local src, aiv_row_shape shape, aiv_dtype accumulator,
                             aiv_scratch scratch);

/* `last_row` may be NULL. */
AIV_API void aiv_library_cumsum(aiv_core *core, aiv_where where, aiv_local dst,
                                const aiv_local *last_row, aiv_local src, aiv_row_shape shape,
                                bool along_rows, aiv_scratch scratch);

/* `totals` is NULL, or the tensors for each row's sum and maximum. Each gets `copies` of it. */
AIV_API void aiv_library_softmax(aiv_core *core, aiv_where where, aiv_local dst,
                                 const aiv_local *totals, int64_t copies, aiv_local src,
                                 aiv_row_shape shape, bool takes_log, aiv_scratch scratch);

/* dst gets the powers, undivided. `totals` get each row's sum and maximum, a block of each. With
 * the `earlier` two, those count too, and a third total gets the factor that corrects earlier
 * powers. */
AIV_API void aiv_library_softmax_flash(aiv_core *core, aiv_where where, aiv_local dst,
                                       const aiv_local *totals, const aiv_local *earlier,
                                       aiv_local src, aiv_row_shape shape, aiv_scratch scratch);

/* Fills each row whose maximum has the bits `from`, and says whether there was one. */
AIV_API bool aiv_library_adjust_softmax(aiv_core *core, aiv_where where, aiv_local rows,
                                        aiv_row_shape shape, aiv_local maxima, int64_t step,
                                        uint64_t from, uint64_t to);

/* With `only_sums`, dst gets a block for each row, filled with its sum of grad * src. */
AIV_API void aiv_library_softmax_grad(aiv_core *core, aiv_where where, aiv_local dst,
                                      aiv_local grad, aiv_local src, aiv_row_shape shape,
                                      bool only_sums, aiv_scratch scratch);

/* ---- Normalising ---- */

typedef struct aiv_normalisation {
    aiv_local dst, src;
    aiv_row_shape shape;
    const aiv_local *gamma, *beta; /* or NULL */
    /* Normalize reads these two. LayerNorm has no variance, and writes the mean. */
    aiv_local mean;
    const aiv_local *variance;
    aiv_local spread; /* gets each row's 1 / sqrt(variance + epsilon), or its variance */
    bool gives_variance;
    float epsilon;
    /* DeepNorm takes alpha * src + addend in the place of src. Else it is NULL. */
    const aiv_local *addend;
    float alpha;
} aiv_normalisation;

AIV_API void aiv_library_normalise(aiv_core *core, aiv_where where, const aiv_normalisation *call,
                                   aiv_scratch scratch);

AIV_API void aiv_library_rms_norm(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                  aiv_local gamma, aiv_row_shape shape, float epsilon,
                                  aiv_scratch scratch);

/* Each pair is the means, and the sums of squared deviations. `share` is 1 / samples so far. */
AIV_API void aiv_library_welford_update(aiv_core *core, aiv_where where, const aiv_local dst[2],
                                        const aiv_local src[2], aiv_local x, int64_t count,
                                        float share, aiv_scratch scratch);

typedef struct aiv_welford_lanes {
    int64_t length;
    const aiv_local *counts; /* of each lane's samples; if NULL, the next three give them */
    int64_t head_length, head_count, tail_count;
    float shares[2]; /* 1 / all samples: for the mean, and for the variance */
} aiv_welford_lanes;

AIV_API void aiv_library_welford_finalize(aiv_core *core, aiv_where where, const aiv_local dst[2],
                                          const aiv_local src[2], const aiv_welford_lanes *lanes,
                                          aiv_scratch scratch);

/* ---- Sorting ---- */

/* Sorts `groups` of 32 scores into the records of aivsim/sort.h, and merges them if `is_full`. */
AIV_API void aiv_library_sort_records(aiv_core *core, aiv_where where, aiv_local dst,
                                      aiv_local scores, aiv_local indices, aiv_local tmp,
                                      int64_t groups, bool is_full);
AIV_API void aiv_library_extract(aiv_core *core, aiv_where where, aiv_local scores,
                                 aiv_local indices, aiv_local records, int64_t groups);

/* Values, with their indices if `has_indices`. */
typedef struct aiv_indexed {
    aiv_local values, indices;
    bool has_indices;
} aiv_indexed;

/* The 950's Sort. Without source indices, an index is a position. */
AIV_API void aiv_library_sort(aiv_core *core, aiv_where where, aiv_indexed dst, aiv_indexed src,
                              int64_t count, bool descends, aiv_scratch scratch);

/* The first `k` of each row, in rows that are padded to a block. All rows share the indices. In the
 * mode for short rows, each has its own indices, and the results are packed. `finished` is NULL, or
 * a bool for each row: where it is true, each index of the result is the length of a row. */
AIV_API void aiv_library_top_k(aiv_core *core, aiv_where where, aiv_indexed dst, aiv_indexed src,
                               aiv_row_shape shape, int64_t k, bool descends, bool is_short_mode,
                               const aiv_local *finished, aiv_scratch scratch);

#endif
