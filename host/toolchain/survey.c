#include "host/toolchain/survey.h"

#include "host/toolchain/objects.h"
#include "host/toolchain/settings.h"

#include <stdlib.h>
#include <string.h>

/* Each of these macros is made to leave a mark, with its arguments expanded. */
static const char marks[] = "#include <ascendc/host_api/tiling/template_argument.h>\n"
                            "#include <kernel_tiling/kernel_tiling.h>\n"
                            "#undef __global__\n"
                            "#define __global__ aivsim_global\n"
                            "#undef ASCENDC_TPL_ARGS_DECL\n"
                            "#define ASCENDC_TPL_ARGS_DECL(...) aivsim_template(__FILE__)\n"
                            "#undef GET_TILING_DATA\n"
                            "#define GET_TILING_DATA(...) aivsim_default_tiling\n"
                            "#undef REGISTER_TILING_DEFAULT\n"
                            "#define REGISTER_TILING_DEFAULT(...) aivsim_default(__VA_ARGS__)\n"
                            "#undef REGISTER_TILING_FOR_TILINGKEY\n"
                            "#define REGISTER_TILING_FOR_TILINGKEY(condition, ...) \\\n"
                            "    aivsim_condition(condition) aivsim_conditional(__VA_ARGS__)\n"
                            "#undef KERNEL_TASK_TYPE_DEFAULT\n"
                            "#define KERNEL_TASK_TYPE_DEFAULT(type) aivsim_default_task(type)\n"
                            "#undef KERNEL_TASK_TYPE\n"
                            "#define KERNEL_TASK_TYPE(key, type) aivsim_task(key, type)\n";

/* The text in the string literals of each `mark(...)`. */
static word_list marked_strings(aiv_arena *arena, const char *text, const char *code,
                                const char *mark) {
    word_list strings = {0};
    for (const char *at = code; (at = scan_find_word(code, at, mark)) != NULL; at++) {
        const char *end = scan_after_parentheses(at + strlen(mark));
        text_buffer string = {0};
        bool is_inside = false;
        for (const char *c = text + (at - code); end != NULL && c < text + (end - code); c++) {
            if (*c == '"') {
                is_inside = !is_inside;
            } else if (is_inside) {
                c += *c == '\\';
                text_add_bytes(arena, &string, c, 1);
            }
        }
        list_add(arena, &strings, text_of(string));
    }
    return strings;
}

static bool is_after_template(const char *code, const char *at) {
    const char *start = at;
    while (start > code && start[-1] != ';' && start[-1] != '}') {
        start--;
    }
    const char *found = scan_find_word(code, start, "template");
    return found != NULL && found < at;
}

static bool find_entry(toolchain_build *build, kernel_survey *survey, aiv_error *error) {
    const char *wanted = pairs_first(build->host.facts, "entry_function");
    const char *code = survey->code;
    word_list others = {0};
    for (const char *at = code; (at = scan_find_word(code, at, "aivsim_global")) != NULL; at++) {
        const char *name = scan_function_name(build->arena, at);
        if (strcmp(name, wanted) == 0 || (survey->function == NULL && names_match(name, wanted))) {
            survey->function = name;
            survey->is_template = is_after_template(code, at);
        }
        list_add_new(build->arena, &others, name);
    }
    return survey->function != NULL ||
           aiv_fail(error, aiv_whole_file(pairs_first(build->host.facts, "entry_file")),
                    "there is no __global__ function '%s' for %s%s%s; name the entry with "
                    "opInterface.value in the OpDef, or `function:` under `kernel:` in a case",
                    wanted, build->chip->name, others.count > 0 ? ", only " : "",
                    list_joined(build->arena, others, ", "));
}

const char *survey_without_line_markers(aiv_arena *arena, const char *text) {
    char *copy = aiv_arena_copy(arena, text, strlen(text));
    for (char *line = copy; *line != '\0'; line += *line == '\n') {
        const size_t length = strcspn(line, "\n");
        if (*line == '#') {
            memset(line, ' ', length);
        }
        line += length;
    }
    return copy;
}

bool survey_kernel(toolchain_build *build, const source_unit *unit, const char *macros,
                   kernel_survey *survey, aiv_error *error) {
    aiv_arena *arena = build->arena;
    object_job job = {.unit = *unit,
                      .wrapper = aiv_arena_printf(arena, "%s%s#include \"%s\"\n", marks, macros,
                                                  unit->files.items[0]->copy_name)};
    const char *marked = objects_preprocess(build, COMPILE_KERNEL, &job, error);
    if (marked == NULL) {
        return false;
    }
    const char *text = survey_without_line_markers(arena, marked);
    const char *code = scan_source(arena, text, strlen(text)).code;
    const word_list files = marked_strings(arena, text, code, "aivsim_template");
    const word_list conditions = marked_strings(arena, text, code, "aivsim_condition");
    const word_list types = scan_calls(arena, code, "aivsim_conditional");
    const word_list defaults = scan_calls(arena, code, "aivsim_default");
    *survey = (kernel_survey){
        .text = marked,
        .code = code,
        .template_file = files.count > 0 ? files.items[files.count - 1] : NULL,
        .uses_default_tiling = scan_find_word(code, code, "aivsim_default_tiling") != NULL,
        .default_kernel_type = scan_calls(arena, code, "aivsim_default_task"),
        .kernel_types = scan_calls(arena, code, "aivsim_task")};
    for (size_t i = 0; i < defaults.count; i++) {
        list_add_new(arena, &survey->default_types, defaults.items[i]);
    }
    for (size_t i = 0; i < conditions.count && i < types.count; i++) {
        pairs_add(arena, &survey->types_by_condition, conditions.items[i], types.items[i]);
    }
    return find_entry(build, survey, error);
}

static bool is_in_directive(const char *code, const char *at, const char *directive) {
    const char *line = scan_skip_spaces(scan_line_start(code, at));
    return *line == '#' && text_starts_with(scan_skip_spaces(line + 1), directive);
}

bool survey_tests_macro(const source_unit *unit, const char *name) {
    for (size_t i = 0; i < unit->files.count; i++) {
        const char *code = unit->files.items[i]->scanned.code;
        for (const char *at = code; (at = scan_find_word(code, at, name)) != NULL; at++) {
            if (is_in_directive(code, at, "if") || is_in_directive(code, at, "elif")) {
                return true;
            }
        }
    }
    return false;
}

bool survey_needs_constant_key(const source_unit *unit) {
    return survey_tests_macro(unit, "TILING_KEY_VAR") ||
           survey_tests_macro(unit, "TILING_KEY_IS") ||
           sources_mention(unit, "constexpr (TILING_KEY_") ||
           sources_mention(unit, "constexpr(TILING_KEY_");
}

/* Adds the number or name that follows each `word` and `joint`. A name in a macro's body may be
 * that macro's parameter, and is left out. */
static void add_keys(aiv_arena *arena, word_list *keys, const char *code, const char *word,
                     const char *joint) {
    for (const char *at = code; (at = scan_find_word(code, at, word)) != NULL; at++) {
        const char *next = scan_skip_spaces(at + strlen(word));
        const char *key =
            text_starts_with(next, joint) ? scan_skip_spaces(next + strlen(joint)) : "";
        size_t length = 0;
        while (scan_is_word_character(key[length])) {
            length++;
        }
        if (length > 0 && strchr(")&|\r\n", key[length + strspn(key + length, " \t")]) != NULL &&
            (strspn(key, "0123456789") > 0 || !is_in_directive(code, at, "define"))) {
            list_add_new(arena, keys, aiv_arena_copy(arena, key, length));
        }
    }
}

word_list survey_keys(aiv_arena *arena, const source_unit *unit) {
    word_list keys = {0};
    for (size_t i = 0; i < unit->files.count; i++) {
        add_keys(arena, &keys, unit->files.items[i]->scanned.code, "TILING_KEY_IS", "(");
        add_keys(arena, &keys, unit->files.items[i]->scanned.code, "TILING_KEY_VAR", "==");
    }
    return keys;
}
