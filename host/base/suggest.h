/* Errors for unknown names, which suggest the nearest known one. */
#ifndef AIV_BASE_SUGGEST_H
#define AIV_BASE_SUGGEST_H

#include "host/base/error.h"
#include "kernels/call/lists.h"

/* Sets "unknown WHAT 'WORD'; did you mean 'NAME'?", or lists the names if none is near. */
void aiv_error_unknown(aiv_error *error, aiv_location at, const char *what, const char *word,
                       aiv_names names);

#define aiv_fail_unknown(...) (aiv_error_unknown(__VA_ARGS__), aiv_false())

#endif
