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

Test(history, a_long_log_is_searched_with_the_same_answers) {
    enum { CELLS = 6000, CELL_BYTES = 24 };
    aiv_history history = {0};
    aiv_log *log = &history.logs[AIV_MTE3_WRITE];
    ut_rng rng = {2};
    int64_t finished = 0;
    int64_t hits = 0;
    for (int64_t serial = 1; serial <= 3000; serial++) {
        aiv_footprint bytes;
        aiv_set_rows(&bytes, ut_int(&rng, 0, CELLS) * CELL_BYTES,
                     (aiv_row_pattern){ut_int(&rng, 1, 3), 960, 20, 20, AIV_BLOCK, 0, {0, 0}});
        finished = ut_int(&rng, 0, 300) == 0 ? ut_int(&rng, finished, serial - 1) : finished;
        const int64_t after = ut_int(&rng, 0, 20) == 0 ? finished / 2 : finished;
        aiv_span shared;
        const aiv_access *expected = aiv_log_find(log, after, serial, &bytes, &shared);
        cr_assert_eq(aiv_log_search(log, after, serial, &bytes, &shared), expected);
        hits += expected != NULL ? 1 : 0;
        cr_assert(aiv_history_add(&history, AIV_MTE3_WRITE, serial, "a.c:1", &bytes,
                                  (aiv_pipe_progress){finished, finished}));
    }
    cr_assert(hits > 100 && hits < 2900);
    aiv_history_free(&history);
}

Test(history, an_instruction_with_many_accesses_meets_only_earlier_ones) {
    enum { COLUMNS = 400, CELL = 4 };
    aiv_history history = {0};
    aiv_log *log = &history.logs[AIV_MTE2_WRITE];
    for (int64_t i = 0; i < (int64_t)3 * COLUMNS; i++) {
        const int64_t serial = 1 + i / COLUMNS;
        const int64_t column = serial == 1 ? 2 * i : i % COLUMNS;
        aiv_footprint bytes;
        aiv_set_rows(&bytes, column * CELL,
                     (aiv_row_pattern){2, 4096, CELL, CELL, AIV_BLOCK, 0, {0, 0}});
        aiv_span shared;
        const aiv_access *found = aiv_log_search(log, 0, serial, &bytes, &shared);
        cr_assert_eq(found != NULL ? found->serial : 0,
                     serial == 2 && column % 2 == 1 ? 0 : serial - 1);
        cr_assert(aiv_history_add(&history, AIV_MTE2_WRITE, serial, "a.c:1", &bytes,
                                  (aiv_pipe_progress){0, 0}));
    }
    aiv_history_free(&history);
}
