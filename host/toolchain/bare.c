#include "host/toolchain/bare.h"

#include "host/toolchain/bare_survey.h"
#include "host/toolchain/diagnose.h"
#include "host/toolchain/kernel.h"
#include "host/toolchain/objects.h"
#include "host/toolchain/request.h"

#include <string.h>

static void add_kernel(toolchain_build *build, word_list *facts, const char *name,
                       const bare_kernel *kernel) {
    const int32_t cores = kernel->cores_per_block;
    const bool is_simt = kernel->is_simt && strcmp(build->chip->arch_macro, "3510") == 0;
    const char *bound = kernel->has_bound ? "AIV_MOST_THREADS" : "1024";
    pairs_add(build->arena, facts, "kernel", name);
    pairs_add(build->arena, facts, "threads", is_simt ? bound : "");
    pairs_add(build->arena, facts, "cores_per_block", cores == 0 ? "0" : cores == 2 ? "2" : "1");
}

static bool choose_kernels(toolchain_build *build, bare_kernels found, word_list *facts,
                           aiv_error *error) {
    const char *instance = build->request.entry_function;
    const char *stem =
        instance != NULL ? aiv_arena_copy(build->arena, instance, strcspn(instance, "< ")) : NULL;
    for (size_t i = 0; i < found.count; i++) {
        const bare_kernel *kernel = &found.items[i];
        if (kernel->is_template && stem != NULL && strcmp(kernel->name, stem) == 0) {
            add_kernel(build, facts, instance, kernel);
            return true;
        }
        if (kernel->is_template) {
            pairs_add(build->arena, facts, "template", kernel->name);
        } else if (instance == NULL) {
            add_kernel(build, facts, kernel->name, kernel);
        }
    }
    return instance == NULL || aiv_fail(error, aiv_whole_file(build->request.entry_file),
                                        "it has no kernel template %s", stem);
}

static bool is_program(const source_unit *unit) {
    const char *code = unit->files.items[0]->scanned.code;
    return scan_find_word(code, code, "main") != NULL;
}

/* Each list has a last item more, since the source may have only templates. */
static const char *wrapper_of(aiv_arena *arena, const source_unit *unit, word_list facts) {
    const word_list kernels = pairs_all(arena, facts, "kernel");
    const word_list threads = pairs_all(arena, facts, "threads");
    text_buffer text = {0};
    text_add(arena, &text,
             "#line 1 \"" GENERATED_NAME "\"\n#include <kernel_tiling/kernel_tiling.h>\n"
             "%s#include \"%s\"\n#include <ascendc/device/bare_entry.h>\nAIVSIM_MODULE(",
             is_program(unit) ? "#include <aivsim_program/asc.h>\n" : "",
             unit->files.items[0]->copy_name);
    for (size_t i = 0; i < kernels.count; i++) {
        if (threads.items[i][0] != '\0') {
            text_add(arena, &text, "aivsim::describe_threads<(&%s), %s>(),\n", kernels.items[i],
                     threads.items[i]);
        } else {
            text_add(arena, &text, "aivsim::describe_bare<(&%s)>(),\n", kernels.items[i]);
        }
    }
    text_add(arena, &text, "{})\nAIV_API void *const " BARE_FUNCTIONS "[] = {");
    for (size_t i = 0; i < kernels.count; i++) {
        text_add(arena, &text, "reinterpret_cast<void *>(+(&%s)),\n", kernels.items[i]);
    }
    text_add(arena, &text, "nullptr};\n");
    return text_of(text);
}

/* The types of the parameters come from full debug information. Host code may use acl. */
static void add_flags(toolchain_build *build, object_job *job) {
    const char *acl = installed_path(build->arena, "include/ascendc/acl");
    list_add_split(build->arena, &job->flags,
                   "-g -fno-var-tracking -ffunction-sections -fdata-sections");
    pairs_add(build->arena, &job->flags, "-isystem", acl);
    list_add(build->arena, &build->compiler->folders[BUILD_DEVICE], acl);
}

/* Dropped functions keep their debug information, at address 0, so the code must lie well above. */
static const char *link_kernels(toolchain_build *build, compile_mode mode, const char *object,
                                aiv_error *error) {
    word_list operands = {0};
    pairs_add(build->arena, &operands, object, "-Wl,--gc-sections,-Ttext-segment=0x10000000");
    return kernel_link(build, mode, operands, error);
}

static bool build_library(toolchain_build *build, compile_mode mode, cache_record *result,
                          aiv_error *error) {
    aiv_arena *arena = build->arena;
    const char *source = build->request.entry_file;
    object_job job = {.title = path_name(source)};
    if (!aiv_check_regular_file(source, error) || !compiler_find(build, error)) {
        return false;
    }
    add_flags(build, &job);
    if (!sources_read(build, BUILD_DEVICE, files_real_path(&build->files, source), &job.unit,
                      error)) {
        return false;
    }
    for (size_t i = 0; i < job.unit.files.count; i++) {
        pairs_add(arena, &result->facts, "file", job.unit.files.items[i]->path);
    }
    pairs_add(arena, &result->facts, "identity", job.unit.hash);
    bare_kernels found;
    if (!bare_survey(build, job, &found, error) ||
        !choose_kernels(build, found, &result->facts, error)) {
        return false;
    }
    job.wrapper = wrapper_of(arena, &job.unit, result->facts);
    result->product = objects_compile(build, mode, (object_job *[]){&job}, 1, error)
                          ? link_kernels(build, mode, job.step.record.product, error)
                          : NULL;
    return result->product != NULL;
}

const bare_library *bare_build(aiv_arena *arena, const toolchain_request *request, bool is_checked,
                               aiv_error *error) {
    toolchain_build *build = build_start(arena, request, error);
    if (build == NULL) {
        return NULL;
    }
    const compile_mode mode = is_checked ? COMPILE_KERNEL_CHECKED : COMPILE_KERNEL;
    word_list parts = {0};
    pairs_add(arena, &parts, build->request_key, is_checked ? "bare, checked" : "bare");
    const char *key = hash_of_list(arena, parts);
    cache_record record;
    if (!build_recall(build, key, &record) &&
        !build_finish(build, key, &record, build_library(build, mode, &record, error))) {
        return NULL;
    }
    /* The request's texts may not last as long as the arena. */
    word_list facts = {0};
    for (size_t i = 0; i < record.facts.count; i++) {
        list_add(arena, &facts, aiv_arena_printf(arena, "%s", record.facts.items[i]));
    }
    bare_library *library = AIV_NEW(arena, bare_library, 1);
    *library = (bare_library){.path = record.product,
                              .identity = pairs_first(facts, "identity"),
                              .kernels = pairs_all(arena, facts, "kernel"),
                              .cores_per_block = pairs_all(arena, facts, "cores_per_block"),
                              .threads = pairs_all(arena, facts, "threads"),
                              .templates = pairs_all(arena, facts, "template"),
                              .files = pairs_all(arena, facts, "file")};
    return library;
}
