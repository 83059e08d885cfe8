/* The advice for one operator; docs/reports.md describes each part. Its advisor owns it. */
#ifndef AIV_HOST_ADVISE_ADVICE_H
#define AIV_HOST_ADVISE_ADVICE_H

#include "host/result/result.h"
#include "host/run/suite.h"

/* A run that did not pass. */
typedef struct advice_failure {
    const char *case_name, *kind, *message, *repeat;
    aiv_error_model error_model;
    const char *biased_site; /* that had the model, while the others had its opposite; or NULL */
    double tolerance_used;
    /* The first output that mismatched, and its worst element. `output` is NULL if none did. */
    const char *output;
    aiv_tensor tensor;
    int64_t mismatches;
    judge_element element;
} advice_failure;

/* What comes of one assignment of modes. Cycles are whole numbers. */
typedef struct advice_outcome {
    const char *name; /* among the assignments; NULL among a site's modes, which have `algo` */
    aiv_algo algo;
    double max_ulp, max_rel_error, cycles, site_cycles;
    double tolerance_used;     /* the greatest, under the error models that were tried */
    int64_t integers, flipped; /* elements of integer outputs, and those unlike the expected ones */
    const advice_failure *failure; /* NULL if it passes */
} advice_outcome;

typedef AIV_LIST(advice_outcome) advice_outcomes;

typedef struct advice_site {
    /* Over all the cases. `algo` is the recommended mode. */
    aiv_site_report info;
    bool is_register, is_simt;
    result_stack stack;
    AIV_LIST(aiv_math) instructions;
    bool flushes; /* the recommended mode does */
    /* On that type, the source asks for a mode that acts otherwise. */
    bool changes_float, changes_half;
    /* How many times the least value that it met can be halved and stay normal. */
    bool has_headroom;
    int32_t headroom;
    advice_outcomes modes; /* the cheapest first */
} advice_site;

/* A scale of the inputs at which a site's flushing changes the outputs. */
typedef struct advice_warning {
    result_contrast harm;
    const char *site, *case_name, *message;
    aiv_algo algo, against;
    aiv_text_list inputs;
    int32_t exponent;
} advice_warning;

typedef AIV_LIST(advice_warning) advice_warnings;

typedef struct advice_paste {
    const char *yaml, *ascend_c;
    const char *brief; /* of `ascend_c`, only what concerns a mode other than the default */
} advice_paste;

/* The places in `assignments`, if the advice was found. */
enum { ADVICE_DEFAULT, ADVICE_RECOMMENDED, ADVICE_PRECISE, ADVICE_ASSIGNMENTS };

typedef struct advice {
    const char *op;
    const char *kernel; /* NULL for a built-in operator */
    bool is_ascend_c;
    bool is_only_for_950; /* by its OpDef */
    bool found, exhaustive;
    const char *message;
    aiv_text_list devices, notes;
    AIV_LIST(const case_result *) cases; /* with the recommended modes, or else the precise ones */
    AIV_LIST(suite_case) sources;        /* of those cases, if the advice was found */
    int64_t runs, probe_runs;
    advice_outcomes assignments;
    const advice_failure *failure; /* unless found: with the precise modes; may be NULL */
    /* These are empty unless it was found. */
    AIV_LIST(advice_site) sites;
    AIV_LIST(aiv_site_spec) unreached;
    advice_warnings warnings;
    advice_paste paste;
} advice;

typedef AIV_LIST(advice) advice_list;

/* The mode just cheaper than the recommended one, if there is one and it fails; else NULL. */
const advice_outcome *advice_next_cheaper(const advice_site *site);
/* "z[3, 1]", from a flat index. */
const char *advice_element_name(aiv_arena *arena, const char *output, const aiv_tensor *tensor,
                                int64_t index);

/* What goes in the braces of a DivSpecificMode, or of its like for another instruction. */
const char *advice_register_mode(aiv_arena *arena, aiv_math math, aiv_algo algo);

#endif
