/* The checker's end of the observer interface: it hands each effect to the checks that it concerns.
 */
#include "vector_isa/check/checker.h"

#include "vector_isa/check/flows.h"
#include "vector_isa/check/gm_shadow.h"
#include "vector_isa/check/pipe_races.h"
#include "vector_isa/check/registers.h"
#include "vector_isa/check/threads.h"

#include <stdlib.h>
#include <string.h>

void aiv_check_free_core(aiv_core *core) {
    aiv_core_check *check = core->check;
    if (check != NULL) {
        aiv_regions_free(&check->regions);
        free(check->races.items);
        free(check->cache.lines);
        free(check->vector);
        aiv_thread_check_free(check);
        free(check->shadow.blocks);
        free(check->shadow.bits);
        free(check->scratch);
        free(check);
        core->check = NULL;
    }
}

void aiv_check_free_block(aiv_block *block) {
    if (block->check != NULL) {
        for (size_t i = 0; i < block->check->histories.count; i++) {
            aiv_history_free(&block->check->histories.items[i]);
        }
        free(block->check->histories.items);
        free(block->check);
    }
}

static void make_state(aiv_core *core) {
    const size_t bytes = (size_t)(core->ub_capacity + 2 * AIV_REPEAT);
    aiv_core_check *check = core->check = calloc(1, sizeof *check);
    aiv_need_memory(core, check != NULL);
    check->scratch = malloc(2 * bytes);
    check->shadow.bits = malloc(bytes);
    check->shadow.blocks = calloc(bytes / AIV_BLOCK + 1, sizeof(aiv_origin_id));
    if (check->scratch == NULL || check->shadow.bits == NULL || check->shadow.blocks == NULL) {
        aiv_check_free_core(core);
        aiv_core_stop(core, AIV_NO_MEMORY);
    }
}

static void start(aiv_core *core) {
    if (core->check == NULL) {
        make_state(core);
    }
    aiv_core_check *check = core->check;
    memset(check->clocks, 0, sizeof check->clocks);
    memset(check->released, 0, sizeof check->released);
    check->orders_vector_calls = core->auto_sync || core->chip->orders_vector_calls;
    check->scattered_by = -1;
    check->races.count = 0;
    check->shadow.origin_count = 0;
    aiv_regions_clear(&check->regions);
    aiv_cache_forget(&check->cache);
    aiv_reg_check_start(core);
    aiv_thread_check_start(core);
}

bool aiv_find_defined(aiv_core *core, aiv_view view, aiv_span span) {
    const aiv_shadow *shadow = &core->check->shadow;
    aiv_buffer_check *buffer = &core->check->buffers[aiv_index_of(view) % AIV_MAX_BUFFERS];
    if (buffer->defined_as_of != shadow->losses) {
        buffer->defined_as_of = shadow->losses;
        buffer->defined_end = aiv_buffer_of(core, view)->address;
    }
    buffer->defined_end = aiv_shadow_find(shadow, (aiv_span){buffer->defined_end, span.end});
    return buffer->defined_end == span.end ||
           (buffer->defined_end < span.begin && aiv_shadow_find(shadow, span) == span.end);
}

void aiv_undefine(aiv_core *core, aiv_view view, aiv_span span, aiv_cause cause) {
    aiv_shadow *shadow = &core->check->shadow;
    const aiv_origin origin = {cause, aiv_buffer_of(core, view)->name_source, core->where, NULL};
    aiv_shadow_fill(shadow, span, aiv_shadow_origin(shadow, origin));
}

static void buffer_made(aiv_core *core, const aiv_buffer *buffer, aiv_span fresh) {
    aiv_core_check *check = core->check;
    check->buffers[buffer - core->buffers] = (aiv_buffer_check){.defined_as_of = -1};
    aiv_need_memory(core,
                    aiv_regions_fit(&check->regions,
                                    (aiv_span){buffer->address, buffer->address + buffer->bytes}));
    if (fresh.begin < fresh.end) {
        aiv_undefine(core, (aiv_view){0, buffer->tag}, fresh, AIV_NEVER_WRITTEN);
    }
}

AIV_ALWAYS_INLINE bool reads_defined(aiv_core *core, const aiv_effect *effect) {
    for (int32_t i = 0; i < effect->sources; i++) {
        if (!aiv_operand_is_defined(core, &effect->src[i])) {
            return false;
        }
    }
    return (effect->choices == NULL || aiv_operand_is_defined(core, effect->choices)) &&
           ((effect->traits & AIV_READS_DST) == 0 || aiv_operand_is_defined(core, effect->dst));
}

static void define_results(aiv_core *core, const aiv_effect *effect) {
    for (const aiv_operand *dst = effect->dst;
         effect->results > 0 && dst < effect->dst + effect->results; dst++) {
        if (dst->gm != NULL) {
            aiv_gm_shadow_define(core, dst, (effect->traits & AIV_ATOMIC) != 0);
        } else {
            aiv_define(core, dst);
        }
    }
}

static void follow(aiv_core *core, const aiv_effect *effect) {
    static void (*const follow_undefined[])(aiv_core *, const aiv_effect *) = {
        [AIV_FLOW_LANES] = aiv_follow_lanes,     [AIV_FLOW_SELECT] = aiv_follow_lanes,
        [AIV_FLOW_COMPARE] = aiv_follow_compare, [AIV_FLOW_GROUPS] = aiv_follow_groups,
        [AIV_FLOW_MATRIX] = aiv_follow_matrix,   [AIV_FLOW_INDEXED] = aiv_follow_indexed,
        [AIV_FLOW_PERMUTE] = aiv_follow_permute};
    if (effect->flow == AIV_FLOW_TOTAL) {
        aiv_follow_total(core, effect);
        return;
    }
    if (effect->tmp != NULL) {
        aiv_undefine(core, effect->tmp->view, effect->tmp->bytes.hull, AIV_CLOBBERED);
    }
    if (effect->flow == AIV_FLOW_TAKES) {
        aiv_check_taken(core, effect);
    }
    if (effect->flow == AIV_FLOW_BURSTS) {
        aiv_follow_bursts(core, effect);
    } else if (follow_undefined[effect->flow] == NULL || reads_defined(core, effect)) {
        define_results(core, effect);
    } else {
        follow_undefined[effect->flow](core, effect);
    }
}

static void on_effect(aiv_core *core, const aiv_effect *effect) {
    if (AIV_UNLIKELY(core->vector.is_running)) {
        aiv_check_inside_function(core, effect);
    } else {
        aiv_check_accesses(core, effect);
    }
    /* The commonest effect by far. */
    if (effect->flow == AIV_FLOW_LANES && effect->repeats == NULL && reads_defined(core, effect)) {
        aiv_define(core, effect->dst);
        return;
    }
    aiv_check_overlap(core, effect);
    follow(core, effect);
}

static void on_sync(aiv_core *core, aiv_sync sync) {
    if (sync.kind == AIV_RESUMED) {
        aiv_cache_carry_over(core);
    } else {
        aiv_follow_sync(core, sync);
    }
}

static void cache_flushed(aiv_core *core, const aiv_gm *gm, int64_t offset) {
    if (gm == NULL) {
        aiv_cache_forget(&core->check->cache);
    } else {
        aiv_cache_flush_line(&core->check->cache, gm, offset);
    }
}

static void returned(aiv_core *core) {
    const aiv_block_check *block = core->block->check;
    for (size_t i = 0; block != NULL && i < block->histories.count; i++) {
        aiv_history_settle(&block->histories.items[i]);
    }
}

static bool is_defined(aiv_core *core, const aiv_operand *operand, aiv_span bytes) {
    if (operand->gm != NULL) {
        return aiv_gm_find_undefined(operand->gm, bytes) == bytes.end;
    }
    return bytes.end - bytes.begin > AIV_BLOCK
               ? aiv_span_is_defined(core, operand->view, bytes)
               : aiv_shadow_find(&core->check->shadow, bytes) == bytes.end;
}

const aiv_observer aiv_checker = {start,         on_effect, on_sync,   buffer_made,
                                  cache_flushed, returned,  is_defined};
