/* CreateVecIndex. The device makes each repeat by adding to the one before, so roundings pile up.
 */
#include "aivsim/bits.h"
#include "vector_isa/core/flags.h"
#include "vector_isa/instructions/masks.h"
#include "vector_isa/numerics/formats.h"

typedef struct indexing {
    aiv_operand dst;
    aiv_repeats repeats;
    uint64_t first_value;
    int64_t direct_lanes; /* that are value + lane; each later block is made from the one before */
    bool is_count_form;
} indexing;

static void add_count(const aiv_core *core, aiv_dtype dtype, uint8_t *to, const uint8_t *from,
                      int64_t count) {
    const uint64_t step = aiv_dtype_is_float(dtype)
                              ? aiv_encode_integer(dtype, count, AIV_CAST_RINT)
                              : (uint64_t)count;
    core->lanes->map[AIV_LANE_ADDS][dtype](
        &(aiv_lane_job){.dst = to, .a = from, .count = count, .rows = 1, .scalar = step});
}

static void compute(aiv_core *core, const indexing *self) {
    const aiv_dtype dtype = aiv_view_dtype(self->dst.view);
    _Alignas(AIV_BLOCK) uint8_t row[AIV_REPEAT];
    core->lanes->map[AIV_LANE_INDEX][dtype](&(aiv_lane_job){
        .dst = row, .count = self->direct_lanes, .rows = 1, .scalar = self->first_value});
    for (int64_t at = self->direct_lanes * self->dst.width; at < AIV_REPEAT; at += AIV_BLOCK) {
        add_count(core, dtype, row + at, row + at - AIV_BLOCK, self->direct_lanes);
    }
    for (int64_t repeat = 0; repeat < self->repeats.count; repeat++) {
        aiv_unstage(core->ub, &self->dst, &self->repeats, repeat, 1, row);
        add_count(core, dtype, row, row, self->repeats.lanes);
    }
}

static void declare_write(aiv_core *core, aiv_pipe pipe, aiv_operand dst, aiv_footprint bytes,
                          int64_t repeats) {
    dst.bytes = bytes;
    aiv_effect effect;
    aiv_vector_effect(core, &effect, AIV_FLOW_NONE, &dst, NULL, 0, AIV_COST_UNARY, repeats);
    effect.pipe = pipe;
    aiv_declare(core, &effect);
}

/* The scalar unit writes the direct lanes, with no wait before. V's additions have barriers after
 * them, but for that of a count form's last, partial repeat. */
static void declare_in_steps(aiv_core *core, const indexing *self) {
    const aiv_operand *dst = &self->dst;
    const aiv_repeats *repeats = &self->repeats;
    aiv_repeats part = *repeats;
    part.count = 1;
    part.active = part.last_active = min64(aiv_active_lanes(repeats, 0), self->direct_lanes);
    declare_write(core, AIV_PIPE_S, *dst, aiv_operand_bytes(dst, dst->address, &part, 0, 1), 0);
    aiv_sync_pipes(core, AIV_PIPE_S, AIV_PIPE_V);
    part.active = part.last_active = aiv_active_lanes(repeats, 0) - part.active;
    if (part.active > 0) {
        declare_write(core, AIV_PIPE_V, *dst,
                      aiv_operand_bytes(dst, dst->address + dst->blk_step, &part, 0, 1), 1);
        aiv_inner_barrier(core);
    }
    if (repeats->count > 1) {
        declare_write(core, AIV_PIPE_V, *dst,
                      aiv_operand_bytes(dst, dst->address, repeats, 1, repeats->count - 1),
                      repeats->count - 1);
        if (!self->is_count_form || repeats->last_active == repeats->lanes) {
            aiv_inner_barrier(core);
        }
    }
}

static void run(aiv_core *core, indexing *self, bool has_bit_mask) {
    if (self->repeats.count == 0) {
        aiv_need_in_ub(core, "dst", self->dst.view);
        return;
    }
    aiv_place_repeats(core, "dst", &self->dst, AIV_WRITE, &self->repeats);
    const bool in_steps = core->chip->index_starts_on_scalar_unit;
    self->direct_lanes = (in_steps && !has_bit_mask ? AIV_BLOCK : AIV_REPEAT) / self->dst.width;
    if (in_steps) {
        declare_in_steps(core, self);
    } else {
        declare_write(core, AIV_PIPE_V, self->dst, self->dst.bytes, self->repeats.count);
    }
    compute(core, self);
}

static aiv_dtype begin(aiv_core *core, aiv_where where, aiv_local dst, aiv_dtype_set excluded) {
    aiv_begin(core, "CreateVecIndex", where);
    return aiv_need_dtype(core, dst.view, core->chip->dtypes.lane_wise[AIV_LANE_INDEX] & ~excluded);
}

void aiv_create_vec_index_bits_fn(aiv_core *core, aiv_where where, aiv_local dst, uint64_t bits,
                                  int64_t count) {
    (void)begin(core, where, dst, 0);
    (void)aiv_begin_count(core, count);
    indexing self = {.repeats = aiv_repeats_of_count(count, aiv_width_of(dst.view)),
                     .first_value = aiv_element_bits(dst.view, bits),
                     .is_count_form = true};
    aiv_operand_init(&self.dst, dst.view, 1, AIV_BLOCKS_PER_REPEAT);
    run(core, &self, false);
}

void aiv_create_vec_index_bits_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst,
                                         uint64_t bits, aiv_mask mask, int64_t repeat_times,
                                         int64_t dst_blk_stride, int64_t dst_rep_stride) {
    (void)begin(core, where, dst, core->chip->dtypes.count_form_only);
    aiv_need_unary_strides(core, &(aiv_unary_repeat_params){dst_blk_stride, 0, dst_rep_stride, 0},
                           UINT8_MAX);
    indexing self = {.repeats = aiv_repeats_of_mask(core, mask, repeat_times, AIV_MOST_REPEATS,
                                                    aiv_width_of(dst.view)),
                     .first_value = aiv_element_bits(dst.view, bits)};
    aiv_operand_init(&self.dst, dst.view, dst_blk_stride, dst_rep_stride);
    run(core, &self, core->mask.kind == AIV_MASK_BITS);
}

void aiv_create_vec_index_fn(aiv_core *core, aiv_where where, aiv_local dst, double value,
                             int64_t count) {
    aiv_create_vec_index_bits_fn(core, where, dst,
                                 aiv_scalar_bits(core, begin(core, where, dst, 0), value), count);
}

void aiv_create_vec_index_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, double value,
                                    aiv_mask mask, int64_t repeat_times, int64_t dst_blk_stride,
                                    int64_t dst_rep_stride) {
    aiv_create_vec_index_bits_repeat_fn(core, where, dst,
                                        aiv_scalar_bits(core, begin(core, where, dst, 0), value),
                                        mask, repeat_times, dst_blk_stride, dst_rep_stride);
}
