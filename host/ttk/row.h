/* One TTK row, on its way to being a case. Functions that return false have either set the row's
 * error, or its reason to be skipped. */
#ifndef AIV_TTK_ROW_H
#define AIV_TTK_ROW_H

#include "aivsim/operator.h"
#include "host/base/list.h"
#include "host/ttk/reader.h"

/* The columns of inputs and of outputs are in the same order. */
typedef enum ttk_column {
    TTK_NAME,
    TTK_OP,
    TTK_INPUT_SHAPES,
    TTK_INPUT_DTYPES,
    TTK_INPUT_FORMATS,
    TTK_INPUT_FILES,
    TTK_INPUT_ORI_SHAPES,
    TTK_INPUT_ORI_FORMATS,
    TTK_OUTPUT_SHAPES,
    TTK_OUTPUT_DTYPES,
    TTK_OUTPUT_FORMATS,
    TTK_OUTPUT_FILES,
    TTK_OUTPUT_ORI_SHAPES,
    TTK_OUTPUT_ORI_FORMATS,
    TTK_ATTRIBUTES,
    TTK_RANGES,
    TTK_TOLERANCES,
    TTK_ATOL,
    TTK_ENABLED,
    TTK_SOC_SERIES,
    TTK_IN_PLACE,
    TTK_LIST_SIZES,
    TTK_MORE_ATTRIBUTES,
    TTK_CONST_INDEXES,
    TTK_DYNAMIC_SHAPES,
    TTK_DYNAMIC_DTYPES,
    TTK_DYNAMIC_FORMATS,
    TTK_COLUMN_COUNT
} ttk_column;

/* By ttk_column; ends with NULL. */
extern const char *const ttk_column_names[];
/* Likewise, as older files have them; NULL where the name is the same. */
extern const char *const ttk_older_names[TTK_COLUMN_COUNT];

typedef struct ttk_tensor {
    aiv_tensor tensor;
    bool has_shape, has_dtype; /* an output may leave these open */
    const char *format;
    const aiv_node *shape, *file;
    const aiv_node *ori_shape, *ori_format; /* NULL unless they differ from the tensor's own */
    size_t group, member;                   /* its declaration, and its place in a list there */
    bool in_list;
    const char *name; /* in our operator; NULL if it has no part there */
} ttk_tensor;

typedef struct ttk_tensors {
    ttk_tensor *items;
    size_t count, capacity, group_count;
} ttk_tensors;

typedef struct ttk_row {
    aiv_arena *arena;
    aiv_ttk_target target;
    aiv_location at;
    aiv_error *error;
    const char *skip;
    const aiv_node *cells[TTK_COLUMN_COUNT]; /* NULL where empty */
    ttk_tensors inputs, outputs;
    aiv_node *attributes; /* the row's, less TTK's own and those set to None */
} ttk_row;

#define ttk_skip(row, ...) ((row)->skip = aiv_arena_printf((row)->arena, __VA_ARGS__), aiv_false())

/* A cell as a Python value; NULL if it is empty or None. */
bool ttk_parse_cell(const ttk_row *row, ttk_column column, const aiv_node **value);
/* Entry `index` of a list in which a single entry covers all; NULL if missing or None. */
const aiv_node *ttk_entry(const aiv_node *list, size_t index);

bool ttk_holds_lists(const aiv_node *node);
/* Whether a cell has an entry for each member of the lists, and not for each list. */
bool ttk_is_flat(const aiv_node *list, const ttk_tensors *tensors);
/* A tensor's entry in a cell of words or numbers, as for ttk_entry. */
const aiv_node *ttk_word_for(const aiv_node *list, const ttk_tensors *tensors, size_t index);
/* `first` is the column of the shapes. */
bool ttk_read_tensors(ttk_row *row, ttk_column first, ttk_tensors *tensors);

/* Skips a row that is disabled, or meant for another chip. */
bool ttk_check_wanted(ttk_row *row, aiv_arch arch);
/* Fills in the tensors and attributes. */
bool ttk_read_operands(ttk_row *row);

/* Nodes that are placed at the row. */
aiv_node *ttk_word(const ttk_row *row, const char *text);
aiv_node *ttk_number(const ttk_row *row, double value);
aiv_node *ttk_integers(const ttk_row *row, const int64_t *values, int32_t count);

/* The entries of `inputs`, `outputs` and `expect`. NULL on error. */
aiv_node *ttk_input_entry(const ttk_row *row, size_t index);
aiv_node *ttk_output_entry(const ttk_row *row, size_t index);
aiv_node *ttk_expect_entry(const ttk_row *row, size_t index);

#endif
