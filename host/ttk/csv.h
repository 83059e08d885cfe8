/* The rows of a CSV text, one at a time. */
#ifndef AIV_TTK_CSV_H
#define AIV_TTK_CSV_H

#include "host/base/input.h"
#include "host/yaml/stack.h"

#include <csv.h>

enum { AIV_MAX_COLUMNS = 16384 };

typedef struct aiv_csv {
    struct csv_parser parser;
    aiv_text text;
    size_t offset;
    aiv_location at, cell_at; /* of `offset`, and of the cell that is being read */
    aiv_arena *arena;
    aiv_node_stack cells;
    bool row_ended;
} aiv_csv;

void aiv_csv_start(aiv_csv *csv, const aiv_text *text, char delimiter);
/* Moves a reader that has just started on to a line further down. */
void aiv_csv_skip(aiv_csv *csv, size_t offset);
/* Harmless on zeros. */
void aiv_csv_stop(aiv_csv *csv);
/* Gives the next row that is not blank, as a list of trimmed cells; NULL after the last. It may
 * clear `arena` first. */
bool aiv_csv_next(aiv_csv *csv, aiv_arena *arena, const aiv_node **row, aiv_error *error);

#endif
