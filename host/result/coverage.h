/* What one case shows of the user's sources, under --coverage. */
#ifndef AIV_HOST_RESULT_COVERAGE_H
#define AIV_HOST_RESULT_COVERAGE_H

#include "host/base/list.h"

#include <stdbool.h>
#include <stdint.h>

/* A line that has machine code. */
typedef struct result_line {
    int32_t number;
    bool ran;
} result_line;

/* A statement in a kernel's text, which may have no code, and the lines of the braces around it. */
typedef struct result_statement {
    int32_t line, open, close;
} result_statement;

/* A call in a kernel's text that takes a precision mode. */
typedef struct result_call {
    int32_t first, last; /* lines */
    bool starts_line;
    char name[12];
} result_call;

/* One path may come several times. */
typedef struct result_source {
    const char *path; /* real and absolute */
    AIV_LIST(result_line) lines;
    AIV_LIST(result_statement) statements;
    AIV_LIST(result_call) calls;
} result_source;

typedef AIV_LIST(result_source) result_sources;

typedef struct result_coverage {
    result_sources sources;
    aiv_text_list keys;   /* pairs: a key that the kernel has, in decimal, and its name or "" */
    const char *key;      /* that ran, or NULL */
    aiv_text_list labels; /* of the sites that a kernel in C declares */
} result_coverage;

#endif
