#include "host/case/device.h"
#include "host/case/read.h"
#include "host/yaml/fields.h"
#include "vector_isa/device/profile.h"
#include "vector_isa/numerics/names.h"

static bool read_algo(const aiv_node *node, aiv_precision_rule *rule, aiv_error *error) {
    const char *name = NULL;
    rule->has_algo = node != NULL;
    if (!aiv_read_text(node, "a precision mode", &name, error)) {
        return false;
    }
    if (node == NULL || aiv_algo_parse(name, &rule->algo)) {
        return true;
    }
    const char *names[AIV_ALGO_COUNT + 1] = {0};
    for (int i = 0; i < AIV_ALGO_COUNT; ++i) {
        names[i] = aiv_algo_name((aiv_algo)i);
    }
    return aiv_fail_unknown(error, node->at, "precision mode", name, AIV_NAMES(names));
}

static bool read_model(const aiv_node *map, aiv_error_model *model, aiv_error *error) {
    const aiv_node *node = aiv_node_get(map, "error_model");
    const char *name = NULL;
    if (!aiv_read_text(node, "error_model", &name, error)) {
        return false;
    }
    if (node == NULL || aiv_error_model_parse(name, model)) {
        return true;
    }
    const char *names[AIV_ERROR_MODEL_COUNT + 1] = {0};
    for (int i = 0; i < AIV_ERROR_MODEL_COUNT; ++i) {
        names[i] = aiv_error_model_name((aiv_error_model)i);
    }
    return aiv_fail_unknown(error, node->at, "error model", name, AIV_NAMES(names));
}

/* A mode, or {algo, error_model}. */
static bool read_choice(const aiv_node *node, aiv_precision_rule *rule, aiv_error *error) {
    static const char *const keys[] = {"algo", "error_model", NULL};
    if (node->kind != AIV_NODE_MAP) {
        return read_algo(node, rule, error);
    }
    rule->has_error_model = aiv_node_get(node, "error_model") != NULL;
    return aiv_check_keys(node, "a site", AIV_NAMES(keys), error) &&
           read_algo(aiv_node_get(node, "algo"), rule, error) &&
           read_model(node, &rule->error_model, error);
}

/* Whether the modes under `sites` are meant for the case's chip. */
static bool read_sites_chip(const aiv_case *c, const aiv_node *precision, bool *applies,
                            aiv_error *error) {
    const aiv_node *node = aiv_node_get(precision, "sites_for");
    const char *name = NULL;
    if (!aiv_read_text(node, "sites_for", &name, error)) {
        return false;
    }
    const aiv_device *chip = node != NULL ? aiv_device_named(name, node->at, error) : NULL;
    *applies = chip == NULL || chip->arch == c->device->arch;
    return node == NULL || chip != NULL;
}

static bool read_rules(aiv_case *c, const aiv_node *precision, const aiv_node *sites,
                       aiv_error *error) {
    const size_t most = AIV_MATH_COUNT + (sites != NULL ? sites->count : 0);
    aiv_precision_rule *rules = AIV_NEW(c->arena, aiv_precision_rule, most);
    aiv_location *positions = AIV_NEW(c->arena, aiv_location, most);
    c->options.rules = rules;
    c->rule_positions = positions;
    bool sites_apply = true;
    if (!read_sites_chip(c, precision, &sites_apply, error)) {
        return false;
    }
    for (size_t i = 0; i < most; ++i) {
        const bool is_site = i >= AIV_MATH_COUNT;
        const aiv_node *key = is_site ? sites->keys[i - AIV_MATH_COUNT] : NULL;
        const aiv_node *node = is_site ? aiv_node_get(sites, key->text)
                                       : aiv_node_get(precision, aiv_math_name((aiv_math)i));
        if (node == NULL) {
            continue;
        }
        positions[c->options.rule_count] = is_site ? key->at : node->at;
        aiv_precision_rule *rule = &rules[c->options.rule_count++];
        *rule = is_site ? (aiv_precision_rule){.site = key->text}
                        : (aiv_precision_rule){.math = (aiv_math)i};
        if (!read_choice(node, rule, error)) {
            return false;
        }
        if (is_site && !sites_apply) {
            rule->has_algo = false;
            c->options.rule_count -= rule->has_error_model ? 0 : 1;
        }
    }
    return true;
}

bool aiv_case_read_precision(aiv_case *c, aiv_error *error) {
    static const char *const keys[] = {"div",   "sqrt",      "rsqrt", "reciprocal",  "exp", "ln",
                                       "sites", "sites_for", "ftz",   "error_model", NULL};
    const aiv_node *precision = aiv_node_get(c->tree, "precision");
    const aiv_node *sites = aiv_node_get(precision, "sites");
    bool ftz = true;
    const bool read = aiv_check_keys(precision, "precision", AIV_NAMES(keys), error) &&
                      aiv_check_map(sites, "sites", error) &&
                      aiv_read_bool(aiv_node_get(precision, "ftz"), "ftz", &ftz, error) &&
                      read_model(precision, &c->options.error_model, error) &&
                      read_rules(c, precision, sites, error);
    c->options.no_ftz = !ftz;
    return read;
}
