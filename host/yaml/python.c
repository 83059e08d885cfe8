#include "host/yaml/python.h"

#include "host/yaml/stack.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r\n"

typedef struct python_reader {
    aiv_arena *arena;
    const char *start, *next;
    aiv_location at;
    const char *what;
    aiv_error *error;
    aiv_node_stack stack;
} python_reader;

static const aiv_node *parse_value(python_reader *reader, int32_t depth);

static const aiv_node *fail(const python_reader *reader, const char *wanted) {
    aiv_error_set(reader->error, reader->at, "cannot read %s: expected %s at its character %td",
                  reader->what, wanted, reader->next - reader->start + 1);
    return NULL;
}

static char peek(python_reader *reader) {
    reader->next += strspn(reader->next, SPACES);
    return *reader->next;
}

static bool accept(python_reader *reader, char wanted) {
    const bool found = peek(reader) == wanted;
    reader->next += found;
    return found;
}

/* Strings that stand side by side are one. */
static const aiv_node *parse_string(python_reader *reader) {
    char text[AIV_MAX_LITERAL_BYTES];
    size_t length = 0;
    while (peek(reader) == '\'' || peek(reader) == '"') {
        const char quote = *reader->next++;
        while (*reader->next != quote) {
            if (*reader->next == '\0' || length == sizeof text) {
                return fail(reader, "a closing quote");
            }
            if (reader->next[0] == '\\' && (reader->next[1] == quote || reader->next[1] == '\\')) {
                ++reader->next;
            }
            text[length++] = *reader->next++;
        }
        ++reader->next;
    }
    aiv_node *node =
        aiv_node_scalar(reader->arena, reader->at, aiv_arena_copy(reader->arena, text, length));
    node->quoted = true;
    return node;
}

/* float("-inf") is the bare word. */
static const aiv_node *parse_float(python_reader *reader, int32_t depth) {
    const aiv_node *arguments = parse_value(reader, depth);
    if (arguments == NULL) {
        return NULL;
    }
    return arguments->count == 1 && arguments->items[0]->kind == AIV_NODE_SCALAR
               ? aiv_node_scalar(reader->arena, reader->at, arguments->items[0]->text)
               : fail(reader, "one number in float()");
}

static const aiv_node *parse_word(python_reader *reader, int32_t depth) {
    const char *word = reader->next;
    size_t length = strcspn(word, SPACES ",:()[]{}'\"");
    if (length == 0 || length > AIV_MAX_LITERAL_BYTES) {
        return fail(reader, "a value");
    }
    reader->next += length;
    /* Python 2 wrote long integers as 3L. */
    length -= isdigit((unsigned char)word[0]) && word[length - 1] == 'L';
    const char *text = aiv_arena_copy(reader->arena, word, length);
    const bool is_negated = text[0] == '-';
    if (strcmp(text + is_negated, "float") == 0 && peek(reader) == '(') {
        const aiv_node *number = parse_float(reader, depth);
        if (number == NULL || !is_negated) {
            return number;
        }
        text = number->text[0] == '-' ? number->text + 1
                                      : aiv_arena_printf(reader->arena, "-%s", number->text);
    }
    return aiv_node_scalar(reader->arena, reader->at, strcmp(text, "None") == 0 ? "null" : text);
}

static bool push_value(python_reader *reader, int32_t depth) {
    const aiv_node *node = parse_value(reader, depth);
    if (node != NULL) {
        aiv_node_stack_push(&reader->stack, node);
    }
    return node != NULL;
}

static const aiv_node *parse_items(python_reader *reader, char closer, int32_t depth) {
    const size_t first = reader->stack.count;
    if (depth > AIV_MAX_LITERAL_DEPTH) {
        aiv_error_set(reader->error, reader->at, "the nesting of %s passes the limit of %d levels",
                      reader->what, AIV_MAX_LITERAL_DEPTH);
        return NULL;
    }
    ++reader->next;
    while (!accept(reader, closer)) {
        if (!push_value(reader, depth)) {
            return NULL;
        }
        if (closer == '}' && !accept(reader, ':')) {
            return fail(reader, "a colon");
        }
        if (closer == '}' && !push_value(reader, depth)) {
            return NULL;
        }
        if (!accept(reader, ',') && peek(reader) != closer) {
            return fail(reader, "a comma or a closing bracket");
        }
    }
    return closer == '}'
               ? aiv_node_stack_pop_map(&reader->stack, first, reader->arena, reader->at,
                                        reader->error)
               : aiv_node_stack_pop_list(&reader->stack, first, reader->arena, reader->at);
}

static const aiv_node *parse_value(python_reader *reader, int32_t depth) {
    switch (peek(reader)) {
    case '(':
        return parse_items(reader, ')', depth + 1);
    case '[':
        return parse_items(reader, ']', depth + 1);
    case '{':
        return parse_items(reader, '}', depth + 1);
    case '\'':
    case '"':
        return parse_string(reader);
    default:
        return parse_word(reader, depth);
    }
}

/* Values with commas between them are a tuple, even without brackets. */
static const aiv_node *parse_all(python_reader *reader) {
    bool is_tuple = false;
    do {
        if (!push_value(reader, 0)) {
            return NULL;
        }
        if (accept(reader, ',')) {
            is_tuple = true;
        } else if (peek(reader) != '\0') {
            return fail(reader, "the end");
        }
    } while (peek(reader) != '\0');
    return is_tuple ? aiv_node_stack_pop_list(&reader->stack, 0, reader->arena, reader->at)
                    : reader->stack.nodes[0];
}

const aiv_node *aiv_python_parse(aiv_arena *arena, const char *text, aiv_location at,
                                 const char *what, aiv_error *error) {
    python_reader reader = {arena, text, text, at, what, error, {0}};
    const aiv_node *node = parse_all(&reader);
    free(reader.stack.nodes);
    return node;
}
