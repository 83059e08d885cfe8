/* A missing LocalMemBar. Without one, two accesses to the same bytes keep their order only if they
 * use the same register, or if the second stores what was computed from the first. */
#include "vector_isa/check/registers.h"
#include "vector_isa/support/bit_words.h"

#include <stdio.h>
#include <string.h>

void aiv_order_barrier(aiv_core *core, uint32_t earlier, uint32_t later_kinds) {
    aiv_reg_check *check = core->check->vector;
    for (int from = 0; check != NULL && from < AIV_ACCESS_KINDS; from++) {
        for (int to = 0; (earlier >> from & 1) != 0 && to < AIV_ACCESS_KINDS; to++) {
            if ((later_kinds >> to & 1) != 0) {
                check->barriers[from][to] = check->time;
            }
        }
    }
}

void aiv_report_unordered(aiv_core *core, const aiv_suspicion *pair, aiv_reg_access_kind second) {
    static const char *const names[] = {"VEC_STORE", "VEC_LOAD", "SCALAR_STORE", "SCALAR_LOAD"};
    static const char *const words[] = {"store", "load", "scalar store", "scalar load"};
    char fix[AIV_TEXT_BYTES];
    (void)snprintf(fix, sizeof fix,
                   "insert LocalMemBar<MemType::%s, MemType::%s>() between the two",
                   names[pair->earlier], names[second]);
    aiv_note note =
        aiv_ub_note(core, AIV_MISSING_MEM_BAR, aiv_view_of_buffer(pair->buffer), pair->bytes);
    note.at = pair->at;
    note.other = pair->other;
    note.fix = fix;
    note.fix_is_worded = true;
    aiv_report(core, note,
               "this %s may overtake the %s at %s, which reaches the same bytes of '%s': a vector "
               "function does not keep them in order",
               words[second], words[pair->earlier], aiv_where_brief(pair->other), note.buffer);
}

/* A bit for each byte of the block that the access reaches. */
static uint32_t bytes_in_block(const aiv_reg_access *access, int64_t block) {
    const int64_t begin = max64(access->address - block * AIV_BLOCK, 0);
    const int64_t end = min64(access->address + access->bytes - block * AIV_BLOCK, AIV_BLOCK);
    return (uint32_t)((UINT64_C(1) << end) - (UINT64_C(1) << begin));
}

static bool is_under_way(const aiv_reg_check *check, const aiv_block_use *use,
                         aiv_reg_access_kind earlier, aiv_reg_access_kind second) {
    return use->time > check->barriers[earlier][second];
}

const aiv_block_use *aiv_order_load(aiv_core *core, const aiv_reg_access *load,
                                    uint8_t *unordered) {
    aiv_reg_check *check = core->check->vector;
    const aiv_span span = {load->address, min64(load->address + load->bytes, core->ub_capacity)};
    const aiv_block_use *first = NULL;
    for (int64_t block = span.begin / AIV_BLOCK;
         aiv_spans_meet(span, check->stored) && block * AIV_BLOCK < span.end; block++) {
        aiv_block_use *store = &check->blocks[block][AIV_WRITE];
        uint32_t shared = store->bytes & bytes_in_block(load, block);
        if (shared == 0 || !is_under_way(check, store, aiv_store_kind_of(store->reg),
                                         aiv_load_kind_of(load->reg))) {
            continue;
        }
        if (store->reg == load->reg) {
            store->bytes &= ~shared;
            store->bytes_for_stores &= ~shared;
            continue;
        }
        if (first == NULL) {
            first = store;
            memset(unordered, 0, (size_t)load->bytes);
        }
        for (; shared != 0; shared &= shared - 1) {
            unordered[block * AIV_BLOCK + __builtin_ctz(shared) - span.begin] = 0xFF;
        }
    }
    /* Only the first block of a load is sure not to be spare. */
    if (!load->is_indexed) {
        const int64_t block = span.begin / AIV_BLOCK;
        check->blocks[block][AIV_READ] =
            (aiv_block_use){++check->time, core->where, load->reg, bytes_in_block(load, block),
                            .number = check->load_count};
    }
    return first;
}

/* Where the store leaves the bytes as they are, the order makes no difference. */
static void report_if_changed(aiv_core *core, const aiv_reg_access *store, aiv_suspicion pair,
                              int64_t block, uint32_t shared) {
    for (; shared != 0; shared &= shared - 1) {
        const int64_t at = block * AIV_BLOCK + __builtin_ctz(shared);
        if (store->data == NULL || store->data[at - store->address] != core->ub[at]) {
            pair.at = core->where;
            pair.bytes = (aiv_span){at, block * AIV_BLOCK + AIV_BLOCK - __builtin_clz(shared)};
            aiv_report_unordered(core, &pair, aiv_store_kind_of(store->reg));
            return;
        }
    }
}

/* Loads into one register keep their order, so it is enough to depend on a later one. A load that
 * is no longer among the recent ones may be among those that the store depends on. */
static bool depends_on(const aiv_reg_check *check, const aiv_reg_access *store,
                       const aiv_block_use *load) {
    if (load->reg == 0 || load->reg == store->reg ||
        check->load_count - load->number > AIV_RECENT_LOADS) {
        return true;
    }
    for (uint32_t number = load->number; number != check->load_count; number++) {
        const uint32_t slot = number % AIV_RECENT_LOADS;
        if ((store->past.loads >> slot & 1) != 0 && check->loaded_into[slot] == load->reg) {
            return true;
        }
    }
    return false;
}

static void store_block(aiv_core *core, const aiv_reg_access *store, const aiv_buffer *buffer,
                        int64_t block, uint32_t bytes) {
    aiv_reg_check *check = core->check->vector;
    const aiv_reg_access_kind kind = aiv_store_kind_of(store->reg);
    const aiv_block_use *load = &check->blocks[block][AIV_READ];
    if ((load->bytes & bytes) != 0 && is_under_way(check, load, AIV_VEC_LOAD, kind) &&
        !depends_on(check, store, load)) {
        report_if_changed(
            core, store,
            (aiv_suspicion){.other = load->where, .earlier = AIV_VEC_LOAD, .buffer = buffer}, block,
            load->bytes & bytes);
    }
    aiv_block_use *last = &check->blocks[block][AIV_WRITE];
    const aiv_reg_access_kind earlier = aiv_store_kind_of(last->reg);
    if (!is_under_way(check, last, earlier, AIV_VEC_LOAD)) {
        last->bytes = last->bytes_for_stores = 0;
    } else if (!is_under_way(check, last, earlier, kind)) {
        last->bytes_for_stores = 0;
    }
    if ((last->bytes_for_stores & bytes) != 0 && last->reg != store->reg) {
        report_if_changed(
            core, store,
            (aiv_suspicion){.other = last->where, .earlier = earlier, .buffer = buffer}, block,
            last->bytes_for_stores & bytes);
    }
    *last = (aiv_block_use){check->time, core->where, store->reg, last->bytes | bytes,
                            .bytes_for_stores = last->bytes_for_stores | bytes};
}

void aiv_order_store(aiv_core *core, const aiv_reg_access *store, const aiv_buffer *buffer) {
    aiv_reg_check *check = core->check->vector;
    const aiv_span span = {store->address, store->address + store->bytes};
    check->time++;
    check->stored = aiv_span_union(check->stored, span);
    for (int64_t block = span.begin / AIV_BLOCK, i = 0; block * AIV_BLOCK < span.end;
         block++, i++) {
        const uint32_t on =
            store->on != NULL ? (uint32_t)(store->on[i / 2] >> i % 2 * 32) : UINT32_MAX;
        const uint32_t bytes = bytes_in_block(store, block) & on;
        if (bytes != 0) {
            store_block(core, store, buffer, block, bytes);
        }
    }
}
