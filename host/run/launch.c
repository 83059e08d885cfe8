/* Runs a case's kernel: once, or many times for `bench`. */
#include "host/base/notice.h"
#include "host/base/suggest.h"
#include "host/result/collect.h"
#include "host/run/trial.h"
#include "host/run/variation.h"
#include "vector_isa/inspect.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

static void print_from_kernel(void *context, int64_t core, const char *text) {
    (void)context;
    do {
        const int length = (int)strcspn(text, "\n");
        aiv_notice("[core %jd] %.*s\n", (intmax_t)core, length, text);
        text += length + (text[length] == '\n' ? 1 : 0);
    } while (*text != '\0');
}

aiv_options trial_options(const trial *t) {
    const run_variation *variation = &t->job->variation;
    aiv_options options = t->c.options;
    options.no_check = t->runner->settings->no_check;
    options.trace = t->runner->settings->trace;
    const bool is_quiet = variation->survey || variation->returns_values || variation->is_repeat;
    options.print = is_quiet ? NULL : print_from_kernel;
    options.threads = variation->is_repeat ? 1 : options.threads;
    run_vary_options(t->c.arena, variation, &options);
    return options;
}

static aiv_status timed_run(trial *t, const aiv_options *options, double *seconds) {
    watch_threads();
    trial_enter(t, PHASE_KERNEL);
    const double start = watch_now();
    const aiv_status status = t->call.op->steps->run(&t->call, t->runner->sim, options);
    *seconds = watch_now() - start;
    return status;
}

static int ascending(const void *a, const void *b) {
    const double x = *(const double *)a;
    const double y = *(const double *)b;
    return (x > y) - (x < y);
}

/* The run before this one was the warm-up. */
static aiv_status bench(trial *t, const aiv_options *options, double *median) {
    const size_t count = (size_t)t->runner->settings->repeat;
    double *times = AIV_NEW(t->c.arena, double, count);
    for (size_t i = 0; i < count; i++) {
        const aiv_status status = timed_run(t, options, &times[i]);
        if (status != AIV_OK) {
            return status;
        }
    }
    qsort(times, count, sizeof *times, ascending);
    *median = (times[(count - 1) / 2] + times[count / 2]) / 2;
    t->result->bench = (result_bench){(int64_t)count, times[0], times[count - 1]};
    return AIV_OK;
}

static aiv_names declared_sites(const trial *t) {
    return trial_is_ascend_c(t) ? (aiv_names){0} : AIV_NAMES(t->call.op->descriptor->sites);
}

static aiv_names known_sites(const trial *t) {
    const aiv_names declared = declared_sites(t);
    int32_t count = aiv_names_count(declared);
    const char **names =
        AIV_NEW(t->c.arena, const char *, (size_t)count + t->result->sites.count + 1);
    for (int32_t i = 0; i < count; i++) {
        names[i] = aiv_names_at(declared, i);
    }
    AIV_EACH(const result_site, site, t->result->sites) {
        const char *name = site->info.name;
        if (aiv_names_find(AIV_NAMES(names), name) < 0) {
            names[count++] = name;
        }
    }
    return AIV_NAMES(names);
}

/* Another case may reach it. Ascend C declares no sites, and each tiling key runs other lines. */
static bool may_be_site(const trial *t, const char *key) {
    return trial_is_ascend_c(t) ? strchr(key, ':') != NULL
                                : aiv_names_find(declared_sites(t), key) >= 0;
}

static bool check_site_keys(trial *t) {
    if (t->job->variation.replaces_rules || aiv_sim_was_cut_short(t->runner->sim)) {
        return true;
    }
    for (size_t i = 0; i < t->c.options.rule_count; i++) {
        const char *key = t->c.options.rules[i].site;
        if (key == NULL || aiv_sim_rule_was_used(t->runner->sim, i)) {
            continue;
        }
        if (!may_be_site(t, key)) {
            return aiv_fail_unknown(&t->error, t->c.rule_positions[i], "site", key, known_sites(t));
        }
        result_warn(t->result,
                    "no call of this case carries the site '%s', so its rule did nothing", key);
    }
    return true;
}

/* Whether the kernel must run again now, on one thread, to give the same result everywhere. */
static bool repeats_here(trial *t, const aiv_options *options) {
    const bool needs_repeat = options->threads != 1 && omp_get_max_threads() > 1 &&
                              aiv_sim_depended_on_threads(t->runner->sim);
    t->result->wants_repeat = needs_repeat && trial_updates_inputs(t);
    return needs_repeat && !t->result->wants_repeat;
}

bool trial_launch(trial *t) {
    aiv_options options = trial_options(t);
    trial_enter(t, PHASE_COMPILE);
    if (t->call.op->steps->prepare(&t->call, !options.no_check) != AIV_OK) {
        t->cause = CAUSE_BUILD;
        return trial_refuse(t, "kernel");
    }
    double seconds = 0;
    aiv_status status = timed_run(t, &options, &seconds);
    options.print = NULL; /* the kernel has had its say */
    if (status == AIV_OK && t->runner->settings->mode == RUN_BENCH) {
        status = bench(t, &options, &seconds);
    } else if (repeats_here(t, &options)) {
        options.threads = 1;
        status = timed_run(t, &options, &seconds);
    }
    if (status != AIV_OK && status != AIV_FAULT) {
        return trial_refuse(t, NULL);
    }
    result_collect_run(t->result, t->runner->sim, options.track_ranges);
    if (t->call.warning != NULL) {
        result_warn(t->result, "%s", t->call.warning);
    }
    t->result->kernel_seconds = seconds;
    if (options.trace) {
        result_collect_trace(t->result, t->runner->sim, t->c.device, t->job->serial);
    }
    return check_site_keys(t);
}
