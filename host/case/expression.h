/* Whole-number expressions over a sweep's sizes, such as "C * 2" or "min(H, W) - 1". */
#ifndef AIV_CASE_EXPRESSION_H
#define AIV_CASE_EXPRESSION_H

#include "host/yaml/node.h"

typedef struct aiv_named_sizes {
    const char *const *names;
    const int64_t *values;
    size_t count;
} aiv_named_sizes;

/* The length of the name that starts `text`, or 0. */
size_t aiv_name_length(const char *text);
/* Whether a word of `text` is the name of one of the sizes. */
bool aiv_mentions_size(const char *text, aiv_named_sizes sizes);

bool aiv_evaluate(const aiv_node *node, aiv_named_sizes sizes, int64_t *value, aiv_error *error);

#endif
