#include "host/judge/judge.h"

#include "host/base/suggest.h"
#include "host/judge/tally.h"
#include "host/tensor/memory.h"
#include "vector_isa/numerics/dtypes.h"
#include "vector_isa/numerics/fp_env.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Threads share out stripes, whose size depends on the count alone, so sums add up in one order. */
enum { CHUNK = 2048, MAX_STRIPES = 64, LEAST_PARALLEL = 1 << 17 };

/* One output, and where the reference's results for it come from. */
typedef struct judge_job {
    const aiv_tensor *actual;
    const judge_terms *terms;
    judge_limits limits;
    const double *values, *magnitudes; /* each if the reference has already filled it */
    const aiv_call *ranged;            /* if it is to be asked chunk by chunk */
    int32_t output;
} judge_job;

static aiv_status judge_stripe(const judge_job *job, aiv_range stripe, judge_tally *tally) {
    double values[CHUNK];
    double magnitudes[CHUNK];
    for (int64_t first = stripe.begin; first < stripe.end; first += CHUNK) {
        const int64_t count = aiv_lesser(CHUNK, stripe.end - first);
        judge_chunk chunk = {job->actual, job->terms, &job->limits, first, count, NULL, NULL};
        if (job->ranged != NULL) {
            memset(values, 0, (size_t)count * sizeof(double));
            memset(magnitudes, 0, (size_t)count * sizeof(double));
            const aiv_status status = job->ranged->op->reference_range(
                job->ranged, job->output, first, count, (aiv_golden){values, magnitudes});
            if (status != AIV_OK) {
                return status;
            }
            chunk.values = values;
            chunk.magnitudes = magnitudes;
        } else {
            chunk.values = job->values != NULL ? job->values + first : NULL;
            chunk.magnitudes = job->magnitudes != NULL ? job->magnitudes + first : NULL;
        }
        judge_tally_add(tally, &chunk);
    }
    return AIV_OK;
}

static aiv_status judge_reals(const judge_job *job, judge_verdict *verdict) {
    const int64_t count = aiv_tensor_count(job->actual);
    const int64_t size = aiv_greater(aiv_align_up(aiv_ceil_div(count, MAX_STRIPES), CHUNK), CHUNK);
    const int64_t stripes = aiv_ceil_div(count, size);
    judge_tally tallies[MAX_STRIPES];
    aiv_status statuses[MAX_STRIPES];
#pragma omp parallel for schedule(dynamic) if (stripes > 2)
    for (int64_t i = 0; i < stripes; i++) {
        const fenv_t callers = aiv_fp_env_enter();
        const aiv_range stripe = {i * size, aiv_lesser(count, (i + 1) * size)};
        judge_tally tally = {0};
        statuses[i] = judge_stripe(job, stripe, &tally);
        tallies[i] = tally;
        aiv_fp_env_leave(&callers);
    }
    judge_tally total = {0};
    for (int64_t i = 0; i < stripes; i++) {
        if (statuses[i] != AIV_OK) {
            return statuses[i];
        }
        judge_tally_merge(&total, &tallies[i]);
    }
    *verdict = judge_weigh(&total, &job->limits);
    return AIV_OK;
}

/* A complex number is judged as its two parts. */
static aiv_status run_job(const judge_job *job, judge_verdict *verdict) {
    const aiv_tensor actual = aiv_tensor_parts(job->actual);
    judge_terms terms = *job->terms;
    const aiv_tensor **others[] = {&terms.expected, &terms.competitor};
    aiv_tensor parts[2];
    for (int i = 0; i < 2; i++) {
        const aiv_tensor *other = *others[i];
        if (other == NULL) {
            continue;
        }
        if (aiv_dtype_is_complex(other->dtype) != aiv_dtype_is_complex(job->actual->dtype)) {
            *verdict = (judge_verdict){.judged = true, .rule = job->limits.rule.kind};
            (void)snprintf(verdict->reason, sizeof verdict->reason, "the dtype is %s, expected %s",
                           aiv_dtype_name(job->actual->dtype), aiv_dtype_name(other->dtype));
            return AIV_OK;
        }
        parts[i] = aiv_tensor_parts(other);
        *others[i] = &parts[i];
    }
    judge_job of_parts = *job;
    of_parts.actual = &actual;
    of_parts.terms = &terms;
    return judge_reals(&of_parts, verdict);
}

static int64_t part_count(const aiv_tensor *tensor) {
    const aiv_tensor parts = aiv_tensor_parts(tensor);
    return aiv_tensor_count(&parts);
}

/* The geometric mean of the finite, non-zero sizes, to a power of two. A few huge values would lift
 * an ordinary mean, and so excuse all the others. */
static double typical_size(const aiv_tensor *tensor) {
    const int64_t count = aiv_tensor_count(tensor);
    int64_t exponents = 0;
    int64_t used = 0;
#pragma omp parallel for reduction(+ : exponents, used) if (count > LEAST_PARALLEL)
    for (int64_t i = 0; i < count; i++) {
        const double value = aiv_tensor_get(tensor, i);
        if (isnormal(value)) {
            exponents += ilogb(value);
            used++;
        }
    }
    return used > 0 ? ldexp(1, (int)lround((double)exponents / (double)used)) : 0;
}

/* A relative error of 2^-7 in bfloat16, 2^-10 in float16 and 2^-17 otherwise. */
static double roundings_for(aiv_dtype dtype) {
    return dtype == AIV_BFLOAT16 ? 0x1p17 : (dtype == AIV_FLOAT16 ? 0x1p14 : 0x1p7);
}

/* A correct sum loses all its digits only where it cancels to within its own error. By chance, that
 * befalls about twice the relative bound's share of the elements; this adds three deviations. */
static double most_lost_values(int64_t count, double roundings) {
    const double expected = 2 * roundings * 0x1p-24 * (double)count;
    return expected + 3 * sqrt(expected);
}

judge_verdict judge_tensor_within(const aiv_tensor *actual, const judge_terms *terms,
                                  double roundings, const double *magnitudes) {
    const fenv_t callers = aiv_fp_env_enter();
    const bool is_unstated = roundings < 0;
    judge_job job = {.actual = actual,
                     .terms = terms,
                     .limits = judge_limits_of(
                         &terms->rule, actual->dtype,
                         is_unstated ? roundings_for(aiv_dtype_part(actual->dtype)) : roundings),
                     .magnitudes = magnitudes};
    if (is_unstated && magnitudes == NULL && job.limits.rule.kind == RULE_DEFAULT) {
        const aiv_tensor expected = aiv_tensor_parts(terms->expected);
        job.limits.magnitude = typical_size(&expected);
    }
    judge_verdict verdict = {0};
    (void)run_job(&job, &verdict); /* only a reference can fail */
    if ((double)verdict.lost_values > most_lost_values(verdict.count, job.limits.roundings)) {
        job.limits.fails_lost = true;
        (void)run_job(&job, &verdict);
    }
    aiv_fp_env_leave(&callers);
    return verdict;
}

judge_verdict judge_tensor(const aiv_tensor *actual, const judge_terms *terms) {
    return judge_tensor_within(actual, terms, 0, NULL);
}

static int32_t output_count(const aiv_call *call) {
    return aiv_names_count(AIV_NAMES(call->op->outputs));
}

/* The default rule takes its magnitudes from the reference even when the values are given. */
static bool wants_reference(const aiv_call *call, const judge_terms *terms, int32_t i) {
    const bool wants_magnitudes = terms[i].rule.kind == RULE_DEFAULT &&
                                  call->op->outputs[i].roundings > 0 &&
                                  aiv_dtype_is_float(aiv_dtype_part(call->outputs[i].dtype));
    return call->outputs[i].present && !terms[i].skip &&
           (terms[i].expected == NULL || wants_magnitudes);
}

int64_t judge_reference_bytes(const aiv_call *call, const judge_terms *terms) {
    bool wanted = false;
    double bytes = 0;
    for (int32_t i = 0; i < output_count(call); i++) {
        if (call->outputs[i].present) {
            wanted = wanted || wants_reference(call, terms, i);
            bytes += 2.0 * sizeof(double) * (double)(part_count(&call->outputs[i]) + 1);
        }
    }
    if (!wanted || call->op->reference == NULL) {
        return 0;
    }
    return bytes < 0x1p63 ? (int64_t)bytes : INT64_MAX;
}

/* Shares `memory` out between the outputs, and has the reference fill it. */
static aiv_status fill_goldens(const aiv_call *call, double *memory, aiv_golden *goldens) {
    for (int32_t i = 0; i < output_count(call); i++) {
        if (call->outputs[i].present) {
            const int64_t count = part_count(&call->outputs[i]);
            goldens[i] = (aiv_golden){memory, memory + count};
            memory += 2 * count;
        }
    }
    return call->op->reference(call, goldens);
}

static aiv_status judge_each(const aiv_call *call, const judge_terms *terms, bool use_reference,
                             const aiv_golden *goldens, judge_verdict *verdicts) {
    aiv_status status = AIV_OK;
    for (int32_t i = 0; i < output_count(call) && status == AIV_OK; i++) {
        const aiv_tensor *actual = &call->outputs[i];
        const bool ranged =
            use_reference && call->op->reference_range != NULL && wants_reference(call, terms, i);
        const judge_job job = {.actual = actual,
                               .terms = &terms[i],
                               .limits = judge_limits_of(&terms[i].rule, actual->dtype,
                                                         call->op->outputs[i].roundings),
                               .values = goldens[i].values,
                               .magnitudes = goldens[i].magnitudes,
                               .ranged = ranged ? call : NULL,
                               .output = i};
        if (actual->present && !terms[i].skip &&
            (terms[i].expected != NULL || ranged || job.values != NULL)) {
            status = run_job(&job, &verdicts[i]);
        }
    }
    return status;
}

aiv_status judge_outputs(aiv_call *call, const judge_terms *terms, bool use_reference,
                         judge_verdict *verdicts) {
    const fenv_t callers = aiv_fp_env_enter();
    const int64_t bytes = use_reference ? judge_reference_bytes(call, terms) : 0;
    aiv_golden goldens[AIV_MAX_TENSORS] = {0};
    aiv_status status = AIV_OK;
    double *memory = NULL;
    memset(verdicts, 0, (size_t)output_count(call) * sizeof *verdicts);
    if (bytes > 0) {
        memory = aiv_buffer_allocate(bytes);
        status = memory != NULL ? fill_goldens(call, memory, goldens) : AIV_NO_MEMORY;
    }
    if (status == AIV_OK) {
        status = judge_each(call, terms, use_reference, goldens, verdicts);
    }
    aiv_buffer_free(memory);
    if (status != AIV_OK) {
        (void)aiv_refuse(call, "the reference of %s %s", call->op->name,
                         status == AIV_NO_MEMORY ? "ran out of memory" : "refused the case");
    }
    aiv_fp_env_leave(&callers);
    return status;
}

static void explain(aiv_call *call, const char *output, const judge_verdict *verdict) {
    const judge_element *worst = &verdict->worst[0];
    if (!verdict->judged) {
        (void)aiv_refuse(call, "%s has no reference", call->op->name);
        return;
    }
    (void)aiv_refuse(call, "%s: %s; element %" PRId64 " is %.9g (0x%" PRIX64 "), expected %.9g",
                     output, verdict->reason, worst->index, worst->value, worst->bits,
                     worst->expected);
}

bool judge_call(aiv_call *call, judge_verdict *verdicts) {
    const judge_terms terms[AIV_MAX_TENSORS] = {0};
    judge_verdict own[AIV_MAX_TENSORS];
    verdicts = verdicts != NULL ? verdicts : own;
    if (judge_outputs(call, terms, true, verdicts) != AIV_OK) {
        return false;
    }
    for (int32_t i = 0; i < output_count(call); i++) {
        if (call->outputs[i].present && !verdicts[i].passed) {
            explain(call, call->op->outputs[i].name, &verdicts[i]);
            return false;
        }
    }
    return true;
}
