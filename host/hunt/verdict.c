/* Decides whether a run shows a failure, what its cause is, and whether the operator is at fault.
 */
#include "host/hunt/state.h"
#include "host/result/trouble.h"
#include "host/tensor/memory.h"
#include "vector_isa/numerics/names.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* How many times the default tolerance counts as beyond rounding, where that tolerance is another
 * operator's, or the case had one of its own. */
static const double GROSS = 256;

enum { OTHER_DATA = 2 };

void hunt_free_failure(hunt_failure *failure) {
    result_free(failure->result);
    result_free(failure->other_result);
    *failure = (hunt_failure){0};
}

static bool is_kind(const case_result *result, const char *kind) {
    return result->failure != NULL && strcmp(result->failure, kind) == 0;
}

aiv_tensor hunt_values_of(const case_result *result, const char *output, bool golden) {
    const result_output *found = result_find_output(result, output);
    if (found == NULL) {
        return (aiv_tensor){0};
    }
    const result_data *data = golden ? &found->golden : &found->values;
    aiv_tensor tensor = found->tensor;
    tensor.dtype = data->dtype;
    tensor.data = data->bytes.items;
    tensor.present = data->present && aiv_tensor_bytes(&tensor) == (int64_t)data->bytes.count;
    return tensor;
}

/* The coarsest of the dtypes that the case names, and of its outputs. */
static double slack_of(const hunt_point *p, const case_result *result) {
    aiv_arena arena = {0};
    const tree_tensors inputs =
        tree_tensors_of(&arena, p->origin->patterns.items[p->pattern], "inputs");
    double slack = 0;
    AIV_EACH(const tree_tensor, input, inputs) {
        const aiv_node *name = tree_get(input->node, "dtype");
        aiv_dtype dtype = AIV_FLOAT32;
        (void)(name != NULL && aiv_dtype_parse(name->text, &dtype));
        slack = fmax(slack, hunt_slack(dtype));
    }
    AIV_EACH(const result_output, output, result->outputs) {
        slack = fmax(slack, hunt_slack(output->tensor.dtype));
    }
    aiv_arena_clear(&arena);
    return slack;
}

/* For free(). A complex element has two. */
static bool *all_suspects(const case_result *result, const char *output) {
    const size_t count = 2 * (size_t)aiv_tensor_count(&result_find_output(result, output)->tensor);
    return memset(aiv_allocated(malloc(count + 1)), true, count + 1);
}

/* An output against that of `other`, or else against the reference. `suspects` are those of
 * `first`, an earlier run of the same shapes. */
static hunt_difference difference_of(const hunt_failure *first, const case_result *result,
                                     const case_result *other, bool *suspects) {
    const hunt_origin *origin = first->plan.point.origin;
    const result_output *output = result_find_output(result, first->output);
    const aiv_tensor whole = hunt_values_of(result, first->output, false);
    const aiv_tensor wanted =
        hunt_values_of(other != NULL ? other : result, first->output, other == NULL);
    if (output == NULL || !whole.present || (other != NULL && !wanted.present) ||
        (other == NULL && !output->verdict.judged)) {
        return (hunt_difference){0};
    }
    if (!wanted.present) { /* a built-in or C reference, whose bound allows for sums that cancel */
        const bool is_strict = !origin->has_golden && !origin->has_own_verdict;
        const bool is_gross =
            output->verdict.bound_used > GROSS || output->verdict.max_ulp == JUDGE_UNBOUNDED;
        return (hunt_difference){.count = is_strict || is_gross ? output->verdict.mismatches : 0};
    }
    const aiv_tensor actual = aiv_tensor_parts(&whole);
    const aiv_tensor expected = aiv_tensor_parts(&wanted);
    const int64_t room =
        2 * aiv_tensor_count(&result_find_output(first->result, first->output)->tensor);
    if (aiv_tensor_count(&actual) != aiv_tensor_count(&expected) ||
        aiv_tensor_count(&actual) > room) {
        return (hunt_difference){.count = other != NULL, .first = -1};
    }
    return hunt_compare(&actual, &expected, slack_of(&first->plan.point, result), suspects);
}

static bool find_wrong_output(hunt_failure *failure) {
    AIV_EACH(const result_output, output, failure->result->outputs) {
        failure->output = output->name;
        bool *suspects = all_suspects(failure->result, output->name);
        failure->difference =
            difference_of(failure, failure->result, failure->other_result, suspects);
        free(suspects);
        if (failure->difference.count > 0) {
            return true;
        }
    }
    failure->output = NULL;
    return false;
}

/* A fault of sizes spoils the same element whatever the data. A sum that cancels, or a tie, moves.
 */
bool hunt_confirm(hunt *h, const hunt_failure *failure) {
    if (failure->output == NULL) {
        return true;
    }
    const bool was_searching = h->is_searching;
    bool *suspects = all_suspects(failure->result, failure->output);
    bool stands =
        difference_of(failure, failure->result, failure->other_result, suspects).count > 0;
    hunt_point p = failure->plan.point;
    hunt_point q = failure->other;
    h->is_searching = false;
    while (stands && p.data < OTHER_DATA) {
        q.data = ++p.data;
        case_result *result = hunt_run(h, &p, false);
        case_result *other = failure->other_result != NULL ? hunt_run(h, &q, false) : NULL;
        stands = difference_of(failure, result, other, suspects).count > 0;
        result_free(result);
        result_free(other);
    }
    h->is_searching = was_searching;
    free(suspects);
    return stands;
}

static const char *doubt_of(const hunt_failure *failure) {
    const hunt_point *p = &failure->plan.point;
    const case_result *result = failure->result;
    const bool is_less_ub = p->ub_bytes < p->origin->chip_ub_bytes && p->origin->is_ascend_c;
    bool is_vouched = false; /* for a golden has taken these sizes */
    AIV_EACH(const result_output, output, result->outputs) {
        is_vouched = is_vouched || (p->origin->has_golden && output->verdict.judged);
    }
    if (!is_vouched && hunt_broken_guess(p) != NULL) {
        return hunt_broken_guess(p);
    }
    if (p->cores > p->origin->chip_cores && p->origin->is_ascend_c) {
        return "the operator may be written for no more cores than the chip has";
    }
    if (is_less_ub && (is_kind(result, "ub_budget") || is_kind(result, "no_blocks") ||
                       failure->plan.answer == HUNT_STOPPED)) {
        return "the operator may be written for no less UB than the chip has";
    }
    if (p->origin->has_indices && (is_kind(result, "core_race") || is_kind(result, "thread_race") ||
                                   failure->output != NULL)) {
        return "an integer input is drawn at random, and indices may not be meant to repeat";
    }
    if (is_kind(result, "mismatch") && failure->output == NULL) {
        return "the reference gives another shape, so the sizes may not suit each other";
    }
    return NULL;
}

static const char *cause_of(const hunt_failure *failure) {
    case_result *result = failure->result;
    const char *variant = result->tiling.present ? result->tiling.variant : "";
    if (failure->output != NULL) {
        const int length = (int)strcspn(failure->output, "[");
        return aiv_arena_printf(&result->arena, "%s %.*s %s", result->failure, length,
                                failure->output, failure->other_result == NULL ? variant : "");
    }
    AIV_EACH(const result_finding, finding, result->findings) {
        const aiv_finding *info = &finding->info;
        if (info->severity == AIV_ERROR) {
            return hunt_cause_of_finding(&result->arena, info);
        }
    }
    const bool has_place = is_kind(result, "crash") && result->stop.last_call != NULL;
    return aiv_arena_printf(&result->arena, "%s %d %d %s", result->failure,
                            (int)result->stop.signal, (int)failure->plan.answer,
                            has_place ? result->stop.last_call : "");
}

/* Two errors are the operator's own: its tiling accepted the case, and nothing can run it. */
static bool is_failure(hunt *h, const hunt_plan *plan, case_result *result) {
    if (result->status == STATUS_ERROR && result->lack == OP_LACKS_BLOCKS) {
        result_fail(result, "no_blocks", NULL,
                    "the tiling accepts the case, and asks for 0 blocks");
    } else if (result->status == STATUS_ERROR && result->lack == OP_LACKS_KEY) {
        result_fail(result, "no_kernel", NULL, "the kernel has no entry for this tiling key");
    } else if (result->status != STATUS_PASSED &&
               (result->status != STATUS_FAILED || result->cause != CAUSE_NONE)) {
        h->report.golden_faults += result->cause == CAUSE_GOLDEN ? 1 : 0;
        if (trouble_is_build(result)) {
            (void)hunt_count_up(h->arena, &h->broken_kernels, plan->kernel);
        }
        const char *summary = trouble_summary(&result->arena, result);
        hunt_note(h,
                  result_cause_name(result->cause) != NULL ? result_cause_name(result->cause)
                                                           : "error",
                  "some runs could not be judged, such as %s: %s",
                  hunt_describe_point(&result->arena, &plan->point), summary);
        return false;
    }
    return result->status == STATUS_FAILED;
}

bool hunt_judge(hunt *h, const hunt_plan *plan, case_result *result, hunt_failure *failure) {
    *failure = (hunt_failure){.plan = *plan, .result = result};
    h->hangs += hunt_timed_out(result) && plan->answer != HUNT_STOPPED;
    if (!is_failure(h, plan, result) ||
        (is_kind(result, "mismatch") && hunt_is_judged_wrong(result) &&
         !find_wrong_output(failure))) {
        return false;
    }
    failure->cause = cause_of(failure);
    failure->doubt = doubt_of(failure);
    return true;
}

bool hunt_judge_pair(const hunt_plan *plan, case_result *result, const hunt_point *other,
                     case_result *other_result, hunt_failure *failure) {
    *failure = (hunt_failure){
        .plan = *plan, .result = result, .other = *other, .other_result = other_result};
    if (result->status != STATUS_PASSED || other_result->status != STATUS_PASSED ||
        !find_wrong_output(failure)) {
        hunt_free_failure(failure);
        return false;
    }
    result->failure = "plans_differ";
    failure->cause = cause_of(failure);
    failure->doubt = doubt_of(failure);
    return true;
}
