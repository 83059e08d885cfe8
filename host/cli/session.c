#include "host/cli/session.h"

#include "host/base/path.h"
#include "host/cli/report_path.h"
#include "host/process/machine.h"
#include "host/report/coverage.h"
#include "host/report/escape.h"
#include "host/report/terminal.h"
#include "host/report/text.h"
#include "host/toolchain/toolchain.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const report_format *const formats[] = {&report_json, &report_junit, &report_html,
                                               &report_trace};

enum { FORMAT_COUNT = sizeof formats / sizeof formats[0] };
_Static_assert((int)FORMAT_COUNT <= SESSION_MAX_REPORTS, "a session has room for every format");

/* The options that name a file to write. */
static const char *const file_options[] = {"json", "junit", "html", "trace", "patch", "coverage"};

enum { FILE_OPTION_COUNT = sizeof file_options / sizeof file_options[0] };

static const char *path_of(const cli_args *args, const char *option) {
    const char *path = cli_value(args, aiv_arena_printf(args->arena, "--%s", option));
    return path != NULL && strcmp(path, "-") == 0 ? "/dev/stdout" : path;
}

/* Only then is it worth reading every case beforehand, to learn which files are inputs. */
static bool may_overwrite(const session *s) {
    bool exists = s->settings.out != NULL && access(s->settings.out, F_OK) == 0;
    for (size_t i = 0; i < FILE_OPTION_COUNT; i++) {
        const char *path = path_of(s->args, file_options[i]);
        exists = exists || (path != NULL && access(path, F_OK) == 0);
    }
    return exists;
}

/* Neither need exist yet. */
static bool same_place(aiv_arena *arena, const char *a, const char *b) {
    const char *a_name = strrchr(a, '/') != NULL ? strrchr(a, '/') + 1 : a;
    const char *b_name = strrchr(b, '/') != NULL ? strrchr(b, '/') + 1 : b;
    return strcmp(a_name, b_name) == 0 &&
           aiv_same_file(aiv_path_beside(arena, a, "."), aiv_path_beside(arena, b, "."));
}

static bool may_write(const session *s, const char *option, const char *path, aiv_error *error) {
    return suite_reads(&s->suite, path) ? cli_refuse_overwrite(option, path, error)
                                        : cli_check_report_path(option, path, error);
}

/* For a file that is open, and is none of the first `earlier` reports. */
static bool take_place(session *s, const char *option, const aiv_output *opened, size_t earlier,
                       aiv_error *error) {
    const char *path = path_of(s->args, option);
    for (const report *other = s->reports; other < s->reports + earlier; other++) {
        if (strcmp(path, "/dev/null") != 0 &&
            same_place(s->args->arena, other->output.path, opened->path)) {
            return aiv_fail(error, aiv_whole_file(path), "--%s and --%s name the same file",
                            other->format->option, option);
        }
    }
    s->text = strcmp(path, "/dev/stdout") == 0 ? stderr : s->text;
    return true;
}

static bool open_report(session *s, const report_format *format, const char *path,
                        aiv_error *error) {
    report *opened = &s->reports[s->report_count];
    return may_write(s, format->option, path, error) && report_open(opened, format, path, error) &&
           take_place(s, format->option, &opened->output, s->report_count++, error);
}

/* Sees that a file which is written after the cases can be written. */
static bool try_file(session *s, const char *option, aiv_error *error) {
    const char *path = path_of(s->args, option);
    aiv_output output = {0};
    struct stat status;
    if (path == NULL || (stat(path, &status) == 0 && S_ISFIFO(status.st_mode) &&
                         strcmp(path, "/dev/stdout") != 0)) {
        return true; /* closing a pipe would end its reader */
    }
    const bool is_usable = may_write(s, option, path, error) &&
                           aiv_output_open(&output, path, error) &&
                           take_place(s, option, &output, s->report_count, error);
    aiv_output_abandon(&output);
    return is_usable;
}

bool session_open_file(const session *s, const char *option, aiv_output *output, aiv_error *error) {
    (void)fflush(s->text);
    return aiv_output_open(output, path_of(s->args, option), error);
}

static bool read_jobs(session *s, aiv_error *error) {
    int64_t jobs = 0;
    if (!cli_integer(s->args, "--jobs", 1, INT32_MAX, &jobs, error)) {
        return false;
    }
    s->jobs = s->settings.in_process ? 1 : (int32_t)aiv_lesser(jobs, machine_jobs());
    return true;
}

static bool open_parts(session *s, session_finder *find, void *context, aiv_error *error) {
    aiv_strings paths = s->args->operands;
    if (!cli_read_selection(s->args, &s->suite, error) ||
        !cli_read_settings(s->args, &s->settings, error) || !read_jobs(s, error) ||
        (find != NULL && !find(context, &s->suite, &paths, error))) {
        return false;
    }
    suite_open(&s->suite, paths, may_overwrite(s));
    if (s->settings.out != NULL && !aiv_make_folders(s->settings.out, error)) {
        return false;
    }
    for (size_t i = 0; i < FORMAT_COUNT; i++) {
        const char *path = path_of(s->args, formats[i]->option);
        if (path != NULL && !open_report(s, formats[i], path, error)) {
            return false;
        }
    }
    return try_file(s, "patch", error) && try_file(s, "coverage", error);
}

static void abandon_parts(session *s) {
    for (size_t i = 0; i < s->report_count; i++) {
        report_abandon(&s->reports[i]);
    }
    suite_close(&s->suite);
}

bool session_open(session *s, const cli_args *args, run_mode mode) {
    return session_open_with(s, args, mode, NULL, NULL);
}

bool session_open_with(session *s, const cli_args *args, run_mode mode, session_finder *find,
                       void *context) {
    aiv_error error;
    *s = (session){.args = args, .settings.mode = mode, .text = stdout};
    if (open_parts(s, find, context, &error)) {
        s->supervisor = supervisor_create(&s->suite, &s->settings);
        return true;
    }
    abandon_parts(s);
    (void)cli_refuse(&error);
    return false;
}

void session_abandon(session *s) {
    supervisor_destroy(&s->supervisor);
    abandon_parts(s);
}

void session_show_progress(const session *s, const char *name) {
    const int64_t *counts = s->totals.by_status;
    char progress[256];
    (void)snprintf(progress, sizeof progress, "[%jd done, %jd failed] %s",
                   (intmax_t)s->totals.cases,
                   (intmax_t)(counts[STATUS_FAILED] + counts[STATUS_ERROR]), name);
    terminal_show_progress(s->text, progress);
}

void session_add_repeat(const session *s, const suite_case *c, case_result *result) {
    if (result_is_trouble(result) && c->problem == NULL) {
        result->repeat = cli_repeat_command(&result->arena, s->args, c, (aiv_text_list){0});
    }
}

case_result *session_run(session *s, const suite_case *c, const run_variation *variation) {
    session_show_progress(s, c->name);
    case_result *result = supervisor_run(&s->supervisor, c, variation);
    terminal_end_progress();
    session_add_repeat(s, c, result);
    return result;
}

void session_add(session *s, const case_result *result) {
    report_count(&s->totals, result);
    coverage_add(&s->coverage, result);
    for (size_t i = 0; i < s->report_count; i++) {
        report_add(&s->reports[i], result);
    }
}

void session_show(session *s, const case_result *result) {
    const bool is_verbose = cli_value(s->args, "--verbose") != NULL;
    const bool is_trouble = result_is_trouble(result);
    const char *first = is_trouble && !is_verbose ? repeats_add(&s->repeats, result) : NULL;
    if (cli_value(s->args, "--quiet") != NULL && (!is_trouble || first != NULL)) {
        return;
    }
    text_headline(s->text, result);
    if (first != NULL) {
        escape_lines(s->text, "      the same cause as ", first);
        escape_lines(s->text, "      repeat: ", result->repeat != NULL ? result->repeat : "");
        (void)fflush(s->text);
        return;
    }
    if (s->settings.mode == RUN_TILE) {
        text_plan(s->text, result);
    }
    text_details(s->text, result, is_verbose);
    (void)fflush(s->text);
    /* Unusable input is also standard error's business, unless that would show it twice. */
    if (result->status == STATUS_ERROR && s->text != stderr &&
        !aiv_same_file("/dev/stdout", "/dev/stderr")) {
        escape_lines(stderr, "", result->message);
    }
}

static void suggest_for_operator_folder(aiv_strings paths, aiv_error *error) {
    for (size_t i = 0; i < paths.count; i++) {
        if (toolchain_is_operator_folder(paths.items[i])) {
            aiv_error_append(error,
                             "\n%s is an Ascend C operator. `aivsim test` builds it and runs the "
                             "tests that it brings; `aivsim new NAME --ascendc` writes an operator "
                             "with a case file to copy",
                             paths.items[i]);
            return;
        }
    }
}

static cli_exit refuse_empty_run(const session *s) {
    aiv_error error;
    aiv_error_set(&error, CLI_NOWHERE, "no case ran: ");
    if (s->totals.operators != NULL && s->totals.cases > 0) {
        aiv_error_append(&error, "the table says why");
    } else if (s->suite.matched > 0) {
        aiv_error_append(&error,
                         s->totals.cases == s->suite.matched
                             ? "every one was skipped"
                             : "this shard has none to run, and no other is known to have any");
    } else if (s->suite.seen > 0) {
        aiv_error_append(&error, "--filter matches none of the %jd names", (intmax_t)s->suite.seen);
    } else if (s->totals.operators != NULL) {
        aiv_error_append(&error, "no operator has tests");
    } else {
        aiv_error_append(&error, "no cases were found; a folder is searched for *.yaml and *.yml. "
                                 "For an Ascend C operator, `aivsim test` also finds TTK rows, and "
                                 "`aivsim build` needs no case.");
        suggest_for_operator_folder(s->args->operands, &error);
    }
    return cli_refuse(&error);
}

static cli_exit exit_status(const session *s) {
    const int64_t *counts = s->totals.by_status;
    if (counts[STATUS_ERROR] > 0) {
        return CLI_UNUSABLE;
    }
    if (counts[STATUS_FAILED] > 0) {
        return CLI_FAILED;
    }
    /* The shards are one run between them, and a small suite leaves some of them idle. */
    if (counts[STATUS_PASSED] == 0 && s->suite.runs_elsewhere) {
        (void)fflush(s->text);
        (void)fprintf(stderr,
                      "aivsim: shard %jd/%jd has nothing to run; the others have the cases\n",
                      (intmax_t)s->suite.selection.shard, (intmax_t)s->suite.selection.shards);
        return CLI_PASSED;
    }
    return counts[STATUS_PASSED] > 0 ? CLI_PASSED : refuse_empty_run(s);
}

static bool write_coverage(session *s, aiv_error *error) {
    const coverage_detail detail =
        cli_value(s->args, "--quiet") != NULL ? COVERAGE_BRIEF : COVERAGE_USUAL;
    aiv_output output;
    coverage_finish(&s->coverage);
    coverage_write_text(s->text, &s->coverage, s->settings.verbose ? COVERAGE_FULL : detail);
    if (!session_open_file(s, "coverage", &output, error)) {
        return false;
    }
    coverage_write_lcov(output.stream, &s->coverage);
    return aiv_output_commit(&output, error);
}

cli_exit session_close(session *s, const advice_list *all) {
    supervisor_destroy(&s->supervisor);
    cli_exit status = exit_status(s);
    (void)fflush(s->text);
    aiv_error error;
    if (s->settings.coverage && !write_coverage(s, &error)) {
        status = cli_refuse(&error);
    }
    for (size_t i = 0; i < s->report_count; i++) {
        if (!report_commit(&s->reports[i], &s->totals, all, &error)) {
            status = cli_refuse(&error);
        }
    }
    suite_close(&s->suite);
    aiv_arena_clear(&s->repeats.arena);
    aiv_arena_clear(&s->coverage.arena);
    return status;
}
