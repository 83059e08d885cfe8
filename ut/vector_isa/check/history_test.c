#include "ut/support/random.h"
#include "vector_isa/check/history.h"

#include <criterion/criterion.h>

Test(history, settling_shrinks_a_log_and_keeps_each_lines_bytes) {
    enum { CELLS = 3000, CELL_BYTES = 12 };
    static const char *const lines[] = {"common.c:1", "rare.c:2"};
    static aiv_where writer[CELLS];
    aiv_history history = {0};
    ut_rng rng = {1};
    for (int64_t serial = 1; serial <= 8000; serial++) {
        const int64_t cell = ut_int(&rng, 0, CELLS - 1);
        const aiv_footprint bytes = aiv_dense(cell * CELL_BYTES, CELL_BYTES);
        writer[cell] = lines[cell % 100 == 0 ? 1 : 0];
        cr_assert(aiv_history_add(&history, AIV_MTE3_WRITE, serial, writer[cell], &bytes,
                                  (aiv_pipe_progress){serial - 1, serial - 1}));
    }
    aiv_history_settle(&history);

    const aiv_log *log = &history.logs[AIV_MTE3_WRITE];
    cr_assert_lt(log->accesses.capacity, CELLS / 5);
    for (int64_t byte = 0; byte < (int64_t)CELLS * CELL_BYTES; byte++) {
        const aiv_footprint probe = aiv_dense(byte, 1);
        aiv_span shared;
        const aiv_access *found = aiv_log_find(log, -1, INT64_MAX, &probe, &shared);
        cr_assert_eq(found == NULL ? NULL : found->where, writer[byte / CELL_BYTES]);
    }
    aiv_history_free(&history);
}
