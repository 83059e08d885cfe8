#include "host/run/bare.h"

#include "host/base/path.h"
#include "host/run/signature.h"
#include "kernels/ascendc/bare.h"
#include "kernels/ascendc/folder.h"
#include "kernels/call/lists.h"

#include <string.h>

static const char *function_of(const bare_request *request) {
    return json_string_value(json_object_get(request->launch, "function"));
}

static int64_t number_in(const json_t *object, const char *key) {
    return (int64_t)json_number_value(json_object_get(object, key));
}

static const bare_library *build_once(const bare_request *request, aiv_error *error) {
    run_folder *folder = request->folder;
    const aiv_case *c = request->c;
    const char *function = function_of(request);
    const char *instance = function != NULL && strchr(function, '<') != NULL ? function : NULL;
    const char *key = aiv_arena_printf(c->arena, "%s%s\nbare %s", request->key,
                                       ascendc_chip_name(c->device), instance ? instance : "");
    if (folder->key == NULL || strcmp(folder->key, key) != 0) {
        folder_free(folder);
        const char *source = c->kernel.sources.items[0];
        const toolchain_request asked = {.folder = aiv_path_beside(c->arena, source, "."),
                                         .chip = ascendc_chip_name(c->device),
                                         .include = c->kernel.include,
                                         .defines = c->kernel.defines,
                                         .entry_file = source,
                                         .entry_function = instance,
                                         .is_bare = true};
        folder->bare = bare_build(&folder->arena, &asked, request->is_checked, &folder->error);
        folder->key = aiv_arena_printf(&folder->arena, "%s", key);
    }
    if (folder->bare == NULL) {
        *error = folder->error;
    }
    return folder->bare;
}

const char *bare_signature(const bare_request *request, aiv_error *error) {
    const bare_library *library = build_once(request, error);
    void *const *functions =
        library != NULL
            ? folder_open_library(&request->folder->kernel, library->path, BARE_FUNCTIONS, error)
            : NULL;
    bare_types types;
    return functions != NULL &&
                   bare_read_types(request->c->arena, library, functions, &types, error)
               ? signature_of_bare(request->c->arena, library, &types)
               : NULL;
}

static bare_argument argument_of(aiv_arena *arena, const json_t *given) {
    const json_t *list = json_object_get(given, "bytes");
    uint8_t *bytes = list != NULL ? AIV_NEW(arena, uint8_t, json_array_size(list)) : NULL;
    for (size_t i = 0; bytes != NULL && i < json_array_size(list); i++) {
        bytes[i] = (uint8_t)json_number_value(json_array_get(list, i));
    }
    return (bare_argument){.tensor = json_string_value(json_object_get(given, "tensor")),
                           .bytes = bytes,
                           .is_writable = json_is_true(json_object_get(given, "is_writable")),
                           .is_workspace = json_object_get(given, "workspace") != NULL,
                           .workspace_bytes = number_in(given, "workspace")};
}

/* An entry of `outputs` that names an input declares nothing. */
static const op_param *params_of(const aiv_case *c, aiv_tensor_specs specs,
                                 const op_param *inputs) {
    op_param *params = AIV_NEW(c->arena, op_param, specs.count + 1);
    for (size_t i = 0, count = 0; i < specs.count; i++) {
        if (inputs == NULL || aiv_names_find(AIV_NAMES(inputs), specs.items[i].name) < 0) {
            params[count++] = (op_param){.name = specs.items[i].name, .in_place = -1};
        }
    }
    return params;
}

static bare_launch launch_of(const bare_request *request) {
    const aiv_case *c = request->c;
    const json_t *given = json_object_get(request->launch, "arguments");
    bare_argument *arguments = AIV_NEW(c->arena, bare_argument, json_array_size(given));
    for (size_t i = 0; i < json_array_size(given); i++) {
        arguments[i] = argument_of(c->arena, json_array_get(given, i));
    }
    const op_param *inputs = params_of(c, c->inputs, NULL);
    return (bare_launch){.name = function_of(request),
                         .inputs = inputs,
                         .outputs = params_of(c, c->outputs, inputs),
                         .arguments = arguments,
                         .argument_count = json_array_size(given),
                         .blocks = number_in(request->launch, "blocks"),
                         .ub_bytes = number_in(request->launch, "ub_bytes"),
                         .auto_sync = json_is_true(json_object_get(request->launch, "auto_sync"))};
}

const op_definition *bare_load(const bare_request *request, aiv_error *error) {
    const bare_library *library = build_once(request, error);
    const aiv_device_module *module =
        library != NULL ? folder_open_library(&request->folder->kernel, library->path,
                                              AIV_DEVICE_MODULE_SYMBOL, error)
                        : NULL;
    if (module == NULL) {
        return NULL;
    }
    bare_launch launch = launch_of(request);
    /* A worker that replaces another builds again, and the source may have been edited. */
    const char *built = json_string_value(json_object_get(request->launch, "library"));
    const bool is_same = built != NULL && strcmp(built, library->identity) == 0;
    for (size_t i = 0; is_same && i < library->kernels.count; i++) {
        if (strcmp(library->kernels.items[i], launch.name) == 0) {
            launch.entry = &module->entries[i];
            launch.cores_per_block = library->cores_per_block.items[i][0] - '0';
            return ascendc_define_bare(aiv_case_pool(request->c), &launch);
        }
    }
    aiv_error_set(error, aiv_whole_file(request->c->kernel.sources.items[0]),
                  "it has changed since it was compiled; call aivsim.compile again");
    return NULL;
}
