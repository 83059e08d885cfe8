/* aivsim serve: the supervisor of the Python module, which cannot safely fork one itself. */
#include "host/advise/advisor.h"
#include "host/cli/channel.h"
#include "host/cli/session.h"
#include "host/report/json/json.h"
#include "host/report/text.h"
#include "host/supervisor/schedule.h"

#include <stdlib.h>

typedef struct server {
    session session;
    channel channel;
    AIV_LIST(task) cases; /* of the files on the command line */
} server;

typedef struct text_stream {
    FILE *stream;
    char *bytes;
    size_t size;
} text_stream;

static FILE *begin_text(text_stream *text) {
    text->stream = aiv_allocated(open_memstream(&text->bytes, &text->size));
    return text->stream;
}

static void end_text(text_stream *text, json_t *answer) {
    (void)fclose(text->stream);
    put_text(answer, "text", text->bytes);
    free(text->bytes);
}

/* Frees the result. `text` is what `aivsim run` would show below its first line. */
static json_t *answer_with(case_result *result, bool is_brief) {
    json_t *answer = aiv_allocated(json_object());
    json_t *outputs = put_list(answer, "outputs");
    AIV_EACH(const result_output, output, result->outputs) {
        json_t *entry = put_entry(outputs);
        put_text(entry, "name", output->name);
        put_form(entry, &output->tensor);
        put_integer(entry, "offset", output->offset);
    }
    put_text(answer, "signature", result->signature);
    put_value(answer, "wants_repeat", json_boolean(result->wants_repeat));
    if (!is_brief || result->status != STATUS_PASSED || result_has_remarks(result)) {
        text_stream text;
        text_details(begin_text(&text), result, false);
        end_text(&text, answer);
        put_value(answer, "case", case_as_json(result));
    }
    result_free(result);
    return answer;
}

static suite_case lent_case(aiv_arena *arena, int64_t index) {
    const char *name = aiv_arena_printf(arena, "call %jd", (intmax_t)index + 1);
    return (suite_case){.ref = {0, index}, .path = LOAN_NAME, .name = name, .own_name = name};
}

static case_result *run_lent(void *context, const suite_case *c, const run_variation *variation) {
    return supervisor_run(context, c, variation);
}

static json_t *advise(server *self, const channel_request *request) {
    advisor a = {
        .run = run_lent, .context = &self->session.supervisor, .no_probe = request->is_brief != 0};
    case_result *refused = NULL;
    for (int64_t i = 0; refused == NULL && i < request->number; i++) {
        const suite_case c = lent_case(&a.arena, i);
        refused = advisor_add(&a, &c);
    }
    json_t *answer = refused != NULL ? answer_with(refused, false) : aiv_allocated(json_object());
    advice found;
    if (refused == NULL && advisor_next(&a, &found)) {
        text_stream text;
        text_advice(begin_text(&text), &found, false);
        end_text(&text, answer);
        put_advice(put_object(answer, "advice"), &found);
    }
    advisor_destroy(&a);
    return answer;
}

static json_t *call(server *self, const channel_request *request) {
    const run_variation variation = {.unjudged = true, .is_repeat = request->is_repeat != 0};
    const suite_case c = {.path = LOAN_NAME, .name = LOAN_NAME, .own_name = LOAN_NAME};
    return answer_with(supervisor_run(&self->session.supervisor, &c, &variation),
                       request->is_brief != 0);
}

static json_t *list_names(const server *self) {
    json_t *answer = aiv_allocated(json_object());
    json_t *list = put_list(answer, "names");
    AIV_EACH(const task, each, self->cases) {
        json_t *entry = put_entry(list);
        put_text(entry, "name", each->c.name);
        put_integer(entry, "line", each->c.line);
        put_text(entry, "problem", each->c.problem);
    }
    return answer;
}

static json_t *run_listed(server *self, size_t index) {
    if (index >= self->cases.count) {
        return aiv_allocated(json_object());
    }
    const suite_case *c = &self->cases.items[index].c;
    case_result *result = supervisor_run(&self->session.supervisor, c, NULL);
    if (result_is_trouble(result) && c->problem == NULL) {
        cli_args as_run = *self->session.args;
        as_run.command = &cli_run;
        result->repeat = cli_repeat_command(&result->arena, &as_run, c, (aiv_text_list){0});
    }
    return answer_with(result, false);
}

static json_t *answer_to(server *self, const channel_request *request) {
    switch (request->kind) {
    case REQUEST_NAMES:
        return list_names(self);
    case REQUEST_CASE:
        return run_listed(self, (size_t)request->number);
    case REQUEST_ADVICE:
        return advise(self, request);
    default:
        return call(self, request);
    }
}

static void answer_all(server *self) {
    run_loan *loan = &self->session.supervisor.loan;
    channel_request request;
    parcel_files files;
    for (int64_t serial = 1; parcel_receive(self->channel.socket, &request, sizeof request, &files);
         serial++) {
        *loan = (run_loan){.serial = request.kind <= REQUEST_ADVICE ? serial : 0,
                           .text_at = request.text_at,
                           .text_bytes = request.text_bytes,
                           .wants_signature = request.kind == REQUEST_SIGNATURE,
                           .files = files};
        json_t *answer = answer_to(self, &request);
        parcel_close(&files);
        channel_answer(&self->channel, answer);
    }
}

static cli_exit serve(const cli_args *args) {
    server self = {0};
    aiv_error error;
    if (!channel_open(&self.channel, &error)) {
        return cli_refuse(&error);
    }
    if (!session_open(&self.session, args, RUN_JUDGE)) {
        return CLI_UNUSABLE;
    }
    for (suite_case c; suite_next(&self.session.suite, &c);) {
        *AIV_LIST_ADD(args->arena, self.cases) = task_of(args->arena, &c);
    }
    answer_all(&self);
    supervisor_destroy(&self.session.supervisor);
    suite_close(&self.session.suite);
    return CLI_PASSED;
}

const cli_command cli_serve = {.name = "serve",
                               .operands = "[PATH]...",
                               .most_operands = SIZE_MAX,
                               .summary = "Run kernels for the Python module, which starts it",
                               .groups = {cli_case_options, cli_launch_options},
                               .run = serve};
