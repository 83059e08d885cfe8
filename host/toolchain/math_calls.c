#include "host/toolchain/math_calls.h"

#include <string.h>

enum { LONGEST_TEMPLATE_ARGUMENTS = 200 };

static const struct {
    const char *name;
    aiv_math math;
} names[] = {{"Div", AIV_MATH_DIV},     {"Sqrt", AIV_MATH_SQRT},
             {"Rsqrt", AIV_MATH_RSQRT}, {"Reciprocal", AIV_MATH_RECIPROCAL},
             {"Exp", AIV_MATH_EXP},     {"Ln", AIV_MATH_LN},
             {"Log", AIV_MATH_LN},      {"Log2", AIV_MATH_LN},
             {"Log10", AIV_MATH_LN}};

static bool is_one_of(const token_list *tokens, size_t index, const char *characters) {
    return index < tokens->count && tokens->items[index].text[0] != '\0' &&
           strchr(characters, tokens->items[index].text[0]) != NULL;
}

/* The `>` that closes the `<` at `open`; NO_TOKEN if that seems to be a comparison. */
static size_t closing_angle(const token_list *tokens, size_t open) {
    size_t depth = 0;
    for (size_t i = open; i < tokens->count && i - open < LONGEST_TEMPLATE_ARGUMENTS; i++) {
        if (is_one_of(tokens, i, "([{")) {
            i = token_partner(tokens, i);
        } else if (is_one_of(tokens, i, ";)]}")) {
            return NO_TOKEN;
        }
        depth += token_is(tokens, i, "<") ? 1 : 0;
        if (i == NO_TOKEN || (token_is(tokens, i, ">") && --depth == 0)) {
            return i;
        }
    }
    return NO_TOKEN;
}

/* The last token of the brackets that open here, or else this one. */
static size_t end_of_group(const token_list *tokens, size_t index, bool is_in_template) {
    size_t last = is_one_of(tokens, index, "([{") ? token_partner(tokens, index) : NO_TOKEN;
    if (token_is(tokens, index, "<") && token_is_name(tokens, index - 1)) {
        last = closing_angle(tokens, index);
        const bool is_template =
            last != NO_TOKEN && (is_in_template || is_one_of(tokens, last + 1, "(:{"));
        last = is_template ? last : NO_TOKEN;
    }
    return last != NO_TOKEN ? last : index;
}

static math_call_list split(const token_list *tokens, size_t open, size_t close) {
    math_call_list list = {0};
    const bool is_in_template = token_is(tokens, open, "<");
    for (size_t first = open + 1, i = first; first < close && i <= close; i++) {
        if (i < close && !token_is(tokens, i, ",")) {
            i = end_of_group(tokens, i, is_in_template);
            continue;
        }
        if (list.count < MATH_CALL_PARTS) {
            list.parts[list.count] = (token_range){first, i};
        }
        list.count++;
        first = i + 1;
    }
    return list;
}

/* A name, but no keyword that may come before a call. */
static bool is_identifier(const token_list *tokens, size_t index) {
    return token_is_name(tokens, index) && !token_is(tokens, index, "else") &&
           !token_is(tokens, index, "do") && !token_is(tokens, index, "return");
}

static size_t start_of_name(const token_list *tokens, size_t name) {
    while (token_is_name(tokens, name) && tokens_spell(tokens, name - 2, "::")) {
        name -= is_identifier(tokens, name - 3) ? 3 : 2;
    }
    return name;
}

bool math_call_at(const token_list *tokens, size_t name, math_call *call) {
    size_t kind = 0;
    while (kind < sizeof names / sizeof *names && !token_is(tokens, name, names[kind].name)) {
        kind++;
    }
    if (kind == sizeof names / sizeof *names) {
        return false;
    }
    const size_t first = start_of_name(tokens, name);
    const size_t last = token_is(tokens, name + 1, "<") ? closing_angle(tokens, name + 1) : name;
    if (last == NO_TOKEN || !token_is(tokens, last + 1, "(") || is_identifier(tokens, first - 1) ||
        is_one_of(tokens, first - 1, ".>")) {
        return false;
    }
    *call = (math_call){.math = names[kind].math,
                        .first = first,
                        .name = name,
                        .open = last + 1,
                        .close = token_partner(tokens, last + 1)};
    if (call->close == NO_TOKEN) {
        return false;
    }
    call->template_arguments = split(tokens, name + 1, last);
    call->arguments = split(tokens, call->open, call->close);
    return true;
}
