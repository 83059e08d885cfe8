#include "host/advise/probe.h"

#include <math.h>
#include <stdio.h>

/* Rsqrt has no such twin, so there a difference must be well beyond rounding. */
static const double ROUNDING_SLACK = 1e-3;

static case_result *run_scaled(probe *p, int exponent, bool contrast) {
    study *s = p->study;
    const study_site *site = &s->sites[p->site];
    run_variation variation = study_variation(s, &p->keeping, study_fitted(p->case_index));
    const size_t room = sizeof variation.input_exponents / sizeof variation.input_exponents[0];
    variation.unjudged = true;
    variation.track_ranges = !contrast;
    AIV_EACH(const result_input, input, probe_survey_of(p)->inputs) {
        if (probe_is_scaled(p, input) && (size_t)input->index < room) {
            variation.input_exponents[input->index] = exponent;
        }
    }
    if (contrast) {
        (void)snprintf(variation.contrast.site, RUN_SITE_BYTES, "%s", site->name);
        variation.contrast.rule.has_algo = true;
        variation.contrast.rule.algo = study_algo(s, p->chosen, p->site);
        variation.contrast_slack = site->maths & study_only(AIV_MATH_RSQRT) ? ROUNDING_SLACK : 0;
    }
    s->probe_runs++;
    case_result *result =
        s->advisor->run(s->advisor->context, &probe_case_of(p)->source, &variation);
    p->stopped = p->stopped || result->stop.present;
    return result;
}

double probe_headroom(const case_result *result, const char *site) {
    advice_site sum = {0};
    study_sum_site(&sum, result, site);
    return sum.has_headroom ? sum.headroom : HUGE_VAL;
}

bool probe_meets_subnormals(probe *p, int exponent) {
    AIV_EACH(const study_screen, known, probe_case_of(p)->screens) {
        if (known->exponent == exponent && (known->input == p->input || exponent == 0)) {
            return known->meets[p->site];
        }
    }
    case_result *result = run_scaled(p, exponent, false);
    study_screen screen = {.input = p->input, .exponent = exponent};
    for (int32_t i = 0; i < p->study->search.site_count; i++) {
        screen.meets[i] = probe_headroom(result, p->study->sites[i].name) < 0;
    }
    result_free(result);
    *STUDY_ADD(p->study, probe_case_of(p)->screens) = screen;
    return screen.meets[p->site];
}

bool probe_warns_at(probe *p, int exponent, advice_warning *warning) {
    if (p->stopped || !probe_meets_subnormals(p, exponent)) {
        return false;
    }
    study *s = p->study;
    case_result *result = run_scaled(p, exponent, true);
    result_contrast harm = result->contrast;
    harm.output = study_keep(s, harm.output);
    result_free(result);
    if (harm.flushed_inputs == 0 && harm.flushed_outputs == 0) {
        return false;
    }
    *warning = (advice_warning){.harm = harm,
                                .site = s->sites[p->site].name,
                                .case_name = probe_case_of(p)->result->name,
                                .algo = study_algo(s, p->chosen, p->site),
                                .against = study_algo(s, &p->keeping, p->site),
                                .exponent = exponent};
    AIV_EACH(const result_input, input, probe_survey_of(p)->inputs) {
        if (probe_is_scaled(p, input)) {
            *STUDY_ADD(s, warning->inputs) = input->name;
        }
    }
    warning->message = study_word_warning(&s->advisor->arena, warning);
    return true;
}
