#include "host/tensor/generate.h"

#include "host/tensor/convert.h"
#include "host/tensor/random.h"
#include "vector_isa/numerics/fp_env.h"

#include <math.h>

enum { BLOCK = 512, LEAST_PARALLEL = 1 << 17, PLANT_SPACING = 4, SPECIAL_SPACING = 16 };

/* Each use of a stream has its own key. */
typedef enum purpose { FOR_VALUES, FOR_SECOND_DRAW, FOR_PLANTING, FOR_SPECIALS } purpose;

typedef struct generator {
    aiv_distribution distribution;
    uint64_t key, second_key;
    double a, b;
    __int128 least, greatest; /* of whole numbers */
} generator;

static uint64_t key_of(aiv_stream stream, purpose use) {
    uint64_t key = aiv_random_bits(stream.seed, use);
    for (const char *at = stream.name; *at != '\0'; ++at) {
        key = aiv_random_bits(key, (unsigned char)*at);
    }
    return key;
}

static double clamp(double value, double least, double greatest) {
    const double raised = value < least ? least : value;
    return raised > greatest ? greatest : raised;
}

static void draw_units(uint64_t key, int64_t first, double *units, int64_t count) {
    for (int64_t i = 0; i < count; ++i) {
        units[i] = aiv_random_unit(aiv_random_bits(key, (uint64_t)(first + i)));
    }
}

static void shape_uniform(const generator *g, double *values, int64_t count) {
    const double a = g->a;
    const double half_span = g->b / 2 - a / 2; /* the whole span may overflow */
    for (int64_t i = 0; half_span == 0 && i < count; ++i) {
        values[i] = a; /* adding 0 would turn -0 into 0 */
    }
    for (int64_t i = 0; half_span != 0 && i < count; ++i) {
        values[i] = a + half_span * values[i] + half_span * values[i];
    }
}

static void shape_log_uniform(const generator *g, double *values, int64_t count) {
    const double sign = g->a < 0 ? -1 : 1;
    const double from = clamp(aiv_plain_log2(sign * g->a), -1022, 1023);
    const double span = clamp(aiv_plain_log2(sign * g->b), -1022, 1023) - from;
    for (int64_t i = 0; i < count; ++i) {
        values[i] = sign * aiv_plain_exp2(from + span * values[i]);
    }
}

/* Box and Muller's method. */
static void shape_normal(const generator *g, double *values, const double *angles, int64_t count) {
    const double mean = g->a;
    const double deviation = g->b;
    for (int64_t i = 0; i < count; ++i) {
        const double radius = __builtin_sqrt(-2 * AIV_LN2 * aiv_plain_log2(1 - values[i]));
        values[i] = mean + deviation * (radius * aiv_plain_sin(M_PI * (angles[i] - 0.5)));
    }
}

static void draw(const generator *g, int64_t first, double *values, int64_t count) {
    double second[BLOCK];
    draw_units(g->key, first, values, count);
    if (g->distribution == AIV_UNIFORM) {
        shape_uniform(g, values, count);
    } else if (g->distribution == AIV_NORMAL) {
        draw_units(g->second_key, first, second, count);
        shape_normal(g, values, second, count);
    } else {
        shape_log_uniform(g, values, count);
    }
    if (g->distribution == AIV_SIGNED_LOG_UNIFORM) {
        draw_units(g->second_key, first, second, count);
        for (int64_t i = 0; i < count; ++i) {
            values[i] *= second[i] < 0.5 ? -1.0 : 1.0;
        }
    }
}

/* aiv_store's result for a finite value, without its branches: adding a power of two whose last
 * place is the format's rounds the value once, and leaves the significand in the low bits. */
static inline uint16_t narrow(double value, aiv_format format) {
    const int64_t least = 1024 - aiv_format_bias(format);
    const int64_t exponent = aiv_greater((int64_t)(aiv_double_bits(value) >> 52 & 0x7FF), least);
    const uint64_t magic = (uint64_t)(exponent + 52 - format.fraction_bits) << 52;
    const uint64_t sum = aiv_double_bits(__builtin_fabs(value) + aiv_double_from_bits(magic));
    const int64_t bits = ((exponent - least) << format.fraction_bits) + (int64_t)(uint32_t)sum;
    return (uint16_t)((uint64_t)aiv_lesser(bits, aiv_format_infinity(format)) |
                      (aiv_double_bits(value) >> 48 & 0x8000));
}

static void store(const aiv_tensor *tensor, int64_t first, const double *values, int64_t count) {
    if (tensor->dtype == AIV_FLOAT32) {
        float *to = (float *)tensor->data + first;
        for (int64_t i = 0; i < count; ++i) {
            to[i] = (float)values[i];
        }
    } else if (tensor->dtype == AIV_FLOAT16 || tensor->dtype == AIV_BFLOAT16) {
        const aiv_format format = aiv_format_of(tensor->dtype);
        uint16_t *to = (uint16_t *)tensor->data + first;
        for (int64_t i = 0; i < count; ++i) {
            to[i] = narrow(values[i], format);
        }
    } else {
        for (int64_t i = 0; i < count; ++i) {
            aiv_store(tensor->dtype, tensor->data, first + i, values[i]);
        }
    }
}

static void fill_whole_numbers(const generator *g, const aiv_tensor *tensor, int64_t first,
                               int64_t count) {
    const __int128 choices = g->greatest - g->least + 1;
    for (int64_t i = first; i < first + count; ++i) {
        const uint64_t bits = aiv_random_bits(g->key, (uint64_t)i);
        aiv_write_element(tensor->dtype, tensor->data, i,
                          (uint64_t)g->least + aiv_random_below(bits, (unsigned __int128)choices));
    }
}

static void fill_block(const generator *g, const aiv_tensor *tensor, int64_t first, int64_t count) {
    if (g->distribution == AIV_UNIFORM && !aiv_dtype_is_float(tensor->dtype)) {
        fill_whole_numbers(g, tensor, first, count);
        return;
    }
    double values[BLOCK];
    draw(g, first, values, count);
    store(tensor, first, values, count);
}

/* A bound within the dtype's range stays exact; the others are cut to a double in that range. */
static long double bound_for(aiv_dtype dtype, long double bound) {
    const long double least = aiv_dtype_least(dtype);
    const long double greatest = aiv_dtype_greatest(dtype);
    return bound < least ? least : (bound > greatest ? greatest : bound);
}

static generator generator_for(aiv_dtype dtype, aiv_stream stream, aiv_distribution distribution,
                               long double a, long double b) {
    generator g = {distribution, key_of(stream, FOR_VALUES), key_of(stream, FOR_SECOND_DRAW),
                   .a = (double)a, .b = (double)b};
    if (distribution == AIV_NORMAL) {
        return g;
    }
    g.a = (double)bound_for(dtype, a);
    g.b = (double)bound_for(dtype, b);
    if (!aiv_dtype_is_float(dtype)) {
        /* A range above the last double of a 64-bit type ends at the type's own end. */
        const bool is_at_top = a > aiv_dtype_greatest(dtype);
        g.least = (__int128)ceill(is_at_top ? a : bound_for(dtype, a));
        g.greatest =
            (__int128)floorl(is_at_top ? fminl(b, aiv_exact_greatest(dtype)) : bound_for(dtype, b));
    }
    return g;
}

void aiv_generate(aiv_tensor *tensor, aiv_stream stream, aiv_distribution distribution,
                  long double a, long double b) {
    const int64_t count = aiv_tensor_count(tensor);
#pragma omp parallel if (count >= LEAST_PARALLEL)
    {
        const fenv_t callers = aiv_fp_env_enter();
        const generator g = generator_for(tensor->dtype, stream, distribution, a, b);
#pragma omp for schedule(static)
        for (int64_t first = 0; first < count; first += BLOCK) {
            fill_block(&g, tensor, first, aiv_lesser(BLOCK, count - first));
        }
        aiv_fp_env_leave(&callers);
    }
}

/* One element of each group of `spacing` is planted. The first groups take each value in turn. */
static void plant(const aiv_tensor *tensor, uint64_t key, const long double *values, size_t count,
                  int64_t spacing, int64_t first_spacing) {
    const int64_t total = aiv_tensor_count(tensor);
    const uint64_t turn = aiv_random_below(key, count);
    const fenv_t callers = aiv_fp_env_enter();
    int64_t start = 0;
    for (uint64_t group = 0; count > 0 && start < total; ++group) {
        const uint64_t bits = aiv_random_bits(key, group);
        const int64_t width = group < count ? first_spacing : spacing;
        const int64_t index = start + (int64_t)(bits & 0xFFFF) % width;
        const uint64_t choice =
            group < count ? (group + turn) % count : aiv_random_below(bits, count);
        if (index < total) {
            aiv_exact_store(tensor, index, values[choice]);
        }
        start += width;
    }
    aiv_fp_env_leave(&callers);
}

void aiv_plant(aiv_tensor *tensor, aiv_stream stream, const long double *values, size_t count) {
    plant(tensor, key_of(stream, FOR_PLANTING), values, count, PLANT_SPACING, PLANT_SPACING);
}

void aiv_plant_specials(aiv_tensor *tensor, aiv_stream stream) {
    const aiv_dtype dtype = tensor->dtype;
    const uint64_t key = key_of(stream, FOR_SPECIALS);
    if (!aiv_dtype_is_float(dtype)) {
        const long double saturating[] = {0, 1, -1, INFINITY, -INFINITY};
        plant(tensor, key, saturating, sizeof saturating / sizeof *saturating, SPECIAL_SPACING, 1);
        return;
    }
    const uint64_t normal_bits = UINT64_C(1) << aiv_format_of(dtype).fraction_bits;
    const double tiny = aiv_decode(dtype, 1);
    const double subnormal = aiv_decode(dtype, normal_bits - 1);
    const double normal = aiv_dtype_is_small_float(dtype)
                              ? ldexp(1, aiv_dtype_info_of(dtype)->small.least_exponent)
                              : aiv_decode(dtype, normal_bits);
    const double huge = aiv_dtype_greatest(dtype);
    const long double specials[] = {0.0,     NAN,        subnormal, -INFINITY, huge,
                                    -normal, -tiny,      -0.0,      INFINITY,  tiny,
                                    -huge,   -subnormal, normal};
    plant(tensor, key, specials, sizeof specials / sizeof *specials, SPECIAL_SPACING, 1);
}
