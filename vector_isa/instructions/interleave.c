/* Interleave and DeInterleave. */
#include "aivsim/permute.h"
#include "vector_isa/instructions/permute.h"
#include "vector_isa/numerics/formats.h"

/* The zipped sequence takes elements from its two lists in turn. It lies in one part or in two. */
typedef struct zipping {
    aiv_operand lists[2], parts[2];
    int32_t part_count;
    int64_t width, count, part_length; /* `count` elements in each list */
    bool zips;
} zipping;

static void move_elements(const aiv_core *core, const void *context, uint8_t *to,
                          const uint8_t *from) {
    (void)core;
    const zipping *self = context;
    for (int32_t part = 0; part < self->part_count; part++) {
        for (int64_t i = 0; i < self->part_length; i++) {
            const int64_t place = part * self->part_length + i;
            const int64_t zipped = self->parts[part].address + i * self->width;
            const int64_t listed = self->lists[place % 2].address + place / 2 * self->width;
            const uint64_t bits =
                aiv_read_bits(from + (self->zips ? listed : zipped), 0, self->width);
            aiv_write_bits(to + (self->zips ? zipped : listed), 0, self->width, bits);
        }
    }
}

static void run(aiv_core *core, zipping self, const aiv_local dst[2], const aiv_local *src) {
    (void)aiv_need_dtype(core, dst[0].view, core->chip->dtypes.interleave);
    aiv_need_same_dtype(core, dst[0].view, dst[1].view);
    aiv_need_range(core, "count", self.part_length, 0, INT32_MAX);
    aiv_need_even(core, "count", self.part_length);
    if (self.part_length == 0) {
        aiv_note_empty(core);
        return;
    }
    self.width = aiv_width_of(dst[0].view);
    self.count = self.part_length * self.part_count / 2;
    aiv_operand *sources = self.zips ? self.lists : self.parts;
    aiv_operand *results = self.zips ? self.parts : self.lists;
    for (int32_t i = 0; i < self.part_count; i++) {
        aiv_need_same_dtype(core, dst[0].view, src[i].view);
        aiv_place_dense(core, i == 0 ? "src0" : "src1", &sources[i], src[i].view, AIV_READ,
                        self.part_length * self.width, AIV_BLOCK);
    }
    for (int32_t i = 0; i < 2; i++) {
        aiv_place_dense(core, i == 0 ? "dst0" : "dst1", &results[i], dst[i].view, AIV_WRITE,
                        self.count * self.width, AIV_BLOCK);
    }
    aiv_effect effect;
    aiv_vector_effect(core, &effect, AIV_FLOW_PERMUTE, results, sources, self.part_count,
                      AIV_COST_BINARY, 2 * aiv_repeats_of_count(self.count, self.width).count);
    effect.results = 2;
    effect.traits = AIV_APART_ONLY;
    aiv_run_permute(core, &effect, move_elements, &self);
}

void aiv_interleave_fn(aiv_core *core, aiv_where where, aiv_local dst0, aiv_local dst1,
                       aiv_local src0, aiv_local src1, int64_t count) {
    aiv_begin(core, "Interleave", where);
    run(core, (zipping){.part_count = 2, .part_length = count, .zips = true},
        (aiv_local[]){dst0, dst1}, (aiv_local[]){src0, src1});
}

void aiv_deinterleave_fn(aiv_core *core, aiv_where where, aiv_local dst0, aiv_local dst1,
                         aiv_local src0, aiv_local src1, int64_t count) {
    aiv_begin(core, "DeInterleave", where);
    run(core, (zipping){.part_count = 2, .part_length = count}, (aiv_local[]){dst0, dst1},
        (aiv_local[]){src0, src1});
}

void aiv_deinterleave_one_fn(aiv_core *core, aiv_where where, aiv_local dst0, aiv_local dst1,
                             aiv_local src, int64_t count) {
    aiv_begin(core, "DeInterleave", where);
    run(core, (zipping){.part_count = 1, .part_length = count}, (aiv_local[]){dst0, dst1}, &src);
}
