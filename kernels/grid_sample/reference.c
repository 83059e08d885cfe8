/* grid_sample and its gradients in float64. Only the coordinate and its fraction are float32, by
 * definition: they choose the cell, and the gradient jumps from one cell to the next. */
#include "kernels/common/golden.h"
#include "kernels/grid_sample/grid_sample.h"
#include "vector_isa/numerics/fp_env.h"
#include "vector_isa/support/threads.h"

#include <float.h>
#include <math.h>

enum { MAX_TAPS = 16 };

typedef struct problem {
    const aiv_tensor *x, *grid, *grad_y;
    int32_t axes;
    int64_t channels, pixels, points;
    aiv_grid_mode mode;
    aiv_grid_padding padding;
    bool align_corners, fused;
} problem;

/* A place on an axis, and its derivative by the grid's value. */
typedef struct position {
    double at, slope;
} position;

typedef struct axis_taps {
    int32_t count;
    double index[4], weight[4], derivative[4];
    double slope;
} axis_taps;

typedef struct tap {
    int64_t pixel;
    double weight;
    double derivative[3];
    double derivative_scale[3]; /* the same with 1 for the derived factor, which may cancel */
} tap;

/* The taps of a point that are inside. */
typedef struct sample {
    int32_t count;
    tap taps[MAX_TAPS];
    double slope[3];
} sample;

static problem problem_of(const aiv_call *call) {
    problem p = {.x = &call->inputs[AIV_GRID_IN_X],
                 .grid = &call->inputs[AIV_GRID_IN_GRID],
                 .grad_y = &call->inputs[AIV_GRID_IN_GRAD_Y],
                 .pixels = 1,
                 .points = 1,
                 .mode = (aiv_grid_mode)call->attrs[AIV_GRID_ATTR_MODE].choice,
                 .padding = (aiv_grid_padding)call->attrs[AIV_GRID_ATTR_PADDING].choice,
                 .align_corners = call->attrs[AIV_GRID_ATTR_ALIGN_CORNERS].number != 0,
                 .fused = call->attrs[AIV_GRID_ATTR_ROUNDING].choice == AIV_GRID_FUSED};
    p.axes = p.x->rank - 2;
    p.channels = p.x->shape[1];
    for (int32_t axis = 0; axis < p.axes; axis++) {
        p.pixels *= p.x->shape[2 + axis];
        p.points *= p.grid->shape[1 + axis];
    }
    return p;
}

static position unnormalised(const problem *p, float value, double size) {
    const float scale = (float)((p->align_corners ? size - 1 : size) / 2);
    float at = (value + 1) * scale;
    if (!p->align_corners) {
        at = p->fused ? fmaf(value + 1, scale, -0.5F) : at - 0.5F;
    }
    if (fabsf(at) < AIV_GRID_HUGE) {
        return (position){at, scale};
    }
    if (p->padding == AIV_GRID_ZEROS || (p->padding == AIV_GRID_BORDER && !isnan(at))) {
        return (position){copysignf(AIV_GRID_HUGE, at), 0};
    }
    return (position){0, 0};
}

static position padded(const problem *p, position place, double size) {
    if (p->padding == AIV_GRID_ZEROS) {
        return place;
    }
    const double edge = p->align_corners ? 0 : -0.5;
    const double span = p->align_corners ? size - 1 : size;
    if (p->padding == AIV_GRID_REFLECTION && span > 0) {
        const double folded = remainder(place.at - edge, 2 * span);
        place = (position){edge + fabs(folded), folded < 0 ? -place.slope : place.slope};
    }
    if (place.at <= 0 || place.at >= size - 1) {
        return (position){place.at <= 0 ? 0 : size - 1, 0};
    }
    return place;
}

/* Keys' kernel with A = -0.75, for the tap `offset` cells from the floor. */
static void weigh_cubic(double fraction, int32_t offset, double *weight, double *derivative) {
    const double a = -0.75;
    const double sign = offset <= 0 ? 1 : -1;
    const double d = sign * (fraction - offset);
    if (offset == 0 || offset == 1) {
        *weight = ((a + 2) * d - (a + 3)) * d * d + 1;
        *derivative = sign * (3 * (a + 2) * d - 2 * (a + 3)) * d;
    } else {
        *weight = a * (d - 1) * (d - 2) * (d - 2);
        *derivative = sign * a * ((3 * d - 10) * d + 8);
    }
}

static axis_taps taps_along(const problem *p, float value, double size) {
    position place = unnormalised(p, value, size);
    if (p->mode != AIV_GRID_BICUBIC) {
        place = padded(p, place, size);
    }
    if (p->mode == AIV_GRID_NEAREST) {
        return (axis_taps){.count = 1, .index = {nearbyint(place.at)}, .weight = {1}};
    }
    const double cell = floor(place.at);
    const double fraction = (float)(place.at - cell);
    if (p->mode == AIV_GRID_BILINEAR) {
        return (axis_taps){2, {cell, cell + 1}, {1 - fraction, fraction}, {-1, 1}, place.slope};
    }
    axis_taps taps = {.count = 4, .slope = place.slope};
    for (int32_t i = 0; i < 4; i++) {
        taps.index[i] = padded(p, (position){cell + i - 1, 0}, size).at;
        weigh_cubic(fraction, i - 1, &taps.weight[i], &taps.derivative[i]);
    }
    return taps;
}

static tap combined(const axis_taps *along, const int32_t *choice, const double *size) {
    tap result = {.weight = 1};
    for (int32_t axis = 2; axis >= 0; axis--) {
        const int32_t next = (axis + 1) % 3;
        const int32_t last = (axis + 2) % 3;
        const double others = along[next].weight[choice[next]] * along[last].weight[choice[last]];
        const double index = along[axis].index[choice[axis]];
        if (index < 0 || index >= size[axis]) {
            return (tap){.pixel = -1};
        }
        result.pixel = result.pixel * (int64_t)size[axis] + (int64_t)index;
        result.weight *= along[axis].weight[choice[axis]];
        result.derivative[axis] = others * along[axis].derivative[choice[axis]];
        result.derivative_scale[axis] = fabs(others);
    }
    return result;
}

/* `point` is counted over all images. An image is a volume of depth 1. */
static void sample_at(const problem *p, int64_t point, sample *result) {
    axis_taps along[3] = {[2] = {.count = 1, .weight = {1}}};
    double size[3] = {1, 1, 1};
    for (int32_t axis = 0; axis < p->axes; axis++) {
        const float value = (float)aiv_tensor_get(p->grid, point * p->axes + axis);
        size[axis] = (double)p->x->shape[p->x->rank - 1 - axis];
        along[axis] = taps_along(p, value, size[axis]);
        result->slope[axis] = along[axis].slope;
    }
    result->count = 0;
    for (int32_t d = 0; d < along[2].count; d++) {
        for (int32_t h = 0; h < along[1].count; h++) {
            for (int32_t w = 0; w < along[0].count; w++) {
                result->taps[result->count] = combined(along, (const int32_t[]){w, h, d}, size);
                result->count += result->taps[result->count].pixel >= 0 ? 1 : 0;
            }
        }
    }
}

/* A float32 product that underflows is off by up to 2^-24 * FLT_MIN. */
static void add_term(aiv_golden golden, int64_t index, double term) {
    golden.values[index] += term;
    golden.magnitudes[index] += aiv_finite_size(term) + FLT_MIN;
}

aiv_status aiv_grid_sample_reference(const aiv_call *call, int32_t output, int64_t first,
                                     int64_t count, aiv_golden golden) {
    (void)output;
    const problem p = problem_of(call);
    for (int64_t i = 0; i < count; i++) {
        const int64_t plane = (first + i) / p.points;
        sample s;
        sample_at(&p, plane / p.channels * p.points + (first + i) % p.points, &s);
        for (int32_t t = 0; t < s.count; t++) {
            const double x = aiv_tensor_get(p.x, plane * p.pixels + s.taps[t].pixel);
            add_term(golden, i, s.taps[t].weight * x);
        }
        golden.magnitudes[i] = aiv_sum_magnitude(golden.magnitudes[i]);
    }
    return AIV_OK;
}

static void sum_plane_gradient(const problem *p, int64_t plane, aiv_golden grad_x) {
    for (int64_t point = 0; point < p->points; point++) {
        const double grad_y = aiv_tensor_get(p->grad_y, plane * p->points + point);
        sample s;
        sample_at(p, plane / p->channels * p->points + point, &s);
        for (int32_t t = 0; t < s.count; t++) {
            add_term(grad_x, plane * p->pixels + s.taps[t].pixel, s.taps[t].weight * grad_y);
        }
    }
    for (int64_t at = plane * p->pixels; at < (plane + 1) * p->pixels; at++) {
        grad_x.magnitudes[at] = aiv_sum_magnitude(grad_x.magnitudes[at]);
    }
}

static void sum_point_gradient(const problem *p, int64_t point, aiv_golden grad_grid) {
    sample s;
    sample_at(p, point, &s);
    for (int32_t axis = 0; axis < p->axes; axis++) {
        double sum = 0;
        double magnitude = 0;
        double reach = 0;
        bool is_unsure = false;
        for (int64_t channel = 0; channel < p->channels; channel++) {
            const int64_t plane = point / p->points * p->channels + channel;
            const double grad_y = aiv_tensor_get(p->grad_y, plane * p->points + point % p->points);
            /* The order matters only if grad_y is infinite. Bicubic takes it into every tap, those
             * outside too. */
            const bool cubic = p->mode == AIV_GRID_BICUBIC;
            const double inner = cubic ? grad_y : 1;
            double change = s.count < MAX_TAPS ? 0 * inner : 0;
            double scale = FLT_MIN;
            double sizes = 1;
            for (int32_t t = 0; t < s.count; t++) {
                const double x = aiv_tensor_get(p->x, plane * p->pixels + s.taps[t].pixel);
                change += s.taps[t].derivative[axis] * (x * inner);
                scale += s.taps[t].derivative_scale[axis] * fabs(x);
                sizes += aiv_finite_size(x);
            }
            sum += cubic ? change : change * grad_y;
            magnitude += scale * fabs(grad_y) + FLT_MIN;
            reach += 2 * sizes * fmax(aiv_finite_size(grad_y), 1);
            is_unsure |= isinf(grad_y) && aiv_sign_is_unsure(change, aiv_finite_size(scale));
        }
        grad_grid.values[point * p->axes + axis] = sum * s.slope[axis];
        is_unsure |= aiv_may_overflow(reach * fmax(fabs(s.slope[axis]), 1));
        grad_grid.magnitudes[point * p->axes + axis] =
            aiv_mark_if(is_unsure, magnitude * fabs(s.slope[axis]));
    }
}

aiv_status aiv_grid_sample_grad_reference(const aiv_call *call, const aiv_golden *goldens) {
    const problem p = problem_of(call);
    const int64_t batch = p.x->shape[0];
    const int64_t moving_points = p.mode == AIV_GRID_NEAREST ? 0 : batch * p.points;
#pragma omp parallel num_threads(aiv_threads_allowed(0))
    {
        const fenv_t callers = aiv_fp_env_enter();
#pragma omp for nowait
        for (int64_t plane = 0; plane < batch * p.channels; plane++) {
            sum_plane_gradient(&p, plane, goldens[AIV_GRID_OUT_GRAD_X]);
        }
#pragma omp for
        for (int64_t point = 0; point < moving_points; point++) {
            sum_point_gradient(&p, point, goldens[AIV_GRID_OUT_GRAD_GRID]);
        }
        aiv_fp_env_leave(&callers);
    }
    return AIV_OK;
}
