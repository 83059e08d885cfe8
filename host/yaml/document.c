/* A stream reads its text twice. The first pass keeps everything but the list's items, since
 * defaults may follow them; the second yields the items. Memory then holds one item at a time. */
#include "host/yaml/document.h"

#include "host/yaml/parser.h"

#include <string.h>

struct aiv_yaml_stream {
    aiv_parser parser;
    aiv_error unused;     /* the second pass cannot fail where the first did not */
    bool parsing;         /* the parser is inside the list */
    const aiv_node *list; /* otherwise the items are here, if anywhere */
    size_t next;
};

static bool at_content(const yaml_event_t *event) {
    switch (event->type) {
    case YAML_STREAM_START_EVENT:
    case YAML_DOCUMENT_START_EVENT:
    case YAML_DOCUMENT_END_EVENT:
        return false;
    case YAML_SCALAR_EVENT: /* an empty document is an empty plain scalar */
        return event->data.scalar.length > 0 || event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    default:
        return true;
    }
}

/* Stops at the root of the next document that is not empty, or at the end of the text. */
static bool seek_content(aiv_parser *parser) {
    while (aiv_parser_advance(parser)) {
        if (at_content(&parser->event)) {
            return true;
        }
    }
    return false;
}

static bool check_end(aiv_parser *parser) {
    return seek_content(parser) &&
           (parser->event.type == YAML_STREAM_END_EVENT ||
            aiv_fail(parser->error, aiv_parser_position(parser),
                     "a second YAML document starts here; list the cases under one `cases:`, or "
                     "give each document its own file"));
}

/* A list with an anchor is needed whole, for its aliases. */
static bool at_long_list(const aiv_parser *parser, const aiv_node *key, const char *wanted) {
    return strcmp(key->text, wanted) == 0 && parser->event.type == YAML_SEQUENCE_START_EVENT &&
           parser->event.data.sequence_start.anchor == NULL;
}

/* NULL at the list's end, and on error. */
static const aiv_node *next_item(aiv_parser *parser, aiv_arena *arena, bool *ended) {
    if (!aiv_parser_advance(parser)) {
        return NULL;
    }
    *ended = parser->event.type == YAML_SEQUENCE_END_EVENT;
    parser->values_before_item = parser->values;
    return *ended ? NULL : aiv_parser_node(parser, arena);
}

static const aiv_node *skim_list(aiv_parser *parser) {
    const aiv_node *empty = aiv_node_list(parser->lasting, aiv_parser_position(parser), 0);
    const int64_t values_outside = parser->values - parser->values_before_item;
    bool ended = false;
    aiv_arena scratch = {0};
    ++parser->depth;
    while (next_item(parser, &scratch, &ended) != NULL) {
        aiv_arena_clear(&scratch);
    }
    aiv_arena_clear(&scratch);
    --parser->depth;
    parser->values_before_item = parser->values - values_outside;
    return ended ? empty : NULL;
}

/* Reads a key of the root, and moves to its value. NULL at the root's end, and on error. */
static const aiv_node *next_key(aiv_parser *parser, bool *ended) {
    if (!aiv_parser_advance(parser)) {
        return NULL;
    }
    *ended = parser->event.type == YAML_MAPPING_END_EVENT;
    const aiv_node *key = *ended ? NULL : aiv_parser_node(parser, parser->lasting);
    return key != NULL && aiv_parser_advance(parser) ? key : NULL;
}

static const aiv_node *skim_root(aiv_parser *parser, const char *list_key, bool *skimmed) {
    const aiv_location at = aiv_parser_position(parser);
    const aiv_node *key = NULL;
    bool ended = false;
    parser->depth = 1;
    while ((key = next_key(parser, &ended)) != NULL) {
        const bool skim = at_long_list(parser, key, list_key);
        const aiv_node *value = skim ? skim_list(parser) : aiv_parser_node(parser, parser->lasting);
        if (value == NULL) {
            return NULL;
        }
        *skimmed |= skim;
        aiv_node_stack_push(&parser->stack, key);
        aiv_node_stack_push(&parser->stack, value);
    }
    return ended ? aiv_node_stack_pop_map(&parser->stack, 0, parser->lasting, at, parser->error)
                 : NULL;
}

/* Stops the parser. `list_key` may be NULL. */
static const aiv_node *parse_root(aiv_parser *parser, const char *list_key, bool *skimmed) {
    const aiv_node *root = NULL;
    if (seek_content(parser) && parser->event.type == YAML_STREAM_END_EVENT) {
        root = aiv_node_scalar(parser->lasting, aiv_whole_file(parser->text.name), "");
    } else if (parser->event.type != YAML_NO_EVENT) {
        root = list_key != NULL && parser->event.type == YAML_MAPPING_START_EVENT
                   ? skim_root(parser, list_key, skimmed)
                   : aiv_parser_node(parser, parser->lasting);
        root = root != NULL && check_end(parser) ? root : NULL;
    }
    aiv_parser_stop(parser);
    return root;
}

const aiv_node *aiv_yaml_parse(aiv_arena *arena, const aiv_text *text, aiv_error *error) {
    aiv_parser parser;
    aiv_parser_start(&parser, text, arena, error);
    return parse_root(&parser, NULL, NULL);
}

const aiv_node *aiv_yaml_parse_option(aiv_arena *arena, const char *option, const char *value,
                                      aiv_error *error) {
    const aiv_text text = {option, value, strlen(value)};
    aiv_parser parser;
    aiv_parser_start(&parser, &text, arena, error);
    parser.is_option = true;
    return parse_root(&parser, NULL, NULL);
}

/* Reads what precedes the list again, for its anchors. */
static bool seek_list(aiv_parser *parser, const char *list_key) {
    const aiv_node *key = NULL;
    bool ended = false;
    bool going = seek_content(parser);
    while (going && (key = next_key(parser, &ended)) != NULL) {
        if (at_long_list(parser, key, list_key)) {
            return true;
        }
        going = aiv_parser_node(parser, parser->lasting) != NULL;
    }
    return false;
}

aiv_yaml_stream *aiv_yaml_stream_open(aiv_arena *arena, const aiv_text *text, const char *key,
                                      const aiv_node **root, aiv_error *error) {
    aiv_yaml_stream *stream = AIV_NEW(arena, aiv_yaml_stream, 1);
    bool skimmed = false;
    aiv_parser_start(&stream->parser, text, arena, error);
    *root = parse_root(&stream->parser, key, &skimmed);
    if (*root == NULL) {
        return NULL;
    }
    stream->list = aiv_node_get(*root, key);
    if (skimmed) {
        aiv_parser_start(&stream->parser, text, arena, &stream->unused);
        stream->parsing = seek_list(&stream->parser, key);
    }
    return stream;
}

const aiv_node *aiv_yaml_stream_next(aiv_yaml_stream *stream, aiv_arena *scratch) {
    if (stream->parsing) {
        bool ended = false;
        const aiv_node *item = next_item(&stream->parser, scratch, &ended);
        stream->parsing = item != NULL;
        return item;
    }
    const bool more =
        aiv_node_is(stream->list, AIV_NODE_LIST) && stream->next < stream->list->count;
    return more ? stream->list->items[stream->next++] : NULL;
}

void aiv_yaml_stream_close(aiv_yaml_stream *stream) {
    if (stream != NULL) {
        aiv_parser_stop(&stream->parser);
    }
}
