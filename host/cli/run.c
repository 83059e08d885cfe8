/* aivsim run, tile and bench. */
#include "host/cli/session.h"
#include "host/report/text.h"

static cli_exit run_suite(const cli_args *args, run_mode mode) {
    session s;
    if (!session_open(&s, args, mode)) {
        return CLI_UNUSABLE;
    }
    for (suite_case c; suite_next(&s.suite, &c);) {
        case_result *result = session_run(&s, &c, NULL);
        session_add(&s, result);
        session_show(&s, result);
        result_free(result);
    }
    text_totals(s.text, &s.totals);
    return session_close(&s, NULL);
}

static cli_exit run(const cli_args *args) {
    return run_suite(args, RUN_JUDGE);
}

static cli_exit tile(const cli_args *args) {
    return run_suite(args, RUN_TILE);
}

static cli_exit bench(const cli_args *args) {
    return run_suite(args, RUN_BENCH);
}

static const cli_option bench_options[] = {
    {"--repeat", "N", "Timed runs of each case, after one to warm up (default: 5)"},
    {NULL, NULL, NULL}};

const cli_command cli_run = {.name = "run",
                             .operands = "PATH...",
                             .least_operands = 1,
                             .most_operands = SIZE_MAX,
                             .summary = "Run the cases in files or folders, and judge them",
                             .groups = {cli_case_options, cli_launch_options, cli_report_options,
                                        cli_page_options, cli_result_options},
                             .run = run};

const cli_command cli_tile = {.name = "tile",
                              .operands = "PATH...",
                              .least_operands = 1,
                              .most_operands = SIZE_MAX,
                              .summary = "Print each case's plan, without allocating tensors",
                              .groups = {cli_case_options, cli_report_options},
                              .run = tile};

const cli_command cli_bench = {.name = "bench",
                               .operands = "PATH...",
                               .least_operands = 1,
                               .most_operands = SIZE_MAX,
                               .summary = "Time each case's tiling and launches",
                               .groups = {bench_options, cli_case_options, cli_launch_options,
                                          cli_report_options, cli_result_options},
                               .run = bench};
