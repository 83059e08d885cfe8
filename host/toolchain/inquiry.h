/* A question to a host library, which a child process loads and answers with pairs. */
#ifndef AIV_HOST_TOOLCHAIN_INQUIRY_H
#define AIV_HOST_TOOLCHAIN_INQUIRY_H

#include "host/toolchain/describe.h"
#include "tiling/ascendc/bridge.h"

#include <stdio.h>

typedef struct inquiry {
    toolchain_build *build;
    const char *library;
    void (*ask)(struct inquiry *);
    const toolchain_variant *variant;
    const template_question *question;
    /* In the child. */
    aiv_arena *arena;
    const host_bridge *bridge;
    FILE *stream;
} inquiry;

bool inquiry_run(inquiry q, word_list *pairs, aiv_error *error);

/* These are for `ask`. A NULL value is left out. */
void inquiry_answer(const inquiry *q, const char *name, const char *value);
void inquiry_answer_number(const inquiry *q, const char *name, int64_t value);
const host_dtype *inquiry_dtype(const inquiry *q, int64_t code); /* or NULL */

#endif
