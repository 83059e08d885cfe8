#include "vector_isa/check/gm_shadow.h"

#include "vector_isa/support/bitmap.h"

#include <stdlib.h>
#include <string.h>

int64_t aiv_gm_find_undefined(const aiv_gm *gm, aiv_span span) {
    return gm->defined == NULL ? span.end
                               : aiv_bitmap_find(gm->defined, span.begin, span.end, false);
}

void aiv_gm_shadow_read(aiv_core *core, int64_t to, const aiv_gm *gm, aiv_span from) {
    const int64_t shift = to - from.begin;
    aiv_shadow_fill(&core->shadow, (aiv_span){to, from.end + shift}, 0);
    while ((from.begin = aiv_gm_find_undefined(gm, from)) < from.end) {
        const int64_t end = aiv_bitmap_find(gm->defined, from.begin, from.end, true);
        for (int64_t at = from.begin; at < end; at++) {
            core->scratch[at - from.begin] =
                gm->known_bits == NULL ? 0xFF : (uint8_t)~gm->known_bits[at];
        }
        const aiv_origin origin = {AIV_UNDEFINED_GM, gm->name, core->where, NULL};
        aiv_shadow_store(&core->shadow, (aiv_span){from.begin + shift, end + shift}, core->scratch,
                         aiv_shadow_origin(&core->shadow, origin));
        from.begin = end;
    }
}

/* Tells findings apart by their lines, on any core. It is never 0. */
static uint8_t mark_of(const aiv_stored_finding *finding) {
    return (uint8_t)(((int64_t)finding->shown.at.line * 31 + finding->shown.other.line) % 255 + 1);
}

static uint8_t *blame_of(aiv_core *core, aiv_gm *gm) {
    (void)pthread_mutex_lock(&core->sim->lock);
    if (gm->blame == NULL) {
        gm->blame = calloc((size_t)gm->bytes, 1);
    }
    uint8_t *blame = gm->blame;
    (void)pthread_mutex_unlock(&core->sim->lock);
    aiv_need_memory(core, blame != NULL);
    return blame;
}

/* Whether it matters is known only at the end, since a later write may put it right. An update of
 * undefined bytes leaves the blame with whatever made them so. */
static void taint(aiv_core *core, aiv_gm *gm, aiv_span bytes, aiv_stored_finding *finding,
                  bool only_updates) {
    uint8_t *blame = blame_of(core, gm);
    const uint8_t mark = mark_of(finding);
    for (int64_t at = bytes.begin; at < bytes.end; at++) {
        blame[at] = only_updates && blame[at] != 0 ? blame[at] : mark;
    }
    aiv_bitmap_fill(gm->tainted, bytes.begin, bytes.end, true);
    finding->pending_in = gm->index;
    finding->shown.begin = min64(finding->shown.begin, bytes.begin);
    finding->shown.end = max64(finding->shown.end, bytes.end);
}

void aiv_gm_shadow_define(aiv_core *core, aiv_gm *gm, aiv_span to, bool is_atomic) {
    if (!is_atomic) {
        aiv_bitmap_fill(gm->defined, to.begin, to.end, true);
    } else if (gm->role == AIV_GM_RESULT && aiv_gm_find_undefined(gm, to) < to.end) {
        const aiv_note note = {.kind = AIV_UNDEFINED_DATA,
                               .other = core->atomic.set_at,
                               .buffer = gm->name,
                               .bytes = to,
                               .fix = "clear it with aiv_init_output and aiv_sync_all before the "
                                      "mode is set, or declare the output as zeroed"};
        taint(core, gm, to,
              aiv_report(core, note,
                         "%s atomically updates bytes of the output '%s' that are undefined",
                         core->instruction, gm->name),
              true);
    }
}

/* `to` receives bytes of one UB block that each have an undefined bit. */
static void write_undefined(aiv_core *core, aiv_gm *gm, aiv_span to, int64_t from, bool is_atomic) {
    aiv_bitmap_fill(gm->defined, to.begin, to.end, false);
    if (gm->role == AIV_GM_SCRATCH) {
        for (int64_t i = 0; i < to.end - to.begin; i++) {
            gm->known_bits[to.begin + i] = is_atomic ? 0 : (uint8_t)~core->shadow.bits[from + i];
        }
        return;
    }
    const aiv_origin *origin = &core->shadow.origins[core->shadow.blocks[from / AIV_BLOCK]];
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
    aiv_gm_shadow_define(core, gm, to, is_atomic);
    while ((from = aiv_shadow_find(&core->shadow, (aiv_span){from, end})) < end) {
        const int64_t block_end = min64(whole_blocks(from + 1), end);
        int64_t stop = from + 1;
        while (stop < block_end && core->shadow.bits[stop] != 0) {
            stop++;
        }
        write_undefined(core, gm, (aiv_span){from + shift, stop + shift}, from, is_atomic);
        from = stop;
    }
}

/* The first run of undefined bytes within `span` that are, or are not, tainted. */
static aiv_span first_run(const aiv_gm *gm, aiv_span span, bool tainted) {
    while ((span.begin = aiv_gm_find_undefined(gm, span)) < span.end) {
        const int64_t end = aiv_bitmap_find(gm->defined, span.begin, span.end, true);
        const int64_t first = aiv_bitmap_find(gm->tainted, span.begin, end, tainted);
        if (first < end) {
            return (aiv_span){first, aiv_bitmap_find(gm->tainted, first, end, !tainted)};
        }
        span.begin = end;
    }
    return (aiv_span){0, 0};
}

static void check_written(aiv_sim *sim, const aiv_gm *gm) {
    const aiv_span first = first_run(gm, (aiv_span){0, gm->bytes}, false);
    int64_t bytes = 0;
    for (aiv_span run = first; run.begin < run.end;
         run = first_run(gm, (aiv_span){run.end, gm->bytes}, false)) {
        bytes += run.end - run.begin;
    }
    if (bytes > 0) {
        const int64_t width = aiv_dtype_bytes(gm->dtype);
        const aiv_note note = {.kind = AIV_UNWRITTEN_OUTPUT,
                               .buffer = gm->name,
                               .bytes = first,
                               .fix = sim->core_cycles == 0
                                          ? "no core did anything: set base.cores in the plan"
                                          : NULL};
        aiv_sim_report(
            sim, note, -1,
            "%" PRId64 " of the %" PRId64
            " elements of the output '%s' were never written, starting at element %" PRId64,
            units_of(bytes, width), gm->bytes / width, gm->name, first.begin / width);
    }
}

/* What a racy kernel reads depends on the host's scheduling, and so does whether it is defined. */
static bool has_core_race(const aiv_findings *findings) {
    for (size_t i = 0; i < findings->count; i++) {
        if (findings->items[i].kind == AIV_CORE_RACE) {
            return true;
        }
    }
    return false;
}

/* The first run of bytes within `span` that are still undefined, through a finding of this mark. */
static aiv_span first_blamed(const aiv_gm *gm, aiv_span span, uint8_t mark) {
    for (aiv_span run = first_run(gm, span, true); run.begin < run.end;
         run = first_run(gm, (aiv_span){run.end, span.end}, true)) {
        const uint8_t *found = memchr(gm->blame + run.begin, mark, (size_t)(run.end - run.begin));
        if (found != NULL) {
            aiv_span blamed = {found - gm->blame, found - gm->blame};
            while (blamed.end < run.end && gm->blame[blamed.end] == mark) {
                blamed.end++;
            }
            return blamed;
        }
    }
    return (aiv_span){0, 0};
}

static bool confirm(const aiv_sim *sim, aiv_stored_finding *finding) {
    if (finding->pending_in < 0) {
        return true;
    }
    const aiv_span run =
        first_blamed(&sim->gm[finding->pending_in],
                     (aiv_span){finding->shown.begin, finding->shown.end}, mark_of(finding));
    finding->pending_in = -1;
    finding->shown.begin = run.begin;
    finding->shown.end = run.end;
    return run.begin < run.end;
}

static void settle_pending(aiv_sim *sim) {
    const bool is_racy = has_core_race(&sim->findings);
    aiv_findings confirmed = sim->findings;
    confirmed.count = 0;
    for (size_t i = 0; i < sim->findings.count; i++) {
        aiv_stored_finding *finding = &sim->findings.items[i];
        if (confirm(sim, finding) && !(is_racy && finding->kind == AIV_UNDEFINED_DATA)) {
            confirmed.items[confirmed.count++] = *finding;
        }
    }
    sim->findings = (aiv_findings){0};
    if (!aiv_findings_merge(&sim->findings, &confirmed)) {
        (void)aiv_sim_fail(sim, AIV_NO_MEMORY, "out of memory for findings");
    }
    free(confirmed.items);
}

void aiv_check_outputs(aiv_sim *sim) {
    settle_pending(sim);
    for (int32_t i = 0; sim->status == AIV_OK && i < sim->gm_count; i++) {
        if (sim->gm[i].tainted != NULL) {
            check_written(sim, &sim->gm[i]);
        }
    }
}
