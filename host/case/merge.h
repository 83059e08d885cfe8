/* How defaults, a case, its matrix and --set combine. */
#ifndef AIV_CASE_MERGE_H
#define AIV_CASE_MERGE_H

#include "host/yaml/node.h"

/* Two cases, or parts of cases from the top level down. Maps merge; anything else in `over`
 * replaces. A tensor's source displaces an inherited source, and a rule an inherited rule of
 * another kind. */
const aiv_node *aiv_merge(aiv_arena *arena, const aiv_node *base, const aiv_node *over);

/* Turns `a.b` and a value into {a: {b: value}}. NULL if a part of the key is empty. */
const aiv_node *aiv_nest(aiv_arena *arena, const aiv_node *dotted_key, const aiv_node *value,
                         aiv_error *error);

/* Whether an entry of `inputs`, `outputs` or `expect` is a list of tensors. Takes NULL too. */
bool aiv_is_tensor_list(const aiv_node *entry);

/* The keys that give a tensor its values. Ends with NULL. */
extern const char *const aiv_source_keys[];

#endif
