/* At the end of a run: output bytes that are still undefined, or were never written. */
#include "vector_isa/check/checker.h"

#include "vector_isa/check/gm_shadow.h"
#include "vector_isa/support/bitmap.h"

#include <stdlib.h>
#include <string.h>

/* The first run of undefined bytes within `span` that are, or are not, tainted. */
static aiv_span first_run(const aiv_gm *gm, aiv_span span, bool tainted) {
    while ((span.begin = aiv_gm_find_undefined(gm, span)) < span.end) {
        const int64_t end = aiv_bitmap_find(gm->shadow->defined, span.begin, span.end, true);
        const int64_t first = aiv_bitmap_find(gm->shadow->tainted, span.begin, end, tainted);
        if (first < end) {
            return (aiv_span){first, aiv_bitmap_find(gm->shadow->tainted, first, end, !tainted)};
        }
        span.begin = end;
    }
    return (aiv_span){0, 0};
}

static void check_written(aiv_sim *sim, const aiv_gm *gm) {
    const aiv_span first = first_run(gm, (aiv_span){0, gm->due_bytes}, false);
    int64_t bytes = 0;
    for (aiv_span run = first; run.begin < run.end;
         run = first_run(gm, (aiv_span){run.end, gm->due_bytes}, false)) {
        bytes += run.end - run.begin;
    }
    if (bytes > 0) {
        const int64_t width = aiv_dtype_bytes(gm->dtype);
        const aiv_note note = {
            .kind = AIV_UNWRITTEN_OUTPUT,
            .buffer = gm->name,
            .bytes = first,
            .fix = !sim->has_worked ? "no core did anything: set base.cores in the plan" : NULL};
        aiv_sim_report(
            sim, note, -1,
            "%" PRId64 " of the %" PRId64
            " elements of the output '%s' were never written, starting at element %" PRId64,
            units_of(bytes, width), gm->due_bytes / width, gm->name, first.begin / width);
    }
}

/* What a racy kernel reads depends on the host's scheduling, and so does whether it is defined. */
static bool has_core_race(const aiv_findings *findings) {
    for (size_t i = 0; i < findings->count; i++) {
        if (findings->items[i].kind == AIV_CORE_RACE &&
            findings->items[i].shown.severity == AIV_ERROR) {
            return true;
        }
    }
    return false;
}

/* The first run of bytes within `span` that are still undefined, through a finding of this mark. */
static aiv_span first_blamed(const aiv_gm *gm, aiv_span span, uint8_t mark) {
    for (aiv_span run = first_run(gm, span, true); run.begin < run.end;
         run = first_run(gm, (aiv_span){run.end, span.end}, true)) {
        const uint8_t *found =
            memchr(gm->shadow->blame + run.begin, mark, (size_t)(run.end - run.begin));
        if (found != NULL) {
            aiv_span blamed = {found - gm->shadow->blame, found - gm->shadow->blame};
            while (blamed.end < run.end && gm->shadow->blame[blamed.end] == mark) {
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
    const aiv_gm *gm = sim->gm[finding->pending_in];
    const aiv_span run =
        first_blamed(gm, (aiv_span){finding->shown.begin, min64(finding->shown.end, gm->due_bytes)},
                     aiv_blame_mark(finding));
    finding->pending_in = gm->is_kept ? gm->index : -1;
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
    aiv_findings_free(&confirmed);
}

void aiv_check_outputs(aiv_sim *sim) {
    settle_pending(sim);
    for (int32_t i = 0; sim->status == AIV_OK && i < sim->gm_count; i++) {
        if (sim->gm[i]->role == AIV_GM_RESULT && !sim->gm[i]->is_kept) {
            check_written(sim, sim->gm[i]);
        }
    }
}
