/* The result of `aivsim compare`; docs/compare.md describes each part. */
#ifndef AIV_HOST_COMPARE_COMPARE_H
#define AIV_HOST_COMPARE_COMPARE_H

#include "host/compare/div_fit.h"
#include "host/compare/files.h"
#include "host/result/result.h"

/* The name that the lines to paste give the profile. */
#define COMPARE_PROFILE "my_chip.yaml"

/* The verdict under one rule. */
typedef struct compare_verdict {
    rule_kind rule;
    int32_t level; /* of RULE_CROSS_CHECK */
    judge_verdict verdict;
} compare_verdict;

/* A quotient that is not the best candidate's, which is `expected`. */
typedef struct compare_example {
    judge_element quotient;
    double x, y;
    uint64_t x_bits, y_bits;
} compare_example;

typedef struct compare_div {
    div_fit fit;
    bool explained;
    AIV_LIST(compare_example) examples;
    const char *subnormals; /* "flushed", "kept" or "unknown" */
    aiv_text_list notes;
    const char *profile_text, *case_text; /* to paste */
} compare_div;

/* Start from zeros, and clear the arena at the end. */
typedef struct comparison {
    aiv_arena arena;
    const char *paths[ROLE_COUNT]; /* as valid UTF-8; NULL where there is none */
    aiv_tensor actual;             /* without data */
    bool passed;
    aiv_text_list warnings;
    /* With ROLE_EXPECTED. */
    aiv_dtype expected_dtype;
    compare_verdict asked;
    AIV_LIST(compare_verdict) standards;
    /* With ROLE_X. */
    compare_div div;
} comparison;

/* verdicts.c: fills in `asked`, `standards` and any warnings. */
void compare_judge(comparison *c, const aiv_tensor *actual, const judge_terms *terms);
/* The same without `standards`. */
void compare_judge_asked(comparison *c, const aiv_tensor *actual, const judge_terms *terms);

/* div_summary.c: fills in the rest of `div`, from its `fit`. */
void compare_summarise_fit(comparison *c, const div_dump *dump);
/* Whether `algo` is another name for the candidate's mode. */
bool compare_is_alias(const comparison *c, const div_candidate *candidate, aiv_algo algo);

#endif
