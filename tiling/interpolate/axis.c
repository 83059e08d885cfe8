#include "tiling/interpolate/axis.h"

#include <math.h>

/* The product of two sizes. */
__extension__ typedef __int128 wide;

static const double CUBIC_A = -0.75;

/* Where an output falls: between inputs `cell` and `cell + 1`, at these distances from them. */
typedef struct position {
    int64_t cell;
    double behind, ahead;
} position;

static bool is_nearest(const aiv_axis_map *map) {
    return map->rule == AIV_AXIS_NEAREST || map->rule == AIV_AXIS_NEAREST_EXACT;
}

/* An output's taps, counted from its cell. */
static aiv_range stencil(const aiv_axis_map *map) {
    if (map->rule == AIV_AXIS_CUBIC) {
        return (aiv_range){-1, 3};
    }
    return (aiv_range){0, map->rule == AIV_AXIS_LINEAR ? 2 : 1};
}

/* Inputs per output. */
static double ratio(const aiv_axis_map *map) {
    if (is_nearest(map)) {
        return map->scale > 0 ? (float)(1 / map->scale) : (float)map->in / (float)map->out;
    }
    if (map->alignment == AIV_ALIGN_CORNERS) {
        return map->out > 1 ? (double)(map->in - 1) / (double)(map->out - 1) : 0;
    }
    const bool scaled = map->scale > 0 && map->rule != AIV_AXIS_AREA;
    return scaled ? 1 / map->scale : (double)map->in / (double)map->out;
}

static position at_fraction(wide numerator, int64_t denominator) {
    const int64_t cell = numerator < 0 ? -1 : (int64_t)(numerator / denominator);
    const int64_t rest = (int64_t)(numerator - (wide)cell * denominator);
    return (position){cell, (double)rest / (double)denominator,
                      (double)(denominator - rest) / (double)denominator};
}

static position at_real(double coordinate) {
    const double cell = floor(coordinate);
    return (position){(int64_t)cell, coordinate - cell, cell + 1 - coordinate};
}

/* A ratio of sizes stays a fraction, so that weights are as good at the end of a long axis as at
 * its start. */
static position unclamped_position(const aiv_axis_map *map, int64_t output) {
    if (map->rule == AIV_AXIS_NEAREST) {
        return at_real((float)output * (float)ratio(map));
    }
    if (map->rule == AIV_AXIS_NEAREST_EXACT) {
        return at_real((float)(((double)output + 0.5) * ratio(map)));
    }
    if (map->alignment == AIV_ALIGN_CORNERS) {
        return at_fraction((wide)output * (map->in - 1), aiv_greater(map->out - 1, 1));
    }
    if (map->scale > 0) {
        const double shift = map->alignment == AIV_ALIGN_EDGES ? 0.5 : 0;
        return at_real(((double)output + shift) * ratio(map) - shift);
    }
    if (map->alignment == AIV_ALIGN_ORIGINS) {
        return at_fraction((wide)output * map->in, map->out);
    }
    return at_fraction((wide)(2 * output + 1) * map->in - map->out, 2 * map->out);
}

static position position_of(const aiv_axis_map *map, int64_t output) {
    const position at = unclamped_position(map, output);
    if (at.cell < 0 && map->rule == AIV_AXIS_LINEAR) {
        return (position){0, 0, 1};
    }
    return at.cell < map->in ? at : (position){map->in - 1, 1, 0};
}

/* The weight of tap `cell + step`. The cubics are factored, to stay accurate near their zeros. */
static double tap_weight(const aiv_axis_map *map, position at, int64_t step) {
    const double near = step <= 0 ? at.behind : at.ahead;
    const double far = step <= 0 ? at.ahead : at.behind;
    if (map->rule != AIV_AXIS_CUBIC) {
        return map->rule == AIV_AXIS_LINEAR ? far : 1;
    }
    if (step == 0 || step == 1) {
        return far * (1 + near - (CUBIC_A + 2) * near * near);
    }
    return CUBIC_A * near * far * far;
}

/* The cells that overlap cell `index` when `parts` cells cover the same length as `cells`. */
static aiv_range overlap(int64_t index, int64_t parts, int64_t cells) {
    return (aiv_range){(int64_t)((wide)index * cells / parts),
                       (int64_t)(((wide)(index + 1) * cells + parts - 1) / parts)};
}

/* The first output whose cell is at least `cell`: a guess, put right by the forward rule. */
static int64_t first_output_from(const aiv_axis_map *map, int64_t cell) {
    if (cell <= (map->rule == AIV_AXIS_CUBIC ? -1 : 0)) {
        return 0;
    }
    const double r = ratio(map);
    if (cell >= map->in || r == 0) {
        return cell > 0 ? map->out : 0;
    }
    const double shift = !is_nearest(map) && map->alignment == AIV_ALIGN_EDGES ? 0.5 : 0;
    int64_t output = (int64_t)fmin(((double)cell + shift) / r, (double)map->out);
    while (output > 0 && position_of(map, output - 1).cell >= cell) {
        output--;
    }
    while (output < map->out && position_of(map, output).cell < cell) {
        output++;
    }
    return output;
}

bool aiv_axis_copies(const aiv_axis_map *map) {
    if (is_nearest(map)) { /* float32 holds d + 0.5 up to 2^23 */
        return map->in == map->out && ratio(map) == 1 && map->in <= INT64_C(1) << 23;
    }
    return map->in == map->out && map->rule != AIV_AXIS_CUBIC;
}

aiv_range aiv_axis_taps(const aiv_axis_map *map, int64_t target) {
    if (map->rule == AIV_AXIS_AREA) {
        return overlap(target, aiv_axis_targets(map), aiv_axis_sources(map));
    }
    const aiv_range steps = stencil(map);
    if (map->transposed) {
        return (aiv_range){first_output_from(map, target - steps.end + 1),
                           first_output_from(map, target - steps.begin + 1)};
    }
    const int64_t cell = position_of(map, target).cell;
    return (aiv_range){cell + steps.begin, cell + steps.end};
}

static double area_weight(const aiv_axis_map *map, int64_t output) {
    const aiv_range window = overlap(output, map->out, map->in);
    return 1 / (double)(window.end - window.begin);
}

/* What an output takes from an input. At the ends of the axis that may be several taps. */
static double share(const aiv_axis_map *map, int64_t output, int64_t input) {
    if (map->rule == AIV_AXIS_AREA) {
        return area_weight(map, output);
    }
    const position at = position_of(map, output);
    const aiv_range steps = stencil(map);
    double weight = 0;
    for (int64_t step = steps.begin; step < steps.end; step++) {
        if (aiv_lesser(aiv_greater(at.cell + step, 0), map->in - 1) == input) {
            weight += tap_weight(map, at, step);
        }
    }
    return weight;
}

void aiv_axis_weights(const aiv_axis_map *map, int64_t target, aiv_range taps, float *weights) {
    if (map->transposed) {
        for (int64_t tap = taps.begin; tap < taps.end; tap++) {
            *weights++ = (float)share(map, tap, target);
        }
    } else if (map->rule == AIV_AXIS_AREA) {
        const float weight = (float)area_weight(map, target);
        for (int64_t tap = taps.begin; tap < taps.end; tap++) {
            *weights++ = weight;
        }
    } else {
        const position at = position_of(map, target);
        for (int64_t tap = taps.begin; tap < taps.end; tap++) {
            *weights++ = (float)tap_weight(map, at, tap - at.cell);
        }
    }
}

static bool hides_a_nan(const aiv_axis_map *map, int64_t output, int64_t input) {
    const position at = position_of(map, output);
    const aiv_range steps = stencil(map);
    int64_t taps = 0;
    int64_t positive = 0;
    for (int64_t step = steps.begin; step < steps.end; step++) {
        if (aiv_lesser(aiv_greater(at.cell + step, 0), map->in - 1) == input) {
            taps++;
            positive += tap_weight(map, at, step) > 0;
        }
    }
    return taps > 1 && positive < taps; /* of two neighbours, one is never negative */
}

/* The run of such sources that is nearest to that end. */
aiv_axis_fold aiv_axis_fold_at(const aiv_axis_map *map, bool is_last) {
    const int64_t target = is_last ? map->in - 1 : 0;
    if (!map->transposed || (map->rule != AIV_AXIS_LINEAR && map->rule != AIV_AXIS_CUBIC)) {
        return (aiv_axis_fold){target, {0, 0}};
    }
    const aiv_range all = aiv_axis_taps(map, target);
    const int64_t count = all.end - all.begin;
    aiv_range run = {0, 0};
    for (; run.end < count; run.end++) {
        if (!hides_a_nan(map, is_last ? all.end - 1 - run.end : all.begin + run.end, target)) {
            if (run.begin < run.end) {
                break;
            }
            run.begin++;
        }
    }
    return (aiv_axis_fold){target, is_last ? (aiv_range){count - run.end, count - run.begin} : run};
}

int64_t aiv_axis_most_taps(const aiv_axis_map *map) {
    if (map->transposed || map->rule == AIV_AXIS_AREA) {
        return aiv_axis_most_sources(map, 1);
    }
    return stencil(map).end - stencil(map).begin;
}

/* How far apart the first and last of those sources can be, before rounding to indices. */
static double source_distance(const aiv_axis_map *map, double targets) {
    const double r = ratio(map);
    const double width = (double)(stencil(map).end - stencil(map).begin);
    if (!map->transposed) {
        return (targets - 1) * r + width;
    }
    if (r == 0) {
        return (double)map->out;
    }
    /* The end cells also take the outputs that fall before and beyond the axis. */
    const double before = map->rule == AIV_AXIS_LINEAR ? 0.5 : 0;
    const double beyond = fmax((double)map->out - (double)map->in / r, 0);
    return (targets + width - 1 + before) / r + beyond;
}

int64_t aiv_axis_most_sources(const aiv_axis_map *map, int64_t targets) {
    const int64_t sources = aiv_axis_sources(map);
    if (map->rule == AIV_AXIS_COPY) {
        return targets;
    }
    if (map->rule == AIV_AXIS_AREA) {
        const int64_t parts = aiv_axis_targets(map);
        const int64_t cut_cells = sources % parts == 0 ? 0 : 2;
        return aiv_lesser((int64_t)((wide)targets * sources / parts) + cut_cells, sources);
    }
    const double rounding = (double)sources * (is_nearest(map) ? 0x1.01p-22 : 0x1p-48);
    const double most = source_distance(map, (double)targets) + rounding + 1;
    return (int64_t)fmin(most, (double)sources);
}
