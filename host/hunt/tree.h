/* Cases as trees that a hunt may change, and write out again. */
#ifndef AIV_HOST_HUNT_TREE_H
#define AIV_HOST_HUNT_TREE_H

#include "aivsim/operator.h"
#include "host/base/list.h"
#include "host/yaml/node.h"

/* A copy that shares nothing with `node`. Only such trees may be given to the next four. */
aiv_node *tree_copy(aiv_arena *arena, const aiv_node *node);
/* As aiv_node_get. */
aiv_node *tree_get(const aiv_node *map, const char *key);
aiv_node *tree_item(const aiv_node *node, size_t index);
/* A NULL value removes the key. */
void tree_set(aiv_arena *arena, aiv_node *map, const char *key, const aiv_node *value);

typedef struct tree_tensor {
    aiv_node *node;
    size_t entry; /* which the members of a list share */
} tree_tensor;

typedef AIV_LIST(tree_tensor) tree_tensors;

/* The tensors under `inputs`, `outputs` or `expect`, in the order in which a case lists them. */
tree_tensors tree_tensors_of(aiv_arena *arena, const aiv_node *tree, const char *key);

aiv_node *tree_word(aiv_arena *arena, const char *text);
aiv_node *tree_number(aiv_arena *arena, int64_t value);
aiv_node *tree_shape(aiv_arena *arena, const aiv_tensor *tensor);
/* False unless the node is a whole number that is written as one. It takes NULL. */
bool tree_integer(const aiv_node *node, int64_t *value);
/* On one line. */
const char *tree_text(aiv_arena *arena, const aiv_node *node);

/* paths.c: makes the case's paths hold in the case file `file`. Those that must change become
 * relative if `relative`, and otherwise absolute. */
void tree_move_paths(aiv_arena *arena, aiv_node *tree, const char *file, bool relative);

#endif
