#include "vector_isa/instructions/bursts.h"

#include "vector_isa/instructions/atomics.h"

#include <string.h>

/* An output this large would only push everything else out of the host's caches. */
enum { LEAST_STREAMED_RESULT = 8 << 20 };

static void fill_elements(uint8_t *to, int64_t bytes, const void *element, int64_t width) {
    for (int64_t at = 0; at < bytes; at++) {
        to[at] = ((const uint8_t *)element)[at & (width - 1)];
    }
}

static void pad_bursts(uint8_t *to, int64_t width, const aiv_bursts *copy, const aiv_pad *pad) {
    for (int64_t k = pad->bytes.only_at_end ? copy->count - 1 : 0; k < copy->count; k++) {
        uint8_t *start = to + k * copy->dst_step;
        const void *element =
            pad->bytes.repeats_first ? (const void *)start : (const void *)&pad->value;
        fill_elements(start, pad->bytes.left, element, width);
        fill_elements(start + pad->bytes.left + copy->bytes, pad->bytes.after, element, width);
    }
}

typedef struct sides {
    aiv_operand dst, src;
} sides;

/* `added` is the padding of each burst in dst. */
AIV_ALWAYS_INLINE void place_sides(aiv_core *core, sides *at, aiv_view dst, aiv_view src,
                                   const aiv_bursts *copy, int64_t added, int64_t gm_align) {
    at->src.view = src;
    aiv_set_bursts(&at->src.bytes, copy->count, copy->src_step, copy->bytes);
    aiv_place_operand(core, "src", &at->src, AIV_READ, aiv_space_of(src) == AIV_GM ? 1 : AIV_BLOCK);
    at->dst.view = dst;
    aiv_set_bursts(&at->dst.bytes, copy->count, copy->dst_step, copy->bytes + added);
    aiv_place_operand(core, "dst", &at->dst, AIV_WRITE,
                      aiv_space_of(dst) == AIV_GM ? gm_align : AIV_BLOCK);
}

AIV_ALWAYS_INLINE void copy_effect(aiv_effect *effect, aiv_pipe pipe, const sides *at,
                                   const aiv_bursts *copy) {
    aiv_effect_init(effect, AIV_FLOW_BURSTS, pipe, &at->dst, &at->src, 1);
    effect->work = copy->count * copy->bytes;
    effect->copy.bursts = copy;
    effect->copy.padding = NULL;
}

static void copy_in(aiv_core *core, aiv_view dst, aiv_view src, const aiv_bursts *copy,
                    const aiv_pad *pad) {
    const int64_t added = pad->bytes.left + pad->bytes.after;
    sides at;
    place_sides(core, &at, dst, src, copy, added, 1);
    aiv_effect effect;
    copy_effect(&effect, AIV_PIPE_MTE2, &at, copy);
    effect.copy.padding = &pad->bytes;
    aiv_declare(core, &effect);
    uint8_t *to = core->ub + at.dst.address;
    aiv_transfer(to + pad->bytes.left, aiv_memory_of(core, &at.src), copy);
    if (added > 0) {
        pad_bursts(to, aiv_width_of(dst), copy, pad);
    }
}

static void copy_out(aiv_core *core, aiv_view dst, aiv_view src, const aiv_bursts *copy) {
    const bool is_atomic = aiv_writes_atomically(core, dst);
    if (copy->count > 1 && copy->bytes % AIV_BLOCK != 0 && copy->src_step != copy->bytes) {
        core->spaced_rows_serial = core->serial;
    }
    sides at;
    place_sides(core, &at, dst, src, copy, 0, is_atomic ? aiv_width_of(dst) : 1);
    aiv_effect effect;
    copy_effect(&effect, AIV_PIPE_MTE3, &at, copy);
    if (is_atomic) {
        effect.traits = AIV_ATOMIC;
        aiv_await_atomic_turn(core);
    }
    aiv_declare(core, &effect);
    uint8_t *to = aiv_memory_of(core, &at.dst);
    const uint8_t *from = core->ub + at.src.address;
    const aiv_gm *gm = aiv_gm_of(core, dst);
    if (is_atomic) {
        aiv_combine_bursts(core, to, from, copy);
    } else if (gm != NULL && gm->role == AIV_GM_RESULT && gm->bytes >= LEAST_STREAMED_RESULT) {
        aiv_transfer_streaming(to, from, copy);
    } else {
        aiv_transfer(to, from, copy);
    }
}

void aiv_copy_within_ub(aiv_core *core, aiv_view dst, aiv_view src, const aiv_bursts *copy) {
    sides at;
    place_sides(core, &at, dst, src, copy, 0, 1);
    aiv_effect effect;
    copy_effect(&effect, AIV_PIPE_V, &at, copy);
    effect.cost = &core->costs[AIV_COST_MOVE];
    effect.work = copy->count * units_of(copy->bytes, AIV_REPEAT);
    /* Moving data down is safe, since each repeat reads before it writes; moving it up is not. */
    effect.traits =
        at.dst.address > at.src.address || copy->dst_step > copy->src_step ? AIV_APART_ONLY : 0;
    aiv_declare(core, &effect);
    for (int64_t k = 0; k < copy->count; k++) {
        memmove(core->ub + at.dst.address + k * copy->dst_step,
                core->ub + at.src.address + k * copy->src_step, (size_t)copy->bytes);
    }
}

/* A device rounds allocations up to 32 bytes, so a read may pass a tensor's end by less than that.
 */
static bool reads_spare_bytes(const aiv_gm *gm, aiv_view src, const aiv_bursts *copy) {
    if (src.offset < 0 || src.offset >= gm->bytes) {
        return false;
    }
    const int64_t last = src.offset + (copy->count - 1) * copy->src_step;
    return last + copy->bytes > gm->bytes && last < gm->bytes &&
           last + copy->bytes <= whole_blocks(gm->bytes) &&
           (copy->count == 1 || copy->dst_step % AIV_BLOCK == 0);
}

/* Burst by burst. What lies past the tensor comes in as undefined padding. */
static void copy_in_past_end(aiv_core *core, aiv_view dst, aiv_view src, const aiv_bursts *copy,
                             const aiv_pad *pad) {
    const aiv_gm *gm = aiv_gm_of(core, src);
    const int64_t end = src.offset + (copy->count - 1) * copy->src_step + copy->bytes;
    aiv_report(core,
               (aiv_note){.kind = AIV_GM_OVERRUN,
                          .is_warning = true,
                          .buffer = gm->name,
                          .bytes = {gm->bytes, end},
                          .fix = "copy the exact bytes with DataCopyPad"},
               "%s reads %" PRId64 " bytes past the end of '%s'. They are undefined, and safe to "
               "read only where the tensor ends its allocation",
               core->instruction, end - gm->bytes, gm->name);
    for (int64_t k = 0; k < copy->count;
         k++, dst.offset += copy->dst_step, src.offset += copy->src_step) {
        const int64_t bytes = min64(copy->bytes, gm->bytes - src.offset);
        aiv_pad longer = *pad;
        if (bytes < copy->bytes) {
            longer = (aiv_pad){
                .bytes = {.left = pad->bytes.left, .after = pad->bytes.after + copy->bytes - bytes},
                .value = UINT64_MAX};
        }
        copy_in(core, dst, src, &(aiv_bursts){1, bytes, 0, 0}, &longer);
    }
}

/* `pad` is NULL for a copy out. */
AIV_ALWAYS_INLINE void copy_once(aiv_core *core, aiv_view dst, aiv_view src, const aiv_bursts *copy,
                                 const aiv_pad *pad) {
    if (pad == NULL) {
        copy_out(core, dst, src, copy);
    } else if (AIV_UNLIKELY(reads_spare_bytes(aiv_gm_of(core, src), src, copy))) {
        copy_in_past_end(core, dst, src, copy, pad);
    } else {
        copy_in(core, dst, src, copy, pad);
    }
}

static aiv_view moved(aiv_view view, int64_t bytes) {
    view.offset = (int64_t)((uint64_t)view.offset + (uint64_t)bytes);
    return view;
}

static void copy_in_loops(aiv_core *core, aiv_view dst, aiv_view src, const aiv_bursts *copy,
                          const aiv_pad *pad) {
    const aiv_loop_mode_params *loops =
        &core->registers.loops[pad != NULL ? AIV_OUT_TO_UB : AIV_UB_TO_OUT];
    for (int64_t outer = 0; loops->loop1_size > 0 && outer < loops->loop2_size; outer++) {
        for (int64_t inner = 0; inner < loops->loop1_size; inner++) {
            copy_once(core,
                      moved(dst, outer * loops->loop2_dst_stride + inner * loops->loop1_dst_stride),
                      moved(src, outer * loops->loop2_src_stride + inner * loops->loop1_src_stride),
                      copy, pad);
        }
    }
}

void aiv_copy_in(aiv_core *core, aiv_view dst, aiv_view src, const aiv_bursts *copy,
                 const aiv_pad *pad) {
    if (AIV_UNLIKELY(core->registers.has_loops[AIV_OUT_TO_UB])) {
        copy_in_loops(core, dst, src, copy, pad);
    } else {
        copy_once(core, dst, src, copy, pad);
    }
}

void aiv_copy_out(aiv_core *core, aiv_view dst, aiv_view src, const aiv_bursts *copy) {
    if (AIV_UNLIKELY(core->registers.has_loops[AIV_UB_TO_OUT])) {
        copy_in_loops(core, dst, src, copy, NULL);
    } else {
        copy_out(core, dst, src, copy);
    }
}
