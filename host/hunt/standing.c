/* A finding that lets the kernel go on may come first in most runs, and hide every other fault.
 * Once it has its group, it is "standing", and is taken out of the results. */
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

/* One that is in doubt, or needs other limits, may yet be seen in a better run. The values of a run
 * that was cut short, or that left some undefined, show nothing more. */
bool hunt_may_stand(const hunt_failure *failure) {
    static const char *const spoil_values[] = {"unwritten_output", "undefined_data", "core_race",
                                               "mismatch", NULL};
    const case_result *result = failure->result;
    bool is_sound = failure->doubt == NULL && hunt_has_chips_limits(&failure->plan.point) &&
                    failure->output == NULL && result->outputs.count > 0 &&
                    result->outputs.items[0].has_digest;
    for (const char *const *kind = spoil_values; *kind != NULL; kind++) {
        is_sound = is_sound && strcmp(result->failure, *kind) != 0;
    }
    return is_sound;
}

static bool has_overrun(const case_result *result) {
    bool found = false;
    AIV_EACH(const result_finding, finding, result->findings) {
        found = found || (finding->info.severity == AIV_ERROR &&
                          strstr(finding->info.kind, "overrun") != NULL);
    }
    return found;
}

bool hunt_is_only_unordered(const hunt_failure *failure) {
    const bool may_repeat = failure->plan.point.origin->has_indices;
    size_t errors = 0;
    size_t unordered = 0;
    AIV_EACH(const result_finding, finding, failure->result->findings) {
        const char *kind = finding->info.kind;
        if (finding->info.severity == AIV_ERROR) {
            errors++;
            unordered += strcmp(kind, "pipe_race") == 0 || strcmp(kind, "flag_left_set") == 0 ||
                         (may_repeat && strstr(kind, "race") != NULL);
        }
    }
    return errors > 0 && unordered == errors && !failure->result->stop.present &&
           !hunt_is_judged_wrong(failure->result);
}

/* A known race that does not stand still gives way to an overrun. */
static bool hides(hunt *h, case_result *result, const aiv_finding *finding, bool is_overrun) {
    const char *cause = hunt_cause_of_finding(&result->arena, finding);
    const bool gives_way = is_overrun && strstr(finding->kind, "race") != NULL;
    AIV_EACH(hunt_group, group, h->groups) {
        if ((group->is_standing || gives_way) && group != h->shrinking &&
            strcmp(group->cause, cause) == 0) {
            group->runs += h->is_searching && group->last_run != h->report.runs;
            group->last_run = h->report.runs;
            return true;
        }
    }
    return false;
}

void hunt_hide_standing(hunt *h, case_result *result) {
    const aiv_finding *first = NULL;
    const bool is_overrun = has_overrun(result);
    size_t kept = 0;
    AIV_EACH(const result_finding, finding, result->findings) {
        if (finding->info.severity == AIV_ERROR && hides(h, result, &finding->info, is_overrun)) {
            continue;
        }
        result->findings.items[kept] = *finding;
        first = first == NULL && finding->info.severity == AIV_ERROR
                    ? &result->findings.items[kept].info
                    : first;
        kept++;
    }
    const bool has_hidden = kept < result->findings.count;
    result->findings.count = kept;
    if (!has_hidden || result->status != STATUS_FAILED) {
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
