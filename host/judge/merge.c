/* What stripes and chunks have in common: the ranking of elements, and merging. */
#include "host/judge/tally.h"

#include <math.h>

static const char *const bin_names[JUDGE_BINS] = {"0",    "1",      "2",        "3-4",   "5-8",
                                                  "9-16", "17-256", "257-4096", ">4096", "nan/inf"};

const char *judge_bin_name(int32_t bin) {
    return bin_names[bin];
}

/* Elements arrive in the order of their indices, so of equals the first stays ahead. */
void judge_rank(judge_verdict *verdict, judge_element element) {
    int32_t at = verdict->worst_count;
    for (; at > 0 && judge_is_worse(&element, &verdict->worst[at - 1]); at--) {
        if (at < JUDGE_WORST) {
            verdict->worst[at] = verdict->worst[at - 1];
        }
    }
    if (at < JUDGE_WORST) {
        verdict->worst[at] = element;
    }
    verdict->worst_count += verdict->worst_count < JUDGE_WORST ? 1 : 0;
}

static void merge_errors(judge_errors *errors, const judge_errors *later) {
    errors->count += later->count;
    errors->rel_sum += later->rel_sum;
    errors->rel_max = fmax(errors->rel_max, later->rel_max);
    errors->square_sum += later->square_sum;
    errors->small_misses += later->small_misses;
}

void judge_tally_merge(judge_tally *tally, const judge_tally *later) {
    judge_verdict *to = &tally->verdict;
    const judge_verdict *from = &later->verdict;
    to->count += from->count;
    to->first = to->mismatches == 0 ? from->first : to->first;
    to->mismatches += from->mismatches;
    to->lost_values += from->lost_values;
    to->overflows += from->overflows;
    to->expected_nans += from->expected_nans;
    to->max_ulp = from->max_ulp > to->max_ulp ? from->max_ulp : to->max_ulp;
    to->max_rel_error = fmax(to->max_rel_error, from->max_rel_error);
    to->max_abs_error = fmax(to->max_abs_error, from->max_abs_error);
    to->bound_used = fmax(to->bound_used, from->bound_used);
    for (int32_t bin = 0; bin < JUDGE_BINS; bin++) {
        to->histogram[bin] += from->histogram[bin];
    }
    for (int32_t i = 0; i < from->worst_count; i++) {
        judge_rank(to, from->worst[i]);
    }
    tally->rel_sum += later->rel_sum;
    tally->rel_count += later->rel_count;
    tally->non_finite_misses += later->non_finite_misses;
    tally->element_used = fmax(tally->element_used, later->element_used);
    tally->lower += later->lower;
    tally->nearer_zero += later->nearer_zero;
    merge_errors(&tally->device, &later->device);
    merge_errors(&tally->competitor, &later->competitor);
}
