#include "vector_isa/check/thread_cells.h"

#include "aivsim/address.h"
#include "vector_isa/check/gm_shadow.h"
#include "vector_isa/check/pipe_races.h"

#include <string.h>

/* A shorter run takes in what other lines did next to it, and is then put down to the SIMT call.
 * Otherwise two lines that take turns would leave an entry in the history for each element. */
enum { LEAST_RUN_OF_A_LINE = 64, MIXED_SITES = AIV_ACCESS_SITES, MOST_CELLS = 1 << 30 };

uint32_t aiv_open_page(aiv_core *core, aiv_cell_space *space, int64_t page, uint32_t shift) {
    aiv_thread_check *check = core->check->threads;
    const uint32_t old = space->pages[page];
    const size_t first = check->cells.count > 0 ? check->cells.count : 1;
    const size_t count = (size_t)AIV_PAGE_BYTES >> shift;
    aiv_need_memory(core, first < MOST_CELLS && AIV_RESERVE(&check->cells, first + count));
    check->cells.count = first + count;
    aiv_cell *cells = check->cells.items;
    if (old == 0) {
        aiv_touched_page *touched = AIV_APPEND(&check->touched);
        aiv_need_memory(core, touched != NULL);
        *touched = (aiv_touched_page){space, page};
        memset(cells + first, 0, count * sizeof *cells);
    }
    for (size_t i = 0; old != 0 && i < count; i++) {
        cells[first + i] = cells[old / 4 + (i >> (old % 4 - shift))];
    }
    return space->pages[page] = (uint32_t)first * 4 + shift;
}

aiv_operand aiv_cell_operand(aiv_core *core, const aiv_cell_space *space, aiv_span bytes) {
    aiv_operand operand;
    operand.view =
        aiv_view_of_address(core, aiv_space_memory(core, space) + bytes.begin, AIV_UINT8);
    operand.gm = space->gm;
    operand.address = bytes.begin;
    operand.bytes = aiv_dense(bytes.begin, bytes.end - bytes.begin);
    return operand;
}

typedef struct run {
    aiv_span bytes;
    aiv_use use;
    uint16_t site;
} run;

static void declare_piece(aiv_core *core, const aiv_operand *operand, aiv_use use) {
    aiv_check_access(core, operand, use);
    if (use != AIV_V_READ && operand->gm != NULL) {
        aiv_gm_shadow_define(core, operand, false);
    } else if (use != AIV_V_READ) {
        aiv_shadow_define(&core->check->shadow, &operand->bytes);
    }
}

static void declare_run(aiv_core *core, const aiv_cell_space *space, const run *done) {
    aiv_begin(core, "A SIMT thread",
              done->site == MIXED_SITES ? core->simt.begun_at
                                        : core->check->threads->sites[done->site].where);
    for (aiv_span rest = done->bytes; rest.begin < rest.end;) {
        aiv_operand operand = aiv_cell_operand(core, space, rest);
        if (space->gm == NULL) {
            const aiv_buffer *buffer = aiv_buffer_of(core, operand.view);
            const int64_t end = buffer->address + buffer->bytes;
            operand.bytes.hull.end = end > rest.begin ? min64(rest.end, end) : rest.end;
        }
        declare_piece(core, &operand, done->use);
        rest.begin = operand.bytes.hull.end;
    }
}

AIV_ALWAYS_INLINE void extend(aiv_core *core, const aiv_cell_space *space, run *open, run next) {
    const bool joins = open->bytes.end == next.bytes.begin && open->use == next.use;
    if (joins && open->site == next.site) {
        open->bytes.end = next.bytes.end;
    } else if (joins && (open->site == MIXED_SITES ||
                         open->bytes.end - open->bytes.begin < LEAST_RUN_OF_A_LINE)) {
        open->bytes.end = next.bytes.end;
        open->site = MIXED_SITES;
    } else {
        declare_run(core, space, open);
        *open = next;
    }
}

/* From a page to the last of those that follow it without a gap. */
static void declare_pages(aiv_core *core, const aiv_cell_space *space, int64_t page) {
    run reads = {{0, 0}, AIV_USE_COUNT, MIXED_SITES};
    run writes = reads;
    for (uint32_t entry; page < space->page_count && (entry = space->pages[page]) != 0; page++) {
        const aiv_cell *cell = &core->check->threads->cells.items[entry / 4];
        const int64_t width = 1 << entry % 4;
        for (int64_t at = page * AIV_PAGE_BYTES; at < (page + 1) * AIV_PAGE_BYTES;
             at += width, cell++) {
            const aiv_span bytes = {at, at + width};
            /* A CAS checks the load before it. */
            if (cell->reader != 0 && (cell->writer & AIV_WAS_COMPARED) == 0) {
                extend(core, space, &reads, (run){bytes, AIV_V_READ, cell->read_site});
            }
            if (cell->writer != 0) {
                const bool is_plain = space->gm == NULL || (cell->writer & AIV_WAS_STORED) != 0;
                extend(core, space, &writes,
                       (run){bytes, is_plain ? AIV_V_WRITE : AIV_V_ATOMIC_WRITE, cell->write_site});
            }
        }
    }
    declare_run(core, space, &reads);
    declare_run(core, space, &writes);
}

void aiv_declare_cells(aiv_core *core) {
    const aiv_thread_check *check = core->check->threads;
    for (size_t i = 0; i < check->touched.count; i++) {
        const aiv_touched_page touched = check->touched.items[i];
        if (touched.page == 0 || touched.space->pages[touched.page - 1] == 0) {
            declare_pages(core, touched.space, touched.page);
        }
    }
}

void aiv_forget_cells(aiv_thread_check *check) {
    for (size_t i = 0; i < check->touched.count; i++) {
        check->touched.items[i].space->pages[check->touched.items[i].page] = 0;
    }
    check->touched.count = check->cells.count = check->doubtful.count = 0;
}
