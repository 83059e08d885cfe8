#include "host/toolchain/host_sources.h"

#include "host/toolchain/includes.h"
#include "host/toolchain/settings.h"

#include <string.h>

bool is_cpp_source(const char *path) {
    return text_ends_with(path, ".cpp") || text_ends_with(path, ".cc") ||
           text_ends_with(path, ".cxx");
}

/* Kernels and the glue for aclnn, graphs and frameworks are no part of the host half. */
static bool may_be_host_code(const toolchain_build *build, const char *path) {
    static const char *const others[] = {"/op_kernel", "/op_api/", "/op_graph/", "/framework/",
                                         "/examples/"};
    const char *inside = path;
    for (size_t i = 0; build->folder[i] != '\0' && build->folder[i] == path[i]; i++) {
        inside = path[i] == '/' ? path + i : inside;
    }
    inside = path_is_below(path, build->folder) ? path + strlen(build->folder) : inside;
    bool is_other = false;
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        is_other |= strstr(inside, others[i]) != NULL;
    }
    return is_cpp_source(path) && !is_other;
}

/* `name` is the path below op_host. The subfolders for chips are alternatives. */
static bool is_tiling_source(toolchain_build *build, const char *folder, const char *name) {
    const char *subfolder = settings_of(build, folder)->tiling_folder;
    const char *parent = path_parent(build->arena, name);
    if (text_starts_with(name, "op_tiling/")) {
        return true;
    }
    return strstr(path_name(name), "_tiling") != NULL &&
           (parent[0] == '\0' ||
            strcmp(parent, subfolder != NULL ? subfolder : build->chip->subfolder) == 0);
}

static word_list sources_in(toolchain_build *build, const char *folder, bool wants_only_tiling) {
    const char *host = path_join(build->arena, folder, "op_host");
    const word_list files = trees_files_below(build, host);
    const folder_settings *settings = settings_of(build, folder);
    word_list sources = {0};
    for (size_t i = 0; i < files.count; i++) {
        const char *name = files.items[i] + strlen(host) + 1;
        const bool is_definition_or_inference =
            strchr(name, '/') == NULL && !strstr(name, "_aicpu") &&
            (strstr(name, "_def") != NULL || strstr(name, "_infer") != NULL);
        const bool is_wanted = settings->is_module
                                   ? is_tiling_source(build, folder, name) ||
                                         (is_definition_or_inference && !wants_only_tiling)
                                   : chip_affinity(build, name - 1) >= 0;
        const char *real = is_wanted && may_be_host_code(build, files.items[i])
                               ? files_real_path(&build->files, files.items[i])
                               : NULL;
        if (real != NULL) {
            list_add(build->arena, &sources, real);
        }
    }
    return sources;
}

word_list host_sources_of_folder(toolchain_build *build) {
    return sources_in(build, build->folder, false);
}

word_list host_tiling_sources(toolchain_build *build, const char *folder) {
    return sources_in(build, folder, true);
}

const char *host_source_code(toolchain_build *build, const char *path) {
    const aiv_text *text = files_text(&build->files, path);
    return text != NULL ? scan_source(build->arena, text->bytes, text->size).code : "";
}

static bool has_words(const char *text, word_list words) {
    bool has_all = true;
    for (size_t i = words.count; has_all && i-- > 0;) {
        has_all = scan_find_word(text, text, words.items[i]) != NULL;
    }
    return has_all;
}

word_list host_sources_of_tier(toolchain_build *build, tree_tier tier) {
    const word_list files = trees_files(build, tier);
    word_list sources = {0};
    for (size_t i = 0; i < files.count; i++) {
        if (may_be_host_code(build, files.items[i])) {
            list_add(build->arena, &sources, files.items[i]);
        }
    }
    return sources;
}

word_list host_inference_sources(toolchain_build *build, const char *folder) {
    const word_list files = trees_files_below(build, folder);
    word_list sources = {0};
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i];
        if (may_be_host_code(build, path) ||
            (is_cpp_source(path) && strstr(path_name(path), "_infer") != NULL)) {
            list_add(build->arena, &sources, path);
        }
    }
    return sources;
}

/* The sources that have all these words outside their comments. */
static word_list with_words(toolchain_build *build, word_list sources, word_list words) {
    word_list found = {0};
    for (size_t i = 0; i < sources.count; i++) {
        const char *path = sources.items[i];
        const aiv_text *text = files_text(&build->files, path);
        const char *real = text != NULL && has_words(text->bytes, words) &&
                                   has_words(host_source_code(build, path), words)
                               ? files_real_path(&build->files, path)
                               : NULL;
        if (real != NULL) {
            list_add_new(build->arena, &found, real);
        }
    }
    return found;
}

/* The parts of a symbol's qualified name: "int a::B::f<long>(int)" gives a, B and f. */
static word_list name_parts(aiv_arena *arena, const char *symbol) {
    word_list parts = {0};
    int32_t depth = 0;
    for (const char *at = symbol; *at != '\0' && (depth > 0 || *at != '(');) {
        size_t length = 0;
        while (scan_is_word_character(at[length])) {
            length++;
        }
        if (depth == 0 && *at == ' ') {
            parts = (word_list){0};
        } else if (depth == 0 && length > 0) {
            list_add(arena, &parts, aiv_arena_copy(arena, at, length));
            if (strcmp(parts.items[parts.count - 1], "operator") == 0) {
                break;
            }
        }
        depth += (*at == '<' || *at == '[') - (*at == '>' || *at == ']');
        at += length > 0 ? length : 1;
    }
    return parts;
}

/* A method may be defined through another name for its class, so that name can be left out. */
static word_list naming(toolchain_build *build, word_list sources, word_list parts) {
    word_list found = with_words(build, sources, parts);
    if (found.count > 0 || parts.count < 3) {
        return found;
    }
    word_list words = {0};
    for (size_t i = 0; i + 2 < parts.count; i++) {
        list_add(build->arena, &words, parts.items[i]);
    }
    list_add(build->arena, &words, parts.items[parts.count - 1]);
    const char *member = aiv_arena_printf(build->arena, "::%s", parts.items[parts.count - 1]);
    const word_list likely = with_words(build, sources, words);
    for (size_t i = 0; i < likely.count; i++) {
        if (strstr(host_source_code(build, likely.items[i]), member) != NULL) {
            list_add(build->arena, &found, likely.items[i]);
        }
    }
    return found;
}

word_list host_sources_defining(toolchain_build *build, tree_tier tier, const char *symbol) {
    const word_list parts = name_parts(build->arena, symbol);
    word_list found = {0};
    if (parts.count == 0) {
        return found;
    }
    const char *name = parts.items[parts.count - 1];
    /* A vtable or a typeinfo goes with the methods of its class. */
    const bool is_for_class = text_starts_with(symbol, "vtable for ") ||
                              text_starts_with(symbol, "typeinfo for ") ||
                              text_starts_with(symbol, "VTT for ");
    const char *prefix = aiv_arena_printf(build->arena, "%s::", name);
    const word_list candidates = naming(build, host_sources_of_tier(build, tier), parts);
    for (size_t i = 0; i < candidates.count; i++) {
        const char *code = host_source_code(build, candidates.items[i]);
        if (is_for_class ? strstr(code, prefix) != NULL
                         : strcmp(name, "operator") == 0 || scan_defines(code, name)) {
            list_add(build->arena, &found, candidates.items[i]);
        }
    }
    return found;
}

static bool registers(const char *code, const char *macro, const char *type, const char *call) {
    for (const char *at = code; (at = scan_find_word(code, at, macro)) != NULL; at++) {
        const char *open = scan_skip_spaces(at + strlen(macro));
        const char *name = scan_skip_spaces(open + (*open == '('));
        if (text_starts_with(name, type) && *scan_skip_spaces(name + strlen(type)) == ')') {
            const char *found = scan_find_word(code, name, call);
            if (found != NULL && found < name + strcspn(name, ";")) {
                return true;
            }
        }
    }
    return false;
}

word_list host_sources_registering(toolchain_build *build, word_list sources, const char *type,
                                   const char *macro, const char *call) {
    word_list words = {0};
    word_list found = {0};
    pairs_add(build->arena, &words, call, type);
    const word_list candidates = with_words(build, sources, words);
    for (size_t i = 0; i < candidates.count; i++) {
        const char *code = host_source_code(build, candidates.items[i]);
        if (registers(code, macro, type, call) || registers(code, "IMPL_OP", type, call)) {
            list_add(build->arena, &found, candidates.items[i]);
        }
    }
    return found;
}
