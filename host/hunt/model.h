/* What a case's numbers suggest about its sizes. Sizes that are equal count as one. */
#ifndef AIV_HOST_HUNT_MODEL_H
#define AIV_HOST_HUNT_MODEL_H

#include "host/hunt/state.h"

enum { MODEL_MOST_SIZES = 64 };

typedef struct model_size {
    int64_t value;
    uint64_t tensors;   /* a bit for each tensor, or list, that has it */
    int32_t rank, axis; /* where it was first seen */
    bool is_in_input;
    bool is_fixed;
    bool is_on_trial; /* it may depend on another size, which only runs can show */
    bool is_last_and_small;
    bool is_indexed; /* indices are drawn from all its places */
    int64_t least;   /* so that indices stay in range */
    /* It is factor * (the product of the `parts`) + offset, if it has any: a bit for each. */
    uint64_t parts;
    int64_t factor, offset;
    bool is_sum;      /* instead, it is the sum of its axis in the inputs of its rank */
    const char *text; /* a name or an expression; NULL if it stays a number */
} model_size;

typedef struct model_tensor {
    aiv_node *node; /* NULL for an output whose shape is inferred */
    aiv_tensor form;
    const result_operand *operand; /* NULL for an output */
    uint64_t bit;
} model_tensor;

typedef struct model {
    aiv_arena *arena;
    hunt_origin *origin;
    AIV_LIST(model_tensor) tensors;     /* the inputs first */
    model_size sizes[MODEL_MOST_SIZES]; /* in ascending order */
    size_t size_count;
} model;

/* sizes.c */
model_size *model_find(model *m, int64_t value);
/* Does nothing unless the size is one of the sweep's own. */
void model_guess(model *m, const model_size *size, hunt_guess_kind kind, int64_t value,
                 const char *doubt);

static inline bool model_is_term(const model_size *sum, const model_tensor *tensor) {
    return tensor->operand != NULL && !tensor->operand->host_reads_data &&
           tensor->form.rank == sum->rank;
}

/* ties.c: finds the sizes that follow from others, and puts those on trial that may. */
void model_tie_sizes(model *m);

/* numbers.c: for the attributes and the integer inputs. The first comes before the sizes have
 * names, and the second after. */
void model_bound_by_numbers(model *m);
void model_rewrite_numbers(model *m);
/* Whether an attribute, or an input that the tiling reads, has this value, and hardly by chance. */
bool model_is_setting(const model *m, int64_t value);

#endif
