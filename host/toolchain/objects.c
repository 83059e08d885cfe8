#include "host/toolchain/objects.h"

#include "host/toolchain/diagnose.h"
#include "host/toolchain/trees.h"

#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

static const char *key_of(toolchain_build *build, word_list command, const char *content) {
    aiv_arena *arena = build->arena;
    word_list parts = {0};
    pairs_add(arena, &parts, build->compiler->identity, hash_of_list(arena, command));
    list_add(arena, &parts, content);
    return hash_of_list(arena, parts);
}

static bool run_steps(toolchain_build *build, step_list steps, size_t needed, aiv_error *error) {
    if (steps.count > 0 && build_work_folder(build, error) == NULL) {
        return false;
    }
    steps_run(&build->cache, build->work, steps, build->request.jobs);
    for (size_t i = 0; i < needed; i++) {
        if (steps.items[i]->result.failure != NULL) {
            return diagnose_step(build, steps.items[i], error);
        }
    }
    return true;
}

static build_step *header_step(toolchain_build *build, compile_mode mode) {
    build_step *step = AIV_NEW(build->arena, build_step, 1);
    *step = (build_step){.title = mode == COMPILE_HOST ? "aivsim's host headers (done once)"
                                                       : "aivsim's device headers (done once)",
                         .extension = ".gch",
                         .command = compiler_command(build, mode)};
    list_add_split(build->arena, &step->command, "-x c++-header");
    list_add(build->arena, &step->command, compiler_first_header(build, side_of(mode)));
    step->key = key_of(build, step->command, "");
    return step;
}

/* Gives the flags that use the precompiled header, and the files that it was made of. */
static bool precompile(toolchain_build *build, compile_mode mode, word_list *flags,
                       word_list *inputs, aiv_error *error) {
    aiv_arena *arena = build->arena;
    build_step *step = header_step(build, mode);
    if (!step_recall(&build->cache, step)) {
        step_list steps = {0};
        ARRAY_ADD(arena, &steps, step);
        /* A kernel comes next, so a processor that would be idle prepares for it. */
        build_step *next = header_step(build, COMPILE_KERNEL_CHECKED);
        if (mode == COMPILE_HOST && steps_at_once(build->request.jobs) > 1 &&
            build->request.chip != NULL && !step_recall(&build->cache, next)) {
            ARRAY_ADD(arena, &steps, next);
        }
        if (!run_steps(build, steps, 1, error)) {
            return false;
        }
    }
    *inputs = step->record.inputs;
    if (build->compiler->is_clang) {
        pairs_add(arena, flags, "-include-pch", step->record.product);
        return true;
    }
    /* gcc looks for NAME.gch beside a header, and reads the header if that is of no use. */
    const char *text = aiv_arena_printf(arena, "#include <%s>\n",
                                        path_name(compiler_first_header(build, side_of(mode))));
    const char *header =
        build_write(build, aiv_arena_printf(arena, "%s.h", step->key), text, strlen(text), error);
    if (header != NULL) {
        (void)!symlink(step->record.product, aiv_arena_printf(arena, "%s.gch", header));
        pairs_add(arena, flags, "-include", header);
    }
    return header != NULL;
}

static void plan(toolchain_build *build, compile_mode mode, object_job *job) {
    const word_list flags = sources_flags(build, &job->unit);
    job->step = (build_step){
        .title = job->title, .extension = ".o", .command = compiler_command(build, mode)};
    list_add_all(build->arena, &job->step.command, flags.items, flags.count);
    list_add_all(build->arena, &job->step.command, job->flags.items, job->flags.count);
    job->step.key = key_of(build, job->step.command,
                           aiv_arena_printf(build->arena, "%s%s", job->unit.hash,
                                            job->wrapper != NULL ? job->wrapper : ""));
}

static bool add_source(toolchain_build *build, object_job *job, aiv_error *error) {
    aiv_arena *arena = build->arena;
    if (!trees_check_size(build, error) || !sources_copy(build, &job->unit, error)) {
        return false;
    }
    const char *source = job->wrapper == NULL
                             ? path_join(arena, build->work, job->unit.files.items[0]->copy_name)
                             : build_write(build, aiv_arena_printf(arena, "%s.cpp", job->step.key),
                                           job->wrapper, strlen(job->wrapper), error);
    list_add(arena, &job->step.command, source);
    return source != NULL;
}

bool objects_compile(toolchain_build *build, compile_mode mode, object_job *const *jobs,
                     size_t count, aiv_error *error) {
    aiv_arena *arena = build->arena;
    step_list steps = {0};
    word_list flags = {0};
    word_list header_inputs = {0};
    for (size_t i = 0; i < count; i++) {
        build_step *step = &jobs[i]->step;
        if (step->record.product != NULL) {
            continue;
        }
        plan(build, mode, jobs[i]);
        if (step_recall(&build->cache, step)) {
            continue;
        }
        if (steps.count == 0 && !precompile(build, mode, &flags, &header_inputs, error)) {
            return false;
        }
        list_add_all(arena, &step->command, flags.items, flags.count);
        list_add_all(arena, &step->record.inputs, header_inputs.items, header_inputs.count);
        list_add(arena, &step->command, "-c");
        if (!add_source(build, jobs[i], error)) {
            return false;
        }
        ARRAY_ADD(arena, &steps, step);
    }
    return run_steps(build, steps, steps.count, error);
}

const char *objects_preprocess(toolchain_build *build, compile_mode mode, object_job *job,
                               aiv_error *error) {
    aiv_arena *arena = build->arena;
    build_step *step = &job->step;
    plan(build, mode, job);
    pairs_add(arena, &step->command, "-include", compiler_first_header(build, side_of(mode)));
    list_add(arena, &step->command, "-E");
    step->extension = ".ii";
    step->title = NULL;
    step_list steps = {0};
    ARRAY_ADD(arena, &steps, step);
    aiv_text text;
    return (step_recall(&build->cache, step) ||
            (add_source(build, job, error) && run_steps(build, steps, 1, error))) &&
                   aiv_text_read(arena, step->record.product, &text, error)
               ? text.bytes
               : NULL;
}

const char *objects_link(toolchain_build *build, word_list operands, const char *exported,
                         aiv_error *error) {
    aiv_arena *arena = build->arena;
    build_step step = {.extension = ".so", .command = compiler_link_command(build)};
    list_add_all(arena, &step.command, operands.items, operands.count);
    step.key = key_of(build, step.command, exported != NULL ? exported : "");
    if (step_recall(&build->cache, &step)) {
        return step.record.product;
    }
    if (exported != NULL) {
        const char *text = aiv_arena_printf(arena, "{ global: %s; local: *; };\n", exported);
        const char *script = build_write(build, "exports", text, strlen(text), error);
        if (script == NULL) {
            return NULL;
        }
        pairs_add(arena, &step.command, "-Xlinker",
                  aiv_arena_printf(arena, "--version-script=%s", script));
    }
    step_list steps = {0};
    ARRAY_ADD(arena, &steps, &step);
    return run_steps(build, steps, 1, error) ? step.record.product : NULL;
}

/* The names in nm's lines, whose kind letter must be one of `kinds`. */
static bool list_symbols(toolchain_build *build, const char *option, const char *path,
                         const char *kinds, word_list *names, aiv_error *error) {
    enum { KIND_AT = 2 * sizeof(void *) + 1 };
    aiv_arena *arena = build->arena;
    const char *const words[] = {"nm", "--demangle", option, path, NULL};
    const process_result result =
        process_finish(arena, process_start_tool(arena, words, build->cache.folder));
    if (result.failure != NULL) {
        return aiv_fail(error, build->request.at, "nm, which is part of binutils, %s\n%s",
                        result.failure, result.output);
    }
    const word_list lines = list_of_parts(arena, result.output, result.size, '\n');
    *names = (word_list){0};
    for (size_t i = 0; i < lines.count; i++) {
        if (strlen(lines.items[i]) > KIND_AT + 2 && strchr(kinds, lines.items[i][KIND_AT])) {
            list_add(arena, names, lines.items[i] + KIND_AT + 2);
        }
    }
    return true;
}

bool objects_undefined(toolchain_build *build, const char *library, word_list *names,
                       aiv_error *error) {
    word_list all;
    *names = (word_list){0};
    if (!list_symbols(build, "--dynamic", library, "U", &all, error)) {
        return false;
    }
    for (size_t i = 0; i < all.count; i++) {
        /* One that has a version was found in a system library. */
        if (strchr(all.items[i], '@') == NULL && dlsym(RTLD_DEFAULT, all.items[i]) == NULL) {
            list_add_new(build->arena, names, all.items[i]);
        }
    }
    return true;
}

/* IEEE 754 leaves these no freedom, so the device has the same results. */
static const char exact_maths[] =
    "ceil copysign fabs fdim floor fma fmax fmin fmod frexp ilogb ldexp logb modf nearbyint "
    "nextafter remainder remquo rint round scalbln scalbn trunc";

bool objects_host_maths(toolchain_build *build, const char *library, word_list *names,
                        aiv_error *error) {
    word_list all;
    *names = (word_list){0};
    if (!list_symbols(build, "--dynamic", library, "U", &all, error)) {
        return false;
    }
    for (size_t i = 0; i < all.count; i++) {
        const size_t length = strcspn(all.items[i], "@");
        const char *name = aiv_arena_copy(build->arena, all.items[i], length);
        const char *stem = aiv_arena_copy(build->arena, name, length - text_ends_with(name, "f"));
        Dl_info found;
        if (dladdr(dlsym(RTLD_DEFAULT, name), &found) != 0 &&
            text_starts_with(path_name(found.dli_fname), "libm.") &&
            scan_find_word(exact_maths, exact_maths, name) == NULL &&
            scan_find_word(exact_maths, exact_maths, stem) == NULL) {
            list_add_new(build->arena, names, name);
        }
    }
    return true;
}

bool objects_defined(toolchain_build *build, const char *object, bool wants_weak, word_list *names,
                     aiv_error *error) {
    return list_symbols(build, is_shared_library(object) ? "--dynamic" : "--extern-only", object,
                        wants_weak ? "BDRTVWu" : "BDRT", names, error);
}

bool is_shared_library(const char *path) {
    return text_ends_with(path, ".so") || strstr(path_name(path), ".so.") != NULL;
}
