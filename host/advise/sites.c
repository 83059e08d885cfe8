/* The sites that the runs have shown, and the modes that each can have in all of them. */
#include "host/advise/study.h"

#include <string.h>

enum { EXHAUSTIVE_UP_TO = 64 };

/* Of modes that act alike, the first here is the one to recommend. The last loses least. */
static const aiv_algo spellings[SEARCH_MAX_MODES] = {
    AIV_INTRINSIC, AIV_PRECISION_1ULP_FTZ_TRUE, AIV_PRECISION_0ULP_FTZ_TRUE,
    AIV_PRECISION_1ULP_FTZ_FALSE, AIV_PRECISION_0ULP_FTZ_FALSE};

int32_t study_find_site(const study *s, const char *name) {
    for (int32_t i = 0; i < s->site_count; i++) {
        if (strcmp(s->sites[i].name, name) == 0) {
            return i;
        }
    }
    return SEARCH_NO_SITE;
}

static int32_t find_or_add(study *s, const char *name) {
    const int32_t known = study_find_site(s, name);
    if (known != SEARCH_NO_SITE) {
        return known;
    }
    if (s->site_count == SEARCH_MAX_SITES) {
        s->overflowed = true;
        return SEARCH_NO_SITE;
    }
    s->sites[s->site_count].name = study_keep(s, name);
    return s->site_count++;
}

static int64_t acts_as(const result_mode *modes, aiv_algo algo) {
    return modes[algo].exists ? (int64_t)modes[algo].acts_as : -1;
}

static void note_modes(study_site *site, const result_mode *modes) {
    for (size_t i = 0; i < SEARCH_MAX_MODES; i++) {
        const aiv_algo algo = spellings[i];
        const int64_t effective = acts_as(modes, algo);
        const study_set self = study_only(algo);
        const bool inexact =
            effective == AIV_PRECISION_1ULP_FTZ_TRUE || effective == AIV_PRECISION_1ULP_FTZ_FALSE;
        const bool flushing =
            effective == AIV_PRECISION_1ULP_FTZ_TRUE || effective == AIV_PRECISION_0ULP_FTZ_TRUE;
        site->missing |= effective < 0 ? self : 0;
        site->inexact |= inexact ? self : 0;
        site->flushing |= flushing ? self : 0;
        site->true_to_name |= effective == algo ? self : 0;
        site->costs[algo] += modes[algo].cost;
        for (size_t k = 0; k < SEARCH_MAX_MODES; k++) {
            const bool alike = acts_as(modes, spellings[k]) == effective;
            site->unlike[algo] |= alike ? 0 : study_only(spellings[k]);
        }
    }
}

void study_note_sites(study *s, study_case *c, const case_result *result) {
    const study_case before = *c;
    AIV_EACH(const result_site, entry, result->sites) {
        const int32_t index = find_or_add(s, entry->info.name);
        if (index == SEARCH_NO_SITE || before.reaches[index]) {
            continue;
        }
        study_site *site = &s->sites[index];
        site->maths |= study_only(entry->info.math);
        c->reaches[index] = true;
        s->has_news = true;
        if (c->has_modes) {
            const bool is_half = entry->info.dtype == AIV_FLOAT16;
            *(is_half ? &site->half_case : &site->float_case) = c->source.name;
            note_modes(site, entry->modes);
        }
    }
}

static bool is_worth_listing(const study_site *site, uint8_t count, aiv_algo algo) {
    bool worth = (site->true_to_name & ~site->missing & study_only(algo)) != 0;
    for (uint8_t i = 0; i < count; i++) {
        worth = worth && (site->unlike[algo] & study_only(site->modes[i])) != 0;
    }
    return worth || algo == AIV_INTRINSIC;
}

static search_site list_modes(study_site *site) {
    search_site listed = {0};
    for (size_t i = 0; i < SEARCH_MAX_MODES; i++) {
        const aiv_algo algo = spellings[i];
        if (is_worth_listing(site, listed.mode_count, algo)) {
            uint8_t at = listed.mode_count++;
            for (; at > 0 && listed.costs[at - 1] > site->costs[algo]; at--) {
                site->modes[at] = site->modes[at - 1];
                listed.costs[at] = listed.costs[at - 1];
            }
            site->modes[at] = algo;
            listed.costs[at] = site->costs[algo];
        }
    }
    return listed;
}

void study_list_modes(study *s) {
    s->has_news = false;
    s->search = (search){.site_count = s->site_count,
                         .case_count = s->cases.count,
                         .exhaustive_up_to = EXHAUSTIVE_UP_TO,
                         .oracle = study_passes,
                         .context = s,
                         .arena = &s->advisor->arena};
    for (int32_t i = 0; i < s->site_count; i++) {
        s->search.sites[i] = list_modes(&s->sites[i]);
        for (size_t k = 0; k < SEARCH_MAX_MODES; k++) {
            s->search.sites[i].precise = study_mode(s, i, spellings[k]);
        }
    }
}

uint8_t study_mode(const study *s, int32_t site, aiv_algo algo) {
    const study_site *known = &s->sites[site];
    for (uint8_t mode = 0; mode < s->search.sites[site].mode_count; mode++) {
        if ((known->unlike[algo] & study_only(known->modes[mode])) == 0) {
            return mode;
        }
    }
    return s->search.sites[site].precise;
}

aiv_algo study_algo(const study *s, const search_choice *choice, int32_t site) {
    const bool is_chosen = choice != NULL && site < s->search.site_count;
    return is_chosen ? s->sites[site].modes[choice->modes[site]] : AIV_INTRINSIC;
}

search_choice study_default(const study *s) {
    search_choice choice = {0};
    for (int32_t i = 0; i < s->search.site_count; i++) {
        choice.modes[i] = study_mode(s, i, AIV_INTRINSIC);
    }
    return choice;
}
