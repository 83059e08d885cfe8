/* What parsers share to build lists and maps. */
#ifndef AIV_YAML_STACK_H
#define AIV_YAML_STACK_H

#include "host/yaml/node.h"

/* Finished nodes that wait for the end of their list or map. Start from zeros; free `nodes`. */
typedef struct aiv_node_stack {
    const aiv_node **nodes;
    size_t count, capacity;
} aiv_node_stack;

void aiv_node_stack_push(aiv_node_stack *stack, const aiv_node *node);
/* Pops everything from `first` on into a list. */
aiv_node *aiv_node_stack_pop_list(aiv_node_stack *stack, size_t first, aiv_arena *arena,
                                  aiv_location at);
/* The same for alternating keys and values. It resolves `<<`, and notes repeated keys. */
aiv_node *aiv_node_stack_pop_map(aiv_node_stack *stack, size_t first, aiv_arena *arena,
                                 aiv_location at, aiv_error *error);

#endif
