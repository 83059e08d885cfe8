/* Typed values out of nodes. `what` names the value in messages. A NULL node is a key that was left
 * out: it succeeds, and leaves the result as it was. */
#ifndef AIV_YAML_FIELDS_H
#define AIV_YAML_FIELDS_H

#include "host/base/suggest.h"
#include "host/yaml/node.h"

/* Sets "WHAT must be WANTED, not ...". */
void aiv_error_wanted(aiv_error *error, const aiv_node *node, const char *what, const char *wanted);
#define aiv_fail_wanted(...) (aiv_error_wanted(__VA_ARGS__), aiv_false())

bool aiv_read_text(const aiv_node *node, const char *what, const char **value, aiv_error *error);
bool aiv_read_bool(const aiv_node *node, const char *what, bool *value, aiv_error *error);
/* Infinities and NaN too. */
bool aiv_read_number(const aiv_node *node, const char *what, double *value, aiv_error *error);
/* Likewise, but a 64-bit integer stays exact, and true and false are 1 and 0. */
bool aiv_read_exact(const aiv_node *node, const char *what, long double *value, aiv_error *error);
bool aiv_read_bounded(const aiv_node *node, const char *what, double least, double greatest,
                      double *value, aiv_error *error);
bool aiv_read_integer(const aiv_node *node, const char *what, int64_t least, int64_t greatest,
                      int64_t *value, aiv_error *error);

bool aiv_check_map(const aiv_node *node, const char *what, aiv_error *error);
/* A map with no keys but these. */
bool aiv_check_keys(const aiv_node *node, const char *what, aiv_names keys, aiv_error *error);
bool aiv_check_no_repeats(const aiv_node *node, aiv_error *error);

/* Where a list is wanted, one value stands for a list of one. */
size_t aiv_item_count(const aiv_node *node);
const aiv_node *aiv_item_at(const aiv_node *node, size_t index);

#endif
