/* What `aivsim compare` was asked to do. */
#ifndef AIV_HOST_CLI_COMPARE_OPTIONS_H
#define AIV_HOST_CLI_COMPARE_OPTIONS_H

#include "host/cli/command.h"
#include "host/compare/files.h"

typedef struct compare_request {
    compare_files files; /* not read yet */
    judge_rule rule;
    const aiv_device *device; /* NULL: any */
} compare_request;

extern const cli_option cli_compare_options[];

bool cli_read_compare_request(const cli_args *args, compare_request *request, aiv_error *error);

#endif
