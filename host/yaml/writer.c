#include "host/yaml/writer.h"

#include <string.h>
#include <yaml.h>

/* Below a case and its `inputs`, each tensor takes one line. */
enum { BLOCK_DEPTH = 2 };

static bool holds_no_maps(const aiv_node *node) {
    for (size_t i = 0; i < node->count; ++i) {
        if (node->items[i]->kind == AIV_NODE_MAP) {
            return false;
        }
    }
    return true;
}

/* Quotes are kept only where our reader would see something else without them. */
static bool emit_scalar(yaml_emitter_t *emitter, const aiv_node *node) {
    const aiv_node plain = {.kind = AIV_NODE_SCALAR, .text = node->text};
    const bool needs_quotes =
        node->quoted && (aiv_node_is_null(&plain) || strcmp(node->text, "<<") == 0);
    const char *text = aiv_node_is_null(node) ? "null" : node->text;
    yaml_event_t event;
    return yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text, -1,
                                        !needs_quotes, true, YAML_ANY_SCALAR_STYLE) &&
           yaml_emitter_emit(emitter, &event);
}

static bool emit(yaml_emitter_t *emitter, const aiv_node *node, int32_t depth) {
    if (node->kind == AIV_NODE_SCALAR) {
        return emit_scalar(emitter, node);
    }
    const bool is_map = node->kind == AIV_NODE_MAP;
    const bool flow = depth >= BLOCK_DEPTH || (depth > 0 && holds_no_maps(node));
    yaml_event_t event;
    bool emitted = (is_map ? yaml_mapping_start_event_initialize(&event, NULL, NULL, true,
                                                                 flow ? YAML_FLOW_MAPPING_STYLE
                                                                      : YAML_BLOCK_MAPPING_STYLE)
                           : yaml_sequence_start_event_initialize(
                                 &event, NULL, NULL, true,
                                 flow ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE)) &&
                   yaml_emitter_emit(emitter, &event);
    for (size_t i = 0; emitted && i < node->count; ++i) {
        emitted = (!is_map || emit_scalar(emitter, node->keys[i])) &&
                  emit(emitter, node->items[i], depth + 1);
    }
    return emitted &&
           (is_map ? yaml_mapping_end_event_initialize(&event)
                   : yaml_sequence_end_event_initialize(&event)) &&
           yaml_emitter_emit(emitter, &event);
}

bool aiv_yaml_write_item(FILE *stream, const aiv_node *node) {
    const aiv_node list = {.kind = AIV_NODE_LIST, .text = "", .count = 1, .items = &node};
    yaml_emitter_t emitter;
    yaml_event_t event;
    if (!yaml_emitter_initialize(&emitter)) {
        return false;
    }
    yaml_emitter_set_output_file(&emitter, stream);
    yaml_emitter_set_unicode(&emitter, true);
    yaml_emitter_set_width(&emitter, -1);
    const bool written = yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING) &&
                         yaml_emitter_emit(&emitter, &event) &&
                         yaml_document_start_event_initialize(&event, NULL, NULL, NULL, true) &&
                         yaml_emitter_emit(&emitter, &event) && emit(&emitter, &list, -1) &&
                         yaml_document_end_event_initialize(&event, true) &&
                         yaml_emitter_emit(&emitter, &event) && yaml_emitter_flush(&emitter);
    yaml_emitter_delete(&emitter);
    return written;
}
