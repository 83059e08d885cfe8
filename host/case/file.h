/* A YAML or TTK .csv file, which yields its cases one at a time. */
#ifndef AIV_CASE_FILE_H
#define AIV_CASE_FILE_H

#include "host/case/case.h"
#include "host/case/overrides.h"

typedef struct aiv_case_file aiv_case_file;

/* NULL if the file as a whole is unusable. `overrides` may be NULL, and must outlive the file. */
aiv_case_file *aiv_case_file_open(const char *path, const aiv_overrides *overrides,
                                  aiv_error *error);
/* The same for a file's bytes, which it copies. `path` gives the format, name and folder. */
aiv_case_file *aiv_case_file_parse(const char *path, const void *bytes, size_t size,
                                   const aiv_overrides *overrides, aiv_error *error);
/* Takes NULL too. */
void aiv_case_file_close(aiv_case_file *file);

/* A device profile opens, and has no cases. A folder run skips it. */
bool aiv_case_file_is_profile(const aiv_case_file *file);

/* Lasts until the next aiv_case_file_next. */
typedef struct aiv_case_entry {
    const char *name; /* with its [key=value] if it comes from a matrix or a sweep */
    const char *stem; /* without */
    aiv_location at;
} aiv_case_entry;

/* Moves on to the next case, good or bad; false after the last. */
bool aiv_case_file_next(aiv_case_file *file, aiv_case_entry *entry);

/* Validates the current case. Even on failure, `c` has its name, position, `op` and `expect_error`
 * as far as they could be read. */
bool aiv_case_file_load(aiv_case_file *file, aiv_case *c, aiv_error *error);

/* For a loaded TTK row that is not its kernel's: makes `c` the case of the built-in operator, or
 * leaves it as it is if there is none. */
bool aiv_case_file_load_builtin(aiv_case_file *file, aiv_case *c, aiv_error *error);

#endif
