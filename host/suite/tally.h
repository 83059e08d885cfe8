/* The results of `aivsim test`, by operator and by cause. */
#ifndef AIV_HOST_SUITE_TALLY_H
#define AIV_HOST_SUITE_TALLY_H

#include "host/result/result.h"

/* An operator has the last of these that any of its cases gives it. */
typedef enum tally_verdict {
    VERDICT_NO_TESTS,
    VERDICT_NOT_RUN,
    VERDICT_NO_GOLDEN,
    VERDICT_PASSED,
    VERDICT_ERROR,
    VERDICT_FAULTY_GOLDEN,
    VERDICT_UNSUPPORTED,
    VERDICT_DOES_NOT_BUILD,
    VERDICT_FAILED,
    VERDICT_COUNT
} tally_verdict;

/* Each case is in one column. */
typedef enum tally_column {
    COLUMN_PASSED,
    COLUMN_FAILED,
    COLUMN_ERROR,
    COLUMN_SKIPPED,
    COLUMN_OTHER_CHIP,
    COLUMN_LEFT_OUT,
    COLUMN_COUNT
} tally_column;

typedef struct tally_operator {
    const char *folder;
    tally_verdict verdict;
    const char *cause;     /* of the first case with that verdict; "" if there is none */
    const char *missing;   /* the first dtype for which a row was skipped, or NULL */
    bool has_strange_rows; /* which name an operator that the folder does not have */
    int64_t counts[COLUMN_COUNT];
} tally_operator;

typedef struct tally_cause {
    tally_verdict verdict;
    const char *text;
    int64_t operators, cases;
    size_t first_operator, last_operator;
} tally_cause;

/* Start from zeros, with an arena. */
typedef struct tally {
    aiv_arena *arena;
    AIV_LIST(tally_operator) operators;
    AIV_LIST(tally_cause) causes; /* after tally_finish, the most widespread comes first */
    int64_t by_verdict[VERDICT_COUNT];
} tally;

void tally_add_operator(tally *t, const char *folder);
/* The results come operator by operator. */
void tally_add(tally *t, size_t op, const case_result *result);
void tally_finish(tally *t);

typedef struct tally_name {
    const char *key;  /* "does_not_build" */
    const char *text; /* "does not build" */
} tally_name;

extern const tally_name tally_verdicts[VERDICT_COUNT], tally_columns[COLUMN_COUNT];

#endif
