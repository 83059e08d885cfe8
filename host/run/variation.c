#include "host/run/variation.h"

void run_vary_options(aiv_arena *arena, const run_variation *variation, aiv_options *options) {
    options->track_ranges = variation->track_ranges;
    if (variation->replaces_rules) {
        aiv_precision_rule *rules = AIV_NEW(arena, aiv_precision_rule, variation->rule_count);
        for (size_t i = 0; i < variation->rule_count; i++) {
            rules[i] = variation->rules[i].rule;
            rules[i].site = variation->rules[i].site[0] != '\0' ? variation->rules[i].site : NULL;
        }
        options->rules = rules;
        options->rule_count = variation->rule_count;
        options->error_model = variation->error_model;
    }
}
