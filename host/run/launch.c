/* Gives a case its tensors, and runs its kernel: once, or many times for `bench`. */
#include "host/base/notice.h"
#include "host/base/suggest.h"
#include "host/result/collect.h"
#include "host/run/trial.h"
#include "host/tensor/memory.h"
#include "vector_isa/inspect.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { POISON = 0xFF, POISON_STRIDE = 1 << 21 };

static void poison(aiv_tensor *tensor) {
    const int64_t bytes = aiv_tensor_bytes(tensor);
#pragma omp parallel for if (bytes > POISON_STRIDE)
    for (int64_t at = 0; at < bytes; at += POISON_STRIDE) {
        memset((char *)tensor->data + at, POISON, (size_t)aiv_lesser(POISON_STRIDE, bytes - at));
    }
}

static void rescale(aiv_tensor *tensor, int32_t exponent) {
    if (tensor->present && exponent != 0 && aiv_dtype_is_float(tensor->dtype)) {
        const int64_t count = aiv_tensor_count(tensor);
        for (int64_t i = 0; i < count; i++) {
            aiv_store(tensor->dtype, tensor->data, i, ldexp(aiv_tensor_get(tensor, i), exponent));
        }
    }
}

bool trial_make_tensors(trial *t) {
    trial_enter(t, PHASE_LOAD);
    if (!aiv_case_make_inputs(&t->c, &t->call, &t->error)) {
        return false;
    }
    for (int32_t i = 0; i < AIV_MAX_TENSORS; i++) {
        aiv_tensor *output = &t->call.outputs[i];
        rescale(&t->call.inputs[i], t->job->variation.input_exponents[i]);
        if (output->present) {
            if (!aiv_tensor_allocate(output, &t->error)) {
                return aiv_error_wrap(&t->error, t->c.at);
            }
            poison(output);
        }
    }
    return true;
}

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
    options.track_ranges = variation->track_ranges;
    options.print = variation->survey ? NULL : print_from_kernel;
    if (variation->replaces_rules) {
        aiv_precision_rule *rules = AIV_NEW(t->c.arena, aiv_precision_rule, variation->rule_count);
        for (size_t i = 0; i < variation->rule_count; i++) {
            rules[i] = variation->rules[i].rule;
            rules[i].site = variation->rules[i].site[0] != '\0' ? variation->rules[i].site : NULL;
        }
        options.rules = rules;
        options.rule_count = variation->rule_count;
        options.error_model = variation->error_model;
    }
    return options;
}

static aiv_status timed_run(trial *t, const aiv_options *options, double *seconds) {
    watch_threads();
    trial_enter(t, PHASE_KERNEL);
    const double start = watch_now();
    aiv_status status = aiv_call_tile(&t->call, t->c.settings, t->c.setting_count, t->plan);
    if (status == AIV_OK) {
        status = aiv_call_run(&t->call, t->plan, t->runner->sim, options);
    }
    *seconds = watch_now() - start;
    return status;
}

static int ascending(const void *a, const void *b) {
    const double x = *(const double *)a;
    const double y = *(const double *)b;
    return (x > y) - (x < y);
}

/* The run before this one was the warm-up, and has printed whatever the kernel has to say. */
static aiv_status bench(trial *t, aiv_options options, double *median) {
    const size_t count = (size_t)t->runner->settings->repeat;
    double *times = AIV_NEW(t->c.arena, double, count);
    options.print = NULL;
    for (size_t i = 0; i < count; i++) {
        const aiv_status status = timed_run(t, &options, &times[i]);
        if (status != AIV_OK) {
            return status;
        }
    }
    qsort(times, count, sizeof *times, ascending);
    *median = (times[(count - 1) / 2] + times[count / 2]) / 2;
    t->result->bench = (result_bench){(int64_t)count, times[0], times[count - 1]};
    return AIV_OK;
}

static aiv_names known_sites(const trial *t) {
    const aiv_names declared = AIV_NAMES(t->call.op->sites);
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

static bool check_site_keys(trial *t) {
    if (t->job->variation.replaces_rules || aiv_sim_was_cut_short(t->runner->sim)) {
        return true;
    }
    for (size_t i = 0; i < t->c.options.rule_count; i++) {
        const char *key = t->c.options.rules[i].site;
        if (key != NULL && !aiv_sim_rule_was_used(t->runner->sim, i) &&
            aiv_names_find(AIV_NAMES(t->call.op->sites), key) < 0) {
            return aiv_fail_unknown(&t->error, t->c.rule_positions[i], "site", key, known_sites(t));
        }
    }
    return true;
}

bool trial_launch(trial *t) {
    const aiv_options options = trial_options(t);
    double seconds = 0;
    aiv_status status = timed_run(t, &options, &seconds);
    if (status == AIV_OK && t->runner->settings->mode == RUN_BENCH) {
        status = bench(t, options, &seconds);
    }
    if (status != AIV_OK && status != AIV_FAULT) {
        return trial_refuse(t, NULL);
    }
    result_collect_run(t->result, t->runner->sim, options.track_ranges);
    trial_survey(t);
    t->result->kernel_seconds = seconds;
    if (options.trace) {
        result_collect_trace(t->result, t->runner->sim, t->c.device, t->job->serial);
    }
    return check_site_keys(t);
}
