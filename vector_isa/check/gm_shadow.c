#include "vector_isa/check/gm_shadow.h"

#include "vector_isa/check/checker.h"
#include "vector_isa/support/bitmap.h"

#include <stdlib.h>

bool aiv_check_new_gm(aiv_gm *gm, bool starts_defined) {
    if (gm->role == AIV_GM_CONSTANT) {
        return true;
    }
    aiv_gm_shadow *shadow = gm->shadow =
        gm->shadow != NULL ? gm->shadow : calloc(1, sizeof *shadow);
    if (shadow == NULL) {
        return false;
    }
    const size_t words = aiv_bitmap_words(gm->bytes);
    shadow->defined = (void *)aiv_bytes_filled(&shadow->own_defined, words * sizeof(uint64_t),
                                               starts_defined ? 0xFF : 0);
    /* These are rarely written, so they stay untouched pages. */
    if (gm->role == AIV_GM_RESULT) {
        shadow->tainted = calloc(words, sizeof(uint64_t));
    } else {
        shadow->known_bits = calloc((size_t)gm->bytes + 1, 1);
    }
    return shadow->defined != NULL && (shadow->tainted != NULL || shadow->known_bits != NULL);
}

bool aiv_check_kept_gm(aiv_gm *gm, uint64_t *defined, uint64_t *tainted) {
    gm->shadow = gm->shadow != NULL ? gm->shadow : calloc(1, sizeof *gm->shadow);
    if (gm->shadow != NULL) {
        gm->shadow->defined = defined;
        gm->shadow->tainted = tainted;
    }
    return gm->shadow != NULL;
}

void aiv_check_release_gm(aiv_gm *gm) {
    aiv_gm_shadow *shadow = gm->shadow;
    if (shadow != NULL) {
        free(gm->is_kept ? NULL : shadow->tainted);
        free(shadow->blame);
        free(shadow->known_bits);
        aiv_bytes_release(&shadow->own_defined);
        *shadow = (aiv_gm_shadow){.own_defined = shadow->own_defined};
    }
}

void aiv_check_free_gm(aiv_gm *gm) {
    if (gm->shadow != NULL) {
        free(gm->shadow->own_defined.items);
        free(gm->shadow);
    }
}

int64_t aiv_gm_find_undefined(const aiv_gm *gm, aiv_span span) {
    return gm->role == AIV_GM_CONSTANT
               ? span.end
               : aiv_bitmap_find(gm->shadow->defined, span.begin, span.end, false);
}

void aiv_gm_shadow_read(aiv_core *core, int64_t to, const aiv_gm *gm, aiv_span from) {
    const int64_t shift = to - from.begin;
    aiv_shadow_fill(&core->check->shadow, (aiv_span){to, from.end + shift}, 0);
    while ((from.begin = aiv_gm_find_undefined(gm, from)) < from.end) {
        const int64_t end = aiv_bitmap_find(gm->shadow->defined, from.begin, from.end, true);
        for (int64_t at = from.begin; at < end; at++) {
            core->check->scratch[at - from.begin] =
                gm->shadow->known_bits == NULL ? 0xFF : (uint8_t)~gm->shadow->known_bits[at];
        }
        const aiv_origin origin = {AIV_UNDEFINED_GM, gm->name, core->where, NULL};
        aiv_shadow_store(&core->check->shadow, (aiv_span){from.begin + shift, end + shift},
                         core->check->scratch, aiv_shadow_origin(&core->check->shadow, origin));
        from.begin = end;
    }
}

uint8_t aiv_blame_mark(const aiv_stored_finding *finding) {
    return (uint8_t)(((int64_t)finding->shown.at.line * 31 + finding->shown.other.line) % 255 + 1);
}

static uint8_t *blame_of(aiv_core *core, aiv_gm *gm) {
    (void)pthread_mutex_lock(&core->sim->lock);
    if (gm->shadow->blame == NULL) {
        gm->shadow->blame = calloc((size_t)gm->bytes, 1);
    }
    uint8_t *blame = gm->shadow->blame;
    (void)pthread_mutex_unlock(&core->sim->lock);
    aiv_need_memory(core, blame != NULL);
    return blame;
}

/* Whether it matters is known only at the end, since a later write may put it right. An update of
 * undefined bytes leaves the blame with whatever made them so. */
static void taint(aiv_core *core, aiv_gm *gm, aiv_span bytes, aiv_stored_finding *finding,
                  bool only_updates) {
    uint8_t *blame = blame_of(core, gm);
    const uint8_t mark = aiv_blame_mark(finding);
    for (int64_t at = bytes.begin; at < bytes.end; at++) {
        blame[at] = only_updates && blame[at] != 0 ? blame[at] : mark;
    }
    aiv_bitmap_fill(gm->shadow->tainted, bytes.begin, bytes.end, true);
    finding->pending_in = gm->index;
    finding->shown.begin = min64(finding->shown.begin, bytes.begin);
    finding->shown.end = max64(finding->shown.end, bytes.end);
}

static void define(aiv_core *core, aiv_gm *gm, aiv_span to, bool is_atomic) {
    if (!is_atomic) {
        aiv_bitmap_fill(gm->shadow->defined, to.begin, to.end, true);
    } else if (gm->role == AIV_GM_RESULT && aiv_gm_find_undefined(gm, to) < to.end) {
        const aiv_note note = {
            .kind = AIV_UNDEFINED_DATA,
            .other = core->atomic.set_at,
            .buffer = gm->name,
            .bytes = to,
            .fix = gm->is_kept ? "clear it with aclrtMemset before the launch"
                               : "clear it with aiv_init_output and aiv_sync_all before the "
                                 "mode is set, or declare the output as zeroed"};
        taint(core, gm, to,
              aiv_report(core, note,
                         "%s atomically updates bytes of the output '%s' that are undefined",
                         core->instruction, gm->name),
              true);
    }
}

void aiv_gm_shadow_define(aiv_core *core, const aiv_operand *dst, bool is_atomic) {
    for (aiv_run_cursor cursor = {0}; aiv_next_run(&dst->bytes, &cursor);) {
        define(core, dst->gm, cursor.run, is_atomic);
    }
}

/* `to` receives bytes of one UB block that each have an undefined bit. */
static void write_undefined(aiv_core *core, aiv_gm *gm, aiv_span to, int64_t from, bool is_atomic) {
    aiv_bitmap_fill(gm->shadow->defined, to.begin, to.end, false);
    if (gm->role == AIV_GM_SCRATCH) {
        for (int64_t i = 0; i < to.end - to.begin; i++) {
            gm->shadow->known_bits[to.begin + i] =
                is_atomic ? 0 : (uint8_t)~core->check->shadow.bits[from + i];
        }
        return;
    }
    const aiv_origin *origin =
        &core->check->shadow.origins[core->check->shadow.blocks[from / AIV_BLOCK]];
    const aiv_note note = {.kind = AIV_UNDEFINED_DATA,
                           .at = core->where,
                           .other = aiv_origin_line(origin),
                           .buffer = gm->name,
                           .bytes = to,
                           .fix = aiv_origin_fix(origin)};
    aiv_stored_finding *finding = aiv_findings_find(&core->block->findings, &note);
    if (finding == NULL) {
        char source[AIV_TEXT_BYTES];
        aiv_origin_describe(origin, source, sizeof source);
        finding =
            aiv_report(core, note, "%s writes undefined data to the output '%s'; it comes from %s",
                       core->instruction, gm->name, source);
    }
    taint(core, gm, to, finding, false);
}

void aiv_gm_shadow_write(aiv_core *core, aiv_gm *gm, aiv_span to, int64_t from, bool is_atomic) {
    const int64_t shift = to.begin - from;
    const int64_t end = to.end - shift;
    define(core, gm, to, is_atomic);
    while ((from = aiv_shadow_find(&core->check->shadow, (aiv_span){from, end})) < end) {
        const int64_t block_end = min64(whole_blocks(from + 1), end);
        int64_t stop = from + 1;
        while (stop < block_end && core->check->shadow.bits[stop] != 0) {
            stop++;
        }
        write_undefined(core, gm, (aiv_span){from + shift, stop + shift}, from, is_atomic);
        from = stop;
    }
}
