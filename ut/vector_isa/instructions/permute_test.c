/* The instructions that move elements between lanes, and the matrix one, against naive models. */
#include "ut/vector_isa/instructions/rig.h"

#include <criterion/criterion.h>
#include <string.h>

enum { TRIALS = 150, BASE = 64 };

static trial t;

static aiv_dtype draw(ut_rng *random, int n) {
    const aiv_dtype dtype = n % 2 == 0 ? AIV_FLOAT32 : AIV_INT16;
    trial_draw(&t, random, dtype, dtype);
    return dtype;
}

static void move(int64_t to, int64_t from) {
    put(&t.model, t.dst.dtype, to, get(&t.model, t.dst.dtype, from));
}

static void issue_brcb(aiv_core *core, aiv_local ub, trial *b) {
    aiv_brcb(core, view_of(ub, b->dst), view_of(ub, b->src0), b->repeats, b->dst.blk_stride,
             b->dst.rep_stride);
}

Test(permute, brcb_fills_a_block_from_each_element) {
    ut_rng random = {1};
    for (int n = 0; n < TRIALS; n++) {
        const int64_t size = aiv_dtype_bytes(draw(&random, n));
        for (int64_t i = 0; i < t.repeats * t.lanes; i++) {
            move(address_of(t.dst, i / t.lanes, i % t.lanes), t.src0.start + i * size / 32 * size);
        }
        trial_check(&t, issue_brcb, "brcb");
    }
}

static void issue_indexed(aiv_core *core, aiv_local ub, trial *g) {
    const aiv_local dst = view_of(ub, g->dst);
    const aiv_local src = view_of(ub, g->src0);
    const aiv_local offsets = aiv_local_as(aiv_local_at(ub, EXTRA), AIV_UINT32);
    if (g->form == COUNT) {
        (g->variant == 0 ? aiv_gather_fn : aiv_scatter_fn)(core, AIV_HERE, dst, src, offsets, BASE,
                                                           g->count);
    } else if (g->variant == 0) {
        aiv_gather_repeat(core, dst, src, offsets, BASE, trial_mask(core, g), g->repeats,
                          g->dst.rep_stride);
    } else {
        aiv_scatter_repeat(core, dst, src, offsets, BASE, trial_mask(core, g), g->repeats,
                           g->src0.rep_stride);
    }
}

/* All different, and an offset that no lane uses is out of bounds. */
static int64_t offset_of(int64_t i, int64_t size) {
    return is_on(&t, i / t.lanes, i % t.lanes) ? (i * 37 + 11) % 3001 * size : UINT32_MAX;
}

Test(permute, gather_and_scatter_take_byte_offsets) {
    ut_rng random = {2};
    for (int n = 0; n < 2 * TRIALS; n++) {
        const int64_t size = aiv_dtype_bytes(draw(&random, n));
        t.variant = t.is_950 ? n / 2 % 2 : 0;
        t.dst.blk_stride = t.src0.blk_stride = 1;
        for (int64_t i = 0; i < t.repeats * t.lanes; i++) {
            put(&t.model, AIV_UINT32, EXTRA + 4 * i, (element){(double)offset_of(i, size), false});
        }
        t.device = t.model;
        for (int64_t i = 0; i < t.repeats * t.lanes; i++) {
            const int64_t offset = BASE + offset_of(i, size);
            if (offset < UB && t.variant == 0) {
                move(address_of(t.dst, i / t.lanes, i % t.lanes), t.src0.start + offset);
            } else if (offset < UB) {
                move(t.dst.start + offset, address_of(t.src0, i / t.lanes, i % t.lanes));
            }
        }
        trial_check(&t, issue_indexed, "gather or scatter");
    }
}

static void issue_gather_mask(aiv_core *core, aiv_local ub, trial *g) {
    const aiv_gather_mask_params params = {g->src0.blk_stride, g->repeats, g->src0.rep_stride,
                                           g->src1.blk_stride};
    const aiv_local dst = view_of(ub, g->dst);
    const aiv_local src = view_of(ub, g->src0);
    const bool reduces = g->form == COUNTER;
    g->returned = g->variant == 0
                      ? aiv_gather_mask_bits(core, dst, src, aiv_local_at(ub, EXTRA), reduces,
                                             g->count, params)
                      : aiv_gather_mask(core, dst, src, g->variant, reduces, g->count, params);
}

static bool is_kept(int64_t repeat, int64_t lane) {
    if (t.variant == 0) {
        return (t.model.bytes[EXTRA + 32 * repeat * t.src1.blk_stride + lane / 8] >> lane % 8 &
                1) != 0;
    }
    return t.variant == 7 ||
           (t.variant <= 2 ? lane % 2 == t.variant - 1 : lane % 4 == t.variant - 3);
}

Test(permute, gather_mask_packs_what_it_keeps) {
    ut_rng random = {3};
    for (int n = 0; n < 2 * TRIALS; n++) {
        const int64_t size = aiv_dtype_bytes(draw(&random, n));
        t.variant = (int32_t)aiv_greater(ut_int(&random, -3, 7), 0);
        t.repeats = aiv_lesser(t.repeats, 15);
        t.count = t.form == COUNTER ? ut_int(&random, 1, 200) : t.lanes;
        for (int64_t at = EXTRA; at < EXTRA + 2048; at++) {
            t.device.bytes[at] = t.model.bytes[at] = (uint8_t)ut_bits(&random);
        }
        int64_t kept = 0;
        for (int64_t i = 0; i < t.repeats * t.count; i++) {
            if (is_kept(i / t.count, i % t.count)) {
                move(t.dst.start + kept++ * size, address_of(t.src0, i / t.count, i % t.count));
            }
        }
        trial_check(&t, issue_gather_mask, "gather_mask");
        cr_assert_eq(t.returned, kept);
    }
}

static aiv_transpose_params transposition;

static void issue_transpose(aiv_core *core, aiv_local ub, trial *x) {
    if (x->variant == 0) {
        aiv_transpose(core, view_of(ub, x->dst), view_of(ub, x->src0));
    } else {
        aiv_transpose_ext(core, view_of(ub, x->dst), view_of(ub, x->src0), aiv_local_at(ub, EXTRA),
                          transposition);
    }
}

Test(permute, transposes) {
    ut_rng random = {4};
    for (int n = 0; n < TRIALS; n++) {
        const int64_t size = aiv_dtype_bytes(draw(&random, n));
        t.variant = size == 2 && n % 3 == 0 ? 0 : 1;
        transposition =
            (aiv_transpose_params){ut_int(&random, 1, 3), ut_int(&random, 1, 15),
                                   ut_int(&random, 1, 4), 16, (aiv_transpose_type)(n / 2 % 2)};
        transposition = t.variant == 0
                            ? (aiv_transpose_params){1, 16, 1, 16, AIV_TRANSPOSE_NCHW2NHWC}
                            : transposition;
        t.dst.start = t.variant == 0 && n % 2 == n / 6 % 2 ? t.src0.start : t.dst.start;
        const int64_t c = transposition.c;
        const int64_t plane = transposition.h * transposition.w;
        for (int64_t first = 0; first < transposition.n * c * plane; first++) {
            const int64_t last =
                first / (c * plane) * c * plane + first % plane * c + first / plane % c;
            const bool to_last = transposition.type == AIV_TRANSPOSE_NCHW2NHWC;
            put(&t.model, t.dst.dtype, t.dst.start + (to_last ? last : first) * size,
                get(&t.device, t.dst.dtype, t.src0.start + (to_last ? first : last) * size));
        }
        memset(t.model.undefined + EXTRA, 0xFF,
               (size_t)(t.variant * aiv_transpose_tmp_bytes(t.dst.dtype, transposition.type, c)));
        trial_check(&t, issue_transpose, "transpose");
    }
}

static aiv_mmad_params product;

static void issue_mmad(aiv_core *core, aiv_local ub, trial *m) {
    aiv_mmad(core, view_of(ub, m->dst), view_of(ub, m->src0), view_of(ub, m->src1), product);
}

static element entry_of(placement matrix, int64_t stride, bool transposed, int64_t row,
                        int64_t column) {
    return get(&t.model, AIV_FLOAT32,
               matrix.start + 4 * (transposed ? column * stride + row : row * stride + column));
}

Test(permute, mmad_multiplies_and_accumulates) {
    ut_rng random = {5};
    for (int n = 0; n < TRIALS; n++) {
        (void)draw(&random, 0);
        product = (aiv_mmad_params){ut_int(&random, 1, 20),
                                    ut_int(&random, 1, 40),
                                    ut_int(&random, 1, 20),
                                    ut_int(&random, 40, 50),
                                    ut_int(&random, 20, 30),
                                    ut_int(&random, 40, 50),
                                    (n & 1) != 0,
                                    (n & 2) != 0,
                                    (n & 4) != 0};
        for (int64_t i = 0; i < product.m * product.n; i++) {
            const int64_t row = i / product.n;
            const int64_t column = i % product.n;
            element sum = product.accumulate
                              ? entry_of(t.dst, product.dst_row_stride, false, row, column)
                              : (element){0, false};
            for (int64_t k = 0; k < product.k; k++) {
                const element a =
                    entry_of(t.src0, product.a_row_stride, product.transpose_a, row, k);
                const element b =
                    entry_of(t.src1, product.b_row_stride, product.transpose_b, k, column);
                sum = (element){sum.value + a.value * b.value,
                                sum.undefined || a.undefined || b.undefined};
            }
            put(&t.model, AIV_FLOAT32, t.dst.start + 4 * (row * product.dst_row_stride + column),
                sum);
        }
        trial_check(&t, issue_mmad, "mmad");
    }
}
