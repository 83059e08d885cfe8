/* aivsim test: runs the tests that Ascend C operator folders bring. */
#include "host/case/device.h"
#include "host/cli/session.h"
#include "host/process/machine.h"
#include "host/report/terminal.h"
#include "host/report/text.h"
#include "host/suite/plan.h"
#include "kernels/ascendc/folder.h"

typedef struct testing {
    session session;
    test_limits limits;
    found_operators operators;
    test_files files;
    tally tally;
    size_t *lines; /* each operator's place in the tally */
} testing;

static bool read_limits(const cli_args *args, test_limits *limits, aiv_error *error) {
    const char *name = cli_value(args, "--device");
    const aiv_device *device =
        name != NULL ? aiv_device_named(name, aiv_whole_file("--device"), error) : NULL;
    limits->chip = device != NULL ? ascendc_chip_name(device) : NULL;
    return (name == NULL || device != NULL) &&
           cli_integer(args, "--max-cases", 1, INT64_MAX, &limits->max_cases, error) &&
           cli_integer(args, "--max-elements", 1, INT64_MAX, &limits->max_elements, error);
}

/* Shards take whole operators, so that no operator is compiled in more than one. */
static void take_shard(found_operators *operators, suite *s) {
    size_t kept = 0;
    AIV_EACH(const found_operator, op, *operators) {
        if (suite_shard_has(&s->selection, op->name)) {
            operators->items[kept++] = *op;
        } else {
            s->runs_elsewhere = s->runs_elsewhere || op->case_files.count > 0;
        }
    }
    operators->count = kept;
    s->selection.is_sharded_by_caller = true;
}

static bool find_files(void *context, suite *s, aiv_strings *paths, aiv_error *error) {
    testing *t = context;
    const cli_args *args = t->session.args;
    if (!read_limits(args, &t->limits, error) ||
        !discover_operators(args->arena, args->operands, &t->operators, error)) {
        return false;
    }
    take_shard(&t->operators, s);
    if (!test_files_list(args->arena, &t->operators, t->limits.chip, &s->overrides, &t->files,
                         error)) {
        return false;
    }
    *paths = (aiv_strings){AIV_NEW(args->arena, const char *, t->files.count + 1), t->files.count};
    s->path_overrides = AIV_NEW(args->arena, const aiv_overrides *, t->files.count);
    for (size_t i = 0; i < t->files.count; i++) {
        paths->items[i] = t->files.items[i].path;
        s->path_overrides[i] = &t->files.items[i].overrides;
    }
    return true;
}

/* As `aivsim run`, which also serves `advise` and a debugger; or as `aivsim build`. */
static const char *repeat_command(const testing *t, const suite_case *c, aiv_arena *arena) {
    cli_args as_other = *t->session.args;
    aiv_text_list assignments = {0};
    as_other.command = c->build != NULL ? &cli_build : &cli_run;
    if (c->build == NULL) {
        assignments = t->files.items[t->session.suite.files[c->ref.file].origin].assignments;
    }
    return cli_repeat_command(arena, &as_other, c, assignments);
}

static void show_wait(void *context, const task *next) {
    session_show_progress(&((testing *)context)->session, next->c.name);
}

static void deliver(void *context, size_t op, const task *done, case_result *result) {
    testing *t = context;
    terminal_end_progress();
    if (result_is_trouble(result) && done->c.problem == NULL) {
        result->repeat = repeat_command(t, &done->c, &result->arena);
    }
    result->folder = result_text(result, t->operators.items[op].folder);
    tally_add(&t->tally, t->lines[op], result);
    session_add(&t->session, result);
    if (result->left_out == NULL || cli_value(t->session.args, "--verbose") != NULL) {
        session_show(&t->session, result);
    }
}

static void run_operators(testing *t) {
    session *s = &t->session;
    aiv_arena *arena = s->args->arena;
    schedule plan = {.jobs = s->jobs > 0 ? s->jobs : machine_jobs(),
                     .wait = show_wait,
                     .deliver = deliver,
                     .context = t};
    test_plan(arena, &t->operators, &t->files, t->limits, &s->suite, &plan);
    t->lines = AIV_NEW(arena, size_t, t->operators.count);
    for (size_t i = 0; i < t->operators.count; i++) {
        t->lines[i] = t->tally.operators.count;
        if (plan.groups.items[i].tasks.count > 0) { /* a filter may have left it none */
            tally_add_operator(&t->tally, t->operators.items[i].folder);
        }
    }
    schedule_run(&plan, &s->supervisor);
    tally_finish(&t->tally);
    s->totals.operators = &t->tally;
}

static cli_exit test(const cli_args *args) {
    testing t = {.tally.arena = args->arena};
    cli_exit status = CLI_UNUSABLE;
    if (session_open_with(&t.session, args, RUN_JUDGE, find_files, &t)) {
        run_operators(&t);
        repeats_write(t.session.text, &t.session.repeats);
        text_operators(t.session.text, &t.tally, cli_value(args, "--quiet") != NULL);
        text_totals(t.session.text, &t.session.totals);
        status = session_close(&t.session, NULL);
        /* Skipped rows are no errors, but an operator none of whose rows could run is not tested.
         */
        const int64_t *operators = t.tally.by_verdict;
        status =
            operators[VERDICT_UNSUPPORTED] + operators[VERDICT_ERROR] > 0 ? CLI_UNUSABLE : status;
    }
    test_files_free(&t.files);
    return status;
}

static const cli_option options[] = {
    {"--device", "NAME", "Run the rows that this chip accepts, and the cases that are for it"},
    {"--max-cases", "N", "Run N cases of each operator: the smallest, each set of dtypes first"},
    {"--max-elements", "N", "Leave out the cases whose tensors have more elements in all"},
    {"--jobs", "N", "Compile and run N at a time (default: what the machine has room for)"},
    {"--coverage", "FILE", "Write the lines that ran as lcov, and name what no case reached"},
    {NULL, NULL, NULL}};

const cli_command cli_test = {
    .name = "test",
    .operands = "DIR...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Build the Ascend C operators below each folder, and run their tests",
    .groups = {options, cli_case_options, cli_launch_options, cli_report_options, cli_page_options,
               cli_result_options},
    .run = test};
