#include "host/cli/advise_patch.h"

#include "host/patch/patch.h"
#include "host/report/escape.h"
#include "host/report/text.h"

#include <string.h>

static bool is_warned_of(const advice_list *all, const advice_site *site) {
    bool found = false;
    AIV_EACH(const advice, a, *all) {
        AIV_EACH(const advice_warning, warning, a->warnings) {
            found = found || strcmp(warning->site, site->info.name) == 0;
        }
    }
    return found;
}

/* Returns how many lines the patch leaves as they are. */
static size_t print_lines(FILE *stream, const patch *p, const advice_list *all) {
    size_t left = 0;
    AIV_EACH(const patch_line, line, p->lines) {
        const aiv_site_report *site = &line->site->info;
        const char *obstacle = line->change->obstacle;
        escape_printf(stream, "  %s: %s", site->name, obstacle != NULL ? "not changed " : "");
        if (obstacle != NULL) {
            (void)fprintf(stream, "to %s, since %s\n", aiv_algo_name(site->algo), obstacle);
            left++;
            continue;
        }
        const bool is_risky = site->requested != AIV_INTRINSIC && is_warned_of(all, line->site);
        (void)fprintf(stream, "%s becomes %s%s\n", aiv_algo_name(site->requested),
                      aiv_algo_name(site->algo), is_risky ? "; read its warning above first" : "");
    }
    return left;
}

/* With the modes that the edited sources ask for, and none of the cases' own. */
static bool cases_pass(session *s, const patch *p, const advice_list *all) {
    static const run_variation as_written = {.replaces_rules = true, .survey = true};
    supervisor_destroy(&s->supervisor);
    s->settings.edits = patch_edits(s->args->arena, p);
    s->supervisor = supervisor_create(&s->suite, &s->settings);
    size_t count = 0;
    AIV_EACH(const advice, a, *all) {
        AIV_EACH(const suite_case, c, a->sources) {
            case_result *result = session_run(s, c, &as_written);
            const bool passed = result->status == STATUS_PASSED;
            if (!passed) {
                escape_printf(s->text, "With the patch, case %s does not pass:", result->name);
                (void)fputc('\n', s->text);
                escape_lines(s->text, "  ", result->message);
            }
            result_free(result);
            if (!passed) {
                return false;
            }
            count++;
        }
    }
    (void)fprintf(s->text, "With the patch, %zu of %zu cases pass.\n", count, count);
    return true;
}

cli_exit cli_advise_patch(session *s, const advice_list *all, bool can_run) {
    if (cli_value(s->args, "--patch") == NULL) {
        return CLI_PASSED;
    }
    aiv_error error;
    const patch p = patch_plan(s->args->arena, all);
    aiv_output output;
    if (!session_open_file(s, "patch", &output, &error) ||
        !patch_write(s->args->arena, &p, output.stream, &error) ||
        !aiv_output_commit(&output, &error)) {
        aiv_output_abandon(&output);
        return cli_refuse(&error);
    }
    if (p.lines.count == 0) {
        (void)fputs("\nThe patch is empty, since the advice changes no line.\n", s->text);
        return CLI_PASSED;
    }
    (void)fputs("\nThe patch is for `patch -p1` in this folder:\n", s->text);
    const size_t left = print_lines(s->text, &p, all);
    (void)fflush(s->text);
    if (!can_run) {
        (void)fputs("The patch is not tested. Build the program again, and run it.\n", s->text);
    }
    return (can_run ? cases_pass(s, &p, all) : left == 0) ? CLI_PASSED : CLI_FAILED;
}
