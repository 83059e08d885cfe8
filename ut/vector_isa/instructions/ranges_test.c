/* A value at the end of its range works, and the next one is a fault, not a truncation. */
#include "ut/vector_isa/instructions/rig.h"

#include <criterion/criterion.h>
#include <string.h>

static trial t;

#define CALL(name, ...)                                           \
    static void name(aiv_core *core, aiv_local ub, trial *call) { \
        const aiv_local x = aiv_local_as(ub, AIV_FLOAT32);        \
        const aiv_local y = aiv_local_at(x, REGION / 2);          \
        const aiv_mask one = aiv_mask_lanes(1);                   \
        const int64_t n = call->count;                            \
        (void)y, (void)one;                                       \
        __VA_ARGS__;                                              \
    }

CALL(repeat_times, aiv_duplicate_repeat(core, x, 0, one, n, 1, 1))
CALL(binary_rep_stride,
     aiv_add_repeat(core, x, x, x, one, 1, (aiv_binary_repeat_params){1, 1, 1, 8, 8, n}))
CALL(binary_blk_stride,
     aiv_add_repeat(core, x, x, x, one, 1, (aiv_binary_repeat_params){n, 1, 1, 8, 8, 8}))
CALL(unary_blk_stride, aiv_abs_repeat(core, x, x, one, 1, (aiv_unary_repeat_params){1, n, 8, 8}))
CALL(unary_rep_stride, aiv_abs_repeat(core, x, x, one, 1, (aiv_unary_repeat_params){1, 1, n, 8}))
CALL(copy_rep_stride, aiv_copy_repeat(core, x, x, one, 1, (aiv_unary_repeat_params){1, 1, 8, n}))
CALL(reduce_stride, aiv_whole_reduce_sum(core, x, y, one, 1, 1, 1, n))
CALL(bursts, aiv_data_copy_blocks(core, x, y, (aiv_data_copy_params){n, 0, 0, 0}))
CALL(dma_gap, aiv_data_copy_blocks(core, x, y, (aiv_data_copy_params){1, 1, n, 0}))
CALL(event_id, aiv_set_flag(core, AIV_V_S, n), aiv_wait_flag(core, AIV_V_S, n))
CALL(shift,
     aiv_shift_left(core, aiv_local_as(x, AIV_UINT16), aiv_local_as(x, AIV_UINT16), (double)n, 1))
CALL(integer_scalar, aiv_duplicate(core, aiv_local_as(x, AIV_INT16), (double)n, 1))
CALL(mask_bits, aiv_duplicate_repeat(core, x, 0, aiv_mask_bits(1, (uint64_t)n), 1, 1, 8))
CALL(pattern, (void)aiv_gather_mask(core, x, y, n, false, 0,
                                    (aiv_gather_mask_params)AIV_GATHER_MASK_PARAMS_INIT))

Test(ranges, one_past_the_end_is_a_fault) {
    static const struct {
        issue_fn *issue;
        int64_t most;
    } limits[] = {{repeat_times, 255},
                  {binary_rep_stride, 255},
                  {binary_blk_stride, 255},
                  {unary_blk_stride, 65535},
                  {unary_rep_stride, 255},
                  {copy_rep_stride, 4095},
                  {reduce_stride, 65535},
                  {bursts, 4095},
                  {dma_gap, 65535},
                  {event_id, 7},
                  {shift, 16},
                  {integer_scalar, 32767},
                  {mask_bits, 0},
                  {pattern, 7}};
    for (size_t i = 0; i < 2 * sizeof limits / sizeof limits[0]; i++) {
        t.is_950 = i % 2 == 0 && limits[i / 2].issue != shift; /* which takes any distance */
        t.count = limits[i / 2].most;
        cr_expect_str_eq(trial_run(&t, limits[i / 2].issue), "", "limit %zu", i / 2);
        t.count++;
        cr_expect_str_eq(trial_run(&t, limits[i / 2].issue), "bad_argument", "limit %zu", i / 2);
        t.count = -40000;
        cr_expect_str_eq(trial_run(&t, limits[i / 2].issue), "bad_argument", "limit %zu", i / 2);
    }
}

#define AS(dtype) aiv_local_as(x, dtype)

CALL(bfloat16_add, aiv_add(core, AS(AIV_BFLOAT16), AS(AIV_BFLOAT16), AS(AIV_BFLOAT16), n))
CALL(int64_add, aiv_add(core, AS(AIV_INT64), AS(AIV_INT64), AS(AIV_INT64), n))
CALL(integer_div,
     aiv_div(core, AS(AIV_INT32), AS(AIV_INT32), AS(AIV_INT32), n, aiv_site(NULL, AIV_INTRINSIC)))
CALL(int32_less, aiv_compare(core, y, AS(AIV_INT32), AS(AIV_INT32), AIV_CMP_LT, 64 * n))
CALL(half_to_bfloat16, aiv_cast(core, AS(AIV_BFLOAT16), AS(AIV_FLOAT16), AIV_CAST_RINT, n))
CALL(scatter, aiv_scatter(core, y, x, AS(AIV_UINT32), 0, n))

Test(ranges, the_910b_lacks_what_the_950_added) {
    static issue_fn *const calls[] = {bfloat16_add, int64_add,        integer_div,
                                      int32_less,   half_to_bfloat16, scatter};
    for (size_t i = 0; i < sizeof calls / sizeof calls[0]; i++) {
        t = (trial){.count = 1, .is_950 = true};
        cr_expect_str_eq(trial_run(&t, calls[i]), "", "call %zu", i);
        t.is_950 = false;
        cr_expect_str_eq(trial_run(&t, calls[i]), "unsupported", "call %zu", i);
    }
}

CALL(round_to_zero, aiv_duplicate(core, x, -0.25, n), aiv_cast(core, x, x, AIV_CAST_RINT, n))

Test(ranges, only_the_950_keeps_a_negative_zero_through_cast) {
    for (int is_950 = 0; is_950 <= 1; is_950++) {
        t = (trial){.count = 1, .is_950 = is_950};
        cr_assert_str_eq(trial_run(&t, round_to_zero), "");
        cr_expect_eq(t.device.bytes[3], is_950 ? 0x80 : 0);
    }
}

/* Every type that an instruction admits must have a loop behind it. */
static void every_type(aiv_core *core, aiv_local ub, trial *call) {
    static aiv_binary_op *const binary[] = {aiv_add_fn, aiv_sub_fn,         aiv_mul_fn,
                                            aiv_max_fn, aiv_min_fn,         aiv_and_fn,
                                            aiv_or_fn,  aiv_mul_add_dst_fn, aiv_fused_mul_add_fn};
    static aiv_scalar_op *const scalar[] = {aiv_adds_fn,       aiv_muls_fn,       aiv_maxs_fn,
                                            aiv_mins_fn,       aiv_axpy_fn,       aiv_leaky_relu_fn,
                                            aiv_shift_left_fn, aiv_shift_right_fn};
    static aiv_unary_op *const unary[] = {aiv_abs_fn, aiv_relu_fn, aiv_not_fn, aiv_copy_fn};
    const aiv_local x = aiv_local_as(ub, call->dst.dtype);
    const int32_t i = call->variant;
    if (i < 9) {
        binary[i](core, AIV_HERE, x, x, x, 1);
    } else if (i < 17) {
        scalar[i - 9](core, AIV_HERE, x, x, 1, 1);
    } else if (i < 21) {
        unary[i - 17](core, AIV_HERE, x, x, 1);
    } else if (i < 23) {
        (i == 21 ? aiv_duplicate_fn : aiv_create_vec_index_fn)(core, AIV_HERE, x, 1, 1);
    } else if (i == 23) {
        aiv_div(core, x, x, x, 1, aiv_site(NULL, AIV_INTRINSIC));
    } else if (i == 24) {
        aiv_select_scalar(core, x, x, x, 1, 1);
    } else {
        aiv_compare_scalar(core, x, x, 1, AIV_CMP_GE, 1);
    }
}

Test(ranges, each_type_either_runs_or_is_unsupported) {
    t.is_950 = true;
    for (t.variant = 0; t.variant < 26; t.variant++) {
        int supported = 0;
        for (int dtype = 0; dtype < 16; dtype++) {
            t.dst.dtype = (aiv_dtype)dtype;
            const char *kind = trial_run(&t, every_type);
            cr_expect(kind[0] == '\0' || strcmp(kind, "unsupported") == 0);
            supported += kind[0] == '\0' ? 1 : 0;
        }
        cr_expect_geq(supported, 2);
    }
}

enum { MUL = 2, MUL_ADD_DST = 7, ADDS = 9, MULS, MAXS, MINS, CREATE_VEC_INDEX = 22 };

Test(ranges, the_950_has_the_types_that_its_pages_list) {
    static const struct {
        int32_t instruction;
        aiv_dtype listed, unlisted;
    } pages[] = {{MUL, AIV_UINT32, AIV_INT8},     {MUL_ADD_DST, AIV_FLOAT16, AIV_BFLOAT16},
                 {ADDS, AIV_UINT8, AIV_UINT32},   {MULS, AIV_UINT64, AIV_UINT32},
                 {MULS, AIV_BFLOAT16, AIV_UINT8}, {MAXS, AIV_INT8, AIV_UINT16},
                 {MINS, AIV_INT8, AIV_UINT16},    {CREATE_VEC_INDEX, AIV_INT64, AIV_UINT32}};
    for (size_t i = 0; i < sizeof pages / sizeof pages[0]; i++) {
        t = (trial){.is_950 = true, .variant = pages[i].instruction, .dst.dtype = pages[i].listed};
        cr_expect_str_eq(trial_run(&t, every_type), "", "page %zu", i);
        t.dst.dtype = pages[i].unlisted;
        cr_expect_str_eq(trial_run(&t, every_type), "unsupported", "page %zu", i);
    }
}

/* `count` bytes of UB are left for tmp. */
static void transpose_with_tmp(aiv_core *core, aiv_local ub, trial *call) {
    const aiv_local x = aiv_local_as(ub, call->dst.dtype);
    aiv_transpose_ext(core, x, aiv_local_at(x, 256), aiv_local_at(ub, UB - call->count),
                      (aiv_transpose_params){call->repeats, 3, 1, 32, AIV_TRANSPOSE_NCHW2NHWC});
}

Test(ranges, an_8_bit_transpose_needs_twice_the_scratch) {
    t = (trial){.dst.dtype = AIV_INT16, .repeats = 1, .count = 2560};
    cr_expect_str_eq(trial_run(&t, transpose_with_tmp), "");
    t.dst.dtype = AIV_INT8;
    cr_expect_str_eq(trial_run(&t, transpose_with_tmp), "ub_overrun");
    t.count = 5120;
    cr_expect_str_eq(trial_run(&t, transpose_with_tmp), "");
}

Test(ranges, an_empty_transpose_does_nothing_and_the_910b_has_none_for_bfloat16) {
    t = (trial){.dst.dtype = AIV_BFLOAT16, .is_950 = true};
    cr_expect_str_eq(trial_run(&t, transpose_with_tmp), "");
    t.is_950 = false;
    cr_expect_str_eq(trial_run(&t, transpose_with_tmp), "unsupported");
}
