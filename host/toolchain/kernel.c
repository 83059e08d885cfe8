#include "host/toolchain/kernel.h"

#include "host/toolchain/describe.h"
#include "host/toolchain/host.h"
#include "host/toolchain/keys.h"
#include "host/toolchain/launches.h"
#include "host/toolchain/objects.h"
#include "host/toolchain/wrapper.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SYMBOL_BYTES = 300, MOST_SHOWN_SYMBOLS = 5 };

/* The numbers of ASCENDC_TPL_AIC_ONLY and the like. */
enum { TYPE_AIC_ONLY = 1, TYPE_MIX_AIC_1_0 = 5, TYPE_MIX_AIC_1_2 = 7 };

typedef ARRAY_OF(wrapper_choice) choice_list;

static bool start_plan(kernel_plan *plan, aiv_error *error) {
    toolchain_build *build = plan->build;
    if (!compiler_find(build, error) ||
        !sources_read(build, BUILD_DEVICE, pairs_first(build->host.facts, "entry_file"),
                      &plan->unit, error) ||
        !describe_variant(build, plan->variant, &plan->facts, error)) {
        return false;
    }
    plan->macros = wrapper_macros(plan);
    return true;
}

/* The preprocessor needs the key only where it tests it. */
static bool survey(kernel_plan *plan, const char *key, aiv_error *error) {
    aiv_arena *arena = plan->build->arena;
    const char *key_macro =
        wrapper_key_macro(arena, survey_needs_constant_key(&plan->unit) ? key : NULL);
    return survey_kernel(plan->build, &plan->unit,
                         aiv_arena_printf(arena, "%s%s", plan->macros, key_macro), &plan->survey,
                         error);
}

/* The answers of describe_template; none unless the entry is a template with declared keys. */
static bool decode(const kernel_plan *plan, key_scope scope, word_list *answer, aiv_error *error) {
    toolchain_build *build = plan->build;
    template_question question = {
        .library = build->host.product,
        .file = plan->survey.template_file,
        .variant = plan->variant,
        .input_count = strtoul(pairs_first(build->host.facts, "inputs"), NULL, 10),
        .tensor_count = pairs_all(build->arena, build->host.facts, "dtype").count,
        .scope = scope};
    *answer = (word_list){0};
    if (!plan->survey.is_template) {
        return true;
    }
    if (!describe_template(build, &question, answer, error)) {
        return false;
    }
    /* A tiling that works out its keys by hand does not include their declaration. */
    if (pairs_first(*answer, "declared") == NULL && question.file != NULL &&
        ((question.library = host_build_file(build, question.file, error)) == NULL ||
         !describe_template(build, &question, answer, error))) {
        return false;
    }
    const char *fault = pairs_first(*answer, "error");
    if (fault == NULL && pairs_first(*answer, "key") == NULL) {
        fault =
            "its entry is a template, but no ASCENDC_TPL_ARGS_DECL and ASCENDC_TPL_SEL give the "
            "arguments";
    }
    return fault == NULL || aiv_fail(error, build->request.at, "cannot build the kernel of %s: %s",
                                     build->request.folder, fault);
}

static bool check_symbols(toolchain_build *build, const char *library, aiv_error *error) {
    word_list missing;
    word_list maths;
    if (!objects_undefined(build, library, &missing, error) ||
        !objects_host_maths(build, library, &maths, error)) {
        return false;
    }
    for (size_t i = 0; i < maths.count; i++) {
        list_add(build->arena, &missing,
                 aiv_arena_printf(build->arena,
                                  "%s of the host's libm, whose results are not the device's",
                                  maths.items[i]));
    }
    if (missing.count == 0) {
        return true;
    }
    aiv_error_set(error, build->request.at,
                  "cannot build %s for %s: its kernel calls what neither it nor aivsim defines:",
                  build->request.is_bare ? build->request.entry_file : build->request.folder,
                  build->chip->name);
    for (size_t i = 0; i < missing.count && i < MOST_SHOWN_SYMBOLS; i++) {
        aiv_error_append(error, "\n  %.*s", MOST_SYMBOL_BYTES, missing.items[i]);
    }
    return false;
}

const char *kernel_link(toolchain_build *build, compile_mode mode, word_list operands,
                        aiv_error *error) {
    if (mode == COMPILE_KERNEL_CHECKED) {
        list_add(build->arena, &operands, "-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset");
    }
    /* A kernel named like a function of the C library must still call its own. */
    list_add(build->arena, &operands, "-Wl,-Bsymbolic");
    const char *library = objects_link(build, operands, NULL, error);
    return library != NULL && check_symbols(build, library, error) ? library : NULL;
}

/* Gives the library of the last choice. */
static const char *compile_and_link(const kernel_plan *plan, compile_mode mode, choice_list choices,
                                    aiv_error *error) {
    toolchain_build *build = plan->build;
    aiv_arena *arena = build->arena;
    const char *name = path_name(plan->unit.files.items[0]->path);
    object_job **jobs = AIV_NEW(arena, object_job *, choices.count);
    for (size_t i = 0; i < choices.count; i++) {
        const char *key = choices.items[i].key;
        jobs[i] = AIV_NEW(arena, object_job, 1);
        *jobs[i] = (object_job){
            .unit = plan->unit,
            .wrapper = wrapper_text(plan, &choices.items[i]),
            .title = key != NULL ? aiv_arena_printf(arena, "%s for key %s", name, key) : name};
    }
    if (!objects_compile(build, mode, jobs, choices.count, error)) {
        return NULL;
    }
    const char *library = NULL;
    for (size_t i = 0; i < choices.count; i++) {
        word_list object = {0};
        list_add(build->arena, &object, jobs[i]->step.record.product);
        library = kernel_link(build, mode, object, error);
        if (library == NULL) {
            return NULL;
        }
    }
    return library;
}

/* The vector cores that a block starts; 0 for a kernel that has none. */
static int32_t cores_per_block(const kernel_plan *plan, word_list decoded) {
    const kernel_survey *found = &plan->survey;
    const char *selected = pairs_first(decoded, "kernel_type");
    const long number = selected != NULL ? strtol(selected, NULL, 10) : -1;
    if (number >= 0) {
        return number == TYPE_MIX_AIC_1_2 ? 2
                                          : number != TYPE_AIC_ONLY && number != TYPE_MIX_AIC_1_0;
    }
    const char *type =
        found->default_kernel_type.count > 0 ? found->default_kernel_type.items[0] : "";
    for (size_t i = 0; i < found->kernel_types.count; i++) {
        const char *entry = found->kernel_types.items[i];
        char *end = NULL;
        if (strtoull(entry + strspn(entry, "( "), &end, 0) == plan->variant->key && end != entry) {
            type = entry;
        }
    }
    return launches_cores_of_type(type);
}

/* A choice for each key, or for each tiling struct where the key can be a variable. */
static choice_list choices_of_template(const kernel_plan *plan, word_list decoded,
                                       bool has_constant_key) {
    aiv_arena *arena = plan->build->arena;
    const word_list keys = pairs_all(arena, decoded, "key");
    const word_list arguments = pairs_all(arena, decoded, "arguments");
    const word_list structs = pairs_all(arena, decoded, "tiling_struct");
    choice_list choices = {0};
    for (size_t i = 0; i < keys.count; i++) {
        const char *type = plan->survey.uses_default_tiling ? structs.items[i] : "";
        size_t at = has_constant_key ? choices.count : 0;
        while (at < choices.count && strcmp(choices.items[at].tiling_struct, type) != 0) {
            at++;
        }
        if (at == choices.count) {
            const char *key =
                has_constant_key ? aiv_arena_printf(arena, "%sUL", keys.items[i]) : NULL;
            ARRAY_ADD(arena, &choices, (wrapper_choice){.key = key, .tiling_struct = type});
        }
        pairs_add(arena, &choices.items[at].instances, keys.items[i], arguments.items[i]);
        build_note(plan->build, "key %s: %s<%s>", keys.items[i], plan->survey.function,
                   arguments.items[i]);
    }
    return choices;
}

static bool conditions_use_key(const kernel_plan *plan) {
    return plan->survey.uses_default_tiling &&
           strstr(list_joined(plan->build->arena, plan->survey.types_by_condition, " "),
                  "TILING_KEY_") != NULL;
}

bool kernel_build(toolchain_build *build, const toolchain_variant *variant, cache_record *result,
                  aiv_error *error) {
    kernel_plan plan = {.build = build, .variant = variant};
    const char *key = aiv_arena_printf(build->arena, "%" PRIu64 "UL", variant->key);
    word_list decoded;
    if (!start_plan(&plan, error) || !survey(&plan, key, error) ||
        !decode(&plan, KEY_OF_VARIANT, &decoded, error)) {
        return false;
    }
    const int32_t cores = cores_per_block(&plan, decoded);
    if (cores == 0) {
        return aiv_fail(error, build->request.at,
                        "the kernel of %s runs only on cube cores for key %" PRIu64
                        "; aivsim does not support the cube unit",
                        build->request.folder, variant->key);
    }
    /* A constant key lets the compiler drop the other keys' code before it optimises. */
    const bool uses_key = sources_mention(&plan.unit, "TILING_KEY_") || conditions_use_key(&plan);
    choice_list choices = choices_of_template(&plan, decoded, uses_key);
    if (choices.count == 0) {
        ARRAY_ADD(build->arena, &choices,
                  (wrapper_choice){.key = uses_key ? key : NULL, .tiling_struct = ""});
    }
    pairs_add(build->arena, &result->facts, "cores_per_block", cores == 2 ? "2" : "1");
    if (!plan.survey.is_template && keys_lack(build->arena, plan.survey.code, variant->key)) {
        pairs_add(build->arena, &result->facts, "lacks_key", "");
    }
    result->product = compile_and_link(
        &plan, variant->is_checked ? COMPILE_KERNEL_CHECKED : COMPILE_KERNEL, choices, error);
    return result->product != NULL;
}

static const char *build_keys(const kernel_plan *plan, word_list keys, word_list decoded,
                              bool has_constant_key, aiv_error *error) {
    choice_list choices = choices_of_template(plan, decoded, has_constant_key);
    const size_t count = choices.count > 0 ? 0 : has_constant_key ? keys.count : 1;
    for (size_t i = 0; i < count; i++) {
        ARRAY_ADD(
            plan->build->arena, &choices,
            (wrapper_choice){.key = has_constant_key ? keys.items[i] : NULL, .tiling_struct = ""});
    }
    for (size_t i = 0; i < choices.count; i++) {
        choices.items[i].is_never_run = !has_constant_key && keys.count > 1;
    }
    build_note(plan->build, "tiling key: a %s, in %zu compile%s",
               has_constant_key ? "constant" : "variable", choices.count,
               choices.count == 1 ? "" : "s");
    return compile_and_link(plan, COMPILE_KERNEL_CHECKED, choices, error);
}

bool kernel_build_all(toolchain_build *build, const toolchain_variant *variant,
                      cache_record *result, aiv_error *error) {
    kernel_plan plan = {.build = build, .variant = variant};
    word_list decoded;
    if (!start_plan(&plan, error)) {
        return false;
    }
    word_list keys = survey_keys(build->arena, &plan.unit);
    if (keys.count == 0) {
        list_add(build->arena, &keys, "0UL");
    }
    if (!survey(&plan, keys.items[0], error) ||
        !decode(&plan, KEYS_WITH_VARIANTS_DTYPES, &decoded, error)) {
        return false;
    }
    const bool needs_constant = survey_needs_constant_key(&plan.unit) || conditions_use_key(&plan);
    result->product = build_keys(&plan, keys, decoded, needs_constant, error);
    /* The text does not show every place that takes only a constant. */
    if (result->product == NULL && !needs_constant && sources_mention(&plan.unit, "TILING_KEY_") &&
        strstr(error->message, "constant expression") != NULL) {
        result->product = build_keys(&plan, keys, decoded, true, error);
    }
    return result->product != NULL;
}

bool kernel_outline(toolchain_build *build, const toolchain_variant *variant,
                    toolchain_outline *outline, aiv_error *error) {
    aiv_arena *arena = build->arena;
    kernel_plan plan = {.build = build, .variant = variant};
    word_list decoded;
    if (!start_plan(&plan, error) ||
        !survey(&plan, aiv_arena_printf(arena, "%" PRIu64 "UL", variant->key), error) ||
        !decode(&plan, KEYS_AS_DECLARED, &decoded, error)) {
        return false;
    }
    const word_list numbers = pairs_all(arena, decoded, "key");
    const word_list arguments = pairs_all(arena, decoded, "arguments");
    word_list keys =
        numbers.count == 0 ? keys_tested(arena, &plan.unit, plan.survey.code) : (word_list){0};
    for (size_t i = 0; i < numbers.count; i++) {
        pairs_add(arena, &keys, numbers.items[i],
                  aiv_arena_printf(arena, "<%s>", arguments.items[i]));
    }
    *outline = (toolchain_outline){build->folder, plan.survey.text, {keys.items, keys.count}};
    return true;
}
