/* aivsim new: a working kernel and case file, made from examples/template. */
#include "host/base/output.h"
#include "host/cli/command.h"
#include "host/cli/templates.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

enum { LONGEST_NAME = 100 };

static const char placeholder[] = "my_kernel";

/* The name goes into file names, C strings and YAML as it is. */
static bool check_name(const char *name, aiv_error *error) {
    bool is_plain = name[0] != '\0' && name[0] != '-' && strlen(name) <= LONGEST_NAME;
    for (const char *at = name; *at != '\0'; at++) {
        is_plain = is_plain && (isalnum((unsigned char)*at) || *at == '_' || *at == '-');
    }
    return is_plain || aiv_fail(error, CLI_NOWHERE,
                                "'%s' cannot name a kernel: use up to %d ASCII letters, digits, _ "
                                "and -, with no folder or extension",
                                name, LONGEST_NAME);
}

static bool check_absent(const char *path, aiv_error *error) {
    struct stat status;
    return lstat(path, &status) != 0 ||
           aiv_fail(error, aiv_whole_file(path),
                    "it exists already, so nothing was written; choose another name");
}

static bool write_from(const char *text, const char *name, const char *path, aiv_error *error) {
    aiv_output output;
    if (!aiv_output_open(&output, path, error)) {
        return false;
    }
    for (const char *next; (next = strstr(text, placeholder)) != NULL;
         text = next + strlen(placeholder)) {
        (void)fprintf(output.stream, "%.*s%s", (int)(next - text), text, name);
    }
    (void)fputs(text, output.stream);
    return aiv_output_commit(&output, error);
}

static cli_exit create(const cli_args *args) {
    const char *name = args->operands.items[0];
    const char *source = aiv_arena_printf(args->arena, "%s.c", name);
    const char *cases = aiv_arena_printf(args->arena, "%s.yaml", name);
    aiv_error error;
    if (!check_name(name, &error) || !check_absent(source, &error) ||
        !check_absent(cases, &error) || !write_from(template_kernel, name, source, &error)) {
        return cli_refuse(&error);
    }
    if (!write_from(template_cases, name, cases, &error)) {
        (void)remove(source);
        return cli_refuse(&error);
    }
    (void)printf("Wrote %s and %s. Run them with:\n  aivsim run %s\n", source, cases, cases);
    return CLI_PASSED;
}

const cli_command cli_new = {.name = "new",
                             .operands = "NAME",
                             .least_operands = 1,
                             .most_operands = 1,
                             .summary = "Write a working kernel and case file to start from",
                             .run = create};
