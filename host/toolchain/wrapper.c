#include "host/toolchain/wrapper.h"

#include "host/toolchain/diagnose.h"

#include <string.h>

/* A macro's name can also be pasted together, or be used in a header that a macro names. */
static bool may_use(const source_unit *unit, const char *macro) {
    static const char *const prefixes[] = {"DTYPE_", "ORIG_DTYPE_", "FORMAT_", "ORIG_", NULL};
    bool may = sources_mention(unit, macro);
    for (size_t i = 0; i < unit->files.count; i++) {
        const scanned_source *source = &unit->files.items[i]->scanned;
        may |= source->has_computed_include;
        for (const char *const *prefix = prefixes; *prefix != NULL; prefix++) {
            may |= scan_find_word(source->code, source->code, *prefix) != NULL;
        }
    }
    return may;
}

static bool is_in_defines(const toolchain_build *build, const char *macro) {
    const aiv_strings defines = build->request.defines;
    bool found = false;
    for (size_t i = 0; i < defines.count; i++) {
        found |= strcspn(defines.items[i], "=") == strlen(macro) &&
                 text_starts_with(defines.items[i], macro);
    }
    return found;
}

static void add_macro(const kernel_plan *plan, text_buffer *text, const char *name,
                      const char *value) {
    if (!is_in_defines(plan->build, name)) {
        text_add(plan->build->arena, text, "#define %s %s\n", name, value);
        build_note(plan->build, "kernel macro: %s=%s", name, value);
    }
}

const char *wrapper_macros(const kernel_plan *plan) {
    toolchain_build *build = plan->build;
    aiv_arena *arena = build->arena;
    const word_list names = pairs_all(arena, plan->facts, "macro");
    const word_list values = pairs_all(arena, plan->facts, "value");
    const word_list defines = pairs_all(arena, build->host.facts, "define");
    const char *mode = pairs_first(build->host.facts, "mode_macro");
    /* A definition from outside the source may use any macro. */
    const bool keeps_all =
        defines.count + build->request.defines.count > 0 || environment_setting("CXXFLAGS") != NULL;
    text_buffer text = {0};
    for (size_t i = 0; i < names.count; i++) {
        if (keeps_all || may_use(&plan->unit, names.items[i])) {
            add_macro(plan, &text, names.items[i], values.items[i]);
        }
    }
    if (keeps_all || may_use(&plan->unit, "DETERMINISTIC_MODE")) {
        add_macro(plan, &text, "DETERMINISTIC_MODE", plan->variant->is_deterministic ? "1" : "0");
    }
    if (survey_tests_macro(&plan->unit, mode)) {
        add_macro(plan, &text, mode, "1");
    }
    for (size_t i = 0; i < defines.count; i++) {
        const char *define = defines.items[i];
        const size_t length = strcspn(define, "=");
        add_macro(plan, &text, aiv_arena_copy(arena, define, length),
                  define[length] == '=' ? define + length + 1 : "1");
    }
    return text_of(text);
}

const char *wrapper_key_macro(aiv_arena *arena, const char *key) {
    return key == NULL
               ? ""
               : aiv_arena_printf(arena, "#undef TILING_KEY_VAR\n#define TILING_KEY_VAR %s\n", key);
}

/* The type that GET_TILING_DATA takes; NULL leaves it to the registration that is in scope. */
static const char *default_tiling_type(const kernel_plan *plan, const wrapper_choice *choice) {
    const kernel_survey *survey = &plan->survey;
    const word_list conditional = survey->types_by_condition;
    if (!survey->uses_default_tiling || choice->tiling_struct[0] != '\0') {
        return survey->uses_default_tiling ? choice->tiling_struct : NULL;
    }
    const char *type = pairs_first(plan->facts, "registered");
    if (type == NULL && choice->key == NULL) {
        type = pairs_first(plan->facts, "registered_for_a_key");
    }
    if (survey->default_types.count > 0) {
        type = survey->default_types.count == 1 ? survey->default_types.items[0] : NULL;
    }
    for (size_t i = conditional.count; i > 0; i -= 2) {
        type = aiv_arena_printf(plan->build->arena, "std::conditional_t<(%s), %s, %s>",
                                conditional.items[i - 2], conditional.items[i - 1],
                                type != NULL ? type : "AivsimDefaultTiling");
    }
    return type;
}

/* The host's BEGIN_TILING_DATA_DEF classes that the kernel names, but does not define. */
static void add_structs(const kernel_plan *plan, text_buffer *text, const char *default_type) {
    aiv_arena *arena = plan->build->arena;
    const char *code = plan->survey.code;
    const word_list names = pairs_all(arena, plan->facts, "struct");
    const word_list definitions = pairs_all(arena, plan->facts, "definition");
    const word_list members = pairs_all(arena, plan->facts, "members");
    const char *wanted = default_type != NULL ? default_type : "";
    bool *is_needed = AIV_NEW(arena, bool, names.count);
    for (size_t i = names.count; i-- > 0;) {
        const char *name = names.items[i];
        is_needed[i] = (scan_find_word(wanted, wanted, name) || scan_find_word(code, code, name)) &&
                       !scan_defines_struct(code, name);
        if (is_needed[i]) {
            wanted = aiv_arena_printf(arena, "%s %s", wanted, members.items[i]);
        }
    }
    for (size_t i = 0; i < names.count; i++) {
        if (is_needed[i]) {
            text_add(arena, text, "%s", definitions.items[i]);
            build_note(plan->build, "generated tiling struct: %s", names.items[i]);
        }
    }
}

static void add_module(const kernel_plan *plan, text_buffer *text, word_list instances) {
    aiv_arena *arena = plan->build->arena;
    const char *function = plan->survey.function;
    const char *count = pairs_first(plan->build->host.facts, "arguments");
    text_add(arena, text, "#include <ascendc/device/entry.h>\nAIVSIM_MODULE(");
    for (size_t i = 0; instances.count > 2 && i < instances.count; i += 2) {
        text_add(arena, text, "%s\nAIVSIM_ENTRY_FOR_KEY(%sU, %s<%s>)", i > 0 ? "," : "",
                 instances.items[i], function, instances.items[i + 1]);
    }
    if (instances.count == 0) {
        text_add(arena, text, "AIVSIM_NAMED_ENTRY(%s, %s)", count, function);
    } else if (instances.count == 2) {
        text_add(arena, text, "AIVSIM_ENTRY(%s<%s>)", function, instances.items[1]);
    }
    text_add(arena, text, ")\n");
    text_add(arena, text,
             "static_assert(aivsim_entries[0].argument_count == %s, \"the entry %s must take %s "
             "arguments: the inputs and outputs of the OpDef, the workspace and the tiling\");\n",
             count, function, count);
}

const char *wrapper_text(const kernel_plan *plan, const wrapper_choice *choice) {
    aiv_arena *arena = plan->build->arena;
    const char *type = default_tiling_type(plan, choice);
    text_buffer text = {0};
    text_add(arena, &text,
             "#line 1 \"" GENERATED_NAME "\"\n#include <kernel_tiling/kernel_tiling.h>\n");
    text_add(arena, &text, "%s%s", plan->macros, wrapper_key_macro(arena, choice->key));
    if (choice->is_never_run) { /* inlining the code of 50 keys would take a minute */
        text_add(arena, &text, "#undef AIVSIM_WITHOUT_CALLS\n#define AIVSIM_WITHOUT_CALLS\n");
    }
    if (plan->survey.default_types.count == 1) {
        /* The type is known, and at file scope the alias would clash with the header's. */
        text_add(arena, &text,
                 "#undef REGISTER_TILING_DEFAULT\n#define REGISTER_TILING_DEFAULT(...) "
                 "using AivsimOnlyTiling [[maybe_unused]] = __VA_ARGS__\n");
    }
    add_structs(plan, &text, type);
    if (type != NULL) {
        text_add(arena, &text, "#define AIVSIM_TILING_TYPE ");
        for (const char *at = type; *at != '\0'; at++) {
            text_add_bytes(arena, &text, *at == '\n' ? " " : at, 1);
        }
        text_add(arena, &text, "\n");
        build_note(plan->build, "GET_TILING_DATA takes %s", type);
    }
    text_add(arena, &text, "#include \"%s\"\n", plan->unit.files.items[0]->copy_name);
    add_module(plan, &text, choice->instances);
    return text_of(text);
}
