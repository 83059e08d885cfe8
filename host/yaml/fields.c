#include "host/yaml/fields.h"

#include "host/yaml/scalar.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { WANTED_BYTES = 96 };

void aiv_error_wanted(aiv_error *error, const aiv_node *node, const char *what,
                      const char *wanted) {
    aiv_error_set(error, node->at, "%s must be %s, not ", what, wanted);
    if (node->kind == AIV_NODE_LIST) {
        aiv_error_append(error, "a list of %zu", node->count);
    } else if (node->kind == AIV_NODE_MAP) {
        aiv_error_append(error, "a mapping");
    } else if (node->text[0] == '\0') {
        aiv_error_append(error, "empty");
    } else {
        aiv_error_append(error, "'%s'", node->text);
    }
}

bool aiv_read_text(const aiv_node *node, const char *what, const char **value, aiv_error *error) {
    if (node == NULL) {
        return true;
    }
    if (node->text[0] == '\0') {
        return aiv_fail_wanted(error, node, what, "text");
    }
    *value = node->text;
    return true;
}

bool aiv_read_bool(const aiv_node *node, const char *what, bool *value, aiv_error *error) {
    if (node == NULL || aiv_parse_bool(node->text, value)) {
        return true;
    }
    aiv_wide number = 0;
    if (!aiv_parse_integer(node->text, &number) || number < 0 || number > 1) {
        return aiv_fail_wanted(error, node, what, "true or false");
    }
    *value = number == 1;
    return true;
}

bool aiv_read_number(const aiv_node *node, const char *what, double *value, aiv_error *error) {
    return node == NULL || aiv_parse_number(node->text, value) ||
           aiv_fail_wanted(error, node, what, "a number");
}

bool aiv_read_exact(const aiv_node *node, const char *what, long double *value, aiv_error *error) {
    bool flag = false;
    if (node != NULL && aiv_parse_bool(node->text, &flag)) {
        *value = flag;
        return true;
    }
    return node == NULL || aiv_parse_exact(node->text, value) ||
           aiv_fail_wanted(error, node, what, "a number");
}

bool aiv_read_bounded(const aiv_node *node, const char *what, double least, double greatest,
                      double *value, aiv_error *error) {
    if (node == NULL ||
        (aiv_parse_number(node->text, value) && *value >= least && *value <= greatest)) {
        return true;
    }
    char wanted[WANTED_BYTES];
    (void)snprintf(wanted, sizeof wanted, "a number from %g to %g", least, greatest);
    return aiv_fail_wanted(error, node, what, wanted);
}

bool aiv_read_integer(const aiv_node *node, const char *what, int64_t least, int64_t greatest,
                      int64_t *value, aiv_error *error) {
    if (node == NULL) {
        return true;
    }
    aiv_wide number = 0;
    if (aiv_parse_integer(node->text, &number) && number >= least && number <= greatest) {
        *value = (int64_t)number;
        return true;
    }
    char wanted[WANTED_BYTES] = "a whole number";
    if (greatest < INT64_MAX || number > greatest) {
        (void)snprintf(wanted, sizeof wanted, "a whole number from %" PRId64 " to %" PRId64, least,
                       greatest);
    } else if (least > INT64_MIN) {
        (void)snprintf(wanted, sizeof wanted, "a whole number of at least %" PRId64, least);
    }
    return aiv_fail_wanted(error, node, what, wanted);
}

bool aiv_check_map(const aiv_node *node, const char *what, aiv_error *error) {
    return node == NULL || node->kind == AIV_NODE_MAP ||
           aiv_fail_wanted(error, node, what, "a mapping of `key: value`");
}

bool aiv_check_keys(const aiv_node *node, const char *what, aiv_names keys, aiv_error *error) {
    if (!aiv_check_map(node, what, error)) {
        return false;
    }
    for (size_t i = 0; node != NULL && i < node->count; ++i) {
        const aiv_node *key = node->keys[i];
        if (aiv_names_find(keys, key->text) >= 0) {
            continue;
        }
        if (strchr(key->text, ':') != NULL) {
            return aiv_fail(error, key->at, "unknown key '%s'; put a space after the colon",
                            key->text);
        }
        const int parent = (int)strcspn(key->text, ".");
        if (parent > 0 && key->text[parent] == '.' &&
            isalpha((unsigned char)key->text[parent + 1])) {
            return aiv_fail(error, key->at,
                            "unknown key '%s'; only `matrix` and --set take dotted keys, so write "
                            "`%.*s: {%s: ...}`",
                            key->text, parent, key->text, key->text + parent + 1);
        }
        return aiv_fail_unknown(error, key->at, "key", key->text, keys);
    }
    return true;
}

bool aiv_check_no_repeats(const aiv_node *node, aiv_error *error) {
    return node == NULL || node->repeated == NULL ||
           aiv_fail(error, node->repeated->at, "repeated key '%s'; keep one of the duplicates",
                    node->repeated->text);
}

size_t aiv_item_count(const aiv_node *node) {
    if (node == NULL) {
        return 0;
    }
    return node->kind == AIV_NODE_LIST ? node->count : 1;
}

const aiv_node *aiv_item_at(const aiv_node *node, size_t index) {
    return node->kind == AIV_NODE_LIST ? node->items[index] : node;
}
