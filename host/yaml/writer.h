/* Prints trees as YAML that reads back the same. */
#ifndef AIV_YAML_WRITER_H
#define AIV_YAML_WRITER_H

#include "host/yaml/node.h"

#include <stdio.h>

/* Writes `node` as one item of a list at the left margin. False if it cannot be written. */
bool aiv_yaml_write_item(FILE *stream, const aiv_node *node);

#endif
