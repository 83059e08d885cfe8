/* The device memory of a program, and what is known of its bytes between launches. */
#ifndef AIV_RUNTIME_ALLOCATIONS_H
#define AIV_RUNTIME_ALLOCATIONS_H

#include "runtime/program.h"
#include "vector_isa/inspect.h"

typedef struct allocation {
    aiv_kept_memory kept; /* its data is NULL if the entry is unused */
    char name[96];
    bool is_shared; /* with the host, whose accesses are not followed */
    bool is_freed;
    int64_t freed_as; /* counts the program's frees */
    aiv_source_line made_at, freed_at;
    /* Has the findings of the launches that wrote undefined data here; or NULL. */
    case_result *undefined_writes;
} allocation;

/* NULL if there is no room. Unless it is shared, it starts undefined, and closed. */
allocation *allocation_make(program *p, size_t bytes, bool is_shared, const void *caller);
/* Its addresses are not used again for as long as there are others. */
void allocation_free(allocation *memory, const void *caller);

/* The allocation, freed or not, that the address lies in or near; NULL for host memory. */
allocation *allocation_at(const aiv_sim *sim, const void *address);
/* For a loop over those that are not freed, which starts from NULL. */
allocation *allocation_after(allocation *memory);

/* As on the device, the host cannot touch the memory. The runtime opens it to copy or launch. */
void allocation_set_open(const allocation *memory, bool is_open);

/* The finding for `what`, a pointer into freed memory. Its message belongs to `result`. */
aiv_finding allocation_used_after_free(case_result *result, const char *what,
                                       const allocation *memory);

#endif
