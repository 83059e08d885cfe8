/* DataCopy and DataCopyPad against a naive model of their bursts. GM is the trial's SRC0 region
 * when it is read, and its DST region when it is written. */
#include "ut/vector_isa/instructions/rig.h"
#include "vector_isa/core/core.h"

#include <criterion/criterion.h>
#include <string.h>

enum { TRIALS = 300 };
enum { BLOCKS, PADDED, WITHIN_UB };

static trial t;
static aiv_data_copy_params params;
static aiv_pad_params pad;

/* The rig has no GM, so the kernel binds some. */
static aiv_global bind(aiv_core *core, aiv_role role, uint8_t *bytes, aiv_dtype dtype) {
    return aiv_sim_bind(core->sim, "gm", role, dtype, bytes, REGION / aiv_dtype_bytes(dtype));
}

static void issue_in(aiv_core *core, aiv_local ub, trial *copy) {
    const aiv_global gm =
        aiv_global_at(bind(core, AIV_INPUT, copy->model.bytes + SRC0, copy->dst.dtype), 3);
    if (copy->variant == BLOCKS) {
        aiv_data_copy_blocks(core, view_of(ub, copy->dst), gm, params);
    } else if (copy->variant == PADDED) {
        aiv_data_copy_pad_ext(core, view_of(ub, copy->dst), gm, params, pad);
    } else {
        aiv_data_copy_blocks(core, view_of(ub, copy->dst), view_of(ub, copy->src0), params);
    }
}

static int64_t draw(ut_rng *random, int n, int variants) {
    const aiv_dtype dtypes[] = {AIV_FLOAT32, AIV_FLOAT16, AIV_INT8};
    trial_draw(&t, random, dtypes[n % 3], dtypes[n % 3]);
    const int64_t size = aiv_dtype_bytes(t.dst.dtype);
    t.variant = (int32_t)ut_int(random, 0, variants - 1);
    params = (aiv_data_copy_params){ut_int(random, 0, 9), ut_int(random, 0, 20),
                                    ut_int(random, 0, 3), ut_int(random, 0, 3)};
    params.block_len *= t.variant == PADDED ? size : 1;
    return size;
}

static void model_padded_burst(int64_t k, int64_t size) {
    const int64_t left = pad.left_padding * size;
    const int64_t whole = aiv_align_up(left + params.block_len + pad.right_padding * size, 32);
    const int64_t from = SRC0 + 3 * size + k * (params.block_len + params.src_stride);
    const bool has_value = pad.is_pad && (t.is_950 || pad.left_padding + pad.right_padding > 0);
    for (int64_t at = 0; at < whole; at += size) {
        const bool is_data = at >= left && at < left + params.block_len;
        const element value = {is_data ? get(&t.model, t.dst.dtype, from + at - left).value
                                       : pad.padding_value,
                               !is_data && !has_value};
        put(&t.model, t.dst.dtype, t.dst.start + k * (whole + 32 * params.dst_stride) + at, value);
    }
}

static void model_block_burst(int64_t k, int64_t size) {
    const int64_t start = t.variant == BLOCKS ? SRC0 + 3 * size : t.src0.start;
    for (int64_t at = 0; at < 32 * params.block_len; at += size) {
        element value = get(&t.model, t.dst.dtype,
                            start + 32 * k * (params.block_len + params.src_stride) + at);
        value.undefined = value.undefined && t.variant == WITHIN_UB;
        put(&t.model, t.dst.dtype,
            t.dst.start + 32 * k * (params.block_len + params.dst_stride) + at, value);
    }
}

Test(dma, copies_into_ub_leave_gaps_and_pad_each_burst) {
    ut_rng random = {1};
    for (int n = 0; n < TRIALS; n++) {
        const int64_t size = draw(&random, n, 3);
        params.src_stride *= t.variant == PADDED ? size : 1;
        pad = (aiv_pad_params){n % 2 == 0, ut_int(&random, 0, 1) * 3, ut_int(&random, 0, 1) * 8, 77,
                               false};
        for (int64_t k = 0; params.block_len > 0 && k < params.block_count; k++) {
            (t.variant == PADDED ? model_padded_burst : model_block_burst)(k, size);
        }
        trial_check(&t, issue_in, "copy in");
    }
}

Test(dma, unrequested_padding_repeats_the_first_element_and_compact_mode_packs) {
    ut_rng random = {2};
    (void)draw(&random, 0, 1);
    t.variant = PADDED;
    t.is_950 = true;
    params = (aiv_data_copy_params){2, 12, 4, 0};
    const uint8_t *gm = t.model.bytes + SRC0 + 12;
    const uint8_t *ub = t.device.bytes + t.dst.start;
    pad = (aiv_pad_params){.padding_value = 77};
    cr_assert_str_eq(trial_run(&t, issue_in), "");
    cr_assert(memcmp(ub + 28, gm, 4) == 0 && memcmp(ub + 60, gm + 16, 4) == 0);
    pad = (aiv_pad_params){.compact = true};
    cr_assert_str_eq(trial_run(&t, issue_in), "");
    cr_assert(memcmp(ub, gm, 12) == 0 && memcmp(ub + 12, gm + 16, 12) == 0);
    cr_assert(t.device.undefined[t.dst.start + 23] == 0 &&
              t.device.undefined[t.dst.start + 24] != 0);
    t.is_950 = false;
    cr_assert_str_eq(trial_run(&t, issue_in), "unsupported");
}

static _Alignas(8) uint8_t result[REGION];

static void issue_out(aiv_core *core, aiv_local ub, trial *copy) {
    static void (*const modes[])(aiv_core *, aiv_where, aiv_dtype) = {
        aiv_set_atomic_add_fn, aiv_set_atomic_max_fn, aiv_set_atomic_min_fn};
    const aiv_global gm = aiv_global_at(bind(core, AIV_IN_OUT, result, copy->dst.dtype), 3);
    const aiv_local from = aiv_local_as(aiv_local_at(ub, EXTRA), copy->dst.dtype);
    if (copy->count < 3) {
        modes[copy->count](core, AIV_HERE, copy->dst.dtype);
    }
    (copy->variant == BLOCKS ? aiv_data_copy_blocks_fn
                             : aiv_data_copy_pad_fn)(core, AIV_HERE, gm.view, from.view, params);
    aiv_set_atomic_none(core);
}

Test(dma, copies_out_write_exactly_their_bursts_plainly_or_atomically) {
    ut_rng random = {3};
    for (int n = 0; n < TRIALS; n++) {
        static _Alignas(8) uint8_t expected[REGION];
        const int64_t size = draw(&random, n, 2);
        const int64_t unit = t.variant == BLOCKS ? 32 : 1;
        params.dst_stride *= t.variant == PADDED ? size : 1;
        t.count = ut_int(&random, 0, 5);
        memcpy(result, t.model.bytes + DST, REGION);
        memcpy(expected, result, REGION);
        for (int64_t k = 0; k < params.block_count; k++) {
            for (int64_t at = 0; at < unit * params.block_len; at += size) {
                uint8_t *to =
                    expected + 3 * size + k * unit * (params.block_len + params.dst_stride) + at;
                const double old = aiv_load(t.dst.dtype, to, 0);
                const double value = get(&t.model, t.dst.dtype,
                                         EXTRA +
                                             k * (aiv_align_up(unit * params.block_len, 32) +
                                                  32 * params.src_stride) +
                                             at)
                                         .value;
                const double outcomes[] = {old + value, old > value ? old : value,
                                           old < value ? old : value, value};
                aiv_store(t.dst.dtype, to, 0, outcomes[aiv_lesser(t.count, 3)]);
            }
        }
        trial_check(&t, issue_out, "copy out");
        cr_assert(memcmp(result, expected, REGION) == 0, "trial %d", n);
    }
}
