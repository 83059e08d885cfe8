#include "host/toolchain/toolchain.h"

#include "host/base/notice.h"
#include "host/toolchain/entry.h"
#include "host/toolchain/host.h"
#include "host/toolchain/kernel.h"
#include "host/toolchain/request.h"
#include "host/toolchain/settings.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *key_of_job(toolchain_build *build, const char *job) {
    word_list parts = {0};
    pairs_add(build->arena, &parts, build->request_key, job);
    return hash_of_list(build->arena, parts);
}

static aiv_strings as_strings(word_list list) {
    return (aiv_strings){list.items, list.count};
}

const toolchain_definition *
toolchain_definitions(aiv_arena *arena, const toolchain_request *request, aiv_error *error) {
    toolchain_build *build = build_start(arena, request, error);
    if (build == NULL) {
        return NULL;
    }
    const char *key = key_of_job(build, "definitions");
    cache_record record;
    if (!build_recall(build, key, &record) &&
        !build_finish(build, key, &record, host_build_definitions(build, &record, error))) {
        return NULL;
    }
    const word_list types = pairs_all(arena, record.facts, "type");
    const word_list chips = pairs_all(arena, record.facts, "chips");
    ARRAY_OF(toolchain_definition) definitions = {0};
    for (size_t i = 0; i < types.count; i++) {
        word_list names = {0};
        list_add_split(arena, &names, chips.items[i]);
        if (request->op == NULL || names_match(types.items[i], request->op)) {
            ARRAY_ADD(arena, &definitions,
                      (toolchain_definition){types.items[i], as_strings(names)});
        }
    }
    if (definitions.count == 0) {
        aiv_error_set(error, request->at, "%s defines no operator '%s'; it has %s", request->folder,
                      request->op, list_joined(arena, types, ", "));
    }
    return definitions.items;
}

toolchain_operator *toolchain_open(aiv_arena *arena, const toolchain_request *request,
                                   aiv_error *error) {
    toolchain_build *build = build_start(arena, request, error);
    if (build == NULL) {
        return NULL;
    }
    const char *key = key_of_job(build, "host");
    cache_record *host = &build->host;
    if (!build_recall(build, key, host) &&
        !build_finish(build, key, host,
                      host_build(build, host, error) && entry_find(build, &host->facts, error))) {
        return NULL;
    }
    const word_list warnings = pairs_all(arena, host->facts, "warning");
    for (size_t i = 0; i < warnings.count; i++) {
        aiv_notice("aivsim: %s\n", warnings.items[i]);
    }
    toolchain_operator *op = AIV_NEW(arena, toolchain_operator, 1);
    *op = (toolchain_operator){.type = pairs_first(host->facts, "chosen"),
                               .host_library = host->product,
                               .entry_file = pairs_first(host->facts, "entry_file"),
                               .entry_function = pairs_first(host->facts, "entry_function"),
                               .auto_sync = pairs_first(host->facts, "auto_sync")[0] == 't',
                               .no_ftz = pairs_first(host->facts, "ftz")[0] == 'f',
                               .chips = as_strings(pairs_all(arena, host->facts, "chip")),
                               .cores_per_block = 1,
                               .build = build};
    return op;
}

/* A kernel's record also lists what the host half looked at, so it cannot outlive that. */
static const cache_record *kernel_for(toolchain_build *build, const toolchain_variant *variant,
                                      bool wants_all_keys, aiv_error *error) {
    aiv_arena scratch = {0};
    text_buffer job = {0};
    text_add(&scratch, &job, "%s %" PRIu64 " %d%d%d", build->host.product, variant->key,
             variant->is_checked, variant->is_deterministic, wants_all_keys);
    const size_t count = pairs_all(&scratch, build->host.facts, "dtype").count;
    for (size_t i = 0; i < count; i++) {
        const toolchain_tensor tensor = variant->tensors[i];
        text_add(&scratch, &job, tensor.is_present ? " %d:%d" : " -", tensor.dtype, tensor.format);
    }
    cache_record *record = map_get(&build->kernels, text_of(job));
    const char *name = record == NULL ? aiv_arena_copy(build->arena, job.items, job.count) : NULL;
    aiv_arena_clear(&scratch);
    if (record != NULL) {
        return record;
    }
    const aiv_error *failure = map_get(&build->failed_kernels, name);
    if (failure != NULL) {
        *error = *failure;
        return NULL;
    }
    const char *key = key_of_job(build, name);
    record = AIV_NEW(build->arena, cache_record, 1);
    if (!build_recall(build, key, record) &&
        !build_finish(
            build, key, record,
            (wants_all_keys ? kernel_build_all : kernel_build)(build, variant, record, error))) {
        aiv_error *kept = AIV_NEW(build->arena, aiv_error, 1);
        *kept = *error;
        map_put(build->arena, &build->failed_kernels, name, kept);
        return NULL;
    }
    map_put(build->arena, &build->kernels, name, record);
    return record;
}

const char *toolchain_kernel(toolchain_operator *op, const toolchain_variant *variant,
                             aiv_error *error) {
    const cache_record *record = kernel_for(op->build, variant, false, error);
    if (record == NULL) {
        return NULL;
    }
    op->cores_per_block = pairs_first(record->facts, "cores_per_block")[0] - '0';
    op->lacks_key = pairs_first(record->facts, "lacks_key") != NULL;
    return record->product;
}

const toolchain_outline *toolchain_outline_of(toolchain_operator *op,
                                              const toolchain_variant *variant, aiv_error *error) {
    toolchain_build *build = op->build;
    const cache_record *kernel = kernel_for(build, variant, false, error);
    toolchain_outline *outline = kernel != NULL ? map_get(&build->outlines, kernel->product) : NULL;
    if (kernel == NULL || outline != NULL) {
        return outline;
    }
    outline = AIV_NEW(build->arena, toolchain_outline, 1);
    const bool is_known = kernel_outline(build, variant, outline, error);
    (void)build_finish(build, NULL, NULL, false); /* which removes its temporary files */
    if (is_known) {
        map_put(build->arena, &build->outlines, kernel->product, outline);
    }
    return is_known ? outline : NULL;
}

bool toolchain_check_kernels(toolchain_operator *op, aiv_error *error) {
    toolchain_build *build = op->build;
    const word_list dtypes = pairs_all(build->arena, build->host.facts, "dtype");
    const word_list formats = pairs_all(build->arena, build->host.facts, "format");
    toolchain_tensor *tensors = AIV_NEW(build->arena, toolchain_tensor, dtypes.count);
    for (size_t i = 0; i < dtypes.count; i++) {
        tensors[i] = (toolchain_tensor){true, (int32_t)strtol(dtypes.items[i], NULL, 10),
                                        (int32_t)strtol(formats.items[i], NULL, 10)};
    }
    return kernel_for(build, &(toolchain_variant){.tensors = tensors}, true, error) != NULL;
}
