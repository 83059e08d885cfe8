/* Float64 references. Each element is the sum of its own terms, straight from the definition:
 * x[n, ci, i, j] * weight[ci, co, p, q] goes to y[n, co, out(i, p), out(j, q)], if that exists. */
#include "kernels/conv2d_transpose/reference.h"

#include "kernels/common/golden.h"

enum { X, WEIGHT, BIAS, GRAD_Y };

typedef struct sum {
    double value, magnitude;
} sum;

/* An element of x or y. In a weight: input channel, output channel of the group, and tap. */
typedef struct place {
    int64_t outer, channel, row, column;
} place;

typedef struct array {
    const aiv_tensor *tensor;
    place size, step;
} array;

/* The rows or the columns. `cropped` positions are missing from the start of y. */
typedef struct side {
    int64_t in, out, stride, dilation, cropped;
} side;

typedef struct problem {
    side sides[2];
    int64_t in_channels, out_channels; /* of one group */
    array x, weight, y;
    const aiv_tensor *bias;
} problem;

static array array_of(const aiv_tensor *tensor, bool channels_last) {
    const int64_t *chw = tensor->shape + tensor->rank - 3;
    const int64_t n[] = {tensor->rank == 4 ? tensor->shape[0] : 1, chw[0], chw[1], chw[2]};
    const int64_t plane = aiv_tensor_count(tensor) > 0 ? n[2] * n[3] : 0;
    if (channels_last) {
        return (array){tensor, {n[0], n[3], n[1], n[2]}, {n[1] * plane, 1, plane, n[3]}};
    }
    return (array){tensor, {n[0], n[1], n[2], n[3]}, {n[1] * plane, plane, n[3], 1}};
}

static int64_t number(const aiv_call *call, const char *attr, int64_t index) {
    return (int64_t)aiv_attr_at(aiv_attr_named(call, attr), index);
}

static side side_of(const aiv_call *call, int64_t index, int64_t in, int64_t taps) {
    side s = {in, 0, number(call, "stride", index), number(call, "dilation", index), 0};
    const int64_t whole = (in - 1) * s.stride + (taps - 1) * s.dilation + 1;
    const char *word = aiv_choice_named(call, "padding");
    if (strcmp(word, "SAME") == 0) {
        s.out = in * s.stride;
        s.cropped = whole > s.out ? (whole - s.out) / 2 : 0;
    } else if (strcmp(word, "VALID") == 0) {
        s.out = whole;
    } else if (aiv_attr_named(call, "padding")->count == 4) {
        s.cropped = number(call, "padding", 2 * index);
        s.out = whole - s.cropped - number(call, "padding", 2 * index + 1);
    } else {
        s.cropped = number(call, "padding", index);
        s.out = whole - 2 * s.cropped;
    }
    s.out = in > 0 ? s.out + number(call, "output_padding", index) : 0;
    return s;
}

static problem problem_of(const aiv_call *call, const aiv_tensor *y) {
    const bool channels_last = strcmp(aiv_choice_named(call, "data_format"), "NHWC") == 0;
    problem p = {.x = array_of(&call->inputs[X], channels_last),
                 .weight = array_of(&call->inputs[WEIGHT], false),
                 .y = array_of(y, channels_last),
                 .bias = &call->inputs[BIAS]};
    p.sides[0] = side_of(call, 0, p.x.size.row, p.weight.size.row);
    p.sides[1] = side_of(call, 1, p.x.size.column, p.weight.size.column);
    p.in_channels = p.x.size.channel / number(call, "groups", 0);
    p.out_channels = p.weight.size.channel;
    return p;
}

static bool has_right_shape(const aiv_call *call, const problem *p) {
    return p->y.size.outer == p->x.size.outer &&
           p->y.size.channel == p->out_channels * number(call, "groups", 0) &&
           p->y.size.row == p->sides[0].out && p->y.size.column == p->sides[1].out;
}

static place place_of(const array *a, int64_t index) {
    return (place){index / a->step.outer, index / a->step.channel % a->size.channel,
                   index / a->step.row % a->size.row, index / a->step.column % a->size.column};
}

/* Evenly spaced elements of a tensor. */
typedef struct line {
    const aiv_tensor *tensor;
    int64_t first, step;
} line;

static line line_from(const array *a, place at, int64_t step) {
    return (line){a->tensor,
                  at.outer * a->step.outer + at.channel * a->step.channel + at.row * a->step.row +
                      at.column * a->step.column,
                  step};
}

static sum add_term(sum total, double term) {
    return (sum){total.value + term, total.magnitude + aiv_finite_size(term)};
}

static sum add_products(sum total, line a, line b, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        total = add_term(total, aiv_tensor_get(a.tensor, a.first + i * a.step) *
                                    aiv_tensor_get(b.tensor, b.first + i * b.step));
    }
    return total;
}

/* Where input position `in` lands through `tap`, or -1 if that is cropped. */
static int64_t output_of(const problem *p, int axis, int64_t in, int64_t tap) {
    const side *s = &p->sides[axis];
    const int64_t out = in * s->stride + tap * s->dilation - s->cropped;
    return out >= 0 && out < s->out ? out : -1;
}

/* The input position that lands on `out` through `tap`, or -1 if none does. */
static int64_t input_of(const problem *p, int axis, int64_t out, int64_t tap) {
    const side *s = &p->sides[axis];
    const int64_t spread = out + s->cropped - tap * s->dilation;
    const bool lands = spread >= 0 && spread % s->stride == 0;
    return lands && spread / s->stride < s->in ? spread / s->stride : -1;
}

static sum y_element(const problem *p, int64_t index) {
    const place y = place_of(&p->y, index);
    const int64_t ci = y.channel / p->out_channels * p->in_channels;
    const int64_t co = y.channel % p->out_channels;
    sum total = add_term((sum){0, 0}, p->bias->present ? aiv_tensor_get(p->bias, y.channel) : 0);
    for (int64_t tap_row = 0; tap_row < p->weight.size.row; tap_row++) {
        const int64_t row = input_of(p, 0, y.row, tap_row);
        for (int64_t tap = 0; row >= 0 && tap < p->weight.size.column; tap++) {
            const int64_t column = input_of(p, 1, y.column, tap);
            if (column >= 0) {
                total = add_products(
                    total, line_from(&p->x, (place){y.outer, ci, row, column}, p->x.step.channel),
                    line_from(&p->weight, (place){ci, co, tap_row, tap}, p->weight.step.outer),
                    p->in_channels);
            }
        }
    }
    return total;
}

static sum grad_x_element(const problem *p, int64_t index) {
    const place x = place_of(&p->x, index);
    const int64_t co = x.channel / p->in_channels * p->out_channels;
    sum total = {0, 0};
    for (int64_t tap_row = 0; tap_row < p->weight.size.row; tap_row++) {
        const int64_t row = output_of(p, 0, x.row, tap_row);
        for (int64_t tap = 0; row >= 0 && tap < p->weight.size.column; tap++) {
            const int64_t column = output_of(p, 1, x.column, tap);
            const place weight = {x.channel, 0, tap_row, tap};
            if (column >= 0) {
                total = add_products(
                    total, line_from(&p->y, (place){x.outer, co, row, column}, p->y.step.channel),
                    line_from(&p->weight, weight, p->weight.step.channel), p->out_channels);
            }
        }
    }
    return total;
}

static sum grad_weight_element(const problem *p, int64_t index) {
    const place weight = place_of(&p->weight, index);
    const int64_t co = weight.outer / p->in_channels * p->out_channels + weight.channel;
    sum total = {0, 0};
    for (place x = {0, weight.outer, 0, 0}; x.outer < p->x.size.outer; x.outer++) {
        for (x.row = 0; x.row < p->x.size.row; x.row++) {
            const int64_t row = output_of(p, 0, x.row, weight.row);
            for (x.column = 0; row >= 0 && x.column < p->x.size.column; x.column++) {
                const place y = {x.outer, co, row, output_of(p, 1, x.column, weight.column)};
                if (y.column >= 0) {
                    total = add_products(total, line_from(&p->x, x, 0), line_from(&p->y, y, 0), 1);
                }
            }
        }
    }
    return total;
}

static sum grad_bias_element(const problem *p, int64_t channel) {
    sum total = {0, 0};
    for (place y = {0, channel, 0, 0}; y.outer < p->y.size.outer; y.outer++) {
        for (y.row = 0; y.row < p->y.size.row; y.row++) {
            for (y.column = 0; y.column < p->y.size.column; y.column++) {
                total = add_term(total, aiv_tensor_get(p->y.tensor, line_from(&p->y, y, 0).first));
            }
        }
    }
    return total;
}

typedef sum element_fn(const problem *p, int64_t index);

static aiv_status fill(const aiv_call *call, const aiv_tensor *y, element_fn *element,
                       aiv_range range, aiv_golden golden) {
    const problem p = problem_of(call, y);
    if (!has_right_shape(call, &p)) {
        return AIV_INVALID;
    }
    for (int64_t i = 0; i < range.end - range.begin; i++) {
        const sum total = element(&p, range.begin + i);
        golden.values[i] = total.value;
        golden.magnitudes[i] = aiv_sum_magnitude(total.magnitude);
    }
    return AIV_OK;
}

aiv_status aiv_conv_reference(const aiv_call *call, int32_t output, int64_t first, int64_t count,
                              aiv_golden golden) {
    return fill(call, &call->outputs[output], y_element, (aiv_range){first, first + count}, golden);
}

aiv_status aiv_conv_grad_reference(const aiv_call *call, int32_t output, int64_t first,
                                   int64_t count, aiv_golden golden) {
    static element_fn *const elements[] = {grad_x_element, grad_weight_element, grad_bias_element};
    return fill(call, &call->inputs[GRAD_Y], elements[output], (aiv_range){first, first + count},
                golden);
}
