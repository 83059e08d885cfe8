/* aivsim run, tile and bench. */
#include "host/cli/session.h"
#include "host/report/terminal.h"
#include "host/report/text.h"
#include "host/supervisor/schedule.h"

static void run_in_turn(session *s) {
    for (suite_case c; suite_next(&s->suite, &c);) {
        case_result *result = session_run(s, &c, NULL);
        session_add(s, result);
        session_show(s, result);
        result_free(result);
    }
}

static void show_wait(void *context, const task *next) {
    session_show_progress(context, next->c.name);
}

static void deliver(void *context, size_t group, const task *done, case_result *result) {
    (void)group;
    terminal_end_progress();
    session_add_repeat(context, &done->c, result);
    session_add(context, result);
    session_show(context, result);
}

/* The cases of a file usually share a kernel, so each file is a group. */
static void run_side_by_side(session *s) {
    aiv_arena *arena = s->args->arena;
    schedule plan = {.jobs = s->jobs, .wait = show_wait, .deliver = deliver, .context = s};
    task_group *group = NULL;
    for (suite_case c; suite_next(&s->suite, &c);) {
        if (group == NULL || group->tasks.items[0].c.ref.file != c.ref.file) {
            group = AIV_LIST_ADD(arena, plan.groups);
        }
        *AIV_LIST_ADD(arena, group->tasks) = task_of(arena, &c);
    }
    schedule_run(&plan, &s->supervisor);
}

static cli_exit run_suite(const cli_args *args, run_mode mode) {
    session s;
    if (!session_open(&s, args, mode)) {
        return CLI_UNUSABLE;
    }
    (s.jobs > 1 ? run_side_by_side : run_in_turn)(&s);
    repeats_write(s.text, &s.repeats);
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

static const cli_option run_options[] = {
    {"--jobs", "N",
     "Compile and run N cases at a time, as far as the machine has room (default: 1)"},
    {"--coverage", "FILE", "Write the lines that ran as lcov, and name what no case reached"},
    {NULL, NULL, NULL}};

static const cli_option bench_options[] = {
    {"--repeat", "N", "Timed runs of each case, after one to warm up (default: 5)"},
    {NULL, NULL, NULL}};

const cli_command cli_run = {.name = "run",
                             .operands = "PATH...",
                             .least_operands = 1,
                             .most_operands = SIZE_MAX,
                             .summary = "Run the cases in files or folders, and judge them",
                             .groups = {cli_case_options, run_options, cli_launch_options,
                                        cli_report_options, cli_page_options, cli_result_options},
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
