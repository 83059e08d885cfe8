/* The advisor runs each case many times on the same inputs, so a worker keeps those, and what
 * their references gave, as far as a fixed budget goes. */
#ifndef AIV_HOST_RUN_KEPT_REFERENCE_H
#define AIV_HOST_RUN_KEPT_REFERENCE_H

#include "host/run/suite.h"

/* Start from zeros. */
typedef struct kept_references {
    struct kept_reference *first;
    int64_t bytes;
} kept_references;

/* The tensors that were kept for a case, or NULL. */
const aiv_tensor *kept_references_find(const kept_references *kept, case_ref ref);
/* Keeps a copy of the tensors, present or not, if the budget allows. */
void kept_references_add(kept_references *kept, case_ref ref, const aiv_tensor *tensors,
                         size_t count);

/* `op`, with a reference that runs only the first time for this case. The result is the arena's. */
const aiv_operator *kept_references_wrap(kept_references *kept, aiv_arena *arena, case_ref ref,
                                         const aiv_operator *op);
void kept_references_free(kept_references *kept);

#endif
