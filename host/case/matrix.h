/* `matrix:` makes one case of each combination of values. The last key changes fastest. */
#ifndef AIV_CASE_MATRIX_H
#define AIV_CASE_MATRIX_H

#include "host/yaml/node.h"

enum { AIV_MAX_MATRIX_CASES = 10000 };

typedef struct aiv_matrix {
    const aiv_node *axes; /* dotted keys, each with its values */
    int64_t count;        /* of combinations; 1 without a matrix */
} aiv_matrix;

/* `node` may be NULL. On failure the matrix has one combination, which changes nothing. */
bool aiv_matrix_read(aiv_arena *arena, const aiv_node *node, aiv_matrix *matrix, aiv_error *error);

/* `tree` with the values of one combination. */
const aiv_node *aiv_matrix_apply(aiv_arena *arena, const aiv_matrix *matrix, int64_t combination,
                                 const aiv_node *tree);
/* "name[key=value,key=value]". */
const char *aiv_matrix_name(aiv_arena *arena, const aiv_matrix *matrix, int64_t combination,
                            const char *name);

#endif
