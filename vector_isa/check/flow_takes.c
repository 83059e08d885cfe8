/* Data that leaves the vector unit's lanes: for the scalar unit, as addresses, or as a count. */
#include "vector_isa/check/flows.h"

#include "vector_isa/check/gm_shadow.h"

static void check_gm(aiv_core *core, const aiv_operand *src) {
    if (aiv_gm_find_undefined(src->gm, src->bytes.hull) < src->bytes.hull.end) {
        const aiv_note note = {.kind = AIV_UNDEFINED_DATA,
                               .buffer = src->gm->name,
                               .bytes = src->bytes.hull,
                               .fix = "write the element first"};
        aiv_report(core, note,
                   "%s reads an element of '%s' that was never written, or holds undefined data",
                   core->instruction, src->gm->name);
    }
}

static aiv_span first_undefined(const aiv_shadow *shadow, const aiv_operand *src) {
    for (aiv_run_cursor cursor = {0}; aiv_next_run(&src->bytes, &cursor);) {
        const int64_t byte = aiv_shadow_find(shadow, cursor.run);
        if (byte < cursor.run.end) {
            const int64_t width = aiv_width_of(src->view);
            return (aiv_span){byte & -width, (byte & -width) + width};
        }
    }
    return src->bytes.hull;
}

static void check_ub(aiv_core *core, const aiv_operand *src, bool are_addresses) {
    const aiv_shadow *shadow = &core->check->shadow;
    const aiv_origin_id id =
        are_addresses ? aiv_origin_of(core, src) : aiv_shadow_of(shadow, &src->bytes);
    if (id == 0) {
        return;
    }
    const aiv_origin *origin = &shadow->origins[id];
    aiv_note note = aiv_ub_note(core, AIV_UNDEFINED_DATA, src->view, first_undefined(shadow, src));
    note.at = core->where;
    note.other = aiv_origin_line(origin);
    note.fix = aiv_origin_fix(origin);
    /* An unrolled loop may read such padding and drop it. The device has the same values there, so
     * the outputs show if it mattered. The last id may stand for any origin. */
    note.is_warning = origin->cause == AIV_DMA_COPIES && origin->first_use == NULL &&
                      id < UINT8_MAX && !are_addresses;
    if (!are_addresses && aiv_findings_find(&core->block->findings, &note) != NULL) {
        return;
    }
    char source[AIV_TEXT_BYTES];
    aiv_origin_describe(origin, source, sizeof source);
    if (are_addresses) {
        aiv_fault(core, note, "%s takes an undefined offset from '%s'; it comes from %s",
                  core->instruction, note.buffer, source);
    }
    aiv_report(core, note, "%s reads undefined data from '%s'; it comes from %s", core->instruction,
               note.buffer, source);
}

/* The number kept goes to the scalar unit, and every later element's place depends on each bit. */
static void check_choices(aiv_core *core, const aiv_effect *effect) {
    const aiv_shadow *shadow = &core->check->shadow;
    for (int64_t repeat = 0; repeat < effect->repeats->count; repeat++) {
        for (int64_t lane = 0; lane < effect->repeats->lanes; lane++) {
            const int64_t byte =
                effect->choices->address + repeat * effect->choices_step + lane / 8;
            if ((aiv_shadow_byte(shadow, byte) >> lane % 8 & 1) != 0) {
                aiv_note note = aiv_ub_note(core, AIV_UNDEFINED_DATA, effect->choices->view,
                                            (aiv_span){byte, byte + 1});
                note.other = aiv_origin_line(&shadow->origins[shadow->blocks[byte / AIV_BLOCK]]);
                aiv_report(
                    core, note,
                    "%s chooses by an undefined bit of '%s', so the number kept is undefined",
                    core->instruction, note.buffer);
                return;
            }
        }
    }
}

void aiv_check_taken(aiv_core *core, const aiv_effect *effect) {
    for (int32_t i = 0; i < effect->sources; i++) {
        if (effect->src[i].gm != NULL) {
            check_gm(core, &effect->src[i]);
        } else {
            check_ub(core, &effect->src[i], (effect->traits & AIV_ADDRESSES) != 0);
        }
    }
    if (effect->choices != NULL && !aiv_operand_is_defined(core, effect->choices)) {
        check_choices(core, effect);
    }
}
