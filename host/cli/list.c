/* aivsim list: the operators, devices and precision modes. */
#include "host/cli/command.h"
#include "host/cli/json_file.h"
#include "host/report/catalog.h"
#include "host/report/json/json.h"

static cli_exit list(const cli_args *args) {
    const char *path = cli_value(args, "--json");
    aiv_error error;
    if (!cli_is_standard_output(path)) {
        catalog_print(stdout);
    }
    const bool written = path == NULL || cli_write_json(catalog_as_json(), path, &error);
    return written ? CLI_PASSED : cli_refuse(&error);
}

static const cli_option options[] = {
    {"--json", "FILE", "Write the list as JSON; - is standard output"}, {NULL, NULL, NULL}};

const cli_command cli_list = {.name = "list",
                              .operands = "",
                              .summary = "List the operators, devices and precision modes",
                              .groups = {options},
                              .run = list};
