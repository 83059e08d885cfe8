/* From a case to the operator that it runs. */
#ifndef AIV_HOST_RUN_RESOLVE_H
#define AIV_HOST_RUN_RESOLVE_H

#include "host/case/file.h"

/* NULL, and an error, if there is none. The operator lasts until the next call. `c` is the
 * file's current case; a TTK row that its kernel does not take becomes a built-in case, or is
 * skipped. */
const aiv_operator *resolve_operator(aiv_case_file *file, aiv_case *c, aiv_error *error);

/* For a case that names another operator than its kernel has. */
void resolve_skip_other_op(aiv_case *c, const char *kernel_op);

/* Equal for cases that load the same user kernel; NULL for a built-in operator. */
const char *resolve_kernel_key(const aiv_case *c);

#endif
