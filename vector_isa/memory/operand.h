/* Repeats and strides: which lanes a vector instruction works on, and where they are. */
#ifndef AIV_MEMORY_OPERAND_H
#define AIV_MEMORY_OPERAND_H

#include "vector_isa/memory/footprint.h"
#include "vector_isa/memory/gm.h"

enum { AIV_MOST_REPEATS = 255, AIV_BLOCKS_PER_REPEAT = 8 };

typedef struct aiv_repeats {
    int64_t count;               /* 0 if there is nothing to do */
    int64_t lanes;               /* of a whole repeat */
    int64_t active, last_active; /* the lanes up to the last one that is on */
    bool is_sparse;              /* some of those are off, as `bits` says */
    uint64_t bits[2];
} aiv_repeats;

static inline int64_t aiv_active_lanes(const aiv_repeats *repeats, int64_t repeat) {
    return repeat == repeats->count - 1 ? repeats->last_active : repeats->active;
}

static inline bool aiv_lane_is_on(const aiv_repeats *repeats, int64_t repeat, int64_t lane) {
    return lane < aiv_active_lanes(repeats, repeat) &&
           (!repeats->is_sparse || (repeats->bits[lane >> 6] >> (lane & 63) & 1) != 0);
}

/* `width` is that of the widest operand, in bytes. */
aiv_repeats aiv_repeats_of_count(int64_t count, int64_t width);

typedef struct aiv_operand {
    aiv_view view;
    int64_t width;
    int64_t blk_step, rep_step; /* in bytes */
    /* These are set when it is placed: as UB addresses, or as offsets in `gm`. */
    aiv_gm *gm; /* NULL in UB */
    int64_t address;
    aiv_footprint bytes;
} aiv_operand;

static inline void aiv_operand_init(aiv_operand *operand, aiv_view view, int64_t blk_stride,
                                    int64_t rep_stride) {
    operand->view = view;
    operand->width = aiv_width_of(view);
    operand->blk_step = blk_stride * AIV_BLOCK;
    operand->rep_step = rep_stride * AIV_BLOCK;
    operand->gm = NULL;
    operand->address = 0;
    operand->bytes.hull = (aiv_span){0, 0};
}

/* An operand of a count form. */
static inline void aiv_operand_init_packed(aiv_operand *operand, aiv_view view,
                                           const aiv_repeats *repeats) {
    aiv_operand_init(operand, view, 1, repeats->lanes * aiv_width_of(view) / AIV_BLOCK);
}

/* The same, from a contiguous operand that has been placed. */
static inline void aiv_operand_as_repeats(aiv_operand *operand, const aiv_operand *dense,
                                          const aiv_repeats *repeats) {
    aiv_operand_init_packed(operand, dense->view, repeats);
    operand->address = dense->address;
    operand->bytes = aiv_dense(dense->address, dense->bytes.hull.end - dense->address);
}

/* The bytes of repeats first to first + count - 1, when the operand starts at `address`. */
aiv_footprint aiv_operand_bytes(const aiv_operand *operand, int64_t address,
                                const aiv_repeats *repeats, int64_t first, int64_t count);

static inline int64_t aiv_lane_address(const aiv_operand *operand, int64_t repeat, int64_t lane) {
    const int64_t byte = lane * operand->width;
    return operand->address + repeat * operand->rep_step + (byte >> 5) * operand->blk_step +
           (byte & 31);
}

/* Whether the active lanes of a repeat are next to each other. */
static inline bool aiv_is_contiguous(const aiv_operand *operand, const aiv_repeats *repeats) {
    return operand->blk_step == AIV_BLOCK || repeats->active * operand->width <= AIV_BLOCK;
}

AIV_ALWAYS_INLINE aiv_row_pattern aiv_rows_of(const aiv_operand *operand,
                                              const aiv_repeats *repeats, int64_t first,
                                              int64_t count) {
    const int64_t last_bytes = aiv_active_lanes(repeats, first + count - 1) * operand->width;
    return (aiv_row_pattern){
        .count = count,
        .step = operand->rep_step,
        .bytes = (int32_t)(count == 1 ? last_bytes : repeats->active * operand->width),
        .last_bytes = (int32_t)last_bytes,
        .block_step = (int32_t)operand->blk_step,
        .lane_bytes = repeats->is_sparse ? (int32_t)operand->width : 0,
        .lanes = {repeats->bits[0], repeats->bits[1]},
    };
}

/* Copies `count` repeats from `first` on into rows of 256 bytes; lanes that are off hold anything.
 */
void aiv_stage(const uint8_t *ub, const aiv_operand *operand, const aiv_repeats *repeats,
               int64_t first, int64_t count, uint8_t *rows);
/* The reverse, for the lanes that are on. */
void aiv_unstage(uint8_t *ub, const aiv_operand *operand, const aiv_repeats *repeats, int64_t first,
                 int64_t count, const uint8_t *rows);

/* Walks the runs of lanes that are on. Start from zeros. */
typedef struct aiv_lane_run {
    int64_t repeat, first, count;
} aiv_lane_run;

/* No run crosses a multiple of `piece`, a power of two. */
static inline bool aiv_next_lanes(const aiv_repeats *repeats, int64_t piece, aiv_lane_run *run) {
    for (run->first += run->count; run->repeat < repeats->count; run->repeat++, run->first = 0) {
        const int64_t active = aiv_active_lanes(repeats, run->repeat);
        while (repeats->is_sparse && run->first < active &&
               !aiv_lane_is_on(repeats, run->repeat, run->first)) {
            run->first++;
        }
        if (run->first < active) {
            int64_t end = min64(active, (run->first | (piece - 1)) + 1);
            for (int64_t lane = run->first; repeats->is_sparse && lane < end; lane++) {
                end = aiv_lane_is_on(repeats, run->repeat, lane) ? end : lane;
            }
            run->count = end - run->first;
            return true;
        }
    }
    return false;
}

static inline aiv_span aiv_lane_span(const aiv_operand *operand, int64_t repeat, int64_t lane) {
    const int64_t address = aiv_lane_address(operand, repeat, lane);
    return (aiv_span){address, address + operand->width};
}

/* How a lane-wise instruction's dst lies relative to a source. */
typedef enum aiv_aliasing {
    AIV_APART,
    AIV_IN_PLACE, /* lane for lane on it, and no repeat comes back to another's bytes */
    AIV_REVISITS, /* lane for lane on it, but some do */
    AIV_CAST_IN_PLACE,
    AIV_PARTLY_OVERLAPS
} aiv_aliasing;

aiv_aliasing aiv_aliasing_of(const aiv_operand *dst, const aiv_operand *src,
                             const aiv_repeats *repeats);

#endif
