/* Python literals, as .npy headers and TTK cells hold them. They are parsed, never evaluated. */
#ifndef AIV_YAML_PYTHON_H
#define AIV_YAML_PYTHON_H

#include "host/yaml/node.h"

/* Lower than YAML's limits, so that a case made of these values can be written and read back. */
enum { AIV_MAX_LITERAL_DEPTH = 16, AIV_MAX_LITERAL_BYTES = 1024 };

/* Either kind of bracket makes a list, None is null, and any other bare word stays as it is. Every
 * node is placed at `at`, and `what` names the text in messages. NULL on error. */
const aiv_node *aiv_python_parse(aiv_arena *arena, const char *text, aiv_location at,
                                 const char *what, aiv_error *error);

#endif
