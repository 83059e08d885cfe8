/* What the commands that run cases have in common: a suite, a supervisor and the reports. */
#ifndef AIV_HOST_CLI_SESSION_H
#define AIV_HOST_CLI_SESSION_H

#include "host/cli/options.h"
#include "host/coverage/sum.h"
#include "host/report/repeats.h"
#include "host/report/report.h"
#include "host/supervisor/supervisor.h"

enum { SESSION_MAX_REPORTS = 4 };

typedef struct session {
    const cli_args *args;
    suite suite;
    run_settings settings;
    supervisor supervisor;
    report reports[SESSION_MAX_REPORTS];
    size_t report_count;
    report_totals totals;
    repeats repeats;
    coverage_sum coverage;
    int32_t jobs; /* as far as the machine has room; 0 if the command's default holds */
    FILE *text;   /* standard output, unless a report goes there */
} session;

/* One at a time, and it must stay where it is. On failure it has said why, and there is nothing to
 * close. */
bool session_open(session *s, const cli_args *args, run_mode mode);

/* Gives the suite's paths in place of the operands, once its selection and overrides are read. */
typedef bool session_finder(void *context, suite *s, aiv_strings *paths, aiv_error *error);
bool session_open_with(session *s, const cli_args *args, run_mode mode, session_finder *find,
                       void *context);

/* The progress line, with the case that is awaited. */
void session_show_progress(const session *s, const char *name);

/* supervisor_run, under the progress line, and with `repeat` in a result that did not pass. */
case_result *session_run(session *s, const suite_case *c, const run_variation *variation);

/* Gives `repeat` to a result that did not pass. */
void session_add_repeat(const session *s, const suite_case *c, case_result *result);

/* Counts a result, and adds it to the report files. */
void session_add(session *s, const case_result *result);
/* Prints a result, as much as --quiet and --verbose say. A cause is explained only once, and
 * counted in `repeats`. */
void session_show(session *s, const case_result *result);

/* Closes it with no reports. */
void session_abandon(session *s);

/* Opens the file that this option was given, such as "patch". */
bool session_open_file(const session *s, const char *option, aiv_output *output, aiv_error *error);

/* Writes the reports, with any advice, and gives the exit status. */
cli_exit session_close(session *s, const advice_list *all);

#endif
