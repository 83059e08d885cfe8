/* aivsim advise. */
#include "host/advise/advisor.h"
#include "host/cli/advise_patch.h"
#include "host/cli/exec.h"
#include "host/report/escape.h"
#include "host/report/text.h"

#include <string.h>

enum { NAMES_SHOWN = 3 };

static case_result *run_case(void *context, const suite_case *c, const run_variation *variation) {
    session *s = context;
    case_result *result = session_run(s, c, variation);
    if (result->repeat != NULL) {
        cli_args as_run = *s->args;
        as_run.command = &cli_run;
        result->repeat = cli_repeat_command(&result->arena, &as_run, c, (aiv_text_list){0});
    }
    return result;
}

/* The cases that were left out for one reason. */
typedef struct left_out {
    const char *kind;
    aiv_text_list names;
} left_out;

typedef AIV_LIST(left_out) left_out_list;

static void note_left_out(aiv_arena *arena, left_out_list *list, const case_result *result) {
    left_out *found = NULL;
    AIV_EACH(left_out, group, *list) {
        found = strcmp(group->kind, result->left_out) == 0 ? group : found;
    }
    if (found == NULL) {
        found = AIV_LIST_ADD(arena, *list);
        found->kind = aiv_as_utf8(arena, result->left_out);
    }
    *AIV_LIST_ADD(arena, found->names) = aiv_as_utf8(arena, result->name);
}

static void print_left_out(FILE *stream, const left_out *group) {
    const size_t count = group->names.count;
    (void)fprintf(stream, "Left out %zu %s case%s: ", count, group->kind, count == 1 ? "" : "s");
    for (size_t i = 0; i < count && i < NAMES_SHOWN; i++) {
        escape_printf(stream, "%s%s", i > 0 ? ", " : "", group->names.items[i]);
    }
    (void)fputs(count > NAMES_SHOWN ? ", ...\n" : "\n", stream);
}

static void gather_cases(session *s, advisor *a) {
    left_out_list list = {0};
    for (suite_case c; suite_next(&s->suite, &c);) {
        case_result *result = advisor_add(a, &c);
        if (result == NULL) {
            continue;
        }
        if (result->left_out != NULL) {
            note_left_out(s->args->arena, &list, result);
        } else {
            session_show(s, result);
        }
        session_add(s, result);
        result_free(result);
    }
    AIV_EACH(const left_out, group, list) {
        print_left_out(s->text, group);
    }
}

static void report_operator(session *s, const advice *a) {
    (void)fputs(s->totals.cases == 0 ? "" : "\n", s->text);
    text_advice(s->text, a, cli_value(s->args, "--quiet") != NULL);
    AIV_EACH(const case_result *, result, a->cases) {
        session_add(s, *result);
        if ((*result)->status != STATUS_PASSED) {
            session_show(s, *result);
        }
    }
    (void)fflush(s->text);
}

static cli_exit advise_all(session *s, advisor *a) {
    advice_list all = {0};
    bool all_found = true;
    for (advice next; advisor_next(a, &next);) {
        report_operator(s, &next);
        all_found = all_found && next.found;
        *AIV_LIST_ADD(s->args->arena, all) = next;
    }
    repeats_write(s->text, &s->repeats);
    const cli_exit patched = cli_advise_patch(s, &all, a->run == run_case);
    const cli_exit status = session_close(s, &all);
    advisor_destroy(a);
    return (cli_exit)aiv_greater(aiv_greater(status, patched), all_found ? CLI_PASSED : CLI_FAILED);
}

static case_result *run_program(void *context, const suite_case *c,
                                const run_variation *variation) {
    (void)c;
    cli_program *program = context;
    program->request.variation = *variation;
    case_result *result = exec_as_case(program->command, &program->request);
    aiv_arena *arena = &result->arena;
    if (result->status == STATUS_FAILED) {
        result->repeat = cli_exec_repeat(arena, program);
        result->repeat_end = " --";
        for (size_t i = 0; i < program->command.count; i++) {
            result->repeat_end = aiv_arena_printf(arena, "%s %s", result->repeat_end,
                                                  aiv_shell_word(arena, program->command.items[i]));
        }
    }
    return result;
}

/* A program makes its own inputs, so no probe can rescale them. */
static cli_exit advise_on_program(const cli_args *args) {
    cli_program program;
    if (!cli_exec_open(&program, args)) {
        return CLI_UNUSABLE;
    }
    const char *path = program.command.items[0];
    advisor a = {.run = run_program, .context = &program, .no_probe = true};
    case_result *refused =
        advisor_add(&a, &(suite_case){.path = path, .name = path, .own_name = path});
    if (refused != NULL) {
        session_show(&program.session, refused);
        session_add(&program.session, refused);
        result_free(refused);
    }
    return advise_all(&program.session, &a);
}

static cli_exit advise(const cli_args *args) {
    if (cli_value(args, "--exec") != NULL) {
        return advise_on_program(args);
    }
    session s;
    if (!session_open(&s, args, RUN_JUDGE)) {
        return CLI_UNUSABLE;
    }
    advisor a = {.run = run_case, .context = &s, .no_probe = cli_value(args, "--no-probe") != NULL};
    gather_cases(&s, &a);
    return advise_all(&s, &a);
}

static const cli_option advise_options[] = {
    {"--exec", NULL,
     "Advise on a program from `aivsim cc`, given after --; its exit status judges"},
    {"--no-probe", NULL, "Do not rescale the inputs to find where flushing starts to matter"},
    {"--patch", "FILE", "Also write the advice as a diff of the Ascend C, for `patch -p1` here"},
    {NULL, NULL, NULL}};

const cli_command cli_advise = {
    .name = "advise",
    .operands = "PATH...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Find the cheapest precision mode per site under which the cases pass",
    .groups = {advise_options, cli_case_options, cli_launch_options, cli_report_options,
               cli_page_options},
    .run = advise};
