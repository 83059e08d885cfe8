#include "host/yaml/parser.h"

#include "host/base/suggest.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

/* A scalar counts as one more value for each of these, so that aliases cannot multiply long ones.
 */
enum { BYTES_PER_VALUE = 32 };

typedef struct anchor {
    const char *name;
    const aiv_node *node;
    int64_t values;
    int32_t height;
} anchor;

static int compare_anchors(const void *a, const void *b) {
    return strcmp(((const anchor *)a)->name, ((const anchor *)b)->name);
}

static void leave_to_arena(void *entry) {
    (void)entry;
}

void aiv_parser_start(aiv_parser *parser, const aiv_text *text, aiv_arena *lasting,
                      aiv_error *error) {
    *parser = (aiv_parser){.text = *text, .error = error, .lasting = lasting};
    (void)aiv_allocated(yaml_parser_initialize(&parser->yaml) ? parser : NULL);
    yaml_parser_set_encoding(&parser->yaml, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser->yaml, (const unsigned char *)text->bytes, text->size);
}

void aiv_parser_stop(aiv_parser *parser) {
    yaml_event_delete(&parser->event);
    yaml_parser_delete(&parser->yaml);
    tdestroy(parser->anchors, leave_to_arena);
    free(parser->stack.nodes);
    *parser = (aiv_parser){0};
}

static aiv_location position_of(const aiv_parser *parser, yaml_mark_t mark) {
    const aiv_location at = {parser->text.name, (int32_t)mark.line + 1, (int32_t)mark.column + 1};
    return parser->is_option ? aiv_whole_file(at.file) : at;
}

aiv_location aiv_parser_position(const aiv_parser *parser) {
    return position_of(parser, parser->event.start_mark);
}

/* The usual causes that libyaml's messages do not name. `number` counts from 0. */
static const char *advice_for_line(const aiv_text *text, size_t number) {
    const char *line = text->bytes;
    for (size_t i = 0; i < number && *line != '\0'; ++i) {
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    const size_t length = strcspn(line, "\n");
    if (line[strspn(line, " ")] == '\t') {
        return "; indent with spaces, not tabs";
    }
    if (strncmp(line, "```", 3) == 0) {
        return "; remove this Markdown fence";
    }
    const size_t so_far = (size_t)(line - text->bytes) + length;
    return memmem(text->bytes, so_far, "\xC2\xA0", 2) != NULL
               ? "; a no-break space on or above this line may need to be a plain one"
               : "";
}

static bool fail_syntax(const aiv_parser *parser) {
    const yaml_parser_t *yaml = &parser->yaml;
    const char *problem = yaml->problem != NULL ? yaml->problem : "out of memory";
    if (yaml->error == YAML_READER_ERROR) {
        const aiv_location start = {parser->text.name, 1, 1};
        return aiv_fail(parser->error,
                        aiv_location_after(start, parser->text.bytes, yaml->problem_offset),
                        "%s; save the file as UTF-8 text", problem);
    }
    aiv_error_set(parser->error, position_of(parser, yaml->problem_mark), "invalid YAML: %s",
                  problem);
    if (yaml->context != NULL && yaml->context_mark.line != yaml->problem_mark.line) {
        aiv_error_append(parser->error, " (%s that starts on line %zu)", yaml->context,
                         yaml->context_mark.line + 1);
    }
    aiv_error_append(parser->error, "%s",
                     strcmp(problem, "found unexpected ':'") == 0
                         ? "; put a space after the colon"
                         : advice_for_line(&parser->text, yaml->problem_mark.line));
    return false;
}

bool aiv_parser_advance(aiv_parser *parser) {
    yaml_event_delete(&parser->event);
    return yaml_parser_parse(&parser->yaml, &parser->event) || fail_syntax(parser);
}

/* Accounts for `values` more values, which reach `height` levels below the current one. */
static bool within_limits(aiv_parser *parser, int64_t values, int32_t height) {
    const aiv_location at = aiv_parser_position(parser);
    const int32_t depth = parser->depth + height;
    parser->deepest = depth > parser->deepest ? depth : parser->deepest;
    parser->values += values;
    if (depth > AIV_MAX_DEPTH) {
        return aiv_fail(parser->error, at, "the nesting passes the limit of %d levels",
                        AIV_MAX_DEPTH);
    }
    if (parser->values - parser->values_before_item > AIV_MAX_CASE_VALUES) {
        return aiv_fail(parser->error, at,
                        "the case passes the limit of %d values, with aliases expanded; move "
                        "large tensors to .npy files",
                        AIV_MAX_CASE_VALUES);
    }
    return parser->values <= AIV_MAX_FILE_VALUES ||
           aiv_fail(parser->error, at,
                    "the file passes the limit of %d values, with aliases expanded; split it",
                    AIV_MAX_FILE_VALUES);
}

static bool check_tag(const aiv_parser *parser, const yaml_char_t *tag) {
    static const char *const harmless[] = {
        "!",          YAML_NULL_TAG, YAML_BOOL_TAG,
        YAML_STR_TAG, YAML_INT_TAG,  YAML_FLOAT_TAG,
        YAML_SEQ_TAG, YAML_MAP_TAG,  "tag:yaml.org,2002:python/tuple",
        NULL};
    return tag == NULL || aiv_names_find(AIV_NAMES(harmless), (const char *)tag) >= 0 ||
           aiv_fail(parser->error, aiv_parser_position(parser),
                    "the tag '%s' is not supported; write a plain value", (const char *)tag);
}

static const aiv_node *parse_scalar(aiv_parser *parser, aiv_arena *arena) {
    const aiv_location at = aiv_parser_position(parser);
    const char *value = (const char *)parser->event.data.scalar.value;
    const size_t length = parser->event.data.scalar.length;
    if (length > AIV_MAX_SCALAR_BYTES) {
        aiv_error_set(parser->error, at, "the value passes the limit of %d bytes",
                      AIV_MAX_SCALAR_BYTES);
        return NULL;
    }
    if (strlen(value) != length) {
        aiv_error_set(parser->error, at, "a value cannot hold a NUL character");
        return NULL;
    }
    if (!check_tag(parser, parser->event.data.scalar.tag) ||
        !within_limits(parser, 1 + (int64_t)length / BYTES_PER_VALUE, 0)) {
        return NULL;
    }
    aiv_node *node = aiv_node_scalar(arena, at, aiv_arena_copy(arena, value, length));
    node->quoted = parser->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    return node;
}

static const aiv_node *parse_collection(aiv_parser *parser, aiv_arena *arena) {
    const yaml_event_t *event = &parser->event;
    const bool is_map = event->type == YAML_MAPPING_START_EVENT;
    const aiv_location at = aiv_parser_position(parser);
    const size_t first = parser->stack.count;
    ++parser->depth;
    if (!check_tag(parser,
                   is_map ? event->data.mapping_start.tag : event->data.sequence_start.tag) ||
        !within_limits(parser, 1, 0)) {
        return NULL;
    }
    while (aiv_parser_advance(parser)) {
        if (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT) {
            --parser->depth;
            return is_map ? aiv_node_stack_pop_map(&parser->stack, first, arena, at, parser->error)
                          : aiv_node_stack_pop_list(&parser->stack, first, arena, at);
        }
        const aiv_node *child = aiv_parser_node(parser, arena);
        if (child == NULL) {
            break;
        }
        aiv_node_stack_push(&parser->stack, child);
    }
    return NULL;
}

static const aiv_node *parse_alias(aiv_parser *parser) {
    const anchor wanted = {.name = (const char *)parser->event.data.alias.anchor};
    anchor *const *found = tfind(&wanted, &parser->anchors, compare_anchors);
    if (found == NULL) {
        aiv_error_set(parser->error, aiv_parser_position(parser),
                      "the alias *%s has no anchor that ends before it", wanted.name);
        return NULL;
    }
    return within_limits(parser, (*found)->values, (*found)->height) ? (*found)->node : NULL;
}

static const aiv_node *parse_value(aiv_parser *parser, aiv_arena *arena) {
    return parser->event.type == YAML_SCALAR_EVENT ? parse_scalar(parser, arena)
                                                   : parse_collection(parser, arena);
}

static const aiv_node *parse_anchored(aiv_parser *parser, const char *name) {
    anchor *entry = AIV_NEW(parser->lasting, anchor, 1);
    entry->name = aiv_arena_copy(parser->lasting, name, strlen(name));
    const int64_t values_before = parser->values;
    const int32_t deepest_before = parser->deepest;
    parser->deepest = parser->depth;

    entry->node = parse_value(parser, parser->lasting);
    entry->values = parser->values - values_before;
    entry->height = parser->deepest - parser->depth;
    parser->deepest = parser->deepest > deepest_before ? parser->deepest : deepest_before;
    /* An anchor may be defined again, and the latest counts. */
    *(anchor **)aiv_allocated(tsearch(entry, &parser->anchors, compare_anchors)) = entry;
    return entry->node;
}

static const char *anchor_of(const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return (const char *)event->data.scalar.anchor;
    case YAML_SEQUENCE_START_EVENT:
        return (const char *)event->data.sequence_start.anchor;
    default:
        return (const char *)event->data.mapping_start.anchor;
    }
}

const aiv_node *aiv_parser_node(aiv_parser *parser, aiv_arena *arena) {
    if (parser->event.type == YAML_ALIAS_EVENT) {
        return parse_alias(parser);
    }
    const char *name = anchor_of(&parser->event);
    return name != NULL ? parse_anchored(parser, name) : parse_value(parser, arena);
}
