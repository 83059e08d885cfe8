#include "host/case/read.h"
#include "host/yaml/fields.h"

#include <float.h>
#include <string.h>

static bool read_figure(const aiv_node *map, const char *key, double greatest, bool *has,
                        double *value, aiv_error *error) {
    const aiv_node *node = aiv_node_get(map, key);
    *has = node != NULL;
    return aiv_read_bounded(node, key, 0, greatest, value, error);
}

/* `spec` is known only to the case's own `standard`. */
static bool read_standard(const aiv_node *node, bool takes_spec, judge_rule *rule,
                          aiv_error *error) {
    const char *const names[] = {
        "mix_tolerance", "stat_rel_err", "close", "binary_equal", takes_spec ? "spec" : NULL, NULL};
    const char *name = NULL;
    if (!aiv_read_text(node, "standard", &name, error)) {
        return false;
    }
    if (strcasecmp(name, rule_kind_name(RULE_CROSS_CHECK)) == 0) {
        return aiv_fail(error, node->at,
                        "cross_check needs a third tensor; write the outputs with --out, and use "
                        "`aivsim compare`");
    }
    return rule_of_standard(name, rule) || (takes_spec && strcmp(name, "spec") == 0) ||
           aiv_fail_unknown(error, node->at, "standard", name, AIV_NAMES(names));
}

bool aiv_case_read_standard(aiv_case *c, aiv_error *error) {
    const aiv_node *node = aiv_node_get(c->tree, "standard");
    judge_rule unused = {0};
    c->standard = node != NULL ? node->text : NULL;
    return node == NULL || read_standard(node, true, &unused, error);
}

static bool check_combination(const aiv_node *map, const judge_rule *rule, aiv_error *error) {
    const bool has_standard = aiv_node_get(map, "standard") != NULL;
    const bool has_figures = rule->has_rtol || rule->has_atol || rule->has_share;
    if (aiv_node_get(map, "max_ulp") != NULL && (has_figures || has_standard)) {
        return aiv_fail(error, map->at, "give one rule: max_ulp, or rtol and atol, or a standard");
    }
    if ((rule->kind == RULE_STAT_REL_ERR || rule->signed_zeros) && has_figures) {
        return aiv_fail(error, map->at, "%s takes no rtol, atol or share",
                        aiv_node_get(map, "standard")->text);
    }
    if (rule->has_inexact_share && has_standard) {
        return aiv_fail(error, map->at, "inexact_share goes with max_ulp, not with a standard");
    }
    if (rule->has_share && rule->kind != RULE_CLOSE && rule->kind != RULE_MIX_TOLERANCE) {
        return aiv_fail(error, map->at, "share needs `standard: close` or mix_tolerance");
    }
    return !rule->round_expected || rule->kind != RULE_DEFAULT ||
           aiv_fail(error, map->at, "round_expected needs rtol, atol or a standard");
}

bool aiv_read_rule(const aiv_node *map, bool *has_rule, judge_rule *rule, aiv_error *error) {
    const aiv_node *max_ulp = aiv_node_get(map, "max_ulp");
    const aiv_node *standard = aiv_node_get(map, "standard");
    int64_t steps = 0;
    if (!aiv_read_integer(max_ulp, "max_ulp", 0, INT64_MAX, &steps, error) ||
        !read_figure(map, "rtol", FLT_MAX, &rule->has_rtol, &rule->rtol, error) ||
        !read_figure(map, "atol", FLT_MAX, &rule->has_atol, &rule->atol, error) ||
        !read_figure(map, "share", 1, &rule->has_share, &rule->share, error) ||
        !read_figure(map, "inexact_share", 1, &rule->has_inexact_share, &rule->inexact_share,
                     error) ||
        !aiv_read_bool(aiv_node_get(map, "round_expected"), "round_expected", &rule->round_expected,
                       error)) {
        return false;
    }
    rule->max_ulp = (uint64_t)steps;
    if (max_ulp != NULL) {
        rule->kind = RULE_MAX_ULP;
    } else if (rule->has_rtol || rule->has_atol) {
        rule->kind = RULE_RTOL_ATOL;
    }
    if (standard != NULL && !read_standard(standard, false, rule, error)) {
        return false;
    }
    *has_rule = rule->kind != RULE_DEFAULT || rule->has_inexact_share;
    return check_combination(map, rule, error);
}
