/* How a run and its cores report. */
#include "vector_isa/core/core.h"

#include <stdio.h>
#include <string.h>

AIV_PRINTF_LIKE(3, 0)
static aiv_stored_finding *add(aiv_core *core, aiv_note note, const char *format,
                               va_list arguments) {
    note.at = note.at == NULL ? core->where : note.at;
    if (core->spaced_rows_serial == core->serial && note.fix == NULL &&
        (note.kind == AIV_UB_OVERRUN || note.kind == AIV_UNDEFINED_DATA)) {
        note.fix = "in UB each burst starts on a 32-byte block: if the rows are packed, copy them "
                   "as one burst; if not, check that the buffer holds every row, and is filled";
    }
    if (note.kind == AIV_GM_OVERRUN && note.fix == NULL &&
        strstr(core->instruction, "Copy") == NULL) {
        note.fix = "keep the index, offset and count within the tensor's elements";
    }
    return aiv_findings_add(&core->block->findings, &note, core->block->index,
                            aiv_language_of(core->sim), format, arguments);
}

aiv_stored_finding *aiv_report(aiv_core *core, aiv_note note, const char *format, ...) {
    if (core->sim->options.no_check) {
        return NULL;
    }
    va_list arguments;
    va_start(arguments, format);
    aiv_stored_finding *stored = add(core, note, format, arguments);
    va_end(arguments);
    aiv_need_memory(core, stored != NULL);
    return stored;
}

void aiv_fault(aiv_core *core, aiv_note note, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const aiv_stored_finding *stored = add(core, note, format, arguments);
    va_end(arguments);
    aiv_core_stop(core, stored == NULL ? AIV_NO_MEMORY : AIV_FAULT);
}

void aiv_core_refuse(aiv_core *core, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(core->block->message, sizeof core->block->message, format, arguments);
    va_end(arguments);
    aiv_core_stop(core, AIV_INVALID);
}

aiv_status aiv_sim_fail(aiv_sim *sim, aiv_status status, const char *format, ...) {
    if (sim->status == AIV_OK) {
        sim->status = status;
        sim->is_cut_short = true;
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(sim->message, sizeof sim->message, format, arguments);
        va_end(arguments);
    }
    return sim->status;
}

void aiv_sim_report(aiv_sim *sim, aiv_note note, int64_t core, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const aiv_stored_finding *stored =
        aiv_findings_add(&sim->findings, &note, core, aiv_language_of(sim), format, arguments);
    va_end(arguments);
    if (stored == NULL) {
        (void)aiv_sim_fail(sim, AIV_NO_MEMORY, "out of memory for findings");
    }
}
