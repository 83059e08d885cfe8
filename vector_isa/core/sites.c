#include "vector_isa/core/sites.h"

#include "vector_isa/core/core.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool aiv_site_matches(const aiv_site_report *site, const char *key) {
    if (strcmp(site->name, key) == 0) {
        return true;
    }
    char place[AIV_PATH_BYTES + 16];
    (void)snprintf(place, sizeof place, "%s:%" PRId32, site->at.file, site->at.line);
    const size_t length = strlen(place);
    const size_t tail = strlen(key);
    return tail <= length && strcmp(place + length - tail, key) == 0 &&
           (tail == length || place[length - tail - 1] == '/');
}

static void point_at_own_text(aiv_stored_site *site) {
    site->shown.name = site->name;
    site->shown.at.file = site->file;
}

/* The frame by which the operator's own folder calls a line that lies outside it, or NULL. */
static const aiv_frame *caller_of_shared(aiv_where where) {
    static const char folder[] = "/op_kernel/";
    const char *entry = NULL;
    const aiv_frame *frame;
    for (size_t depth = 0; (frame = aiv_where_frame(where, depth)) != NULL; depth++) {
        entry = strstr(frame->at.file, folder) != NULL ? frame->at.file : entry;
    }
    for (size_t depth = 0; entry != NULL; depth++) {
        frame = aiv_where_frame(where, depth);
        if (strncmp(frame->at.file, entry, (size_t)(strstr(entry, folder) - entry) + 1) == 0) {
            return depth > 0 ? frame : NULL;
        }
    }
    return NULL;
}

static void describe(aiv_stored_site *site, const aiv_site_tally *tally) {
    const char *label = tally->config.label;
    *site = (aiv_stored_site){
        .shown = {.math = tally->math,
                  .dtype = tally->dtype,
                  .requested = tally->config.algo,
                  .algo = tally->algo,
                  .error_model = tally->mode.error_model},
        .where = aiv_is_place(tally->where) ? tally->where : NULL,
        .is_labelled = label != NULL,
        .is_register = tally->is_register,
        .is_simt = tally->is_simt,
    };
    site->shown.at.line = aiv_where_split(tally->where, site->file);
    (void)snprintf(site->name, sizeof site->name, "%s",
                   label != NULL ? label : aiv_where_brief(tally->where));
    const aiv_frame *caller = label == NULL ? caller_of_shared(tally->where) : NULL;
    if (caller != NULL) {
        const size_t used = strlen(site->name);
        (void)snprintf(site->name + used, sizeof site->name - used, "@%s:%" PRId32,
                       strrchr(caller->at.file, '/') + 1, caller->at.line);
    }
    point_at_own_text(site);
}

/* Rules for a whole instruction go first, so that those for a site win. */
static void apply_rules(const aiv_options *options, aiv_site_report *site) {
    for (int for_site = 0; for_site <= 1; for_site++) {
        for (size_t i = 0; i < options->rule_count; i++) {
            const aiv_precision_rule *rule = &options->rules[i];
            if (for_site ? rule->site != NULL && aiv_site_matches(site, rule->site)
                         : rule->site == NULL && rule->math == site->math) {
                site->algo = rule->has_algo ? rule->algo : site->algo;
                site->error_model = rule->has_error_model ? rule->error_model : site->error_model;
            }
        }
    }
}

static void choose_mode(aiv_core *core, aiv_site_tally *tally) {
    const aiv_options *options = &core->sim->options;
    tally->algo = tally->config.algo;
    tally->mode.error_model = options->error_model;
    aiv_stored_site site;
    describe(&site, tally);
    apply_rules(options, &site.shown);
    tally->algo = tally->is_simt ? tally->algo : site.shown.algo; /* SIMT has no modes */
    if ((uint32_t)tally->algo >= AIV_ALGO_COUNT ||
        !aiv_algo_exists(core->chip->arch, tally->math, tally->dtype, tally->algo)) {
        aiv_core_refuse(core, "%s: %s has no %s mode of %s for %s (site %s)",
                        aiv_where_text(core->where), options->device->name,
                        (uint32_t)tally->algo < AIV_ALGO_COUNT ? aiv_algo_name(tally->algo)
                                                               : "such",
                        core->instruction, aiv_dtype_name(tally->dtype), site.name);
    }
    const aiv_algo effective = aiv_algo_effective(core->chip->arch, tally->math, tally->dtype,
                                                  tally->algo, !options->no_ftz);
    tally->mode = aiv_math_mode_of(core->chip->arch, tally->math, effective);
    tally->mode.error_model = site.shown.error_model;
    tally->mode.div_threshold = (float)options->device->div_threshold;
    tally->mode.seed = options->seed;
    tally->cost = aiv_math_cost(&options->device->timing, tally->math, tally->dtype, effective);
}

aiv_site_tally *aiv_site_tally_of(aiv_core *core, aiv_math math, aiv_dtype dtype,
                                  aiv_config config) {
    aiv_site_tallies *tallies = &core->block->sites;
    for (size_t i = 0; i < tallies->count; i++) {
        aiv_site_tally *tally = &tallies->items[i];
        if (tally->where == core->where && tally->config.label == config.label &&
            tally->config.algo == config.algo && tally->math == math && tally->dtype == dtype) {
            return tally;
        }
    }
    aiv_site_tally fresh = {.where = core->where, .config = config, .math = math, .dtype = dtype};
    fresh.is_simt = core->simt.is_running;
    choose_mode(core, &fresh);
    aiv_site_tally *tally = AIV_APPEND(tallies);
    aiv_need_memory(core, tally != NULL);
    *tally = fresh;
    return tally;
}

void aiv_check_sqrt_range(aiv_core *core, aiv_site_tally *site) {
    if (site != NULL && site->counts.out_of_range > 0) {
        site->counts.out_of_range = 0;
        aiv_report(core, (aiv_note){.kind = AIV_SQRT_RANGE, .is_warning = true},
                   "%s: an operand is above 2^126, where the vendor does not promise this 0 ULP "
                   "mode's result",
                   core->instruction);
    }
}

void aiv_magnitudes_add(aiv_magnitudes *range, double value) {
    const double magnitude = fabs(value);
    if (magnitude > 0 && isfinite(magnitude)) {
        range->least = range->least == 0 ? magnitude : fmin(range->least, magnitude);
        range->greatest = fmax(range->greatest, magnitude);
    }
}

static void add_range(aiv_magnitudes *range, aiv_magnitudes other) {
    aiv_magnitudes_add(range, other.least);
    aiv_magnitudes_add(range, other.greatest);
}

static void add_tally(aiv_site_report *site, const aiv_site_tally *tally) {
    site->dtype = tally->dtype == AIV_FLOAT16 ? AIV_FLOAT16 : site->dtype;
    site->elements += tally->elements;
    site->flushed_inputs += tally->counts.flushed_inputs;
    site->flushed_outputs += tally->counts.flushed_outputs;
    site->cycles += tally->cycles;
    add_range(&site->operands[0], tally->operands[0]);
    add_range(&site->operands[1], tally->operands[1]);
    add_range(&site->results, tally->results);
}

/* Calls that share a label but not a mode stay apart, so that neither hides the other. */
static bool is_same_site(const aiv_stored_site *a, const aiv_stored_site *b) {
    return a->shown.math == b->shown.math && a->shown.requested == b->shown.requested &&
           a->shown.algo == b->shown.algo && strcmp(a->name, b->name) == 0 &&
           (a->is_labelled || strcmp(a->file, b->file) == 0);
}

bool aiv_sites_merge(aiv_sites *sites, aiv_site_tallies *tallies) {
    for (size_t t = 0; t < tallies->count; t++) {
        aiv_stored_site site;
        describe(&site, &tallies->items[t]);
        size_t i = 0;
        while (i < sites->count && !is_same_site(&sites->items[i], &site)) {
            i++;
        }
        if (i == sites->count) {
            if (!AIV_RESERVE(sites, i + 1)) {
                return false;
            }
            sites->items[sites->count++] = site;
        }
        add_tally(&sites->items[i].shown, &tallies->items[t]);
    }
    tallies->count = 0;
    return true;
}

void aiv_sites_publish(aiv_sites *sites) {
    for (size_t i = 0; i < sites->count; i++) {
        point_at_own_text(&sites->items[i]);
    }
}
