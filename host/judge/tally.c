#include "host/judge/tally.h"

#include "host/judge/format.h"

#define INLINE static inline __attribute__((always_inline))

static const char *const bin_names[JUDGE_BINS] = {"0",    "1",      "2",        "3-4",   "5-8",
                                                  "9-16", "17-256", "257-4096", ">4096", "nan/inf"};

const char *judge_bin_name(int32_t bin) {
    return bin_names[bin];
}

INLINE int32_t bin_of(uint64_t ulp) {
    static const uint64_t tops[JUDGE_BINS] = {
        0, 1, 2, 4, 8, 16, 256, 4096, JUDGE_UNBOUNDED - 1, JUDGE_UNBOUNDED};
    int32_t bin = ulp < 3 ? (int32_t)ulp : 3;
    while (ulp > tops[bin]) {
        bin++;
    }
    return bin;
}

INLINE double greater(double a, double b) {
    return b > a ? b : a;
}

static bool same_number(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

INLINE bool is_worse(const judge_element *a, const judge_element *b) {
    return a->mismatch != b->mismatch ? a->mismatch : a->ulp > b->ulp;
}

/* Elements arrive in the order of their indices, so of equals the first stays ahead. */
static void rank_element(judge_verdict *verdict, judge_element element) {
    int32_t at = verdict->worst_count;
    for (; at > 0 && is_worse(&element, &verdict->worst[at - 1]); at--) {
        if (at < JUDGE_WORST) {
            verdict->worst[at] = verdict->worst[at - 1];
        }
    }
    if (at < JUDGE_WORST) {
        verdict->worst[at] = element;
    }
    verdict->worst_count += verdict->worst_count < JUDGE_WORST ? 1 : 0;
}

/* Whether some value within the bound of the expected one rounds to the element's. */
INLINE bool within_default(judge_tally *tally, const judge_chunk *chunk, aiv_dtype dtype,
                           const judge_element *element) {
    const double x = element->value;
    const double g = element->expected;
    if (!aiv_dtype_is_float(dtype)) {
        return element->ulp == 0 && x == g;
    }
    if (element->ulp == 0 || chunk->limits->roundings <= 0 || !isfinite(g)) {
        return element->ulp == 0;
    }
    /* A magnitude that is not finite would let anything pass, so it counts for nothing. */
    const double given = chunk->magnitudes ? chunk->magnitudes[element->index - chunk->first] : 0;
    const double magnitude = greater(fabs(g), isfinite(given) ? given : 0);
    double bound = chunk->limits->roundings * greater(0x1p-24 * magnitude, 0x1p-149);
    if (chunk->terms->expected != NULL) { /* which was itself rounded when it was stored */
        bound += format_half_step(chunk->terms->expected->dtype, g);
    }
    if (isfinite(x)) {
        const double used = (fabs(x - g) - format_half_step(dtype, x)) / bound;
        tally->verdict.bound_used = greater(tally->verdict.bound_used, used);
    }
    return format_round(dtype, g - bound).value <= x && x <= format_round(dtype, g + bound).value;
}

static double add_error(judge_errors *errors, double x, double g) {
    const double error = fabs(x - g);
    const double relative = error / (fabs(g) + 1e-7);
    errors->count++;
    errors->rel_sum += relative;
    errors->rel_max = greater(errors->rel_max, relative);
    errors->square_sum += error * error;
    return relative;
}

/* No single finite element fails cross_check, whose verdict rests on the sums. */
static bool within_cross_check(judge_tally *tally, const judge_chunk *chunk,
                               judge_element element) {
    const double x = element.value;
    const double g = element.expected;
    const double rival = aiv_tensor_get(chunk->terms->competitor, element.index);
    if (!isfinite(x) || !isfinite(g) || !isfinite(rival)) {
        return same_number(x, rival) || (!isfinite(x) && element.ulp == 0);
    }
    if (fabs(g) >= chunk->limits->threshold) {
        (void)add_error(&tally->device, x, g);
        (void)add_error(&tally->competitor, rival, g);
    } else {
        tally->device.small_misses += fabs(x - g) > chunk->limits->small_error ? 1 : 0;
        tally->competitor.small_misses += fabs(rival - g) > chunk->limits->small_error ? 1 : 0;
    }
    return true;
}

INLINE bool within_rule(judge_tally *tally, const judge_chunk *chunk, aiv_dtype dtype,
                        const judge_element *element) {
    const judge_rule *rule = &chunk->limits->rule;
    const double x = element->value;
    const double g = element->expected;
    if (rule->kind == RULE_DEFAULT) {
        return within_default(tally, chunk, dtype, element);
    }
    if (rule->kind == RULE_CROSS_CHECK) {
        return within_cross_check(tally, chunk, *element);
    }
    if (element->ulp == JUDGE_UNBOUNDED || !isfinite(x)) {
        tally->device.count += element->ulp == 0 ? 1 : 0;
        return element->ulp == 0;
    }
    if (rule->kind == RULE_MAX_ULP) {
        return element->ulp <= rule->max_ulp;
    }
    if (rule->kind == RULE_STAT_REL_ERR) {
        return add_error(&tally->device, x, g) < 10 * chunk->limits->threshold;
    }
    /* 64-bit integers that differ can be one double. */
    const double error = x == g ? (double)element->ulp : fabs(x - g);
    return error <= rule->atol + rule->rtol * fabs(g);
}

INLINE judge_element element_at(const judge_chunk *chunk, aiv_dtype dtype, int64_t index) {
    const aiv_tensor *expected = chunk->terms->expected;
    const judge_number actual = format_number_at(dtype, chunk->actual->data, index);
    double golden = 0;
    judge_number rounded;
    if (expected != NULL && expected->dtype == dtype) {
        rounded = format_number_at(dtype, expected->data, index);
        golden = rounded.value;
    } else {
        golden = expected ? aiv_tensor_get(expected, index) : chunk->values[index - chunk->first];
        rounded = format_round(dtype, golden);
        golden = chunk->limits->rule.round_expected ? rounded.value : golden;
    }
    uint64_t ulp = format_steps(dtype, actual.bits, rounded.bits);
    if (!isfinite(actual.value) || !isfinite(rounded.value) || !isfinite(golden)) {
        const double wanted = isfinite(golden) ? rounded.value : golden;
        ulp = same_number(actual.value, wanted) ? 0 : JUDGE_UNBOUNDED;
    }
    return (judge_element){index, actual.value, golden, actual.bits, rounded.bits, ulp, false};
}

INLINE void add_element(judge_tally *tally, const judge_element *element) {
    judge_verdict *verdict = &tally->verdict;
    const double error = fabs(element->value - element->expected);
    if (isfinite(error)) {
        verdict->max_abs_error = greater(verdict->max_abs_error, error);
        if (element->expected != 0) {
            const double relative = error / fabs(element->expected);
            tally->rel_sum += relative;
            tally->rel_count++;
            verdict->max_rel_error = greater(verdict->max_rel_error, relative);
        }
    } else {
        verdict->expected_nans += isnan(element->expected) ? 1 : 0;
    }
    verdict->histogram[bin_of(element->ulp)]++;
    verdict->max_ulp = element->ulp > verdict->max_ulp ? element->ulp : verdict->max_ulp;
    if (element->mismatch) {
        verdict->mismatches++;
        tally->non_finite_misses += element->ulp == JUDGE_UNBOUNDED ? 1 : 0;
    }
    const bool ranks = verdict->worst_count < JUDGE_WORST
                           ? element->mismatch || element->ulp > 0
                           : is_worse(element, &verdict->worst[JUDGE_WORST - 1]);
    if (ranks) {
        rank_element(verdict, *element);
    }
}

INLINE void add_chunk(judge_tally *restrict tally, const judge_chunk *restrict chunk,
                      aiv_dtype dtype) {
    for (int64_t index = chunk->first; index < chunk->first + chunk->count; index++) {
        judge_element element = element_at(chunk, dtype, index);
        element.mismatch = !within_rule(tally, chunk, dtype, &element);
        add_element(tally, &element);
    }
    tally->verdict.count += chunk->count;
}

void judge_tally_add(judge_tally *tally, const judge_chunk *chunk) {
    /* A constant dtype gives the common ones a loop of their own. */
    switch (chunk->actual->dtype) {
    case AIV_FLOAT32:
        add_chunk(tally, chunk, AIV_FLOAT32);
        break;
    case AIV_FLOAT16:
        add_chunk(tally, chunk, AIV_FLOAT16);
        break;
    case AIV_BFLOAT16:
        add_chunk(tally, chunk, AIV_BFLOAT16);
        break;
    default:
        add_chunk(tally, chunk, chunk->actual->dtype);
    }
}

static void merge_errors(judge_errors *errors, const judge_errors *later) {
    errors->count += later->count;
    errors->rel_sum += later->rel_sum;
    errors->rel_max = greater(errors->rel_max, later->rel_max);
    errors->square_sum += later->square_sum;
    errors->small_misses += later->small_misses;
}

void judge_tally_merge(judge_tally *tally, const judge_tally *later) {
    judge_verdict *to = &tally->verdict;
    const judge_verdict *from = &later->verdict;
    to->count += from->count;
    to->mismatches += from->mismatches;
    to->expected_nans += from->expected_nans;
    to->max_ulp = from->max_ulp > to->max_ulp ? from->max_ulp : to->max_ulp;
    to->max_rel_error = greater(to->max_rel_error, from->max_rel_error);
    to->max_abs_error = greater(to->max_abs_error, from->max_abs_error);
    to->bound_used = greater(to->bound_used, from->bound_used);
    for (int32_t bin = 0; bin < JUDGE_BINS; bin++) {
        to->histogram[bin] += from->histogram[bin];
    }
    for (int32_t i = 0; i < from->worst_count; i++) {
        rank_element(to, from->worst[i]);
    }
    tally->rel_sum += later->rel_sum;
    tally->rel_count += later->rel_count;
    tally->non_finite_misses += later->non_finite_misses;
    merge_errors(&tally->device, &later->device);
    merge_errors(&tally->competitor, &later->competitor);
}
