/* Sort32 and MrgSort. Records move bit for bit; an undefined score leaves their order undefined. */
#include "aivsim/sort.h"

#include "vector_isa/instructions/permute.h"
#include "vector_isa/numerics/formats.h"

#include <math.h>

enum { RECORD = 8, GROUP = 32, MOST_LISTS = 4, MOST_RECORDS = 4095 };

static double score_at(const aiv_core *core, aiv_dtype dtype, int64_t address) {
    return aiv_load(dtype, core->ub + address, 0);
}

/* NaN counts as the greatest score. */
static bool is_above(double a, double b) {
    return a > b || (isnan(a) && !isnan(b));
}

static bool scores_are_defined(aiv_core *core, const aiv_operand *list, int64_t count,
                               int64_t step) {
    const int64_t width = aiv_width_of(list->view);
    const bool all_is = aiv_is_defined(core, list, list->bytes.hull);
    for (int64_t i = 0; !all_is && i < count; i++) {
        const int64_t address = list->address + i * step;
        if (!aiv_is_defined(core, list, (aiv_span){address, address + width})) {
            return false;
        }
    }
    return true;
}

typedef struct sorting {
    aiv_operand dst, src[2]; /* scores and indices */
    int32_t order[GROUP];
} sorting;

static void write_records(const aiv_core *core, const void *context, uint8_t *to,
                          const uint8_t *from) {
    (void)core;
    const sorting *self = context;
    const int64_t width = aiv_width_of(self->dst.view);
    uint64_t records[GROUP];
    for (int32_t i = 0; i < GROUP; i++) {
        records[i] = aiv_read_bits(from + self->src[0].address, self->order[i], width) |
                     aiv_read_bits(from + self->src[1].address, self->order[i], 4) << 32;
    }
    memcpy(to + self->dst.address, records, sizeof records);
}

static void find_order(const aiv_core *core, sorting *self) {
    const aiv_dtype dtype = aiv_view_dtype(self->dst.view);
    double sorted[GROUP];
    for (int32_t i = 0; i < GROUP; i++) {
        const double score =
            score_at(core, dtype, self->src[0].address + i * aiv_dtype_bytes(dtype));
        int32_t place = i;
        for (; place > 0 && is_above(score, sorted[place - 1]); place--) {
            sorted[place] = sorted[place - 1];
            self->order[place] = self->order[place - 1];
        }
        sorted[place] = score;
        self->order[place] = i;
    }
}

void aiv_sort32_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local scores,
                   aiv_local indices, int64_t repeat_times) {
    aiv_begin(core, "Sort32", where);
    const int64_t width = aiv_dtype_bytes(aiv_need_dtype(core, dst.view, AIV_REALS));
    aiv_need_same_dtype(core, dst.view, scores.view);
    (void)aiv_need_dtype(core, indices.view, 1U << AIV_UINT32);
    aiv_need_range(core, "repeat_times", repeat_times, 0, AIV_MOST_REPEATS);
    if (repeat_times == 0) {
        aiv_note_empty(core);
    }
    for (int64_t first = 0; first < repeat_times * GROUP; first += GROUP) {
        sorting self;
        aiv_place_dense(core, "scores", &self.src[0], aiv_view_at(scores.view, first), AIV_READ,
                        GROUP * width, AIV_BLOCK);
        aiv_place_dense(core, "indices", &self.src[1], aiv_view_at(indices.view, first), AIV_READ,
                        GROUP * INT64_C(4), AIV_BLOCK);
        aiv_place_dense(core, "dst", &self.dst, aiv_view_at(dst.view, first * RECORD / width),
                        AIV_WRITE, (int64_t)GROUP * RECORD, AIV_BLOCK);
        find_order(core, &self);
        const bool has_order = scores_are_defined(core, &self.src[0], GROUP, width);
        aiv_effect effect;
        aiv_vector_effect(core, &effect, has_order ? AIV_FLOW_PERMUTE : AIV_FLOW_TOTAL, &self.dst,
                          self.src, 2, AIV_COST_WHOLE_REDUCE, 2);
        aiv_run_permute(core, &effect, write_records, &self);
    }
}

typedef struct merging {
    aiv_operand dst, src[MOST_LISTS]; /* the lists that are not empty */
    int64_t lengths[MOST_LISTS];
    int32_t numbers[MOST_LISTS], count;
    bool stops_when_exhausted;
} merging;

/* Returns how many records it takes, and moves them unless `to` is NULL. */
static int64_t merge(const aiv_core *core, const merging *self, int64_t taken[MOST_LISTS],
                     uint8_t *to, const uint8_t *from) {
    for (int64_t total = 0;; total++) {
        int32_t best = -1;
        double best_score = 0;
        for (int32_t i = 0; i < self->count; i++) {
            if (taken[i] == self->lengths[i]) {
                continue;
            }
            const double score = score_at(core, aiv_view_dtype(self->src[i].view),
                                          self->src[i].address + taken[i] * RECORD);
            if (best < 0 || is_above(score, best_score)) {
                best = i;
                best_score = score;
            }
        }
        if (best < 0) {
            return total;
        }
        if (to != NULL && total * RECORD < self->dst.bytes.hull.end - self->dst.address) {
            aiv_write_bits(to + self->dst.address, total, RECORD,
                           aiv_read_bits(from + self->src[best].address, taken[best], RECORD));
        }
        if (++taken[best] == self->lengths[best] && self->stops_when_exhausted) {
            return total + 1;
        }
    }
}

static void move_records(const aiv_core *core, const void *context, uint8_t *to,
                         const uint8_t *from) {
    int64_t taken[MOST_LISTS] = {0};
    (void)merge(core, context, taken, to, from);
}

/* `skipped` is how many elements earlier repeats have passed in each operand. */
static void merge_repeat(aiv_core *core, aiv_view dst, const aiv_local *lists,
                         const aiv_mrg_sort_params *params, int64_t skipped) {
    merging self = {.stops_when_exhausted = params->stops_when_exhausted};
    bool has_order = true;
    for (int32_t i = 0; i < MOST_LISTS; i++) {
        if ((params->valid_bit >> i & 1) != 0 && params->lengths[i] > 0) {
            aiv_operand *list = &self.src[self.count];
            aiv_need_same_dtype(core, dst, lists[i].view);
            aiv_place_dense(core, "src", list, aiv_view_at(lists[i].view, skipped), AIV_READ,
                            params->lengths[i] * RECORD, RECORD);
            has_order = has_order && scores_are_defined(core, list, params->lengths[i], RECORD);
            self.lengths[self.count] = params->lengths[i];
            self.numbers[self.count++] = i;
        }
    }
    int64_t taken[MOST_LISTS] = {0};
    const int64_t total = merge(core, &self, taken, NULL, NULL);
    memset(core->registers.merged, 0, sizeof core->registers.merged);
    for (int32_t i = 0; i < self.count; i++) {
        core->registers.merged[self.numbers[i]] = taken[i];
    }
    if (total == 0) {
        return;
    }
    aiv_place_dense(core, "dst", &self.dst, aiv_view_at(dst, skipped), AIV_WRITE, total * RECORD,
                    skipped == 0 ? AIV_BLOCK : RECORD);
    aiv_effect effect;
    aiv_vector_effect(core, &effect, has_order ? AIV_FLOW_PERMUTE : AIV_FLOW_TOTAL, &self.dst,
                      self.src, self.count, AIV_COST_WHOLE_REDUCE, units_of(total, 8));
    effect.traits = AIV_APART_ONLY;
    aiv_run_permute(core, &effect, move_records, &self);
}

void aiv_mrg_sort_fn(aiv_core *core, aiv_where where, aiv_local dst, const aiv_local lists[4],
                     aiv_mrg_sort_params params) {
    aiv_begin(core, "MrgSort", where);
    const int64_t width = aiv_dtype_bytes(aiv_need_dtype(core, dst.view, AIV_REALS));
    aiv_need_range(core, "repeat_times", params.repeat_times, 0, AIV_MOST_REPEATS);
    if (params.valid_bit != 3 && params.valid_bit != 7 && params.valid_bit != 15) {
        aiv_fault(core, (aiv_note){.kind = AIV_BAD_ARGUMENT, .fix = "copy a lone list instead"},
                  "MrgSort: valid_bit is %" PRId64 ", but must be 3, 7 or 15", params.valid_bit);
    }
    int64_t records = 0;
    for (int32_t i = 0; (params.valid_bit >> i & 1) != 0; i++) {
        aiv_need_range(core, "a list's length", params.lengths[i], 0, MOST_RECORDS);
        records += params.lengths[i];
    }
    if (params.repeat_times == 0) {
        aiv_note_empty(core);
    }
    for (int64_t repeat = 0; repeat < params.repeat_times; repeat++) {
        merge_repeat(core, dst.view, lists, &params, repeat * records * RECORD / width);
    }
}

void aiv_get_mrg_sort_result_fn(aiv_core *core, aiv_where where, int64_t taken[4]) {
    aiv_begin(core, "GetMrgSortResult", where);
    memcpy(taken, core->registers.merged, sizeof core->registers.merged);
}
