/* Div, Sqrt, Exp and Ln: the instructions that have a precision mode. */
#include "vector_isa/instructions/reg/value.h"

typedef struct math_call {
    aiv_lane_fn *loop;
    aiv_reg_type type;
    int sources;
    aiv_source src[2];
    aiv_on on;
} math_call;

/* Adds the flushes and ranges of the lanes that are on and defined to the site. */
static void survey(const aiv_core *core, const math_call *call, const aiv_value *result,
                   aiv_site_tally *site) {
    const int64_t width = aiv_reg_width(call->type);
    uint8_t packed[3][AIV_REG_BYTES];
    int64_t bytes = 0;
    uint64_t counted[4];
    memcpy(counted, call->on.bits, sizeof counted);
    for (int64_t i = 0; result->past.origin != 0 && i < AIV_REG_BYTES; i++) {
        counted[i / 64] &= ~((uint64_t)(result->plane[AIV_UNDEFINED][i] & 1) << i % 64);
    }
    for (aiv_span run = {0, 0}; aiv_next_bits(counted, AIV_REG_BYTES, &run);) {
        for (int i = 0; i < 2; i++) {
            memcpy(packed[i] + bytes, call->src[i].plane[AIV_DATA] + run.begin,
                   (size_t)(run.end - run.begin));
        }
        bytes += run.end - run.begin;
    }
    aiv_lane_job job;
    aiv_row_job(&job, packed[2], packed[0], packed[1], bytes / width);
    job.mode = &site->mode;
    job.counts = &site->counts;
    call->loop(&job);
    for (int64_t lane = 0; core->sim->options.track_ranges && lane < job.count; lane++) {
        for (int i = 0; i < call->sources; i++) {
            aiv_magnitudes_add(&site->operands[i], aiv_load(site->dtype, packed[i], lane));
        }
        aiv_magnitudes_add(&site->results, aiv_load(site->dtype, packed[2], lane));
    }
}

static void run_at_site(aiv_core *core, const math_call *call, aiv_lane_job *job,
                        const aiv_value *result, aiv_site_tally *site) {
    const bool counts_all =
        call->on.is_full && result->past.origin == 0 && !core->sim->options.track_ranges;
    aiv_lane_counts seen = {0};
    job->mode = &site->mode;
    job->counts = counts_all ? &site->counts : &seen;
    call->loop(job);
    if (core->sim->options.track_ranges ||
        (seen.flushed_inputs | seen.flushed_outputs | seen.out_of_range) != 0) {
        survey(core, call, result, site);
    }
    int64_t bytes = 0;
    for (int word = 0; word < 4; word++) {
        bytes += call->on.is_full ? 64 : __builtin_popcountll(call->on.bits[word]);
    }
    site->is_register = true;
    site->elements += bytes / aiv_reg_width(call->type);
    site->cycles += site->cost.per_repeat;
    core->vector.cycles += site->cost.per_repeat;
    aiv_check_sqrt_range(core, site);
}

void aiv_reg_math(aiv_math math, aiv_algo algo, aiv_reg_type type, aiv_reg *dst, const aiv_reg *a,
                  const aiv_reg *b, const aiv_reg_mask *mask) {
    static const char *const names[AIV_MATH_COUNT] = {"Reg::Div",        "Reg::Sqrt", "Reg::Rsqrt",
                                                      "Reg::Reciprocal", "Reg::Exp",  "Reg::Ln"};
    aiv_core *core = AIV_REG_ENTER(names[math]);
    const aiv_dtype dtype = aiv_reg_dtype(type);
    const int64_t size = aiv_reg_size(type);
    math_call call;
    call.loop = aiv_need_loop(core, core->lanes->map[AIV_LANE_DIV + math][dtype], type);
    call.type = type;
    call.sources = b != NULL ? 2 : 1;
    aiv_on_of(core, &call.on, type, mask);
    aiv_value value;
    value.past = (aiv_reg_past){0, 0};
    for (int i = 0; i < 2; i++) {
        aiv_source_of(core, &call.src[i], type, i == 0 ? a : b);
        aiv_inherit(&value, &call.src[i], &call.on, size);
    }
    aiv_spread_undefined(&value, aiv_reg_width(type), size);
    aiv_lane_job job;
    aiv_row_job(&job, value.plane[AIV_DATA], call.src[0].plane[AIV_DATA],
                call.src[1].plane[AIV_DATA], aiv_reg_lanes(type));
    if (aiv_dtype_is_float(dtype)) {
        run_at_site(core, &call, &job, &value,
                    aiv_site_tally_of(aiv_reg_locate(core), math, dtype, (aiv_config){algo, NULL}));
    } else {
        aiv_reg_charge(core, AIV_COST_DIV);
        call.loop(&job);
    }
    aiv_set_register(core, type, dst, &value, &call.on);
}
