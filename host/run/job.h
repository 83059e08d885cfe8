/* What the supervisor asks of a worker. */
#ifndef AIV_HOST_RUN_JOB_H
#define AIV_HOST_RUN_JOB_H

#include "host/run/loan.h"

typedef enum run_mode { RUN_JUDGE, RUN_TILE, RUN_BENCH } run_mode;

/* The same for all the cases of a command. */
typedef struct run_settings {
    run_mode mode;
    bool no_check, trace, in_process, coverage, verbose;
    int32_t threads;    /* 0: OpenMP's default */
    int64_t repeat;     /* timed runs of RUN_BENCH */
    int64_t max_memory; /* bytes per case */
    const char *out;    /* the folder for outputs, or NULL */
    aiv_strings edits;  /* as in a toolchain_request */
} run_settings;

enum {
    RUN_MAX_RULES = 128,
    RUN_MAX_SCALED_INPUTS = 128,
    RUN_SITE_BYTES = 192,
    RUN_FOLDER_BYTES = 256
};

typedef struct run_rule {
    char site[RUN_SITE_BYTES]; /* "" for every site of rule.math */
    aiv_precision_rule rule;   /* whose own `site` is ignored */
} run_rule;

/* How one run departs from the case as written; all zeros for not at all. It has no pointers, so
 * that it can cross to the worker as it is. */
typedef struct run_variation {
    bool replaces_rules; /* the case's rules and error model give way to these */
    aiv_error_model error_model;
    size_t rule_count;
    run_rule rules[RUN_MAX_RULES];
    bool track_ranges; /* each site then reports `operands` and `results` */
    bool is_repeat;    /* of a run that wanted one: it has one thread, and kernels print nothing */
    bool unjudged;     /* outputs get only their shapes and digests */
    /* The floating input, or list, that is declared at i is multiplied by 2 to this. */
    int32_t input_exponents[RUN_MAX_SCALED_INPUTS];
    /* The result gains `survey`, negative cases are skipped, and kernels print nothing. */
    bool survey;
    /* With a site here, the kernel runs again under this rule too, and the result gains `contrast`:
     * how the outputs changed, beyond a relative difference of `contrast_slack`. */
    run_rule contrast;
    double contrast_slack;
    /* For a hunt. */
    bool plan_only;        /* it ends with the tiling, and the result gains `operands` */
    bool returns_values;   /* the outputs gain `values` and `golden`, and kernels print nothing */
    double device_seconds; /* a shorter limit for the tiling and the kernel, or 0 */
} run_variation;

typedef struct run_job {
    case_ref ref;
    int64_t serial;                /* counts the command's jobs from 1 */
    char folder[RUN_FOLDER_BYTES]; /* the case's, below settings.out */
    run_variation variation;
    const char *text; /* NULL, or a case file whose one case takes the place of `ref` */
    size_t text_size;
    run_build build; /* if it has a folder, the job is that alone */
    run_loan loan;
} run_job;

#endif
