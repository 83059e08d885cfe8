/* Compare and CompareScalar. Each repeat writes all its bits; a lane that is off gives 0. */
#include "vector_isa/instructions/repeats.h"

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
    const aiv_dtypes dtypes = {mode == AIV_CMP_EQ ? AIV_REALS | AIV_I32 : AIV_REALS,
                               AIV_B16 | AIV_B32 | AIV_INTS64};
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

static void prepare_scalar(aiv_core *core, aiv_where where, comparison *compare, aiv_local dst,
                           aiv_local src, double scalar, aiv_cmp_mode mode) {
    aiv_begin(core, "CompareScalar", where);
    prepare(core, compare, dst, src, mode);
    compare->scalar = aiv_scalar_bits(core, aiv_dtype_of(src), scalar);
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

static void propagate(aiv_core *core, const comparison *compare, aiv_span dst) {
    const aiv_repeats *repeats = &compare->repeats;
    uint8_t *undefined = core->scratch;
    aiv_origin_id origin = 0;
    for (int32_t i = 0; i < compare->sources; i++) {
        const aiv_operand *src = &compare->src[i];
        const aiv_origin_id own = aiv_is_defined(core, src->view, &src->bytes)
                                      ? 0
                                      : aiv_shadow_of(&core->shadow, &src->bytes);
        if (own != 0 && origin == 0) {
            origin = own;
            memset(undefined, 0, (size_t)(dst.end - dst.begin));
        }
        for (aiv_lane_run run = {0}; own != 0 && aiv_next_lanes(repeats, 1, &run);) {
            const int64_t bit = run.repeat * repeats->lanes + run.first;
            undefined[bit / 8] |=
                (uint8_t)(aiv_lane_origin(core, &compare->src[i], run.repeat, run.first) != 0
                              ? 1U << bit % 8
                              : 0);
        }
    }
    if (origin == 0) {
        aiv_define_span(core, compare->dst, dst);
    } else {
        aiv_shadow_store(&core->shadow, dst, undefined,
                         aiv_shadow_derive(&core->shadow, origin, core->where));
    }
}

static void run(aiv_core *core, comparison *compare) {
    const aiv_repeats *repeats = &compare->repeats;
    if (repeats->count == 0) {
        return;
    }
    for (int32_t i = 0; i < compare->sources; i++) {
        aiv_touch_operand(core, i == 0 ? "src0" : "src1", &compare->src[i], AIV_V_READ, repeats);
    }
    const int64_t bytes = repeats->count * repeats->lanes / 8;
    const aiv_span dst = aiv_touch_dense(core, "dst", compare->dst, AIV_V_WRITE, bytes, AIV_BLOCK);
    aiv_charge_class(core, compare->dst, AIV_COST_COMPARE, repeats->count);
    if (core->checking) {
        propagate(core, compare, dst);
    }
    const bool overlaps = aiv_spans_meet(dst, compare->src[0].bytes.hull) ||
                          aiv_spans_meet(dst, compare->src[compare->sources - 1].bytes.hull);
    compute(core, compare, overlaps ? core->scratch : core->ub + dst.begin);
    if (overlaps) {
        memcpy(core->ub + dst.begin, core->scratch, (size_t)bytes);
    }
}

static void run_count(aiv_core *core, comparison *compare, int64_t count) {
    if (!aiv_begin_count(core, count)) {
        return;
    }
    const int64_t width = compare->src[0].width;
    const int64_t spare = count & (AIV_REPEAT / width - 1);
    if (spare != 0 && core->arch == AIV_ARCH_3510 && compare->sources == 1) {
        count += AIV_REPEAT / width - spare;
    } else if (spare != 0) {
        (void)aiv_locate(core, "src0", compare->src[0].view, 0, AIV_BLOCK);
        aiv_report(core,
                   (aiv_note){.kind = AIV_DROPPED_TAIL,
                              .buffer = aiv_buffer_of(core, compare->src[0].view)->name,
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
    aiv_repeats *repeats = &compare->repeats;
    *repeats =
        aiv_repeats_of_mask(core, mask, repeat_times, AIV_MOST_REPEATS, compare->src[0].width);
    if (core->arch == AIV_ARCH_2201) {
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

void aiv_compare_scalar_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                           double scalar, aiv_cmp_mode mode, int64_t count) {
    comparison compare;
    prepare_scalar(core, where, &compare, dst, src, scalar, mode);
    run_count(core, &compare, count);
}

void aiv_compare_scalar_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                  double scalar, aiv_cmp_mode mode, aiv_mask mask,
                                  int64_t repeat_times, aiv_unary_repeat_params params) {
    comparison compare;
    prepare_scalar(core, where, &compare, dst, src, scalar, mode);
    aiv_need_unary_strides(core, &params, UINT8_MAX);
    aiv_operand_init(&compare.src[0], src.view, params.src_blk_stride, params.src_rep_stride);
    run_masked(core, &compare, mask, repeat_times);
}
