/* From a case to the operator that it runs. */
#ifndef AIV_HOST_RUN_RESOLVE_H
#define AIV_HOST_RUN_RESOLVE_H

#include "host/case/case.h"

/* NULL, and an error, if there is none. The operator lasts as long as the process. */
const aiv_operator *resolve_operator(const aiv_case *c, aiv_error *error);

/* Equal for cases that load the same user kernel; NULL for a built-in operator. */
const char *resolve_kernel_key(const aiv_case *c);

#endif
