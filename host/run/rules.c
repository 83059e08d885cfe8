/* Settles an output's rule between the case's own, its `standard`, and a TTK golden's spec. */
#include "host/run/trial.h"

#include <string.h>

static bool has_float_input(const trial *t) {
    bool found = false;
    for (int32_t i = 0; i < t->call.inputs.count; i++) {
        const aiv_tensor *input = &t->call.inputs.items[i].tensor;
        found = found || (input->present && aiv_dtype_is_float(input->dtype));
    }
    return found;
}

/* A row's figures are for `close` alone. False if the name is no standard that a case can have. */
static bool take_standard(judge_rule *rule, trial_standard standard) {
    judge_rule named = {.round_expected = rule->round_expected, .threshold = standard.threshold};
    if (!rule_of_standard(standard.name, &named)) {
        return false;
    }
    if (named.kind != rule->kind || named.kind == RULE_STAT_REL_ERR) {
        *rule = named;
    }
    return true;
}

static void choose_standard(trial *t, const op_tensor *output, judge_rule *rule) {
    const aiv_dtype dtype = output->tensor.dtype;
    const trial_standard declared = t->spec_standards[dtype];
    const bool is_declared = declared.name != NULL && declared.name[0] != '\0';
    const char *chosen = t->c.standard;
    const bool by_spec = chosen != NULL ? strcmp(chosen, "spec") == 0 : rule->kind == RULE_DEFAULT;
    if (chosen != NULL && !by_spec) {
        (void)take_standard(rule, (trial_standard){chosen, 0});
    }
    if (is_declared && strcmp(declared.name, "quant") == 0 && dtype == AIV_INT8 &&
        has_float_input(t) && !rule->signed_zeros) {
        *rule = (judge_rule){.kind = RULE_MAX_ULP, .max_ulp = 1};
    } else if (is_declared && by_spec && !take_standard(rule, declared)) {
        result_warn(t->result, "%s: the golden's standard %s is not applied; the rule is %s",
                    output->name, declared.name, rule_kind_name(rule->kind));
    }
}

void trial_settle_rule(trial *t, int32_t i) {
    const op_tensor *output = &t->call.outputs.items[i];
    judge_rule *rule = &t->outputs[i].terms.rule;
    if (rule->has_share && !aiv_dtype_is_float(aiv_dtype_part(output->tensor.dtype)) &&
        !t->c.ttk_row) {
        result_warn(t->result,
                    "%s: under a standard, integers must be equal, so `share` does nothing; to let "
                    "some differ, use `max_ulp` with `inexact_share`",
                    output->name);
    }
    if ((rule->kind == RULE_DEFAULT && !rule->has_inexact_share) ||
        rule->kind >= RULE_MIX_TOLERANCE) {
        choose_standard(t, output, rule);
    }
    if (trial_has_ttk_golden(t) && t->c.ttk_row) {
        rule->round_expected = false;
        rule->share_as_ttk = true;
    }
}
