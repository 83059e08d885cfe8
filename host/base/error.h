/* Messages about bad input, in the form "file:line:column: cause". */
#ifndef AIV_BASE_ERROR_H
#define AIV_BASE_ERROR_H

#include "aivsim/api.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Lines and columns count from 1. A line of 0 means the whole of `file`, or an option. */
typedef struct aiv_location {
    const char *file; /* NULL: nowhere in particular */
    int32_t line, column;
} aiv_location;

typedef struct aiv_error {
    char message[4096]; /* valid UTF-8 if its parts were */
    size_t cause_at;    /* where the text after the position starts */
} aiv_error;

static inline aiv_location aiv_whole_file(const char *file) {
    return (aiv_location){.file = file};
}

void aiv_error_set(aiv_error *error, aiv_location at, const char *format, ...)
    AIV_PRINTF_LIKE(3, 4);
void aiv_error_append(aiv_error *error, const char *format, ...) AIV_PRINTF_LIKE(2, 3);
/* Makes the whole message the cause of an error at `at`. Returns false. */
bool aiv_error_wrap(aiv_error *error, aiv_location at);

/* The message without its position: what `expect_error` is looked for in. */
static inline const char *aiv_error_cause(const aiv_error *error) {
    return error->message + error->cause_at;
}

static inline bool aiv_false(void) {
    return false;
}

/* aiv_error_set with the value false. A macro, so that static analysis sees that value. */
#define aiv_fail(...) (aiv_error_set(__VA_ARGS__), aiv_false())

#endif
