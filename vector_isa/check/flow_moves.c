/* Undefined data in instructions that move bytes and change none. */
#include "vector_isa/check/flows.h"

#include "vector_isa/check/gm_shadow.h"

static void follow_padding(aiv_core *core, const aiv_operand *dst, const aiv_bursts *copy,
                           const aiv_padding *pad, aiv_cause cause) {
    for (int64_t k = pad->only_at_end ? copy->count - 1 : 0; k < copy->count; k++) {
        const int64_t start = dst->address + k * copy->dst_step;
        const int64_t after = start + pad->left + copy->bytes;
        const aiv_span parts[2] = {{start, start + pad->left}, {after, after + pad->after}};
        for (int i = pad->left > 0 ? 0 : 1; i < 2; i++) {
            if (pad->is_defined) {
                aiv_shadow_fill(&core->check->shadow, parts[i], 0);
            } else {
                aiv_undefine(core, dst->view, parts[i], cause);
            }
        }
    }
}

static void follow_copy_in(aiv_core *core, const aiv_effect *effect) {
    const aiv_bursts *copy = effect->copy.bursts;
    const aiv_padding *pad = effect->copy.padding;
    const aiv_gm *gm = effect->src->gm;
    const int64_t to = effect->dst->address + (pad != NULL ? pad->left : 0);
    if (gm->role == AIV_GM_CONSTANT) {
        aiv_define(core, effect->dst);
    }
    for (int64_t k = 0; gm->role != AIV_GM_CONSTANT && k < copy->count; k++) {
        const int64_t from = effect->src->address + k * copy->src_step;
        aiv_gm_shadow_read(core, to + k * copy->dst_step, gm, (aiv_span){from, from + copy->bytes});
    }
    if (pad != NULL && pad->left + pad->after > 0) {
        const bool is_known = pad->repeats_first && gm->role == AIV_GM_CONSTANT;
        follow_padding(core, effect->dst, copy, pad, is_known ? AIV_DMA_COPIES : AIV_DMA_PADDING);
    }
}

void aiv_follow_bursts(aiv_core *core, const aiv_effect *effect) {
    const aiv_bursts *copy = effect->copy.bursts;
    const aiv_operand *dst = effect->dst;
    const bool is_atomic = (effect->traits & AIV_ATOMIC) != 0;
    if (effect->src->gm != NULL) {
        follow_copy_in(core, effect);
    } else if (!aiv_operand_is_defined(core, effect->src)) {
        for (int64_t k = 0; k < copy->count; k++) {
            const int64_t to = dst->address + k * copy->dst_step;
            const int64_t from = effect->src->address + k * copy->src_step;
            if (dst->gm != NULL) {
                aiv_gm_shadow_write(core, dst->gm, (aiv_span){to, to + copy->bytes}, from,
                                    is_atomic);
            } else {
                aiv_shadow_copy(&core->check->shadow, to, from, copy->bytes);
            }
        }
    } else if (dst->gm != NULL) {
        aiv_gm_shadow_define(core, dst, is_atomic);
    } else {
        aiv_define(core, dst);
    }
}

static int64_t element_at(const aiv_operand *operand, int64_t index, int64_t width) {
    return operand->bytes.layout == AIV_INDEXED
               ? operand->bytes.indexed.base + operand->bytes.indexed.offsets[index]
               : operand->address + index * width;
}

void aiv_follow_indexed(aiv_core *core, const aiv_effect *effect) {
    aiv_shadow *shadow = &core->check->shadow;
    const aiv_operand *table = effect->dst->bytes.layout == AIV_INDEXED ? effect->dst : effect->src;
    const int64_t width = table->bytes.indexed.element_bytes;
    for (int64_t i = 0; i < table->bytes.indexed.count; i++) {
        const int64_t to = element_at(effect->dst, i, width);
        const int64_t from = element_at(effect->src, i, width);
        if (shadow->blocks[from / AIV_BLOCK] != 0 || shadow->blocks[to / AIV_BLOCK] != 0) {
            aiv_shadow_copy(shadow, to, from, width);
        }
    }
}

/* The instruction's own move, made on two images of the shadow. */
void aiv_follow_permute(aiv_core *core, const aiv_effect *effect) {
    aiv_shadow *shadow = &core->check->shadow;
    uint8_t *from = core->check->scratch;
    uint8_t *to = from + core->ub_capacity + 2 * AIV_REPEAT;
    aiv_origin_id origin = 0;
    for (const aiv_operand *src = effect->src; src < effect->src + effect->sources; src++) {
        origin = origin != 0 ? origin : aiv_shadow_of(shadow, &src->bytes);
        (void)aiv_shadow_load(shadow, src->bytes.hull, from + src->bytes.hull.begin);
    }
    for (const aiv_operand *dst = effect->dst; dst < effect->dst + effect->results; dst++) {
        (void)aiv_shadow_load(shadow, dst->bytes.hull, to + dst->bytes.hull.begin);
    }
    effect->permute.move(core, effect->permute.context, to, from);
    for (const aiv_operand *dst = effect->dst; dst < effect->dst + effect->results; dst++) {
        for (aiv_run_cursor cursor = {0}; aiv_next_run(&dst->bytes, &cursor);) {
            aiv_shadow_store(shadow, cursor.run, to + cursor.run.begin, origin);
        }
    }
}
