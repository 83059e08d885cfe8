/* The basic blocks that have run in this process. Code that is compiled for coverage reports each
 * one by a call. */
#ifndef AIV_HOST_COVERAGE_HITS_H
#define AIV_HOST_COVERAGE_HITS_H

#include "host/base/list.h"

#include <stdbool.h>
#include <stdint.h>

#define HITS_HOOK "__sanitizer_cov_trace_pc"

typedef AIV_LIST(uintptr_t) address_list;

void hits_clear(void);
/* The return addresses of those calls, in ascending order. False if some had no room. */
bool hits_list(aiv_arena *arena, address_list *hits);

void addresses_sort(address_list list);
/* How many of a sorted list are at most `address`. */
size_t addresses_up_to(address_list list, uintptr_t address);

#endif
