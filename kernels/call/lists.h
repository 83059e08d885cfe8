/* The NULL-ended lists of a descriptor, and their names in messages. */
#ifndef AIV_KERNELS_CALL_LISTS_H
#define AIV_KERNELS_CALL_LISTS_H

#include "aivsim/operator.h"

/* Entries of any list whose first member is a name. */
int32_t aiv_list_length(const void *list, size_t entry_size);
/* The place of `name`, whatever its letter case; -1 if it is not there. */
int32_t aiv_list_find(const void *list, size_t entry_size, const char *name);

typedef struct aiv_list_text {
    char text[AIV_MESSAGE_BYTES / 2];
} aiv_list_text;

/* "a, b, c" */
aiv_list_text aiv_list_names(const void *list, size_t entry_size);

#define AIV_LENGTH(list) aiv_list_length(list, sizeof *(list))
#define AIV_FIND(list, name) aiv_list_find(list, sizeof *(list), name)
#define AIV_NAMES(list) aiv_list_names(list, sizeof *(list)).text

#endif
