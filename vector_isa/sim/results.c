/* Reading what a run left. */
#include "vector_isa/check/checker.h"
#include "vector_isa/sim/sim.h"
#include "vector_isa/timing/timer.h"

#include <stdio.h>

void aiv_sim_publish(aiv_sim *sim) {
    aiv_findings_publish(&sim->findings);
    aiv_sites_publish(&sim->sites);
    if (sim->status != AIV_OK && sim->status != AIV_FAULT) {
        return;
    }
    for (size_t i = 0; i < sim->findings.count; i++) {
        const aiv_stored_finding *finding = &sim->findings.items[i];
        if (finding->shown.severity == AIV_ERROR && finding->pending_in < 0) {
            (void)snprintf(sim->message, sizeof sim->message, "%s%s%s: %s",
                           finding->at == NULL ? "" : aiv_where_text(finding->at),
                           finding->at == NULL ? "" : ": ", finding->shown.kind, finding->message);
            return;
        }
    }
    sim->message[0] = '\0';
}

const char *aiv_sim_message(const aiv_sim *sim) {
    return sim->message;
}

const aiv_finding *aiv_sim_finding(const aiv_sim *sim, size_t index) {
    return index < sim->findings.count ? &sim->findings.items[index].shown : NULL;
}

const aiv_site_report *aiv_sim_site(const aiv_sim *sim, size_t index) {
    return index < sim->sites.count ? &sim->sites.items[index].shown : NULL;
}

bool aiv_sim_site_is_simt(const aiv_sim *sim, size_t index) {
    return index < sim->sites.count && sim->sites.items[index].is_simt;
}

bool aiv_sim_site_is_register(const aiv_sim *sim, size_t index) {
    return index < sim->sites.count && sim->sites.items[index].is_register;
}

const aiv_frame *aiv_sim_finding_frame(const aiv_sim *sim, size_t index, size_t depth) {
    return index < sim->findings.count && sim->findings.items[index].has_stack
               ? aiv_where_frame(sim->findings.items[index].at, depth)
               : NULL;
}

const aiv_frame *aiv_sim_site_frame(const aiv_sim *sim, size_t index, size_t depth) {
    return index < sim->sites.count ? aiv_where_frame(sim->sites.items[index].where, depth) : NULL;
}

const aiv_estimate *aiv_sim_estimate(const aiv_sim *sim) {
    return &sim->timing->estimate;
}

bool aiv_sim_rule_was_used(const aiv_sim *sim, size_t index) {
    const aiv_precision_rule *rule = &sim->options.rules[index];
    for (size_t i = 0; i < sim->sites.count; i++) {
        const aiv_site_report *site = &sim->sites.items[i].shown;
        if (rule->site == NULL ? rule->math == site->math : aiv_site_matches(site, rule->site)) {
            return true;
        }
    }
    return false;
}

bool aiv_sim_was_cut_short(const aiv_sim *sim) {
    return sim->is_cut_short;
}

bool aiv_sim_depended_on_threads(const aiv_sim *sim) {
    bool has_raced = false; /* a warning too, as for a scatter to equal indices */
    for (size_t i = 0; i < sim->findings.count; i++) {
        has_raced = has_raced || sim->findings.items[i].kind == AIV_CORE_RACE;
    }
    return sim->has_polled || has_raced;
}

const aiv_trace_event *aiv_sim_trace(const aiv_sim *sim, size_t *count, int64_t *dropped) {
    *count = sim->timing->trace.count;
    *dropped = sim->timing->dropped_events;
    return sim->timing->trace.items;
}

aiv_position_report aiv_sim_position(const aiv_sim *sim, const void *fault_address) {
    const aiv_core *found = NULL;
    for (int thread = 0; thread < AIV_MAX_CORES; thread++) {
        const aiv_core *core = sim->running[thread].core;
        if (core != NULL &&
            (found == NULL || pthread_equal(sim->running[thread].thread, pthread_self()))) {
            found = core;
        }
    }
    if (found == NULL) {
        return (aiv_position_report){.core = -1};
    }
    return (aiv_position_report){found->block->index, aiv_where_text(found->where),
                                 aiv_fiber_guard_holds(&found->fiber, fault_address)};
}
