/* Vector functions, the lives of their registers, and their places in the source. */
#include "vector_isa/instructions/reg/function.h"

#include "vector_isa/core/pointers.h"
#include "vector_isa/instructions/reg/value.h"

static aiv_where place_of_call(aiv_core *core) {
    return aiv_place_from(core, core->vector.return_address, core->vector.caller_frame);
}

/* The frames above the function's own do not change while it runs, so a short walk gives a key. */
aiv_core *aiv_reg_locate(aiv_core *core) {
    aiv_vector_function *function = &core->vector;
    if (function->frame == NULL) {
        core->where = place_of_call(core);
        return core;
    }
    uint64_t key = aiv_hash_frame(aiv_hash_frame(0, function->begun_at), function->return_address);
    for (const aiv_stack_frame *at = function->caller_frame, *below = __builtin_frame_address(0);
         aiv_is_frame_between(at, below, function->frame); below = at, at = at->caller) {
        key = aiv_hash_frame(key, at->return_address);
    }
    aiv_known_place *known = &function->places[(key >> 40) % AIV_KNOWN_PLACES];
    if (known->key != key) {
        *known = (aiv_known_place){key, place_of_call(core)};
    }
    core->where = known->where;
    return core;
}

void aiv_reg_start(aiv_core *core) {
    aiv_vector_function *function = &core->vector;
    if (!core->chip->has_vector_registers) {
        aiv_fault(aiv_reg_locate(core),
                  (aiv_note){.kind = AIV_UNSUPPORTED, .fix = "use the calls that work on tensors"},
                  "%s has no vector registers", core->sim->options.device->name);
    }
    function->begun_at = place_of_call(core);
    function->is_running = true;
    aiv_begin(core, core->instruction, function->begun_at);
}

/* Loads, stores and arithmetic are assumed to overlap fully. */
static void finish(aiv_core *core) {
    aiv_vector_function *function = &core->vector;
    aiv_begin(core, "Vector function", function->begun_at);
    if (function->observer != NULL) {
        function->observer->ended(core);
    }
    const aiv_vector_cost *move = &core->costs[AIV_COST_MOVE];
    const double moves = move->per_repeat * (double)max64(function->loads, function->stores);
    const aiv_vector_cost cost = {move->fixed, moves > function->cycles ? moves : function->cycles};
    aiv_effect effect;
    aiv_effect_init(&effect, AIV_FLOW_NONE, AIV_PIPE_V, NULL, NULL, 0);
    effect.cost = &cost;
    effect.work = 1;
    aiv_declare(core, &effect);
    function->is_running = false;
    function->frame = NULL;
    function->cycles = 0;
    function->loads = function->stores = 0;
}

void aiv_reg_begin(void) {
    aiv_core *core = AIV_REG_ENTER("Vector function");
    if (core->vector.depth++ == 0) {
        if (core->vector.is_running) {
            finish(core);
        }
        aiv_reg_start(core);
        core->vector.frame = core->vector.caller_frame;
    }
}

void aiv_reg_end(void) {
    aiv_core *core = aiv_running_core;
    if (core->vector.depth > 0 && --core->vector.depth == 0) {
        finish(core);
    }
}

void aiv_reg_barrier(uint32_t earlier, uint32_t later) {
    aiv_core *core = aiv_running_core;
    core->vector.cycles += core->costs[AIV_COST_MOVE].fixed;
    if (core->vector.observer != NULL) {
        core->vector.observer->barrier(core, earlier, later);
    }
}

/* A register with static storage is declared outside any kernel. */
static void count_register(void) {
    if (aiv_running_core != NULL) {
        aiv_running_core->vector.registers++;
    }
}

/* Variables take turns at one stack address, so the place of the declaration counts too. */
void aiv_reg_declare(aiv_reg *reg) {
    count_register();
    reg->identity = (uintptr_t)reg ^ (uint64_t)(uintptr_t)__builtin_return_address(0) << 32;
    reg->past = (aiv_reg_past){0, AIV_NEVER_SET};
}

void aiv_reg_declare_mask(aiv_reg_mask *mask) {
    count_register();
    mask->past = (aiv_reg_past){0, AIV_NEVER_SET};
}

void aiv_reg_declare_unaligned(aiv_reg_unaligned *reg) {
    count_register();
    reg->primed_begin = reg->primed_end = reg->held_end = reg->held_bytes = 0;
}

void aiv_reg_release(void) {
    aiv_core *core = aiv_running_core;
    if (core != NULL && --core->vector.registers == 0 && core->vector.depth == 0 &&
        core->vector.is_running) {
        finish(core);
    }
}

void aiv_reg_assign(aiv_reg *dst, const aiv_reg *src) {
    if (src->past.origin != AIV_NEVER_SET) {
        memmove(dst->data, src->data, src->past.origin == 0 ? AIV_REG_BYTES : 2 * AIV_REG_BYTES);
    }
    dst->past = src->past;
}

void aiv_reg_assign_mask(aiv_reg_mask *dst, const aiv_reg_mask *src) {
    *dst = *src;
}

void aiv_reg_fault_misaligned(aiv_core *core, int64_t address, int64_t align) {
    aiv_reg_need_in_ub(core, address, 1);
    const aiv_view view = aiv_view_of_address(core, core->ub + address, AIV_UINT8);
    const aiv_note note =
        aiv_space_of(view) == AIV_UB
            ? aiv_ub_note(core, AIV_MISALIGNED, view, (aiv_span){address, address + align})
            : (aiv_note){.kind = AIV_MISALIGNED, .buffer = "UB"};
    aiv_fault(aiv_reg_locate(core), note,
              "%s: the address is byte %" PRId64 " of '%s', which is not a multiple of %" PRId64,
              core->instruction, view.offset, note.buffer, align);
}

void aiv_reg_fault_outside(aiv_core *core) {
    aiv_fault(aiv_reg_locate(core),
              (aiv_note){.kind = AIV_UB_OVERRUN,
                         .fix = "check the offset or index that was added to the pointer"},
              "%s reaches an address outside UB", core->instruction);
}

void aiv_reg_write_ub(aiv_core *core, const aiv_reg_access *access) {
    aiv_reg_need_in_ub(core, access->address, access->bytes);
    if (core->vector.observer != NULL) {
        core->vector.observer->store(core, access);
    }
    uint8_t *to = core->ub + access->address;
    if (access->on == NULL) {
        memcpy(to, access->data, (size_t)access->bytes);
        return;
    }
    for (aiv_span run = {0, 0}; aiv_next_bits(access->on, access->bytes, &run);) {
        memcpy(to + run.begin, access->data + run.begin, (size_t)(run.end - run.begin));
    }
}

void aiv_reg_need_defined(aiv_core *core, uint32_t origin, const char *what) {
    if (origin != 0 && core->vector.observer != NULL) {
        core->vector.observer->needed(aiv_reg_locate(core), origin, what);
    }
}
