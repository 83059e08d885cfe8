#include "host/toolchain/launches.h"

#include "host/toolchain/tokens.h"

#include <stdlib.h>
#include <string.h>

enum { SIMT_ARGUMENTS = 4 };

typedef struct kernel_facts {
    int32_t cores_per_block;
} kernel_facts;

typedef struct rewriter {
    aiv_arena *arena;
    token_list tokens;
    bool is_simt;
    const char **before; /* for each token, text to put before it; or NULL */
    bool *is_dropped;
    word_map kernels;     /* by name */
    kernel_facts *latest; /* the kernel that was last declared */
} rewriter;

static void insert(rewriter *r, size_t index, const char *text) {
    r->before[index] = r->before[index] != NULL
                           ? aiv_arena_printf(r->arena, "%s%s", r->before[index], text)
                           : text;
}

static void drop(rewriter *r, size_t first, size_t last) {
    for (size_t i = first; i <= last; i++) {
        r->is_dropped[i] = true;
    }
}

/* ---- Kernels ---- */

static bool is_attribute(const token_list *tokens, size_t index) {
    return token_is(tokens, index, "__attribute__") || token_is(tokens, index, "alignas") ||
           (tokens->items[index].length > strlen("__aivsim_") &&
            memcmp(tokens->items[index].text, "__aivsim_", strlen("__aivsim_")) == 0);
}

/* The facts of the function whose declaration has a mark at `index`. */
static kernel_facts *declared_kernel(rewriter *r, size_t index) {
    const token_list *tokens = &r->tokens;
    while (token_is_name(tokens, index) &&
           (is_attribute(tokens, index) || token_is_name(tokens, index + 1))) {
        const size_t last =
            token_is(tokens, index + 1, "(") ? token_partner(tokens, index + 1) : index;
        index = last == NO_TOKEN ? last : last + 1;
    }
    const char *name = index < tokens->count ? tokens_text(r->arena, tokens, index, index + 1) : "";
    kernel_facts *facts = map_get(&r->kernels, name);
    if (facts == NULL) {
        facts = AIV_NEW(r->arena, kernel_facts, 1);
        facts->cores_per_block = 1;
        map_put(r->arena, &r->kernels, name, facts);
    }
    return facts;
}

/* Returns the index of the mark's last token. */
static size_t read_mark(rewriter *r, size_t index) {
    const token_list *tokens = &r->tokens;
    if (token_is(tokens, index, "__aivsim_kernel__")) {
        r->latest = declared_kernel(r, index);
        drop(r, index, index);
        return index;
    }
    const bool has_cores = token_is(tokens, index, "__aivsim_cores__");
    const size_t last = (has_cores || token_is(tokens, index, "__aivsim_type__")) &&
                                token_is(tokens, index + 1, "(")
                            ? token_partner(tokens, index + 1)
                            : NO_TOKEN;
    if (last == NO_TOKEN) {
        return index;
    }
    const char *value = tokens_text(r->arena, tokens, last - 1, last);
    if (has_cores) {
        declared_kernel(r, index)->cores_per_block = value[0] == '2' ? 2 : value[0] != '0';
    } else if (r->latest != NULL) {
        r->latest->cores_per_block = launches_cores_of_type(value);
    }
    drop(r, index, last);
    return last;
}

int32_t launches_cores_of_type(const char *type) {
    return strstr(type, "MIX_AIC_1_2") ? 2
                                       : !strstr(type, "AIC_ONLY") && !strstr(type, "MIX_AIC_1_0");
}

/* ---- Launches ---- */

/* The < that opens the template arguments which end at `index`. */
static size_t opening_angle(const token_list *tokens, size_t index) {
    for (size_t depth = 0; index < tokens->count && !token_is(tokens, index, ";"); index--) {
        if (token_is(tokens, index, ")") || token_is(tokens, index, "]")) {
            index = token_partner(tokens, index);
        }
        depth += token_is(tokens, index, ">") ? 1 : 0;
        if (token_is(tokens, index, "<") && --depth == 0) {
            return index;
        }
    }
    return NO_TOKEN;
}

static bool is_scope_name(const token_list *tokens, size_t index) {
    return token_is_name(tokens, index) && !token_is(tokens, index, "else") &&
           !token_is(tokens, index, "do") && !token_is(tokens, index, "return");
}

/* The first token of the expression that ends at `last`, such as `ops::add<half>` or `table[i]`.
 * `name` gets its last name. NO_TOKEN if it is no such thing. */
static size_t kernel_start(const token_list *tokens, size_t last, size_t *name) {
    for (size_t at = last; at < tokens->count;) {
        while (token_is(tokens, at, "]")) {
            at = token_partner(tokens, at) - 1;
        }
        if (token_is(tokens, at, ")")) {
            return token_partner(tokens, at);
        }
        at = token_is(tokens, at, ">") ? opening_angle(tokens, at) - 1 : at;
        if (!is_scope_name(tokens, at)) {
            break;
        }
        *name = *name == NO_TOKEN ? at : *name;
        at -= token_is(tokens, at - 1, "template") ? 1 : 0;
        const bool is_scoped = tokens_spell(tokens, at - 2, "::");
        if (is_scoped && !is_scope_name(tokens, at - 3) && !token_is(tokens, at - 3, ">")) {
            return at - 2;
        }
        if (!is_scoped && !tokens_spell(tokens, at - 2, "->") && !token_is(tokens, at - 1, ".")) {
            return at;
        }
        at -= token_is(tokens, at - 1, ".") ? 2 : 3;
    }
    return NO_TOKEN;
}

/* The >>> that ends the settings from `index` on. */
static size_t settings_end(const token_list *tokens, size_t index, size_t *count) {
    size_t angles = 0;
    for (*count = 1; index < tokens->count && !token_is(tokens, index, ";"); index++) {
        if (tokens_spell(tokens, index, ">>>(")) {
            return index;
        }
        const char c = tokens->items[index].text[0];
        if ((c == '(' || c == '[' || c == '{') &&
            (index = token_partner(tokens, index)) == NO_TOKEN) {
            break;
        }
        /* A < that touches a name is taken to open template arguments. */
        const token *own = &tokens->items[index];
        angles += c == '<' && token_is_name(tokens, index - 1) &&
                          own[-1].text + own[-1].length == own->text && own->text[1] != '<'
                      ? 1
                      : 0;
        angles -= c == '>' && angles > 0 ? 1 : 0;
        *count += c == ',' && angles == 0 ? 1 : 0;
    }
    return NO_TOKEN;
}

static const char *as_literal(aiv_arena *arena, const char *text) {
    text_buffer literal = {0};
    for (; *text != '\0'; text++) {
        text_add(arena, &literal, strchr("\"\\", *text) != NULL ? "\\%c" : "%c", *text);
    }
    return text_of(literal);
}

/* `*index` is the <<<, and becomes the last token of the >>>. */
static bool rewrite_launch(rewriter *r, size_t *index, size_t floor, aiv_error *error) {
    const token_list *tokens = &r->tokens;
    const size_t open = *index;
    size_t name = NO_TOKEN;
    size_t count = 0;
    const size_t first = kernel_start(tokens, open - 1, &name);
    const size_t close = settings_end(tokens, open + 3, &count);
    const char *kernel = first != NO_TOKEN ? tokens_text(r->arena, tokens, first, open) : NULL;
    if (kernel == NULL || first < floor || strchr(kernel, '\n') != NULL || close == NO_TOKEN) {
        return aiv_fail(error, token_location(r->arena, tokens, open),
                        "a launch must have the form kernel<<<blocks, ub, stream>>>(arguments)");
    }
    const kernel_facts *facts =
        name != NO_TOKEN ? map_get(&r->kernels, tokens_text(r->arena, tokens, name, name + 1))
                         : NULL;
    insert(r, first,
           aiv_arena_printf(r->arena,
                            " ::aivsim::program::launcher({\"%s\", %d, __builtin_FILE(), "
                            "__builtin_LINE()}, [&](auto aivsim_find) -> decltype(aivsim_find(%s)) "
                            "{ return {}; }, [&](const auto &...aivsim_arguments) { ",
                            as_literal(r->arena, kernel),
                            facts != NULL ? facts->cores_per_block : 1, kernel));
    insert(r, open,
           r->is_simt || count == SIMT_ARGUMENTS ? "(aivsim_arguments...); }).threads("
                                                 : "(aivsim_arguments...); }).blocks(");
    insert(r, close, ")");
    drop(r, open, open + 2);
    drop(r, close, close + 2);
    *index = close + 2;
    return true;
}

static void write_out(const rewriter *r, aiv_text source, text_buffer *rewritten) {
    const char *done = source.bytes;
    for (size_t i = 0; i < r->tokens.count; i++) {
        const token *each = &r->tokens.items[i];
        if (r->before[i] != NULL || r->is_dropped[i]) {
            text_add_bytes(r->arena, rewritten, done, (size_t)(each->text - done));
            text_add(r->arena, rewritten, "%s", r->before[i] != NULL ? r->before[i] : "");
            done = each->text;
        }
        /* Only a raw string has line ends, and those stay. */
        for (; r->is_dropped[i] && done < each->text + each->length; done++) {
            text_add(r->arena, rewritten, *done == '\n' ? "\n" : " ");
        }
    }
    text_add_bytes(r->arena, rewritten, done, (size_t)(source.bytes + source.size - done));
}

bool launches_rewrite(aiv_arena *arena, aiv_text source, bool is_simt, text_buffer *rewritten,
                      aiv_error *error) {
    rewriter r = {
        .arena = arena, .tokens = tokens_of(arena, source.bytes, source.size), .is_simt = is_simt};
    r.before = AIV_NEW(arena, const char *, r.tokens.count + 1);
    r.is_dropped = AIV_NEW(arena, bool, r.tokens.count + 1);
    for (size_t i = 0; i < r.tokens.count; i++) {
        i = read_mark(&r, i);
    }
    for (size_t i = 0, floor = 0; i < r.tokens.count; i++) {
        if (tokens_spell(&r.tokens, i, "<<<") && !token_is(&r.tokens, i - 1, "operator")) {
            if (!rewrite_launch(&r, &i, floor, error)) {
                return false;
            }
            floor = i + 1;
        }
    }
    write_out(&r, source, rewritten);
    return true;
}
