/* Loads and stores at any address, whose first and last block pass through a small register. */
#include "vector_isa/instructions/reg/value.h"

static int64_t block_start(int64_t address) {
    return address & -AIV_BLOCK;
}

static void drop_held(aiv_core *core, aiv_reg_unaligned *state, const char *what_follows) {
    if (state->held_bytes > 0 && !state->is_shared) {
        aiv_report(core,
                   (aiv_note){.kind = AIV_UNALIGNED_MISUSE,
                              .at = state->stored_at,
                              .fix = "call StoreUnAlignPost at the address where the store ended"},
                   "Reg::StoreUnAlign holds back its last %" PRId64
                   " bytes, which never reach UB: %s",
                   state->held_bytes, what_follows);
    }
    state->held_bytes = 0;
}

/* The register keeps a copy of the block, which later stores do not reach. */
static void prime(aiv_core *core, aiv_reg_unaligned *state, int64_t address) {
    drop_held(core, state, "its register is used for a load");
    state->primed_begin = block_start(address);
    state->primed_end = state->primed_begin + AIV_BLOCK;
    if (address >= 0 && address < core->ub_capacity) {
        memcpy(state->data, core->ub + state->primed_begin, AIV_BLOCK);
    }
}

void aiv_reg_prime(aiv_reg_unaligned *state, const void *address) {
    aiv_core *core = AIV_REG_ENTER("Reg::LoadUnAlignPre");
    core->vector.loads++;
    prime(core, state, aiv_reg_address(core, address, 1));
}

void aiv_reg_assign_unaligned(aiv_reg_unaligned *dst, aiv_reg_unaligned *src) {
    src->is_shared = true;
    *dst = *src;
}

/* Replaces the bytes up to the first block boundary. All but the first element may be spare. */
static void take_primed(aiv_core *core, uint8_t *loaded, const aiv_reg_unaligned *state, int64_t at,
                        int64_t width) {
    const int64_t bytes = AIV_BLOCK - at % AIV_BLOCK;
    const uint8_t *kept = state->data + at % AIV_BLOCK;
    const char *fault = NULL;
    if (at < state->primed_begin || at >= state->primed_end) {
        fault = state->primed_end == 0 ? "is not primed" : "was primed for another address";
        memset(loaded, AIV_POISON, (size_t)bytes);
    } else {
        if (memcmp(loaded, kept, (size_t)min64(width, bytes)) != 0) {
            fault = "was primed before a store changed them";
        }
        memcpy(loaded, kept, (size_t)bytes);
    }
    if (fault != NULL) {
        aiv_report(aiv_reg_locate(core),
                   (aiv_note){.kind = AIV_UNALIGNED_MISUSE,
                              .fix = "call LoadUnAlignPre with this address just before"},
                   "%s takes its first %" PRId64 " bytes from a register that %s",
                   core->instruction, bytes, fault);
    }
}

void aiv_reg_load_unaligned(aiv_reg_type type, aiv_reg *dst, aiv_reg_unaligned *state,
                            const void *address, int64_t advance) {
    aiv_core *core = AIV_REG_ENTER("Reg::LoadUnAlign");
    core->vector.loads++;
    const int64_t at = aiv_reg_address(core, address, 1);
    aiv_value value;
    value.past = (aiv_reg_past){0, 0};
    aiv_load_value(
        core, &value, 0,
        (aiv_reg_access){
            .address = at, .bytes = aiv_reg_size(type), .base = at, .reg = dst->identity});
    if (state != NULL) {
        if (at % AIV_BLOCK != 0) {
            take_primed(core, value.plane[AIV_DATA], state, at, aiv_reg_width(type));
        }
        prime(core, state, at + advance);
    }
    aiv_set_register(core, type, dst, &value, NULL);
}

void aiv_reg_release_unaligned(aiv_reg_unaligned *reg) {
    if (aiv_running_core != NULL) {
        drop_held(aiv_running_core, reg, "nothing finishes it");
    }
    aiv_reg_release();
}

static void write_held(aiv_core *core, aiv_reg_unaligned *state) {
    const int64_t begin = state->held_end - state->held_bytes;
    if (state->held_bytes > 0) {
        aiv_reg_write_ub(core, &(aiv_reg_access){.address = begin,
                                                 .bytes = state->held_bytes,
                                                 .base = state->held_base,
                                                 .reg = state->source,
                                                 .past = state->past,
                                                 .undefined = state->undefined,
                                                 .data = state->data});
    }
    state->held_bytes = 0;
}

static void hold(aiv_reg_unaligned *state, const aiv_value *value, int64_t offset, int64_t bytes) {
    const uint8_t *undefined = value->past.origin != 0 ? value->plane[AIV_UNDEFINED] : aiv_zeros;
    state->past = state->held_bytes > 0 ? aiv_past_of_both(state->past, value->past) : value->past;
    memcpy(state->data + state->held_bytes, value->plane[AIV_DATA] + offset, (size_t)bytes);
    memcpy(state->undefined + state->held_bytes, undefined + offset, (size_t)bytes);
    state->held_bytes += bytes;
}

static void store(aiv_core *core, int64_t at, aiv_value *value, int64_t bytes, uint64_t source,
                  aiv_reg_unaligned *state) {
    core->vector.stores++;
    int64_t written = bytes;
    if (state != NULL) {
        if (state->held_end != at) {
            drop_held(core, state, "the next store starts elsewhere");
        }
        written = max64(block_start(at + bytes) - at, 0);
        if (written > 0) {
            write_held(core, state);
        }
        state->held_base = state->held_bytes > 0 ? state->held_base : at;
        hold(state, value, written, bytes - written);
        state->held_end = at + bytes;
        state->primed_begin = state->primed_end = 0;
        state->stored_at = core->where;
        state->source = source;
        state->is_shared = false;
    }
    if (written > 0) {
        aiv_store_value(
            core, value, 0,
            (aiv_reg_access){.address = at, .bytes = written, .base = at, .reg = source});
    }
}

static void store_register(aiv_core *core, aiv_reg_type type, int64_t at, const aiv_reg *src,
                           aiv_reg_unaligned *state, int64_t bytes) {
    const int64_t size = aiv_reg_size(type);
    if (bytes < 0 || bytes > size) {
        aiv_fault_range(aiv_reg_locate(core), "the number of bytes", bytes, 0, size);
    }
    aiv_source in;
    aiv_value value;
    aiv_source_of(core, &in, type, src);
    aiv_value_of_source(&value, &in, size);
    store(core, at, &value, bytes, src->identity, state);
}

void aiv_reg_store_unaligned(aiv_reg_type type, void *address, const aiv_reg *src,
                             aiv_reg_unaligned *state, int64_t bytes) {
    aiv_core *core = AIV_REG_ENTER("Reg::StoreUnAlign");
    store_register(core, type, aiv_reg_address(core, address, 1), src, state, bytes);
}

void aiv_reg_store_mask_unaligned(int32_t width, void *address, const aiv_reg_mask *src,
                                  aiv_reg_unaligned *state) {
    aiv_core *core = AIV_REG_ENTER("Reg::StoreUnAlign");
    const int64_t bytes = AIV_REG_MASK_BYTES / width;
    aiv_value value;
    aiv_value_of_mask(core, &value, src, bytes);
    store(core, aiv_reg_address(core, address, bytes), &value, bytes, (uintptr_t)src, state);
}

static void finish(aiv_core *core, int64_t at, aiv_reg_unaligned *state) {
    core->vector.stores++;
    if (state->held_end != at) {
        drop_held(core, state, "StoreUnAlignPost is given another address");
    }
    write_held(core, state);
}

void aiv_reg_finish(void *address, aiv_reg_unaligned *state) {
    aiv_core *core = AIV_REG_ENTER("Reg::StoreUnAlignPost");
    finish(core, aiv_reg_address(core, address, 1), state);
}

void aiv_reg_store_squeezed(void *base, const aiv_reg *src, aiv_reg_unaligned *state,
                            bool advances) {
    aiv_core *core = AIV_REG_ENTER("Reg::StoreUnAlign");
    aiv_vector_function *function = &core->vector;
    if (!function->has_cleared_ar) {
        aiv_report(aiv_reg_locate(core),
                   (aiv_note){.kind = AIV_UNALIGNED_MISUSE,
                              .fix = "call ClearSpr<SpecialPurposeReg::AR>() first"},
                   "%s takes its offset from the AR register, which was never cleared",
                   core->instruction);
    }
    store_register(core, AIV_UINT8, aiv_reg_address(core, base, 1) + function->ar, src, state,
                   function->squeezed_bytes);
    function->ar += advances ? function->squeezed_bytes : 0;
    function->squeezed_bytes = 0;
    function->awaits_store = false;
}

void aiv_reg_finish_squeezed(void *base, aiv_reg_unaligned *state) {
    aiv_core *core = AIV_REG_ENTER("Reg::StoreUnAlignPost");
    finish(core, aiv_reg_address(core, base, 1) + core->vector.ar, state);
}

void aiv_reg_clear_ar(void) {
    aiv_vector_function *function = &aiv_running_core->vector;
    function->ar = function->squeezed_bytes = 0;
    function->has_cleared_ar = true;
    function->awaits_store = false;
}

/* The scalar unit waits for the vector functions that count. */
int64_t aiv_reg_get_ar(void) {
    aiv_core *core = AIV_REG_ENTER("GetSpr");
    aiv_begin(core, core->instruction, aiv_reg_locate(core)->where);
    aiv_declare_sync(core, (aiv_sync){AIV_ORDER, AIV_PIPE_V, AIV_PIPE_S, 0});
    return core->vector.ar + core->vector.squeezed_bytes;
}
