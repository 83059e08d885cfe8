#include "host/toolchain/compiler.h"

#include "host/process/process.h"

#include <stdlib.h>
#include <string.h>

static const char *const own_folders[BUILD_SIDES] = {
    [BUILD_HOST] = "ascendc/host", [BUILD_DEVICE] = "ascendc/basic . ascendc/host"};

/* A function that ends without its `return` stops there, and does not run on into other code. */
static const char language_flags[] = "-std=c++17 -fPIC -fno-strict-aliasing -w -Wno-narrowing "
                                     "-fsanitize=return -fsanitize-undefined-trap-on-error";
static const char tool_flags[] = "-pipe -fdiagnostics-color=never";
/* Full debug information holds the layout of tiling structs. A section for each function lets the
 * linker drop those that nothing calls, with the symbols that only they need. */
static const char host_flags[] =
    "-O0 -g -ffunction-sections -fdata-sections -DOP_SUBMOD_NAME=\"OPS\" -DLOG_CPP";
/* An instruction's source line comes from its return address, so each call must stay a call. */
static const char position_flags[] = "-O1 -g1 -fno-omit-frame-pointer -fno-optimize-sibling-calls";
static const char kernel_flags[] = "-fvisibility=hidden -fno-exceptions";
static const char checked_flags[] =
    "-fsanitize=thread -fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset";

typedef struct family_flags {
    const char *common, *kernel, *checked;
} family_flags;

/* g++ does not report a struct that is loaded straight into a call, as a half is in `f(x[i])`, or
 * that is stored straight from one. So it must inline the calls. */
static const family_flags gcc_flags = {
    "-fno-gnu-unique -fmax-errors=20",
    "-fpermissive -fno-crossjumping -fno-tree-tail-merge -fno-ipa-icf",
    "--param=tsan-instrument-func-entry-exit=0 -DAIVSIM_WITHOUT_CALLS=__attribute__((flatten))"};
/* By default, clang reports only the store of `p[i] += 1`, and the load may be the fault. */
static const family_flags clang_flags = {
    "-Xclang -fno-pch-timestamp -fstandalone-debug -Wno-non-pod-varargs",
    "-fno-builtin -mllvm -enable-tail-merge=false",
    "-mllvm -tsan-instrument-func-entry-exit=0 -mllvm -tsan-instrument-read-before-write "
    "-DAIVSIM_WITHOUT_CALLS="};

static const char *find_program(file_view *files, const char *name) {
    const char *setting = strchr(name, '/') == NULL ? environment_setting("PATH") : NULL;
    const word_list folders =
        list_of_parts(files->arena, setting, setting != NULL ? strlen(setting) : 0, ':');
    for (size_t i = 0; i < folders.count; i++) {
        const char *path =
            path_join(files->arena, folders.items[i][0] ? folders.items[i] : ".", name);
        if (files_is_file(files, path)) {
            return path;
        }
    }
    return name;
}

const char *compiler_identity(file_view *files, word_list command) {
    static const char *const variables[] = {"CPATH",        "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                                            "LIBRARY_PATH", "COMPILER_PATH",  "GCC_EXEC_PREFIX"};
    word_list parts = {0};
    for (size_t i = 0; i < command.count; i++) {
        const char *word = command.items[i];
        const char *path = word[0] == '@' ? word + 1 : find_program(files, word);
        pairs_add(files->arena, &parts, word, word[0] != '-' ? files_hash(files, path) : "");
    }
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
        const char *value = environment_setting(variables[i]);
        list_add(files->arena, &parts, value != NULL ? value : "");
    }
    return hash_of_list(files->arena, parts);
}

/* Takes the version and the include folders from what `-v` prints. */
static word_list read_probe(aiv_arena *arena, const process_result *result) {
    const word_list lines = list_of_parts(arena, result->output, result->size, '\n');
    word_list facts = {0};
    bool is_in_list = false;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        if (line[0] != ' ') {
            is_in_list = text_ends_with(line, "search starts here:");
        } else if (is_in_list) {
            pairs_add(arena, &facts, "folder", line + 1);
        }
        if (line[0] != ' ' && strstr(line, " version ") != NULL) {
            pairs_add(arena, &facts, "version", line);
        }
    }
    return facts;
}

static bool probe(toolchain_build *build, word_list words, const char *key, cache_record *record,
                  aiv_error *error) {
    if (cache_load(&build->cache, key, CACHE_BY_CONTENTS, record)) {
        return true;
    }
    list_add_split(build->arena, &words, "-E -v -x c++ /dev/null");
    const process_result result = process_finish(
        build->arena, process_start_tool(build->arena, words.items, build->cache.folder));
    if (result.failure != NULL) {
        const char *cause = strstr(result.output, "error: ");
        return aiv_fail(error, build->request.at,
                        "the C++ compiler '%s' %s; install g++ or clang++, or correct CXX and "
                        "CXXFLAGS\n%.*s",
                        words.items[0], result.failure, cause ? (int)strcspn(cause, "\n") : 0,
                        cause ? cause : "");
    }
    *record = (cache_record){.facts = read_probe(build->arena, &result)};
    cache_save(&build->cache, key, CACHE_BY_CONTENTS, record);
    return true;
}

static void set_folders(toolchain_build *build, build_compiler *compiler, word_list system) {
    aiv_arena *arena = build->arena;
    for (size_t side = 0; side < BUILD_SIDES; side++) {
        const word_list own = compiler->own_folders[side] =
            compiler_own_folders(arena, (build_side)side);
        list_add_all(arena, &compiler->folders[side], own.items, own.count);
        list_add_all(arena, &compiler->folders[side], system.items, system.count);
    }
}

bool compiler_find(toolchain_build *build, aiv_error *error) {
    if (build->compiler != NULL) {
        return true;
    }
    aiv_arena *arena = build->arena;
    build_compiler *compiler = AIV_NEW(arena, build_compiler, 1);
    const char *name = environment_setting("CXX");
    word_list words = {0};
    list_add_split(arena, &compiler->command, name != NULL ? name : "c++");
    list_add_all(arena, &words, compiler->command.items, compiler->command.count);
    list_add_split(arena, &words, environment_setting("CXXFLAGS"));
    const char *key = compiler_identity(&build->files, words);
    cache_record record;
    if (!probe(build, words, key, &record, error)) {
        return false;
    }
    const char *version = pairs_first(record.facts, "version");
    compiler->identity = aiv_arena_printf(arena, "%s%s", key, hash_of_list(arena, record.facts));
    compiler->is_clang = version != NULL && strstr(version, "clang") != NULL;
    set_folders(build, compiler, pairs_all(arena, record.facts, "folder"));
    build->compiler = compiler;
    build_note(build, "compiler: %s", version != NULL ? version : words.items[0]);
    return true;
}

/* An optimiser would merge and move the code of different lines. */
const char *compiler_coverage_flags(bool is_clang) {
    return is_clang ? "-O0 -fsanitize-coverage=trace-pc,no-prune"
                    : "-O0 -fsanitize-coverage=trace-pc";
}

word_list compiler_command(toolchain_build *build, compile_mode mode) {
    aiv_arena *arena = build->arena;
    const build_compiler *compiler = build->compiler;
    const family_flags *family = compiler->is_clang ? &clang_flags : &gcc_flags;
    word_list words = {0};
    list_add_all(arena, &words, compiler->command.items, compiler->command.count);
    list_add_split(arena, &words, language_flags);
    list_add_split(arena, &words, tool_flags);
    list_add_split(arena, &words, family->common);
    if (mode == COMPILE_HOST) {
        list_add_split(arena, &words, host_flags);
    } else {
        list_add_split(arena, &words, position_flags);
        list_add_split(arena, &words, kernel_flags);
        list_add_split(arena, &words, family->kernel);
        list_add(arena, &words,
                 aiv_arena_printf(arena, "-D__NPU_ARCH__=%s", build->chip->arch_macro));
    }
    if (mode == COMPILE_KERNEL_CHECKED) {
        list_add_split(arena, &words, checked_flags);
        list_add_split(arena, &words, family->checked);
    }
    list_add_split(arena, &words, environment_setting("CXXFLAGS"));
    /* After the user's flags: scalar arithmetic must not depend on the compiler. */
    list_add(arena, &words, "-ffp-contract=off");
    if (build->request.is_covered) {
        list_add_split(arena, &words, compiler_coverage_flags(compiler->is_clang));
    }
    for (size_t i = 0; i < build->request.defines.count; i++) {
        list_add(arena, &words, aiv_arena_printf(arena, "-D%s", build->request.defines.items[i]));
    }
    const word_list folders = compiler->own_folders[side_of(mode)];
    for (size_t i = 0; i < folders.count; i++) {
        pairs_add(arena, &words, "-isystem", folders.items[i]);
    }
    return words;
}

word_list compiler_program_flags(aiv_arena *arena, bool is_clang) {
    const family_flags *family = is_clang ? &clang_flags : &gcc_flags;
    const char *const parts[] = {language_flags, family->common, position_flags,
                                 family->kernel, checked_flags,  family->checked};
    word_list words = {0};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        list_add_split(arena, &words, parts[i]);
    }
    return words;
}

word_list compiler_own_folders(aiv_arena *arena, build_side side) {
    const char *root = installed_path(arena, "include");
    word_list folders = {0};
    list_add_split(arena, &folders, own_folders[side]);
    for (size_t i = 0; i < folders.count; i++) {
        folders.items[i] =
            folders.items[i][0] == '.' ? root : path_join(arena, root, folders.items[i]);
    }
    return folders;
}

word_list compiler_link_command(toolchain_build *build) {
    word_list words = {0};
    list_add_all(build->arena, &words, build->compiler->command.items,
                 build->compiler->command.count);
    list_add_split(build->arena, &words, environment_setting("CXXFLAGS"));
    list_add(build->arena, &words, "-shared");
    if (build->request.is_covered) {
        list_add(build->arena, &words, COMPILER_COVERAGE_LINK_FLAG);
    }
    return words;
}

const char *compiler_first_header(toolchain_build *build, build_side side) {
    return path_join(build->arena, build->compiler->own_folders[side].items[0],
                     side == BUILD_HOST ? "aivsim_host.h" : "kernel_operator.h");
}
