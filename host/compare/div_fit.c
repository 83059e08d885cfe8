#include "host/compare/div_fit.h"

#include "host/judge/format.h"
#include "host/judge/judge.h"
#include "host/tensor/memory.h"
#include "vector_isa/lanes/lanes.h"
#include "vector_isa/numerics/fp_env.h"
#include "vector_isa/numerics/names.h"

enum { CHUNK = 4096 };

/* Quotients as a kernel would get them, a chunk at a time. */
typedef struct divider {
    const div_dump *dump;
    aiv_math_mode mode;
    int64_t first, end;
    uint32_t chunk[CHUNK];
} divider;

static void start(divider *d, const div_dump *dump, aiv_math_mode mode, double threshold) {
    d->dump = dump;
    d->mode = mode;
    d->mode.div_threshold = (float)threshold;
    d->first = d->end = 0;
}

static void divide_chunk(divider *d, int64_t first) {
    const aiv_dtype dtype = d->dump->x->dtype;
    const int64_t offset = first * aiv_dtype_bytes(dtype);
    aiv_lane_counts counts = {0};
    d->first = first;
    d->end = aiv_lesser(first + CHUNK, aiv_tensor_count(d->dump->x));
    const aiv_lane_job job = {.dst = (uint8_t *)d->chunk,
                              .a = (const uint8_t *)d->dump->x->data + offset,
                              .b = (const uint8_t *)d->dump->y->data + offset,
                              .count = d->end - first,
                              .rows = 1,
                              .mode = &d->mode,
                              .counts = &counts};
    aiv_lanes_active()->map[AIV_LANE_DIV][dtype](&job);
}

/* Indices must not decrease. */
static inline uint64_t modelled(divider *d, int64_t index) {
    if (index >= d->end) {
        divide_chunk(d, index);
    }
    return aiv_read_bits(d->chunk, index - d->first, aiv_dtype_bytes(d->dump->x->dtype));
}

static inline uint64_t dumped(const div_dump *dump, int64_t index) {
    return aiv_read_bits(dump->quotients->data, index, aiv_dtype_bytes(dump->quotients->dtype));
}

/* Only a quotient that the two extreme thresholds round differently has a say. */
static threshold_range fit_threshold(const div_dump *dump, aiv_math_mode mode,
                                     threshold_vote *votes) {
    const float *x = dump->x->data;
    const float *y = dump->y->data;
    const int64_t count = aiv_tensor_count(dump->x);
    size_t vote_count = 0;
    divider earliest;
    divider latest;
    start(&earliest, dump, mode, 0.5);
    start(&latest, dump, mode, 1);
    for (int64_t i = 0; i < count; i++) {
        const uint64_t up = modelled(&earliest, i);
        const uint64_t down = modelled(&latest, i);
        const uint64_t bits = dumped(dump, i);
        if (up != down && (bits == up || bits == down)) {
            votes[vote_count++] = threshold_vote_of(threshold_fraction(x[i], y[i]), bits == up);
        }
    }
    return threshold_elect(votes, vote_count);
}

/* Two NaNs are no distance apart, so that they never crowd a wrong number out of the examples. */
static uint64_t distance(aiv_dtype dtype, uint64_t a, uint64_t b) {
    if (isnan(aiv_decode(dtype, a)) && isnan(aiv_decode(dtype, b))) {
        return 0;
    }
    const bool finite = isfinite(aiv_decode(dtype, a)) && isfinite(aiv_decode(dtype, b));
    return finite ? format_steps(dtype, a, b) : JUDGE_UNBOUNDED;
}

static void keep_if_far(div_candidate *c, div_example example) {
    int32_t place = c->example_count;
    for (; place > 0 && c->examples[place - 1].ulp < example.ulp; place--) {
        if (place < DIV_EXAMPLES) {
            c->examples[place] = c->examples[place - 1];
        }
    }
    if (place < DIV_EXAMPLES) {
        c->examples[place] = example;
        c->example_count += c->example_count < DIV_EXAMPLES ? 1 : 0;
    }
}

static void count_differences(const div_dump *dump, div_candidate *c, double threshold) {
    const int64_t count = aiv_tensor_count(dump->x);
    divider model;
    start(&model, dump, c->mode, threshold);
    c->threshold = threshold;
    c->differing = c->example_count = 0;
    for (int64_t i = 0; i < count; i++) {
        const uint64_t bits = modelled(&model, i);
        if (bits != dumped(dump, i)) {
            c->differing++;
            keep_if_far(c, (div_example){i, bits, distance(dump->x->dtype, bits, dumped(dump, i))});
        }
    }
}

static aiv_algo effective(const aiv_device *device, aiv_dtype dtype, aiv_algo algo) {
    return aiv_algo_effective(device->arch, AIV_MATH_DIV, dtype, algo, true);
}

static div_candidate try_mode(const div_dump *dump, const aiv_device *device, aiv_algo algo,
                              threshold_vote *votes) {
    const aiv_dtype dtype = dump->x->dtype;
    div_candidate c = {.device = device, .algo = algo};
    c.mode = aiv_math_mode_of(device->arch, AIV_MATH_DIV, effective(device, dtype, algo));
    c.has_threshold = dtype == AIV_FLOAT32 && !c.mode.exact;
    count_differences(dump, &c, device->div_threshold);
    c.differing_as_built = c.differing;
    if (c.has_threshold) {
        c.range = fit_threshold(dump, c.mode, votes);
        if (!threshold_in(c.range, device->div_threshold)) {
            count_differences(dump, &c, threshold_simplest(c.range));
        }
    }
    return c;
}

bool div_needs_new_threshold(const div_candidate *candidate) {
    return candidate->differing < candidate->differing_as_built;
}

bool div_acts_as(const div_candidate *candidate, aiv_dtype dtype, aiv_algo algo) {
    const aiv_device *device = candidate->device;
    return aiv_algo_exists(device->arch, AIV_MATH_DIV, dtype, algo) &&
           effective(device, dtype, algo) == effective(device, dtype, candidate->algo);
}

static bool is_better(const div_candidate *a, const div_candidate *b) {
    if (a->differing != b->differing) {
        return a->differing < b->differing;
    }
    return !div_needs_new_threshold(a) && div_needs_new_threshold(b);
}

static void rank(div_fit *fit, div_candidate candidate) {
    size_t place = fit->count++;
    for (; place > 0 && is_better(&candidate, &fit->candidates[place - 1]); place--) {
        fit->candidates[place] = fit->candidates[place - 1];
    }
    fit->candidates[place] = candidate;
}

static void try_device(const div_dump *dump, const aiv_device *device, threshold_vote *votes,
                       div_fit *fit) {
    /* One name for each behaviour. */
    static const aiv_algo algos[] = {AIV_INTRINSIC, AIV_PRECISION_1ULP_FTZ_FALSE,
                                     AIV_PRECISION_0ULP_FTZ_TRUE, AIV_PRECISION_0ULP_FTZ_FALSE};
    for (size_t i = 0; i < sizeof algos / sizeof algos[0] && fit->count < DIV_MAX_CANDIDATES; i++) {
        if (aiv_algo_exists(device->arch, AIV_MATH_DIV, dump->x->dtype, algos[i])) {
            rank(fit, try_mode(dump, device, algos[i], votes));
        }
    }
}

static div_census take_census(const div_dump *dump) {
    const aiv_dtype dtype = dump->x->dtype;
    const int64_t count = aiv_tensor_count(dump->x);
    div_census census = {0};
    divider ieee;
    start(&ieee, dump, (aiv_math_mode){.exact = true}, 0.5);
    for (int64_t i = 0; i < count; i++) {
        const uint64_t nearest = modelled(&ieee, i);
        const uint64_t bits = dumped(dump, i);
        if (bits == nearest ||
            (isnan(aiv_decode(dtype, bits)) && isnan(aiv_decode(dtype, nearest)))) {
            census.nearest++;
        } else if (distance(dtype, bits, nearest) != 1 ||
                   (bits + 1 != nearest && bits != nearest + 1)) {
            census.other++;
        } else {
            ++*(bits < nearest ? &census.toward_zero : &census.away_from_zero);
        }
    }
    return census;
}

bool div_fit_dump(const div_dump *dump, const aiv_device *device, div_fit *fit, aiv_error *error) {
    threshold_vote *votes = aiv_buffer_allocate(aiv_tensor_count(dump->x) * (int64_t)sizeof *votes);
    if (votes == NULL) {
        return aiv_fail(error, aiv_whole_file(NULL), "there is not enough memory for the fit");
    }
    const fenv_t callers = aiv_fp_env_enter();
    *fit = (div_fit){.census = take_census(dump)};
    for (size_t i = 0; aiv_device_at(i) != NULL; i++) {
        if (device == NULL || device == aiv_device_at(i)) {
            try_device(dump, aiv_device_at(i), votes, fit);
        }
    }
    aiv_fp_env_leave(&callers);
    aiv_buffer_free(votes);
    return true;
}
