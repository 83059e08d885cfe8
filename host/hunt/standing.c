/* A finding that the first case shows, and that lets the kernel go on, would come first in most
 * runs, and hide every other fault. Once it is noted, it is taken out of the results. */
#include "host/hunt/state.h"

#include <string.h>

const char *hunt_cause_of_finding(aiv_arena *arena, const aiv_finding *finding) {
    const int length = finding->at.line > 0 ? 0 : (int)strcspn(finding->buffer, "[");
    return aiv_arena_printf(arena, "%s %s:%d %.*s", finding->kind, finding->at.file,
                            (int)finding->at.line, length, finding->buffer);
}

bool hunt_is_judged_wrong(const case_result *result) {
    bool wrong = false;
    AIV_EACH(const result_output, output, result->outputs) {
        wrong = wrong || (output->verdict.judged && !output->verdict.passed);
    }
    return wrong;
}

/* The values of a run that was cut short, or that left some undefined, show nothing more. */
static bool has_sound_outputs(const case_result *result) {
    bool sound = result->status == STATUS_FAILED && result->outputs.count > 0 &&
                 result->outputs.items[0].has_digest;
    AIV_EACH(const result_finding, finding, result->findings) {
        sound = sound && strcmp(finding->info.kind, "unwritten_output") != 0 &&
                strcmp(finding->info.kind, "undefined_data") != 0 &&
                strcmp(finding->info.kind, "core_race") != 0;
    }
    return sound;
}

void hunt_note_standing(hunt *h, const case_result *result) {
    AIV_EACH(const result_finding, finding, result->findings) {
        if (finding->info.severity == AIV_ERROR && has_sound_outputs(result)) {
            const char *cause = hunt_cause_of_finding(h->arena, &finding->info);
            (void)hunt_count_up(h->arena, &h->standing, hunt_mix_text(0, cause));
        }
    }
}

bool hunt_is_standing(const hunt *h, const char *cause) {
    return hunt_count_of(&h->standing, hunt_mix_text(0, cause)) > 0;
}

static void count_in_group(hunt *h, const char *cause) {
    AIV_EACH(hunt_group, group, h->groups) {
        group->runs += h->is_searching && strcmp(group->best.cause, cause) == 0;
    }
}

void hunt_hide_standing(hunt *h, case_result *result) {
    const aiv_finding *first = NULL;
    const char *counted = "";
    size_t kept = 0;
    AIV_EACH(const result_finding, finding, result->findings) {
        const char *cause = hunt_cause_of_finding(&result->arena, &finding->info);
        if (hunt_is_standing(h, cause)) {
            count_in_group(h, counted[0] == '\0' ? cause : "");
            counted = cause;
            continue;
        }
        result->findings.items[kept] = *finding;
        first = first == NULL && finding->info.severity == AIV_ERROR
                    ? &result->findings.items[kept].info
                    : first;
        kept++;
    }
    result->findings.count = kept;
    if (counted[0] == '\0' || result->status != STATUS_FAILED) {
        return;
    }
    result->failure = NULL;
    result_set_status(result, STATUS_PASSED, "%s", "");
    if (first != NULL) {
        result_fail(result, first->kind, NULL,
                    aiv_arena_printf(&result->arena, "%s: %s", first->kind, first->message));
    } else if (hunt_is_judged_wrong(result)) {
        result_fail(result, "mismatch", NULL, "an output is outside its tolerance");
    }
}
