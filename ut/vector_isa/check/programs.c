#include "ut/vector_isa/check/programs.h"

#include <criterion/criterion.h>
#include <string.h>

void set_add(bit_set *set, int64_t member) {
    set->words[member / 64] |= UINT64_C(1) << member % 64;
}

void set_join(bit_set *set, const bit_set *other) {
    for (int i = 0; i < SET_WORDS; i++) {
        set->words[i] |= other->words[i];
    }
}

bool set_has(const bit_set *set, int64_t member) {
    return (set->words[member / 64] >> member % 64 & 1) != 0;
}

bool sets_meet(const bit_set *a, const bit_set *b) {
    uint64_t shared = 0;
    for (int i = 0; i < SET_WORDS; i++) {
        shared |= a->words[i] & b->words[i];
    }
    return shared != 0;
}

static void add_floats(bit_set *set, const operand *at, int64_t first, int64_t count) {
    for (int64_t byte = 0; byte < 4 * count; byte++) {
        set_add(set, at->area * AREA_BYTES + 4 * (at->offset + first) + byte);
    }
}

static void add_lanes(bit_set *set, const step *s, const operand *at) {
    for (int64_t i = 0; i < 64 * s->rows; i++) {
        if ((s->lanes >> i % 64 & 1) != 0) {
            add_floats(set, at, 8 * (i / 64 * at->step + i % 64 / 8 * at->block_step) + i % 8, 1);
        }
    }
}

static operand vector_operand(ut_rng *rng, int64_t least_step) {
    operand at = {.area = ut_int(rng, 0, UB_AREAS - 1)};
    at.offset = 8 * ut_int(rng, 0, 7);
    at.block_step = ut_int(rng, least_step, 2);
    at.step = ut_int(rng, 0, 9);
    return at;
}

static void choose_add(ut_rng *rng, step *s) {
    const uint64_t first_lanes = UINT64_MAX >> ut_int(rng, 0, 63);
    s->pipe = AIV_PIPE_V;
    s->rows = ut_int(rng, 1, 2);
    s->lanes = first_lanes;
    if (ut_int(rng, 0, 2) == 0) {
        s->lanes = (uint64_t)ut_int(rng, 1, 0xFFFF);
        s->lanes <<= ut_int(rng, 0, 48);
    }
    s->dst = vector_operand(rng, 1);
    add_lanes(&s->writes, s, &s->dst);
    for (int i = 0; i < 2; i++) {
        s->src[i] = ut_int(rng, 0, 2) == 0 ? s->dst : vector_operand(rng, 0);
        add_lanes(&s->reads, s, &s->src[i]);
    }
}

static void choose_copy(ut_rng *rng, step *s) {
    const bool is_load = s->kind == STEP_LOAD;
    operand ub = vector_operand(rng, 0);
    operand gm = {.area = GM_AREA, .offset = 4 * ut_int(rng, 0, 40)};
    ub.step %= 3;
    gm.step = ut_int(rng, 0, 12);
    s->pipe = is_load ? AIV_PIPE_MTE2 : AIV_PIPE_MTE3;
    s->rows = ut_int(rng, 1, 3);
    s->floats = ut_int(rng, 1, 16);
    s->dst = is_load ? ub : gm;
    s->src[0] = is_load ? gm : ub;
    const int64_t padded = aiv_align_up(s->floats, 8);
    for (int64_t row = 0; row < s->rows; row++) {
        add_floats(is_load ? &s->writes : &s->reads, &ub, row * (padded + 8 * ub.step),
                   is_load ? padded : s->floats);
        add_floats(is_load ? &s->reads : &s->writes, &gm, row * (s->floats + gm.step), s->floats);
    }
}

step random_access(ut_rng *rng, step_kind first, step_kind last) {
    step s = {.kind = (step_kind)ut_int(rng, first, last), .where = "earlier.c:1"};
    if (s.kind == STEP_ADD) {
        choose_add(rng, &s);
    } else if (s.kind < STEP_GET) {
        choose_copy(rng, &s);
    } else {
        s.dst.area = ut_int(rng, 0, UB_AREAS - 1);
        s.dst.offset = ut_int(rng, 0, 15);
        add_floats(s.kind == STEP_GET ? &s.reads : &s.writes, &s.dst, 0, 1);
    }
    return s;
}

static aiv_view view_of(const aiv_view areas[], const operand *at) {
    return aiv_view_at(areas[at->area], at->offset);
}

static void run_access(aiv_core *core, const aiv_view areas[], const step *s) {
    const aiv_view dst = view_of(areas, &s->dst);
    const aiv_view src = view_of(areas, &s->src[0]);
    if (s->kind == STEP_ADD) {
        aiv_add_repeat_fn(core, s->where, (aiv_local){dst}, (aiv_local){src},
                          (aiv_local){view_of(areas, &s->src[1])}, aiv_mask_bits(s->lanes, 0),
                          s->rows,
                          (aiv_binary_repeat_params){s->dst.block_step, s->src[0].block_step,
                                                     s->src[1].block_step, s->dst.step,
                                                     s->src[0].step, s->src[1].step});
    } else if (s->kind == STEP_GET) {
        (void)aiv_get_value_fn(core, s->where, dst, 0);
    } else if (s->kind == STEP_PUT) {
        aiv_set_value_fn(core, s->where, dst, 0, 1);
    } else {
        const bool is_load = s->kind == STEP_LOAD;
        if (s->kind == STEP_ATOMIC) {
            aiv_set_atomic_add(core, AIV_FLOAT32);
        }
        aiv_data_copy_pad_fn(core, s->where, dst, src,
                             (aiv_data_copy_params){s->rows, 4 * s->floats,
                                                    s->src[0].step * (is_load ? 4 : 1),
                                                    s->dst.step * (is_load ? 1 : 4)});
        aiv_set_atomic_none(core);
    }
}

static void make_buffers(aiv_core *core, aiv_view areas[], int64_t step_number) {
    /* History goes by address, so a passing layout that cuts across the areas must lose none. */
    (void)aiv_local_at_address(core, "across", AIV_UINT8, step_number % 7 * 32, AREA_BYTES);
    for (int area = 0; area < UB_AREAS; area++) {
        areas[area] = aiv_init_buffer(core, "area", AIV_FLOAT32, AREA_BYTES).view;
    }
    (void)aiv_local_at_address(core, "inside", AIV_UINT8, step_number % 5 * 32,
                               step_number % 3 * 32);
}

static void interpret(aiv_core *core, const aiv_args *args) {
    const program *mine = (const program *)args->tiling + aiv_get_block_idx(core);
    aiv_view areas[] = {[GM_AREA] = args->workspace.view};
    make_buffers(core, areas, 0);
    for (const step *s = mine->steps; s < mine->steps + mine->count; s++) {
        const aiv_event event = (aiv_event)(4 * s->source + s->pipe);
        if (s->kind == STEP_SET_FLAG) {
            aiv_set_flag(core, event, 0);
        } else if (s->kind == STEP_WAIT_FLAG) {
            aiv_wait_flag(core, event, 0);
        } else if (s->kind == STEP_BARRIER) {
            aiv_pipe_barrier(core, s->pipe);
        } else if (s->kind == STEP_RESET) {
            aiv_pipe_reset(core);
            make_buffers(core, areas, s - mine->steps);
        } else {
            run_access(core, areas, s);
        }
    }
}

const aiv_finding *first_finding(aiv_sim *sim, const char *device, bool auto_sync,
                                 const program *programs, int64_t cores, const char *kind) {
    cr_assert_eq(
        aiv_sim_begin(sim, &(aiv_options){.device = aiv_device_find(device), .threads = 1}),
        AIV_OK);
    const aiv_global gm = aiv_sim_workspace(sim, "gm", AIV_FLOAT32, AREA_BYTES / 4);
    const aiv_launch launch = {interpret, cores, 0, auto_sync, {NULL, NULL, gm, programs}};
    cr_assert_eq(aiv_sim_launch(sim, &launch), AIV_OK, "%s", aiv_sim_message(sim));
    (void)aiv_sim_end(sim);
    const aiv_finding *finding = NULL;
    for (size_t i = 0; (finding = aiv_sim_finding(sim, i)) != NULL; i++) {
        if (strcmp(finding->kind, kind) == 0) {
            break;
        }
    }
    return finding;
}
