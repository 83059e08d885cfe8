/* The Ascend C that takes the place of one call, so that it runs in another mode. */
#ifndef AIV_HOST_PATCH_STATEMENT_H
#define AIV_HOST_PATCH_STATEMENT_H

#include "host/toolchain/math_calls.h"

/* The mode that a line is to get. */
typedef struct mode_change {
    int32_t line;
    aiv_math math;
    aiv_algo algo;
    bool is_register;
    bool for_float, for_half; /* any other type keeps the mode that it has */
    const char *obstacle;     /* is set if the line cannot be changed, and says why */
} mode_change;

/* The file that has the call. */
typedef struct statement_source {
    aiv_arena *arena;
    token_list tokens;
    token_list header; /* of the file that may declare its classes; it may be empty */
    word_list names;   /* of the constants that were added */
} statement_source;

typedef struct statement {
    word_list declarations; /* lines without their indent */
    const char *callee;     /* all that comes before the parenthesis */
    bool is_first_config;   /* the call had none, so it may also be compiled for older chips */
    const char *old_config; /* the name of the one that it had, or NULL */
} statement;

statement statement_for(statement_source *source, const math_call *call, const mode_change *change);

#endif
