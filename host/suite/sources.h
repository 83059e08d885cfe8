/* The case files of the operators, each with the settings that tie it to its operator and chip. */
#ifndef AIV_HOST_SUITE_SOURCES_H
#define AIV_HOST_SUITE_SOURCES_H

#include "host/case/overrides.h"
#include "host/suite/discover.h"

typedef struct test_file {
    const char *path;
    size_t op; /* its operator's place in the list */
    bool is_ttk;
    bool is_for_other_chip;    /* it lies in another chip's folder */
    aiv_text_list assignments; /* as for --set, which come before the user's */
    aiv_overrides overrides;   /* those, and the user's */
} test_file;

typedef AIV_LIST(test_file) test_files;

/* Lists the files in the operators' order. `chip` is NULL to give each file the chip that it was
 * written for. */
bool test_files_list(aiv_arena *arena, const found_operators *operators, const char *chip,
                     const aiv_overrides *users, test_files *files, aiv_error *error);
void test_files_free(test_files *files);

/* Whether a loaded row was skipped because its soc_series leaves the chip out. */
bool test_row_is_for_other_series(const aiv_case *c);

#endif
