/* The judge's inner workings: figures are gathered chunk by chunk, merged, and then weighed. */
#ifndef AIV_HOST_JUDGE_TALLY_H
#define AIV_HOST_JUDGE_TALLY_H

#include "host/judge/judge.h"

/* A rule with every figure filled in for one dtype. */
typedef struct judge_limits {
    judge_rule rule;
    double roundings;     /* default rule */
    double magnitude;     /* default rule, where the reference gives none */
    bool fails_lost;      /* default rule: `magnitude` excuses no lost value */
    double max_abs_error; /* mix_tolerance */
    double threshold;     /* stat_rel_err's T; cross_check's small-value limit */
    double small_error;   /* cross_check */
} judge_limits;

/* The standards' error figures, whose relative error is |x - g| / (|g| + 1e-7). */
typedef struct judge_errors {
    int64_t count;
    double rel_sum, rel_max, square_sum;
    int64_t small_misses; /* cross_check: small values that are off by more than small_error */
} judge_errors;

typedef struct judge_tally {
    judge_verdict verdict;
    double rel_sum;
    int64_t rel_count;
    int64_t non_finite_misses;
    double element_used;        /* the greatest share of atol + rtol * |g| */
    int64_t lower, nearer_zero; /* with inexact_share: the inexact elements that are so */
    judge_errors device, competitor;
} judge_tally;

typedef struct judge_chunk {
    const aiv_tensor *actual;
    const judge_terms *terms;
    const judge_limits *limits;
    int64_t first, count;
    const double *values;     /* the reference's, from `first` on; unused with an expected tensor */
    const double *magnitudes; /* likewise, or NULL */
} judge_chunk;

static inline bool judge_is_worse(const judge_element *a, const judge_element *b) {
    return a->mismatch != b->mismatch ? a->mismatch : a->ulp > b->ulp;
}

void judge_rank(judge_verdict *verdict, judge_element element);
judge_limits judge_limits_of(const judge_rule *rule, aiv_dtype dtype, double roundings);
void judge_tally_add(judge_tally *tally, const judge_chunk *chunk);
void judge_tally_merge(judge_tally *tally, const judge_tally *later);
judge_verdict judge_weigh(const judge_tally *tally, const judge_limits *limits);

#endif
