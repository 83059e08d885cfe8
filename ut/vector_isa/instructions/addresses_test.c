/* Addresses that a kernel computes: wild ones are findings, and Gather's are never stale. */
#include "ut/vector_isa/instructions/rig.h"
#include "vector_isa/core/core.h"

#include <criterion/criterion.h>

static trial t;

static aiv_global bind_words(aiv_core *core, aiv_dtype dtype, uint32_t word) {
    static uint32_t words[64];
    for (int i = 0; i < 64; i++) {
        words[i] = word;
    }
    return aiv_sim_bind(core->sim, "gm", AIV_IN_OUT, dtype, words, 64);
}

/* `x` and `gm` are sound. `wild` and `wild_gm` are at the trial's index, counted in its type. */
#define CALL(name, ...)                                                                   \
    static void name(aiv_core *core, aiv_local ub, trial *call) {                         \
        const aiv_local x = aiv_local_as(aiv_local_at(ub, SRC0), AIV_FLOAT32);            \
        const aiv_global gm = aiv_global_at(bind_words(core, AIV_FLOAT32, 0), 8);         \
        const aiv_local wild = aiv_local_as(                                              \
            aiv_local_at(aiv_local_as(ub, call->dst.dtype), call->count), AIV_FLOAT32);   \
        const aiv_global wild_gm = aiv_global_as(                                         \
            aiv_global_at(aiv_global_as(gm, call->dst.dtype), call->count), AIV_FLOAT32); \
        const aiv_mask all = aiv_mask_lanes(64);                                          \
        (void)x, (void)wild, (void)wild_gm, (void)all;                                    \
        __VA_ARGS__;                                                                      \
    }
#define WORDS(tensor) aiv_local_as(tensor, AIV_UINT32)

CALL(count_dst, aiv_add(core, wild, x, x, 64))
CALL(count_src, aiv_add(core, x, x, wild, 64))
CALL(strided, aiv_abs_repeat(core, x, wild, all, 2, (aiv_unary_repeat_params){2, 2, 16, 16}))
CALL(ragged_compare, aiv_compare(core, x, wild, wild, AIV_CMP_LT, 70))
CALL(select_bits, aiv_select_scalar(core, x, wild, x, 0, 64))
CALL(table, aiv_gather(core, x, wild, WORDS(aiv_local_at(x, 64)), 0, 8))
CALL(offsets, aiv_gather(core, x, x, WORDS(wild), 0, 8))
CALL(gather_base, aiv_gather(core, x, x, WORDS(x), call->count, 8))
CALL(packed, (void)aiv_gather_mask(core, wild, x, 1, false, 0,
                                   (aiv_gather_mask_params)AIV_GATHER_MASK_PARAMS_INIT))
CALL(broadcast, aiv_brcb(core, wild, x, 1, 1, 8))
CALL(whole_sum, aiv_whole_reduce_sum(core, wild, x, all, 2, 1, 1, 8))
CALL(block_sum, aiv_block_reduce_sum(core, wild, x, 2, all, 1, 1, 8))
CALL(total, aiv_reduce_max(core, wild, x, aiv_local_at(x, 512), 200, true))
CALL(ragged_copy_in, aiv_data_copy(core, wild, gm, 11))
CALL(ragged_copy_out, aiv_data_copy(core, wild_gm, x, 11))
CALL(padded_copy_in, aiv_data_copy_pad(core, x, wild_gm, aiv_burst(AIV_FLOAT32, 3)))
CALL(fill_gm, aiv_init_output(core, wild_gm, 8, 0))
CALL(scalar_view, (void)aiv_get_value(core, wild, 40))
CALL(scalar_index, aiv_set_value(core, gm, call->count, 0))
CALL(dump, aiv_dump_tensor(core, wild_gm, 8))

Test(addresses, a_wild_index_is_a_finding) {
    static issue_fn *const calls[] = {count_dst,   count_src,      strided,         ragged_compare,
                                      select_bits, table,          offsets,         gather_base,
                                      packed,      broadcast,      whole_sum,       block_sum,
                                      total,       ragged_copy_in, ragged_copy_out, padded_copy_in,
                                      fill_gm,     scalar_view,    scalar_index,    dump};
    static const int64_t indices[] = {INT64_MAX,       INT64_MAX - 31,   INT64_MIN,
                                      INT64_MIN + 32,  INT64_C(1) << 62, (INT64_C(1) << 59) - 32,
                                      INT64_C(1) << 32};
    for (size_t i = 0; i < sizeof calls / sizeof calls[0]; i++) {
        for (size_t k = 0; k < 2 * sizeof indices / sizeof indices[0]; k++) {
            t = (trial){.count = indices[k / 2], .dst.dtype = k % 2 == 0 ? AIV_UINT8 : AIV_INT64};
            cr_expect_str_neq(trial_run(&t, calls[i]), "", "call %zu, index %zu", i, k / 2);
        }
    }
}

enum {
    COUNT_FORM,
    REPEAT_FORM,
    CAST,
    BRCB,
    COPY_IN,
    COPY_WITHIN_UB,
    SCALAR,
    SCATTER,
    GATHER,
    RESET,
    WAYS
};

/* Sets at least the first of 64 offsets to `value`, which `source` is full of. */
static void change(aiv_core *core, int32_t way, aiv_local to, aiv_local source, aiv_local zeros,
                   uint32_t value) {
    if (way == COUNT_FORM || way == RESET) {
        aiv_duplicate(core, to, value, 1);
    } else if (way == REPEAT_FORM) {
        aiv_duplicate_repeat(core, to, value, aiv_mask_bits(5, 0), 1, 1, 8);
    } else if (way == CAST) {
        aiv_duplicate(core, aiv_local_as(source, AIV_FLOAT32), value, 64);
        aiv_cast(core, aiv_local_as(to, AIV_INT32), aiv_local_as(source, AIV_FLOAT32),
                 AIV_CAST_RINT, 64);
    } else if (way == BRCB) {
        aiv_brcb(core, to, source, 1, 1, 8);
    } else if (way == COPY_IN) {
        aiv_data_copy(core, to, bind_words(core, AIV_UINT32, value), 8);
    } else if (way == COPY_WITHIN_UB) {
        aiv_data_copy(core, to, source, 8);
    } else if (way == SCALAR) {
        aiv_set_value_int(core, to, 0, value);
    } else {
        (way == SCATTER ? aiv_scatter_fn : aiv_gather_fn)(core, AIV_HERE, to, source, zeros, 0, 1);
    }
}

static aiv_local words_of(aiv_core *core, uint32_t value) {
    const aiv_local words = aiv_init_buffer(core, "words", AIV_UINT32, 256);
    aiv_duplicate(core, words, value, 64);
    return words;
}

static void gather_change_gather(aiv_core *core, aiv_local ub, trial *call) {
    const uint32_t value = (uint32_t)call->count;
    aiv_local changing = words_of(core, 0);
    aiv_local source = words_of(core, value);
    aiv_local dst = words_of(core, 0);
    aiv_gather(core, dst, source, changing, 0, 64);
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    if (call->variant == RESET) {
        /* Another buffer changes those bytes, and the one that is then made there is not written.
         */
        aiv_pipe_reset(core);
        ub = aiv_init_buffer(core, "all", AIV_UINT32, UB + 256);
        changing = aiv_local_at(ub, UB / 4);
    }
    change(core, call->variant, changing, source, dst, value);
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    if (call->variant == RESET) {
        aiv_pipe_reset(core);
        (void)aiv_init_buffer(core, "ub", AIV_UINT8, UB);
        changing = aiv_init_buffer(core, "kept", AIV_UINT32, 256);
        source = words_of(core, value);
        dst = words_of(core, 0);
    }
    aiv_gather(core, dst, source, changing, 0, 64);
}

Test(addresses, gather_sees_every_change_to_its_offsets) {
    for (int32_t way = 0; way < WAYS; way++) {
        t = (trial){.is_950 = true, .variant = way, .count = 252};
        cr_expect_str_eq(trial_run(&t, gather_change_gather), "", "way %d", way);
        t.count = 256;
        cr_expect_str_eq(trial_run(&t, gather_change_gather), "ub_overrun", "way %d", way);
    }
}
