/* A result as bytes, for another process of this same program. */
#ifndef AIV_HOST_RESULT_TRANSFER_H
#define AIV_HOST_RESULT_TRANSFER_H

#include "host/result/result.h"

#include <stdio.h>

void result_write(const case_result *result, FILE *stream);
/* A result that owns its texts, as valid UTF-8. NULL unless the bytes are exactly one result. */
case_result *result_read(const char *bytes, size_t size);
/* Frees `result`, and returns a copy that owns its texts. */
case_result *result_with_own_texts(case_result *result);

#endif
