#include "vector_isa/library/values.h"

#include "vector_isa/numerics/formats.h"

static aiv_core *core_of(aiv_value value) {
    return value.steps->routine->core;
}

static int64_t bytes_of(aiv_value value) {
    return value.steps->count * aiv_dtype_bytes(value.dtype);
}

static void charge(aiv_value value, aiv_cost_class cost) {
    aiv_routine_charge(value.steps->routine, &core_of(value)->costs[cost], bytes_of(value));
}

void aiv_value_charge(aiv_value value, int instructions) {
    for (int i = 0; i < instructions; i++) {
        charge(value, AIV_COST_BINARY);
    }
}

static aiv_lane_job job_of(aiv_value dst, aiv_value a) {
    return (aiv_lane_job){.dst = dst.data, .a = a.data, .count = dst.steps->count, .rows = 1};
}

aiv_value aiv_value_new(aiv_steps *steps, aiv_dtype dtype) {
    const aiv_value value = {steps, dtype, steps->next};
    steps->next += whole_blocks(bytes_of(value));
    return value;
}

aiv_value aiv_value_of_bits(aiv_steps *steps, aiv_dtype dtype, uint64_t bits) {
    const aiv_value value = aiv_value_new(steps, dtype);
    for (int64_t i = 0; i < steps->count; i++) {
        aiv_write_bits(value.data, i, aiv_dtype_bytes(dtype), bits);
    }
    return value;
}

aiv_value aiv_value_load(aiv_steps *steps, const aiv_grid *grid, int64_t row, int64_t first) {
    const aiv_value value = aiv_value_new(steps, grid->dtype);
    memcpy(value.data, core_of(value)->ub + aiv_cell(grid, row, first), (size_t)bytes_of(value));
    return value;
}

void aiv_value_store(aiv_value value, const aiv_grid *grid, int64_t row, int64_t first) {
    value = aiv_value_as(value, grid->dtype);
    memcpy(core_of(value)->ub + aiv_cell(grid, row, first), value.data, (size_t)bytes_of(value));
}

static aiv_value cast(aiv_value value, aiv_dtype dtype, aiv_round_mode mode) {
    const aiv_value result = aiv_value_new(value.steps, dtype);
    aiv_lane_job job = job_of(result, value);
    job.round = mode;
    core_of(value)->lanes->cast[dtype][value.dtype](&job);
    charge(dtype == AIV_FLOAT32 ? result : value, AIV_COST_CAST);
    return result;
}

aiv_value aiv_value_as(aiv_value value, aiv_dtype dtype) {
    return dtype == value.dtype ? value : cast(value, dtype, AIV_CAST_RINT);
}

aiv_value aiv_value_rounded(aiv_value value, aiv_round_mode mode) {
    const aiv_value whole = cast(value, AIV_FLOAT32, mode);
    return core_of(value)->chip->same_type_cast_drops_negative_zero ? v_adds(whole, 0) : whole;
}

/* The user cannot configure this instruction, so it is no site, and no precision rule reaches it.
 */
static aiv_math_mode default_mode(aiv_value value, aiv_math math) {
    const aiv_core *core = core_of(value);
    const aiv_options *options = &core->sim->options;
    const aiv_arch arch = core->chip->arch;
    const aiv_algo algo =
        aiv_algo_effective(arch, math, value.dtype, AIV_INTRINSIC, !options->no_ftz);
    aiv_math_mode mode = aiv_math_mode_of(arch, math, algo);
    mode.error_model = options->error_model;
    mode.div_threshold = (float)options->device->div_threshold;
    mode.seed = options->seed;
    const aiv_vector_cost cost = aiv_math_cost(&options->device->timing, math, value.dtype, algo);
    aiv_routine_charge(value.steps->routine, &cost, bytes_of(value));
    return mode;
}

aiv_value aiv_value_map(aiv_lane_op op, aiv_value a, aiv_value b) {
    const aiv_value result = aiv_value_new(a.steps, a.dtype);
    aiv_lane_job job = job_of(result, a);
    aiv_math_mode mode;
    aiv_lane_counts counts = {0};
    job.b = b.data;
    if (op >= AIV_LANE_DIV) {
        mode = default_mode(a, (aiv_math)(op - AIV_LANE_DIV));
        job.mode = &mode;
        job.counts = &counts;
    } else {
        charge(a, AIV_COST_BINARY);
    }
    core_of(a)->lanes->map[op][a.dtype](&job);
    return result;
}

aiv_value aiv_value_map_scalar(aiv_lane_op op, aiv_value a, double scalar) {
    const aiv_value result = aiv_value_new(a.steps, a.dtype);
    aiv_lane_job job = job_of(result, a);
    job.scalar = aiv_encode(a.dtype, scalar, AIV_CAST_RINT);
    core_of(a)->lanes->map[op][a.dtype](&job);
    charge(a, AIV_COST_UNARY);
    return result;
}

aiv_value aiv_value_fma(aiv_value a, aiv_value b, aiv_value addend) {
    const aiv_value result = aiv_value_new(a.steps, a.dtype);
    memcpy(result.data, addend.data, (size_t)bytes_of(a));
    aiv_lane_job job = job_of(result, a);
    job.b = b.data;
    core_of(a)->lanes->map[AIV_LANE_MUL_ADD_DST][a.dtype](&job);
    charge(a, AIV_COST_BINARY);
    return result;
}

aiv_value aiv_value_where(aiv_value test, aiv_cmp_mode mode, double limit, aiv_value yes,
                          aiv_value no) {
    const aiv_lanes *lanes = core_of(test)->lanes;
    uint8_t bits[AIV_CHUNK / 8];
    /* The lanes that round the count up come from later values, and are not used. */
    lanes->compare[mode][test.dtype](
        &(aiv_lane_job){.dst = bits,
                        .a = test.data,
                        .count = units_of(test.steps->count, 32) * 32,
                        .rows = 1,
                        .scalar = aiv_encode(test.dtype, limit, AIV_CAST_RINT)});
    const aiv_value result = aiv_value_new(test.steps, yes.dtype);
    aiv_lane_job job = job_of(result, yes);
    job.b = no.data;
    job.bits = bits;
    lanes->select[log2_of(aiv_dtype_bytes(yes.dtype))](&job);
    charge(test, AIV_COST_COMPARE);
    charge(yes, AIV_COST_SELECT);
    return result;
}

aiv_value aiv_value_signed(aiv_value value, aiv_value sign) {
    const aiv_value result = aiv_value_new(value.steps, AIV_FLOAT32);
    for (int64_t i = 0; i < value.steps->count; i++) {
        const float lane = floats_of(value)[i];
        const bool flips = aiv_float_bits(floats_of(sign)[i]) >> 31 != 0 && !__builtin_isnan(lane);
        floats_of(result)[i] = flips ? -lane : lane;
    }
    aiv_value_charge(value, 2);
    return result;
}

aiv_value aiv_value_polynomial(aiv_value x, const float *terms, size_t count) {
    aiv_value sum = v_adds(v_muls(x, terms[count - 1]), terms[count - 2]);
    for (size_t i = count - 2; i-- > 0;) {
        sum = v_adds(v_mul(sum, x), terms[i]);
    }
    return sum;
}

aiv_value aiv_value_odd_series(aiv_value x, const float *terms, size_t count) {
    const aiv_value square = v_mul(x, x);
    return v_add(x, v_mul(x, v_mul(square, aiv_value_polynomial(square, terms, count))));
}
