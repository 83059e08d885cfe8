/* The engine never prints. What it has to say while it works goes to the process's listener. */
#ifndef AIV_BASE_NOTICE_H
#define AIV_BASE_NOTICE_H

#include "aivsim/api.h"

#include <stddef.h>

/* Either function may be NULL. Calls come one at a time, on any thread. */
typedef struct aiv_listener {
    /* What a kernel, a compiler or a golden printed. It need not end with a line. */
    void (*output)(void *context, const char *bytes, size_t size);
    /* One line about a slow step, which replaces the last. It is repeated while the step lasts, and
     * is "" when the step is over. */
    void (*progress)(void *context, const char *text);
    void *context;
} aiv_listener;

/* Returns the previous listener. At first there is none, and notices are dropped. */
aiv_listener aiv_listen(aiv_listener listener);

void aiv_notice_bytes(const char *bytes, size_t size);
void aiv_notice(const char *format, ...) AIV_PRINTF_LIKE(1, 2);
void aiv_notice_progress(const char *text);

#endif
