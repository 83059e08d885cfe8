#include "tiling/gather_stats.h"

#include <stddef.h>
#include <string.h>

enum {
    MOST_ROWS_OF_ONE_CORE = 255,
    /* Each core's rows are at least 512 bytes, the GM alignment that the chips prefer. */
    CHANNEL_ALIGN = 128,
    ROW_ALIGN = 16,         /* a block of the narrowest type */
    WORKSPACE_CHUNK = 1024, /* leaves room for tiles of several rows */
    INPUT_BUFFERS = 2,
    TILES = 2 * INPUT_BUFFERS + 1,
    ROWS = AIV_GATHER_WORK_ROWS + 1,
    /* A count in each input buffer, and a block of its copies. */
    COUNT_BYTES = INPUT_BUFFERS * AIV_FLOAT_BYTES + AIV_BLOCK_BYTES
};

const char *const aiv_gather_variant_names[] = {"common", "workspace", "first_axis_common",
                                                "first_axis_workspace", NULL};

static void reserve_buffers(aiv_gather_tiling *tiling, aiv_plan *plan) {
    const int64_t step = aiv_align_up(tiling->channels.chunk, ROW_ALIGN);
    const int64_t counts = aiv_align_up(tiling->rows.chunk, ROW_ALIGN);
    tiling->row_floats = aiv_align_up(step, AIV_REPEAT_FLOATS);
    tiling->tile_floats = aiv_align_up(tiling->rows.chunk * step, AIV_REPEAT_FLOATS);
    const int64_t row_bytes = tiling->row_floats * AIV_FLOAT_BYTES;
    const int64_t tile_bytes = tiling->tile_floats * AIV_FLOAT_BYTES;
    aiv_plan_reserve(plan, "centres", INPUT_BUFFERS, tile_bytes);
    aiv_plan_reserve(plan, "spreads", INPUT_BUFFERS, tile_bytes);
    aiv_plan_reserve(plan, "counts", INPUT_BUFFERS, counts * AIV_FLOAT_BYTES);
    aiv_plan_reserve(plan, "count_blocks", 1, counts * AIV_BLOCK_BYTES);
    aiv_plan_reserve(plan, "results", 1, row_bytes);
    aiv_plan_reserve(plan, "scratch", 1, tile_bytes);
    aiv_plan_reserve(plan, "sums", AIV_GATHER_WORK_ROWS, row_bytes);
    aiv_plan_reserve(plan, "sum_bits", 1, aiv_compare_bytes(tiling->row_floats));
}

/* The most channels that fit, in tiles of one row. */
static int64_t widest_chunk(int64_t ub_bytes) {
    const int64_t fixed = (int64_t)ROW_ALIGN * COUNT_BYTES + AIV_BLOCK_BYTES;
    const int64_t repeat = (int64_t)(TILES + ROWS) * AIV_REPEAT_BYTES + AIV_REPEAT_FLOATS / 8;
    return aiv_greater((ub_bytes - fixed) / repeat, 1) * AIV_REPEAT_FLOATS;
}

/* The most rows that fit, at the width already chosen. */
static int64_t tallest_tile(aiv_gather_tiling tiling, int64_t ub_bytes) {
    const int64_t step = aiv_align_up(tiling.channels.chunk, ROW_ALIGN);
    const int64_t most = aiv_lesser(AIV_TILE_FLOATS / step, AIV_TILE_ROWS);
    for (tiling.rows.chunk = most; tiling.rows.chunk > 1; tiling.rows.chunk--) {
        aiv_plan trial = {0};
        reserve_buffers(&tiling, &trial);
        if (aiv_plan_ub_bytes(&trial) <= ub_bytes) {
            return tiling.rows.chunk;
        }
    }
    return 1;
}

static aiv_gather_variant choose_variant(int64_t rows, int64_t channels, const aiv_limits *limits) {
    for (int32_t i = 0; limits->variant != NULL && aiv_gather_variant_names[i] != NULL; i++) {
        if (strcmp(limits->variant, aiv_gather_variant_names[i]) == 0) {
            return (aiv_gather_variant)i;
        }
    }
    const int64_t widest = widest_chunk(limits->ub_bytes_with_select);
    if (rows > MOST_ROWS_OF_ONE_CORE && channels < rows) {
        return channels <= widest ? AIV_GATHER_FIRST_AXIS_COMMON : AIV_GATHER_FIRST_AXIS_WORKSPACE;
    }
    return aiv_ceil_div(channels, limits->cores) <= widest ? AIV_GATHER_COMMON
                                                           : AIV_GATHER_WORKSPACE;
}

static aiv_split split_channels(int64_t channels, aiv_gather_variant variant,
                                const aiv_limits *limits) {
    const int64_t cores = aiv_gather_splits_rows(variant) ? 1 : limits->cores;
    const int64_t widest = widest_chunk(limits->ub_bytes_with_select);
    const int64_t share = aiv_ceil_div(channels, cores);
    const bool preferred = channels > CHANNEL_ALIGN && cores > 1 &&
                           (share > widest || aiv_align_up(share, CHANNEL_ALIGN) <= widest);
    aiv_split split =
        aiv_split_items(channels, cores, preferred ? CHANNEL_ALIGN : ROW_ALIGN, INT64_MAX);
    if (variant == AIV_GATHER_WORKSPACE || variant == AIV_GATHER_FIRST_AXIS_WORKSPACE) {
        split.chunk = aiv_lesser(split.chunk, aiv_lesser(widest, WORKSPACE_CHUNK));
    }
    aiv_split_refresh(&split);
    return split;
}

aiv_gather_tiling aiv_tile_gather(int64_t rows, int64_t channels, const aiv_limits *limits) {
    aiv_gather_tiling tiling = {.variant = choose_variant(rows, channels, limits)};
    tiling.channels = split_channels(channels, tiling.variant, limits);
    tiling.rows = aiv_split_items(rows, aiv_gather_splits_rows(tiling.variant) ? limits->cores : 1,
                                  1, tallest_tile(tiling, limits->ub_bytes_with_select));
    return tiling;
}

/* The workspace holds, for each of two sums, a high and a low row from every part; then the merged
 * first sum. */
static int64_t workspace_bytes(const aiv_gather_tiling *tiling) {
    const int64_t per_channel = (4 * tiling->parts + 2) * AIV_FLOAT_BYTES;
    return aiv_product_up_to(per_channel, tiling->channels.total, INT64_MAX);
}

void aiv_layout_gather(aiv_gather_tiling *tiling, aiv_plan *plan) {
    const bool splits_rows = aiv_gather_splits_rows(tiling->variant);
    aiv_split *whole = splits_rows ? &tiling->channels : &tiling->rows;
    whole->per_core = aiv_greater(whole->per_core, whole->total);
    tiling->rows.chunk = aiv_lesser(tiling->rows.chunk, AIV_TILE_ROWS);
    tiling->channels.chunk = aiv_lesser(tiling->channels.chunk, INT32_MAX);
    aiv_split_refresh(&tiling->channels);
    aiv_split_refresh(&tiling->rows);

    tiling->parts = aiv_greater(tiling->rows.cores, 1);
    tiling->owners = tiling->channels;
    if (splits_rows) {
        tiling->owners =
            aiv_split_items(tiling->channels.total, tiling->parts, AIV_REPEAT_FLOATS, INT64_MAX);
        tiling->owners.chunk = tiling->channels.chunk;
        aiv_split_refresh(&tiling->owners);
    }
    tiling->cores =
        tiling->channels.total == 0 ? 0 : aiv_greater(tiling->parts, tiling->owners.cores);
    tiling->workspace_bytes = tiling->variant == AIV_GATHER_COMMON ? 0 : workspace_bytes(tiling);
    reserve_buffers(tiling, plan);
}
