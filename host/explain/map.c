/* A small picture of where the wrong elements lie. */
#include "host/explain/patterns.h"

enum { MOST_ROWS = 32, MOST_COLUMNS = 128 };

/* Of `size` items in cells of `step`, those in this cell. */
static int64_t items_in(int64_t cell, int64_t step, int64_t size) {
    return aiv_lesser(step, size - cell * step);
}

void explain_map(const wrong_set *set) {
    result_map *map = &set->explanation->map;
    /* The columns are the last axis that has more than one. */
    map->columns = 1;
    for (int32_t axis = set->tensor.rank - 1; axis >= 0 && map->columns == 1; axis--) {
        map->columns = set->tensor.shape[axis];
    }
    map->rows = set->elements / map->columns;
    map->row_step = aiv_ceil_div(map->rows, MOST_ROWS);
    map->column_step = aiv_ceil_div(map->columns, MOST_COLUMNS);
    const int64_t width = aiv_ceil_div(map->columns, map->column_step);
    int64_t counts[MOST_ROWS * MOST_COLUMNS] = {0};
    EACH_WRONG(set, i) {
        counts[i / map->columns / map->row_step * width + i % map->columns / map->column_step]++;
    }
    for (int64_t cell = 0; cell < width * aiv_ceil_div(map->rows, map->row_step); cell++) {
        const int64_t size = items_in(cell / width, map->row_step, map->rows) *
                             items_in(cell % width, map->column_step, map->columns);
        const int64_t wrong = counts[cell];
        *AIV_LIST_ADD(set->arena, map->cells) = wrong == 0         ? MAP_NONE
                                                : wrong == size    ? MAP_ALL
                                                : 2 * wrong < size ? MAP_FEW
                                                                   : MAP_MOST;
    }
}
