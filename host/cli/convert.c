/* aivsim convert: a TTK CSV's rows as YAML cases. */
#include "host/case/file.h"
#include "host/cli/command.h"
#include "host/run/resolve.h"
#include "host/yaml/writer.h"

/* The name goes first and is always written, so that the case keeps it in a file of any name. */
static const aiv_node *standalone_tree(const aiv_case *c) {
    static const char *const settled[] = {"name", "matrix", NULL};
    const aiv_node *tree = aiv_node_without(c->arena, c->tree, settled);
    aiv_node *copy = aiv_node_map(c->arena, tree->at, tree->count + 1);
    aiv_node *name = aiv_node_scalar(c->arena, c->at, c->name);
    name->quoted = true;
    aiv_node_set(c->arena, copy, "name", name);
    for (size_t i = 0; i < tree->count; ++i) {
        aiv_node_put(copy, tree->keys[i], tree->items[i]);
    }
    return copy;
}

static bool print_case(aiv_case_file *file, aiv_error *error) {
    aiv_case c;
    /* Only the kernel knows its name, and so which rows are its own. */
    return aiv_case_file_load(file, &c, error) &&
           (!c.ttk_row || c.kernel.folder != NULL || resolve_operator(file, &c, error) != NULL) &&
           (aiv_yaml_write_item(stdout, standalone_tree(&c)) || ferror(stdout) ||
            aiv_fail(error, c.at, "the case has text that is not UTF-8"));
}

static cli_exit print_cases(const char *path, const aiv_overrides *overrides) {
    aiv_error error;
    aiv_case_file *file = aiv_case_file_open(path, overrides, &error);
    if (file == NULL) {
        return cli_refuse(&error);
    }
    cli_exit status = CLI_PASSED;
    bool is_empty = true;
    for (aiv_case_entry entry; aiv_case_file_next(file, &entry); is_empty = false) {
        (void)fputs(is_empty ? "format: 1\ncases:\n" : "", stdout);
        status = print_case(file, &error) ? status : cli_refuse(&error);
    }
    aiv_case_file_close(file);
    if (is_empty) {
        aiv_error_set(&error, aiv_whole_file(path), "the file has no cases");
        return cli_refuse(&error);
    }
    return status;
}

static cli_exit convert(const cli_args *args) {
    const aiv_strings assignments = cli_values(args, "--set");
    aiv_overrides overrides = {0};
    aiv_error error;
    bool usable = true;
    for (size_t i = 0; usable && i < assignments.count; ++i) {
        usable = aiv_overrides_add(&overrides, assignments.items[i], &error);
    }
    const cli_exit status =
        usable ? print_cases(args->operands.items[0], &overrides) : cli_refuse(&error);
    aiv_overrides_free(&overrides);
    return status;
}

static const cli_option options[] = {
    {"--set", "KEY=VALUE", "Override a key of every case, as `aivsim run` would"},
    {NULL, NULL, NULL}};

const cli_command cli_convert = {.name = "convert",
                                 .operands = "FILE.csv",
                                 .least_operands = 1,
                                 .most_operands = 1,
                                 .summary = "Print the rows of a TTK kernel CSV as YAML cases",
                                 .groups = {options},
                                 .run = convert};
