#include "host/run/signature.h"

#include "host/base/json.h"

#include <stdlib.h>
#include <string.h>

static json_t *new_list(void) {
    return aiv_allocated(json_array());
}

static void add(json_t *list, json_t *item) {
    (void)aiv_allocated(json_array_append_new(list, item) == 0 ? list : NULL);
}

static const char *as_text(aiv_arena *arena, json_t *value) {
    char *text = aiv_allocated(json_dumps(aiv_allocated(value), JSON_COMPACT));
    const char *kept = aiv_arena_copy(arena, text, strlen(text));
    free(text);
    json_decref(value);
    return kept;
}

static json_t *params_as_json(const op_param *param) {
    json_t *list = new_list();
    for (; param->name != NULL; param++) {
        add(list, json_pack("{so sb sb}", "name", aiv_json_text(param->name), "is_list",
                            param->is_list, "is_optional", param->is_optional));
    }
    return list;
}

const char *signature_of_operator(aiv_arena *arena, const op_definition *op) {
    json_t *inputs = params_as_json(op->inputs);
    for (size_t i = 0; op->descriptor != NULL && i < json_array_size(inputs); i++) {
        (void)json_object_set_new(json_array_get(inputs, i), "is_optional",
                                  json_boolean(op->descriptor->inputs[i].optional));
    }
    json_t *attrs = new_list();
    for (const op_attr_spec *attr = op->attrs; attr->name != NULL; attr++) {
        add(attrs, json_pack("{so sb}", "name", aiv_json_text(attr->name), "takes_text",
                             attr->kind == OP_ATTR_WORD || attr->takes_words));
    }
    return as_text(arena,
                   json_pack("{so so so so}", "name", aiv_json_text(op->name), "inputs", inputs,
                             "outputs", params_as_json(op->outputs), "attrs", attrs));
}

static json_t *layout_as_json(const toolchain_struct *layout) {
    static const char *const kinds[] = {
        [TOOLCHAIN_FIELD_SIGNED] = "int",     [TOOLCHAIN_FIELD_UNSIGNED] = "uint",
        [TOOLCHAIN_FIELD_FLOAT] = "float",    [TOOLCHAIN_FIELD_BOOL] = "bool",
        [TOOLCHAIN_FIELD_HALF] = "float",     [TOOLCHAIN_FIELD_BFLOAT] = "bfloat",
        [TOOLCHAIN_FIELD_POINTER] = "pointer"};
    json_t *fields = new_list();
    for (const toolchain_field *field = layout->fields;
         layout->field_count > 0 && field < layout->fields + layout->field_count; field++) {
        add(fields, json_pack("{so ss sI sI sI}", "name", aiv_json_text(field->name), "kind",
                              kinds[field->kind], "offset", (json_int_t)field->offset, "size",
                              (json_int_t)field->size, "count", (json_int_t)field->count));
    }
    return json_pack("{so sI so}", "name", aiv_json_text(layout->name), "size",
                     (json_int_t)layout->size, "fields", fields);
}

static json_t *parameters_as_json(const bare_parameters *parameters) {
    json_t *list = new_list();
    AIV_EACH(const bare_parameter, parameter, *parameters) {
        add(list, json_pack("{so sb sb so}", "name", aiv_json_text(parameter->name), "is_pointer",
                            parameter->is_pointer, "is_const", parameter->is_const, "layout",
                            layout_as_json(&parameter->layout)));
    }
    return list;
}

const char *signature_of_bare(aiv_arena *arena, const bare_library *library,
                              const bare_types *types) {
    json_t *kernels = new_list();
    json_t *templates = new_list();
    json_t *structs = new_list();
    for (size_t i = 0; i < library->kernels.count; i++) {
        add(kernels, json_pack("{so sb so}", "name", aiv_json_text(library->kernels.items[i]),
                               "is_simt", library->threads.items[i][0] != '\0', "parameters",
                               parameters_as_json(&types->kernels[i])));
    }
    for (size_t i = 0; i < library->templates.count; i++) {
        add(templates, aiv_json_text(library->templates.items[i]));
    }
    AIV_EACH(const toolchain_struct, layout, types->structs) {
        add(structs, layout_as_json(layout));
    }
    return as_text(arena, json_pack("{ss so so so}", "library", library->identity, "kernels",
                                    kernels, "templates", templates, "structs", structs));
}
