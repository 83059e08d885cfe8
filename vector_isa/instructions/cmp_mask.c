/* The compare mask register, and the forms of Compare and Select that use it. */
#include "aivsim/address.h"
#include "aivsim/select.h"
#include "vector_isa/core/flags.h"
#include "vector_isa/instructions/map_packed.h"
#include "vector_isa/numerics/formats.h"

void aiv_compare_to_mask_fn(aiv_core *core, aiv_where where, aiv_local src0, aiv_local src1,
                            aiv_cmp_mode mode, aiv_mask mask, aiv_binary_repeat_params params) {
    aiv_begin(core, "Compare", where);
    const aiv_dtype dtype = aiv_need_dtype(core, src0.view, AIV_REALS);
    aiv_need_same_dtype(core, src0.view, src1.view);
    aiv_need_range(core, "the mode", mode, AIV_CMP_LT, AIV_CMP_NE);
    aiv_need_binary_strides(core, &params);
    const aiv_repeats repeats = aiv_repeats_of_mask(core, mask, 1, 1, aiv_dtype_bytes(dtype));
    aiv_need_range(core, "the number of repeats", repeats.count, 0, 1);
    if (repeats.count == 0) {
        aiv_need_both_in_ub(core, src0.view, src1.view);
        return;
    }
    aiv_operand src[2];
    aiv_operand_init(&src[0], src0.view, params.src0_blk_stride, 0);
    aiv_operand_init(&src[1], src1.view, params.src1_blk_stride, 0);
    _Alignas(AIV_BLOCK) uint8_t rows[2][AIV_REPEAT] = {{0}};
    for (int32_t i = 0; i < 2; i++) {
        aiv_place_repeats(core, i == 0 ? "src0" : "src1", &src[i], AIV_READ, &repeats);
        aiv_stage(core->ub, &src[i], &repeats, 0, 1, rows[i]);
    }
    aiv_effect effect;
    aiv_vector_effect(core, &effect, AIV_FLOW_NONE, NULL, src, 2, AIV_COST_COMPARE, 1);
    aiv_declare(core, &effect);
    uint8_t bits[AIV_CMP_MASK_BYTES];
    core->lanes->compare[mode][dtype](&(aiv_lane_job){
        .dst = bits, .a = rows[0], .b = rows[1], .count = repeats.lanes, .rows = 1});
    aiv_registers *registers = &core->registers;
    memset(registers->cmp_mask, 0, AIV_CMP_MASK_BYTES);
    memset(registers->cmp_mask_defined, 0xFF, AIV_CMP_MASK_BYTES);
    for (aiv_lane_run run = {0}; aiv_next_lanes(&repeats, 1, &run);) {
        const uint8_t bit = (uint8_t)(1U << run.first % 8);
        registers->cmp_mask[run.first / 8] |= bits[run.first / 8] & bit;
        if (!aiv_is_defined(core, &src[0], aiv_lane_span(&src[0], 0, run.first)) ||
            !aiv_is_defined(core, &src[1], aiv_lane_span(&src[1], 0, run.first))) {
            registers->cmp_mask_defined[run.first / 8] &= (uint8_t)~bit;
        }
    }
}

static void drain_if_needed(aiv_core *core) {
    if (core->chip->cmp_mask_moves_drain_pipes) {
        aiv_drain_pipes(core);
    }
}

void aiv_set_cmp_mask_fn(aiv_core *core, aiv_where where, aiv_local src) {
    aiv_begin(core, "SetCmpMask", where);
    aiv_operand bits;
    aiv_place_dense(core, "src", &bits, src.view, AIV_READ, AIV_CMP_MASK_BYTES, AIV_BLOCK);
    aiv_effect effect;
    aiv_vector_effect(core, &effect, AIV_FLOW_NONE, NULL, &bits, 1, AIV_COST_MOVE, 1);
    drain_if_needed(core);
    aiv_declare(core, &effect);
    drain_if_needed(core);
    for (int64_t i = 0; i < AIV_CMP_MASK_BYTES; i++) {
        const int64_t at = bits.address + i;
        core->registers.cmp_mask[i] = core->ub[at];
        core->registers.cmp_mask_defined[i] =
            aiv_is_defined(core, &bits, (aiv_span){at, at + 1}) ? 0xFF : 0;
    }
}

/* Byte by byte, since a byte with an undefined bit is declared as clobbered. */
void aiv_get_cmp_mask_fn(aiv_core *core, aiv_where where, aiv_local dst) {
    aiv_begin(core, "GetCmpMask", where);
    (void)aiv_locate(core, "dst", dst.view, AIV_CMP_MASK_BYTES, AIV_BLOCK);
    drain_if_needed(core);
    for (int64_t i = 0; i < AIV_CMP_MASK_BYTES; i++) {
        aiv_operand byte;
        aiv_place_dense(core, "dst", &byte, aiv_local_at(aiv_local_as(dst, AIV_UINT8), i).view,
                        AIV_WRITE, 1, 1);
        const bool is_defined = core->registers.cmp_mask_defined[i] == 0xFF;
        aiv_effect effect;
        aiv_vector_effect(core, &effect, AIV_FLOW_NONE, is_defined ? &byte : NULL, NULL, 0,
                          AIV_COST_MOVE, i == 0 ? 1 : 0);
        effect.tmp = is_defined ? NULL : &byte;
        aiv_declare(core, &effect);
        core->ub[byte.address] = core->registers.cmp_mask[i];
    }
    drain_if_needed(core);
}

/* Word `index` of the register, of which `needed` must be defined. */
static uint64_t take_word(aiv_core *core, int64_t index, uint64_t needed) {
    if ((needed & ~aiv_read_bits(core->registers.cmp_mask_defined, index, 8)) != 0) {
        aiv_report(core,
                   (aiv_note){.kind = AIV_UNDEFINED_DATA,
                              .fix = "set it from defined data, by Compare or SetCmpMask"},
                   "Select uses undefined bits of the compare mask register");
    }
    return aiv_read_bits(core->registers.cmp_mask, index, 8);
}

static aiv_repeats begin_select(aiv_core *core, aiv_where where, aiv_map *map, aiv_local dst,
                                aiv_local src0, int64_t repeat_times,
                                const aiv_binary_repeat_params *params) {
    aiv_begin(core, "Select", where);
    (void)aiv_need_dtype(core, dst.view, core->chip->dtypes.select & (AIV_B16 | AIV_B32));
    aiv_need_same_dtype(core, dst.view, src0.view);
    aiv_need_binary_strides(core, params);
    const int64_t width = aiv_width_of(dst.view);
    aiv_map_init(map, core->lanes->select[log2_of(width)], &core->costs[AIV_COST_SELECT],
                 AIV_SELECTS, dst.view);
    map->src[map->sources++] = src0.view;
    return aiv_repeats_of_mask(core, aiv_mask_placeholder(), repeat_times, AIV_MOST_REPEATS, width);
}

/* With its bits in the register, Select is a masked copy from each source. */
static void copy_chosen(aiv_core *core, aiv_map *map, aiv_repeats repeats,
                        const aiv_binary_repeat_params *params, bool wanted) {
    uint64_t on[2] = {0, 0};
    for (int64_t lane = 0; lane < repeats.active; lane++) {
        on[lane / 64] |= (uint64_t)aiv_lane_is_on(&repeats, 0, lane) << lane % 64;
    }
    for (int64_t i = 0; i < 2; i++) {
        repeats.bits[i] = on[i] & (wanted ? take_word(core, i, on[i]) : ~take_word(core, i, 0));
    }
    repeats.is_sparse = true;
    map->loop = core->lanes->map[AIV_LANE_COPY][aiv_view_dtype(map->dst)];
    map->traits = AIV_KEEPS_BITS;
    aiv_map_repeats(core, map, &repeats, params);
}

void aiv_select_by_cmp_mask_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src0,
                               aiv_local src1, aiv_select_mode mode, int64_t repeat_times,
                               aiv_binary_repeat_params params) {
    aiv_map map;
    const aiv_repeats repeats = begin_select(core, where, &map, dst, src0, repeat_times, &params);
    aiv_need_same_dtype(core, dst.view, src1.view);
    if (mode == AIV_VSEL_TENSOR_TENSOR_MODE) {
        const int64_t address = (uint32_t)take_word(core, 0, UINT32_MAX);
        map.bits =
            aiv_view_of_address(core, core->ub + min64(address, core->ub_capacity), AIV_UINT8);
        map.src[map.sources++] = src1.view;
        aiv_map_repeats(core, &map, &repeats, &params);
        return;
    }
    aiv_need_form(core, mode == AIV_VSEL_CMPMASK_SPR);
    copy_chosen(core, &map, repeats, &params, true);
    map.src[0] = src1.view;
    params.src0_blk_stride = params.src1_blk_stride;
    params.src0_rep_stride = params.src1_rep_stride;
    copy_chosen(core, &map, repeats, &params, false);
}

void aiv_select_scalar_by_cmp_mask_fn(aiv_core *core, aiv_where where, aiv_local dst,
                                      aiv_local bits, aiv_local src0, int64_t repeat_times,
                                      aiv_binary_repeat_params params) {
    aiv_map map;
    const aiv_repeats repeats = begin_select(core, where, &map, dst, src0, repeat_times, &params);
    map.bits = bits.view;
    map.scalar =
        aiv_element_bits(dst.view, take_word(core, 0, aiv_element_bits(dst.view, UINT64_MAX)));
    aiv_map_repeats(core, &map, &repeats, &params);
}
