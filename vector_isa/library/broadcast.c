#include "vector_isa/library/routine.h"

#include "vector_isa/core/flags.h"
#include "vector_isa/numerics/formats.h"

typedef struct broadcast {
    aiv_routine routine;
    int64_t rank;
    const uint32_t *dst_shape, *src_shape;
} broadcast;

/* The first source element of a row of dst. */
static int64_t source_of_row(const broadcast *call, int64_t row) {
    int64_t index = 0;
    int64_t step = call->src_shape[call->rank - 1];
    for (int64_t axis = call->rank - 2; axis >= 0; axis--) {
        index += row % call->src_shape[axis] * step;
        row /= call->dst_shape[axis];
        step *= call->src_shape[axis];
    }
    return index;
}

static void move(const aiv_core *core, const void *context, uint8_t *to, const uint8_t *from) {
    const broadcast *call = context;
    const aiv_grid *in = call->routine.in;
    const aiv_grid *out = call->routine.out;
    const int64_t width = in->width;
    const int64_t length = call->dst_shape[call->rank - 1];
    const bool repeats_element = call->src_shape[call->rank - 1] != length;
    from = memcpy(core->scratch, from + in->address, (size_t)(in->columns * width));
    for (int64_t row = 0; row < out->columns / length; row++) {
        uint8_t *target = to + aiv_cell(out, 0, row * length);
        const uint8_t *source = from + source_of_row(call, row) * width;
        if (!repeats_element) {
            memcpy(target, source, (size_t)(length * width));
        }
        for (int64_t i = 0; repeats_element && i < length; i++) {
            aiv_copy_element(target + i * width, source, width);
        }
    }
}

/* Sizes beyond any UB are cut short, so that their product does not overflow. */
static int64_t size_of(const uint32_t *shape, int64_t rank) {
    int64_t size = 1;
    for (int64_t axis = 0; axis < rank; axis++) {
        size = min64(size * shape[axis], INT32_MAX);
    }
    return size;
}

static void check_shapes(aiv_core *core, const broadcast *call) {
    aiv_need_range(core, "the rank", call->rank, 1, AIV_MOST_BROADCAST_RANK);
    for (int64_t axis = 0; axis < call->rank; axis++) {
        if (call->src_shape[axis] != 1 && call->src_shape[axis] != call->dst_shape[axis]) {
            aiv_fault(core, (aiv_note){.kind = AIV_BAD_ARGUMENT},
                      "Broadcast: axis %" PRId64 " has size %" PRIu32 " in src and %" PRIu32
                      " in dst",
                      axis, call->src_shape[axis], call->dst_shape[axis]);
        }
    }
}

/* The 910B has a route for each case, and takes bytes through halves. */
static void follow_route(broadcast *call, int64_t axis, aiv_scratch scratch) {
    aiv_routine *routine = &call->routine;
    aiv_core *core = routine->core;
    const int64_t sources = routine->in->columns;
    const int64_t results = routine->out->columns;
    const int64_t width = max64(routine->in->width, 2);
    const int64_t as_halves =
        routine->in->width == 1 ? whole_blocks(2 * sources) + whole_blocks(2 * results) : 0;
    const int64_t row = call->dst_shape[call->rank - 1] * width;
    int64_t least = 0;
    int64_t most = 0;
    if (sources == results) {
        routine->barriers = AIV_BARRIER_AFTER;
    } else if (sources == 1) {
        aiv_sync_pipes(core, AIV_PIPE_V, AIV_PIPE_S);
        aiv_sync_pipes(core, AIV_PIPE_S, AIV_PIPE_V);
        routine->barriers = AIV_BARRIER_EVERYWHERE;
    } else if (call->rank != 2 || axis < 0 || axis > 1 || call->src_shape[axis] != 1) {
        aiv_fault(core, (aiv_note){.kind = AIV_BAD_ARGUMENT},
                  "Broadcast: dim must be 2, and axis the one where src has size 1");
    } else if (axis == 1) {
        const int64_t padded = row % AIV_BLOCK == 0 ? 0 : whole_blocks(row);
        least = AIV_BLOCK / width * (AIV_BLOCK + padded);
        most = sources * (AIV_BLOCK + padded);
    } else if (row % AIV_BLOCK == 0) {
        least = most = AIV_BLOCK;
        routine->barriers = AIV_BARRIER_EVERYWHERE;
    } else {
        aiv_fault(core, (aiv_note){.kind = AIV_MISALIGNED, .fix = "pad the rows to 32 bytes"},
                  "Broadcast: %s repeats only rows of whole blocks, and these have %" PRId64
                  " bytes",
                  core->sim->options.device->name, row);
    }
    aiv_routine_scratch(routine, scratch, least + as_halves, most + as_halves);
}

void aiv_library_broadcast(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                           int64_t rank, int64_t axis, const uint32_t *dst_shape,
                           const uint32_t *src_shape, aiv_scratch scratch) {
    broadcast call = {.rank = rank, .dst_shape = dst_shape, .src_shape = src_shape};
    aiv_routine *routine = &call.routine;
    aiv_routine_begin(routine, core, "Broadcast", where, AIV_BARRIER_EACH_STEP);
    check_shapes(core, &call);
    const int64_t results = size_of(dst_shape, rank);
    if (results == 0) {
        return;
    }
    const int64_t sources = size_of(src_shape, rank);
    (void)aiv_routine_reads(routine, "src", src, aiv_one_row(sources));
    const aiv_grid *out = aiv_routine_writes(routine, "dst", dst, aiv_one_row(results));
    if (core->chip->library_needs_scratch) {
        follow_route(&call, axis, scratch);
    } else if (sources > 1 && sources < results) {
        aiv_routine_report_overlap(routine, 0, true);
    }
    aiv_routine_declare(routine, move, &call);
    move(core, &call, core->ub, core->ub);
    aiv_routine_charge(routine, &core->costs[AIV_COST_MOVE], results * out->width);
    aiv_routine_end(routine);
}

void aiv_library_copy(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                      int64_t count) {
    const aiv_row_shape elements = {count, 1, 1};
    aiv_routine routine;
    aiv_routine_begin(&routine, core, core->instruction, where, AIV_BARRIER_AFTER);
    const aiv_grid *in = aiv_routine_reads(&routine, "src", src, elements);
    const aiv_grid *out = aiv_routine_writes(&routine, "dst", dst, elements);
    aiv_routine_declare(&routine, aiv_spread_by_lane, &routine);
    memmove(core->ub + out->address, core->ub + in->address, (size_t)(count * in->width));
    aiv_routine_charge(&routine, &core->costs[AIV_COST_MOVE], count * in->width);
    aiv_routine_end(&routine);
}

void aiv_library_repeat_first(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                              int64_t count) {
    aiv_routine routine;
    aiv_routine_begin(&routine, core, "Duplicate", where, AIV_NO_BARRIER);
    if (!aiv_routine_has_work(&routine, aiv_one_row(count))) {
        return;
    }
    const aiv_grid *in = aiv_routine_reads(&routine, "src", src, (aiv_row_shape){1, 1, 1});
    const aiv_grid *out = aiv_routine_writes(&routine, "dst", dst, aiv_one_row(count));
    aiv_routine_declare(&routine, aiv_spread_by_row, &routine);
    const uint64_t bits = aiv_read_bits(core->ub + in->address, 0, in->width);
    for (int64_t i = 0; i < count; i++) {
        aiv_write_bits(core->ub + out->address, i, out->width, bits);
    }
    aiv_routine_charge(&routine, &core->costs[AIV_COST_MOVE], count * out->width);
    aiv_routine_end(&routine);
}
