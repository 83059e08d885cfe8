/* The calls of Ascend C that take a precision mode, as a source's text shows them. */
#ifndef AIV_HOST_TOOLCHAIN_MATH_CALLS_H
#define AIV_HOST_TOOLCHAIN_MATH_CALLS_H

#include "host/toolchain/tokens.h"

typedef struct token_range {
    size_t first, end;
} token_range;

enum { MATH_CALL_PARTS = 3 };

/* A list with commas. Only the first parts are kept, and those past `count` are empty. */
typedef struct math_call_list {
    token_range parts[MATH_CALL_PARTS];
    size_t count;
} math_call_list;

/* Its numbers are those of tokens. */
typedef struct math_call {
    aiv_math math;
    size_t first; /* of its namespaces, or else `name` */
    size_t name;
    size_t open, close; /* the parentheses */
    math_call_list template_arguments, arguments;
} math_call;

/* Whether this token is the name in such a call. A method or a declaration is none. */
bool math_call_at(const token_list *tokens, size_t name, math_call *call);

#endif
