/* What became of one run of one case. Every report is made from it; see docs/reports.md.
 *
 * To add a number, add the member. A text or a list also needs a line in transfer.c. */
#ifndef AIV_HOST_RESULT_RESULT_H
#define AIV_HOST_RESULT_RESULT_H

#include "host/base/list.h"
#include "host/judge/judge.h"
#include "host/result/coverage.h"
#include "kernels/call/op.h"
#include "vector_isa/numerics/names.h"

typedef enum result_status {
    STATUS_PASSED,
    STATUS_FAILED,
    STATUS_ERROR,
    STATUS_SKIPPED,
    STATUS_COUNT
} result_status;

/* Why a case could not be judged, where the case file is not at fault. */
typedef enum result_cause {
    CAUSE_NONE,
    CAUSE_CHIP,        /* the OpDef does not list the chip */
    CAUSE_SIGNATURE,   /* on this chip, the OpDef lacks the case's dtypes or formats */
    CAUSE_TILING,      /* the operator's inference or tiling refused the case */
    CAUSE_GOLDEN,      /* the reference failed */
    CAUSE_BUILD,       /* the sources do not compile, link or load */
    CAUSE_UNSUPPORTED, /* aivsim lacks a call or a dtype, which `missing` names */
    CAUSE_COUNT
} result_cause;

typedef enum result_field_kind {
    FIELD_SIGNED,
    FIELD_UNSIGNED,
    FIELD_REAL,
    FIELD_WORD
} result_field_kind;

/* A field of the operator's own plan or tiling data. Its kind says which member has the value. */
typedef struct result_field {
    const char *name;
    result_field_kind kind;
    int64_t as_signed;
    uint64_t as_unsigned;
    double as_real;
    const char *as_word;
} result_field;

typedef struct result_tiling {
    bool present;
    const char *variant;
    int64_t cores, ub_bytes, workspace_bytes;
    AIV_LIST(result_field) fields;
    AIV_LIST(aiv_ub_slot) ub_map; /* empty if the operator declares none */
} result_tiling;

/* The innermost call first. Empty for a kernel in C. */
typedef AIV_LIST(aiv_frame) result_stack;

/* What last wrote an element. */
typedef struct result_writer {
    bool is_known;
    bool is_atomic;
    int32_t core; /* -1 if none did */
    aiv_source_line at;
    result_stack stack;
} result_writer;

/* How many of the elements in a cell of a map are wrong. */
typedef enum map_shade { MAP_NONE, MAP_FEW, MAP_MOST, MAP_ALL } map_shade;

/* A tensor as rows and columns, in cells that have `row_step` by `column_step` elements. */
typedef struct result_map {
    int64_t rows, columns, row_step, column_step;
    AIV_LIST(uint8_t) cells; /* a map_shade each, row by row */
} result_map;

/* Of an output that failed with mismatches; else empty. */
typedef struct result_explanation {
    result_writer writer; /* of the first mismatch */
    aiv_text_list patterns;
    result_map map;
} result_explanation;

/* A tensor's elements, as they lie in memory. */
typedef struct result_data {
    bool present;
    aiv_dtype dtype;
    AIV_LIST(char) bytes;
} result_data;

/* An input, as it was bound to the operator. */
typedef struct result_operand {
    const char *name;
    aiv_tensor tensor; /* without data */
    bool is_listed;    /* a file or a list gives its elements */
    bool host_reads_data;
} result_operand;

typedef struct result_output {
    const char *name;
    aiv_tensor tensor; /* without data */
    judge_verdict verdict;
    result_explanation explanation;
    bool against_expect; /* rather than against the reference */
    bool has_digest;
    uint64_t digest;
    int64_t offset;             /* in the shared memory of a lent case */
    result_data values, golden; /* on request; the second only from a golden outside aivsim */
} result_output;

typedef struct result_finding {
    aiv_finding info;
    result_stack stack;
} result_finding;

/* What a mode would be at a site. */
typedef struct result_mode {
    bool exists;
    aiv_algo acts_as;
    double cost;
} result_mode;

typedef struct result_site {
    aiv_site_report info;
    bool is_register, is_simt;
    result_stack stack;
    result_mode modes[AIV_ALGO_COUNT]; /* with a survey */
} result_site;

typedef struct result_event {
    const char *instruction;
    const char *source; /* "file:line" */
    int32_t core;
    aiv_pipe pipe;
    double start, cycles;
} result_event;

typedef struct result_trace {
    bool present;
    int64_t id; /* differs between the runs of a command */
    double clock_ghz;
    AIV_LIST(result_event) events;
} result_trace;

/* A floating input that has a finite value other than zero. */
typedef struct result_input {
    const char *name;
    int32_t index;
    aiv_dtype dtype;
    int64_t elements;
    aiv_magnitudes range;
} result_input;

/* What the advisor needs and only the worker knows, since it alone loads kernels and profiles. */
typedef struct result_survey {
    bool present;
    bool has_modes; /* the chip does */
    bool no_ftz;
    bool is_only_for_950; /* an OpDef lists no other chip */
    bool judged;          /* something judges an output */
    AIV_LIST(aiv_site_spec) declared;
    AIV_LIST(result_input) inputs; /* with track_ranges, unless the run is unjudged */
} result_survey;

/* How the outputs changed with one site in another mode. */
typedef struct result_contrast {
    int64_t differing; /* if it is 0, so is the rest */
    int64_t infinities, nans, zeros;
    int64_t flushed_inputs, flushed_outputs; /* at that site */
    /* The worst element. */
    const char *output;
    aiv_tensor tensor; /* without data */
    int64_t index;
    double value, precise;
} result_contrast;

/* What is known of a crash or a time-out. */
typedef struct result_stop {
    bool present;
    int32_t signal; /* or 0 */
    bool stack_overflow;
    bool has_core;
    int64_t core;
    const char *last_call; /* or NULL */
} result_stop;

typedef struct result_bench {
    int64_t runs; /* 0 if it was not timed */
    double min_seconds, max_seconds;
} result_bench;

/* A run may fill it with texts that belong to its case, but not to the simulator. The supervisor's
 * caller gets a copy that owns every text, as valid UTF-8. */
typedef struct case_result {
    aiv_arena arena;

    const char *name, *op, *file, *message; /* never NULL */
    int32_t line;
    result_status status;
    result_cause cause;
    op_lack lack;         /* of an error */
    bool is_for_other_op; /* it was skipped, as a TTK row of another operator */
    /* Each of these is NULL where it does not apply. */
    const char *kernel; /* a user's first source file, or operator folder */
    const char *device;
    const char *failure; /* how it failed, even if that was expected */
    const char *missing; /* with CAUSE_UNSUPPORTED */
    const char *expect_failure, *expect_error;
    const char *repeat;     /* the command that runs just this case */
    const char *left_out;   /* why the advisor or `test` did not use it */
    const char *folder;     /* of the operator whose test it is */
    const char *repeat_end; /* what must follow any options that the advisor adds to it */
    const char *signature;  /* if a loan asked for it; see host/run/signature.h */
    bool is_ascend_c;

    result_tiling tiling;
    AIV_LIST(result_operand) operands; /* on request, in the order of the case's inputs */
    AIV_LIST(result_output) outputs;
    AIV_LIST(result_site) sites;
    AIV_LIST(result_finding) findings;
    aiv_text_list warnings;
    bool wants_repeat; /* it depended on the threads, and has used up its inputs */
    bool launched;     /* so `estimate` is filled in */
    bool has_ranges;   /* the sites have `operands` and `results` */
    aiv_estimate estimate;
    double kernel_seconds, seconds;

    result_bench bench;
    result_stop stop;
    result_trace trace;
    result_survey survey;
    result_contrast contrast;
    result_coverage coverage;
} case_result;

/* With the status STATUS_ERROR, and nothing else. */
case_result *result_create(void) __attribute__((returns_nonnull));
/* Takes NULL. */
void result_free(case_result *result);

/* A copy that lasts as long as the result, as valid UTF-8; NULL for NULL. */
const char *result_text(case_result *result, const char *text);

void result_set_status(case_result *result, result_status status, const char *format, ...)
    AIV_PRINTF_LIKE(3, 4);
/* The case failed in the way `kind`. That is a pass if `expected`, or NULL, is the same. */
void result_fail(case_result *result, const char *kind, const char *expected, const char *message);
void result_warn(case_result *result, const char *format, ...) AIV_PRINTF_LIKE(2, 3);

/* NULL if there is none of that name. */
result_output *result_find_output(const case_result *result, const char *name);
/* The field's value. A real has the fewest digits that read back as the same number. */
const char *result_field_text(aiv_arena *arena, const result_field *field);

/* As the operator's language spells it: "Div" in Ascend C, and "div" otherwise. */
const char *result_instruction_name(aiv_math math, bool is_ascend_c);
const char *result_status_name(result_status status); /* "passed" */
/* "golden"; NULL for CAUSE_NONE. */
const char *result_cause_name(result_cause cause);
/* A distance in ULP as a real, which is infinite for JUDGE_UNBOUNDED. */
double result_ulp(uint64_t ulp);
/* The greatest distance of any judged output, or -1 if there is none. */
double result_max_ulp(const case_result *result);
/* The coordinates of the element with this flat index, as a shape. */
aiv_tensor result_position(const aiv_tensor *tensor, int64_t index);

/* False where a relative error of 0 would mislead: every element is NaN, or the only ones that
 * fail have none, as they are NaN or infinite or are expected to be 0. */
bool result_has_relative_error(const judge_verdict *verdict);
/* For printing: a NaN loses its sign, which means nothing. */
double result_shown(double value);

static inline bool result_is_trouble(const case_result *result) {
    return result->status == STATUS_FAILED || result->status == STATUS_ERROR;
}

static inline bool result_failed_as_expected(const case_result *result) {
    return result->status == STATUS_PASSED && result->failure != NULL;
}

static inline bool result_has_remarks(const case_result *result) {
    return result->findings.count > 0 || result->warnings.count > 0;
}

static inline bool result_site_flushed(const aiv_site_report *site) {
    return site->flushed_inputs > 0 || site->flushed_outputs > 0;
}

static inline const char *result_severity_name(aiv_severity severity) {
    return severity == AIV_ERROR ? "error" : "warning";
}

#endif
