#include "host/toolchain/program.h"

#include "ascendc/acl/aivsim_program/libm.h"
#include "host/base/notice.h"
#include "host/base/path.h"
#include "host/process/process.h"
#include "host/process/scratch.h"
#include "host/toolchain/compiler.h"
#include "host/toolchain/launches.h"
#include "host/toolchain/program_arguments.h"
#include "host/toolchain/simt_source.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* A program must load the sanitizers of aivsim's own compiler first, whichever compiler links it.
 */
#if defined(AIV_SANITIZED) && defined(__clang__)
static const char sanitizer_flags[] = "-fsanitize=address,undefined";
#elif defined(AIV_SANITIZED)
static const char sanitizer_flags[] = "-Wl,--no-as-needed -lasan -lubsan";
#else
static const char sanitizer_flags[] = "";
#endif

#define WRAP(name, T) ",--wrap=" #name
static const char wrap_flag[] =
    "-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset" AIV_LIBM(WRAP, WRAP, WRAP, WRAP);

typedef struct program_job {
    aiv_arena *arena;
    const program_request *request;
    program_arguments arguments;
    word_list compiler;
    bool is_clang;
    const char *work;
    aiv_error *error;
} program_job;

static void add_list(program_job *job, word_list *command, word_list more) {
    list_add_all(job->arena, command, more.items, more.count);
}

static bool run(program_job *job, word_list command) {
    if (job->request->verbose) {
        aiv_notice("%s\n", list_joined(job->arena, command, " "));
    }
    const char *failure = process_run_attached(job->arena, command.items, STDOUT_FILENO);
    if (failure != NULL && !text_starts_with(failure, "exited")) {
        aiv_error_set(job->error, (aiv_location){0}, "%s %s", command.items[0], failure);
    }
    return failure == NULL;
}

static bool find_compiler(program_job *job) {
    const char *name = environment_setting("CXX");
    if (job->request->compiler != NULL) {
        list_add(job->arena, &job->compiler, job->request->compiler);
    } else {
        list_add_split(job->arena, &job->compiler, name != NULL ? name : "c++");
    }
    word_list command = {0};
    add_list(job, &command, job->compiler);
    list_add(job->arena, &command, "--version");
    const process_result result = process_run(job->arena, command.items, NULL);
    job->is_clang = strstr(result.output, "clang") != NULL;
    return result.failure == NULL ||
           aiv_fail(job->error, (aiv_location){0},
                    "the C++ compiler '%s' %s; install g++ or clang++, or correct CXX",
                    command.items[0], result.failure);
}

static bool is_c(const char *source) {
    return text_ends_with(source, ".c");
}

static word_list compile_command(program_job *job, const char *source) {
    word_list command = {0};
    add_list(job, &command, job->compiler);
    if (is_c(source)) {
        list_add_split(job->arena, &command, "-g1 -fPIC");
    } else {
        add_list(job, &command, compiler_program_flags(job->arena, job->is_clang));
    }
    add_list(job, &command, job->arguments.common);
    /* After the user's flags: arithmetic and source lines must not depend on them. */
    list_add_split(job->arena, &command,
                   "-fno-fast-math -fmath-errno -ffp-contract=off -fno-omit-frame-pointer "
                   "-fno-optimize-sibling-calls");
    /* libm's sqrt must stay a call, or the runtime could not refuse it to a SIMT thread. */
    list_add_split(job->arena, &command, job->is_clang ? "" : "-fno-tree-builtin-call-dce");
    return command;
}

static void add_headers(program_job *job, word_list *command, const char *source) {
    aiv_arena *arena = job->arena;
    const char *own = installed_path(arena, "include/ascendc/acl");
    pairs_add(arena, command, "-isystem", own);
    if (is_c(source)) {
        pairs_add(arena, command, "-isystem", installed_path(arena, "include"));
        return;
    }
    const word_list folders = compiler_own_folders(arena, BUILD_DEVICE);
    for (size_t i = 0; i < folders.count; i++) {
        pairs_add(arena, command, "-isystem", folders.items[i]);
    }
    list_add(arena, command,
             aiv_arena_printf(arena, "-D__NPU_ARCH__=%s", job->arguments.chip->arch_macro));
    if (job->request->is_cpu_test) {
        list_add_split(arena, command, "-DASCENDC_CPU_DEBUG=1 -D__CCE_KT_TEST__=1");
    }
    pairs_add(arena, command, "-include", path_join(arena, own, "aivsim_program/first.h"));
    if (job->request->is_cpu_test || text_ends_with(source, ".asc")) {
        pairs_add(arena, command, "-include", path_join(arena, own, "aivsim_program/asc.h"));
    }
}

/* The compiler would name the rule and its file after the temporary text. */
static void name_dependencies(program_job *job, word_list *command, const char *target) {
    const program_arguments *given = &job->arguments;
    if (given->writes_dependencies && !given->names_dependency_file) {
        const char *name = aiv_arena_printf(job->arena, "%s.d", aiv_path_stem(job->arena, target));
        pairs_add(job->arena, command, "-MF", aiv_path_beside(job->arena, target, name));
    }
    if (given->writes_dependencies && !given->names_dependency_target) {
        pairs_add(job->arena, command, "-MQ", target);
    }
}

/* `text` may be NULL, for standard output. */
static bool preprocess(program_job *job, const char *source, const char *target, const char *text) {
    word_list command = compile_command(job, source);
    add_headers(job, &command, source);
    add_list(job, &command, job->arguments.preprocess);
    name_dependencies(job, &command, target);
    /* Otherwise g++ breaks a line around each macro of a system header. */
    list_add_split(job->arena, &command, job->is_clang ? "" : "-ftrack-macro-expansion=0");
    list_add_split(job->arena, &command, is_c(source) ? "-E -x c" : "-E -x c++");
    list_add(job->arena, &command, source);
    if (text != NULL) {
        pairs_add(job->arena, &command, "-o", text);
    }
    return run(job, command);
}

static bool has_simt(const program_job *job, const char *source) {
    return !is_c(source) && strcmp(job->arguments.chip->arch_macro, "3510") == 0;
}

static bool rewrite(program_job *job, const char *path, bool with_simt) {
    aiv_arena arena = {0};
    aiv_text text;
    text_buffer rewritten = {0};
    bool is_done = aiv_text_read(&arena, path, &text, job->error) &&
                   launches_rewrite(&arena, text, job->arguments.is_simt, &rewritten, job->error);
    if (is_done) {
        text = (aiv_text){path, text_of(rewritten), rewritten.count};
        text = with_simt ? *simt_rewrite(&arena, &text) : text;
        is_done = write_file(path, text.bytes, text.size) ||
                  aiv_fail(job->error, aiv_whole_file(path), "cannot write it: %s; set TMPDIR",
                           strerror(errno));
    }
    aiv_arena_clear(&arena);
    return is_done;
}

/* Rewritten SIMT code has a few macros left to expand. */
static void name_language(program_job *job, word_list *command, const char *source) {
    if (has_simt(job, source)) {
        list_add_split(job->arena, command, "-undef -nostdinc -D__ubuf__= -x c++ -imacros");
        list_add(job->arena, command, installed_path(job->arena, "include/ascendc/simt/marks.h"));
    } else {
        pairs_add(job->arena, command, "-x", is_c(source) ? "cpp-output" : "c++-cpp-output");
    }
}

static bool compile(program_job *job, const program_source *source) {
    static const char *const steps[] = {[GOAL_LINK] = "-c",
                                        [GOAL_OBJECT] = "-c",
                                        [GOAL_ASSEMBLY] = "-S",
                                        [GOAL_SYNTAX] = "-fsyntax-only"};
    aiv_arena *arena = job->arena;
    program_arguments *given = &job->arguments;
    const char *target = given->output != NULL
                             ? given->output
                             : aiv_arena_printf(arena, "%s.%c", aiv_path_stem(arena, source->path),
                                                given->goal == GOAL_ASSEMBLY ? 's' : 'o');
    if (given->goal == GOAL_TEXT) {
        return preprocess(job, source->path, target, given->output);
    }
    const char *text = aiv_arena_printf(arena, "%s/%zu.ii", job->work, source->link_index);
    const char *product = target;
    if (given->goal == GOAL_LINK) {
        product = given->link.items[source->link_index] = aiv_arena_printf(arena, "%s.o", text);
    }
    word_list command = compile_command(job, source->path);
    name_language(job, &command, source->path);
    pairs_add(arena, &command, steps[given->goal], text);
    pairs_add(arena, &command, "-o", product);
    return preprocess(job, source->path, target, text) &&
           rewrite(job, text, has_simt(job, source->path)) && run(job, command);
}

static bool link_program(program_job *job) {
    aiv_arena *arena = job->arena;
    const char *folder = installed_path(arena, "lib/aivsim");
    word_list command = {0};
    add_list(job, &command, job->compiler);
    list_add_split(arena, &command, sanitizer_flags);
    add_list(job, &command, job->arguments.common);
    add_list(job, &command, job->arguments.link);
    list_add(arena, &command, path_join(arena, folder, "libaivsim_linked.a"));
    list_add(arena, &command, path_join(arena, folder, "libaivsim_host_api.a"));
    list_add(arena, &command, path_join(arena, folder, "libaivsim_runtime.so"));
    pairs_add(arena, &command, "-Xlinker", "-rpath");
    pairs_add(arena, &command, "-Xlinker", folder);
    pairs_add(arena, &command, "-pthread", wrap_flag);
    pairs_add(arena, &command, "-o",
              job->arguments.output != NULL ? job->arguments.output : "a.out");
    return run(job, command);
}

static bool read_request(program_job *job) {
    const program_request *request = job->request;
    program_arguments *given = &job->arguments;
    word_list words = {0};
    if (request->chip != NULL) {
        pairs_add(job->arena, &words, "--npu-soc", request->chip);
    }
    list_add_split(job->arena, &words,
                   request->compiler == NULL ? environment_setting("CXXFLAGS") : NULL);
    list_add_all(job->arena, &words, request->words.items, request->words.count);
    if (!program_arguments_read(job->arena, (aiv_strings){words.items, words.count}, given,
                                job->error)) {
        return false;
    }
    given->chip = given->chip != NULL ? given->chip : build_chips;
    if (given->goal == GOAL_LINK ? !given->has_inputs : given->sources.count == 0) {
        return aiv_fail(job->error, (aiv_location){0}, "cc needs a source, such as add.asc");
    }
    if (given->goal != GOAL_LINK && given->output != NULL && given->sources.count > 1) {
        return aiv_fail(job->error, (aiv_location){0},
                        "with -c, -S or -E, -o takes only one source");
    }
    /* The compiler cannot see this itself, since it gets a temporary file. */
    for (size_t i = 0; given->output != NULL && i < given->sources.count; i++) {
        if (aiv_same_file(given->output, given->sources.items[i].path)) {
            return aiv_fail(job->error, aiv_whole_file(given->output),
                            "-o would overwrite this source");
        }
    }
    return true;
}

program_outcome program_build(aiv_arena *arena, const program_request *request, aiv_error *error) {
    program_job job = {.arena = arena, .request = request, .error = error};
    *error = (aiv_error){0};
    if (!read_request(&job) || !find_compiler(&job) || (job.work = scratch_create(error)) == NULL) {
        return PROGRAM_UNUSABLE;
    }
    bool is_built = true;
    for (size_t i = 0; is_built && i < job.arguments.sources.count; i++) {
        is_built = compile(&job, &job.arguments.sources.items[i]);
    }
    is_built = is_built && (job.arguments.goal != GOAL_LINK || link_program(&job));
    scratch_remove();
    return is_built ? PROGRAM_BUILT : PROGRAM_FAILED;
}
