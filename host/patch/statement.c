/* Each call gets a constant of its own, so the calls that shared its old config keep their mode. */
#include "host/patch/statement.h"

#include "host/patch/declarations.h"
#include "host/toolchain/scan.h"
#include "vector_isa/numerics/names.h"

#include <string.h>

#define TEXT(w, ...) aiv_arena_printf((w)->source->arena, __VA_ARGS__)

typedef struct writer {
    statement_source *source;
    const math_call *call;
    const mode_change *change;
    statement made;
    const char *instruction; /* "Div" */
    const char *constant;    /* the new config's name */
    const char *type;        /* of the elements */
    const char *condition; /* on that type, under which the mode applies; NULL if it always does */
} writer;

/* NULL if the range is empty. */
static const char *text_in(const writer *w, token_range range) {
    return range.first < range.end
               ? tokens_text(w->source->arena, &w->source->tokens, range.first, range.end)
               : NULL;
}

static const char *template_argument(const writer *w, size_t index) {
    return text_in(w, w->call->template_arguments.parts[index]);
}

/* An expression to which `.member` can be added. */
static const char *as_operand(const writer *w, const char *text) {
    return strpbrk(text, "?*") != NULL || text[0] == '(' ? TEXT(w, "(%s)", text) : text;
}

static void declare(writer *w, const char *line) {
    list_add(w->source->arena, &w->made.declarations, line);
}

static const char *new_name(const writer *w) {
    const statement_source *source = w->source;
    const char *code = source->tokens.text;
    const char *name = TEXT(w, "advised%s", w->instruction);
    for (int number = 2; list_has(source->names, name) || scan_find_word(code, code, name);) {
        name = TEXT(w, "advised%s%d", w->instruction, number++);
    }
    return name;
}

/* The type that the text gives to the destination, which is `name` or `name[offset]`; or NULL. */
static const char *declared_type(const writer *w) {
    const token_list *tokens = &w->source->tokens;
    const token_range dst = w->call->arguments.parts[0];
    const bool is_plain =
        dst.end == dst.first + 1 || (token_is(tokens, dst.first + 1, "[") &&
                                     token_partner(tokens, dst.first + 1) == dst.end - 1);
    if (!is_plain) {
        return NULL;
    }
    const char *name = text_in(w, (token_range){dst.first, dst.first + 1});
    const char *type = declarations_element_type(w->source->arena, tokens, name);
    if (type != NULL && type[0] == '\0') {
        type = declarations_element_type(w->source->arena, &w->source->header, name);
    }
    return type != NULL && type[0] != '\0' ? type : NULL;
}

static const char *deduced_type(writer *w) {
    const char *dst = text_in(w, w->call->arguments.parts[0]);
    const char *alias = TEXT(w, "A%sType", w->constant + 1);
    declare(
        w, w->change->is_register
               ? TEXT(w, "using %s = typename AscendC::Std::remove_cvref_t<decltype(%s)>::ActualT;",
                      alias, dst)
               : TEXT(w, "using %s = decltype(%s.GetValue(0));", alias, as_operand(w, dst)));
    return alias;
}

/* A template may be built for types that lack the mode, or that no case has tried. */
static void settle_type(writer *w) {
    const char *given = template_argument(w, 0);
    w->type = given != NULL && strstr(given, "DefaultType") == NULL ? given : declared_type(w);
    if (w->type == NULL) {
        w->type = deduced_type(w);
    }
    const char *is_float = TEXT(w, "AscendC::IsSameType<%s, float>::value", w->type);
    const char *is_half = TEXT(w, "AscendC::IsSameType<%s, half>::value", w->type);
    const bool for_both = w->change->for_float && w->change->for_half;
    if (strcmp(w->type, "float") != 0 && strcmp(w->type, "half") != 0 &&
        !(for_both && w->change->algo == AIV_INTRINSIC)) {
        w->condition = for_both               ? TEXT(w, "(%s || %s)", is_float, is_half)
                       : w->change->for_float ? is_float
                                              : is_half;
    }
}

static bool needs_no_config(const writer *w) {
    return w->condition == NULL && w->change->algo == AIV_INTRINSIC;
}

/* `members` are those before the algo, each with its comma. `old` is the call's config, or NULL. */
static void declare_config(writer *w, const char *type, const char *members, const char *old) {
    const char *algos = TEXT(w, "AscendC::%sAlgo", w->instruction);
    const char *algo = TEXT(w, "%s::%s", algos, aiv_algo_name(w->change->algo));
    const char *start = TEXT(w, "static constexpr %s %s = {", type, w->constant);
    if (w->condition == NULL && members[0] == '\0') {
        declare(w, TEXT(w, "%s%s};", start, algo));
        return;
    }
    declare(w, start);
    if (w->condition == NULL) {
        declare(w, TEXT(w, "    %s%s};", members, algo));
        return;
    }
    declare(w, TEXT(w, "    %s%s", members, w->condition));
    declare(w, TEXT(w, "        ? %s : %s};", algo,
                    old != NULL ? TEXT(w, "%s.algo", as_operand(w, old))
                                : TEXT(w, "%s::INTRINSIC", algos)));
}

/* The name with its namespaces. Template arguments keep a call from being found by its operands. */
static const char *qualified_name(const writer *w, const char *space) {
    return w->call->first < w->call->name
               ? text_in(w, (token_range){w->call->first, w->call->name + 1})
               : TEXT(w, "%s::%s", space, w->instruction);
}

/* Div<T, config>(dst, a, b, count), or with a mask and repeats Div<T, isSetMask, config>(...). */
static void write_memory_call(writer *w) {
    const bool has_repeats = w->call->arguments.count > (w->call->math == AIV_MATH_DIV ? 4U : 3U);
    const char *old = template_argument(w, has_repeats ? 2 : 1);
    const char *sets_mask = has_repeats ? template_argument(w, 1) : NULL;
    const char *rest = sets_mask != NULL ? TEXT(w, ", %s", sets_mask) : "";
    if (!needs_no_config(w)) {
        declare_config(w, TEXT(w, "AscendC::%sConfig", w->instruction), "", old);
        rest = TEXT(w, "%s, %s", has_repeats && sets_mask == NULL ? ", true" : rest, w->constant);
    }
    w->made.callee = TEXT(w, "%s<%s%s>", qualified_name(w, "AscendC"), w->type, rest);
    w->made.is_first_config = old == NULL;
    w->made.old_config = old;
}

static const char *precision_flag(const writer *w, const char *old) {
    if (w->call->math != AIV_MATH_DIV && w->call->math != AIV_MATH_SQRT) {
        return "";
    }
    return old != NULL && w->condition != NULL
               ? TEXT(w, "!%s && %s.precisionMode, ", w->condition, old)
               : "false, ";
}

/* Reg::Div<T, mode>(...), where the mode is a MaskMergeMode or points to a struct that has one. */
static void write_register_call(writer *w) {
    const char *code = w->source->tokens.text;
    const char *space =
        scan_find_word(code, code, "MicroAPI") != NULL ? "AscendC::MicroAPI" : "AscendC::Reg";
    const char *mode = template_argument(w, 1);
    const char *old = mode != NULL && mode[0] == '&' ? mode + 1 : NULL;
    const char *merge = old == NULL                     ? mode
                        : w->call->math != AIV_MATH_DIV ? TEXT(w, "%s.mrgMode", old)
                                                        : NULL; /* Div can only zero */
    const char *rest = merge != NULL ? TEXT(w, ", %s", merge) : "";
    if (!needs_no_config(w)) {
        merge = merge != NULL ? merge : TEXT(w, "%s::MaskMergeMode::ZEROING", space);
        declare_config(w, TEXT(w, "%s::%sSpecificMode", space, w->instruction),
                       TEXT(w, "%s, %s", merge, precision_flag(w, old)), old);
        rest = TEXT(w, ", &%s", w->constant);
    }
    w->made.callee = TEXT(w, "%s<%s%s>", qualified_name(w, space), w->type, rest);
    w->made.old_config = old;
}

statement statement_for(statement_source *source, const math_call *call,
                        const mode_change *change) {
    writer w = {.source = source, .call = call, .change = change};
    w.instruction = text_in(&w, (token_range){call->name, call->name + 1});
    w.constant = new_name(&w);
    settle_type(&w);
    (change->is_register ? write_register_call : write_memory_call)(&w);
    if (w.made.declarations.count > 0) {
        list_add(source->arena, &source->names, w.constant);
    }
    return w.made;
}
