/* Errors for unknown names, which suggest the nearest known one. */
#ifndef AIV_BASE_SUGGEST_H
#define AIV_BASE_SUGGEST_H

#include "host/base/error.h"

/* A table that ends with a NULL name, and whose entries each start with their name: an array of
 * strings, or one of an operator's lists. The table may itself be NULL. */
typedef struct aiv_names {
    const void *table;
    size_t stride;
} aiv_names;

#define AIV_NAMES(table) ((aiv_names){(table), sizeof(*(table))})

const char *aiv_names_at(aiv_names names, int32_t index);
int32_t aiv_names_count(aiv_names names);
/* The index of `name`, or -1. */
int32_t aiv_names_find(aiv_names names, const char *name);
/* The name that `word` is likeliest to be a slip for, or NULL if none is near. */
const char *aiv_names_nearest(aiv_names names, const char *word);

/* Sets "unknown WHAT 'WORD'; did you mean 'NAME'?", or lists the names if none is near. */
void aiv_error_unknown(aiv_error *error, aiv_location at, const char *what, const char *word,
                       aiv_names names);

#define aiv_fail_unknown(...) (aiv_error_unknown(__VA_ARGS__), aiv_false())

#endif
