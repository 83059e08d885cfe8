/* The --json of the commands whose result is a single object. */
#ifndef AIV_HOST_CLI_JSON_FILE_H
#define AIV_HOST_CLI_JSON_FILE_H

#include "host/base/error.h"

#include <jansson.h>

/* False for NULL. */
bool cli_is_standard_output(const char *path);
/* Whole or not at all. */
/* Takes over `value`. */
bool cli_write_json(json_t *value, const char *path, aiv_error *error);

#endif
