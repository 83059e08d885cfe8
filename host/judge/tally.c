#include "host/judge/tally.h"

#include "host/judge/format.h"
#include "host/tensor/convert.h"
#include "kernels/common/golden.h"

#include <float.h>

#define INLINE static inline __attribute__((always_inline))

INLINE int32_t bin_of(uint64_t ulp) {
    static const uint8_t near[] = {0, 1, 2, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 5, 5};
    return ulp <= 16 ? near[ulp] : 6 + (ulp > 256) + (ulp > 4096) + (ulp == JUDGE_UNBOUNDED);
}

INLINE double greater(double a, double b) {
    return b > a ? b : a;
}

static bool same_number(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

INLINE double default_bound(double roundings, double magnitude) {
    return roundings * greater(0x1p-149, 0x1p-24 * magnitude);
}

/* Whether some value within the bound of the expected one rounds to the element's. */
INLINE bool within_default(judge_tally *tally, const judge_chunk *chunk, aiv_dtype dtype,
                           const judge_element *element) {
    const double x = element->value;
    const double g = element->expected;
    if (!aiv_dtype_is_float(dtype)) {
        return element->ulp == 0 && x == g;
    }
    if (chunk->limits->roundings <= 0 || !isfinite(g)) {
        return element->ulp == 0;
    }
    /* A magnitude that is not finite would let anything pass, so it counts for nothing. */
    const double given = chunk->magnitudes ? chunk->magnitudes[element->index - chunk->first]
                                           : chunk->limits->magnitude;
    const double magnitude = greater(fabs(g), aiv_finite_size(given));
    double bound = default_bound(chunk->limits->roundings, magnitude);
    /* The expected value was itself rounded. A step of a small float is too much to allow for that.
     */
    if (chunk->terms->expected != NULL &&
        !aiv_dtype_is_small_float(chunk->terms->expected->dtype)) {
        bound += format_half_step(chunk->terms->expected->dtype, g);
    }
    const double excess = fabs(x - g) - format_half_step(dtype, x);
    if (excess > tally->verdict.bound_used * bound && isfinite(x)) {
        tally->verdict.bound_used = excess / bound;
    }
    const bool within =
        element->ulp == 0 || fabs(x - g) <= bound ||
        (format_round(dtype, g - bound).value <= x && x <= format_round(dtype, g + bound).value);
    if (within && chunk->limits->magnitude > 0 && element->ulp > 1 && excess > fabs(g) / 2) {
        tally->verdict.lost_values++;
        return !chunk->limits->fails_lost;
    }
    return within;
}

static bool is_excused(judge_tally *tally, const judge_chunk *chunk, const judge_element *element) {
    const double mark = chunk->terms->excuses_overflow && chunk->magnitudes != NULL
                            ? chunk->magnitudes[element->index - chunk->first]
                            : 0;
    const bool excused = mark == AIV_ANY_RESULT || (mark < 0 && !isfinite(element->value));
    tally->verdict.overflows += excused ? 1 : 0;
    return excused;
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
        return within_default(tally, chunk, dtype, element) || is_excused(tally, chunk, element);
    }
    if (rule->kind == RULE_CROSS_CHECK) {
        return within_cross_check(tally, chunk, *element);
    }
    if (!isfinite(x) || !isfinite(g)) {
        tally->device.count += element->ulp == 0 ? 1 : 0;
        return element->ulp == 0;
    }
    if (rule->signed_zeros) {
        return x == g && element->bits == element->expected_bits;
    }
    if (rule->kind == RULE_MAX_ULP) {
        return element->ulp != JUDGE_UNBOUNDED && element->ulp <= rule->max_ulp;
    }
    if (rule->kind == RULE_STAT_REL_ERR) {
        return add_error(&tally->device, x, g) < 10 * chunk->limits->threshold;
    }
    /* 64-bit integers that differ can be one double. */
    const double error = x == g ? (double)element->ulp : fabs(x - g);
    const double bound = rule->atol + rule->rtol * fabs(g);
    if (error > tally->element_used * bound) {
        tally->element_used = error / bound;
    }
    return error <= bound;
}

/* Two integers of different types, which doubles might not tell apart. */
static judge_element integer_at(const judge_chunk *chunk, int64_t index) {
    const aiv_tensor *actual = chunk->actual;
    const judge_number number = format_number_at(actual->dtype, actual->data, index);
    long double golden = aiv_exact_load(chunk->terms->expected, index);
    uint64_t nearest = 0;
    const aiv_tensor rounded = {.dtype = actual->dtype, .data = &nearest};
    aiv_exact_store(&rounded, 0, golden);
    golden = chunk->limits->rule.round_expected ? aiv_exact_load(&rounded, 0) : golden;
    const long double distance = fabsl(aiv_exact_load(actual, index) - golden);
    const uint64_t ulp = (uint64_t)fminl(distance, (long double)(JUDGE_UNBOUNDED - 1));
    return (judge_element){index, number.value, (double)golden, number.bits, nearest, ulp, false};
}

INLINE judge_element element_at(const judge_chunk *chunk, aiv_dtype dtype, int64_t index) {
    const aiv_tensor *expected = chunk->terms->expected;
    if (!aiv_dtype_is_float(dtype) && expected != NULL && expected->dtype != dtype &&
        !aiv_dtype_is_float(expected->dtype)) {
        return integer_at(chunk, index);
    }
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

/* Stripes start at multiples of 64 elements, so no two threads share a word of the marks. */
static void add_mismatch(judge_tally *tally, const judge_chunk *chunk, judge_element element) {
    if (tally->verdict.mismatches++ == 0) {
        tally->verdict.first = element;
    }
    tally->non_finite_misses += element.ulp == JUDGE_UNBOUNDED ? 1 : 0;
    if (chunk->terms->marks != NULL) {
        chunk->terms->marks[element.index / 64] |= UINT64_C(1) << element.index % 64;
    }
}

INLINE void add_element(judge_tally *tally, const judge_chunk *chunk,
                        const judge_element *element) {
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
    if (chunk->limits->rule.has_inexact_share && element->ulp > 0) {
        tally->lower += element->value < element->expected;
        tally->nearer_zero += fabs(element->value) < fabs(element->expected);
    }
    if (element->mismatch) {
        add_mismatch(tally, chunk, *element);
    }
    const bool ranks = verdict->worst_count < JUDGE_WORST
                           ? element->mismatch || element->ulp > 0
                           : judge_is_worse(element, &verdict->worst[JUDGE_WORST - 1]);
    if (ranks) {
        judge_rank(verdict, *element);
    }
}

/* A short cut for the device's floats against the reference under the default rule. It adds the
 * elements from `index` on that pass and set no record, and returns the index of the first other
 * one. */
INLINE int64_t add_unremarkable(judge_tally *tally, const judge_chunk *chunk, aiv_dtype dtype,
                                int64_t index) {
    judge_verdict *verdict = &tally->verdict;
    const judge_element *last = &verdict->worst[JUDGE_WORST - 1]; /* zeros until it is filled */
    const uint64_t most_ulp = last->ulp < 4096 ? last->ulp : 4096;
    const double highest = aiv_dtype_greatest(dtype);
    const int64_t end = chunk->first + chunk->count;
    double rel_sum = tally->rel_sum;
    int64_t rel_count = tally->rel_count;
    for (; index < end; index++) {
        const double g = chunk->values[index - chunk->first];
        const double magnitude = greater(fabs(g), chunk->magnitudes[index - chunk->first]);
        const double bound = default_bound(chunk->limits->roundings, magnitude);
        const judge_number actual = format_number_at(dtype, chunk->actual->data, index);
        const double x = actual.value;
        const double error = fabs(x - g);
        const double relative = error / (g != 0 ? fabs(g) : 1);
        const uint64_t ulp = format_steps(dtype, actual.bits, format_nearest_bits(dtype, g));
        const bool passes =
            (ulp == 0 || error <= bound) && bound < (double)FLT_MAX && fabs(g) < highest;
        if (!passes || ulp > most_ulp || error > verdict->max_abs_error ||
            relative > verdict->max_rel_error || (g == 0 && x != 0) ||
            error - format_half_step(dtype, x) > verdict->bound_used * bound) {
            break;
        }
        rel_sum += relative;
        rel_count += g != 0;
        verdict->histogram[bin_of(ulp)]++;
    }
    tally->rel_sum = rel_sum;
    tally->rel_count = rel_count;
    return index;
}

INLINE void add_chunk(judge_tally *restrict tally, const judge_chunk *restrict chunk,
                      aiv_dtype dtype) {
    const bool has_short_cut =
        (dtype == AIV_FLOAT32 || format_is_16_bit_float(dtype)) && chunk->terms->expected == NULL &&
        chunk->limits->rule.kind == RULE_DEFAULT && !chunk->limits->rule.round_expected;
    const int64_t end = chunk->first + chunk->count;
    for (int64_t index = chunk->first; index < end; index++) {
        if (has_short_cut && (index = add_unremarkable(tally, chunk, dtype, index)) == end) {
            break;
        }
        judge_element element = element_at(chunk, dtype, index);
        element.mismatch = !within_rule(tally, chunk, dtype, &element);
        add_element(tally, chunk, &element);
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
