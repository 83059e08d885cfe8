/* From a row's cells to a case's tree. */
#ifndef AIV_TTK_CASE_H
#define AIV_TTK_CASE_H

#include "host/ttk/row.h"

enum { TTK_CASE_KEYS = 8 };

/* Adds to `tree`, which has the row's name and `op`. */
bool ttk_fill_case(ttk_row *row, aiv_node *tree);

#endif
