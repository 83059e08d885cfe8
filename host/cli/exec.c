/* aivsim exec, and what `advise --exec` shares with it. */
#include "host/cli/exec.h"

#include "host/base/path.h"
#include "host/base/text.h"
#include "host/cli/report_path.h"
#include "host/report/text.h"

#include <string.h>
#include <unistd.h>

static bool check_options(const cli_args *args, aiv_error *error) {
    static const char *const reports[] = {"json", "junit", "html", "trace", "patch"};
    static const char *const for_cases[] = {"--filter", "--shard", "--in-process", "--max-memory",
                                            "--standard"};
    for (size_t i = 0; i < sizeof reports / sizeof *reports; i++) {
        const char *path = cli_value(args, aiv_arena_printf(args->arena, "--%s", reports[i]));
        if (path != NULL && aiv_same_file(path, args->operands.items[0])) {
            return cli_refuse_overwrite(reports[i], path, error);
        }
    }
    for (size_t i = 0; i < sizeof for_cases / sizeof *for_cases; i++) {
        if (cli_value(args, for_cases[i]) != NULL) {
            return aiv_fail(error, CLI_NOWHERE, "%s is for cases, not for a program", for_cases[i]);
        }
    }
    aiv_overrides overrides = {0};
    aiv_case keys;
    const bool is_usable = exec_read_keys(args->arena, &overrides, cli_values(args, "--set"),
                                          "ascend950", &keys, error);
    aiv_overrides_free(&overrides);
    return is_usable;
}

bool cli_exec_open(cli_program *program, const cli_args *args) {
    aiv_error error;
    if (!check_options(args, &error)) {
        (void)cli_refuse(&error);
        return false;
    }
    program->command = args->operands;
    program->options = *args;
    program->options.operands.count = 0;
    if (!session_open(&program->session, &program->options, RUN_JUDGE)) {
        return false;
    }
    const run_settings *settings = &program->session.settings;
    program->request = (exec_request){.no_check = settings->no_check,
                                      .trace = settings->trace,
                                      .threads = settings->threads,
                                      .assignments = cli_values(args, "--set")};
    return true;
}

const char *cli_exec_repeat(aiv_arena *arena, const cli_program *program) {
    const char *text =
        aiv_arena_printf(arena, "%s exec", aiv_shell_word(arena, program->options.program));
    return cli_with_result_options(arena, text, &program->options);
}

/* A rule whose site no launch reached is most likely a slip of the hand. */
static void warn_of_unused_rules(const cli_program *program, exec_results results) {
    aiv_overrides overrides = {0};
    aiv_case keys;
    aiv_error error;
    if (exec_read_keys(program->options.arena, &overrides, program->request.assignments,
                       "ascend950", &keys, &error)) {
        for (size_t i = 0; i < keys.options.rule_count; i++) {
            const char *key = keys.options.rules[i].site;
            if (key != NULL && !exec_has_site(results, key)) {
                result_warn(results.items[results.count - 1],
                            "no launch reached the site '%s', so its rule did nothing", key);
            }
        }
    }
    aiv_overrides_free(&overrides);
}

static cli_exit exec(const cli_args *args) {
    cli_program program = {0};
    session *s = &program.session;
    if (!cli_exec_open(&program, args)) {
        return CLI_UNUSABLE;
    }
    const exec_results results =
        exec_program(args->arena, program.command, &program.request, fileno(s->text));
    warn_of_unused_rules(&program, results);
    AIV_EACH(case_result *, result, results) {
        session_add(s, *result);
        session_show(s, *result);
        result_free(*result);
    }
    text_totals(s->text, &s->totals);
    return session_close(s, NULL);
}

static const cli_option exec_options[] = {
    {"--set", "KEY=VALUE", "Set device, seed, tiling.cores, tiling.ub_bytes or a key of precision"},
    {"--no-check", NULL, "Turn the checker off; bounds are still enforced"},
    {"--threads", "N", "Host threads (default: OMP_NUM_THREADS, or all)"},
    {"--verbose", NULL, "Show every site"},
    {"--trace", "FILE", "Write the estimated timeline as Chrome trace JSON"},
    {NULL, NULL, NULL}};

const cli_command cli_exec = {.name = "exec",
                              .operands = "-- PROGRAM ARGS...",
                              .least_operands = 1,
                              .most_operands = SIZE_MAX,
                              .summary =
                                  "Run a program that `aivsim cc` built, and report each launch",
                              .groups = {exec_options, cli_report_options, cli_page_options},
                              .run = exec};
