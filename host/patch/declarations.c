#include "host/patch/declarations.h"

#include "host/toolchain/scan.h"

#include <string.h>

enum { LONGEST_TYPE = 12 };

token_list declarations_tokens(aiv_arena *arena, aiv_text source) {
    return tokens_of(arena, scan_source(arena, source.bytes, source.size).code, source.size);
}

/* The last token of the type, if the name at `index` is declared there; else NO_TOKEN. */
static size_t type_before(const token_list *tokens, size_t index) {
    while (token_is(tokens, index - 1, ",") && token_is_name(tokens, index - 2)) {
        index -= 2;
    }
    do {
        index--;
    } while (token_is(tokens, index, "&"));
    const bool is_template = token_is(tokens, index, ">") && !token_is(tokens, index - 1, "-");
    return is_template || token_is_name(tokens, index) ? index : NO_TOKEN;
}

/* Of the type that ends at `last`, if it is a tensor whose elements have a one-word type. */
static const char *elements_of(aiv_arena *arena, const token_list *tokens, size_t last) {
    for (size_t i = last - 1; token_is(tokens, last, ">") && last - i < LONGEST_TYPE; i--) {
        if (token_is(tokens, i, "<") || token_is(tokens, i, ">")) {
            const bool is_tensor =
                token_is(tokens, i - 1, "LocalTensor") || token_is(tokens, i - 1, "RegTensor");
            const bool is_word = i + 2 == last || token_is(tokens, i + 2, ",");
            return is_tensor && is_word ? tokens_text(arena, tokens, i + 1, i + 2) : NULL;
        }
    }
    return NULL;
}

const char *declarations_element_type(aiv_arena *arena, const token_list *tokens,
                                      const char *name) {
    const char *found = "";
    for (size_t i = 0; i < tokens->count; i++) {
        const size_t last = token_is(tokens, i, name) ? type_before(tokens, i) : NO_TOKEN;
        if (last == NO_TOKEN) {
            continue;
        }
        const char *type = elements_of(arena, tokens, last);
        if (type == NULL || (found[0] != '\0' && strcmp(found, type) != 0)) {
            return NULL;
        }
        found = type;
    }
    return found;
}

/* The brace that opens the block around a token; NO_TOKEN at the top level. */
static size_t block_around(const token_list *tokens, size_t index) {
    for (size_t depth = 0; index-- > 0;) {
        depth += token_is(tokens, index, "}") ? 1 : 0;
        if (token_is(tokens, index, "{") && depth-- == 0) {
            return index;
        }
    }
    return NO_TOKEN;
}

static bool is_unused(const token_list *tokens, size_t index, const char *name, bool is_main_file) {
    const size_t open = block_around(tokens, index);
    const bool is_local = open != NO_TOKEN &&
                          (token_is(tokens, open - 1, ")") || token_is(tokens, open - 1, "else") ||
                           token_is(tokens, open - 1, "__VEC_SCOPE__"));
    /* By the text, since the tokens leave out macros. */
    const char *own = tokens->items[index].text;
    const char *next = scan_find_word(tokens->text, own + 1, name);
    if (!is_local) {
        return is_main_file && next == NULL &&
               scan_find_word(tokens->text, tokens->text, name) == own;
    }
    const size_t close = token_partner(tokens, open);
    return close != NO_TOKEN && (next == NULL || next > tokens->items[close].text);
}

/* The whole lines of `static constexpr Type name = {...};`, if nothing else stands on them. */
static bool lines_of_constant(aiv_text source, const token_list *tokens, size_t name, size_t *start,
                              size_t *end) {
    size_t first = name - 1;
    while (tokens_spell(tokens, first - 2, "::")) {
        first -= 3;
    }
    first--;
    const size_t close =
        token_is(tokens, name + 2, "{") ? token_partner(tokens, name + 2) : NO_TOKEN;
    const size_t last = close + 1;
    if (!token_is(tokens, first, "constexpr") || close == NO_TOKEN ||
        !token_is(tokens, last, ";")) {
        return false;
    }
    first -= token_is(tokens, first - 1, "static") ? 1 : 0;
    *start = (size_t)(scan_line_start(source.bytes, source.bytes + token_start(tokens, first)) -
                      source.bytes);
    *end = token_end(tokens, last) + strspn(source.bytes + token_end(tokens, last), " \t\r") + 1;
    return *start + strspn(source.bytes + *start, " \t") == token_start(tokens, first) &&
           source.bytes[*end - 1] == '\n';
}

aiv_text declarations_drop_unused(aiv_arena *arena, aiv_text source, const char *name,
                                  bool is_main_file) {
    const token_list tokens = declarations_tokens(arena, source);
    text_buffer kept = {0};
    size_t done = 0;
    for (size_t i = 0, start = 0, end = 0; i < tokens.count; i++) {
        if (token_is(&tokens, i, name) && token_is(&tokens, i + 1, "=") &&
            lines_of_constant(source, &tokens, i, &start, &end) && start >= done &&
            is_unused(&tokens, i, name, is_main_file)) {
            text_add_bytes(arena, &kept, source.bytes + done, start - done);
            done = end;
        }
    }
    text_add_bytes(arena, &kept, source.bytes + done, source.size - done);
    return (aiv_text){source.name, text_of(kept), kept.count};
}
