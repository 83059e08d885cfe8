/* Compares outputs with what was expected. Every figure is the same for any number of threads. */
#ifndef AIV_HOST_JUDGE_JUDGE_H
#define AIV_HOST_JUDGE_JUDGE_H

#include "aivsim/operator.h"
#include "host/judge/rule.h"

enum { JUDGE_WORST = 4, JUDGE_BINS = 10, JUDGE_REASON_BYTES = 200 };

/* The distance between a NaN or an infinity and anything that it does not match. */
#define JUDGE_UNBOUNDED UINT64_MAX

typedef struct judge_element {
    int64_t index; /* flat */
    double value, expected;
    uint64_t bits, expected_bits; /* the latter after rounding to the output's dtype */
    uint64_t ulp;
    bool mismatch;
} judge_element;

typedef struct judge_verdict {
    bool judged; /* false if there was nothing to compare with; the rest is then zero */
    bool passed;
    rule_kind rule;
    int64_t count;
    int64_t mismatches; /* elements outside the rule; a standard may allow some */
    int64_t expected_nans;
    int64_t lost_values; /* off by over half their size, and passed only by the typical size */
    int64_t overflows;   /* passed only because float32 can overflow on the way to them */
    uint64_t max_ulp;
    int64_t histogram[JUDGE_BINS];
    int32_t worst_count;
    judge_element worst[JUDGE_WORST]; /* mismatches first, then by distance, then by index */
    judge_element first;              /* of the mismatches, if there are any */
    /* Over the finite elements; the relative ones leave out an expected zero. */
    double mean_rel_error, max_rel_error, max_abs_error;
    double bound_used;     /* the greatest share of the default rule's bound; 1 is all */
    double tolerance_used; /* of any rule: at most 1 if it passes, else at least 1 or infinite */
    char reason[JUDGE_REASON_BYTES]; /* why it failed */
} judge_verdict;

/* The warning for a pass with `lost_values`, as a format that takes their count. */
#define JUDGE_LOST_VALUES                                                                      \
    "%jd small values are off by more than half their size, which the default tolerance puts " \
    "down to cancellation; `max_ulp` or `rtol` would fail them"

/* What one output is held to. All zeros: the reference, under the operator's default rule. */
typedef struct judge_terms {
    judge_rule rule;
    const aiv_tensor *expected;   /* any dtype, as many elements as the output; NULL: reference */
    const aiv_tensor *competitor; /* likewise; RULE_CROSS_CHECK needs it */
    bool skip;                    /* leaves the output unjudged */
    uint64_t *marks;       /* NULL, or a cleared bit for each element, which a mismatch sets */
    bool excuses_overflow; /* where the reference marks it, as kernels/common/golden.h says */
} judge_terms;

/* Whether every output of a finished call agrees with the reference under the default rule. If
 * not, call->message says why. `verdicts` is NULL, or has one entry for each output. */
bool judge_call(aiv_call *call, judge_verdict *verdicts);

/* Judges each present output i by terms[i]. Without `use_reference`, or if the operator has none,
 * an output with no expected tensor stays unjudged. Any status but AIV_OK sets call->message. */
aiv_status judge_outputs(aiv_call *call, const judge_terms *terms, bool use_reference,
                         judge_verdict *verdicts);

/* The memory that judge_outputs takes for the reference's results; it saturates at INT64_MAX. */
int64_t judge_reference_bytes(const aiv_call *call, const judge_terms *terms);

/* Judges a tensor against terms->expected. With no operator, the default rule is exactness. */
judge_verdict judge_tensor(const aiv_tensor *actual, const judge_terms *terms);

/* The roundings of an operator that states none. */
#define JUDGE_UNSTATED (-1.0)

/* The same, but the default rule allows these roundings. `magnitudes` may be NULL. Where the
 * roundings are unstated they go by the dtype, and a missing magnitude is the typical |g|. */
judge_verdict judge_tensor_within(const aiv_tensor *actual, const judge_terms *terms,
                                  double roundings, const double *magnitudes);

/* "0", "1", "2", "3-4", ..., and last "nan/inf". */
const char *judge_bin_name(int32_t bin);

/* A hash of a tensor's bits, to tell whether two runs agree. It is not cryptographic. */
uint64_t judge_digest(const aiv_tensor *tensor);
uint64_t judge_digest_bytes(const char *data, size_t size);

#endif
