/* The vendor's operators that ours can stand for. */
#ifndef AIV_TTK_OPERATORS_H
#define AIV_TTK_OPERATORS_H

#include "host/ttk/row.h"

enum { TTK_MOST_NAMES = 12 };

typedef struct ttk_operator {
    const char *name; /* the vendor's */
    const char *op;   /* ours */
    /* Our names, in the vendor's order. "" is a tensor that only carries a shape. */
    const char *inputs[TTK_MOST_NAMES];
    const char *outputs[TTK_MOST_NAMES];
    /* The attributes that are understood. A row with any other is skipped. */
    const char *attributes[TTK_MOST_NAMES];
    /* Fills in ours, and may reshape the row's tensors. NULL: the attributes pass as they are. */
    bool (*translate)(ttk_row *row, aiv_node *attrs);
    const char *unjudged; /* an output of ours that the vendor's operator lacks, or NULL */
} ttk_operator;

/* NULL if we have nothing for it. */
const ttk_operator *ttk_operator_find(const char *name);

/* Names the row's tensors, and gives our attributes. */
bool ttk_translate(ttk_row *row, const ttk_operator *mapping, const aiv_node **attrs);

bool ttk_translate_max_pool(ttk_row *row, aiv_node *attrs);
bool ttk_translate_resize(ttk_row *row, aiv_node *attrs);
bool ttk_translate_convolution(ttk_row *row, aiv_node *attrs);

/* The tensor that has this name of ours, among the inputs or else the outputs; or NULL. */
ttk_tensor *ttk_tensor_named(ttk_row *row, const char *name);

#endif
