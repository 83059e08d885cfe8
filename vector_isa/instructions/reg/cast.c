/* Cast, which never packs: a narrow element lies within the lane of its wide one. */
#include "vector_isa/instructions/cast.h"

#include "vector_isa/instructions/reg/value.h"

/* 4-bit elements go in pairs, so a unit is one element or two. */
typedef struct cast_shape {
    int64_t units, elements;
    int64_t to_bytes, from_bytes; /* of a unit */
    int64_t to_step, from_step;   /* from one unit to the next */
    int64_t to_offset, from_offset;
} cast_shape;

typedef struct cast {
    aiv_reg_type to, from;
    aiv_reg *dst;
    const aiv_reg *src;
    const aiv_reg_mask *mask;
    aiv_lane_fn *loop;
    cast_shape shape;
} cast;

static cast_shape shape_of(aiv_reg_type to, aiv_reg_type from, int64_t layout) {
    const int64_t to_bits = aiv_dtype_bits(aiv_reg_dtype(to));
    const int64_t from_bits = aiv_dtype_bits(aiv_reg_dtype(from));
    const int64_t per_unit = min64(to_bits, from_bits) < 8 ? 2 : 1;
    cast_shape shape;
    shape.to_bytes = to_bits * per_unit >> 3;
    shape.from_bytes = from_bits * per_unit >> 3;
    shape.units = min64(aiv_reg_size(to) >> log2_of(shape.to_bytes),
                        aiv_reg_size(from) >> log2_of(shape.from_bytes));
    shape.elements = shape.units * per_unit;
    shape.to_step = aiv_reg_size(to) >> log2_of(shape.units);
    shape.from_step = aiv_reg_size(from) >> log2_of(shape.units);
    shape.to_offset = layout * shape.to_bytes & (shape.to_step - 1);
    shape.from_offset = layout * shape.from_bytes & (shape.from_step - 1);
    return shape;
}

static void convert(aiv_lane_fn *loop, aiv_lane_job *job, const cast_shape *shape, uint8_t *to,
                    const uint8_t *from) {
    _Alignas(AIV_BLOCK) uint8_t packed[AIV_REG_BYTES];
    const bool narrows = shape->to_step > shape->to_bytes;
    job->a = from;
    job->dst = narrows ? packed : to;
    if (shape->from_step > shape->from_bytes) {
        aiv_narrow(packed, shape->from_bytes, from + shape->from_offset, shape->from_step);
        job->a = packed;
    }
    loop(job);
    if (narrows) {
        memset(to, 0, sizeof(uint64_t));
        aiv_widen(to + shape->to_offset, shape->to_step, packed, shape->to_bytes);
    }
}

static void follow_lanes(aiv_value *value, const cast_shape *shape, const aiv_source *src,
                         const aiv_on *on) {
    for (int64_t i = 0; i < shape->units; i++) {
        const int64_t from = i * shape->from_step + shape->from_offset;
        const int64_t to = i * shape->to_step + shape->to_offset;
        if (on->past.origin != 0 && aiv_bit_of(on->unsure, from)) {
            aiv_make_undefined(value, to, shape->to_bytes, on->past.origin);
        } else if (!aiv_bit_of(on->bits, from)) {
            aiv_write_bits(value->plane[AIV_DATA] + to, 0, shape->to_bytes, 0);
        } else if (aiv_read_bits(src->plane[AIV_UNDEFINED] + from, 0, shape->from_bytes) != 0) {
            aiv_make_undefined(value, to, shape->to_bytes, src->past.origin);
        }
    }
}

/* Whether the mask has the lanes that are read, which for a narrow source are not all. */
static bool has_every_unit(const cast_shape *shape, const aiv_on *on) {
    const uint64_t read = aiv_every_nth_bit(shape->from_step) << shape->from_offset;
    return on->is_full || (on->past.origin == 0 && shape->from_step > shape->from_bytes &&
                           (on->bits[0] & on->bits[1] & on->bits[2] & on->bits[3] & read) == read);
}

__attribute__((noinline)) static void cast_any(aiv_core *core, const cast *in, aiv_lane_job *job) {
    aiv_on on;
    aiv_source src;
    aiv_value value;
    aiv_on_of(core, &on, in->from, in->mask);
    aiv_source_of(core, &src, in->from, in->src);
    convert(in->loop, job, &in->shape, value.plane[AIV_DATA], src.plane[AIV_DATA]);
    value.past = (aiv_reg_past){on.is_empty ? 0 : src.past.loads | on.past.loads, 0};
    if (src.past.origin != 0 || !has_every_unit(&in->shape, &on)) {
        follow_lanes(&value, &in->shape, &src, &on);
    }
    const bool merges = (in->to & AIV_REG_MERGING) != 0;
    if (merges) {
        aiv_on_of(core, &on, in->to, in->mask);
    }
    aiv_set_register(core, in->to, in->dst, &value, merges ? &on : NULL);
}

/* The commonest case, with every lane on and defined, goes straight into dst. */
AIV_ALWAYS_INLINE void run_cast(aiv_core *core, const cast *in, aiv_lane_job *job) {
    const aiv_reg_mask *mask = in->mask;
    const aiv_reg_past past =
        mask != NULL ? aiv_past_of_both(in->src->past, mask->past) : in->src->past;
    if (past.origin != 0 || ((in->to | in->from) & (AIV_REG_PAIR | AIV_REG_MERGING)) != 0 ||
        !aiv_has_every_lane(mask, in->shape.from_offset == 0 ? in->shape.from_step
                                                             : in->shape.from_bytes)) {
        cast_any(core, in, job);
        return;
    }
    /* A narrow result may run on into the undefined bits, which count only with an origin. */
    convert(in->loop, job, &in->shape, (uint8_t *)in->dst, in->src->data);
    in->dst->past = past;
}

static bool saturates(aiv_dtype to, aiv_reg_cast_trait trait) {
    return trait.sat == AIV_SAT_UNKNOWN ? !aiv_dtype_is_float(to) : trait.sat == AIV_SAT;
}

__attribute__((noinline)) static void cast_by_lanes(aiv_core *core, aiv_reg_type to,
                                                    aiv_reg_type from, aiv_reg_cast_trait trait,
                                                    aiv_reg *dst, const aiv_reg *src,
                                                    const aiv_reg_mask *mask) {
    const aiv_dtype to_dtype = aiv_reg_dtype(to);
    const aiv_dtype from_dtype = aiv_reg_dtype(from);
    uint64_t scalar;
    aiv_lane_fn *loop =
        aiv_cast_loop(core, to_dtype, from_dtype, saturates(to_dtype, trait), &scalar);
    if (loop == NULL) {
        aiv_fault(aiv_reg_locate(core),
                  (aiv_note){.kind = AIV_UNSUPPORTED, .fix = "go through float16 or float32"},
                  "%s has no Cast from %s to %s", core->sim->options.device->name,
                  aiv_dtype_name(from_dtype), aiv_dtype_name(to_dtype));
    }
    const cast in = {to, from, dst, src, mask, loop, shape_of(to, from, trait.layout)};
    aiv_lane_job job;
    aiv_row_job(&job, NULL, NULL, NULL, in.shape.elements);
    job.round = (aiv_round_mode)trait.round;
    job.scalar = scalar;
    run_cast(core, &in, &job);
}

/* Nearly every kernel computes on 16-bit floats as float32. NULL for any other Cast. */
AIV_ALWAYS_INLINE aiv_register_cast_fn *whole_cast(const aiv_core *core, aiv_reg_type to,
                                                   aiv_reg_type from, aiv_reg_cast_trait trait) {
    if (to >= AIV_DTYPE_COUNT || from >= AIV_DTYPE_COUNT ||
        (trait.round != AIV_CAST_NONE && trait.round != AIV_CAST_RINT)) {
        return NULL;
    }
    if (to == AIV_FLOAT32) {
        return core->lanes->reg.widen[from];
    }
    return from == AIV_FLOAT32 && !aiv_floats_saturate(&core->registers, trait.sat == AIV_SAT)
               ? core->lanes->reg.narrow[to]
               : NULL;
}

void aiv_reg_cast(aiv_reg_type to, aiv_reg_type from, aiv_reg_cast_trait trait, aiv_reg *dst,
                  const aiv_reg *src, const aiv_reg_mask *mask) {
    aiv_core *core =
        AIV_REG_ENTER(aiv_reg_dtype(to) == aiv_reg_dtype(from) ? "Reg::Truncate" : "Reg::Cast");
    aiv_reg_charge(core, AIV_COST_CAST);
    aiv_register_cast_fn *loop = whole_cast(core, to, from, trait);
    const aiv_reg_past past = mask != NULL ? aiv_past_of_both(src->past, mask->past) : src->past;
    const uint32_t shift = (trait.layout & 1U) * 16U;
    if (loop == NULL || past.origin != 0 ||
        !aiv_has_every_lane(mask, to == AIV_FLOAT32 && shift != 0 ? 2 : 4)) {
        cast_by_lanes(core, to, from, trait, dst, src, mask);
        return;
    }
    dst->past = past;
    loop(dst->data, src->data, shift);
}
