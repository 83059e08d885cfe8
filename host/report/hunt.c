#include "host/report/hunt.h"

#include "host/report/escape.h"
#include "host/report/terminal.h"
#include "host/report/text.h"

#define INDENT "      "

enum { ORIGINS_SHOWN = 8 };

static const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}

const char *text_hunt_effort(aiv_arena *arena, const hunt_report *hunted) {
    return aiv_arena_printf(arena,
                            "%jd run%s of %jd kernel%s, chosen from %jd plans (%jd refused); %jd "
                            "judged by a reference, %jd against another plan",
                            (intmax_t)hunted->runs, plural(hunted->runs), (intmax_t)hunted->kernels,
                            plural(hunted->kernels), (intmax_t)hunted->plans,
                            (intmax_t)hunted->refusals, (intmax_t)hunted->judged,
                            (intmax_t)hunted->compared);
}

static void write_finding(FILE *stream, const hunt_finding *finding) {
    const terminal look = terminal_of(stream);
    const case_result *result = finding->result;
    const bool has_variant = result->tiling.present && result->tiling.variant[0] != '\0';
    (void)fprintf(stream, "%s%s%s ", finding->doubt != NULL ? look.yellow : look.red,
                  finding->doubt != NULL ? "DOUBT" : "FAIL ", look.plain);
    escape_printf(stream, "%s: %s%s%s", result->name, finding->summary, has_variant ? "; " : "",
                  has_variant ? result->tiling.variant : "");
    (void)fprintf(stream, "\n" INDENT "in %jd run%s, first in run %jd; ", (intmax_t)finding->runs,
                  plural(finding->runs), (intmax_t)finding->first_run);
    escape_lines(stream, "", finding->needs);
    if (finding->doubt != NULL) {
        escape_lines(stream, INDENT "this may be no fault: ", finding->doubt);
    }
    text_details(stream, result, false);
}

void text_hunt(FILE *stream, const hunt_report *hunted, bool brief) {
    aiv_arena arena = {0};
    (void)fputs(terminal_of(stream).erase_line, stream);
    escape_printf(stream, "%s: %s", hunted->op, text_hunt_effort(&arena, hunted));
    (void)fputc('\n', stream);
    for (size_t i = 0; !brief && i < hunted->origins.count && i < ORIGINS_SHOWN; i++) {
        escape_lines(stream, INDENT "from ", hunted->origins.items[i]);
    }
    if (!brief && hunted->origins.count > ORIGINS_SHOWN) {
        (void)fprintf(stream, INDENT "and from %zu more\n", hunted->origins.count - ORIGINS_SHOWN);
    }
    AIV_EACH(const char *, note, hunted->notes) {
        escape_lines(stream, INDENT "note: ", *note);
    }
    AIV_EACH(const hunt_finding, finding, hunted->findings) {
        write_finding(stream, finding);
    }
    aiv_arena_clear(&arena);
}

void text_hunt_totals(FILE *stream, const hunt_reports *reports) {
    int64_t runs = 0;
    int64_t counts[2] = {0};
    bool is_guessed = false;
    AIV_EACH(const hunt_report, hunted, *reports) {
        runs += hunted->runs;
        is_guessed = is_guessed || (hunted->has_guessed_sizes && hunted->findings.count > 0);
        AIV_EACH(const hunt_finding, finding, hunted->findings) {
            counts[finding->doubt != NULL]++;
        }
    }
    if (is_guessed) {
        (void)fputs(
            "Any size that the tiling accepts was taken as allowed. If the operator forbids "
            "one of these, make its tiling refuse it, or give the case a `sweep`.\n",
            stream);
    }
    (void)fprintf(stream, "%jd failure%s", (intmax_t)counts[0], plural(counts[0]));
    if (counts[1] > 0) {
        (void)fprintf(stream, " and %jd in doubt", (intmax_t)counts[1]);
    }
    (void)fprintf(stream, " in %jd run%s\n", (intmax_t)runs, plural(runs));
}
