#include "vector_isa/library/routine.h"

#include "vector_isa/instructions/masks.h"

void aiv_routine_begin(aiv_routine *routine, aiv_core *core, const char *name, aiv_where where,
                       aiv_barriers barriers) {
    aiv_begin(core, name, where);
    routine->core = core;
    routine->barriers = barriers;
    routine->sources = routine->results = 0;
    routine->tmp_bytes = 0;
    routine->destroys_source = false;
    routine->cycles = 0;
    if (core->chip->count_form_resets_mask) {
        core->mask = aiv_mask_lanes(AIV_REPEAT);
        core->counter_mode_at = NULL;
    }
}

bool aiv_routine_has_work(const aiv_routine *routine, aiv_row_shape shape) {
    aiv_need_range(routine->core, "the number of rows", shape.count, 0, 1 << 24);
    aiv_need_range(routine->core, "the count", shape.length, 0, INT32_MAX);
    aiv_need_range(routine->core, "the padded length of a row", shape.stride, shape.length,
                   UINT32_MAX);
    return shape.count > 0 && shape.length > 0;
}

static aiv_grid place(aiv_core *core, const char *name, aiv_operand *operand, aiv_view view,
                      aiv_direction direction, aiv_row_shape shape) {
    const int64_t width = operand->width = aiv_width_of(view);
    const int64_t bytes = ((shape.count - 1) * shape.stride + shape.length) * width;
    /* A tensor with one total for each row need not start on a block. */
    const bool is_total = shape.length == 1 && shape.stride == 1;
    aiv_place_dense(core, name, operand, view, direction, bytes, is_total ? width : AIV_BLOCK);
    return (aiv_grid){aiv_view_dtype(view), operand->address,     width, shape.count,
                      shape.length,         shape.stride * width, width};
}

const aiv_grid *aiv_routine_reads(aiv_routine *routine, const char *name, aiv_local tensor,
                                  aiv_row_shape shape) {
    const int32_t i = routine->sources++;
    routine->in[i] = place(routine->core, name, &routine->src[i], tensor.view, AIV_READ, shape);
    return &routine->in[i];
}

const aiv_grid *aiv_routine_writes(aiv_routine *routine, const char *name, aiv_local tensor,
                                   aiv_row_shape shape) {
    const int32_t i = routine->results++;
    routine->out[i] = place(routine->core, name, &routine->dst[i], tensor.view, AIV_WRITE, shape);
    return &routine->out[i];
}

static void transpose(aiv_grid *grids, int32_t count) {
    for (aiv_grid *grid = grids; grid < grids + count; grid++) {
        *grid = (aiv_grid){grid->dtype, grid->address,     grid->width,   grid->columns,
                           grid->rows,  grid->column_step, grid->row_step};
    }
}

void aiv_routine_transpose(aiv_routine *routine) {
    transpose(routine->in, routine->sources);
    transpose(routine->out, routine->results);
}

static void report_shared(aiv_core *core, const aiv_operand *operand, aiv_span other,
                          const char *what, bool is_warning) {
    const aiv_span hull = operand->bytes.hull;
    if (aiv_spans_meet(hull, other)) {
        const aiv_span shared = {max64(hull.begin, other.begin), min64(hull.end, other.end)};
        aiv_note note = aiv_ub_note(core, AIV_OVERLAP, operand->view, shared);
        note.is_warning = is_warning;
        note.fix = "give each a buffer of its own";
        aiv_report(core, note, "%s: %s overlap in '%s', which this call does not allow",
                   core->instruction, what, note.buffer);
    }
}

void aiv_routine_report_overlap(const aiv_routine *routine, int32_t source, bool is_warning) {
    report_shared(routine->core, routine->dst, routine->src[source].bytes.hull, "dst and a source",
                  is_warning);
}

/* A scratch tensor often runs to the end of a buffer that holds operands too. */
static void stop_before(aiv_span *span, const aiv_operand *operands, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (aiv_spans_meet(*span, operands[i].bytes.hull)) {
            span->end = max64(span->begin, operands[i].bytes.hull.begin & -AIV_BLOCK);
        }
    }
}

static void check_scratch_size(aiv_core *core, const aiv_scratch *scratch, int64_t least) {
    if (scratch->bytes < least) {
        /* The host's least size has some margin: the device fails only well below it. */
        const aiv_note note = {.kind = AIV_BAD_ARGUMENT,
                               .is_warning = scratch->bytes >= max64(AIV_BLOCK, least / 4),
                               .fix = "reserve the least size that its host function reports"};
        aiv_report(core, note, "%s needs %" PRId64 " bytes of scratch, and %s has %" PRId64,
                   core->instruction, least, scratch->is_given ? "sharedTmpBuffer" : "the spare UB",
                   scratch->bytes);
    }
}

void aiv_routine_scratch(aiv_routine *routine, aiv_scratch scratch, int64_t least, int64_t most) {
    aiv_core *core = routine->core;
    const bool is_needed = core->chip->library_needs_scratch;
    if (most == 0 || (!is_needed && !scratch.is_given)) {
        return;
    }
    if (!scratch.is_given) {
        const char *name = core->instruction;
        scratch.tensor = aiv_spare_ub_fn(core, core->where, AIV_UINT8);
        scratch.bytes = INT64_MAX;
        core->instruction = name;
    }
    scratch.bytes = min64(scratch.bytes, aiv_local_bytes(core, scratch.tensor));
    if (is_needed) {
        check_scratch_size(core, &scratch, least);
    }
    const int64_t bytes = min64(scratch.bytes, max64(least, most));
    if (bytes == 0) {
        return;
    }
    const int64_t address = aiv_locate(core, "tmp", scratch.tensor.view, bytes, AIV_BLOCK);
    const aiv_span first = {address, address + AIV_BLOCK};
    for (int32_t i = 0; is_needed && i < routine->results; i++) {
        report_shared(core, &routine->dst[i], first, "the scratch and dst", false);
    }
    for (int32_t i = 0; is_needed && i < routine->sources; i++) {
        report_shared(core, &routine->src[i], first, "the scratch and a source", true);
    }
    aiv_span span = {address, address + bytes};
    stop_before(&span, routine->dst, routine->results);
    stop_before(&span, routine->src, routine->sources);
    routine->tmp = scratch.tensor.view;
    routine->tmp_bytes = span.end - span.begin;
}

static void barrier_at(const aiv_routine *routine, aiv_barriers place) {
    aiv_core *core = routine->core;
    if ((routine->barriers & place) != 0 && !core->chip->orders_vector_calls) {
        aiv_inner_barrier(core);
    }
}

static void declare_clobbered(aiv_core *core, const aiv_operand *bytes) {
    aiv_effect effect;
    aiv_effect_init(&effect, AIV_FLOW_NONE, AIV_PIPE_V, NULL, NULL, 0);
    effect.tmp = bytes;
    aiv_declare(core, &effect);
    aiv_clobber(core, bytes);
}

void aiv_routine_clobber_scratch(const aiv_routine *routine) {
    if (routine->tmp_bytes > 0) {
        aiv_operand tmp;
        aiv_place_tmp(routine->core, &tmp, routine->tmp, routine->tmp_bytes);
        declare_clobbered(routine->core, &tmp);
    }
}

void aiv_routine_declare(aiv_routine *routine, aiv_move_fn *spread, const void *context) {
    aiv_core *core = routine->core;
    aiv_effect effect;
    barrier_at(routine, AIV_BARRIER_BEFORE);
    aiv_effect_init(&effect, AIV_FLOW_NONE, AIV_PIPE_V, NULL, routine->src, routine->sources);
    aiv_declare(core, &effect);
    aiv_routine_clobber_scratch(routine);
    barrier_at(routine, AIV_BARRIER_INSIDE);
    aiv_effect_init(&effect, AIV_FLOW_PERMUTE, AIV_PIPE_V, routine->dst, routine->src,
                    routine->sources);
    effect.results = routine->results;
    effect.traits = AIV_ALREADY_READ;
    effect.permute.move = spread;
    effect.permute.context = context;
    aiv_declare(core, &effect);
}

void aiv_routine_charge(aiv_routine *routine, const aiv_vector_cost *cost, int64_t bytes) {
    routine->cycles += cost->fixed + cost->per_repeat * (double)units_of(bytes, AIV_REPEAT);
}

/* With isReuseSource the first source is scratch too, where it is not a result. */
static void destroy_source(const aiv_routine *routine) {
    const aiv_operand *src = routine->src;
    aiv_span span = src->bytes.hull;
    for (int32_t i = 0; i < routine->results; i++) {
        const aiv_span result = routine->dst[i].bytes.hull;
        if (result.begin <= span.begin) {
            span.begin = max64(span.begin, whole_blocks(result.end));
        }
    }
    stop_before(&span, routine->dst, routine->results);
    if (span.begin < span.end) {
        aiv_view view = src->view;
        view.offset += span.begin - src->address;
        aiv_operand rest;
        aiv_place_tmp(routine->core, &rest, view, span.end - span.begin);
        declare_clobbered(routine->core, &rest);
    }
}

void aiv_routine_end(aiv_routine *routine) {
    if (routine->destroys_source) {
        destroy_source(routine);
    }
    const aiv_vector_cost cost = {routine->cycles, 0};
    aiv_effect effect;
    aiv_effect_init(&effect, AIV_FLOW_NONE, AIV_PIPE_V, routine->dst, NULL, 0);
    effect.results = 0;
    effect.cost = &cost;
    effect.work = 1;
    aiv_declare(routine->core, &effect);
    barrier_at(routine, AIV_BARRIER_AFTER);
}
