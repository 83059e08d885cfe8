/* A session whose operands are a program and its arguments. */
#ifndef AIV_HOST_CLI_EXEC_H
#define AIV_HOST_CLI_EXEC_H

#include "host/cli/session.h"
#include "host/exec/exec.h"

typedef struct cli_program {
    session session;
    cli_args options; /* without operands, so the session has no cases */
    aiv_strings command;
    exec_request request;
} cli_program;

/* As session_open. */
bool cli_exec_open(cli_program *program, const cli_args *args);

/* The shell command that runs the program in the same way, up to its `--`. */
const char *cli_exec_repeat(aiv_arena *arena, const cli_program *program);

#endif
