/* The options of the commands that run cases, and what they mean. */
#ifndef AIV_HOST_CLI_OPTIONS_H
#define AIV_HOST_CLI_OPTIONS_H

#include "host/base/list.h"
#include "host/cli/command.h"
#include "host/run/job.h"

extern const cli_option cli_case_options[];   /* which cases: --set, --filter, --shard */
extern const cli_option cli_launch_options[]; /* how to run them: --no-check, --threads, ... */
extern const cli_option cli_report_options[]; /* --json, --junit, --quiet */
extern const cli_option cli_page_options[];   /* --html */
extern const cli_option cli_result_options[]; /* --out, --trace, --verbose */

/* Each reads whichever of its options the command has. */
bool cli_read_selection(const cli_args *args, suite *s, aiv_error *error);
bool cli_read_settings(const cli_args *args, run_settings *settings, aiv_error *error);

/* A shell command, with those of the options added that can change a result. */
const char *cli_with_result_options(aiv_arena *arena, const char *text, const cli_args *args);
/* The shell command that runs just this case in the same way. The `assignments` come before
 * those of --set. */
const char *cli_repeat_command(aiv_arena *arena, const cli_args *args, const suite_case *c,
                               aiv_text_list assignments);

#endif
