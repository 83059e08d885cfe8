/* The evidence: what fails, and what each mode costs. */
#include "host/advise/text/page.h"

#include <math.h>
#include <string.h>

enum { MODE_WIDTH = 24 };

static const char *stress_of(page *p, const json_t *failure) {
    const char *model = record_text(failure, "error_model");
    const char *site = record_text(failure, "biased_site");
    if (site[0] != '\0') {
        return PAGE_TEXT(p, " when %s errs %s zero and the rest the other way", site,
                         strcmp(model, "toward_zero") == 0 ? "toward" : "away from");
    }
    return p->brief && strcmp(model, "fitted") == 0
               ? ""
               : PAGE_TEXT(p, " under the %s error model", model);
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
    return PAGE_TEXT(p, "%s is %.*g, expected %.*g%s%s",
                     study_element_name(&p->arena, record_text(failure, "output"),
                                        json_object_get(element, "position")),
                     digits, record_number(element, "value"), digits,
                     record_number(element, "expected"),
                     is_near ? PAGE_TEXT(p, " (%.0f ULP)", ulp) : "",
                     others > 0 && !p->brief ? PAGE_TEXT(p, ", and %jd more", others) : "");
}

void page_failure(page *p, int indent, const char *subject, const json_t *failure) {
    page_paragraph(p, indent, indent + 2,
                   PAGE_TEXT(p, "With %s, case %s fails%s: %s", subject,
                             record_text(failure, "case"), stress_of(p, failure),
                             symptom_of(p, failure)));
    /* Without advice, the case follows in full. */
    if (!p->brief && json_is_true(page_member(p, "found"))) {
        page_line(p, PAGE_TEXT(p, "%*srepeat: %s", indent + 2, "", record_text(failure, "repeat")));
    }
}

static bool is_chosen(const json_t *detail, const json_t *mode) {
    return strcmp(record_text(mode, "algo"), record_text(detail, "algo")) == 0;
}

void page_next_cheaper(page *p, int indent, const json_t *detail) {
    const json_t *modes = json_object_get(detail, "modes");
    for (size_t i = 1; i < json_array_size(modes); i++) {
        const json_t *cheaper = json_array_get(modes, i - 1);
        if (is_chosen(detail, json_array_get(modes, i))) {
            page_failure(p, indent, record_text(cheaper, "algo"),
                         json_object_get(cheaper, "failure"));
        }
    }
}

const char *page_place(page *p, const json_t *detail, bool whole) {
    const char *file = record_text(detail, "file");
    const char *slash = whole ? NULL : strrchr(file, '/');
    return PAGE_TEXT(p, "%s:%jd", slash != NULL ? slash + 1 : file, record_integer(detail, "line"));
}

static const char *range_of(page *p, const char *label, const json_t *range) {
    const double least = record_number(range, "least");
    const double greatest = record_number(range, "greatest");
    if (least < greatest) {
        return PAGE_TEXT(p, "%s %.3g to %.3g", label, least, greatest);
    }
    return least > 0 ? PAGE_TEXT(p, "%s %.3g", label, least)
                     : PAGE_TEXT(p, "%s zero or not finite", label);
}

static void print_ranges(page *p, const json_t *detail) {
    const json_t *operands = json_object_get(detail, "operands");
    const bool divides = strcmp(record_text(detail, "instruction"), "div") == 0;
    const intmax_t binades = record_integer(detail, "binades_above_subnormal");
    page_line(
        p, PAGE_TEXT(
               p, "  Magnitudes: %s, %s%s",
               range_of(p, divides ? "dividends" : "operands", json_array_get(operands, 0)),
               divides ? PAGE_TEXT(p, "%s, ", range_of(p, "divisors", json_array_get(operands, 1)))
                       : "",
               range_of(p, "results", json_object_get(detail, "results"))));
    if (record_site_flushed(detail)) {
        page_line(
            p,
            PAGE_TEXT(p, "  It flushes %jd subnormal operands and %jd results, yet the cases pass.",
                      record_integer(detail, "flushed_inputs"),
                      record_integer(detail, "flushed_outputs")));
    } else if (binades < 0) {
        page_line(p, "  The least of them is subnormal.");
    } else if (json_object_get(detail, "binades_above_subnormal") != NULL) {
        page_line(p, PAGE_TEXT(p, "  The least of them is a factor of 2^%jd above the subnormals.",
                               binades));
    }
}

static const char *figures_of(page *p, const json_t *outcome) {
    const double ulp = record_number(outcome, "max_ulp");
    return PAGE_TEXT(p, "%-7s  %9s  %11.0f  %13.0f",
                     json_is_true(json_object_get(outcome, "passed")) ? "passes" : "fails",
                     PAGE_TEXT(p, ulp < 1e6 ? "%.0f" : "%.1e", ulp),
                     record_number(outcome, "site_cycles"),
                     record_number(outcome, "estimated_cycles"));
}

static void print_columns(page *p, const char *first, const char *last) {
    page_line(p, PAGE_TEXT(p, "    %-*s  verdict  worst ULP  site cycles  kernel cycles%s",
                           MODE_WIDTH, first, last));
}

void page_site(page *p, const json_t *detail) {
    const char *asked = record_text(detail, "requested_algo");
    page_line(p, "");
    page_line(p, PAGE_TEXT(p, "%s: %s on %s, at %s", record_text(detail, "site"),
                           record_text(detail, "instruction"), record_text(detail, "dtype"),
                           page_place(p, detail, true)));
    page_line(p, PAGE_TEXT(p, "  Use %s%s.", record_text(detail, "algo"),
                           strcmp(asked, record_text(detail, "algo")) == 0
                               ? ", as the kernel does"
                               : PAGE_TEXT(p, "; the kernel asks for %s", asked)));
    print_columns(p, "mode", "");
    size_t i = 0;
    const json_t *mode = NULL;
    json_array_foreach(json_object_get(detail, "modes"), i, mode) {
        page_line(p, PAGE_TEXT(p, "  %c %-*s  %s", is_chosen(detail, mode) ? '>' : ' ', MODE_WIDTH,
                               record_text(mode, "algo"), figures_of(p, mode)));
    }
    page_next_cheaper(p, 2, detail);
    print_ranges(p, detail);
}

void page_cost(page *p) {
    static const char *const labels[] = {"all default", "recommended", "all precise"};
    const json_t *rows = page_member(p, "assignments");
    double cycles[3];
    for (size_t i = 0; i < 3; i++) {
        cycles[i] = fmax(record_number(json_array_get(rows, i), "estimated_cycles"), 1);
    }
    if (p->brief) {
        page_line(
            p, PAGE_TEXT(
                   p, "Estimated cycles: %.0f, which is %.2fx all default and %.2fx all precise.",
                   cycles[1], cycles[1] / cycles[0], cycles[1] / cycles[2]));
        return;
    }
    page_line(p, "");
    page_line(p,
              "All sites together. Cycles are estimates, summed over the cases; ULP are under the "
              "fitted model.");
    print_columns(p, "modes", "  over default");
    for (size_t i = 0; i < 3; i++) {
        page_line(p,
                  PAGE_TEXT(p, "  %c %-*s  %s  %11.2fx", i == 1 ? '>' : ' ', MODE_WIDTH, labels[i],
                            figures_of(p, json_array_get(rows, i)), cycles[i] / cycles[0]));
    }
}
