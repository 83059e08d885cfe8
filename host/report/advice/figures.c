/* The evidence: what fails, and what each mode costs. */
#include "host/report/advice/page.h"
#include "host/report/text.h"

#include <math.h>

enum { MODE_WIDTH = 24 };

static const char *stress_of(page *p, const advice_failure *failure) {
    const aiv_error_model model = failure->error_model;
    if (failure->biased_site != NULL) {
        return PAGE_TEXT(p, " when %s errs %s zero and the rest the other way",
                         failure->biased_site,
                         model == AIV_MODEL_TOWARD_ZERO ? "toward" : "away from");
    }
    return p->brief && model == AIV_MODEL_FITTED
               ? ""
               : PAGE_TEXT(p, " under the %s error model", aiv_error_model_name(model));
}

static const char *symptom_of(page *p, const advice_failure *failure) {
    const judge_element *element = &failure->element;
    if (failure->output == NULL) {
        return failure->message;
    }
    const double ulp = result_ulp(element->ulp);
    const intmax_t others = failure->mismatches - 1;
    const bool is_near = ulp < 1e4;
    const int digits = is_near ? 9 : 4;
    return PAGE_TEXT(
        p, "%s is %.*g, expected %.*g%s%s",
        advice_element_name(&p->arena, failure->output, &failure->tensor, element->index), digits,
        result_shown(element->value), digits, result_shown(element->expected),
        is_near ? PAGE_TEXT(p, " (%.0f ULP)", ulp) : "",
        others > 0 && !p->brief ? PAGE_TEXT(p, ", and %jd more", others) : "");
}

void page_failure(page *p, int indent, const char *subject, const advice_failure *failure) {
    page_paragraph(p, indent, indent + 2,
                   PAGE_TEXT(p, "With %s, case %s fails%s: %s", subject, failure->case_name,
                             stress_of(p, failure), symptom_of(p, failure)));
    /* Without advice, the case follows in full. */
    if (!p->brief && p->advice->found) {
        page_line(p, PAGE_TEXT(p, "%*srepeat: %s", indent + 2, "", failure->repeat));
    }
}

void page_next_cheaper(page *p, int indent, const advice_site *site) {
    const advice_outcome *cheaper = advice_next_cheaper(site);
    if (cheaper != NULL) {
        page_failure(p, indent, aiv_algo_name(cheaper->algo), cheaper->failure);
    }
}

const char *page_instruction(const page *p, const advice_site *site) {
    return result_instruction_name(site->info.math, p->advice->is_ascend_c);
}

static const char *range_of(page *p, const char *label, aiv_magnitudes range) {
    const double least = range.least;
    const double greatest = range.greatest;
    if (least < greatest) {
        return PAGE_TEXT(p, "%s %.3g to %.3g", label, least, greatest);
    }
    return least > 0 ? PAGE_TEXT(p, "%s %.3g", label, least)
                     : PAGE_TEXT(p, "%s zero or not finite", label);
}

static void print_ranges(page *p, const advice_site *site) {
    const aiv_site_report *info = &site->info;
    const bool divides = info->math == AIV_MATH_DIV;
    const char *divisors = PAGE_TEXT(p, "%s, ", range_of(p, "divisors", info->operands[1]));
    page_line(p, PAGE_TEXT(p, "  Magnitudes: %s, %s%s",
                           range_of(p, divides ? "dividends" : "operands", info->operands[0]),
                           divides ? divisors : "", range_of(p, "results", info->results)));
    if (result_site_flushed(info)) {
        page_line(
            p,
            PAGE_TEXT(p, "  It flushes %jd subnormal operands and %jd results, yet the cases pass.",
                      (intmax_t)info->flushed_inputs, (intmax_t)info->flushed_outputs));
    } else if (site->headroom < 0) {
        page_line(p, "  The least of them is subnormal.");
    } else if (site->has_headroom) {
        page_line(p, PAGE_TEXT(p, "  The least of them is a factor of 2^%d above the subnormals.",
                               (int)site->headroom));
    }
}

static bool has_integers(const page *p) {
    return p->advice->assignments.items[ADVICE_RECOMMENDED].integers > 0;
}

static const char *figures_of(page *p, const advice_outcome *outcome) {
    return PAGE_TEXT(p, "%-7s  %9s  %9s%s  %11.0f  %13.0f",
                     outcome->failure == NULL ? "passes" : "fails",
                     text_share(outcome->tolerance_used).text,
                     PAGE_TEXT(p, outcome->max_ulp < 1e6 ? "%.0f" : "%.1e", outcome->max_ulp),
                     has_integers(p) ? PAGE_TEXT(p, "  %7jd", (intmax_t)outcome->flipped) : "",
                     outcome->site_cycles, outcome->cycles);
}

static void print_columns(page *p, const char *first, const char *last) {
    page_line(
        p, PAGE_TEXT(p, "    %-*s  verdict  tolerance  worst ULP%s  site cycles  kernel cycles%s",
                     MODE_WIDTH, first, has_integers(p) ? "  flipped" : "", last));
}

static void print_site_heading(page *p, const advice_site *site) {
    const aiv_site_report *info = &site->info;
    const char *place = PAGE_TEXT(p, ", at %s:%d", info->at.file, (int)info->at.line);
    page_line(p, "");
    page_line(p, PAGE_TEXT(p, "%s: %s on %s%s", info->name, page_instruction(p, site),
                           aiv_dtype_name(info->dtype), site->stack.count > 0 ? "" : place));
    text_stack(p->stream, "    ", &site->stack);
    if (site->is_simt) {
        page_line(p, "  A SIMT function has no modes, so each row below is the default.");
        return;
    }
    const char *mode = aiv_algo_name(info->algo);
    if (p->advice->is_ascend_c) {
        const char *call = page_instruction(p, site);
        mode = site->is_register
                   ? PAGE_TEXT(p, "Reg::%sSpecificMode%s", call,
                               advice_register_mode(&p->arena, info->math, info->algo))
                   : PAGE_TEXT(p, "%sConfig{%sAlgo::%s}", call, call, mode);
    }
    page_line(p,
              PAGE_TEXT(p, "  Use %s%s.", mode,
                        info->requested == info->algo ? ", as the kernel does"
                                                      : PAGE_TEXT(p, "; the kernel asks for %s",
                                                                  aiv_algo_name(info->requested))));
}

void page_site(page *p, const advice_site *site) {
    print_site_heading(p, site);
    print_columns(p, "mode", "");
    AIV_EACH(const advice_outcome, mode, site->modes) {
        page_line(p, PAGE_TEXT(p, "  %c %-*s  %s", mode->algo == site->info.algo ? '>' : ' ',
                               MODE_WIDTH, aiv_algo_name(mode->algo), figures_of(p, mode)));
    }
    page_next_cheaper(p, 2, site);
    print_ranges(p, site);
}

static void print_margin(page *p, const advice_outcome *chosen) {
    const char *flips = PAGE_TEXT(p, ", and flips %jd of %jd integers", (intmax_t)chosen->flipped,
                                  (intmax_t)chosen->integers);
    page_line(p, PAGE_TEXT(p, "The advice uses up to %s of the tolerance%s.",
                           text_share(chosen->tolerance_used).text, has_integers(p) ? flips : ""));
}

void page_cost(page *p) {
    static const char *const labels[] = {"all default", "recommended", "all precise"};
    const advice_outcome *rows = p->advice->assignments.items;
    double cycles[ADVICE_ASSIGNMENTS];
    for (size_t i = 0; i < ADVICE_ASSIGNMENTS; i++) {
        cycles[i] = fmax(rows[i].cycles, 1);
    }
    if (p->brief) {
        page_line(
            p, PAGE_TEXT(
                   p, "Estimated cycles: %.0f, which is %.2fx all default and %.2fx all precise.",
                   cycles[ADVICE_RECOMMENDED], cycles[ADVICE_RECOMMENDED] / cycles[ADVICE_DEFAULT],
                   cycles[ADVICE_RECOMMENDED] / cycles[ADVICE_PRECISE]));
        print_margin(p, &rows[ADVICE_RECOMMENDED]);
        return;
    }
    page_line(p, "");
    page_line(p,
              "All sites together. Cycles are estimates, summed over the cases; ULP are under the "
              "fitted model.");
    print_columns(p, "modes", "  over default");
    for (size_t i = 0; i < ADVICE_ASSIGNMENTS; i++) {
        page_line(p, PAGE_TEXT(p, "  %c %-*s  %s  %11.2fx", i == ADVICE_RECOMMENDED ? '>' : ' ',
                               MODE_WIDTH, labels[i], figures_of(p, &rows[i]),
                               cycles[i] / cycles[ADVICE_DEFAULT]));
    }
    print_margin(p, &rows[ADVICE_RECOMMENDED]);
}
