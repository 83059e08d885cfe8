/* The float64 reference: each element is the plain sum over the taps of all its axes. */
#include "kernels/interpolate/reference.h"

#include "kernels/common/golden.h"
#include "kernels/interpolate/reference_taps.h"
#include "vector_isa/numerics/fp_env.h"

enum { X, GRAD_Y };
enum { D, H, W, AXES };
enum { RECENT_COLUMNS = 64 };

/* Both tensors are [planes, D, H, W, channels]. */
typedef struct problem {
    aiv_reference_axis axes[AXES];
    int64_t channels;
} problem;

/* One axis of a walk over consecutive elements of the output. */
typedef struct walk_axis {
    aiv_reference_taps list;
    int64_t size;
    int64_t index;
    int64_t listed; /* the index's place in the list */
} walk_axis;

typedef struct sum {
    double value, magnitude;
    double largest; /* of the finite sources */
} sum;

/* A sum along D and H, which neighbours in a row of the output share. */
typedef struct column {
    int64_t row, offset;
    sum total;
} column;

typedef struct walk {
    const aiv_tensor *source;
    walk_axis axes[AXES];
    int64_t channels, channel;
    int64_t plane_size, plane; /* in the source */
    int64_t row;               /* changes with each row of the output, and is never 0 */
    column recent[RECENT_COLUMNS];
} walk;

typedef struct taps {
    const aiv_reference_tap *begin, *end;
} taps;

static aiv_reference_mode mode_of(const aiv_call *call) {
    static const char *const names[] = {[AIV_REFERENCE_CUBIC] = "bicubic",
                                        [AIV_REFERENCE_NEAREST] = "nearest",
                                        [AIV_REFERENCE_NEAREST_EXACT] = "nearest-exact",
                                        [AIV_REFERENCE_AREA] = "area"};
    aiv_reference_mode mode = AIV_REFERENCE_AREA;
    while (mode != AIV_REFERENCE_LINEAR &&
           strcmp(names[mode], aiv_choice_named(call, "mode")) != 0) {
        mode--;
    }
    return mode;
}

static aiv_reference_axis axis_of(const aiv_call *call, int64_t index, int64_t in) {
    const aiv_attr *size = aiv_attr_named(call, "size");
    aiv_reference_axis axis = {.mode = mode_of(call),
                               .align_corners = aiv_attr_named(call, "align_corners")->number != 0,
                               .in = in,
                               .is_gradient = call->inputs[GRAD_Y].present};
    axis.half_pixel = !axis.align_corners && aiv_attr_named(call, "align_mode")->number == 0;
    if (size->count > 0) {
        axis.out = (int64_t)aiv_attr_at(size, index);
        return axis;
    }
    const char *dtype = aiv_choice_named(call, "scale_dtype");
    const bool is_single = strstr(dtype, "32") != NULL || strcmp(dtype, "float") == 0;
    const double scale = aiv_attr_at(aiv_attr_named(call, "scale_factor"), index);
    axis.scale = is_single ? (float)scale : scale;
    axis.out = (int64_t)(is_single ? (float)((double)in * axis.scale) : (double)in * scale);
    return axis;
}

/* False if y has another shape than the attributes give. */
static bool read_problem(const aiv_call *call, const aiv_tensor *y, problem *p) {
    const aiv_tensor *x = &call->inputs[X];
    const char *format = aiv_choice_named(call, "data_format");
    const bool channels_last = format[0] != '\0' && format[strlen(format) - 1] == 'C';
    aiv_tensor expected = *x;
    p->channels = channels_last ? x->shape[x->rank - 1] : 1;
    for (int32_t i = D; i < AXES; i++) {
        const int32_t index = i - AXES + x->rank - 2;
        const int32_t place = index + (channels_last ? 1 : 2);
        p->axes[i] = (aiv_reference_axis){.mode = AIV_REFERENCE_LINEAR, .in = 1, .out = 1};
        if (index >= 0) {
            p->axes[i] = axis_of(call, index, x->shape[place]);
            expected.shape[place] = p->axes[i].out;
        }
    }
    return aiv_same_shape(y, &expected);
}

static taps taps_of(const walk_axis *axis) {
    const int64_t *starts = axis->list.starts + axis->listed;
    return (taps){axis->list.taps + starts[0], axis->list.taps + starts[1]};
}

/* A product that underflows is off by as much as one of size FLT_MIN, so none counts for less. */
static void add(sum *total, double weight, sum term) {
    total->value += weight * term.value;
    total->magnitude += fabs(weight) * term.magnitude + FLT_MIN;
    total->largest = term.largest > total->largest ? term.largest : total->largest;
}

static sum sum_column(const walk *at, int64_t offset) {
    const taps along_d = taps_of(&at->axes[D]);
    const taps along_h = taps_of(&at->axes[H]);
    const int64_t origin = at->plane * at->plane_size + offset;
    sum total = {0, 0, 0};
    for (const aiv_reference_tap *d = along_d.begin; d < along_d.end; d++) {
        for (const aiv_reference_tap *h = along_h.begin; h < along_h.end; h++) {
            const double x = aiv_tensor_get(at->source, origin + d->offset + h->offset);
            add(&total, d->weight * h->weight, (sum){x, fabs(x), aiv_finite_size(x)});
        }
    }
    return total;
}

static sum element(walk *at) {
    const taps along_w = taps_of(&at->axes[W]);
    sum total = {0, 0, 0};
    for (const aiv_reference_tap *w = along_w.begin; w < along_w.end; w++) {
        const int64_t offset = w->offset + at->channel;
        column *known = &at->recent[(uint64_t)offset % RECENT_COLUMNS];
        if (known->row != at->row || known->offset != offset) {
            *known = (column){at->row, offset, sum_column(at, offset)};
        }
        add(&total, w->weight, known->total);
    }
    return total;
}

/* A kernel may take the axes in any order, so each can only add to the largest value on the way. */
static bool may_overflow(const walk *at, double largest) {
    if (largest < 0x1p64) {
        return false;
    }
    for (int32_t i = D; i < AXES; i++) {
        const taps along = taps_of(&at->axes[i]);
        double gain = 0;
        for (const aiv_reference_tap *tap = along.begin; tap < along.end; tap++) {
            gain += fabs(tap->weight);
        }
        largest *= fmax(gain, 1);
    }
    return aiv_may_overflow(largest);
}

static void step(walk *at) {
    if (++at->channel < at->channels) {
        return;
    }
    at->channel = 0;
    for (int32_t i = W; i >= D; i--) {
        walk_axis *axis = &at->axes[i];
        axis->listed = axis->listed + 1 < axis->size ? axis->listed + 1 : 0;
        if (++axis->index < axis->size) {
            return;
        }
        axis->index = 0;
        at->row++;
    }
    at->plane++;
}

/* Lists the taps of only those indices that elements `first` to `last` have. */
static bool start(walk *at, const problem *p, int64_t first, int64_t last) {
    at->channels = p->channels;
    at->channel = first % at->channels;
    at->plane_size = at->channels;
    first /= at->channels;
    last /= at->channels;
    for (int32_t i = W; i >= D; i--) {
        const aiv_reference_axis *map = &p->axes[i];
        walk_axis *axis = &at->axes[i];
        axis->size = map->is_gradient ? map->in : map->out;
        axis->index = first % axis->size;
        const int64_t count = aiv_lesser(last - first + 1, axis->size);
        if (!aiv_reference_taps_list(&axis->list, map, axis->index, count, at->plane_size)) {
            return false;
        }
        at->plane_size *= map->is_gradient ? map->out : map->in;
        first /= axis->size;
        last /= axis->size;
    }
    at->plane = first;
    return true;
}

aiv_status aiv_interpolate_reference(const aiv_call *call, int32_t output, int64_t first,
                                     int64_t count, aiv_golden golden) {
    (void)output;
    if (count == 0) {
        return AIV_OK;
    }
    const fenv_t callers = aiv_fp_env_enter();
    const bool is_gradient = call->inputs[GRAD_Y].present;
    problem p;
    const bool is_known =
        read_problem(call, is_gradient ? &call->inputs[GRAD_Y] : call->outputs, &p);
    walk at = {.source = &call->inputs[is_gradient ? GRAD_Y : X], .row = 1};
    const bool ok = is_known && start(&at, &p, first, first + count - 1);
    for (int64_t i = 0; ok && i < count; i++) {
        const sum total = element(&at);
        golden.values[i] = total.value;
        golden.magnitudes[i] = aiv_mark_if(may_overflow(&at, total.largest), total.magnitude);
        step(&at);
    }
    for (int32_t i = D; i < AXES; i++) {
        aiv_reference_taps_free(&at.axes[i].list);
    }
    aiv_fp_env_leave(&callers);
    return ok ? AIV_OK : (is_known ? AIV_NO_MEMORY : AIV_INVALID);
}
