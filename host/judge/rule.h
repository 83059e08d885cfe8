/* How an output is compared with what was expected. */
#ifndef AIV_HOST_JUDGE_RULE_H
#define AIV_HOST_JUDGE_RULE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum rule_kind {
    RULE_DEFAULT,   /* the operator's own: roundings times the reference's magnitudes */
    RULE_MAX_ULP,   /* steps of the output's dtype from the expected value rounded to it */
    RULE_RTOL_ATOL, /* |x - g| <= atol + rtol * |g| */
    /* The vendor's acceptance standards. */
    RULE_MIX_TOLERANCE,
    RULE_STAT_REL_ERR,
    RULE_CLOSE,
    RULE_CROSS_CHECK /* needs a competitor's result as a third tensor */
} rule_kind;

/* All zeros is the operator's default. */
typedef struct judge_rule {
    rule_kind kind;
    uint64_t max_ulp;
    /* A standard takes its own figure for the dtype wherever the flag is false. */
    bool has_rtol, has_atol, has_share;
    double rtol, atol;
    double share; /* of the elements, that may fail under close and mix_tolerance */
    bool has_level;
    int32_t level;       /* of cross_check: 0, 1 (the default) or 2 */
    bool round_expected; /* to the output's dtype first, as a TTK golden does */
    bool has_inexact_share;
    double inexact_share; /* of the elements, that may be off at all */
    double threshold;     /* of stat_rel_err; 0 for the dtype's */
    bool signed_zeros;    /* with max_ulp: the two zeros differ */
    bool share_as_ttk;    /* TTK's arithmetic, in which a share that is just met may fail */
} judge_rule;

/* "default", "max_ulp", "rtol_atol", or the standard's name. */
static inline const char *rule_kind_name(rule_kind kind) {
    static const char *const names[] = {"default",      "max_ulp", "rtol_atol",  "mix_tolerance",
                                        "stat_rel_err", "close",   "cross_check"};
    return names[kind];
}

/* Sets the kind of the standard of that name, if a case can have it: all but cross_check, and
 * binary_equal, which is max_ulp 0 with signed zeros. */
bool rule_of_standard(const char *name, judge_rule *rule);

#endif
