#include "vector_isa/check/shadow.h"

#include "vector_isa/source/place.h"

#include <stdio.h>
#include <string.h>

aiv_origin_id aiv_shadow_origin(aiv_shadow *shadow, aiv_origin origin) {
    for (int32_t id = shadow->origin_count; id > 0; id--) {
        const aiv_origin *known = &shadow->origins[id];
        if (known->first_use == origin.first_use && known->made_at == origin.made_at &&
            known->buffer == origin.buffer && known->cause == origin.cause) {
            return (aiv_origin_id)id;
        }
    }
    /* Past the last id, origins share it: only the hint in a message suffers. */
    shadow->origin_count += shadow->origin_count < UINT8_MAX ? 1 : 0;
    shadow->origins[shadow->origin_count] = origin;
    return (aiv_origin_id)shadow->origin_count;
}

aiv_origin_id aiv_shadow_derive(aiv_shadow *shadow, aiv_origin_id id, aiv_where where) {
    if (id == 0 || shadow->origins[id].first_use != NULL) {
        return id;
    }
    aiv_origin origin = shadow->origins[id];
    origin.first_use = where;
    return aiv_shadow_origin(shadow, origin);
}

static uint64_t word_at(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static bool block_is_zero(const uint8_t *bytes) {
    return (word_at(bytes) | word_at(bytes + 8) | word_at(bytes + 16) | word_at(bytes + 24)) == 0;
}

static int64_t first_nonzero(const uint8_t *bytes, int64_t at, int64_t end) {
    while (at + AIV_BLOCK <= end && block_is_zero(bytes + at)) {
        at += AIV_BLOCK;
    }
    while (at + 8 <= end && word_at(bytes + at) == 0) {
        at += 8;
    }
    while (at < end && bytes[at] == 0) {
        at++;
    }
    return at;
}

static aiv_span part_in_block(aiv_span span, int64_t block) {
    return aiv_span_common(span, (aiv_span){block * AIV_BLOCK, (block + 1) * AIV_BLOCK});
}

int64_t aiv_shadow_find(const aiv_shadow *shadow, aiv_span span) {
    const int64_t end_block = units_of(span.end, AIV_BLOCK);
    for (int64_t block = span.begin / AIV_BLOCK;
         (block = first_nonzero(shadow->blocks, block, end_block)) < end_block; block++) {
        const aiv_span part = part_in_block(span, block);
        const int64_t byte = first_nonzero(shadow->bits, part.begin, part.end);
        if (byte < part.end) {
            return byte;
        }
    }
    return span.end;
}

bool aiv_shadow_has_no_origin(const aiv_shadow *shadow, aiv_span span) {
    const int64_t end_block = units_of(span.end, AIV_BLOCK);
    return first_nonzero(shadow->blocks, span.begin / AIV_BLOCK, end_block) >= end_block;
}

aiv_origin_id aiv_shadow_of(const aiv_shadow *shadow, const aiv_footprint *bytes) {
    aiv_origin_id origin = aiv_shadow_of_span(shadow, bytes->hull);
    if (origin == 0 || bytes->layout == AIV_DENSE) {
        return origin;
    }
    origin = 0;
    for (aiv_run_cursor cursor = {0}; origin == 0 && aiv_next_run(bytes, &cursor);) {
        origin = aiv_shadow_of_span(shadow, cursor.run);
    }
    return origin;
}

/* Call these two around a change to the shadow bytes of one block. */
static void open_block(aiv_shadow *shadow, int64_t block) {
    if (shadow->blocks[block] == 0) {
        memset(shadow->bits + block * AIV_BLOCK, 0, AIV_BLOCK);
    }
}

static void close_block(aiv_shadow *shadow, int64_t block, aiv_origin_id origin) {
    if (block_is_zero(shadow->bits + block * AIV_BLOCK)) {
        shadow->blocks[block] = 0;
    } else if (origin != 0) {
        shadow->blocks[block] = origin;
    }
}

static void fill_within_block(aiv_shadow *shadow, aiv_span part, aiv_origin_id origin) {
    const int64_t block = part.begin / AIV_BLOCK;
    if (part.begin < part.end && (origin != 0 || shadow->blocks[block] != 0)) {
        open_block(shadow, block);
        memset(shadow->bits + part.begin, origin == 0 ? 0 : 0xFF, (size_t)(part.end - part.begin));
        close_block(shadow, block, origin);
    }
}

void aiv_shadow_fill(aiv_shadow *shadow, aiv_span span, aiv_origin_id origin) {
    shadow->losses += origin != 0 ? 1 : 0;
    const int64_t first = min64(whole_blocks(span.begin), span.end);
    const int64_t last = max64(span.end & ~(AIV_BLOCK - 1), first);
    fill_within_block(shadow, (aiv_span){span.begin, first}, origin);
    memset(shadow->blocks + first / AIV_BLOCK, origin, (size_t)((last - first) / AIV_BLOCK));
    if (origin != 0) {
        memset(shadow->bits + first, 0xFF, (size_t)(last - first));
    }
    fill_within_block(shadow, (aiv_span){last, span.end}, origin);
}

void aiv_shadow_define(aiv_shadow *shadow, const aiv_footprint *bytes) {
    if (bytes->layout == AIV_DENSE) {
        aiv_shadow_fill(shadow, bytes->hull, 0);
    } else if (!aiv_shadow_has_no_origin(shadow, bytes->hull)) {
        for (aiv_run_cursor cursor = {0}; aiv_next_run(bytes, &cursor);) {
            aiv_shadow_fill(shadow, cursor.run, 0);
        }
    }
}

aiv_origin_id aiv_shadow_load(const aiv_shadow *shadow, aiv_span span, uint8_t *bits) {
    memset(bits, 0, (size_t)(span.end - span.begin));
    const int64_t first = aiv_shadow_find(shadow, span);
    if (first == span.end) {
        return 0;
    }
    for (int64_t block = first / AIV_BLOCK; block * AIV_BLOCK < span.end; block++) {
        if (shadow->blocks[block] != 0) {
            const aiv_span part = part_in_block(span, block);
            memcpy(bits + (part.begin - span.begin), shadow->bits + part.begin,
                   (size_t)(part.end - part.begin));
        }
    }
    return shadow->blocks[first / AIV_BLOCK];
}

void aiv_shadow_store(aiv_shadow *shadow, aiv_span span, const uint8_t *bits,
                      aiv_origin_id origin) {
    for (int64_t block = span.begin / AIV_BLOCK; block * AIV_BLOCK < span.end; block++) {
        const aiv_span part = part_in_block(span, block);
        const int64_t from = part.begin - span.begin;
        const int64_t to = part.end - span.begin;
        if (first_nonzero(bits, from, to) < to) {
            open_block(shadow, block);
            memcpy(shadow->bits + part.begin, bits + from, (size_t)(to - from));
            shadow->blocks[block] = origin;
            shadow->losses++;
        } else if (to - from == AIV_BLOCK) {
            shadow->blocks[block] = 0;
        } else {
            fill_within_block(shadow, part, 0);
        }
    }
}

void aiv_shadow_copy(aiv_shadow *shadow, int64_t to, int64_t from, int64_t bytes) {
    while (bytes > 0) {
        const int64_t defined = aiv_shadow_find(shadow, (aiv_span){from, from + bytes}) - from;
        const int64_t step = defined > 0 ? defined : min64(bytes, whole_blocks(from + 1) - from);
        if (defined > 0) {
            aiv_shadow_fill(shadow, (aiv_span){to, to + step}, 0);
        } else {
            uint8_t bits[AIV_BLOCK];
            const aiv_origin_id origin =
                aiv_shadow_load(shadow, (aiv_span){from, from + step}, bits);
            aiv_shadow_store(shadow, (aiv_span){to, to + step}, bits, origin);
        }
        to += step;
        from += step;
        bytes -= step;
    }
}

void aiv_origin_describe(const aiv_origin *origin, char *text, size_t size) {
    static const char *const causes[] = {
        [AIV_NEVER_WRITTEN] = "bytes that were never written in",
        [AIV_DMA_PADDING] = "the padding that DataCopyPad left in",
        [AIV_DMA_COPIES] = "the padding that DataCopyPad left in",
        [AIV_UNDEFINED_GM] = "undefined bytes of",
        [AIV_CLOBBERED] = "what an instruction left in its scratch",
        [AIV_PAST_BUFFER] = "lanes that were loaded from outside",
        [AIV_SCATTERED_TWICE] = "an element that two lanes of a Scatter gave different values in",
        [AIV_STORE_UNDER_WAY] = "bytes that a store may not yet have written to",
        [AIV_WRITE_UNDER_WAY] = "bytes that another pipe may still be writing to",
    };
    if (origin->cause == AIV_UNSET_REGISTER) {
        (void)snprintf(text, size, "a register that was never set, first used at %s",
                       aiv_where_brief(origin->first_use));
        return;
    }
    const bool used = origin->first_use != NULL;
    (void)snprintf(text, size, "%s '%s' (%s)%s%s", causes[origin->cause],
                   aiv_name_text(origin->buffer), aiv_where_brief(origin->made_at),
                   used ? ", first used at " : "", used ? aiv_where_brief(origin->first_use) : "");
}

const char *aiv_origin_fix(const aiv_origin *origin) {
    static const char *const fixes[] = {
        [AIV_NEVER_WRITTEN] = NULL,
        [AIV_DMA_PADDING] = ("leave those lanes out with the count or mask, or give "
                             "aiv_data_copy_pad_ext a right_padding and a padding_value"),
        [AIV_UNDEFINED_GM] = "write those bytes of GM first, or fill them with aiv_init_output",
        [AIV_CLOBBERED] = "give the instruction a tmp that holds nothing you need",
        [AIV_UNSET_REGISTER] = "set the register first, with Duplicate or a load",
        [AIV_PAST_BUFFER] = "leave those lanes out with a mask, or make the buffer larger",
        [AIV_SCATTERED_TWICE] = "give each lane its own index, or leave one out with the mask",
        [AIV_STORE_UNDER_WAY] =
            "insert LocalMemBar<MemType::VEC_STORE, MemType::VEC_LOAD>() before the load",
        [AIV_WRITE_UNDER_WAY] = "wait for that pipe before the vector function",
    };
    return fixes[origin->cause == AIV_DMA_COPIES ? AIV_DMA_PADDING : origin->cause];
}
