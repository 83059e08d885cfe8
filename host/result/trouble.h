/* What went wrong with a case, in a form that can be compared and counted. */
#ifndef AIV_HOST_RESULT_TROUBLE_H
#define AIV_HOST_RESULT_TROUBLE_H

#include "host/result/result.h"

/* Values of `left_out`, for the cases that `aivsim test` does not judge. */
#define LEFT_OUT_BY_COUNT "max_cases"
#define LEFT_OUT_BY_SIZE "max_elements"
#define LEFT_OUT_BY_CHIP "chip"
#define LEFT_OUT_NO_TESTS "no_tests"

/* Whether a compiler or a linker stopped it, rather than anything that the case ran. */
bool trouble_is_build(const case_result *result);

/* What a message says that aivsim lacks, or NULL. */
const char *trouble_missing_name(aiv_arena *arena, const char *message);

/* One short line that leaves out the case and its place, so that operators can share it. */
const char *trouble_summary(aiv_arena *arena, const case_result *result);
/* Equal for results whose explanations would say the same. */
const char *trouble_key(aiv_arena *arena, const case_result *result);

#endif
