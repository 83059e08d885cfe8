/* The NULL-ended lists of names in a descriptor or a reader, and how messages give them. */
#ifndef AIV_KERNELS_CALL_LISTS_H
#define AIV_KERNELS_CALL_LISTS_H

#include "aivsim/operator.h"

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
int32_t aiv_names_find_any_case(aiv_names names, const char *name);

#define AIV_LENGTH(list) aiv_names_count(AIV_NAMES(list))
#define AIV_FIND(list, name) aiv_names_find_any_case(AIV_NAMES(list), name)

typedef struct aiv_names_text {
    char text[2048];
} aiv_names_text;

/* "a, b or c" */
aiv_names_text aiv_names_listed(aiv_names names);
/* For an unknown word: "did you mean 'a'?", or "expected a, b or c" if no name is near. */
aiv_names_text aiv_names_advice(aiv_names names, const char *word);

#endif
