/* Advice as text for people. It reads nothing but the JSON. */
#include "host/advise/study.h"
#include "host/report/escape.h"
#include "host/report/terminal.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 100, MODE_WIDTH = 24, WARNINGS_PER_SITE = 3 };

typedef struct page {
    FILE *stream;
    json_t *advice;
    bool brief;
    aiv_arena arena;
} page;

#define TEXT(p, ...) aiv_arena_printf(&(p)->arena, __VA_ARGS__)

static void line(const page *p, const char *text) {
    escape_printf(p->stream, "%s", text);
    (void)fputc('\n', p->stream);
}

/* Breaks at spaces, and indents the later lines by `hang`. */
static void paragraph(page *p, int indent, int hang, const char *text) {
    while (*text != '\0') {
        size_t length = strlen(text);
        if (length > (size_t)(WIDTH - indent)) {
            const char *space = memrchr(text, ' ', (size_t)(WIDTH - indent) + 1);
            length = space != NULL ? (size_t)(space - text) : strcspn(text, " ");
        }
        line(p, TEXT(p, "%*s%.*s", indent, "", (int)length, text));
        text += length + strspn(text + length, " ");
        indent = hang;
    }
}

static json_t *member(const page *p, const char *key) {
    return json_object_get(p->advice, key);
}

/* The items themselves if `key` is NULL. */
static const char *joined(page *p, const json_t *list, const char *key) {
    const char *text = "";
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        text = TEXT(p, "%s%s%s", text, i > 0 ? ", " : "",
                    key != NULL ? record_text(item, key) : json_string_value(item));
    }
    return text;
}

static void print_heading(page *p) {
    const terminal colours = terminal_of(p->stream);
    const size_t cases = json_array_size(member(p, "cases"));
    const char *kernel = record_text(p->advice, "kernel");
    const char *devices = joined(p, member(p, "devices"), NULL);
    line(p, TEXT(p, "Advice for %s%s, from %zu case%s%s%s", record_text(p->advice, "op"),
                 kernel[0] != '\0' ? TEXT(p, " (%s)", kernel) : "", cases, cases == 1 ? "" : "s",
                 devices[0] != '\0' ? " on " : "", devices));
    (void)fputs(json_is_true(member(p, "found")) ? colours.green : colours.red, p->stream);
    paragraph(p, 0, 0, record_text(p->advice, "message"));
    (void)fputs(colours.plain, p->stream);
}

static const char *stress_of(page *p, const json_t *failure) {
    const char *model = record_text(failure, "error_model");
    const char *site = record_text(failure, "biased_site");
    if (site[0] != '\0') {
        return TEXT(p, " when %s errs %s zero and the rest the other way", site,
                    strcmp(model, "toward_zero") == 0 ? "toward" : "away from");
    }
    return p->brief && strcmp(model, "fitted") == 0 ? ""
                                                    : TEXT(p, " under the %s error model", model);
}

static const char *symptom_of(page *p, const json_t *failure) {
    const json_t *element = json_object_get(failure, "element");
    if (element == NULL) {
        return record_text(failure, "message");
    }
    const double ulp = record_number(element, "ulp");
    const intmax_t others = record_integer(failure, "mismatches") - 1;
    const bool is_near = ulp < 1e4;
    const int digits = is_near ? 9 : 4;
    return TEXT(p, "%s is %.*g, expected %.*g%s%s",
                study_element_name(&p->arena, record_text(failure, "output"),
                                   json_object_get(element, "position")),
                digits, record_number(element, "value"), digits, record_number(element, "expected"),
                is_near ? TEXT(p, " (%.0f ULP)", ulp) : "",
                others > 0 && !p->brief ? TEXT(p, ", and %jd more", others) : "");
}

static void print_failure(page *p, int indent, const char *subject, const json_t *failure) {
    paragraph(p, indent, indent + 2,
              TEXT(p, "With %s, case %s fails%s: %s", subject, record_text(failure, "case"),
                   stress_of(p, failure), symptom_of(p, failure)));
    /* Without advice, the case follows in full. */
    if (!p->brief && json_is_true(member(p, "found"))) {
        line(p, TEXT(p, "%*srepeat: %s", indent + 2, "", record_text(failure, "repeat")));
    }
}

static bool is_chosen(const json_t *detail, const json_t *mode) {
    return strcmp(record_text(mode, "algo"), record_text(detail, "algo")) == 0;
}

static void print_next_cheaper(page *p, int indent, const json_t *detail) {
    const json_t *modes = json_object_get(detail, "modes");
    for (size_t i = 1; i < json_array_size(modes); i++) {
        const json_t *cheaper = json_array_get(modes, i - 1);
        if (is_chosen(detail, json_array_get(modes, i))) {
            print_failure(p, indent, record_text(cheaper, "algo"),
                          json_object_get(cheaper, "failure"));
        }
    }
}

static const char *place_of(page *p, const json_t *detail, bool whole) {
    const char *file = record_text(detail, "file");
    const char *slash = whole ? NULL : strrchr(file, '/');
    return TEXT(p, "%s:%jd", slash != NULL ? slash + 1 : file, record_integer(detail, "line"));
}

static int wider(int width, const char *text) {
    return (int)strlen(text) > width ? (int)strlen(text) : width;
}

static void print_summary(page *p) {
    int name_width = 0;
    int kind_width = 0;
    int place_width = 0;
    size_t i = 0;
    const json_t *detail = NULL;
    json_array_foreach(member(p, "details"), i, detail) {
        name_width = wider(name_width, record_text(detail, "site"));
        kind_width = wider(kind_width, record_text(detail, "instruction"));
        place_width = wider(place_width, place_of(p, detail, false));
    }
    json_array_foreach(member(p, "details"), i, detail) {
        line(p, TEXT(p, "  %-*s  %-*s  %-*s  %s", name_width, record_text(detail, "site"),
                     kind_width, record_text(detail, "instruction"), place_width,
                     place_of(p, detail, false), record_text(detail, "algo")));
        if (p->brief) {
            print_next_cheaper(p, 4, detail);
        }
    }
    if (json_array_size(member(p, "unreached")) > 0) {
        paragraph(p, 0, 2,
                  TEXT(p, "No advice for the sites that no case reached: %s.",
                       joined(p, member(p, "unreached"), "site")));
    }
}

static const char *range_of(page *p, const char *label, const json_t *range) {
    const double least = record_number(range, "least");
    const double greatest = record_number(range, "greatest");
    if (least < greatest) {
        return TEXT(p, "%s %.3g to %.3g", label, least, greatest);
    }
    return least > 0 ? TEXT(p, "%s %.3g", label, least) : TEXT(p, "%s zero or not finite", label);
}

static void print_ranges(page *p, const json_t *detail) {
    const json_t *operands = json_object_get(detail, "operands");
    const bool divides = strcmp(record_text(detail, "instruction"), "div") == 0;
    const intmax_t binades = record_integer(detail, "binades_above_subnormal");
    line(p,
         TEXT(p, "  Magnitudes: %s, %s%s",
              range_of(p, divides ? "dividends" : "operands", json_array_get(operands, 0)),
              divides ? TEXT(p, "%s, ", range_of(p, "divisors", json_array_get(operands, 1))) : "",
              range_of(p, "results", json_object_get(detail, "results"))));
    if (record_site_flushed(detail)) {
        line(p, TEXT(p, "  It flushes %jd subnormal operands and %jd results, yet the cases pass.",
                     record_integer(detail, "flushed_inputs"),
                     record_integer(detail, "flushed_outputs")));
    } else if (binades < 0) {
        line(p, "  The least of them is subnormal.");
    } else if (json_object_get(detail, "binades_above_subnormal") != NULL) {
        line(p, TEXT(p, "  The least of them is a factor of 2^%jd above the subnormals.", binades));
    }
}

static const char *figures_of(page *p, const json_t *outcome) {
    const double ulp = record_number(outcome, "max_ulp");
    return TEXT(p, "%-7s  %9s  %11.0f  %13.0f",
                json_is_true(json_object_get(outcome, "passed")) ? "passes" : "fails",
                TEXT(p, ulp < 1e6 ? "%.0f" : "%.1e", ulp), record_number(outcome, "site_cycles"),
                record_number(outcome, "estimated_cycles"));
}

static void print_columns(page *p, const char *first, const char *last) {
    line(p, TEXT(p, "    %-*s  verdict  worst ULP  site cycles  kernel cycles%s", MODE_WIDTH, first,
                 last));
}

static void print_site(page *p, const json_t *detail) {
    const char *asked = record_text(detail, "requested_algo");
    line(p, "");
    line(p, TEXT(p, "%s: %s on %s, at %s", record_text(detail, "site"),
                 record_text(detail, "instruction"), record_text(detail, "dtype"),
                 place_of(p, detail, true)));
    line(p, TEXT(p, "  Use %s%s.", record_text(detail, "algo"),
                 strcmp(asked, record_text(detail, "algo")) == 0
                     ? ", as the kernel does"
                     : TEXT(p, "; the kernel asks for %s", asked)));
    print_columns(p, "mode", "");
    size_t i = 0;
    const json_t *mode = NULL;
    json_array_foreach(json_object_get(detail, "modes"), i, mode) {
        line(p, TEXT(p, "  %c %-*s  %s", is_chosen(detail, mode) ? '>' : ' ', MODE_WIDTH,
                     record_text(mode, "algo"), figures_of(p, mode)));
    }
    print_next_cheaper(p, 2, detail);
    print_ranges(p, detail);
}

static void print_cost(page *p) {
    static const char *const labels[] = {"all default", "recommended", "all precise"};
    const json_t *rows = member(p, "assignments");
    double cycles[3];
    for (size_t i = 0; i < 3; i++) {
        cycles[i] = fmax(record_number(json_array_get(rows, i), "estimated_cycles"), 1);
    }
    if (p->brief) {
        line(p, TEXT(p, "Estimated cycles: %.0f, which is %.2fx all default and %.2fx all precise.",
                     cycles[1], cycles[1] / cycles[0], cycles[1] / cycles[2]));
        return;
    }
    line(p, "");
    line(p, "All sites together. Cycles are estimates, summed over the cases; ULP are under the "
            "fitted model.");
    print_columns(p, "modes", "  over default");
    for (size_t i = 0; i < 3; i++) {
        line(p, TEXT(p, "  %c %-*s  %s  %11.2fx", i == 1 ? '>' : ' ', MODE_WIDTH, labels[i],
                     figures_of(p, json_array_get(rows, i)), cycles[i] / cycles[0]));
    }
}

static void print_warnings(page *p) {
    const terminal colours = terminal_of(p->stream);
    const char *site = NULL;
    int shown = 0;
    size_t i = 0;
    const json_t *warning = NULL;
    json_array_foreach(member(p, "probe"), i, warning) {
        if (site == NULL || strcmp(site, record_text(warning, "site")) != 0) {
            site = record_text(warning, "site");
            shown = 0;
            (void)fprintf(p->stream, "%s%s", i == 0 && !p->brief ? "\n" : "", colours.yellow);
            paragraph(p, 0, 2,
                      TEXT(p,
                           "Warning: %s flushes subnormals; if data like this can occur, use %s:",
                           site, record_text(warning, "against")));
            (void)fputs(colours.plain, p->stream);
        }
        if (shown++ < (p->brief ? 1 : WARNINGS_PER_SITE)) {
            paragraph(p, 2, 4,
                      TEXT(p, "In %s, %s", record_text(warning, "case"),
                           record_text(warning, "message")));
        }
    }
}

static void print_paste(page *p) {
    const json_t *paste = member(p, "paste");
    if (p->brief) {
        size_t i = 0;
        const json_t *detail = NULL;
        json_array_foreach(member(p, "details"), i, detail) {
            if (strcmp(record_text(detail, "algo"), aiv_algo_name(AIV_INTRINSIC)) != 0) {
                study_write_config(p->stream, "", detail);
            }
        }
        return;
    }
    line(p, "");
    line(p, "# For the case file, in place of the cases' own modes:");
    escape_lines(p->stream, "", record_text(paste, "yaml"));
    line(p, "");
    line(p,
         "// For Ascend C, where a call takes its config as in Div<T, config>(dst, a, b, count):");
    escape_lines(p->stream, "", record_text(paste, "ascend_c"));
}

static void print_notes(page *p) {
    for (size_t i = 0; i < json_array_size(member(p, "notes")); i++) {
        paragraph(p, 0, 2,
                  TEXT(p, "Note: %s", json_string_value(json_array_get(member(p, "notes"), i))));
    }
}

static bool has_a_choice(const page *p) {
    bool any = false;
    for (size_t i = 0; i < json_array_size(member(p, "details")); i++) {
        const json_t *detail = json_array_get(member(p, "details"), i);
        any = any || json_array_size(json_object_get(detail, "modes")) > 1;
    }
    return any;
}

void advice_print(FILE *stream, json_t *advice, bool brief) {
    page p = {.stream = stream, .advice = advice, .brief = brief};
    print_heading(&p);
    print_summary(&p);
    if (member(&p, "failure") != NULL) {
        print_failure(&p, 2, "the most precise modes", member(&p, "failure"));
    }
    print_notes(&p);
    if (has_a_choice(&p)) {
        for (size_t i = 0; !brief && i < json_array_size(member(&p, "details")); i++) {
            print_site(&p, json_array_get(member(&p, "details"), i));
        }
        print_cost(&p);
        print_warnings(&p);
        print_paste(&p);
    }
    aiv_arena_clear(&p.arena);
}
