/* The lane-wise functions against MPFR: on every half, and on floats. Run with --verbose to see the
 * errors that docs/ascendc_library.md states. */
#include "aivsim/aivsim.h"
#include "ascendc/adv/library.h"
#include "ut/support/random.h"
#include "vector_isa/numerics/formats.h"

#include <criterion/criterion.h>
#include <math.h>
#include <mpfr.h>

enum { HALVES = 1 << 16, FLOATS = 1 << 14, TILE = 3001 };

typedef struct call {
    aiv_function function;
    aiv_dtype dtype;
    int64_t count;
    aiv_global x, y, z;
} call;

static void kernel(aiv_core *core, const aiv_args *args) {
    const call *self = args->tiling;
    const int64_t width = aiv_dtype_bytes(self->dtype);
    aiv_local ub[3];
    for (int i = 0; i < 3; i++) {
        ub[i] = aiv_init_buffer(core, "ub", self->dtype, 4096 * width);
    }
    for (int64_t first = 0; first < self->count; first += TILE) {
        const int64_t count = self->count - first < TILE ? self->count - first : TILE;
        const aiv_data_copy_params row = {1, count * width, 0, 0};
        aiv_data_copy_pad(core, ub[0], aiv_global_at(self->x, first), row);
        aiv_data_copy_pad(core, ub[1], aiv_global_at(self->y, first), row);
        aiv_pipe_barrier(core, AIV_PIPE_ALL);
        const aiv_argument arguments[] = {{.tensor = ub[0]}, {.tensor = ub[1]}};
        aiv_library_apply(core, AIV_HERE, self->function, ub[2], arguments, count,
                          (aiv_scratch){0});
        aiv_pipe_barrier(core, AIV_PIPE_ALL);
        aiv_data_copy_pad(core, aiv_global_at(self->z, first), ub[2], row);
    }
}

static void run(const char *chip, call self, void *x, void *y, void *z) {
    aiv_sim *sim = aiv_sim_create();
    (void)aiv_sim_begin(sim, &(aiv_options){.device = aiv_device_find(chip), .threads = 1});
    self.x = aiv_sim_bind(sim, "x", AIV_INPUT, self.dtype, x, self.count);
    self.y = aiv_sim_bind(sim, "y", AIV_INPUT, self.dtype, y, self.count);
    self.z = aiv_sim_bind(sim, "z", AIV_OUTPUT, self.dtype, z, self.count);
    (void)aiv_sim_launch(sim, &(aiv_launch){.kernel = kernel, .cores = 1, .args.tiling = &self});
    cr_assert_eq(aiv_sim_end(sim), AIV_OK);
    cr_assert_null(aiv_sim_finding(sim, 0));
    aiv_sim_destroy(sim);
}

typedef int exact_fn(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
typedef int exact_pair_fn(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

static int sigmoid(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode) {
    return mpfr_set_d(y, 1 / (1 + exp(-mpfr_get_d(x, mode))), mode);
}

static int silu(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode) {
    (void)sigmoid(y, x, mode);
    return mpfr_mul(y, y, x, mode);
}

static int gelu(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode) {
    const double v = mpfr_get_d(x, mode);
    return mpfr_set_d(y, v / 2 * (1 + tanh(sqrt(2 / acos(-1)) * (v + 0.044715 * v * v * v))), mode);
}

static int sign(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode) {
    return mpfr_set_si(y, mpfr_nan_p(x) ? 0 : mpfr_sgn(x), mode);
}

/* Errors are in ULPs of the exact result, or of `floor` where that is greater. Inputs are NaN or
 * within [low, high]. */
typedef struct promise {
    const char *name;
    aiv_function function;
    exact_fn *exact;
    exact_pair_fn *exact_pair;
    double low, high, floor;
    double half_ulps, float_ulps;
} promise;

#define ALL -INFINITY, INFINITY
#define ONE(function, exact) #function, AIV_FN_##function, exact, NULL

static const promise promises[] = {
    {ONE(ACOS, mpfr_acos), ALL, 1, 0.51, 3},
    {ONE(ACOSH, mpfr_acosh), 0, 1e19, 1, 0.51, 30},
    {ONE(ASIN, mpfr_asin), ALL, 0, 0.51, 3},
    {ONE(ASINH, mpfr_asinh), -1e19, 1e19, 1, 0.51, 2},
    {ONE(ATAN, mpfr_atan), ALL, 0, 0.51, 2},
    {ONE(ATANH, mpfr_atanh), ALL, 1, 0.51, 2},
    {ONE(CEIL, mpfr_rint_ceil), ALL, 0, 0, 0},
    {ONE(COS, mpfr_cos), -65504, 65504, 0, 0.51, 3},
    {ONE(COS_FULL_RANGE, mpfr_cos), ALL, 0, 0.51, 3},
    {ONE(COSH, mpfr_cosh), -80, 80, 0, 0.51, 64},
    {ONE(ERF, mpfr_erf), ALL, 0, 0.51, 3},
    {ONE(ERFC, mpfr_erfc), -INFINITY, 9, 0, 0.51, 70},
    {ONE(FLOOR, mpfr_rint_floor), ALL, 0, 0, 0},
    {ONE(FRAC, mpfr_frac), -1e38, 1e38, 0, 0, 0},
    {ONE(GELU, gelu), -1e12, INFINITY, 1, 0.51, 3},
    {ONE(LOG, mpfr_log), ALL, 0, 1, 1},
    {ONE(LOG10, mpfr_log10), ALL, 0, 2, 2},
    {ONE(LOG2, mpfr_log2), ALL, 0, 0.51, 2},
    {ONE(ROUND, mpfr_rint_roundeven), ALL, 0, 0, 0},
    {ONE(SIGMOID, sigmoid), ALL, 0x1p-4, 2, 3},
    {ONE(SIGN, sign), ALL, 0, 0, 0},
    {ONE(SILU, silu), -1e38, INFINITY, 1, 2, 3},
    {ONE(SIN, mpfr_sin), -65504, 65504, 0, 0.51, 3},
    {ONE(SIN_FULL_RANGE, mpfr_sin), ALL, 0, 0.51, 3},
    {ONE(SINH, mpfr_sinh), -80, 80, 1, 0.51, 64},
    {ONE(TAN, mpfr_tan), -65504, 65504, 0, 0.51, 5},
    {ONE(TANH, mpfr_tanh), ALL, 1, 0.51, 2},
    {ONE(TANH_PRECISE, mpfr_tanh), ALL, 0, 0.51, 3},
    {ONE(TRUNC, mpfr_rint_trunc), ALL, 0, 0, 0},
    {"FMOD_EXACT", AIV_FN_FMOD_EXACT, NULL, mpfr_fmod, ALL, 0, 0, 0},
    {"POWER", AIV_FN_POWER, NULL, mpfr_pow, ALL, 0x1p-100, 0.51, 200},
    {"POWER_PRECISE", AIV_FN_POWER_PRECISE, NULL, mpfr_pow, ALL, 0, 0.51, 0.51},
};

static const double specials[] = {0,  -0.0, 1,    -1,       2,         -2, 3,
                                  -3, 0.5,  -0.5, INFINITY, -INFINITY, NAN};
enum { SPECIALS = sizeof specials / sizeof *specials };

/* Normal numbers of every size, and of everyday sizes. */
static double draw(ut_rng *random) {
    const int64_t exponents = ut_int(random, 0, 3) == 0 ? 120 : 7;
    return ldexp(ut_uniform(random, 1, 2), (int)ut_int(random, -exponents, exponents)) *
           (ut_int(random, 0, 1) == 0 ? 1 : -1);
}

static double exact_of(const promise *p, double x, double y) {
    MPFR_DECL_INIT(first, 53);
    MPFR_DECL_INIT(second, 53);
    MPFR_DECL_INIT(result, 40);
    (void)mpfr_set_d(first, x, MPFR_RNDN);
    (void)mpfr_set_d(second, y, MPFR_RNDN);
    (void)(p->exact != NULL ? p->exact(result, first, MPFR_RNDN)
                            : p->exact_pair(result, first, second, MPFR_RNDN));
    return mpfr_get_d(result, MPFR_RNDN);
}

static double ulps_between(aiv_dtype dtype, double found, double exact, double floor) {
    const bool is_half = dtype == AIV_FLOAT16;
    const double limit = is_half ? 0x1p16 : 0x1p128;
    if (isnan(found) || isnan(exact)) {
        return isnan(found) && isnan(exact) ? 0 : INFINITY;
    }
    /* Infinity counts as the next number, so the last step to it is one ULP. */
    found = fmax(fmin(found, limit), -limit);
    exact = fmax(fmin(exact, limit), -limit);
    const double size = fmax(fmax(fabs(exact), floor), is_half ? 0x1p-14 : 0x1p-126);
    return fabs(found - exact) / ldexp(1, ilogb(fmin(size, limit / 2)) - (is_half ? 10 : 23));
}

static void fill(const promise *p, call self, void *x, void *y) {
    ut_rng random = {7};
    for (int64_t i = 0; i < self.count; i++) {
        const bool is_special = i / SPECIALS < SPECIALS;
        double value = is_special ? specials[i / SPECIALS] : draw(&random);
        if (self.dtype == AIV_FLOAT16) {
            value = aiv_decode(AIV_FLOAT16, (uint64_t)i);
        }
        aiv_store(self.dtype, x, i, value < p->low || value > p->high ? 1 : value);
        aiv_store(self.dtype, y, i,
                  is_special || i % 4 == 0 ? specials[i % SPECIALS] : draw(&random));
    }
}

static void check(const promise *p, aiv_dtype dtype) {
    static uint32_t x[HALVES / 2], y[HALVES / 2], z[2][HALVES / 2];
    const call self = {
        .function = p->function, .dtype = dtype, .count = dtype == AIV_FLOAT16 ? HALVES : FLOATS};
    fill(p, self, x, y);
    run("ascend910b", self, x, y, z[0]);
    run("ascend950", self, x, y, z[1]);
    double worst = 0;
    double worst_input = 0;
    for (int64_t i = 0; i < self.count; i++) {
        const double input = aiv_load(dtype, x, i);
        const double exact = exact_of(p, input, aiv_load(dtype, y, i));
        /* The 950's Ln flushes, and takes these halves as they are. */
        const bool flushes =
            p->function == AIV_FN_LOG && dtype == AIV_FLOAT16 && fabs(input) < 0x1p-14;
        for (int chip = 0; chip < (flushes ? 1 : 2); chip++) {
            const double ulps = ulps_between(dtype, aiv_load(dtype, z[chip], i), exact, p->floor);
            worst_input = ulps > worst ? input : worst_input;
            worst = fmax(worst, ulps);
        }
    }
    cr_log_info("%s %s: %.3f ULP at %.9g", p->name, aiv_dtype_name(dtype), worst, worst_input);
    cr_expect_leq(worst, dtype == AIV_FLOAT16 ? p->half_ulps : p->float_ulps,
                  "%s of %s is %g ULP off at %.9g", p->name, aiv_dtype_name(dtype), worst,
                  worst_input);
}

Test(library_accuracy, every_half) {
    for (size_t i = 0; i < sizeof promises / sizeof *promises; i++) {
        check(&promises[i], AIV_FLOAT16);
    }
    mpfr_free_cache();
}

Test(library_accuracy, floats) {
    for (size_t i = 0; i < sizeof promises / sizeof *promises; i++) {
        check(&promises[i], AIV_FLOAT32);
    }
    mpfr_free_cache();
}

static float of_float(const char *chip, aiv_function function, float x, float y) {
    float z;
    run(chip, (call){.function = function, .dtype = AIV_FLOAT32, .count = 1}, &x, &y, &z);
    return z;
}

Test(library_accuracy, a_documented_formula_shows_its_weakness) {
    cr_expect_eq(of_float("ascend950", AIV_FN_TANH, 1e-9F, 0), 0);
    cr_expect_eq(of_float("ascend950", AIV_FN_TANH_PRECISE, 1e-9F, 0), 1e-9F);
    cr_expect_eq(of_float("ascend950", AIV_FN_ASINH, 1e20F, 0), INFINITY);
    cr_expect_eq(of_float("ascend950", AIV_FN_LOG, 1e-40F, 0), -INFINITY);
    cr_expect_float_eq(of_float("ascend910b", AIV_FN_LOG, 1e-40F, 0), -92.1034, 1e-4);
    cr_expect_eq(of_float("ascend950", AIV_FN_SIGMOID, -88, 0), 0);
    cr_expect_gt(of_float("ascend910b", AIV_FN_SIGMOID, -88, 0), 0);
    cr_expect_eq(of_float("ascend910b", AIV_FN_FMOD, -7.5F, 2), -1.5F);
    cr_expect_eq(of_float("ascend910b", AIV_FN_FMOD, 0x1p40F, 3), 0);
    cr_expect_eq(of_float("ascend950", AIV_FN_FMOD_EXACT, 0x1p40F, 3), 1);
}
