/* N-dimensional and loop-mode copies on random shapes, against loops over single elements. */
#include "ut/vector_isa/instructions/rig.h"

#include <criterion/criterion.h>
#include <string.h>

enum { TRIALS = 300 };

static trial t;

static void start_trial(ut_rng *random) {
    static const aiv_dtype dtypes[] = {AIV_UINT8, AIV_FLOAT16, AIV_FLOAT32, AIV_INT64};
    const aiv_dtype dtype = UT_PICK(random, dtypes);
    trial_draw(&t, random, dtype, dtype);
    t.is_950 = true;
    for (int64_t at = 0; at < UB; at++) {
        t.device.bytes[at] = (uint8_t)ut_bits(random);
        t.device.undefined[at] =
            at % 8 != 0 ? t.device.undefined[at - 1] : (ut_one_in(random, 9) ? 0xFF : 0);
    }
    t.model = t.device;
}

static void move(int64_t to, int64_t from, int64_t bytes) {
    memcpy(t.model.bytes + to, t.model.bytes + from, (size_t)bytes);
    memcpy(t.model.undefined + to, t.model.undefined + from, (size_t)bytes);
}

/* GM gets what SRC0 holds, undefined bytes too. */
static void fill_gm(aiv_core *core, aiv_local ub, const trial *with) {
    aiv_data_copy(core, with->gm, aiv_local_at(ub, SRC0), REGION);
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
}

static void issue_nd(aiv_core *core, aiv_local ub, trial *with) {
    fill_gm(core, ub, with);
    aiv_data_copy_nd(core, aiv_local_as(ub, with->dst.dtype),
                     aiv_global_as(with->gm, with->dst.dtype), with->extra);
}

/* Offsets are in elements. */
static void model_nd(const aiv_nd_params *params, int64_t axis, int64_t to, int64_t from,
                     bool is_outside) {
    const int64_t width = aiv_dtype_bytes(t.dst.dtype);
    if (axis < 0 && is_outside && !params->pads_with_nearest) {
        memcpy(t.model.bytes + to * width, &params->padding_bits, (size_t)width);
        memset(t.model.undefined + to * width, 0, (size_t)width);
    } else if (axis < 0) {
        move(DST + to * width, SRC0 + from * width, width);
    } else {
        const aiv_nd_loop loop = params->loops[axis];
        for (int64_t i = -loop.left_padding; i < loop.size + loop.right_padding; i++) {
            const int64_t read = i < 0 ? 0 : (i >= loop.size ? loop.size - 1 : i);
            model_nd(params, axis - 1, to + (i + loop.left_padding) * loop.dst_stride,
                     from + read * loop.src_stride, is_outside || read != i);
        }
    }
}

/* The axes lie in UB in any order, with gaps. In GM they may overlap, or repeat an element. */
static aiv_nd_params draw_nd(ut_rng *random) {
    aiv_nd_params params;
    int64_t extent = 0;
    do {
        params = (aiv_nd_params){.rank = ut_int(random, 1, AIV_ND_DMA_MOST_LOOPS),
                                 .pads_with_nearest = ut_one_in(random, 2),
                                 .padding_bits = ut_bits(random)};
        const int64_t innermost = ut_one_in(random, 2) ? 0 : ut_int(random, 0, params.rank - 1);
        extent = 1;
        for (int64_t i = 0; i < params.rank; i++) {
            const bool pads = ut_one_in(random, 3);
            const aiv_nd_loop loop = {ut_one_in(random, 2) ? ut_int(random, 0, 1)
                                                           : ut_int(random, 2, 60),
                                      extent + ut_one_in(random, 4), ut_int(random, 1, 6),
                                      pads * ut_int(random, 0, 2), pads * ut_int(random, 0, 2)};
            params.loops[(innermost + i) % params.rank] = loop;
            extent = loop.dst_stride * (loop.left_padding + loop.size + loop.right_padding);
        }
    } while (extent > REGION / 8);
    return params;
}

Test(nd_dma, agrees_with_a_loop_over_elements) {
    ut_rng random = {61};
    for (int i = 0; i < TRIALS; i++) {
        start_trial(&random);
        const aiv_nd_params params = draw_nd(&random);
        t.extra = &params;
        model_nd(&params, params.rank - 1, 0, 0, false);
        trial_check(&t, issue_nd, "DataCopy in N dimensions");
    }
}

/* In bytes. */
typedef struct side {
    int64_t gap, burst_step, inner_step, outer_step;
} side;

typedef struct looped_copy {
    aiv_copy_direction direction;
    bool in_blocks; /* DataCopy, and not DataCopyPad */
    int64_t bytes, bursts, inner, outer;
    side ub, gm;
} looped_copy;

static side draw_side(ut_rng *random, const looped_copy *copy, int64_t unit) {
    side drawn = {.gap = unit * ut_int(random, 0, 2)};
    drawn.burst_step = (copy->bytes + unit - 1) / unit * unit + drawn.gap;
    drawn.inner_step = drawn.burst_step * copy->bursts + unit * ut_int(random, 0, 2);
    drawn.outer_step = drawn.inner_step * copy->inner + unit * ut_int(random, 0, 2);
    return drawn;
}

static void issue_looped(aiv_core *core, aiv_local ub, trial *with) {
    const looped_copy *copy = with->extra;
    const bool is_in = copy->direction == AIV_OUT_TO_UB;
    const side from = is_in ? copy->gm : copy->ub;
    const side to = is_in ? copy->ub : copy->gm;
    const aiv_view local = aiv_view_as(ub.view, with->dst.dtype);
    const aiv_view global = aiv_view_as(with->gm.view, with->dst.dtype);
    fill_gm(core, ub, with);
    aiv_set_loop_mode(core,
                      (aiv_loop_mode_params){copy->inner, copy->outer, from.inner_step,
                                             to.inner_step, from.outer_step, to.outer_step},
                      copy->direction);
    const int64_t unit = copy->in_blocks ? 32 : 1;
    const aiv_data_copy_params params = {copy->bursts, copy->bytes / unit,
                                         from.gap / (is_in ? unit : 32),
                                         to.gap / (is_in ? 32 : unit)};
    (copy->in_blocks ? aiv_data_copy_blocks_fn : aiv_data_copy_pad_fn)(
        core, AIV_HERE, is_in ? local : global, is_in ? global : local, params);
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    if (is_in) {
        aiv_reset_loop_mode(core, AIV_OUT_TO_UB);
    }
    aiv_data_copy(core, aiv_local_at(ub, EXTRA), with->gm, REGION);
    aiv_reset_loop_mode(core, AIV_UB_TO_OUT);
}

static int64_t offset_of(side of, const looped_copy *copy, int64_t burst) {
    return burst % copy->bursts * of.burst_step +
           burst / copy->bursts % copy->inner * of.inner_step +
           burst / copy->bursts / copy->inner * of.outer_step;
}

/* EXTRA stands for GM. The rest of a burst's last block in UB is undefined after a copy in. */
static void model_looped(const looped_copy *copy) {
    move(EXTRA, SRC0, REGION);
    for (int64_t burst = 0; burst < copy->bursts * copy->inner * copy->outer; burst++) {
        const int64_t in_ub = DST + offset_of(copy->ub, copy, burst);
        const int64_t in_gm = EXTRA + offset_of(copy->gm, copy, burst);
        if (copy->direction == AIV_OUT_TO_UB) {
            move(in_ub, in_gm, copy->bytes);
            memset(t.model.undefined + in_ub + copy->bytes, 0xFF, (size_t)(-copy->bytes & 31));
        } else {
            move(in_gm, in_ub, copy->bytes);
        }
    }
}

Test(nd_dma, loop_mode_agrees_with_a_loop_over_bursts) {
    ut_rng random = {62};
    for (int i = 0; i < TRIALS; i++) {
        start_trial(&random);
        looped_copy copy = {.direction = ut_one_in(&random, 2) ? AIV_OUT_TO_UB : AIV_UB_TO_OUT,
                            .in_blocks = ut_one_in(&random, 3)};
        const int64_t unit = copy.in_blocks ? 32 : aiv_dtype_bytes(t.dst.dtype);
        copy.bytes = unit * ut_int(&random, 1, 96 / unit);
        copy.bursts = ut_int(&random, 1, 4);
        copy.inner = ut_int(&random, 1, 4);
        copy.outer = ut_int(&random, 1, 4);
        copy.ub = draw_side(&random, &copy, 32);
        copy.gm = draw_side(&random, &copy, unit);
        t.extra = &copy;
        model_looped(&copy);
        trial_check(&t, issue_looped, "A copy in loop mode");
    }
}
