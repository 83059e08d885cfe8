/* Hands a vector function's accesses to the race checks in bulk. No flag can be set or awaited
 * inside a function, so their order does not matter there. */
#include "vector_isa/check/pipe_races.h"
#include "vector_isa/check/registers.h"

static void close_run(aiv_core *core, aiv_direction direction, aiv_run *run) {
    if (run->buffer != NULL && direction == AIV_READ) {
        aiv_remember_vector_read(core, run->used, run->where);
    } else if (run->buffer != NULL) {
        aiv_operand dst;
        aiv_operand_init(&dst, aiv_view_of_buffer(run->buffer), 0, 0);
        dst.address = run->used.begin;
        dst.bytes = aiv_dense(dst.address, run->used.end - dst.address);
        aiv_effect effect;
        aiv_effect_init(&effect, AIV_FLOW_NONE, AIV_PIPE_V, &dst, NULL, 0);
        const char *instruction = core->instruction;
        const aiv_where where = core->where;
        aiv_begin(core, "A store from a register", run->where);
        aiv_check_accesses(core, &effect);
        core->instruction = instruction;
        core->where = where;
    }
    run->buffer = NULL;
}

void aiv_add_to_run(aiv_core *core, aiv_direction direction, aiv_run access, bool is_indexed) {
    aiv_reg_check *check = core->check->vector;
    aiv_run *run = check->runs[direction];
    const aiv_run *last = run + AIV_OPEN_RUNS;
    while (run < last && (run->where != access.where || run->buffer != access.buffer)) {
        run++;
    }
    if (run == last) {
        run = &check->runs[direction][check->next_run[direction]++ % AIV_OPEN_RUNS];
    } else if (is_indexed || (access.used.begin <= whole_blocks(run->end) &&
                              run->used.begin <= access.used.end)) {
        run->used = aiv_span_union(run->used, access.used);
        run->end = max64(run->end, access.end);
        return;
    }
    close_run(core, direction, run);
    *run = access;
}

/* One that drops out of the recent loads may still be in a sum, so it counts. */
uint64_t aiv_add_load(aiv_core *core, aiv_run load, uint64_t reg) {
    aiv_reg_check *check = core->check->vector;
    const uint32_t slot = check->load_count++ % AIV_RECENT_LOADS;
    const uint64_t bit = UINT64_C(1) << slot;
    if ((check->recent_loads & bit) != 0) {
        aiv_add_to_run(core, AIV_READ, check->loads[slot], false);
    }
    check->loads[slot] = load;
    check->loaded_into[slot] = reg;
    check->recent_loads |= bit;
    check->used_loads &= ~bit;
    return bit;
}

void aiv_close_runs(aiv_core *core) {
    aiv_reg_check *check = core->check->vector;
    for (uint64_t used = check->recent_loads & check->used_loads; used != 0; used &= used - 1) {
        aiv_add_to_run(core, AIV_READ, check->loads[__builtin_ctzll(used)], false);
    }
    check->recent_loads = 0;
    for (int i = 0; i < AIV_OPEN_RUNS; i++) {
        close_run(core, AIV_READ, &check->runs[AIV_READ][i]);
        close_run(core, AIV_WRITE, &check->runs[AIV_WRITE][i]);
    }
}
