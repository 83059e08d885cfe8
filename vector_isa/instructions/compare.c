/* Compare and CompareScalar. Each repeat writes all its bits; a lane that is off gives 0. */
#include "aivsim/bits.h"
#include "vector_isa/instructions/masks.h"

#include <string.h>

typedef struct comparison {
    aiv_lane_fn *loop;
    aiv_view dst;
    int32_t sources;
    aiv_operand src[2];
    uint64_t scalar;
    aiv_repeats repeats;
} comparison;

static void prepare(aiv_core *core, comparison *compare, aiv_local dst, aiv_local src,
                    aiv_cmp_mode mode) {
    aiv_need_range(core, "the mode", mode, AIV_CMP_LT, AIV_CMP_NE);
    const aiv_dtype_set dtypes =
        mode == AIV_CMP_EQ ? core->chip->dtypes.compare_equal : core->chip->dtypes.compare;
    compare->loop = core->lanes->compare[mode][aiv_need_dtype(core, src.view, dtypes)];
    compare->dst = dst.view;
    compare->sources = 1;
    compare->scalar = 0;
    aiv_operand_init(&compare->src[0], src.view, 1, AIV_BLOCKS_PER_REPEAT);
}

static void prepare_tensors(aiv_core *core, aiv_where where, comparison *compare, aiv_local dst,
                            aiv_local src0, aiv_local src1, aiv_cmp_mode mode) {
    aiv_begin(core, "Compare", where);
    prepare(core, compare, dst, src0, mode);
    aiv_need_same_dtype(core, src0.view, src1.view);
    aiv_operand_init(&compare->src[compare->sources++], src1.view, 1, AIV_BLOCKS_PER_REPEAT);
}

static bool is_whole(const aiv_repeats *repeats) {
    return !repeats->is_sparse && repeats->last_active == repeats->lanes;
}

static void compute_staged(aiv_core *core, const comparison *compare, uint8_t *bits) {
    const aiv_repeats *repeats = &compare->repeats;
    _Alignas(AIV_BLOCK) uint8_t rows[2][AIV_REPEAT] = {{0}};
    for (int64_t repeat = 0; repeat < repeats->count; repeat++, bits += repeats->lanes / 8) {
        for (int32_t i = 0; i < compare->sources; i++) {
            aiv_stage(core->ub, &compare->src[i], repeats, repeat, 1, rows[i]);
        }
        compare->loop(&(aiv_lane_job){.dst = bits,
                                      .a = rows[0],
                                      .b = compare->sources > 1 ? rows[1] : NULL,
                                      .count = repeats->lanes,
                                      .rows = 1,
                                      .scalar = compare->scalar});
        for (int64_t lane = 0; !is_whole(repeats) && lane < repeats->lanes; lane++) {
            bits[lane / 8] &=
                (uint8_t)(aiv_lane_is_on(repeats, repeat, lane) ? 0xFF : ~(1U << lane % 8));
        }
    }
}

static void compute(aiv_core *core, const comparison *compare, uint8_t *bits) {
    const aiv_repeats *repeats = &compare->repeats;
    const aiv_operand *a = &compare->src[0];
    const aiv_operand *b = &compare->src[compare->sources - 1];
    if (!is_whole(repeats) || a->blk_step != AIV_BLOCK || b->blk_step != AIV_BLOCK) {
        compute_staged(core, compare, bits);
        return;
    }
    const bool is_packed = a->rep_step == AIV_REPEAT && b->rep_step == AIV_REPEAT;
    compare->loop(&(aiv_lane_job){
        .dst = bits,
        .a = core->ub + a->address,
        .b = compare->sources > 1 ? core->ub + b->address : NULL,
        .count = repeats->lanes * (is_packed ? repeats->count : 1),
        .rows = is_packed ? 1 : repeats->count,
        .dst_step = repeats->lanes / 8,
        .a_step = a->rep_step,
        .b_step = b->rep_step,
        .scalar = compare->scalar,
    });
}

static void run(aiv_core *core, comparison *compare) {
    const aiv_repeats *repeats = &compare->repeats;
    if (repeats->count == 0) {
        aiv_need_both_in_ub(core, compare->dst, compare->src[0].view);
        aiv_need_in_ub(core, "src1", compare->src[compare->sources - 1].view);
        return;
    }
    for (int32_t i = 0; i < compare->sources; i++) {
        const char *name = i == 0 ? "src0" : "src1";
        aiv_operand *src = &compare->src[i];
        aiv_set_rows(&src->bytes, 0, aiv_rows_of(src, repeats, 0, repeats->count));
        if (core->chip->compare_ignores_mask) {
            aiv_allow_overhang(core, name, src);
        }
        aiv_place_in_ub(core, name, src, AIV_READ, AIV_BLOCK);
    }
    const int64_t bytes = repeats->count * repeats->lanes / 8;
    aiv_operand bits;
    aiv_place_dense(core, "dst", &bits, compare->dst, AIV_WRITE, bytes, AIV_BLOCK);
    aiv_effect effect;
    aiv_vector_effect(core, &effect, AIV_FLOW_COMPARE, &bits, compare->src, compare->sources,
                      AIV_COST_COMPARE, repeats->count);
    effect.repeats = repeats;
    aiv_declare(core, &effect);
    const aiv_span dst = bits.bytes.hull;
    const bool overlaps = aiv_spans_meet(dst, compare->src[0].bytes.hull) ||
                          aiv_spans_meet(dst, compare->src[compare->sources - 1].bytes.hull);
    compute(core, compare, overlaps ? core->scratch : core->ub + dst.begin);
    if (overlaps) {
        memcpy(core->ub + dst.begin, core->scratch, (size_t)bytes);
    }
}

static void run_count(aiv_core *core, comparison *compare, int64_t count) {
    (void)aiv_begin_count(core, count);
    const int64_t width = compare->src[0].width;
    const int64_t spare = count & (AIV_REPEAT / width - 1);
    if (spare != 0 && !core->chip->compare_masks_tail) {
        (void)aiv_locate(core, "src0", compare->src[0].view, 0, AIV_BLOCK);
        aiv_report(core,
                   (aiv_note){.kind = AIV_DROPPED_TAIL,
                              .buffer = aiv_buffer_name(aiv_buffer_of(core, compare->src[0].view)),
                              .bytes = {compare->src[0].view.offset + (count - spare) * width,
                                        compare->src[0].view.offset + count * width},
                              .fix = "round the count, and the buffers, up to 256 bytes"},
                   "%s works on whole repeats, so the last %" PRId64 " of %" PRId64
                   " elements are not compared",
                   core->instruction, spare, count);
        count -= spare;
    }
    compare->repeats = aiv_repeats_of_count(count, width);
    run(core, compare);
}

static void run_masked(aiv_core *core, comparison *compare, aiv_mask mask, int64_t repeat_times) {
    (void)aiv_need_dtype(core, compare->src[0].view, AIV_NUMBERS & ~AIV_INTS8);
    aiv_repeats *repeats = &compare->repeats;
    *repeats =
        aiv_repeats_of_mask(core, mask, repeat_times, AIV_MOST_REPEATS, compare->src[0].width);
    if (core->chip->compare_ignores_mask) {
        *repeats = aiv_repeats_of_count(
            repeats->lanes * (core->counter_mode_at == NULL ? repeat_times : repeats->count),
            compare->src[0].width);
    }
    run(core, compare);
}

void aiv_compare_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src0, aiv_local src1,
                    aiv_cmp_mode mode, int64_t count) {
    comparison compare;
    prepare_tensors(core, where, &compare, dst, src0, src1, mode);
    run_count(core, &compare, count);
}

void aiv_compare_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src0,
                           aiv_local src1, aiv_cmp_mode mode, aiv_mask mask, int64_t repeat_times,
                           aiv_binary_repeat_params params) {
    comparison compare;
    prepare_tensors(core, where, &compare, dst, src0, src1, mode);
    aiv_need_binary_strides(core, &params);
    aiv_operand_init(&compare.src[0], src0.view, params.src0_blk_stride, params.src0_rep_stride);
    aiv_operand_init(&compare.src[1], src1.view, params.src1_blk_stride, params.src1_rep_stride);
    run_masked(core, &compare, mask, repeat_times);
}

#define WITH_SCALAR(name, type, bits_of_scalar)                                                    \
    void aiv_##name##_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,            \
                         type scalar, aiv_cmp_mode mode, int64_t count) {                          \
        comparison compare;                                                                        \
        aiv_begin(core, "CompareScalar", where);                                                   \
        prepare(core, &compare, dst, src, mode);                                                   \
        compare.scalar = bits_of_scalar;                                                           \
        run_count(core, &compare, count);                                                          \
    }                                                                                              \
    void aiv_##name##_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,     \
                                type scalar, aiv_cmp_mode mode, aiv_mask mask,                     \
                                int64_t repeat_times, aiv_unary_repeat_params params) {            \
        comparison compare;                                                                        \
        aiv_begin(core, "CompareScalar", where);                                                   \
        prepare(core, &compare, dst, src, mode);                                                   \
        compare.scalar = bits_of_scalar;                                                           \
        aiv_need_unary_strides(core, &params, UINT8_MAX);                                          \
        aiv_operand_init(&compare.src[0], src.view, params.src_blk_stride, params.src_rep_stride); \
        run_masked(core, &compare, mask, repeat_times);                                            \
    }

WITH_SCALAR(compare_scalar, double, aiv_scalar_bits(core, aiv_dtype_of(src), scalar))
WITH_SCALAR(compare_scalar_bits, uint64_t, aiv_element_bits(src.view, scalar))

static void prepare_with_scalar(aiv_core *core, aiv_where where, comparison *compare, aiv_local dst,
                                aiv_local src, aiv_scalar scalar, aiv_cmp_mode mode) {
    static const aiv_cmp_mode mirrored[] = {AIV_CMP_GT, AIV_CMP_LT, AIV_CMP_EQ,
                                            AIV_CMP_GE, AIV_CMP_LE, AIV_CMP_NE};
    aiv_begin(core, "CompareScalar", where);
    aiv_need_range(core, "the mode", mode, AIV_CMP_LT, AIV_CMP_NE);
    prepare(core, compare, dst, src, scalar.is_first ? mirrored[mode] : mode);
    compare->scalar = aiv_take_scalar(core, src.view, scalar);
}

void aiv_compare_with_scalar_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                aiv_scalar scalar, aiv_cmp_mode mode, int64_t count) {
    comparison compare;
    prepare_with_scalar(core, where, &compare, dst, src, scalar, mode);
    run_count(core, &compare, count);
}

void aiv_compare_with_scalar_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst,
                                       aiv_local src, aiv_scalar scalar, aiv_cmp_mode mode,
                                       aiv_mask mask, int64_t repeat_times,
                                       aiv_unary_repeat_params params) {
    comparison compare;
    prepare_with_scalar(core, where, &compare, dst, src, scalar, mode);
    aiv_need_unary_strides(core, &params, UINT8_MAX);
    aiv_operand_init(&compare.src[0], src.view, params.src_blk_stride, params.src_rep_stride);
    run_masked(core, &compare, mask, repeat_times);
}
