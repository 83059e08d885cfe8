/* Runs a kernel again with one site in another mode, and says what that did to the outputs. */
#include "host/run/trial.h"
#include "host/tensor/memory.h"
#include "vector_isa/inspect.h"

#include <math.h>
#include <string.h>

/* From the mildest. */
typedef enum harm { HARM_NONE, HARM_VALUE, HARM_ZERO, HARM_NAN, HARM_INFINITY, HARM_COUNT } harm;

typedef struct damage {
    int64_t counts[HARM_COUNT];
    harm worst;
    double distance; /* relative, of the worst element */
    int32_t output;
    int64_t index;
} damage;

static harm harm_of(double before, double after, double slack) {
    if (before == after || (isnan(before) && isnan(after))) {
        return HARM_NONE;
    }
    if (isfinite(before) && !isfinite(after)) {
        return isnan(after) ? HARM_NAN : HARM_INFINITY;
    }
    if (after == 0) {
        return HARM_ZERO;
    }
    return isfinite(before) && fabs(after - before) <= slack * fabs(before) ? HARM_NONE
                                                                            : HARM_VALUE;
}

static void compare_output(const trial *t, int32_t output, damage *found) {
    const aiv_tensor *kept = &t->outputs[output].expected;
    const aiv_tensor *tensor = &t->call.outputs.items[output].tensor;
    const int64_t count = aiv_lesser(aiv_tensor_count(kept), aiv_tensor_count(tensor));
    for (int64_t i = 0; i < count; i++) {
        const double before = aiv_tensor_get(kept, i);
        const double after = aiv_tensor_get(tensor, i);
        const harm kind = harm_of(before, after, t->job->variation.contrast_slack);
        const double distance = kind == HARM_VALUE ? fabs((after - before) / before) : 0;
        found->counts[kind]++;
        if (kind > found->worst || (kind == found->worst && distance > found->distance)) {
            found->worst = kind;
            found->distance = distance;
            found->output = output;
            found->index = i;
        }
    }
}

static result_contrast describe_damage(const trial *t, const damage *found) {
    const int64_t *counts = found->counts;
    const aiv_tensor *output = &t->call.outputs.items[found->output].tensor;
    result_contrast contrast = {
        .differing =
            counts[HARM_VALUE] + counts[HARM_ZERO] + counts[HARM_NAN] + counts[HARM_INFINITY],
        .infinities = counts[HARM_INFINITY],
        .nans = counts[HARM_NAN],
        .zeros = counts[HARM_ZERO],
        .output = t->call.outputs.items[found->output].name,
        .tensor = aiv_tensor_like(output),
        .index = found->index,
        .value = aiv_tensor_get(output, found->index),
        .precise = aiv_tensor_get(&t->outputs[found->output].expected, found->index)};
    const aiv_site_report *site = NULL;
    for (size_t i = 0; (site = aiv_sim_site(t->runner->sim, i)) != NULL; i++) {
        if (strcmp(site->name, t->job->variation.contrast.site) == 0) {
            contrast.flushed_inputs += site->flushed_inputs;
            contrast.flushed_outputs += site->flushed_outputs;
        }
    }
    return contrast;
}

static bool keep_outputs(trial *t) {
    for (int32_t i = 0; i < t->call.outputs.count; i++) {
        const aiv_tensor *output = &t->call.outputs.items[i].tensor;
        if (output->present) {
            aiv_tensor_free(&t->outputs[i].expected);
            t->outputs[i].expected = *output;
            t->outputs[i].expected.data = NULL;
            if (!aiv_tensor_allocate(&t->outputs[i].expected, &t->error)) {
                return aiv_error_wrap(&t->error, t->c.at);
            }
            memcpy(t->outputs[i].expected.data, output->data, (size_t)aiv_tensor_bytes(output));
        }
    }
    return true;
}

static bool run_again(trial *t) {
    const run_rule *extra = &t->job->variation.contrast;
    aiv_options options = trial_options(t);
    aiv_precision_rule *rules = AIV_NEW(t->c.arena, aiv_precision_rule, options.rule_count + 1);
    for (size_t i = 0; i < options.rule_count; i++) {
        rules[i] = options.rules[i];
    }
    rules[options.rule_count] = extra->rule;
    rules[options.rule_count++].site = extra->site;
    options.rules = rules;
    trial_enter(t, PHASE_KERNEL);
    const aiv_status status = t->call.op->steps->run(&t->call, t->runner->sim, &options);
    trial_enter(t, PHASE_WRITE);
    return (status == AIV_OK || status == AIV_FAULT) && !aiv_sim_was_cut_short(t->runner->sim);
}

bool trial_contrast(trial *t) {
    if (t->job->variation.contrast.site[0] == '\0' || aiv_sim_was_cut_short(t->runner->sim)) {
        return true;
    }
    if (!keep_outputs(t)) {
        return false;
    }
    damage found = {0};
    const bool finished = run_again(t);
    for (int32_t i = 0; finished && i < t->call.outputs.count; i++) {
        if (t->call.outputs.items[i].tensor.present) {
            compare_output(t, i, &found);
        }
    }
    if (found.worst != HARM_NONE) {
        t->result->contrast = describe_damage(t, &found);
    }
    return true;
}
