/* The key of a C kernel is its command and its preprocessed text, which costs little in C and
 * covers every header. The linker tells which object files and libraries it read. */
#include "host/toolchain/compile.h"

#include "host/base/notice.h"
#include "host/process/machine.h"
#include "host/toolchain/compiler.h"
#include "host/toolchain/steps.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Keeps a file's name from being taken for an option, or for a file of options. */
static const char *as_operand(aiv_arena *arena, const char *path) {
    return path[0] == '-' || path[0] == '@' ? aiv_arena_printf(arena, "./%s", path) : path;
}

static bool is_clang(aiv_arena *arena, const char *compiler) {
    word_list words = {0};
    list_add_split(arena, &words, compiler);
    list_add(arena, &words, "--version");
    return strstr(process_run(arena, words.items, NULL).output, "clang") != NULL;
}

static word_list common_words(aiv_arena *arena, const aiv_kernel_spec *kernel) {
    const char *setting = environment_setting("CC");
    const char *compiler = setting != NULL ? setting : "cc";
    word_list words = {0};
    list_add_split(arena, &words, compiler);
    list_add_split(arena, &words,
                   "-std=gnu11 -O2 -g -Wall -Werror=implicit-function-declaration "
                   "-Werror=incompatible-pointer-types");
    list_add_split(arena, &words, environment_setting("CFLAGS"));
    /* After the user's flags: scalar arithmetic must not depend on the compiler. */
    list_add_split(arena, &words, "-ffp-contract=off -fPIC -fvisibility=hidden");
    if (kernel->is_covered) {
        list_add_split(arena, &words, compiler_coverage_flags(is_clang(arena, compiler)));
        list_add(arena, &words, COMPILER_COVERAGE_LINK_FLAG);
    }
    list_add(arena, &words, aiv_arena_printf(arena, "-I%s", installed_path(arena, "include")));
    for (size_t i = 0; i < kernel->include.count; i++) {
        list_add(arena, &words,
                 aiv_arena_printf(arena, "-I%s", as_operand(arena, kernel->include.items[i])));
    }
    for (size_t i = 0; i < kernel->defines.count; i++) {
        list_add(arena, &words, aiv_arena_printf(arena, "-D%s", kernel->defines.items[i]));
    }
    for (size_t i = 0; i < kernel->sources.count; i++) {
        list_add(arena, &words, as_operand(arena, kernel->sources.items[i]));
    }
    return words;
}

static const char *key_of(aiv_arena *arena, const aiv_kernel_spec *kernel, const char *work) {
    file_view files = {.arena = arena};
    word_list words = common_words(arena, kernel);
    word_list parts = {0};
    list_add(arena, &parts, compiler_identity(&files, words));
    list_add_split(arena, &words, "-E -dD -w");
    const process_result text = process_finish(arena, process_start_tool(arena, words.items, work));
    list_add(arena, &parts, hash_of_bytes(arena, text.output, text.size));
    return hash_of_list(arena, parts);
}

/* Only after a failed compile, since a kernel for the C API may have any name. */
static bool is_ascend_c(const char *source, const char *compiler_output) {
    char real[PATH_MAX];
    return strstr(compiler_output, "kernel_operator.h") != NULL ||
           (text_ends_with(source, ".cpp") && realpath(source, real) != NULL &&
            (strstr(real, "/op_kernel/") != NULL || strstr(real, "/op_host/") != NULL));
}

const char *compile_kernel(aiv_arena *arena, const aiv_kernel_spec *kernel, const char *cache,
                           const char *work, aiv_error *error) {
    file_view files = {.arena = arena};
    const build_cache store = {&files, cache};
    build_step step = {.key = key_of(arena, kernel, work),
                       .extension = ".so",
                       .command = common_words(arena, kernel),
                       .is_saved_by_caller = true};
    if (step_recall(&store, &step)) {
        return step.record.product;
    }
    step_list steps = {0};
    list_add_split(arena, &step.command, "-shared -lm");
    ARRAY_ADD(arena, &steps, &step);
    steps_run(&store, work, steps, 1);
    /* An object from sources that changed meanwhile must not be found under the old key. */
    if (step.has_known_inputs && strcmp(step.key, key_of(arena, kernel, work)) == 0) {
        cache_save(&store, step.key, CACHE_BY_CONTENTS, &step.record);
    }
    machine_unlock(step.key);
    if (step.result.failure != NULL && is_ascend_c(kernel->sources.items[0], step.result.output)) {
        aiv_error_set(error, kernel->at,
                      "%s is Ascend C; as `kernel`, name the operator's folder, which has op_host/ "
                      "and op_kernel/",
                      kernel->sources.items[0]);
        return NULL;
    }
    if (step.result.failure != NULL) {
        aiv_error_set(error, kernel->at, "cannot compile %s: the compiler '%s' %s%s\n%s",
                      kernel->sources.items[0], step.command.items[0], step.result.failure,
                      step.result.size == 0 ? "; install a C compiler, or set CC" : "",
                      step.result.output);
        return NULL;
    }
    aiv_notice_bytes(step.result.output, step.result.size);
    cache_trim(&store);
    return step.record.product;
}
