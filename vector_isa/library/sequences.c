/* Arange and PhiloxRandom. */
#include "vector_isa/library/values.h"

#include "vector_isa/core/flags.h"
#include "vector_isa/numerics/formats.h"

/* first + step * index in `dtype`, with the product and the sum rounded to `rounded`. */
static uint64_t term_of(aiv_dtype dtype, aiv_dtype rounded, uint64_t first, uint64_t step,
                        int64_t index) {
    if (!aiv_dtype_is_float(dtype)) {
        return first + step * (uint64_t)index;
    }
    const uint64_t product =
        aiv_encode(rounded, aiv_decode(dtype, step) * (double)index, AIV_CAST_RINT);
    const float sum = (float)aiv_decode(dtype, first) + (float)aiv_decode(rounded, product);
    return aiv_encode(dtype, sum, AIV_CAST_RINT);
}

/* Up to `end`, each element becomes the one `period` before it plus that many steps. */
static void extend(aiv_routine *routine, uint64_t step, int64_t period, int64_t end) {
    aiv_core *core = routine->core;
    const aiv_grid *out = routine->out;
    const uint64_t addend = term_of(out->dtype, out->dtype, 0, step, period);
    for (int64_t first = period; first < end; first += period) {
        core->lanes->map[AIV_LANE_ADDS][out->dtype](
            &(aiv_lane_job){.dst = core->ub + aiv_cell(out, 0, first),
                            .a = core->ub + aiv_cell(out, 0, first - period),
                            .count = min64(period, end - first),
                            .rows = 1,
                            .scalar = addend & UINT64_MAX >> (64 - 8 * out->width)});
        aiv_routine_charge(routine, &core->costs[AIV_COST_UNARY], AIV_REPEAT);
    }
}

/* The 910B writes the first block on the scalar unit. */
static void start_on_scalar_unit(aiv_core *core, aiv_local dst, int64_t count, int64_t block) {
    if (count <= block) {
        aiv_sync_pipes(core, AIV_PIPE_V, AIV_PIPE_S);
    }
    aiv_operand start;
    aiv_place_dense(core, "dst", &start, dst.view, AIV_WRITE,
                    min64(count, block) * aiv_width_of(dst.view), aiv_width_of(dst.view));
    aiv_effect effect;
    aiv_effect_init(&effect, AIV_FLOW_NONE, AIV_PIPE_S, &start, NULL, 0);
    effect.work = min64(count, block);
    aiv_declare(core, &effect);
    aiv_sync_pipes(core, AIV_PIPE_S, AIV_PIPE_V);
    core->serial++;
}

static void write_terms(aiv_core *core, int64_t address, aiv_dtype dtype, aiv_dtype rounded,
                        const uint64_t first_and_step[2], int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        aiv_write_bits(core->ub + address, i, aiv_dtype_bytes(dtype),
                       term_of(dtype, rounded, first_and_step[0], first_and_step[1], i));
    }
}

void aiv_library_arange(aiv_core *core, aiv_where where, aiv_local dst, uint64_t first_bits,
                        uint64_t step_bits, int64_t count) {
    const aiv_mask mask = core->mask;
    aiv_routine routine;
    aiv_routine_begin(&routine, core, "Arange", where, AIV_BARRIER_EVERYWHERE);
    const aiv_dtype dtype = aiv_need_dtype(core, dst.view,
                                           core->chip->dtypes.lane_wise[AIV_LANE_ADDS] &
                                               (AIV_REALS | AIV_I16 | AIV_I32 | 1 << AIV_INT64));
    if (count <= 0) {
        return;
    }
    const uint64_t terms[] = {first_bits, step_bits};
    const int64_t width = aiv_dtype_bytes(dtype);
    const int64_t block = AIV_BLOCK / width;
    const int64_t repeat = AIV_REPEAT / width;
    const bool by_blocks = core->chip->library_needs_scratch;
    if (by_blocks) {
        start_on_scalar_unit(core, dst, count, block);
        if (count <= block) {
            write_terms(core, aiv_locate(core, "dst", dst.view, count * width, width), dtype,
                        AIV_FLOAT32, terms, count);
            core->mask = mask;
            return;
        }
        /* It writes whole blocks, and leaves the mask of its last Adds. */
        core->mask = aiv_mask_lanes(
            count <= repeat ? block : units_of((count - 1) % repeat + 1, block) * block);
        count = units_of(count, block) * block;
    }
    const aiv_grid *out = aiv_routine_writes(&routine, "dst", dst, aiv_one_row(count));
    aiv_routine_declare(&routine, aiv_spread_by_lane, &routine);
    const int64_t seeded = by_blocks ? block : repeat;
    write_terms(core, out->address, dtype, by_blocks ? AIV_FLOAT32 : dtype, terms,
                min64(count, seeded));
    extend(&routine, step_bits, seeded, min64(count, repeat));
    extend(&routine, step_bits, repeat, count);
    aiv_routine_end(&routine);
}

/* Philox4x32, of Salmon, Moraes, Dror and Shaw (2011), for the counter `ahead` steps on. */
static void philox(aiv_philox state, uint64_t ahead, uint32_t words[4]) {
    for (int i = 0; i < 4; i++) {
        ahead += state.counter[i];
        words[i] = (uint32_t)ahead;
        ahead >>= 32;
    }
    for (int64_t round = 0; round < state.rounds; round++) {
        const uint64_t first = UINT64_C(0xD2511F53) * words[0];
        const uint64_t second = UINT64_C(0xCD9E8D57) * words[2];
        words[0] = (uint32_t)(second >> 32) ^ words[1] ^ state.key[0];
        words[1] = (uint32_t)second;
        words[2] = (uint32_t)(first >> 32) ^ words[3] ^ state.key[1];
        words[3] = (uint32_t)first;
        state.key[0] += 0x9E3779B9U;
        state.key[1] += 0xBB67AE85U;
    }
}

void aiv_library_philox(aiv_core *core, aiv_where where, aiv_local dst, aiv_philox state,
                        aiv_row_shape shape) {
    aiv_routine routine;
    aiv_routine_begin(&routine, core, "PhiloxRandom", where, AIV_NO_BARRIER);
    const aiv_dtype dtype = aiv_need_dtype(core, dst.view, AIV_B32);
    const aiv_row_shape packed = {shape.count, shape.length, shape.length};
    if (!aiv_routine_has_work(&routine, packed)) {
        return;
    }
    const aiv_grid *out = aiv_routine_writes(&routine, "dst", dst, packed);
    aiv_routine_declare(&routine, aiv_spread_by_lane, &routine);
    uint32_t words[4];
    for (int64_t row = 0; row < shape.count; row++) {
        for (int64_t column = 0; column < shape.length; column++) {
            if (column % 4 == 0) {
                philox(state, (uint64_t)(row * (shape.stride / 4) + column / 4), words);
            }
            uint32_t bits = words[column % 4];
            if (dtype == AIV_FLOAT32) {
                bits = aiv_float_bits((float)(bits & 0x7FFFFFU) * 0x1p-23F);
            }
            aiv_write_bits(core->ub + aiv_cell(out, row, column), 0, 4, bits);
        }
    }
    aiv_routine_charge(&routine, &core->costs[AIV_COST_BINARY],
                       8 * state.rounds * shape.count * shape.length);
    aiv_routine_end(&routine);
}
