#include "host/base/notice.h"
#include "host/base/suggest.h"
#include "host/cli/command.h"
#include "host/cli/signals.h"
#include "host/report/escape.h"
#include "host/report/terminal.h"
#include "vector_isa/lanes/lanes.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* clang-format off */
const cli_command *const cli_commands[] = {
    &cli_run,
    &cli_tile,
    &cli_advise,
    &cli_hunt,
    &cli_bench,
    &cli_compare,
    &cli_build,
    &cli_test,
    &cli_cc,
    &cli_exec,
    &cli_new,
    &cli_convert,
    &cli_list,
    &cli_serve,
    NULL,
};
/* clang-format on */

enum { COMMAND_COUNT = sizeof cli_commands / sizeof cli_commands[0] - 1, HELP_COLUMN = 24 };

cli_exit cli_refuse(const aiv_error *error) {
    (void)fflush(stdout);
    (void)fprintf(stderr, "%saivsim: ", terminal_of(stderr).erase_line);
    escape_lines(stderr, "", error->message);
    return CLI_UNUSABLE;
}

static void print_entry(FILE *stream, const char *name, const char *values, const char *help) {
    const int width = fprintf(stream, "  %s %s", name, values != NULL ? values : "");
    (void)fprintf(stream, "%*s  %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", help);
}

static void print_overview(FILE *stream) {
    (void)fputs("aivsim runs Ascend-style tiled kernels with the device's arithmetic.\n\n"
                "Usage: aivsim COMMAND [OPTION]...\n\nCommands:\n",
                stream);
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        print_entry(stream, cli_commands[i]->name, cli_commands[i]->operands,
                    cli_commands[i]->summary);
    }
    (void)fputs("\n`aivsim COMMAND --help` lists a command's options; `aivsim --version` gives the "
                "version.\nExit status: 0, all passed; 1, a case failed; 2, unusable input or "
                "usage, or no case ran.\n",
                stream);
}

static void print_help(const cli_command *command) {
    (void)printf("Usage: aivsim %s [OPTION]... %s\n%s.\n\nOptions:\n", command->name,
                 command->operands, command->summary);
    for (size_t group = 0; group < CLI_MAX_GROUPS; group++) {
        for (const cli_option *option = command->groups[group]; option && option->name; option++) {
            print_entry(stdout, option->name, option->values, option->help);
        }
    }
    print_entry(stdout, "--help", NULL, "Show this text");
    print_entry(stdout, "--version", NULL, "Show the version and the SIMD path");
}

static bool check_simd(aiv_error *error) {
    if (aiv_lanes_active() != NULL) {
        return true;
    }
    aiv_error_set(error, CLI_NOWHERE,
                  "AIVSIM_SIMD is '%s', but the paths that run here are:", getenv("AIVSIM_SIMD"));
    for (size_t i = 0; aiv_lanes_at(i) != NULL; i++) {
        aiv_error_append(error, "%s %s", i > 0 ? "," : "", aiv_lanes_at(i)->name);
    }
    return false;
}

static const cli_command *find_command(const char *name, aiv_error *error) {
    const char *names[COMMAND_COUNT + 1] = {NULL};
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(cli_commands[i]->name, name) == 0) {
            return cli_commands[i];
        }
        names[i] = cli_commands[i]->name;
    }
    aiv_error_unknown(error, CLI_NOWHERE, "command", name, AIV_NAMES(names));
    return NULL;
}

static cli_exit run_command(const cli_command *command, char *const *words) {
    aiv_arena arena = {0};
    aiv_error error;
    cli_args args = {.program = words[0], .command = command, .arena = &arena};
    cli_exit status = CLI_UNUSABLE;
    if (cli_parse(&args, words + 2, &error)) {
        status = command->run(&args);
    } else {
        aiv_error_append(&error, "\nSee `aivsim %s --help`.", command->name);
        status = cli_refuse(&error);
    }
    aiv_arena_clear(&arena);
    return status;
}

static cli_exit dispatch(char *const *words) {
    aiv_error error;
    const bool is_help_command = strcmp(words[1], "help") == 0;
    const bool wants_help =
        is_help_command || cli_has_word(words + 1, "--help") || cli_has_word(words + 1, "-h");
    const char *name = is_help_command ? words[2] : words[1];
    if (wants_help && (name == NULL || name[0] == '-')) {
        print_overview(stdout);
        return CLI_PASSED;
    }
    if (!wants_help && !check_simd(&error)) {
        return cli_refuse(&error);
    }
    if (!wants_help && cli_has_word(words + 1, "--version")) {
        (void)printf("aivsim %s (SIMD path: %s)\n", AIV_VERSION, aiv_lanes_active()->name);
        return CLI_PASSED;
    }
    const cli_command *command = find_command(name, &error);
    if (command == NULL) {
        return cli_refuse(&error);
    }
    if (wants_help) {
        print_help(command);
        return CLI_PASSED;
    }
    return run_command(command, words);
}

/* Otherwise a report could be opened as standard output. Writing to these still fails. */
static void fill_closed_streams(void) {
    int descriptor = 0;
    do {
        descriptor = open("/dev/null", O_RDONLY);
    } while (descriptor >= 0 && descriptor <= STDERR_FILENO);
    (void)close(descriptor);
}

typedef struct command_line {
    char **words;
    cli_exit status;
} command_line;

static void try_dispatch(void *context) {
    command_line *line = context;
    line->status = dispatch(line->words);
}

cli_exit cli_main(int count, char **words) {
    if (count < 2) {
        print_overview(stderr);
        return CLI_UNUSABLE;
    }
    fill_closed_streams();
    (void)signal(SIGXFSZ, SIG_IGN); /* a write past the limit on file size is then just an error */
    cli_catch_signals();
    (void)aiv_listen(terminal_listener());
    command_line line = {.words = words};
    aiv_error error;
    if (!aiv_try(try_dispatch, &line, &error)) {
        return cli_refuse(&error);
    }
    errno = 0;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        aiv_error_set(&error, CLI_NOWHERE, "cannot write to standard output%s%s", errno ? ": " : "",
                      errno ? strerror(errno) : "");
        return cli_refuse(&error);
    }
    return line.status;
}
