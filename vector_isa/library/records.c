/* Sort and Extract, on the records that Sort32 and MrgSort make. */
#include "aivsim/sort.h"
#include "vector_isa/library/routine.h"

#include "vector_isa/numerics/formats.h"

enum { GROUP = 32, RECORD_BYTES = 8, WAYS = 4 };

static aiv_local record_at(aiv_local records, int64_t index) {
    return aiv_local_at(records, index * RECORD_BYTES / aiv_width_of(records.view));
}

static void copy_records(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                         int64_t count) {
    aiv_copy_fn(core, where, aiv_local_as(dst, AIV_UINT32), aiv_local_as(src, AIV_UINT32),
                count * RECORD_BYTES / 4);
}

/* Merges each four neighbouring lists of `length` records. */
static void merge_pass(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src, int64_t count,
                       int64_t length) {
    for (int64_t first = 0; first < count; first += WAYS * length) {
        aiv_local lists[WAYS];
        aiv_mrg_sort_params params = {.repeat_times = 1};
        for (int way = 0; way < WAYS; way++) {
            const int64_t start = first + way * length;
            lists[way] = record_at(src, start < count ? start : first);
            params.lengths[way] = min64(length, max64(count - start, 0));
            params.valid_bit |= start < count ? 1 << way : 0;
        }
        if (params.valid_bit == 1) {
            copy_records(core, where, record_at(dst, first), lists[0], params.lengths[0]);
        } else {
            aiv_mrg_sort_fn(core, where, record_at(dst, first), lists, params);
        }
    }
}

void aiv_library_sort_records(aiv_core *core, aiv_where where, aiv_local dst, aiv_local scores,
                              aiv_local indices, aiv_local tmp, int64_t groups, bool is_full) {
    aiv_sort32_fn(core, where, dst, scores, indices, groups);
    if (!is_full || groups == 0) {
        return;
    }
    const int64_t count = groups * GROUP;
    aiv_pipe_barrier_fn(core, where, AIV_PIPE_V);
    for (int64_t length = GROUP; length < count; length *= WAYS) {
        copy_records(core, where, tmp, dst, count);
        aiv_pipe_barrier_fn(core, where, AIV_PIPE_V);
        merge_pass(core, where, dst, tmp, count, length);
        aiv_pipe_barrier_fn(core, where, AIV_PIPE_V);
    }
    aiv_routine routine;
    aiv_routine_begin(&routine, core, "Sort", where, AIV_BARRIER_AFTER);
    const int64_t bytes = count * RECORD_BYTES;
    (void)aiv_routine_writes(&routine, "dst", aiv_local_as(dst, AIV_UINT8), aiv_one_row(bytes));
    aiv_routine_scratch(&routine, (aiv_scratch){true, tmp, bytes, false}, bytes, bytes);
    aiv_routine_clobber_scratch(&routine);
    aiv_routine_end(&routine);
}

static void split(const aiv_core *core, const void *context, uint8_t *to, const uint8_t *from) {
    const aiv_routine *routine = context;
    const aiv_grid *scores = &routine->out[0];
    const aiv_grid *indices = &routine->out[1];
    from = memcpy(core->scratch, from + routine->in->address, (size_t)routine->in->columns);
    for (int64_t i = 0; i < scores->columns; i++) {
        aiv_copy_element(to + aiv_cell(scores, 0, i), from + i * RECORD_BYTES, scores->width);
        aiv_copy_element(to + aiv_cell(indices, 0, i), from + i * RECORD_BYTES + 4, 4);
    }
}

void aiv_library_extract(aiv_core *core, aiv_where where, aiv_local scores, aiv_local indices,
                         aiv_local records, int64_t groups) {
    aiv_routine routine;
    aiv_routine_begin(&routine, core, "Extract", where, AIV_BARRIER_INSIDE);
    (void)aiv_need_dtype(core, scores.view, AIV_REALS);
    aiv_need_range(core, "repeatTime", groups, 0, AIV_MOST_REPEATS);
    if (groups == 0) {
        return;
    }
    const int64_t count = groups * GROUP;
    (void)aiv_routine_reads(&routine, "sorted", aiv_local_as(records, AIV_UINT8),
                            aiv_one_row(count * RECORD_BYTES));
    (void)aiv_routine_writes(&routine, "dstValue", scores, aiv_one_row(count));
    (void)aiv_routine_writes(&routine, "dstIndex", indices, aiv_one_row(count));
    if (core->chip->library_needs_scratch) {
        /* It writes the values, and then reads the records again. */
        aiv_routine_report_overlap(&routine, 0, true);
    }
    aiv_routine_declare(&routine, split, &routine);
    split(core, &routine, core->ub, core->ub);
    aiv_routine_charge(&routine, &core->costs[AIV_COST_MOVE], 2 * count * RECORD_BYTES);
    aiv_routine_end(&routine);
}
