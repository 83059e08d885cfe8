#include "host/case/read.h"
#include "host/yaml/fields.h"

#include <float.h>
#include <strings.h>

static bool read_figure(const aiv_node *map, const char *key, double greatest, bool *has,
                        double *value, aiv_error *error) {
    const aiv_node *node = aiv_node_get(map, key);
    *has = node != NULL;
    return aiv_read_bounded(node, key, 0, greatest, value, error);
}

static bool read_standard(const aiv_node *node, judge_rule *rule, aiv_error *error) {
    const char *names[RULE_CROSS_CHECK - RULE_MIX_TOLERANCE + 1] = {0};
    const char *name = NULL;
    if (!aiv_read_text(node, "standard", &name, error)) {
        return false;
    }
    if (strcasecmp(name, rule_kind_name(RULE_CROSS_CHECK)) == 0) {
        return aiv_fail(error, node->at,
                        "cross_check needs a third tensor; write the outputs with --out, and use "
                        "`aivsim compare`");
    }
    for (rule_kind kind = RULE_MIX_TOLERANCE; kind < RULE_CROSS_CHECK; ++kind) {
        names[kind - RULE_MIX_TOLERANCE] = rule_kind_name(kind);
        if (strcasecmp(name, rule_kind_name(kind)) == 0) {
            rule->kind = kind;
            return true;
        }
    }
    return aiv_fail_unknown(error, node->at, "standard", name, AIV_NAMES(names));
}

static bool check_combination(const aiv_node *map, const judge_rule *rule, aiv_error *error) {
    const bool has_figures = rule->has_rtol || rule->has_atol || rule->has_share;
    if (aiv_node_get(map, "max_ulp") != NULL && (has_figures || rule->kind != RULE_MAX_ULP)) {
        return aiv_fail(error, map->at, "give one rule: max_ulp, or rtol and atol, or a standard");
    }
    if (rule->kind == RULE_STAT_REL_ERR && has_figures) {
        return aiv_fail(error, map->at, "stat_rel_err takes no rtol, atol or share");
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
    if (standard != NULL && !read_standard(standard, rule, error)) {
        return false;
    }
    *has_rule = rule->kind != RULE_DEFAULT;
    return check_combination(map, rule, error);
}
