/* Keeps the best failure of each cause, and makes the findings of a report from them. */
#include "host/hunt/state.h"
#include "host/tensor/memory.h"

#include <string.h>

enum { MOST_GROUPS = 20 };

static int rank_of(const hunt_failure *failure) {
    return 2 * (failure->doubt != NULL) + !hunt_has_chips_limits(&failure->plan.point);
}

static bool is_better(const hunt_failure *a, const hunt_failure *b) {
    return rank_of(a) != rank_of(b) ? rank_of(a) < rank_of(b) : a->plan.elements < b->plan.elements;
}

bool hunt_add_failure(hunt *h, hunt_failure *failure) {
    hunt_group *group = NULL;
    AIV_EACH(hunt_group, known, h->groups) {
        group = strcmp(known->cause, failure->cause) == 0 ? known : group;
    }
    const bool is_kept =
        group != NULL ? is_better(failure, &group->best) : h->groups.count < MOST_GROUPS;
    const bool stands = (group != NULL && !is_kept) || hunt_confirm(h, failure);
    if (stands && group == NULL && is_kept) {
        group = AIV_LIST_ADD(h->arena, h->groups);
        group->cause = aiv_arena_printf(h->arena, "%s", failure->cause);
        group->first_run = h->report.runs;
    } else if (stands && group == NULL) {
        hunt_note(h, "causes", "there are more causes than the %d that are shown", MOST_GROUPS);
    }
    if (stands && group != NULL) {
        group->runs++;
    }
    hunt_free_failure(stands && is_kept ? &group->best : failure);
    if (stands && is_kept) {
        group->best = *failure;
        group->is_standing = hunt_may_stand(failure);
        h->standing += group->is_standing;
    }
    return stands;
}

static bool differs_from(hunt *h, const hunt_plan *plan, const hunt_point *other,
                         hunt_failure *failure) {
    case_result *result = hunt_run(h, &plan->point, false);
    return hunt_judge_pair(plan, result, other, hunt_run(h, other, false), failure);
}

/* Makes the failure that of the plan which a third one disagrees with. False if none decides. */
static bool take_vote(hunt *h, hunt_failure *failure) {
    const hunt_plan second = hunt_probe(h, &failure->other);
    hunt_plan third;
    hunt_failure votes[2] = {0};
    if (!hunt_find_other(h, &failure->plan, &second, &third)) {
        return false;
    }
    const bool is_first_wrong = differs_from(h, &failure->plan, &third.point, &votes[0]);
    const bool is_second_wrong = differs_from(h, &second, &third.point, &votes[1]);
    hunt_free_failure(&votes[0]);
    if (is_second_wrong && !is_first_wrong) {
        hunt_free_failure(failure);
        *failure = votes[1];
    } else {
        hunt_free_failure(&votes[1]);
    }
    return is_first_wrong != is_second_wrong;
}

static void explain_difference(hunt *h, const hunt_failure *failure, bool is_voted,
                               hunt_finding *finding) {
    const hunt_difference *difference = &failure->difference;
    const aiv_tensor whole = hunt_values_of(failure->result, failure->output, false);
    const aiv_tensor wanted = hunt_values_of(failure->other_result, failure->output, false);
    const aiv_tensor actual = aiv_tensor_parts(&whole);
    const aiv_tensor expected = aiv_tensor_parts(&wanted);
    const char *detail = aiv_arena_printf(h->arena, "the shape is %s, and there %s",
                                          aiv_shape_of(&whole).text, aiv_shape_of(&wanted).text);
    if (difference->first >= 0) {
        const aiv_tensor place = result_position(&actual, difference->first);
        detail = aiv_arena_printf(
            h->arena, "%jd of %jd elements differ; %s is %.9g, and there %.9g",
            (intmax_t)difference->count, (intmax_t)aiv_tensor_count(&actual),
            aiv_shape_of(&place).text, result_shown(aiv_tensor_get(&actual, difference->first)),
            result_shown(aiv_tensor_get(&expected, difference->first)));
    }
    result_set_status(failure->result, STATUS_FAILED,
                      "%s is not what the same data gives with %s: %s. %s", failure->output,
                      hunt_describe_limits(h->arena, &failure->other), detail,
                      is_voted ? "A third plan agrees with that one."
                               : "Which of the two is wrong is not known.");
    finding->expected_name = failure->output;
    finding->expected = wanted;
    finding->rtol = difference->rtol;
    finding->atol = difference->atol;
}

static const char *needs_of(aiv_arena *arena, const hunt_point *p) {
    const hunt_origin *origin = p->origin;
    if (hunt_has_chips_limits(p)) {
        return aiv_arena_printf(arena, "it fails with the cores and UB that the %s has",
                                origin->device);
    }
    return aiv_arena_printf(arena,
                            "it needs %s, and was not seen with the %jd cores and %jd bytes of UB "
                            "that the %s has",
                            hunt_describe_limits(arena, p), (intmax_t)origin->chip_cores,
                            (intmax_t)origin->chip_ub_bytes, origin->device);
}

/* The search gives a run little time, so a time-out must also happen with the usual limit. */
static bool still_hangs(hunt *h, hunt_failure *failure) {
    const hunt_plan plan = failure->plan;
    hunt_free_failure(failure);
    const bool failed = hunt_judge(h, &plan, hunt_run(h, &plan.point, true), failure);
    if (!failed) {
        hunt_note(h, "slow", "some runs were slow, but ended, such as %s",
                  hunt_describe_point(h->arena, &plan.point));
    }
    return failed;
}

static const char *new_name(hunt *h, const hunt_failure *failure) {
    const char *name = aiv_arena_printf(h->arena, "%s_%s%s", h->report.op, failure->result->failure,
                                        failure->doubt != NULL ? "_doubtful" : "");
    int64_t uses = 0;
    AIV_EACH(hunt *, other, h->hunter->hunts) { /* two kernels may have one name */
        uses += hunt_count_of(&(*other)->noted, hunt_mix_text(1, name));
    }
    (void)hunt_count_up(h->arena, &h->noted, hunt_mix_text(1, name));
    return uses == 0 ? name : aiv_arena_printf(h->arena, "%s_%jd", name, (intmax_t)uses + 1);
}

/* One doubt often fails on many lines, and the first of each kind says enough. */
static bool joins_earlier_doubt(hunt *h, const hunt_group *group) {
    const hunt_failure *failure = &group->best;
    AIV_EACH(hunt_finding, earlier, h->report.findings) {
        if (failure->doubt != NULL && earlier->doubt != NULL &&
            strcmp(failure->doubt, earlier->doubt) == 0 &&
            strcmp(failure->result->failure, earlier->result->failure) == 0) {
            earlier->runs += group->runs;
            return true;
        }
    }
    return false;
}

static void conclude_group(hunt *h, hunt_group *group) {
    hunt_failure *failure = &group->best;
    h->shrinking = group;
    if (failure->other_result != NULL) {
        (void)take_vote(h, failure);
    }
    hunt_shrink(h, failure);
    const bool is_voted = failure->other_result != NULL && take_vote(h, failure);
    if (joins_earlier_doubt(h, group) ||
        (hunt_timed_out(failure->result) && !still_hangs(h, failure))) {
        return;
    }
    const hunt_point *p = &failure->plan.point;
    hunt_finding *finding = AIV_LIST_ADD(h->arena, h->report.findings);
    *finding = (hunt_finding){.result = failure->result,
                              .tree = hunt_case_at(h->arena, p),
                              .summary = hunt_describe_point(h->arena, p),
                              .needs = needs_of(h->arena, p),
                              .doubt = failure->doubt,
                              .first_run = group->first_run,
                              .runs = group->runs};
    failure->result->name = new_name(h, failure);
    if (failure->other_result != NULL) {
        explain_difference(h, failure, is_voted, finding);
    }
}

void hunt_conclude(hunt *h) {
    AIV_EACH(hunt_group, group, h->groups) {
        conclude_group(h, group);
    }
}
