/* aivsim hunt. */
#include "host/report/hunt.h"
#include "host/base/text.h"
#include "host/cli/report_path.h"
#include "host/cli/session.h"
#include "host/report/escape.h"
#include "host/report/terminal.h"
#include "host/run/filter.h"
#include "host/suite/sources.h"
#include "host/toolchain/toolchain.h"

enum { DEFAULT_COUNT = 500, DEFAULT_ELEMENTS = 4000000, DEFAULT_KERNELS = 12 };

typedef struct hunting {
    session session;
    hunter hunter;
    test_files files;  /* of the operands that are operator folders */
    const char *saved; /* the path of --save, or NULL */
    int64_t runs;      /* for the progress line */
} hunting;

static bool read_settings(const cli_args *args, hunt_settings *settings, aiv_error *error) {
    int64_t seed = 0;
    *settings = (hunt_settings){DEFAULT_COUNT, DEFAULT_ELEMENTS, DEFAULT_KERNELS, 0, 0};
    const bool read =
        cli_integer(args, "--count", 1, INT32_MAX, &settings->count, error) &&
        cli_integer(args, "--max-elements", 1, INT64_C(1) << 40, &settings->max_elements, error) &&
        cli_integer(args, "--max-kernels", 1, INT32_MAX, &settings->max_kernels, error) &&
        cli_integer(args, "--max-seconds", 1, INT32_MAX, &settings->max_seconds, error) &&
        cli_integer(args, "--seed", 0, INT64_MAX, &seed, error);
    settings->seed = (uint64_t)seed;
    return read;
}

/* An operator folder stands for the tests that it brings, as in `aivsim test`. */
static bool find_files(void *context, suite *s, aiv_strings *paths, aiv_error *error) {
    hunting *self = context;
    const cli_args *args = self->session.args;
    aiv_text_list folders = {0};
    aiv_text_list others = {0};
    found_operators operators = {0};
    for (size_t i = 0; i < paths->count; i++) {
        aiv_text_list *list = toolchain_is_operator_folder(paths->items[i]) ? &folders : &others;
        *AIV_LIST_ADD(args->arena, *list) = paths->items[i];
    }
    if (!read_settings(args, &self->hunter.settings, error) ||
        (self->saved != NULL && !hunt_may_save(self->saved, error)) ||
        (folders.count > 0 &&
         !discover_operators(args->arena, (aiv_strings){folders.items, folders.count}, &operators,
                             error)) ||
        !test_files_list(args->arena, &operators, NULL, &s->overrides, &self->files, error)) {
        return false;
    }
    const size_t count = self->files.count + others.count;
    *paths = (aiv_strings){AIV_NEW(args->arena, const char *, count + 1), count};
    s->path_overrides = AIV_NEW(args->arena, const aiv_overrides *, count);
    for (size_t i = 0; i < count; i++) {
        const bool is_test = i < self->files.count;
        paths->items[i] = is_test ? self->files.items[i].path : others.items[i - self->files.count];
        s->path_overrides[i] = is_test ? &self->files.items[i].overrides : &s->overrides;
    }
    return true;
}

static case_result *run_case(void *context, const suite_case *c, const char *text,
                             const run_variation *variation) {
    hunting *self = context;
    char progress[256];
    self->runs += !variation->plan_only;
    (void)snprintf(progress, sizeof progress, "[%jd runs] %s", (intmax_t)self->runs, c->name);
    if (!variation->plan_only || self->runs == 0) {
        terminal_show_progress(self->session.text, progress);
    }
    return supervisor_run_text(&self->session.supervisor, c, text, variation);
}

/* A case that the operator refuses is no starting point, but no error either, if another is one. */
static void gather_cases(hunting *self) {
    session *s = &self->session;
    AIV_LIST(case_result *) unused = {0};
    bool has_origin = false;
    size_t left_out = 0;
    for (suite_case c; suite_next(&s->suite, &c);) {
        case_result *result = hunter_add(&self->hunter, &c);
        has_origin = has_origin || result == NULL;
        if (result != NULL) {
            *AIV_LIST_ADD(s->args->arena, unused) = result;
        }
    }
    terminal_end_progress();
    AIV_EACH(case_result *, each, unused) {
        case_result *result = *each;
        const bool is_refused = result->cause == CAUSE_TILING || result->cause == CAUSE_SIGNATURE ||
                                result->cause == CAUSE_CHIP;
        result->status = is_refused && has_origin ? STATUS_SKIPPED : result->status;
        session_add(s, result);
        if (result->status != STATUS_SKIPPED || !has_origin) {
            session_show(s, result);
        } else {
            left_out++;
        }
        result_free(result);
    }
    if (left_out > 0) {
        (void)fprintf(s->text, "Left out %zu negative, skipped or refused case%s\n", left_out,
                      left_out == 1 ? "" : "s");
    }
}

static const char *repeat_command(const hunting *self, case_result *result) {
    aiv_arena *arena = &result->arena;
    const cli_args *args = self->session.args;
    const aiv_strings trees = cli_values(args, "--search");
    const char *text =
        aiv_arena_printf(arena, "%s run %s%s --filter %s", aiv_shell_word(arena, args->program),
                         self->saved[0] == '-' ? "./" : "", aiv_shell_word(arena, self->saved),
                         aiv_shell_word(arena, filter_for(arena, result->name)));
    for (size_t i = 0; i < trees.count; i++) {
        text =
            aiv_arena_printf(arena, "%s --search=%s", text, aiv_shell_word(arena, trees.items[i]));
    }
    return text;
}

/* Why it means little that the hunt found nothing, or NULL. */
static const char *hunt_fault(const hunt_report *hunted) {
    if (hunted->golden_faults > hunted->judged) {
        return "the golden failed more often than it judged, so the hunt shows little";
    }
    return hunted->passes == 0 ? "no run passed, so the hunt shows nothing" : NULL;
}

/* In the report files a finding is a case, which is skipped if it is in doubt. The search itself is
 * one more. */
static void add_to_reports(session *s, const hunt_report *hunted) {
    bool has_failure = false;
    AIV_EACH(const hunt_finding, finding, hunted->findings) {
        case_result *result = finding->result;
        result_set_status(result, finding->doubt != NULL ? STATUS_SKIPPED : STATUS_FAILED,
                          "%s\n%s; %s%s%s", result->message, finding->summary, finding->needs,
                          finding->doubt != NULL ? "\nthis may be no fault: " : "",
                          finding->doubt != NULL ? finding->doubt : "");
        has_failure = has_failure || finding->doubt == NULL;
        session_add(s, result);
    }
    case_result *search = result_create();
    search->name = search->op = hunted->op;
    search->file = result_text(search, hunted->file);
    const char *fault = has_failure ? NULL : hunt_fault(hunted);
    result_set_status(search, fault != NULL ? STATUS_ERROR : STATUS_PASSED, "%s",
                      fault != NULL ? fault : text_hunt_effort(&search->arena, hunted));
    AIV_EACH(const char *, note, hunted->notes) {
        result_warn(search, "%s", *note);
    }
    session_add(s, search);
    if (fault != NULL) {
        search->warnings.count = 0;
        session_show(s, search);
    }
    result_free(search);
}

static cli_exit hunt_all(hunting *self) {
    session *s = &self->session;
    hunt_reports reports = {0};
    size_t findings = 0;
    for (hunt_report hunted; hunter_next(&self->hunter, &hunted);) {
        terminal_end_progress();
        AIV_EACH(const hunt_finding, finding, hunted.findings) {
            finding->result->repeat =
                self->saved != NULL ? repeat_command(self, finding->result) : NULL;
        }
        text_hunt(s->text, &hunted, cli_value(s->args, "--quiet") != NULL);
        add_to_reports(s, &hunted);
        (void)fflush(s->text);
        findings += hunted.findings.count;
        *AIV_LIST_ADD(s->args->arena, reports) = hunted;
    }
    if (findings > 0 && self->saved == NULL) {
        (void)fputs("--save FILE writes these as cases for `aivsim run`.\n", s->text);
    }
    if (reports.count > 0) {
        text_hunt_totals(s->text, &reports);
    }
    aiv_error error;
    return findings == 0 || self->saved == NULL || hunt_save(&reports, self->saved, &error)
               ? CLI_PASSED
               : cli_refuse(&error);
}

static cli_exit hunt(const cli_args *args) {
    hunting self = {.saved = cli_value(args, "--save")};
    session *s = &self.session;
    cli_exit status = CLI_UNUSABLE;
    aiv_error error;
    if (session_open_with(s, args, RUN_JUDGE, find_files, &self)) {
        self.hunter.run = run_case;
        self.hunter.context = &self;
        self.hunter.suite = &s->suite;
        if (self.saved != NULL && suite_reads(&s->suite, self.saved)) {
            (void)cli_refuse_overwrite("save", self.saved, &error);
            (void)cli_refuse(&error);
            session_abandon(s);
        } else {
            gather_cases(&self);
            const cli_exit saving = hunt_all(&self);
            status = session_close(s, NULL);
            status = saving != CLI_PASSED ? saving : status;
        }
        hunter_destroy(&self.hunter);
    }
    test_files_free(&self.files);
    return status;
}

static const cli_option options[] = {
    {"--count", "N", "Runs of the search for each operator (default: 500); shrinking adds more"},
    {"--save", "FILE", "Write the smallest case of each failure, for `aivsim run`"},
    {"--seed", "N", "Take another way through the sizes (default: 0)"},
    {"--max-elements", "N", "Elements in all the tensors of a run (default: 4000000)"},
    {"--max-kernels", "N",
     "Ascend C kernels to compile, one for each set of dtypes and key (default: 12)"},
    {"--max-seconds", "N", "Report what is found after about this time for each operator"},
    {NULL, NULL, NULL}};

const cli_command cli_hunt = {
    .name = "hunt",
    .operands = "PATH...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Search for sizes, dtypes and limits that break an operator, and shrink them",
    .groups = {options, cli_case_options, cli_launch_options, cli_report_options, cli_page_options},
    .run = hunt};
