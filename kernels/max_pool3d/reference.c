/* max_pool3d and its gradient in float64, straight from the attributes. */
#include "kernels/common/golden.h"
#include "kernels/max_pool3d/max_pool3d.h"
#include "vector_isa/numerics/fp_env.h"
#include "vector_isa/support/threads.h"

#include <math.h>

typedef struct pooled_axis {
    int64_t in, out, kernel, stride, dilation, padding;
} pooled_axis;

/* A volume is the D * H * W elements of one channel of one sample. */
typedef struct pooling {
    const aiv_tensor *x;
    pooled_axis axes[3];
    int64_t volumes, in_volume, out_volume;
    int64_t interleaved; /* volumes: C in NDHWC, else 1 */
} pooling;

static pooled_axis read_axis(const aiv_call *call, int32_t axis, int64_t in, int64_t out) {
    const aiv_attr *strides = &call->attrs[AIV_POOL_STRIDES];
    const aiv_attr *pads = &call->attrs[AIV_POOL_PAD_LIST];
    pooled_axis read = {.in = in, .out = out};
    read.kernel = aiv_pool_attr_at(call, AIV_POOL_KERNEL_SIZE, axis);
    read.stride =
        strides->count == 0 ? read.kernel : aiv_pool_attr_at(call, AIV_POOL_STRIDES, axis);
    read.dilation = aiv_pool_attr_at(call, AIV_POOL_DILATION, axis);
    if (aiv_pool_pads_by_list(call)) {
        read.padding = (int64_t)pads->numbers[axis * (pads->count / 3)];
    } else if (call->attrs[AIV_POOL_PAD_MODE].choice == AIV_POOL_SAME) {
        const int64_t covered = (out - 1) * read.stride + (read.kernel - 1) * read.dilation + 1;
        read.padding = covered > in ? (covered - in) / 2 : 0;
    }
    return read;
}

static pooling read_call(const aiv_call *call, const aiv_tensor *y) {
    const aiv_tensor *x = &call->inputs[0];
    const bool last = call->attrs[AIV_POOL_DATA_FORMAT].choice == AIV_POOL_NDHWC;
    pooling pool = {.x = x, .in_volume = 1, .out_volume = 1};
    if (aiv_tensor_count(x) == 0) {
        return pool;
    }
    for (int32_t axis = 0; axis < 3; axis++) {
        const int32_t at = x->rank - (last ? 4 : 3) + axis;
        pool.axes[axis] = read_axis(call, axis, x->shape[at], y->shape[at]);
        pool.in_volume *= x->shape[at];
        pool.out_volume *= y->shape[at];
    }
    pool.interleaved = last ? x->shape[x->rank - 1] : 1;
    pool.volumes = aiv_tensor_count(x) / pool.in_volume;
    return pool;
}

static int64_t volume_start(const pooling *pool, int64_t volume, int64_t size) {
    return volume / pool->interleaved * size * pool->interleaved + volume % pool->interleaved;
}

/* The coordinates of a window's taps that are not padding. */
static aiv_range coordinates(const pooled_axis *axis, int64_t out) {
    const int64_t start = out * axis->stride - axis->padding;
    const int64_t end = start + (axis->kernel - 1) * axis->dilation + 1;
    const int64_t first =
        start >= 0 ? start : (start % axis->dilation + axis->dilation) % axis->dilation;
    return (aiv_range){first, end < axis->in ? end : axis->in};
}

typedef struct winner {
    double value;
    int64_t position; /* -1 if every tap is padding */
} winner;

static winner find_winner(const pooling *pool, int64_t volume, int64_t window) {
    const pooled_axis *axes = pool->axes;
    const aiv_range ds = coordinates(&axes[0], window / axes[2].out / axes[1].out);
    const aiv_range hs = coordinates(&axes[1], window / axes[2].out % axes[1].out);
    const aiv_range ws = coordinates(&axes[2], window % axes[2].out);
    const int64_t start = volume_start(pool, volume, pool->in_volume);
    winner best = {-INFINITY, -1};
    for (int64_t d = ds.begin; d < ds.end; d += axes[0].dilation) {
        for (int64_t h = hs.begin; h < hs.end; h += axes[1].dilation) {
            for (int64_t w = ws.begin; w < ws.end; w += axes[2].dilation) {
                const int64_t position = (d * axes[1].in + h) * axes[2].in + w;
                const double value = aiv_tensor_get(pool->x, start + position * pool->interleaved);
                if (best.position < 0 || value > best.value || isnan(value)) {
                    best = (winner){value, position};
                }
            }
        }
    }
    return best;
}

typedef void volume_job(const aiv_call *call, const pooling *pool, int64_t volume,
                        const aiv_golden *goldens);

static void pool_volume(const aiv_call *call, const pooling *pool, int64_t volume,
                        const aiv_golden *goldens) {
    (void)call;
    const int64_t start = volume_start(pool, volume, pool->out_volume);
    for (int64_t window = 0; window < pool->out_volume; window++) {
        const winner best = find_winner(pool, volume, window);
        goldens[0].values[start + window * pool->interleaved] = best.value;
        goldens[1].values[start + window * pool->interleaved] = (double)best.position;
    }
}

static void unpool_volume(const aiv_call *call, const pooling *pool, int64_t volume,
                          const aiv_golden *goldens) {
    const int64_t y_start = volume_start(pool, volume, pool->out_volume);
    const int64_t x_start = volume_start(pool, volume, pool->in_volume);
    for (int64_t window = 0; window < pool->out_volume; window++) {
        const int64_t position = find_winner(pool, volume, window).position;
        if (position >= 0) {
            const double term =
                aiv_tensor_get(&call->inputs[1], y_start + window * pool->interleaved);
            goldens[0].values[x_start + position * pool->interleaved] += term;
            goldens[0].magnitudes[x_start + position * pool->interleaved] += aiv_finite_size(term);
        }
    }
    for (int64_t position = 0; position < pool->in_volume; position++) {
        double *magnitude = &goldens[0].magnitudes[x_start + position * pool->interleaved];
        *magnitude = aiv_sum_magnitude(*magnitude);
    }
}

static aiv_status for_each_volume(const aiv_call *call, const aiv_tensor *y,
                                  const aiv_golden *goldens, volume_job *job) {
    const pooling pool = read_call(call, y);
#pragma omp parallel num_threads(aiv_threads_allowed(0)) if (aiv_tensor_count(pool.x) > 65536)
    {
        const fenv_t callers = aiv_fp_env_enter();
#pragma omp for schedule(static)
        for (int64_t volume = 0; volume < pool.volumes; volume++) {
            job(call, &pool, volume, goldens);
        }
        aiv_fp_env_leave(&callers);
    }
    return AIV_OK;
}

aiv_status aiv_pool_reference(const aiv_call *call, const aiv_golden *goldens) {
    return for_each_volume(call, &call->outputs[0], goldens, pool_volume);
}

aiv_status aiv_pool_grad_reference(const aiv_call *call, const aiv_golden *goldens) {
    return for_each_volume(call, &call->inputs[1], goldens, unpool_volume);
}
