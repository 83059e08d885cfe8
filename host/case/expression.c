#include "host/case/expression.h"

#include "host/yaml/fields.h"
#include "host/yaml/scalar.h"

#include <ctype.h>
#include <string.h>

enum { DEEPEST = 16, LONGEST_NAME_SHOWN = 40 };

typedef struct reader {
    const aiv_node *node;
    const char *at;
    aiv_named_sizes sizes;
    int depth;
    aiv_error *error;
} reader;

size_t aiv_name_length(const char *text) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    return isdigit((unsigned char)text[0]) ? 0 : strspn(text, letters);
}

static bool is_word(const char *text, size_t length, const char *word) {
    return strlen(word) == length && strncmp(text, word, length) == 0;
}

static const int64_t *find_size(const char *text, size_t length, aiv_named_sizes sizes) {
    for (size_t i = 0; i < sizes.count; ++i) {
        if (is_word(text, length, sizes.names[i])) {
            return &sizes.values[i];
        }
    }
    return NULL;
}

bool aiv_mentions_size(const char *text, aiv_named_sizes sizes) {
    while (*text != '\0') {
        const size_t length = aiv_name_length(text);
        if (length > 0 && find_size(text, length, sizes) != NULL) {
            return true;
        }
        text += length > 0 ? length : 1;
    }
    return false;
}

static bool refuse(const reader *r, const char *cause) {
    return aiv_fail(r->error, r->node->at, "the size '%s' %s", r->node->text, cause);
}

static bool take(reader *r, char sign) {
    r->at += strspn(r->at, " ");
    const bool found = *r->at == sign;
    r->at += found;
    return found;
}

static bool need(reader *r, char sign) {
    return take(r, sign) ||
           aiv_fail(r->error, r->node->at, "the size '%s' lacks a '%c'", r->node->text, sign);
}

static bool keep(const reader *r, aiv_wide exact, int64_t *value) {
    *value = (int64_t)exact;
    return exact == *value || refuse(r, "does not fit 64 bits");
}

/* Division rounds down, as in Python. */
static bool combine(const reader *r, char sign, aiv_wide a, aiv_wide b, int64_t *value) {
    if (sign != '/' && sign != '%') {
        return keep(r, sign == '*' ? a * b : (sign == '+' ? a + b : a - b), value);
    }
    if (b == 0) {
        return refuse(r, "divides by 0");
    }
    const aiv_wide quotient = a / b - (a % b != 0 && (a < 0) != (b < 0));
    return keep(r, sign == '/' ? quotient : a - quotient * b, value);
}

static bool read_sum(reader *r, int64_t *value);

static bool read_call(reader *r, const char *name, size_t length, int64_t *value) {
    const bool is_min = is_word(name, length, "min");
    const bool is_ceiling = is_word(name, length, "ceil_div");
    int64_t a = 0;
    int64_t b = 0;
    if (!is_min && !is_ceiling && !is_word(name, length, "max")) {
        return refuse(r, "calls an unknown function; there are min, max and ceil_div");
    }
    if (!read_sum(r, &a) || !need(r, ',') || !read_sum(r, &b) || !need(r, ')')) {
        return false;
    }
    *value = (a < b) == is_min ? a : b;
    return !is_ceiling ||
           (combine(r, '/', -(aiv_wide)a, b, value) && keep(r, -(aiv_wide)*value, value));
}

static bool read_name(reader *r, int64_t *value) {
    const char *name = r->at;
    const size_t length = aiv_name_length(name);
    if (length == 0) {
        return refuse(r, "lacks a number or a name; a size is written like C * 2 + 1");
    }
    r->at += length;
    if (take(r, '(')) {
        return read_call(r, name, length, value);
    }
    const int64_t *found = find_size(name, length, r->sizes);
    *value = found != NULL ? *found : 0;
    return found != NULL ||
           aiv_fail(r->error, r->node->at,
                    "unknown size '%.*s'; give it under `sweep.dims`, before any size that uses it",
                    (int)(length < LONGEST_NAME_SHOWN ? length : LONGEST_NAME_SHOWN), name);
}

static bool read_digits(reader *r, int64_t *value) {
    for (*value = 0; isdigit((unsigned char)*r->at); ++r->at) {
        if (!keep(r, (aiv_wide)*value * 10 + (*r->at - '0'), value)) {
            return false;
        }
    }
    return true;
}

static bool read_factor(reader *r, int64_t *value) {
    if (++r->depth > DEEPEST) {
        return refuse(r, "passes the limit of 16 levels");
    }
    bool read = false;
    if (take(r, '-')) {
        read = read_factor(r, value) && keep(r, -(aiv_wide)*value, value);
    } else if (take(r, '(')) {
        read = read_sum(r, value) && need(r, ')');
    } else {
        read = isdigit((unsigned char)*r->at) ? read_digits(r, value) : read_name(r, value);
    }
    --r->depth;
    return read;
}

/* Operands with any of `signs` between them, from left to right. */
static bool read_chain(reader *r, const char *signs, bool (*read_operand)(reader *, int64_t *),
                       int64_t *value) {
    bool read = read_operand(r, value);
    while (read) {
        r->at += strspn(r->at, " ");
        const char sign = *r->at;
        if (sign == '\0' || strchr(signs, sign) == NULL) {
            break;
        }
        ++r->at;
        int64_t operand = 0;
        read = read_operand(r, &operand) && combine(r, sign, *value, operand, value);
    }
    return read;
}

static bool read_product(reader *r, int64_t *value) {
    return read_chain(r, "*/%", read_factor, value);
}

static bool read_sum(reader *r, int64_t *value) {
    return read_chain(r, "+-", read_product, value);
}

bool aiv_evaluate(const aiv_node *node, aiv_named_sizes sizes, int64_t *value, aiv_error *error) {
    reader r = {node, node->text, sizes, 0, error};
    aiv_wide plain = 0;
    if (node->kind != AIV_NODE_SCALAR) {
        return aiv_fail_wanted(error, node, "a size", "a whole number, or an expression");
    }
    if (aiv_parse_integer(node->text, &plain)) {
        return keep(&r, plain, value);
    }
    return read_sum(&r, value) &&
           (*r.at == '\0' || refuse(&r, "is not whole numbers and names with + - * / % between"));
}
