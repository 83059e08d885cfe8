/* Plain batch norm on the whole batch: ranks make no difference to the result. */
#include "kernels/sync_batch_norm/moments.h"
#include "kernels/sync_batch_norm/norm/signature.h"
#include "vector_isa/numerics/fp_env.h"

typedef struct channel {
    const aiv_tensor *x;
    int64_t index;
    int64_t spatial, count; /* its elements in one sample, and in all */
    aiv_sized mean;
    double deviations; /* the sum of their squares */
    double invstd;
    bool overflows; /* the variance does in float32, which can leave an invstd of 0 */
} channel;

/* The place in x of the channel's element after the one at `at`. */
static int64_t next(const channel *self, int64_t at, int64_t *position) {
    if (++*position < self->spatial) {
        return at + 1;
    }
    *position = 0;
    return at + 1 + (self->x->shape[1] - 1) * self->spatial;
}

#define FOR_EACH_ELEMENT(self, at)                                                         \
    for (int64_t at = (self)->index * (self)->spatial, position = 0, left = (self)->count; \
         left > 0; left--, (at) = next(self, at, &position))

static channel measure(const aiv_call *call, int64_t index) {
    const aiv_tensor *x = &call->inputs[IN_X];
    channel self = {.x = x, .index = index, .count = aiv_tensor_count(x) / x->shape[1]};
    if (self.count == 0) {
        return self;
    }
    self.spatial = self.count / x->shape[0];
    FOR_EACH_ELEMENT(&self, at) {
        self.mean = aiv_sized_plus(self.mean, aiv_sized_term(aiv_tensor_get(x, at)));
    }
    self.mean.value /= (double)self.count;
    self.mean.magnitude /= (double)self.count;
    /* The kernel also takes the difference of two ranks' means. */
    self.mean.is_unsure = aiv_may_overflow(2 * self.mean.finite);
    self.mean.finite /= (double)self.count;
    FOR_EACH_ELEMENT(&self, at) {
        const double gap = aiv_tensor_get(x, at) - self.mean.value;
        self.deviations += gap * gap;
    }
    const double radicand = self.deviations / (double)self.count + call->attrs[ATTR_EPS].number;
    self.invstd = radicand == 0 ? 0 : 1 / sqrt(radicand);
    self.overflows = aiv_may_overflow(aiv_finite_size(self.deviations));
    return self;
}

static aiv_sized normalised(const channel *self, int64_t at) {
    const double x = aiv_tensor_get(self->x, at);
    return aiv_sized_of((x - self->mean.value) * self->invstd,
                        (fabs(x) + self->mean.magnitude) * self->invstd);
}

/* Sets a result that depends on the variance. */
static void set_result(const channel *self, aiv_golden golden, int64_t index, aiv_sized result) {
    aiv_golden_set(golden, index, result);
    if (self->overflows) {
        golden.magnitudes[index] = AIV_ANY_RESULT;
    }
}

static double value_or(const aiv_tensor *tensor, int64_t index, double absent) {
    return tensor->present ? aiv_tensor_get(tensor, index) : absent;
}

static void set_running(const aiv_call *call, const channel *self, int32_t input, aiv_sized batch,
                        aiv_golden golden) {
    const aiv_tensor *running = &call->inputs[input];
    const double momentum = self->count == 0 ? 0 : call->attrs[ATTR_MOMENTUM].number;
    if (running->present) {
        set_result(self, golden, self->index,
                   aiv_blend_running(running, self->index, momentum, batch));
    }
}

static void forward(const aiv_call *call, const channel *self, const aiv_golden *goldens) {
    const double weight = value_or(&call->inputs[IN_WEIGHT], self->index, 1);
    const aiv_sized bias = aiv_sized_term(value_or(&call->inputs[IN_BIAS], self->index, 0));
    const bool is_steep = aiv_sized_term(self->invstd * weight).is_unsure;
    FOR_EACH_ELEMENT(self, at) {
        aiv_sized y = aiv_sized_plus(aiv_sized_times(normalised(self, at), weight), bias);
        y.is_unsure |= is_steep;
        set_result(self, goldens[OUT_Y], at, y);
    }
    const double unbiased = self->deviations / (double)(self->count - 1);
    set_running(call, self, IN_RUNNING_MEAN, self->mean, goldens[OUT_RUNNING_MEAN]);
    set_running(call, self, IN_RUNNING_VAR, aiv_sized_term(unbiased), goldens[OUT_RUNNING_VAR]);
}

/* -x * slope, where both have an error. */
static aiv_sized along_slope(aiv_sized x, aiv_sized slope) {
    aiv_sized product = aiv_sized_times(x, -slope.value);
    product.magnitude += fabs(x.value) * slope.magnitude;
    product.is_unsure |= slope.is_unsure;
    return product;
}

static void backward(const aiv_call *call, const channel *self, const aiv_golden *goldens) {
    const aiv_tensor *grad_y = &call->inputs[IN_GRAD_Y];
    aiv_sized grad_bias = {0};
    aiv_sized grad_weight = {0};
    FOR_EACH_ELEMENT(self, at) {
        const double grad = aiv_tensor_get(grad_y, at);
        grad_bias = aiv_sized_plus(grad_bias, aiv_sized_term(grad));
        grad_weight = aiv_sized_plus(grad_weight, aiv_sized_times(normalised(self, at), grad));
    }
    /* The kernel multiplies this sum by invstd afterwards, and the slope by it once more. */
    grad_weight.is_unsure |= aiv_may_overflow(grad_weight.finite / self->invstd);
    const double gain = self->invstd * value_or(&call->inputs[IN_WEIGHT], self->index, 1);
    const aiv_sized mean_grad = aiv_sized_times(grad_bias, -1 / (double)self->count);
    aiv_sized slope = aiv_sized_times(grad_weight, 1 / (double)self->count);
    slope.is_unsure |=
        aiv_may_overflow(slope.finite * self->invstd) || aiv_sized_term(gain).is_unsure;
    FOR_EACH_ELEMENT(self, at) {
        aiv_sized grad = aiv_sized_plus(aiv_sized_term(aiv_tensor_get(grad_y, at)), mean_grad);
        grad = aiv_sized_plus(grad, along_slope(normalised(self, at), slope));
        set_result(self, goldens[OUT_GRAD_X], at, aiv_sized_times(grad, gain));
    }
    if (call->inputs[IN_WEIGHT].present) {
        set_result(self, goldens[OUT_GRAD_WEIGHT], self->index, grad_weight);
    }
    if (call->inputs[IN_BIAS].present) {
        aiv_golden_set(goldens[OUT_GRAD_BIAS], self->index, grad_bias);
    }
}

typedef void channel_pass(const aiv_call *call, const channel *self, const aiv_golden *goldens);

static aiv_status each_channel(const aiv_call *call, const aiv_golden *goldens,
                               channel_pass *pass) {
#pragma omp parallel num_threads(aiv_threads_for(&call->inputs[IN_X]))
    {
        const fenv_t callers = aiv_fp_env_enter();
#pragma omp for
        for (int64_t index = 0; index < call->inputs[IN_X].shape[1]; index++) {
            const channel self = measure(call, index);
            pass(call, &self, goldens);
        }
        aiv_fp_env_leave(&callers);
    }
    return AIV_OK;
}

aiv_status aiv_norm_reference(const aiv_call *call, const aiv_golden *goldens) {
    return each_channel(call, goldens, forward);
}

aiv_status aiv_norm_grad_reference(const aiv_call *call, const aiv_golden *goldens) {
    return each_channel(call, goldens, backward);
}
