/* YAML documents: whole, or with one long list read an item at a time. */
#ifndef AIV_YAML_DOCUMENT_H
#define AIV_YAML_DOCUMENT_H

#include "host/base/input.h"
#include "host/yaml/node.h"

/* NULL on error. An empty document is a null node. */
const aiv_node *aiv_yaml_parse(aiv_arena *arena, const aiv_text *text, aiv_error *error);
/* The same for the value of a command-line option, whose nodes are placed at `option`. */
const aiv_node *aiv_yaml_parse_option(aiv_arena *arena, const char *option, const char *value,
                                      aiv_error *error);

typedef struct aiv_yaml_stream aiv_yaml_stream;

/* Checks the whole text, and gives its root, in which the list under `key` may have been left
 * empty. The stream and the root live in `arena`; the text must last as long. NULL on error. */
aiv_yaml_stream *aiv_yaml_stream_open(aiv_arena *arena, const aiv_text *text, const char *key,
                                      const aiv_node **root, aiv_error *error);
/* The next item of that list, built in `scratch`; NULL after the last. */
const aiv_node *aiv_yaml_stream_next(aiv_yaml_stream *stream, aiv_arena *scratch);
/* Takes NULL too. */
void aiv_yaml_stream_close(aiv_yaml_stream *stream);

#endif
