#include "host/cli/json_file.h"

#include "host/base/output.h"
#include "host/cli/report_path.h"

#include <string.h>

bool cli_is_standard_output(const char *path) {
    return path != NULL && (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0);
}

bool cli_write_json(json_t *value, const char *path, aiv_error *error) {
    aiv_output output;
    const bool is_open =
        cli_check_report_path("json", path, error) &&
        aiv_output_open(&output, cli_is_standard_output(path) ? "/dev/stdout" : path, error);
    if (is_open) {
        (void)json_dumpf(value, output.stream, JSON_INDENT(1));
        (void)fputc('\n', output.stream);
    }
    json_decref(value);
    return is_open && aiv_output_commit(&output, error);
}
