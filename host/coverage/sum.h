/* The coverage of all the cases of a command. */
#ifndef AIV_HOST_COVERAGE_SUM_H
#define AIV_HOST_COVERAGE_SUM_H

#include "host/result/result.h"
#include "host/toolchain/collections.h"

typedef struct coverage_line {
    bool counts; /* it has code, or would have if its block were compiled */
    bool is_compiled;
    bool has_site;       /* that ran */
    int32_t open, close; /* the braces around a statement that starts here, or 0 */
    int64_t cases;       /* that ran it */
    int64_t last_case;
    result_call call; /* that starts here, if its `first` is not 0 */
} coverage_line;

typedef struct coverage_file {
    const char *path;
    const struct coverage_operator *owner; /* whose folder has it, or NULL */
    AIV_LIST(coverage_line) lines;         /* by number */
    int64_t counted, ran;
} coverage_file;

/* A tiling key, or a declared site of a kernel in C. */
typedef struct coverage_goal {
    const char *name, *remark;
    bool is_reached;
} coverage_goal;

typedef struct coverage_goals {
    AIV_LIST(coverage_goal *) list;
    word_map by_name;
} coverage_goals;

typedef struct coverage_operator {
    const char *name;
    const char *kernel; /* its real path; "" if it is built in */
    coverage_goals keys, labels;
} coverage_operator;

/* Start from zeros, and clear the arena at the end. */
typedef struct coverage_sum {
    aiv_arena arena;
    AIV_LIST(coverage_file *) files;
    word_map by_path;
    AIV_LIST(coverage_operator *) operators;
    int64_t cases;
} coverage_sum;

void coverage_add(coverage_sum *sum, const case_result *result);
/* Sorts the files, settles which of their lines count, and adds those up. */
void coverage_finish(coverage_sum *sum);

/* For a line that has a call. */
bool coverage_reached_call(const coverage_file *file, const coverage_line *line);

#endif
