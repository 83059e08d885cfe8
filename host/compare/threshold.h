/* Finds the div_threshold that agrees with the most quotients. The model holds its threshold as a
 * float32 from 0.5 to 1, so it is a whole number of steps of 2^-24, and the search is exact. */
#ifndef AIV_HOST_COMPARE_THRESHOLD_H
#define AIV_HOST_COMPARE_THRESHOLD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Both ends belong to it. */
typedef struct threshold_range {
    double least, greatest;
} threshold_range;

/* The f of |x / y| = n + f ULP, for a 24-bit n, rounded down to a whole number of steps. The
 * operands are finite, and not zero. */
double threshold_fraction(float x, float y);

/* A quotient that was rounded up asks for a threshold of at most its fraction, and one that was
 * not asks for a greater one. */
typedef uint32_t threshold_vote;
threshold_vote threshold_vote_of(double fraction, bool rounded_up);

/* The widest range of those that please the most votes. Sorts the votes. */
threshold_range threshold_elect(threshold_vote *votes, size_t count);

bool threshold_in(threshold_range range, double threshold);
/* The number with the fewest decimal places that acts as one in the range. */
double threshold_simplest(threshold_range range);

#endif
