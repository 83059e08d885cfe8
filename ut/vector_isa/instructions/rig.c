#include "ut/vector_isa/instructions/rig.h"

#include "vector_isa/check/state.h"

#include <criterion/criterion.h>
#include <string.h>

element get(const memory *from, aiv_dtype dtype, int64_t address) {
    element read = {aiv_load(dtype, from->bytes + address, 0), false};
    for (int64_t i = 0; i < aiv_dtype_bytes(dtype); i++) {
        read.undefined = read.undefined || from->undefined[address + i] != 0;
    }
    return read;
}

void put(memory *into, aiv_dtype dtype, int64_t address, element value) {
    aiv_store(dtype, into->bytes + address, 0, value.value);
    memset(into->undefined + address, value.undefined ? 0xFF : 0, (size_t)aiv_dtype_bytes(dtype));
}

bool is_on(const trial *t, int64_t repeat, int64_t lane) {
    if (t->form == COUNT || t->form == COUNTER) {
        return repeat * t->lanes + lane < t->count;
    }
    return t->form == LANES ? lane < t->count : (t->bits[lane / 64] >> lane % 64 & 1) != 0;
}

int64_t address_of(placement of, int64_t repeat, int64_t lane) {
    const int64_t size = aiv_dtype_bytes(of.dtype);
    const int64_t per_block = 32 / size;
    return of.start + 32 * (repeat * of.rep_stride + lane / per_block * of.blk_stride) +
           lane % per_block * size;
}

static placement draw_operand(const trial *t, int64_t start, aiv_dtype dtype) {
    placement drawn = {start + 32 * ut_int(t->random, 0, 3), 1,
                       t->lanes * aiv_dtype_bytes(dtype) / 32, dtype};
    if (t->form != COUNT && ut_int(t->random, 0, 2) > 0) {
        drawn.blk_stride = ut_int(t->random, start == DST ? 1 : 0, 3);
        drawn.rep_stride = ut_int(t->random, 0, 24);
    }
    return drawn;
}

static void fill_region(trial *t, int64_t start, aiv_dtype dtype, bool with_undefined) {
    const int64_t size = aiv_dtype_bytes(dtype);
    const bool is_unsigned = dtype == AIV_UINT8 || dtype == AIV_UINT16 || dtype == AIV_UINT32;
    uint8_t values[16][8];
    for (int i = 0; i < 16; i++) {
        aiv_store(dtype, values[i], 0, i < 8 || is_unsigned ? i + 1 : 7 - i);
    }
    for (int64_t at = start; at < start + REGION; at += size) {
        const uint64_t drawn = ut_bits(t->random);
        memcpy(t->model.bytes + at, values[drawn % 16], (size_t)size);
        memset(t->model.undefined + at, with_undefined && drawn >> 58 == 0 ? 0xFF : 0,
               (size_t)size);
    }
}

static void draw_mask(trial *t) {
    t->repeats = ut_int(t->random, 1, ut_int(t->random, 0, 1) == 0 ? 3 : 20);
    t->count = ut_int(t->random, 0, 2) == 0 ? t->lanes : ut_int(t->random, 1, t->lanes);
    t->count += t->form == COUNT || t->form == COUNTER ? (t->repeats - 1) * t->lanes : 0;
    /* Whole blocks are off at times, which the block reductions treat specially. */
    const uint64_t holes = ut_int(t->random, 0, 1) == 0 ? UINT64_MAX : 0xFFFF0000FFFF00FFU;
    t->bits[0] = ((ut_bits(t->random) & holes) | 2) &
                 (t->lanes < 64 ? (UINT64_C(1) << t->lanes) - 1 : UINT64_MAX);
    t->bits[1] = t->lanes > 64 ? ut_bits(t->random) & holes : 0;
}

void trial_draw(trial *t, ut_rng *random, aiv_dtype dst, aiv_dtype src) {
    t->random = random;
    t->is_950 = ut_int(random, 0, 1) == 0;
    t->form = (form)ut_int(random, 0, FORMS - 1);
    t->lanes = 256 / aiv_greater(aiv_dtype_bytes(dst), aiv_dtype_bytes(src));
    t->scalar = (double)ut_int(random, 1, 5);
    draw_mask(t);
    t->dst = draw_operand(t, DST, dst);
    t->src0 = draw_operand(t, SRC0, src);
    t->src1 = draw_operand(t, SRC1, src);
    const bool with_undefined = ut_int(random, 0, 1) == 0;
    fill_region(t, DST, dst, true);
    fill_region(t, SRC0, src, with_undefined);
    fill_region(t, SRC1, src, with_undefined);
    fill_region(t, EXTRA, src, false);
    t->device = t->model;
}

void trial_avoid_count_form(trial *t) {
    t->form = t->form == COUNT ? COUNTER : t->form;
}

aiv_mask trial_mask(aiv_core *core, const trial *t) {
    if (t->form == COUNTER) {
        aiv_set_mask_count(core);
    }
    if (t->form == PLACEHOLDER) {
        aiv_set_vector_mask(core, aiv_mask_bits(t->bits[0], t->bits[1]));
        return aiv_mask_placeholder();
    }
    return t->form == BITS ? aiv_mask_bits(t->bits[0], t->bits[1]) : aiv_mask_lanes(t->count);
}

aiv_local view_of(aiv_local ub, placement of) {
    return aiv_local_as(aiv_local_at(ub, of.start), of.dtype);
}

aiv_binary_repeat_params binary_params(const trial *t) {
    return (aiv_binary_repeat_params){t->dst.blk_stride, t->src0.blk_stride, t->src1.blk_stride,
                                      t->dst.rep_stride, t->src0.rep_stride, t->src1.rep_stride};
}

aiv_unary_repeat_params unary_params(const trial *t) {
    return (aiv_unary_repeat_params){t->dst.blk_stride, t->src0.blk_stride, t->dst.rep_stride,
                                     t->src0.rep_stride};
}

typedef struct job {
    trial *t;
    issue_fn *issue;
} job;

static void kernel(aiv_core *core, const aiv_args *args) {
    const job *run = args->tiling;
    memory *device = &run->t->device;
    const aiv_local ub = aiv_init_buffer(core, "ub", AIV_UINT8, UB);
    memcpy(core->ub, device->bytes, UB);
    aiv_shadow_store(&core->check->shadow, (aiv_span){0, UB}, device->undefined,
                     core->check->shadow.blocks[0]);
    run->issue(core, ub, run->t);
    aiv_set_mask_norm(core);
    memcpy(device->bytes, core->ub, UB);
    (void)aiv_shadow_load(&core->check->shadow, (aiv_span){0, UB}, device->undefined);
}

/* One simulator serves the whole process. */
static aiv_sim *run(trial *t, issue_fn *issue) {
    static aiv_sim *sim;
    sim = sim != NULL ? sim : aiv_sim_create();
    (void)aiv_sim_begin(
        sim, &(aiv_options){.device = aiv_device_find(t->is_950 ? "ascend950" : "ascend910b")});
    t->gm = aiv_sim_workspace(sim, "gm", AIV_UINT8, REGION);
    const job self = {t, issue};
    (void)aiv_sim_launch(
        sim, &(aiv_launch){.kernel = kernel, .cores = 1, .auto_sync = true, .args.tiling = &self});
    (void)aiv_sim_end(sim);
    return sim;
}

const char *trial_run(trial *t, issue_fn *issue) {
    const aiv_finding *finding = aiv_sim_finding(run(t, issue), 0);
    return finding == NULL ? "" : finding->kind;
}

void trial_check(trial *t, issue_fn *issue, const char *name) {
    const aiv_sim *sim = run(t, issue);
    const aiv_finding *finding = aiv_sim_finding(sim, 0);
    cr_assert(finding == NULL && aiv_sim_message(sim)[0] == '\0', "%s: %s", name,
              finding != NULL ? finding->message : aiv_sim_message(sim));
    int64_t at = 0;
    while (at < UB && t->device.undefined[at] == t->model.undefined[at] &&
           ((t->device.bytes[at] ^ t->model.bytes[at]) & ~t->model.undefined[at]) == 0) {
        at++;
    }
    cr_assert(at == UB,
              "%s on %s, %s, variant %d, form %d, %d repeats, count %d: byte %d is %02X (undefined "
              "%02X), not %02X (%02X)",
              name, t->is_950 ? "950" : "910B", aiv_dtype_name(t->src0.dtype), t->variant, t->form,
              (int)t->repeats, (int)t->count, (int)at, t->device.bytes[at % UB],
              t->device.undefined[at % UB], t->model.bytes[at % UB], t->model.undefined[at % UB]);
}
