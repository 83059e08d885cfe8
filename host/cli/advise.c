/* aivsim advise. */
#include "host/advise/advisor.h"
#include "host/cli/session.h"
#include "host/report/escape.h"

#include <stdlib.h>
#include <string.h>

enum { NAMES_SHOWN = 3 };

static json_t *run_case(void *context, const suite_case *c, const run_variation *variation) {
    session *s = context;
    json_t *record = session_run(s, c, variation);
    if (json_object_get(record, "repeat") != NULL) {
        cli_args as_run = *s->args;
        as_run.command = &cli_run;
        char *command = cli_repeat_command(&as_run, c);
        record_set_text(record, "repeat", command);
        free(command);
    }
    return record;
}

/* `left_out` holds the names of the cases, by kind. */
static void print_left_out(FILE *stream, json_t *left_out) {
    const char *kind = NULL;
    json_t *names = NULL;
    json_object_foreach(left_out, kind, names) {
        const size_t count = json_array_size(names);
        (void)fprintf(stream, "Left out %zu %s case%s: ", count, kind, count == 1 ? "" : "s");
        for (size_t i = 0; i < count && i < NAMES_SHOWN; i++) {
            escape_printf(stream, "%s%s", i > 0 ? ", " : "",
                          json_string_value(json_array_get(names, i)));
        }
        (void)fputs(count > NAMES_SHOWN ? ", ...\n" : "\n", stream);
    }
}

static void gather_cases(session *s, advisor *a) {
    json_t *left_out = json_object();
    for (suite_case c; suite_next(&s->suite, &c);) {
        json_t *record = advisor_add(a, &c);
        const char *kind = record_text(record, "left_out");
        if (kind[0] != '\0') {
            if (json_object_get(left_out, kind) == NULL) {
                record_set(left_out, kind, json_array());
            }
            (void)json_array_append(json_object_get(left_out, kind),
                                    json_object_get(record, "name"));
        } else if (record != NULL) {
            session_show(s, record);
        }
        if (record != NULL) {
            session_add(s, record);
            json_decref(record);
        }
    }
    print_left_out(s->text, left_out);
    json_decref(left_out);
}

static void report_operator(session *s, json_t *advice, const json_t *records, bool is_first) {
    (void)fputs(is_first ? "" : "\n", s->text);
    advice_print(s->text, advice, cli_value(s->args, "--quiet") != NULL);
    size_t i = 0;
    json_t *record = NULL;
    json_array_foreach(records, i, record) {
        session_add(s, record);
        if (record_status_of(record) != STATUS_PASSED) {
            session_show(s, record);
        }
    }
    (void)fflush(s->text);
}

static cli_exit advise(const cli_args *args) {
    session s;
    if (!session_open(&s, args, RUN_JUDGE)) {
        return CLI_UNUSABLE;
    }
    advisor a = {.run = run_case, .context = &s, .no_probe = cli_value(args, "--no-probe") != NULL};
    gather_cases(&s, &a);
    json_t *all = json_array();
    json_t *records = json_array();
    bool all_found = true;
    for (json_t *advice; (advice = advisor_next(&a, records)) != NULL;) {
        report_operator(&s, advice, records, s.totals.cases == 0);
        all_found = all_found && json_is_true(json_object_get(advice, "found"));
        (void)json_array_append_new(all, advice);
        (void)json_array_clear(records);
    }
    advisor_destroy(&a);
    json_decref(records);
    json_t *extra = json_pack("{so}", "advice", all);
    const cli_exit status = session_close(&s, extra);
    json_decref(extra);
    return status == CLI_PASSED && !all_found ? CLI_FAILED : status;
}

static const cli_option advise_options[] = {
    {"--no-probe", NULL, "Do not rescale the inputs to find where flushing starts to matter"},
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
