/* The --set options. Paths in them are relative to the working folder. */
#ifndef AIV_CASE_OVERRIDES_H
#define AIV_CASE_OVERRIDES_H

#include "host/yaml/node.h"

/* Start from zeros. */
typedef struct aiv_overrides {
    aiv_arena arena;
    struct aiv_override *first, *last;
} aiv_overrides;

/* Takes "KEY=VALUE": a dotted key, and a YAML value. */
bool aiv_overrides_add(aiv_overrides *overrides, const char *assignment, aiv_error *error);
/* Applies `later`, which must outlive it, after its own. Nothing can be added after that. */
void aiv_overrides_end_with(aiv_overrides *overrides, const aiv_overrides *later);
/* For --standard, whose name is checked at once. */
bool aiv_overrides_set_standard(aiv_overrides *overrides, const char *name, aiv_error *error);
void aiv_overrides_free(aiv_overrides *overrides);

/* `tree` with each override merged in, in order. `overrides` may be NULL. */
const aiv_node *aiv_overrides_apply(aiv_arena *arena, const aiv_overrides *overrides,
                                    const aiv_node *tree);

#endif
