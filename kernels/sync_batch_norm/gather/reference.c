#include "kernels/sync_batch_norm/gather/signature.h"
#include "kernels/sync_batch_norm/moments.h"
#include "vector_isa/numerics/fp_env.h"

#include <float.h>

typedef struct moments {
    aiv_sized mean;
    aiv_sized deviations; /* the sum of their squares */
} moments;

/* `more` is how many roundings a sum over the ranks may spend beyond those of our own kernel. */
typedef moments channel_moments(const aiv_call *call, int64_t channel, double total, double more);

/* The factor on a magnitude that adds `more` to the roundings of an output. */
static double widening(const aiv_call *call, int32_t output, double more) {
    return 1 + more / call->op->outputs[output].roundings;
}

static double element(const aiv_call *call, int32_t input, int64_t rank, int64_t channel) {
    return aiv_tensor_get(&call->inputs[input], rank * call->inputs[input].shape[1] + channel);
}

static moments from_moments(const aiv_call *call, int64_t channel, double total, double more) {
    const aiv_tensor *counts = &call->inputs[IN_COUNTS];
    const double eps = aiv_gather_attr(call, ATTR_EPS);
    moments all = {.mean = {0}};
    for (int64_t rank = 0; rank < counts->shape[0]; rank++) {
        const double count = aiv_tensor_get(counts, rank);
        if (count != 0) {
            /* A subnormal term is rounded as coarsely as the least normal one. */
            const double weighed = element(call, IN_CENTRES, rank, channel) * count;
            const double term = weighed / total;
            const double size = term != 0 && fabs(term) < FLT_MIN ? FLT_MIN : fabs(term);
            all.mean = aiv_sized_plus(all.mean, aiv_sized_of(term, size));
            all.mean.is_unsure |= aiv_sized_term(weighed).is_unsure;
        }
    }
    for (int64_t rank = 0; rank < counts->shape[0]; rank++) {
        const double count = aiv_tensor_get(counts, rank);
        if (count != 0) {
            const double std = 1 / element(call, IN_SPREADS, rank, channel);
            const double gap = element(call, IN_CENTRES, rank, channel) - all.mean.value;
            const aiv_sized spread =
                aiv_sized_of(std * std - eps + gap * gap, std * std + eps + gap * gap);
            all.deviations = aiv_sized_plus(all.deviations, aiv_sized_times(spread, count));
        }
    }
    all.mean.magnitude *= widening(call, OUT_MEAN_ALL, more);
    all.deviations.magnitude *= widening(call, OUT_RUNNING_VAR, more);
    /* An error in the mean adds its square to the variance. */
    all.deviations.magnitude += 8 * 0x1p-24 * all.mean.magnitude * all.mean.magnitude * fabs(total);
    return all;
}

static moments from_sums(const aiv_call *call, int64_t channel, double total, double more) {
    aiv_sized sum = {0};
    aiv_sized squares = {0};
    for (int64_t rank = 0; rank < call->inputs[IN_COUNTS].shape[0]; rank++) {
        const double term = element(call, IN_CENTRES, rank, channel);
        const double square = element(call, IN_SPREADS, rank, channel);
        sum = aiv_sized_plus(sum, aiv_sized_term(term));
        squares = aiv_sized_plus(squares, aiv_sized_term(square));
    }
    sum.magnitude *= widening(call, OUT_MEAN_ALL, more);
    squares.magnitude *= widening(call, OUT_RUNNING_VAR, more);
    aiv_sized mean = aiv_sized_of(sum.value / total, sum.magnitude / fabs(total));
    mean.is_unsure |= sum.is_unsure;
    return (moments){mean, aiv_sized_plus(squares, aiv_sized_times(sum, -mean.value))};
}

static void set_outputs(const aiv_call *call, const aiv_golden *goldens, int64_t channel,
                        moments all, double total) {
    const double momentum = aiv_gather_attr(call, ATTR_MOMENTUM);
    const double eps = aiv_gather_attr(call, ATTR_EPS);
    const double radicand = all.deviations.value / total + eps;
    const double cancellation = (all.deviations.magnitude / fabs(total) + eps) / radicand;
    const double invstd = 1 / sqrt(radicand);
    all.deviations.is_unsure |= all.mean.is_unsure;
    aiv_sized unbiased = aiv_sized_times(all.deviations, 1 / (total - 1));
    unbiased.magnitude *= fmax(fabs(total / (total - 1)), 1); /* T - 1 may cancel too */
    aiv_golden_set(goldens[OUT_MEAN_ALL], channel, all.mean);
    aiv_golden_set(goldens[OUT_INVSTD_ALL], channel, aiv_sized_of(invstd, invstd * cancellation));
    if (aiv_sized_times(all.deviations, 1 / total).is_unsure) {
        goldens[OUT_INVSTD_ALL].magnitudes[channel] = AIV_ANY_RESULT;
    }
    aiv_golden_set(goldens[OUT_RUNNING_MEAN], channel,
                   aiv_blend_running(&call->inputs[IN_RUNNING_MEAN], channel, momentum, all.mean));
    aiv_golden_set(goldens[OUT_RUNNING_VAR], channel,
                   aiv_blend_running(&call->inputs[IN_RUNNING_VAR], channel, momentum, unbiased));
}

/* A float32 sum of N terms, in any order, is off by at most N - 1 roundings of the sum of their
 * sizes. The total count adds as many, unless it is exact: whole counts that stay within 2^24. */
static double roundings_of_any_order(const aiv_tensor *counts) {
    bool is_exact = true;
    double size = 0;
    for (int64_t rank = 0; rank < counts->shape[0]; rank++) {
        const double count = aiv_tensor_get(counts, rank);
        size += fabs(count);
        is_exact = is_exact && count == trunc(count) && size <= 0x1p24;
    }
    return fmax((double)counts->shape[0] - 1, 0) * (is_exact ? 1 : 2);
}

static aiv_status gather(const aiv_call *call, const aiv_golden *goldens, channel_moments *merge,
                         double more) {
    const aiv_tensor *running_mean = &call->inputs[IN_RUNNING_MEAN];
    const aiv_tensor *running_var = &call->inputs[IN_RUNNING_VAR];
#pragma omp parallel num_threads(aiv_threads_for(&call->inputs[IN_CENTRES]))
    {
        const fenv_t callers = aiv_fp_env_enter();
        double total = 0;
        for (int64_t rank = 0; rank < call->inputs[IN_COUNTS].shape[0]; rank++) {
            total += (float)aiv_tensor_get(&call->inputs[IN_COUNTS], rank); /* as it is cast */
        }
#pragma omp for
        for (int64_t channel = 0; channel < running_mean->shape[0]; channel++) {
            if (total == 0) {
                goldens[OUT_RUNNING_MEAN].values[channel] = aiv_tensor_get(running_mean, channel);
                goldens[OUT_RUNNING_VAR].values[channel] = aiv_tensor_get(running_var, channel);
            } else {
                set_outputs(call, goldens, channel, merge(call, channel, total, more), total);
            }
        }
        aiv_fp_env_leave(&callers);
    }
    return AIV_OK;
}

aiv_status aiv_gather_fused_reference(const aiv_call *call, const aiv_golden *goldens) {
    return gather(call, goldens, from_moments, 0);
}

aiv_status aiv_gather_sums_reference(const aiv_call *call, const aiv_golden *goldens) {
    return gather(call, goldens, from_sums, 0);
}

aiv_status aiv_gather_fused_any_order(const aiv_call *call, const aiv_golden *goldens) {
    return gather(call, goldens, from_moments, roundings_of_any_order(&call->inputs[IN_COUNTS]));
}

aiv_status aiv_gather_sums_any_order(const aiv_call *call, const aiv_golden *goldens) {
    return gather(call, goldens, from_sums, roundings_of_any_order(&call->inputs[IN_COUNTS]));
}
