/* An object is named after a hash of its command and its preprocessed text. That covers every
 * header, flag and compiler version, and leaves nothing to lock or to go stale. */
#include "host/toolchain/compile.h"

#include "host/base/output.h"
#include "host/base/path.h"
#include "host/judge/judge.h"
#include "host/process/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value != NULL && value[strspn(value, " \t")] != '\0' ? value : NULL;
}

const char *compile_cache_folder(aiv_arena *arena) {
    const char *folder = setting("AIVSIM_CACHE");
    if (folder == NULL && setting("XDG_CACHE_HOME") != NULL) {
        folder = aiv_arena_printf(arena, "%s/aivsim", setting("XDG_CACHE_HOME"));
    } else if (folder == NULL && setting("HOME") != NULL) {
        folder = aiv_arena_printf(arena, "%s/.cache/aivsim", setting("HOME"));
    }
    aiv_error ignored;
    return folder != NULL && aiv_make_folders(folder, &ignored) && access(folder, W_OK | X_OK) == 0
               ? folder
               : NULL;
}

/* The headers are in ../include from the program, both installed and in a build folder. */
static const char *header_folder(aiv_arena *arena) {
    char program[PATH_MAX] = "";
    const ssize_t length = readlink("/proc/self/exe", program, sizeof program - 1);
    return aiv_path_beside(arena, length > 0 ? program : ".", "../include");
}

/* Keeps a file's name from being taken for an option, or for a file of options. */
static const char *as_operand(aiv_arena *arena, const char *path) {
    return path[0] == '-' || path[0] == '@' ? aiv_arena_printf(arena, "./%s", path) : path;
}

static aiv_strings common_words(aiv_arena *arena, const aiv_kernel_spec *kernel) {
    aiv_strings words = {0};
    words_add_split(arena, &words, setting("CC") != NULL ? setting("CC") : "cc");
    words_add_split(arena, &words,
                    "-std=gnu11 -O2 -g -Wall -Werror=implicit-function-declaration "
                    "-Werror=incompatible-pointer-types");
    words_add_split(arena, &words, setting("CFLAGS"));
    /* After the user's flags: scalar arithmetic must not depend on the compiler. */
    words_add_split(arena, &words, "-ffp-contract=off -fPIC -fvisibility=hidden");
    words_add(arena, &words, aiv_arena_printf(arena, "-I%s", header_folder(arena)));
    for (size_t i = 0; i < kernel->include.count; i++) {
        words_add(arena, &words,
                  aiv_arena_printf(arena, "-I%s", as_operand(arena, kernel->include.items[i])));
    }
    for (size_t i = 0; i < kernel->defines.count; i++) {
        words_add(arena, &words, aiv_arena_printf(arena, "-D%s", kernel->defines.items[i]));
    }
    for (size_t i = 0; i < kernel->sources.count; i++) {
        words_add(arena, &words, as_operand(arena, kernel->sources.items[i]));
    }
    return words;
}

static bool run_compiler(aiv_arena *arena, const aiv_kernel_spec *kernel, aiv_strings words,
                         process_result *result, aiv_error *error) {
    *result = process_run(arena, words.items, NULL);
    if (result->failure == NULL) {
        return true;
    }
    return aiv_fail(error, kernel->at, "cannot compile %s: the compiler '%s' %s%s\n%s",
                    kernel->sources.items[0], words.items[0], result->failure,
                    result->size == 0 ? "; install a C compiler, or set CC" : "", result->output);
}

static uint64_t mix_in(uint64_t hash, const char *bytes, size_t size) {
    return (hash << 7 | hash >> 57) * 0x9E3779B97F4A7C15U + judge_digest_bytes(bytes, size);
}

/* 0 if the sources cannot be preprocessed. */
static uint64_t fingerprint(aiv_arena *arena, aiv_strings words) {
    words_add_split(arena, &words, "-E -dD -w");
    const process_result text = process_run(arena, words.items, NULL);
    uint64_t hash = mix_in(0, text.output, text.size);
    for (size_t i = 0; i < words.count; i++) {
        hash = mix_in(hash, words.items[i], strlen(words.items[i]));
    }
    return text.failure == NULL ? hash | 1 : 0;
}

static bool build(aiv_arena *arena, const aiv_kernel_spec *kernel, aiv_strings words,
                  const char *object, aiv_error *error) {
    words_add_split(arena, &words, "-shared -lm -o");
    words_add(arena, &words, object);
    process_result result;
    if (!run_compiler(arena, kernel, words, &result, error)) {
        return false;
    }
    (void)fputs(result.output, stderr);
    return true;
}

static const char *object_path(aiv_arena *arena, const char *cache, uint64_t hash) {
    return aiv_arena_printf(arena, "%s/%016jx.so", as_operand(arena, cache), (uintmax_t)hash);
}

const char *compile_kernel(aiv_arena *arena, const aiv_kernel_spec *kernel, const char *cache,
                           aiv_error *error) {
    const aiv_strings words = common_words(arena, kernel);
    const uint64_t hash = fingerprint(arena, words);
    const char *object = object_path(arena, cache, hash);
    if (hash != 0 && access(object, R_OK) == 0) {
        return object;
    }
    char *partial = aiv_arena_printf(arena, "%s.XXXXXX", object);
    const int descriptor = mkstemp(partial);
    if (descriptor < 0) {
        aiv_error_set(error, kernel->at,
                      "cannot write to the kernel cache %s: %s; set AIVSIM_CACHE", cache,
                      strerror(errno));
        return NULL;
    }
    (void)close(descriptor);
    bool is_built = build(arena, kernel, words, partial, error);
    /* An object from sources that changed meanwhile must not be found under the old hash. */
    if (is_built && (hash == 0 || fingerprint(arena, words) != hash)) {
        object = aiv_arena_printf(arena, "%s.so", partial);
    }
    if (is_built && rename(partial, object) != 0) {
        is_built = aiv_fail(error, kernel->at, "cannot write %s: %s", object, strerror(errno));
    }
    (void)unlink(partial);
    return is_built ? object : NULL;
}
