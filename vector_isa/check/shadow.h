/* Which bits of UB are undefined, and where they came from. A block is either wholly defined, which
 * one byte says, or has a shadow byte for each of its own. */
#ifndef AIV_CHECK_SHADOW_H
#define AIV_CHECK_SHADOW_H

#include "aivsim/core.h"
#include "vector_isa/memory/footprint.h"

typedef enum aiv_cause {
    AIV_NEVER_WRITTEN,
    AIV_DMA_PADDING,
    AIV_DMA_COPIES, /* padding whose values are known: copies of an input's element */
    AIV_UNDEFINED_GM,
    AIV_CLOBBERED,
    /* Of registers: */
    AIV_UNSET_REGISTER,
    AIV_PAST_BUFFER,
    AIV_SCATTERED_TWICE,
    AIV_STORE_UNDER_WAY,
    AIV_WRITE_UNDER_WAY
} aiv_cause;

typedef struct aiv_origin {
    aiv_cause cause;
    const char *buffer; /* for aiv_name_text */
    aiv_where made_at;
    aiv_where first_use; /* the first instruction that computed on it, or NULL */
} aiv_origin;

/* An index into the shadow's origins; 0 means defined. */
typedef uint8_t aiv_origin_id;

typedef struct aiv_shadow {
    aiv_origin_id *blocks;
    uint8_t *bits;  /* meaningful only in blocks that have an origin */
    int64_t losses; /* grows whenever a bit may have become undefined */
    int32_t origin_count;
    aiv_origin origins[UINT8_MAX + 1];
} aiv_shadow;

aiv_origin_id aiv_shadow_origin(aiv_shadow *shadow, aiv_origin origin);

/* The origin of what an instruction at `where` computes from data of origin `id`. */
aiv_origin_id aiv_shadow_derive(aiv_shadow *shadow, aiv_origin_id id, aiv_where where);

/* The first byte with an undefined bit, or span.end. */
int64_t aiv_shadow_find(const aiv_shadow *shadow, aiv_span span);

/* Whether every block that the span touches is wholly defined. */
bool aiv_shadow_has_no_origin(const aiv_shadow *shadow, aiv_span span);

/* The origin of the first undefined bit, or 0. */
static inline aiv_origin_id aiv_shadow_of_span(const aiv_shadow *shadow, aiv_span span) {
    const int64_t byte = aiv_shadow_find(shadow, span);
    return byte == span.end ? 0 : shadow->blocks[byte / AIV_BLOCK];
}

aiv_origin_id aiv_shadow_of(const aiv_shadow *shadow, const aiv_footprint *bytes);

/* The undefined bits of one byte. */
static inline uint8_t aiv_shadow_byte(const aiv_shadow *shadow, int64_t address) {
    return shadow->blocks[address / AIV_BLOCK] == 0 ? 0 : shadow->bits[address];
}

/* Makes the bytes wholly undefined, or with origin 0 wholly defined. */
void aiv_shadow_fill(aiv_shadow *shadow, aiv_span span, aiv_origin_id origin);
void aiv_shadow_define(aiv_shadow *shadow, const aiv_footprint *bytes);

/* Copies out the undefined bits of a span, and returns the origin of the first, or 0. */
aiv_origin_id aiv_shadow_load(const aiv_shadow *shadow, aiv_span span, uint8_t *bits);
void aiv_shadow_store(aiv_shadow *shadow, aiv_span span, const uint8_t *bits, aiv_origin_id origin);

/* Follows a copy of `bytes` bytes. */
void aiv_shadow_copy(aiv_shadow *shadow, int64_t to, int64_t from, int64_t bytes);

/* "bytes of 'tmp' (a.c:3) that were never written, first used at a.c:9" */
void aiv_origin_describe(const aiv_origin *origin, char *text, size_t size);

/* NULL where filling the buffer first is the fix. */
const char *aiv_origin_fix(const aiv_origin *origin);

static inline aiv_where aiv_origin_line(const aiv_origin *origin) {
    return origin->first_use != NULL ? origin->first_use : origin->made_at;
}

#endif
