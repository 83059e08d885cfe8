#include "host/toolchain/entry.h"

#include "host/base/path.h"
#include "host/toolchain/host_library.h"
#include "host/toolchain/host_sources.h"
#include "host/toolchain/settings.h"

#include <ctype.h>
#include <string.h>

static const char *snake_case(aiv_arena *arena, const char *type) {
    text_buffer name = {0};
    for (const unsigned char *at = (const unsigned char *)type; *at != '\0'; at++) {
        text_add(arena, &name, "%s%c", name.count > 0 && isupper(*at) ? "_" : "", tolower(*at));
    }
    return text_of(name);
}

/* The file as the vendor's tools would spell it may differ from ours in its underscores. */
static word_list files_named(toolchain_build *build, const char *folder, const char *stem) {
    const word_list files = trees_files_below(build, folder);
    word_list found = {0};
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i];
        if (is_cpp_source(path) && names_match(aiv_path_stem(build->arena, path), stem)) {
            if (strcmp(path_parent(build->arena, path), folder) == 0) {
                found = (word_list){0};
                list_add(build->arena, &found, path);
                break;
            }
            list_add(build->arena, &found, path);
        }
    }
    return prefer_chip(build, found);
}

static word_list candidates_for(toolchain_build *build, const char *folder, const char *name,
                                bool is_given) {
    const char *exact = path_join(build->arena, folder, name);
    const char *stem = aiv_path_stem(build->arena, name);
    word_list found = {0};
    if (files_is_file(&build->files, exact)) {
        list_add(build->arena, &found, exact);
        return found;
    }
    found = files_named(build, folder, stem);
    const word_list others = found.count == 0 ? trees_dependencies(build) : (word_list){0};
    for (size_t i = 0; is_given && i < others.count && found.count == 0; i++) {
        found = files_named(build, path_join(build->arena, others.items[i], "op_kernel"), stem);
    }
    return found.count > 0 || is_given ? found
                                       : files_named(build, folder, path_name(build->folder));
}

static const char *find_file(toolchain_build *build, const kernel_settings *settings,
                             word_list facts, aiv_error *error) {
    aiv_arena *arena = build->arena;
    const char *from_def = pairs_first(facts, "file");
    const char *folder = path_join(arena, build->folder, "op_kernel");
    const char *name = settings->source;
    const char *origin = name != NULL       ? "from CMakeLists.txt"
                         : from_def != NULL ? "from opFile.value"
                                            : "from the type's name";
    if (name == NULL) {
        name = aiv_arena_printf(
            arena, "%s.cpp", from_def ? from_def : snake_case(arena, pairs_first(facts, "chosen")));
    }
    if (settings->source_folder != NULL) {
        folder = path_join(arena, folder, settings->source_folder);
    }
    const word_list found = candidates_for(build, folder, name, settings->source || from_def);
    if (found.count != 1) {
        aiv_error_set(
            error, build->request.at,
            "%s has %s entry file %s (%s)%s%s; name it with `entry:` under `kernel:` in a case",
            folder, found.count == 0 ? "no" : "more than one", name, origin,
            found.count > 0 ? ": " : "", list_joined(arena, found, ", "));
        return NULL;
    }
    build_note(build, "entry file: %s (%s)", found.items[0], origin);
    return found.items[0];
}

/* The file's own spelling of the function's name, where it has one. */
static const char *find_function(toolchain_build *build, const char *file, word_list facts) {
    const char *name = pairs_first(facts, "function");
    const char *code = host_source_code(build, file);
    name = name != NULL ? name : snake_case(build->arena, pairs_first(facts, "chosen"));
    for (const char *at = code; (at = scan_find_word(code, at, "__global__")) != NULL; at++) {
        const char *spelled = scan_function_name(build->arena, at);
        if (names_match(spelled, name)) {
            return spelled;
        }
    }
    return name;
}

static void take_options(toolchain_build *build, const kernel_settings *settings,
                         word_list *facts) {
    static const char ftz_option[] = "--cce-ftz=";
    bool no_ftz = false;
    for (size_t i = 0; i < settings->options.count; i++) {
        const char *option = settings->options.items[i];
        const bool is_define = text_starts_with(option, "-D") && option[2] != '\0';
        const bool is_ftz = text_starts_with(option, ftz_option);
        if (is_define) {
            pairs_add(build->arena, facts, "define", option + 2);
        } else if (is_ftz) {
            no_ftz = cmake_is_false(option + strlen(ftz_option));
        } else if (text_starts_with(option, "--cce-prec")) {
            pairs_add(
                build->arena, facts, "warning",
                aiv_arena_printf(build->arena,
                                 "%s sets %s, which aivsim does not apply; results may differ "
                                 "from the device's",
                                 build->folder, option));
        }
        build_note(build, "kernel option %s: %s", option,
                   is_define || is_ftz || strstr(option, "auto-sync") ? "used" : "not used");
    }
    pairs_add(build->arena, facts, "ftz", no_ftz ? "false" : "true");
    const bool is_precise =
        settings->impl_mode != NULL && text_starts_with(settings->impl_mode, "high_precision");
    pairs_add(build->arena, facts, "mode_macro",
              is_precise ? "HIGH_PRECISION" : "HIGH_PERFORMANCE");
}

bool entry_find(toolchain_build *build, word_list *facts, aiv_error *error) {
    const toolchain_request *request = &build->request;
    kernel_settings settings;
    if (!settings_for_kernel(build, pairs_first(*facts, "chosen"), &settings, error)) {
        return false;
    }
    const char *file = request->entry_file != NULL ? request->entry_file
                                                   : find_file(build, &settings, *facts, error);
    if (file == NULL || !aiv_check_regular_file(file, error)) {
        return false;
    }
    file = files_real_path(&build->files, file);
    const char *function = request->entry_function != NULL ? request->entry_function
                                                           : find_function(build, file, *facts);
    build_note(build, "entry function: %s", function);
    pairs_add(build->arena, facts, "entry_file", file);
    pairs_add(build->arena, facts, "entry_function", function);
    pairs_add(build->arena, facts, "auto_sync", settings.auto_sync ? "true" : "false");
    take_options(build, &settings, facts);
    return true;
}
