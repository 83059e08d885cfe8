/* Options are matched whole: getopt's abbreviations would break whenever an option was added. */
#include "host/base/suggest.h"
#include "host/cli/command.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum { MAX_OPTIONS = 64 };

/* Fills `names` with those of the options before the one that it finds: all, if it finds none. */
static const cli_option *option_of(const cli_command *command, const char *name,
                                   const char *names[MAX_OPTIONS]) {
    size_t count = 0;
    for (size_t group = 0; group < CLI_MAX_GROUPS; group++) {
        const cli_option *option = command->groups[group];
        for (; option != NULL && option->name != NULL && count < MAX_OPTIONS; option++) {
            if (strcmp(option->name, name) == 0) {
                return option;
            }
            names[count++] = option->name;
        }
    }
    return NULL;
}

static const cli_option *find_option(const cli_args *args, const char *name, aiv_error *error) {
    const char *names[MAX_OPTIONS + 1] = {NULL};
    const cli_option *option = option_of(args->command, name, names);
    if (option != NULL) {
        return option;
    }
    aiv_error_unknown(error, CLI_NOWHERE, "option", name, AIV_NAMES(names));
    for (const cli_command *const *other = cli_commands; *other != NULL; other++) {
        if (option_of(*other, name, names) != NULL) {
            aiv_error_set(error, CLI_NOWHERE, "unknown option '%s' for %s; it belongs to %s", name,
                          args->command->name, (*other)->name);
            break;
        }
    }
    if (strcmp(name, "--device") == 0 && option_of(args->command, "--set", names) != NULL) {
        aiv_error_set(error, CLI_NOWHERE, "unknown option '%s' for %s; use --set device=NAME", name,
                      args->command->name);
    }
    return NULL;
}

/* Takes the option at `**words` with its values, and leaves `*words` at the last word it used. */
static bool take_option(cli_args *args, char *const **words, aiv_error *error) {
    const char *word = **words;
    const size_t length = strcspn(word, "=");
    const char *attached = word[length] == '=' ? word + length + 1 : NULL;
    const cli_option *option = find_option(args, aiv_arena_copy(args->arena, word, length), error);
    if (option == NULL) {
        return false;
    }
    if (option->values == NULL) {
        args->given[args->given_count++] = (cli_given){option, ""};
        return attached == NULL || aiv_fail(error, CLI_NOWHERE, "%s takes no value", option->name);
    }
    for (const char *at = option->values; at != NULL; at = strchr(at + 1, ' ')) {
        const char *value = attached != NULL ? attached : *++*words;
        /* A forgotten value must not swallow the next option. */
        if (value == NULL || value[0] == '\0' ||
            (attached == NULL && strncmp(value, "--", 2) == 0)) {
            return aiv_fail(error, CLI_NOWHERE, "%s needs %s", option->name, option->values);
        }
        args->given[args->given_count++] = (cli_given){option, value};
        attached = NULL;
    }
    return true;
}

static bool is_passed_on(const cli_args *args, const char *word) {
    const char *names[MAX_OPTIONS];
    return args->command->passes_options_on && strcmp(word, "--") != 0 &&
           option_of(args->command, aiv_arena_copy(args->arena, word, strcspn(word, "=")), names) ==
               NULL;
}

bool cli_parse(cli_args *args, char *const *words, aiv_error *error) {
    const cli_command *command = args->command;
    size_t count = 0;
    while (words[count] != NULL) {
        count++;
    }
    args->given = AIV_NEW(args->arena, cli_given, count + 1);
    args->operands.items = AIV_NEW(args->arena, const char *, count + 1);
    for (bool takes_options = true; *words != NULL; words++) {
        if (!takes_options || (*words)[0] != '-' || (*words)[1] == '\0' ||
            is_passed_on(args, *words)) {
            args->operands.items[args->operands.count++] = *words;
        } else if (strcmp(*words, "--") == 0) {
            takes_options = false;
        } else if (!take_option(args, &words, error)) {
            return false;
        }
    }
    if (args->operands.count > command->most_operands) {
        return aiv_fail(error, CLI_NOWHERE, "unexpected argument '%s'",
                        args->operands.items[command->most_operands]);
    }
    return args->operands.count >= command->least_operands ||
           aiv_fail(error, CLI_NOWHERE, "%s needs %s", command->name, command->operands);
}

aiv_strings cli_values(const cli_args *args, const char *name) {
    aiv_strings values = {AIV_NEW(args->arena, const char *, args->given_count + 1), 0};
    for (size_t i = 0; i < args->given_count; i++) {
        if (strcmp(args->given[i].option->name, name) == 0) {
            values.items[values.count++] = args->given[i].value;
        }
    }
    return values;
}

const char *cli_value(const cli_args *args, const char *name) {
    for (size_t i = args->given_count; i > 0; i--) {
        if (strcmp(args->given[i - 1].option->name, name) == 0) {
            return args->given[i - 1].value;
        }
    }
    return NULL;
}

bool cli_integer(const cli_args *args, const char *name, int64_t least, int64_t greatest,
                 int64_t *value, aiv_error *error) {
    const char *text = cli_value(args, name);
    if (text == NULL) {
        return true;
    }
    char *end = NULL;
    errno = 0;
    *value = strtoimax(text, &end, 10);
    return (errno == 0 && *end == '\0' && *value >= least && *value <= greatest) ||
           aiv_fail(error, CLI_NOWHERE, "%s needs a whole number from %jd to %jd, not '%s'", name,
                    (intmax_t)least, (intmax_t)greatest, text);
}

bool cli_has_word(char *const *words, const char *word) {
    while (*words != NULL && strcmp(*words, "--") != 0 && strcmp(*words, word) != 0) {
        words++;
    }
    return *words != NULL && strcmp(*words, word) == 0;
}
