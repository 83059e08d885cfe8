/* Holds a device's dump of x / y against each of the simulator's dividers, bit for bit. */
#ifndef AIV_HOST_COMPARE_DIV_FIT_H
#define AIV_HOST_COMPARE_DIV_FIT_H

#include "aivsim/operator.h"
#include "host/base/error.h"
#include "host/compare/threshold.h"
#include "vector_isa/device/profile.h"
#include "vector_isa/numerics/precision.h"

enum { DIV_MAX_CANDIDATES = 16, DIV_EXAMPLES = 4 };

/* Of one shape, and all float32 or all float16. */
typedef struct div_dump {
    const aiv_tensor *x, *y, *quotients;
} div_dump;

typedef struct div_example {
    int64_t index;
    uint64_t model_bits;
    uint64_t ulp; /* JUDGE_UNBOUNDED beside a NaN or an infinity, but 0 between two NaNs */
} div_example;

/* A mode of a chip, at the threshold that suits the dump best. */
typedef struct div_candidate {
    const aiv_device *device;
    aiv_algo algo;
    aiv_math_mode mode;
    bool has_threshold; /* a 1 ULP mode on float32; the next three are unset otherwise */
    double threshold;   /* the device's own, if that is in the range */
    threshold_range range;
    int64_t differing_as_built; /* at the device's own threshold */
    int64_t differing;
    int32_t example_count;
    div_example examples[DIV_EXAMPLES]; /* the furthest first */
} div_candidate;

/* Where the dump lies from IEEE division. */
typedef struct div_census {
    int64_t nearest, toward_zero, away_from_zero, other;
} div_census;

typedef struct div_fit {
    size_t count;
    /* The best first. Of equals, one that needs no new threshold comes first. */
    div_candidate candidates[DIV_MAX_CANDIDATES];
    div_census census;
} div_fit;

/* Tries the modes of one built-in device, or of all if it is NULL. */
bool div_fit_dump(const div_dump *dump, const aiv_device *device, div_fit *fit, aiv_error *error);

bool div_needs_new_threshold(const div_candidate *candidate);
/* Whether `algo` is the candidate's mode, by that name or another. */
bool div_acts_as(const div_candidate *candidate, aiv_dtype dtype, aiv_algo algo);

#endif
