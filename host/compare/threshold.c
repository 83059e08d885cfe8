#include "host/compare/threshold.h"

#include <math.h>
#include <stdlib.h>

enum { STEPS = 1 << 24, MOST_PLACES = 9 };

static uint64_t significand_bits(float value) {
    int exponent = 0;
    return (uint64_t)(frexp(fabs((double)value), &exponent) * STEPS);
}

double threshold_fraction(float x, float y) {
    const uint64_t dividend = significand_bits(x);
    const uint64_t divisor = significand_bits(y);
    const uint64_t remainder = (dividend << (dividend < divisor ? 24 : 23)) % divisor;
    const uint64_t steps = remainder * STEPS / divisor;
    return (double)steps / STEPS;
}

threshold_vote threshold_vote_of(double fraction, bool rounded_up) {
    return (uint32_t)(fraction * STEPS) << 1 | (rounded_up ? 1U : 0U);
}

static int compare_votes(const void *a, const void *b) {
    const threshold_vote first = *(const threshold_vote *)a;
    const threshold_vote second = *(const threshold_vote *)b;
    return (first > second) - (first < second);
}

/* Thresholds from `first` to `last` steps, and how many more votes they please than 0.5 does. */
typedef struct stretch {
    int64_t first, last, gain;
} stretch;

static stretch better_of(stretch a, stretch b) {
    if (a.gain != b.gain) {
        return a.gain > b.gain ? a : b;
    }
    return a.last - a.first >= b.last - b.first ? a : b;
}

threshold_range threshold_elect(threshold_vote *votes, size_t count) {
    qsort(votes, count, sizeof *votes, compare_votes);
    stretch best = {.gain = INT64_MIN};
    stretch current = {.first = STEPS / 2};
    for (size_t i = 0; i < count;) {
        const uint32_t fraction = votes[i] >> 1;
        int64_t change = 0; /* as the threshold passes this fraction */
        for (; i < count && votes[i] >> 1 == fraction; i++) {
            change += (votes[i] & 1) != 0 ? -1 : 1;
        }
        if (change != 0 && fraction >= STEPS / 2) {
            current.last = fraction;
            best = better_of(best, current);
            current = (stretch){.first = current.last + 1, .gain = current.gain + change};
        }
    }
    current.last = STEPS;
    best = better_of(best, current);
    return (threshold_range){(double)best.first / STEPS, (double)best.last / STEPS};
}

bool threshold_in(threshold_range range, double threshold) {
    const double held = (float)threshold;
    return range.least <= held && held <= range.greatest;
}

double threshold_simplest(threshold_range range) {
    const double middle = (range.least + range.greatest) / 2;
    double scale = 1;
    for (int places = 1; places <= MOST_PLACES; places++) {
        scale *= 10;
        const double rounded = round(middle * scale) / scale;
        if (threshold_in(range, rounded)) {
            return rounded;
        }
    }
    return range.least;
}
