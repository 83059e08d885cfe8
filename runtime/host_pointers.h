/* Pointers to host memory among a launch's arguments. */
#ifndef AIV_RUNTIME_HOST_POINTERS_H
#define AIV_RUNTIME_HOST_POINTERS_H

#include "runtime/program.h"
#include "vector_isa/inspect.h"

/* A struct's members have no types here, and some are never used. So a word that looks like a host
 * pointer is only watched, and counts once the kernel uses it. */
typedef struct host_pointers {
    aiv_host_watch watch;
    size_t arguments[AIV_MOST_WATCHED]; /* that hold the addresses */
} host_pointers;

aiv_finding host_pointer_finding(case_result *result, const char *what);

void host_pointers_find(host_pointers *found, aiv_sim *sim, const aiv_program_struct *structs,
                        size_t count);
void host_pointers_report(const host_pointers *found, case_result *result);

#endif
