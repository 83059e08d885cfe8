/* Finding operator folders, and the tests that each brings. */
#ifndef AIV_HOST_SUITE_DISCOVER_H
#define AIV_HOST_SUITE_DISCOVER_H

#include "host/base/list.h"
#include "host/case/case.h"

/* Every path starts as the user wrote it, and the lists are in byte order. */
typedef struct found_operator {
    const char *folder;
    const char *name;         /* the folder's own, however its path was spelled */
    aiv_text_list case_files; /* TTK kernel CSVs, and aivsim's YAML */
    const char *golden;       /* the Python file for the TTK rows, or NULL */
    aiv_text_list chips;      /* those of build_chips that its host sources name */
} found_operator;

typedef AIV_LIST(found_operator) found_operators;

/* Whether a case file holds TTK rows. */
bool discover_is_table(const char *path);

/* No folder is listed twice. False if a root cannot be searched, or holds no operator. */
bool discover_operators(aiv_arena *arena, aiv_strings roots, found_operators *found,
                        aiv_error *error);

#endif
