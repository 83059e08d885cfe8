/* The vendor's TTK kernel CSV. Each row becomes the tree that a YAML case would be. */
#ifndef AIV_TTK_READER_H
#define AIV_TTK_READER_H

#include "aivsim/types.h"
#include "host/base/input.h"
#include "host/yaml/node.h"

typedef struct aiv_ttk_target {
    aiv_arch arch;    /* that soc_series is held against */
    bool user_kernel; /* rows keep their names, and give their tensors by position */
    bool ascend_c;    /* that kernel takes lists, formats and outputs from the row */
} aiv_ttk_target;

typedef struct aiv_ttk_reader aiv_ttk_reader;

/* Checks the CSV syntax of the whole text, which must outlive the reader. NULL on error. */
aiv_ttk_reader *aiv_ttk_open(const aiv_text *text, aiv_ttk_target target, aiv_error *error);
/* Takes NULL too. */
void aiv_ttk_close(aiv_ttk_reader *reader);

/* The next row's case, in an empty `arena`; NULL after the last. A row that cannot be read sets
 * `faulty` and the error, and its case has only a name and an operator. */
const aiv_node *aiv_ttk_next(aiv_ttk_reader *reader, aiv_arena *arena, bool *faulty,
                             aiv_error *error);

/* The case that the last row would be without a user's kernel; NULL if we have no operator for it.
 * The arena that aiv_ttk_next was given must be as it left it. */
const aiv_node *aiv_ttk_as_builtin(const aiv_ttk_reader *reader, aiv_arena *arena, bool *faulty,
                                   aiv_error *error);

#endif
