/* The float64 reference: each element is the plain sum over the taps of all its axes. */
#include "kernels/interpolate/interpolate.h"
#include "kernels/interpolate/reference_taps.h"
#include "vector_isa/numerics/fp_env.h"

#include <float.h>
#include <math.h>

enum { D, H, W, AXES };
enum { RECENT_COLUMNS = 64 };

/* One axis of a walk over consecutive elements of the output. */
typedef struct walk_axis {
    aiv_reference_taps list;
    int64_t size;
    int64_t index;
    int64_t listed; /* the index's place in the list */
} walk_axis;

typedef struct sum {
    double value, magnitude;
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

static taps taps_of(const walk_axis *axis) {
    const int64_t *starts = axis->list.starts + axis->listed;
    return (taps){axis->list.taps + starts[0], axis->list.taps + starts[1]};
}

/* A product that underflows is off by as much as one of size FLT_MIN, so none counts for less. */
static void add(sum *total, double weight, sum term) {
    total->value += weight * term.value;
    total->magnitude += fabs(weight) * term.magnitude + FLT_MIN;
}

static sum sum_column(const walk *at, int64_t offset) {
    const taps along_d = taps_of(&at->axes[D]);
    const taps along_h = taps_of(&at->axes[H]);
    const int64_t origin = at->plane * at->plane_size + offset;
    sum total = {0, 0};
    for (const aiv_reference_tap *d = along_d.begin; d < along_d.end; d++) {
        for (const aiv_reference_tap *h = along_h.begin; h < along_h.end; h++) {
            const double x = aiv_tensor_get(at->source, origin + d->offset + h->offset);
            add(&total, d->weight * h->weight, (sum){x, fabs(x)});
        }
    }
    return total;
}

static sum element(walk *at) {
    const taps along_w = taps_of(&at->axes[W]);
    sum total = {0, 0};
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
static bool start(walk *at, const aiv_resample_geometry *geometry, int64_t first, int64_t last) {
    at->channels = geometry->channels;
    at->channel = first % at->channels;
    at->plane_size = at->channels;
    first /= at->channels;
    last /= at->channels;
    for (int32_t i = W; i >= D; i--) {
        const aiv_axis_map *map = &geometry->axes[i];
        walk_axis *axis = &at->axes[i];
        axis->size = aiv_axis_targets(map);
        axis->index = first % axis->size;
        const int64_t count = aiv_lesser(last - first + 1, axis->size);
        if (!aiv_reference_taps_list(&axis->list, map, axis->index, count, at->plane_size)) {
            return false;
        }
        at->plane_size *= aiv_axis_sources(map);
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
    const aiv_resample_geometry geometry = aiv_interpolate_geometry(call);
    walk at = {.source = &call->inputs[aiv_interpolate_source(call)], .row = 1};
    const bool ok = start(&at, &geometry, first, first + count - 1);
    for (int64_t i = 0; ok && i < count; i++) {
        const sum total = element(&at);
        golden.values[i] = total.value;
        golden.magnitudes[i] = total.magnitude;
        step(&at);
    }
    for (int32_t i = D; i < AXES; i++) {
        aiv_reference_taps_free(&at.axes[i].list);
    }
    aiv_fp_env_leave(&callers);
    return ok ? AIV_OK : AIV_NO_MEMORY;
}
