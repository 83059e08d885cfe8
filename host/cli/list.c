/* aivsim list: the operators, devices and precision modes. */
#include "host/base/output.h"
#include "host/cli/command.h"
#include "host/report/catalog.h"

#include <string.h>

static cli_exit write_json(const json_t *catalog, const char *path) {
    aiv_output output;
    aiv_error error;
    if (!aiv_output_open(&output, path, &error)) {
        return cli_refuse(&error);
    }
    (void)json_dumpf(catalog, output.stream, JSON_INDENT(1));
    (void)fputc('\n', output.stream);
    return aiv_output_commit(&output, &error) ? CLI_PASSED : cli_refuse(&error);
}

static cli_exit list(const cli_args *args) {
    const char *path = cli_value(args, "--json");
    const bool only_json =
        path != NULL && (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0);
    json_t *catalog = catalog_create();
    if (!only_json) {
        catalog_print(stdout, catalog);
    }
    const cli_exit status =
        path != NULL ? write_json(catalog, only_json ? "/dev/stdout" : path) : CLI_PASSED;
    json_decref(catalog);
    return status;
}

static const cli_option options[] = {
    {"--json", "FILE", "Write the list as JSON; - is standard output"}, {NULL, NULL, NULL}};

const cli_command cli_list = {.name = "list",
                              .operands = "",
                              .summary = "List the operators, devices and precision modes",
                              .groups = {options},
                              .run = list};
