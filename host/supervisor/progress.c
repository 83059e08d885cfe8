#include "host/supervisor/progress.h"

#include "host/result/trouble.h"

#include <string.h>

static bool is_full(const group_progress *p, int64_t verdicts) {
    return p->group->quota > 0 && verdicts >= p->group->quota;
}

bool progress_is_ready(const group_progress *p) {
    if (p->next == p->group->tasks.count) {
        return false;
    }
    const bool may_give_up = p->group->tasks.items[p->next].build != NULL && !p->has_launched;
    return p->running == 0 || (!may_give_up && !is_full(p, p->verdicts + p->running));
}

static const failed_build *find_failure(const group_progress *p, const task *t) {
    AIV_EACH(const failed_build, failure, p->failed_builds) {
        if (t->build != NULL && strcmp(failure->build, t->build) == 0) {
            return failure;
        }
    }
    return NULL;
}

static case_result *skipped(const char *left_out, const char *reason) {
    case_result *result = result_create();
    result_set_status(result, STATUS_SKIPPED, "%s", reason);
    result->left_out = left_out;
    return result;
}

case_result *progress_decide(const group_progress *p, const task *t) {
    if (t->reason != NULL) {
        return skipped(t->left_out, t->reason);
    }
    if (!t->is_outside_quota && is_full(p, p->verdicts)) {
        return skipped(LEFT_OUT_BY_COUNT, "--max-cases leaves it out");
    }
    const failed_build *failure = find_failure(p, t);
    if (failure == NULL) {
        return NULL;
    }
    case_result *result = result_create();
    result_set_status(result, STATUS_ERROR, "%s", failure->message);
    result_warn(result, "this case was not tried, because the build failed for %s", failure->name);
    result->op = failure->op;
    result->cause = failure->cause;
    result->missing = failure->missing;
    return result;
}

static bool is_unaccepted(const task *t, const case_result *result) {
    return result->status != STATUS_PASSED &&
           (result->cause == CAUSE_CHIP || result->cause == CAUSE_SIGNATURE ||
            (result->cause == CAUSE_TILING && t->is_for_other_chip));
}

static const char *kept(aiv_arena *arena, const char *text) {
    return text != NULL ? aiv_arena_printf(arena, "%s", text) : NULL;
}

void progress_note(aiv_arena *arena, group_progress *p, const task *t, case_result *result) {
    if (t->is_ttk_row && is_unaccepted(t, result)) {
        result->status = STATUS_SKIPPED;
        result->left_out = LEFT_OUT_BY_CHIP;
    }
    p->verdicts += result->status != STATUS_SKIPPED && !t->is_outside_quota ? 1 : 0;
    p->has_launched =
        p->has_launched || (result->launched && result->is_ascend_c) || result->stop.has_core;
    if (t->build != NULL && !p->has_launched && trouble_is_build(result) &&
        find_failure(p, t) == NULL) {
        *AIV_LIST_ADD(arena, p->failed_builds) =
            (failed_build){.build = t->build,
                           .name = t->c.name,
                           .op = kept(arena, result->op),
                           .message = kept(arena, result->message),
                           .cause = result->cause,
                           .missing = kept(arena, result->missing)};
    }
}
