#include "host/toolchain/settings.h"

#include "host/toolchain/trees.h"

#include <ctype.h>
#include <jansson.h>
#include <string.h>

static const char module_keywords[] = "HOSTNAME MODE DIR OPTYPE ACLNNTYPE DEPENDENCIES "
                                      "COMPUTE_UNIT TILING_DIR DISABLE_IN_OPP HOSTCPU";
static const char kernel_keywords[] = "KERNEL_SRC SIMPLIFIED_KEY AUTO_SYNC IMPL_MODE COMPUTE_UNITS "
                                      "OPTIONS OP_TYPE KERNEL_DIR KERNEL_FILE COMPUTE_UNIT";

bool names_match(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, "_");
        b += strspn(b, "_");
        if (*a == '\0' || tolower((unsigned char)*a) != tolower((unsigned char)*b)) {
            return *a == *b;
        }
    }
}

static bool has_matching(word_list names, const char *name) {
    bool found = false;
    for (size_t i = 0; i < names.count; i++) {
        found |= names_match(names.items[i], name);
    }
    return found;
}

static bool read_script(toolchain_build *build, cmake_script *script, const char *folder) {
    const aiv_text *text =
        files_text(&build->files, path_join(build->arena, folder, "CMakeLists.txt"));
    cmake_set(build->arena, script, "CMAKE_CURRENT_SOURCE_DIR", folder);
    cmake_set(build->arena, script, "CMAKE_CURRENT_LIST_DIR", folder);
    return text == NULL || cmake_read(build->arena, script, text->bytes);
}

bool settings_start_project(toolchain_build *build, const char *folder) {
    cmake_script script = {0};
    (void)read_script(build, &script, folder);
    bool found = false;
    for (size_t i = 0; i < script.commands.count; i++) {
        found |= strcmp(script.commands.items[i].name, "project") == 0;
    }
    return found;
}

static void take_module(toolchain_build *build, const cmake_command *command,
                        folder_settings *settings) {
    aiv_arena *arena = build->arena;
    const word_list chips = cmake_values(arena, command, "COMPUTE_UNIT", module_keywords);
    const word_list folders = cmake_values(arena, command, "TILING_DIR", module_keywords);
    const word_list names = cmake_values(arena, command, "DEPENDENCIES", module_keywords);
    settings->is_module = true;
    if (folders.count > 0 && settings->tiling_folder == NULL) {
        settings->tiling_folder = "";
    }
    for (size_t i = 0; i < chips.count && i < folders.count; i++) {
        if (names_match(chips.items[i], build->chip->name)) {
            settings->tiling_folder = folders.items[i];
        }
    }
    list_add_all(arena, &settings->dependencies, names.items, names.count);
}

const folder_settings *settings_of(toolchain_build *build, const char *folder) {
    static const char *const places[] = {"", "op_host", "op_kernel"};
    folder_settings *settings = map_get(&build->settings, folder);
    if (settings != NULL) {
        return settings;
    }
    settings = AIV_NEW(build->arena, folder_settings, 1);
    map_put(build->arena, &build->settings, folder, settings);
    cmake_set(build->arena, &settings->script, "ASCEND_COMPUTE_UNIT", build->chip->name);
    for (size_t i = 0; i < sizeof places / sizeof *places && settings->too_large == NULL; i++) {
        const char *place = path_join(build->arena, folder, places[i]);
        if (!read_script(build, &settings->script, place)) {
            settings->too_large = path_join(build->arena, place, "CMakeLists.txt");
        }
    }
    for (size_t i = 0; i < settings->script.commands.count; i++) {
        const cmake_command *command = &settings->script.commands.items[i];
        if (strcmp(command->name, "add_modules_sources") == 0 ||
            strcmp(command->name, "add_all_modules_sources") == 0) {
            take_module(build, command, settings);
        }
    }
    return settings;
}

/* Whether a command about kernels holds for this type and chip. */
static bool applies(toolchain_build *build, const cmake_command *command, const char *type) {
    aiv_arena *arena = build->arena;
    const bool is_module = strcmp(command->name, "add_kernel_sources") == 0;
    const word_list chips =
        cmake_values(arena, command, is_module ? "COMPUTE_UNITS" : "COMPUTE_UNIT", kernel_keywords);
    word_list types = cmake_values(arena, command, "OP_TYPE", kernel_keywords);
    const size_t type_at = strcmp(command->name, "npu_op_kernel_options") == 0;
    if (type_at == 1 || strcmp(command->name, "add_ops_compile_options") == 0) {
        if (types.count == 0 && type_at < command->arguments.count) {
            list_add(arena, &types, command->arguments.items[type_at]);
        }
    } else if (!is_module && strcmp(command->name, "npu_op_kernel_sources") != 0) {
        return false;
    }
    return (chips.count == 0 || has_matching(chips, build->chip->name)) &&
           (types.count == 0 || list_has(types, "ALL") || list_has(types, type));
}

static void take_value(aiv_arena *arena, const cmake_command *command, const char *keyword,
                       const char **value) {
    const word_list values = cmake_values(arena, command, keyword, kernel_keywords);
    if (values.count > 0 && values.items[0][0] != '\0') {
        *value = values.items[0];
    }
}

/* A value of ascendc_config.json may be given for each chip. */
static const json_t *value_for_chip(const json_t *entry, const char *key, const char *chip) {
    const json_t *value = json_object_get(entry, key);
    return json_is_object(value) ? json_object_get(value, chip) : value;
}

static bool lists_chip(const json_t *entry, const char *chip) {
    const json_t *chips = json_object_get(entry, "compute_units");
    bool found = chips == NULL;
    for (size_t i = 0; i < json_array_size(chips); i++) {
        const char *name = json_string_value(json_array_get(chips, i));
        found |= name != NULL && names_match(name, chip);
    }
    return found;
}

static void take_entry(toolchain_build *build, const json_t *entry, kernel_settings *settings,
                       const char **auto_sync) {
    aiv_arena *arena = build->arena;
    const json_t *sync = value_for_chip(entry, "auto_sync", build->chip->name);
    const json_t *options = value_for_chip(entry, "compile_options", build->chip->name);
    const char *mode = json_string_value(value_for_chip(entry, "impl_mode", build->chip->name));
    if (*auto_sync == NULL && json_is_boolean(sync)) {
        *auto_sync = json_is_true(sync) ? "true" : "false";
    }
    if (settings->impl_mode == NULL && mode != NULL) {
        settings->impl_mode = aiv_arena_copy(arena, mode, strlen(mode));
    }
    const size_t count = settings->options.count == 0 ? json_array_size(options) : 0;
    for (size_t i = 0; i < count; i++) {
        list_add_split(arena, &settings->options, json_string_value(json_array_get(options, i)));
    }
}

static bool read_config(toolchain_build *build, const char *type, kernel_settings *settings,
                        const char **auto_sync, aiv_error *error) {
    const char *path = trees_repository_file(build, "ascendc_config.json");
    const aiv_text *text = path != NULL ? files_text(&build->files, path) : NULL;
    if (text == NULL) {
        return true;
    }
    json_error_t fault;
    json_t *entries = json_loadb(text->bytes, text->size, 0, &fault);
    if (entries == NULL) {
        return aiv_fail(error, (aiv_location){path, fault.line, fault.column},
                        "%s is not valid JSON, on line %d: %s", path, fault.line, fault.text);
    }
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        const char *name = json_string_value(json_object_get(entry, "name"));
        if (name != NULL && strcmp(name, type) == 0 && lists_chip(entry, build->chip->name)) {
            build_note(build, "settings: the entry of %s in %s", type, path);
            take_entry(build, entry, settings, auto_sync);
        }
    }
    json_decref(entries);
    return true;
}

bool settings_for_kernel(toolchain_build *build, const char *type, kernel_settings *settings,
                         aiv_error *error) {
    static const char sync_option[] = "--cce-auto-sync=";
    aiv_arena *arena = build->arena;
    const folder_settings *folder = settings_of(build, build->folder);
    const char *auto_sync = NULL;
    *settings = (kernel_settings){0};
    for (size_t i = 0; i < folder->script.commands.count; i++) {
        const cmake_command *command = &folder->script.commands.items[i];
        if (applies(build, command, type)) {
            take_value(arena, command, "KERNEL_SRC", &settings->source);
            take_value(arena, command, "KERNEL_FILE", &settings->source);
            take_value(arena, command, "KERNEL_DIR", &settings->source_folder);
            take_value(arena, command, "AUTO_SYNC", &auto_sync);
            take_value(arena, command, "IMPL_MODE", &settings->impl_mode);
            const word_list options = cmake_values(arena, command, "OPTIONS", kernel_keywords);
            list_add_split(arena, &settings->options, list_joined(arena, options, " "));
        }
    }
    if (folder->is_module && !read_config(build, type, settings, &auto_sync, error)) {
        return false;
    }
    for (size_t i = 0; i < settings->options.count; i++) {
        if (text_starts_with(settings->options.items[i], sync_option)) {
            auto_sync = settings->options.items[i] + strlen(sync_option);
        }
    }
    settings->auto_sync = auto_sync == NULL || !cmake_is_false(auto_sync);
    build_note(build, "auto-sync: %s%s", settings->auto_sync ? "on" : "off",
               auto_sync == NULL ? ", which is the default" : "");
    return true;
}
