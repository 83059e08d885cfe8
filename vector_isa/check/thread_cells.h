/* What SIMT threads have done to GM and UB since their last barrier: a cell for each element of the
 * small pages that they touched. So time and memory go with the accesses, not with the tensors. */
#ifndef AIV_CHECK_THREAD_CELLS_H
#define AIV_CHECK_THREAD_CELLS_H

#include "vector_isa/check/state.h"

enum {
    AIV_PAGE_SHIFT = 7,
    AIV_PAGE_BYTES = 1 << AIV_PAGE_SHIFT,
    /* A cell's writer is a thread's number plus 1, with these. */
    AIV_THREAD_BITS = 0xFFF,
    AIV_WAS_STORED = 0x1000,
    AIV_WAS_UPDATED = 0x2000,
    AIV_WAS_COMPARED = 0x4000,
    AIV_ACCESS_SITES = 2048
};

/* Threads run one after another, so the first reader stands for all. Sites index `sites`. */
typedef struct aiv_cell {
    uint16_t writer, write_site, reader, read_site;
} aiv_cell;

/* UB, or a GM buffer. An entry of `pages` is 0, or 4 times the index of the page's first cell plus
 * log2 of a cell's bytes. */
typedef struct aiv_cell_space {
    aiv_gm *gm;
    uint32_t *pages;
    int64_t page_count;
} aiv_cell_space;

typedef struct aiv_touched_page {
    aiv_cell_space *space;
    int64_t page;
} aiv_touched_page;

/* A load, store or atomic in the source. */
typedef struct aiv_access_site {
    const void *call; /* NULL if the entry is free */
    aiv_where where;
    aiv_span buffer;   /* of UB, which its last access fell in */
    uint32_t reported; /* 1 + the other site of its last race, and that race's kind above */
    bool has_read_undefined;
} aiv_access_site;

/* A store to a cell that another thread has used. It is harmless if it changes nothing. */
typedef struct aiv_doubtful_store {
    const aiv_cell_space *space;
    aiv_span bytes;
    uint64_t held;
    aiv_cell before;
    uint16_t thread, site;
} aiv_doubtful_store;

typedef struct aiv_thread_check {
    AIV_ARRAY(aiv_cell) cells;
    AIV_ARRAY(aiv_touched_page) touched;
    AIV_ARRAY(aiv_doubtful_store) doubtful;
    int32_t site_count;
    uint16_t used_sites[AIV_ACCESS_SITES];
    aiv_access_site sites[AIV_ACCESS_SITES];
    aiv_cell_space ub, gm[AIV_MAX_GM_BUFFERS];
} aiv_thread_check;

static inline uint8_t *aiv_space_memory(const aiv_core *core, const aiv_cell_space *space) {
    return space->gm != NULL ? space->gm->data : core->ub;
}

/* Makes the page's cells, or splits them, so that none is larger than 2^shift bytes. Returns its
 * entry. */
uint32_t aiv_open_page(aiv_core *core, aiv_cell_space *space, int64_t page, uint32_t shift);

/* An operand for these bytes, which start in a buffer. */
aiv_operand aiv_cell_operand(aiv_core *core, const aiv_cell_space *space, aiv_span bytes);

/* Hands the cells to the other checks, as runs of bytes on pipe V. */
void aiv_declare_cells(aiv_core *core);
void aiv_forget_cells(aiv_thread_check *check);

/* ---- thread_races.c ---- */

/* For an access to a cell that another thread has used, before the cell changes. */
void aiv_check_shared_cell(aiv_core *core, const aiv_cell_space *space, aiv_span bytes,
                           aiv_cell cell, aiv_touch touch, uint16_t site);
/* Once the doubtful stores have been made. */
void aiv_settle_stores(aiv_core *core);

#endif
