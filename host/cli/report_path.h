/* Keeps a report from replacing a file that somebody wrote. */
#ifndef AIV_HOST_CLI_REPORT_PATH_H
#define AIV_HOST_CLI_REPORT_PATH_H

#include "host/base/error.h"

/* Refuses a path that leads, by whatever links, to an existing case file, source or header. */
bool cli_check_report_path(const char *option, const char *path, aiv_error *error);
/* Sets the error for a path that leads to an input, and returns false. */
bool cli_refuse_overwrite(const char *option, const char *path, aiv_error *error);

#endif
