#include "host/run/folder.h"

#include "host/run/resolve.h"
#include "kernels/ascendc/folder.h"
#include "kernels/call/lists.h"
#include "vector_isa/numerics/fp_env.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

void *folder_open_library(folder_library *library, const char *path, const char *symbol,
                          aiv_error *error) {
    *library = (folder_library){dlopen(path, RTLD_NOW | RTLD_LOCAL), path};
    void *found = library->handle != NULL ? dlsym(library->handle, symbol) : NULL;
    if (found == NULL) {
        aiv_error_set(error, aiv_whole_file(NULL), "cannot load the operator: %s", dlerror());
    }
    (void)fesetenv(FE_DFL_ENV); /* loading a -ffast-math library changes it */
    return found;
}

static bool close_library(folder_library *library) {
    if (library->handle == NULL) {
        return true;
    }
    (void)dlclose(library->handle);
    library->handle = NULL;
    void *left = dlopen(library->path, RTLD_NOW | RTLD_NOLOAD);
    return left == NULL || (dlclose(left), false);
}

bool folder_unload(run_folder *folder) {
    folder->outline = NULL;
    const bool kernel_is_gone = close_library(&folder->kernel);
    return close_library(&folder->host) && kernel_is_gone;
}

void folder_free(run_folder *folder) {
    aiv_arena_clear(&folder->arena);
    folder->key = NULL;
}

static toolchain_tensor *add_tensors(toolchain_tensor *next, const host_argument *arguments,
                                     const op_param *params) {
    for (size_t i = 0; params[i].name != NULL; i++, next++) {
        if (arguments[i].count > 0) {
            const host_tensor *first = arguments[i].tensors;
            *next = (toolchain_tensor){true, first->dtype, first->format};
        }
    }
    return next;
}

static bool load_kernel(void *builder, op_call *call, const ascendc_variant *variant,
                        ascendc_kernel *kernel) {
    run_folder *folder = builder;
    const op_definition *op = call->op;
    toolchain_tensor *tensors = OP_NEW(call->pool, toolchain_tensor,
                                       (size_t)(AIV_LENGTH(op->inputs) + AIV_LENGTH(op->outputs)));
    (void)add_tensors(add_tensors(tensors, variant->inputs, op->inputs), variant->outputs,
                      op->outputs);
    const toolchain_variant wanted = {
        .tensors = tensors, .key = variant->key, .is_checked = variant->is_checked};
    aiv_error error;
    const char *path = toolchain_kernel(folder->built, &wanted, &error);
    if (path != NULL && folder->is_covered) {
        folder->outline = toolchain_outline_of(folder->built, &wanted, &error);
        folder->tiling_key = variant->key;
        path = folder->outline != NULL ? path : NULL;
    }
    kernel->module =
        path != NULL ? folder_open_library(&folder->kernel, path, AIV_DEVICE_MODULE_SYMBOL, &error)
                     : NULL;
    kernel->cores_per_block = folder->built->cores_per_block;
    kernel->lacks_key = folder->built->lacks_key;
    if (kernel->module == NULL) {
        (void)op_refuse(call, "%s", aiv_error_cause(&error));
    }
    return kernel->module != NULL;
}

static const char *type_name(const toolchain_field *field) {
    if (field->kind == TOOLCHAIN_FIELD_FLOAT) {
        return field->size == sizeof(float) ? "float" : "double";
    }
    return field->kind == TOOLCHAIN_FIELD_SIGNED ? "int" : "unsigned";
}

static const host_struct *find_struct(void *builder, op_call *call, const host_tiling *tiling) {
    aiv_error error;
    const toolchain_struct *found = toolchain_tiling_struct(((run_folder *)builder)->built,
                                                            tiling->key, tiling->data_size, &error);
    if (found == NULL) {
        (void)op_refuse(call, "%s", aiv_error_cause(&error));
        return NULL;
    }
    host_field *fields = OP_NEW(call->pool, host_field, found->field_count);
    for (size_t i = 0; i < found->field_count; i++) {
        const toolchain_field *field = &found->fields[i];
        fields[i] = (host_field){field->name, type_name(field), field->offset,
                                 field->size, field->count,     NULL};
    }
    host_struct *layout = OP_NEW(call->pool, host_struct, 1);
    *layout = (host_struct){found->name, found->size, fields, found->field_count};
    return layout;
}

static const char *kept_text(aiv_arena *arena, const char *text) {
    return text != NULL ? aiv_arena_printf(arena, "%s", text) : NULL;
}

static aiv_strings kept_strings(aiv_arena *arena, aiv_strings strings) {
    const aiv_strings kept = {AIV_NEW(arena, const char *, strings.count + 1), strings.count};
    for (size_t i = 0; i < strings.count; i++) {
        kept.items[i] = kept_text(arena, strings.items[i]);
    }
    return kept;
}

static void suggest_device(aiv_arena *arena, const toolchain_request *request, aiv_error *error) {
    aiv_error unused;
    const toolchain_definition *definition = toolchain_definitions(arena, request, &unused);
    for (size_t i = 0; definition != NULL && i < definition->chips.count; i++) {
        const char *chip = definition->chips.items[i];
        if (aiv_device_find(chip) != NULL && strcmp(chip, request->chip) != 0) {
            aiv_error_append(error, "; write `device: %s` in the case, or pass --set device=%s",
                             chip, chip);
            return;
        }
    }
}

bool folder_lacks_chip(const run_folder *folder) {
    return folder->built == NULL && strstr(folder->error.message, "does not list") != NULL;
}

/* The build outlives the case that asked for it. */
static void build(run_folder *folder, const aiv_case *c, const char *op,
                  const run_settings *settings) {
    aiv_arena *arena = &folder->arena;
    const aiv_kernel_spec *kernel = &c->kernel;
    toolchain_request *request = AIV_NEW(arena, toolchain_request, 1);
    *request = (toolchain_request){.folder = kept_text(arena, kernel->folder),
                                   .chip = ascendc_chip_name(c->device),
                                   .op = kept_text(arena, op),
                                   .search = kept_strings(arena, kernel->search),
                                   .include = kept_strings(arena, kernel->include),
                                   .sources = kept_strings(arena, kernel->sources),
                                   .defines = kept_strings(arena, kernel->defines),
                                   .entry_file = kept_text(arena, kernel->entry),
                                   .entry_function = kept_text(arena, kernel->function),
                                   .edits = settings->edits,
                                   .is_covered = settings->coverage,
                                   .verbose = settings->verbose};
    folder->is_covered = settings->coverage;
    folder->built = toolchain_open(arena, request, &folder->error);
    if (folder_lacks_chip(folder)) {
        suggest_device(arena, request, &folder->error);
    }
}

/* Whether a TTK row's `op_name` is this operator's. */
static bool is_named(const toolchain_operator *built, const char *name) {
    const char *type = built->type;
    const char *at = name;
    for (; *at != '\0' && (*at == '_' || strncasecmp(at, type, 1) == 0); at++) {
        type += *at != '_';
    }
    return (*at == '\0' && *type == '\0') ||
           (built->entry_function != NULL && strcmp(built->entry_function, name) == 0);
}

static bool build_once(run_folder *folder, const aiv_case *c, const char *sources,
                       const run_settings *settings, aiv_error *error) {
    const char *op = c->ttk_row ? NULL : c->op;
    const char *key = aiv_arena_printf(c->arena, "%s%s\n%s", sources, ascendc_chip_name(c->device),
                                       op != NULL ? op : "");
    if (folder->key == NULL || strcmp(folder->key, key) != 0) {
        folder_free(folder);
        build(folder, c, op, settings);
        folder->key = kept_text(&folder->arena, key);
    }
    if (folder->built == NULL) {
        aiv_error_set(error, c->kernel.at, "%s", aiv_error_cause(&folder->error));
    }
    return folder->built != NULL;
}

static const host_bridge *open_bridge(run_folder *folder, const aiv_case *c, aiv_error *error) {
    const void *symbol = folder_open_library(&folder->host, folder->built->host_library,
                                             AIV_HOST_BRIDGE_SYMBOL, error);
    if (symbol == NULL) {
        (void)aiv_error_wrap(error, c->kernel.at);
        return NULL;
    }
    host_bridge_function *function = NULL;
    memcpy(&function, &symbol, sizeof function);
    const host_bridge *bridge = function();
    char *path = AIV_NEW(c->arena, char, PATH_MAX);
    bridge->prefer_folder(realpath(c->kernel.folder, path) != NULL ? path : c->kernel.folder);
    return bridge;
}

const op_definition *folder_load(run_folder *folder, aiv_case *c, const char *key,
                                 const run_settings *settings, aiv_error *error) {
    const host_bridge *bridge =
        build_once(folder, c, key, settings, error) ? open_bridge(folder, c, error) : NULL;
    if (bridge == NULL) {
        return NULL;
    }
    const toolchain_operator *built = folder->built;
    const char *chip = ascendc_chip_name(c->device);
    const ascendc_folder loaded = {.bridge = bridge,
                                   .def = bridge->definition(built->type, chip),
                                   .chip = chip,
                                   .auto_sync = c->kernel.has_auto_sync ? c->kernel.auto_sync
                                                                        : built->auto_sync,
                                   .verbose = settings->verbose,
                                   .builder = folder,
                                   .load_kernel = load_kernel,
                                   .find_struct = find_struct};
    if (loaded.def == NULL || loaded.def->error != NULL) {
        aiv_error_set(error, c->kernel.at, "the OpDef of %s cannot be used: %s", built->type,
                      loaded.def != NULL ? loaded.def->error : "it is gone from the host library");
        return NULL;
    }
    if (aiv_node_get(aiv_node_get(c->tree, "precision"), "ftz") == NULL) {
        c->options.no_ftz = built->no_ftz;
    }
    if (c->ttk_row && c->op != NULL && !is_named(built, c->op)) {
        resolve_skip_other_op(c, built->type);
    }
    return ascendc_define(aiv_case_pool(c), &loaded);
}
