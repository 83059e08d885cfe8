/* Builds nodes from libyaml's events, applying the limits as it goes. */
#ifndef AIV_YAML_PARSER_H
#define AIV_YAML_PARSER_H

#include "host/base/input.h"
#include "host/yaml/stack.h"

#include <yaml.h>

/* Values are counted with aliases expanded. */
enum { AIV_MAX_CASE_VALUES = 1000000, AIV_MAX_FILE_VALUES = 3000000 };

typedef struct aiv_parser {
    yaml_parser_t yaml;
    yaml_event_t event; /* the current one */
    aiv_text text;
    bool is_option; /* positions have no line */
    aiv_error *error;
    aiv_arena *lasting; /* for anchored nodes, which outlive the item that they are in */
    void *anchors;      /* a tsearch tree */
    aiv_node_stack stack;
    int32_t depth, deepest;
    int64_t values, values_before_item;
} aiv_parser;

void aiv_parser_start(aiv_parser *parser, const aiv_text *text, aiv_arena *lasting,
                      aiv_error *error);
/* Harmless on zeros. */
void aiv_parser_stop(aiv_parser *parser);
bool aiv_parser_advance(aiv_parser *parser);
aiv_location aiv_parser_position(const aiv_parser *parser);
/* The node that starts at the current event, whose last event becomes current. NULL on error. */
const aiv_node *aiv_parser_node(aiv_parser *parser, aiv_arena *arena);

#endif
