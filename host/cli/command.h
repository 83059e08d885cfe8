/* The program's commands. To add one, define its cli_command and list it in cli.c. */
#ifndef AIV_HOST_CLI_COMMAND_H
#define AIV_HOST_CLI_COMMAND_H

#include "host/case/case.h"

#include <stdio.h>

/* The place of an error in the command line. */
#define CLI_NOWHERE ((aiv_location){0})

typedef enum cli_exit { CLI_PASSED, CLI_FAILED, CLI_UNUSABLE } cli_exit;

typedef struct cli_option {
    const char *name;   /* "--set" */
    const char *values; /* a word for each value that it takes: "FILE", "X Y"; NULL for none */
    const char *help;
} cli_option;

typedef struct cli_args cli_args;

enum { CLI_MAX_GROUPS = 6 };

typedef struct cli_command {
    const char *name;
    const char *operands; /* for the usage line: "PATH..." */
    size_t least_operands, most_operands;
    const char *summary;
    const cli_option *groups[CLI_MAX_GROUPS]; /* each ends with a NULL name */
    bool passes_options_on;                   /* those that it does not know are operands */
    cli_exit (*run)(const cli_args *args);
} cli_command;

extern const cli_command cli_run, cli_tile, cli_advise, cli_bench, cli_compare, cli_new,
    cli_convert, cli_list, cli_build, cli_test, cli_cc, cli_exec;
extern const cli_command cli_serve, cli_hunt;

typedef struct cli_given {
    const cli_option *option;
    const char *value;
} cli_given;

struct cli_args {
    const char *program; /* as it was called */
    const cli_command *command;
    aiv_arena *arena; /* lasts until the command returns */
    aiv_strings operands;
    cli_given *given; /* in order; an option with two values is here twice */
    size_t given_count;
};

/* Whether `word` comes before any `--`. The words end with NULL. */
bool cli_has_word(char *const *words, const char *word);
/* Parses the words that follow the command's name, which end with NULL. */
bool cli_parse(cli_args *args, char *const *words, aiv_error *error);

/* The last value that an option was given, "" for one that takes none, or NULL if it is absent. */
const char *cli_value(const cli_args *args, const char *name);
aiv_strings cli_values(const cli_args *args, const char *name);
/* Leaves `value` as it is if the option is absent. */
bool cli_integer(const cli_args *args, const char *name, int64_t least, int64_t greatest,
                 int64_t *value, aiv_error *error);

/* Every command, in the order of the help. The list ends with NULL. */
extern const cli_command *const cli_commands[];

/* Prints "aivsim: message" on standard error, and returns CLI_UNUSABLE. */
cli_exit cli_refuse(const aiv_error *error);

/* The whole program. */
cli_exit cli_main(int count, char **words);

#endif
