/* TransDataTo5HD, Interleave, Gatherb and sorting, against plain models. */
#include "ut/vector_isa/instructions/rig.h"

#include <criterion/criterion.h>
#include <string.h>

static trial t;

static aiv_local at(aiv_local ub, int64_t address, aiv_dtype dtype) {
    return aiv_local_as(aiv_local_at(ub, address), dtype);
}

static void move(int64_t to, int64_t from, int64_t bytes) {
    memcpy(t.model.bytes + to, t.model.bytes + from, (size_t)bytes);
    memcpy(t.model.undefined + to, t.model.undefined + from, (size_t)bytes);
}

static void put_both(aiv_dtype dtype, int64_t address, element value) {
    put(&t.model, dtype, address, value);
    put(&t.device, dtype, address, value);
}

/* Source block i is at 160 * i, and block i of dst at 64 * (15 - i). */
static void issue_5hd(aiv_core *core, aiv_local ub, trial *self) {
    aiv_local dst[16];
    aiv_local src[16];
    for (int64_t i = 0; i < 16; i++) {
        dst[i] = at(ub, DST + 64 * (15 - i), self->dst.dtype);
        src[i] = at(ub, SRC0 + 160 * i, self->dst.dtype);
    }
    const aiv_5hd_params params = {(self->variant & 1) != 0, (self->variant & 2) != 0,
                                   self->repeats, 40, 1};
    if ((self->variant & 4) == 0) {
        aiv_trans_data_to_5hd(core, dst, src, params);
        return;
    }
    const aiv_local lists = aiv_init_buffer(core, "lists", AIV_UINT64, 256);
    for (int64_t i = 0; i < 32; i++) {
        aiv_set_value_bits(core, lists, i,
                           (uintptr_t)aiv_address_of(core, (i < 16 ? dst[i] : src[i - 16]).view));
    }
    aiv_trans_data_to_5hd_lists(core, self->dst.dtype, lists, aiv_local_at(lists, 16), params);
}

Test(layout, trans_data_to_5hd) {
    static const aiv_dtype dtypes[] = {AIV_INT8, AIV_FLOAT16, AIV_FLOAT32};
    ut_rng random = {41};
    for (int32_t round = 0; round < 48; round++) {
        trial_draw(&t, &random, dtypes[round % 3], dtypes[round % 3]);
        const int64_t width = aiv_dtype_bytes(t.dst.dtype);
        const int64_t per_block = width == 4 ? 8 : 16;
        t.variant = round % 8;
        t.repeats = ut_int(&random, 1, 3);
        for (int64_t i = 0; i < t.repeats * 16 * per_block; i++) {
            const int64_t repeat = t.repeats == 1 ? 1 : i / (16 * per_block);
            const int64_t row = i % 16;
            const int64_t column = i / 16 % per_block;
            const int64_t place = column * 16 + row;
            move(DST + 1280 * repeat + 64 * (15 - place / per_block) + place % per_block * width +
                     (width == 1 ? 16 * (t.variant & 1) : 0),
                 SRC0 + 32 * repeat + 160 * row + column * width +
                     (width == 1 ? 8 * (t.variant & 2) : 0),
                 width);
        }
        trial_check(&t, issue_5hd, "TransDataTo5HD");
    }
}

static void issue_zip(aiv_core *core, aiv_local ub, trial *self) {
    const aiv_dtype dtype = self->dst.dtype;
    if (self->variant == 2) {
        aiv_deinterleave_one(core, at(ub, DST, dtype), at(ub, EXTRA, dtype), at(ub, SRC0, dtype),
                             2 * self->count);
    } else {
        (self->variant == 0 ? aiv_interleave_fn : aiv_deinterleave_fn)(
            core, AIV_HERE, at(ub, DST, dtype), at(ub, EXTRA, dtype), at(ub, SRC0, dtype),
            at(ub, SRC1, dtype), self->count);
    }
}

Test(layout, interleave_and_back) {
    static const aiv_dtype dtypes[] = {AIV_INT8, AIV_FLOAT16, AIV_FLOAT32, AIV_INT64};
    ut_rng random = {42};
    for (int32_t round = 0; round < 24; round++) {
        trial_draw(&t, &random, dtypes[round % 4], dtypes[round % 4]);
        const int64_t width = aiv_dtype_bytes(t.dst.dtype);
        t.is_950 = true;
        t.variant = round % 3;
        t.count = 2 * ut_int(&random, 1, 200);
        for (int64_t i = 0; i < 2 * t.count; i++) {
            const bool is_late = i >= t.count && t.variant != 2;
            const int64_t zipped = (i - (is_late ? t.count : 0)) * width;
            if (t.variant == 0) {
                move((is_late ? EXTRA : DST) + zipped, (i % 2 == 0 ? SRC0 : SRC1) + i / 2 * width,
                     width);
            } else {
                move((i % 2 == 0 ? DST : EXTRA) + i / 2 * width, (is_late ? SRC1 : SRC0) + zipped,
                     width);
            }
        }
        trial_check(&t, issue_zip, "Interleave");
    }
}

static void issue_gatherb(aiv_core *core, aiv_local ub, trial *self) {
    aiv_gatherb(core, at(ub, DST, AIV_UINT16), at(ub, SRC0, AIV_UINT16), at(ub, EXTRA, AIV_UINT32),
                self->repeats, 2, 17);
}

Test(layout, gatherb) {
    ut_rng random = {43};
    for (int32_t round = 0; round < 8; round++) {
        trial_draw(&t, &random, AIV_UINT16, AIV_UINT16);
        for (int64_t i = 0; i < 8 * t.repeats; i++) {
            const int64_t offset = 32 * ut_int(&random, 0, 400);
            put_both(AIV_UINT32, EXTRA + 4 * i, (element){(double)offset, false});
            move(DST + 32 * (i / 8 * 17 + i % 8 * 2), SRC0 + offset, 32);
        }
        trial_check(&t, issue_gatherb, "Gatherb");
    }
}

static void issue_sort(aiv_core *core, aiv_local ub, trial *self) {
    const aiv_dtype dtype = self->dst.dtype;
    aiv_sort32(core, at(ub, DST, dtype), at(ub, SRC0, dtype), at(ub, SRC1, AIV_UINT32), 3);
    const aiv_local lists[4] = {at(ub, DST, dtype), at(ub, DST + 256, dtype),
                                at(ub, DST + 512, dtype)};
    aiv_mrg_sort(core, at(ub, EXTRA, dtype), lists,
                 (aiv_mrg_sort_params){{32, 32, 32, 9}, self->variant == 1, 7, 1});
    int64_t taken[4];
    aiv_get_mrg_sort_result(core, taken);
    self->returned = taken[0] + taken[1] + taken[2] + taken[3];
}

/* How many of scores `first` to `last` come before score `i`. */
static int64_t rank_of(int64_t i, int64_t first, int64_t last) {
    const double own = aiv_load(t.dst.dtype, t.model.bytes + SRC0, i);
    int64_t rank = 0;
    for (int64_t j = first; j <= last; j++) {
        const double other = aiv_load(t.dst.dtype, t.model.bytes + SRC0, j);
        rank += other > own || (other == own && j < i);
    }
    return rank;
}

Test(layout, sort32_and_mrg_sort) {
    ut_rng random = {44};
    for (int32_t round = 0; round < 18; round++) {
        const aiv_dtype dtype = round % 2 == 0 ? AIV_FLOAT32 : AIV_FLOAT16;
        const int64_t width = aiv_dtype_bytes(dtype);
        trial_draw(&t, &random, dtype, dtype);
        t.variant = round % 3; /* 1 stops at the end of a list, and 2 has an undefined score */
        int64_t merged = 96;
        for (int64_t i = 0; i < 96; i++) {
            put_both(
                dtype, SRC0 + i * width,
                (element){aiv_load(dtype, t.model.bytes + SRC0, i), t.variant == 2 && i == 40});
            put_both(AIV_UINT32, SRC1 + 4 * i, (element){(double)i, i == 5});
            const bool is_last = rank_of(i, i / 32 * 32, i / 32 * 32 + 31) == 31;
            merged = t.variant == 1 && is_last ? aiv_lesser(merged, rank_of(i, 0, 95) + 1) : merged;
        }
        for (int64_t i = 0; i < 96; i++) {
            const int64_t record =
                DST + 8 * (i / 32 * 32 + rank_of(i, i / 32 * 32, i / 32 * 32 + 31));
            put(&t.model, AIV_UINT32, record, (element){0, false});
            move(record, SRC0 + i * width, width);
            move(record + 4, SRC1 + 4 * i, 4);
            if (rank_of(i, 0, 95) < merged) {
                move(EXTRA + 8 * rank_of(i, 0, 95), record, 8);
            }
        }
        if (t.variant == 2) {
            memset(t.model.undefined + DST + 256, 0xFF, 256);
            memset(t.model.undefined + EXTRA, 0xFF, 768);
        }
        trial_check(&t, issue_sort, "Sort32 and MrgSort");
        cr_assert_eq(t.returned, merged);
    }
}
