#include "host/toolchain/describe.h"

#include "host/toolchain/inquiry.h"
#include "host/toolchain/settings.h"

#include <ctype.h>
#include <string.h>

static const host_tensor_def *tensor_at(const host_op_def *def, size_t index) {
    return index < def->input_count ? &def->inputs[index] : &def->outputs[index - def->input_count];
}

/* The first column whose dtypes are all ordinary ones, else the first. */
static size_t plain_column(const inquiry *q, const host_op_def *def) {
    for (size_t column = 0; column < def->column_count; column++) {
        bool is_plain = true;
        for (size_t i = 0; i < def->input_count + def->output_count; i++) {
            const host_dtype *dtype = inquiry_dtype(q, tensor_at(def, i)->dtypes[column]);
            is_plain &= dtype != NULL && dtype->kernel_type != NULL && dtype->bits >= 8 &&
                        strstr(dtype->name, "FLOAT8") == NULL &&
                        strstr(dtype->name, "COMPLEX") == NULL;
        }
        if (is_plain) {
            return column;
        }
    }
    return 0;
}

static void answer_definition(const inquiry *q, const host_op_def *def) {
    const host_registrations files = q->bridge->registrations(def->type);
    inquiry_answer(q, "chosen", def->type);
    inquiry_answer(q, "error", def->error);
    inquiry_answer(q, "tiling", files.tiling);
    inquiry_answer(q, "infer_shape", files.infer_shape);
    inquiry_answer(q, "infer_dtype", files.infer_dtype);
    for (size_t i = 0; i < def->chip_count; i++) {
        inquiry_answer(q, "chip", def->chips[i]);
    }
    for (size_t i = 0; i < def->setting_count; i++) {
        const host_setting setting = def->settings[i];
        inquiry_answer(q, "file", strcmp(setting.key, "opFile.value") == 0 ? setting.value : NULL);
        inquiry_answer(q, "function",
                       strcmp(setting.key, "opInterface.value") == 0 ? setting.value : NULL);
    }
    if (def->column_count == 0 && def->input_count + def->output_count > 0) {
        inquiry_answer(q, "error", "its tensors have no DataType");
    } else if (def->error == NULL) {
        const size_t column = plain_column(q, def);
        bool has_shape_buffer = false;
        for (size_t i = 0; i < def->input_count + def->output_count; i++) {
            inquiry_answer_number(q, "dtype", tensor_at(def, i)->dtypes[column]);
            inquiry_answer_number(q, "format", tensor_at(def, i)->formats[column]);
            has_shape_buffer |= tensor_at(def, i)->shape_depends_on_compute;
        }
        inquiry_answer_number(q, "inputs", (int64_t)def->input_count);
        inquiry_answer_number(
            q, "arguments", (int64_t)(def->input_count + def->output_count + has_shape_buffer + 2));
    }
}

static void ask_operator(inquiry *q) {
    const toolchain_build *build = q->build;
    const host_op_def *chosen = NULL;
    size_t matches = 0;
    const char *type = NULL;
    for (size_t i = 0; (type = q->bridge->type_at(i)) != NULL; i++) {
        const host_op_def *def = q->bridge->definition(type, build->chip->name);
        if (def == NULL ||
            !(path_is_below(def->file, build->folder) || list_has(build->sources, def->file))) {
            continue;
        }
        word_list chips = {0};
        list_add_all(q->arena, &chips, def->chips, def->chip_count);
        inquiry_answer(q, "type", type);
        inquiry_answer(q, "chips", list_joined(q->arena, chips, " "));
        if (build->request.op == NULL || names_match(type, build->request.op)) {
            chosen = def;
            matches++;
        }
    }
    if (matches == 1) {
        answer_definition(q, chosen);
    }
}

bool describe_operator(toolchain_build *build, const char *library, word_list *answer,
                       aiv_error *error) {
    return inquiry_run((inquiry){.build = build, .library = library, .ask = ask_operator}, answer,
                       error);
}

static const host_op_def *chosen_definition(const inquiry *q) {
    return q->bridge->definition(pairs_first(q->build->host.facts, "chosen"), q->build->chip->name);
}

static void answer_macro(const inquiry *q, const char *prefix, const char *name,
                         const char *value) {
    if (value != NULL) {
        inquiry_answer(q, "macro", aiv_arena_printf(q->arena, "%s%s", prefix, name));
        inquiry_answer(q, "value", value);
    }
}

static void answer_tensor(const inquiry *q, const host_tensor_def *def, bool is_output,
                          toolchain_tensor tensor) {
    const host_dtype *dtype = inquiry_dtype(q, tensor.dtype);
    const char *format = q->bridge->format_name(tensor.format);
    char *name = aiv_arena_printf(q->arena, "%s%s", def->name,
                                  is_output && def->same_as_input >= 0 ? "_REF" : "");
    for (char *at = name; *at != '\0'; at++) {
        *at = isalnum((unsigned char)*at) ? (char)toupper((unsigned char)*at) : '_';
    }
    answer_macro(q, "DTYPE_", name, dtype != NULL ? dtype->kernel_type : NULL);
    answer_macro(q, "ORIG_DTYPE_", name, dtype != NULL ? dtype->name : NULL);
    answer_macro(q, "FORMAT_", name,
                 format != NULL ? aiv_arena_printf(q->arena, "FORMAT_%s", format) : NULL);
}

static void answer_struct(const inquiry *q, const host_struct *layout) {
    text_buffer text = {0};
    text_buffer members = {0};
    size_t end = 0;
    /* The high-level API's structs come from its own header. */
    text_add(q->arena, &text, "#ifndef AIVSIM_HAS_%s\nstruct %s {\n", layout->name, layout->name);
    for (size_t i = 0; i < layout->field_count; i++) {
        const host_field *field = &layout->fields[i];
        if (field->offset > end) {
            text_add(q->arena, &text, "    uint8_t %sPH[%zu] = {};\n", field->name,
                     field->offset - end);
        }
        text_add(q->arena, &text, "    %s %s", field->nested ? field->nested->name : field->type,
                 field->name);
        text_add(q->arena, &text, field->count > 0 ? "[%zu] = {};\n" : " = {};\n", field->count);
        text_add(q->arena, &members, "%s ", field->nested != NULL ? field->nested->name : "");
        end = field->offset + (field->nested != NULL ? field->nested->size : field->element_size) *
                                  (field->count > 0 ? field->count : 1);
    }
    if (layout->size > end) {
        text_add(q->arena, &text, "    uint8_t %sPH[%zu] = {};\n", layout->name,
                 layout->size - end);
    }
    text_add(q->arena, &text,
             "};\n#endif\nstatic_assert(sizeof(%s) == %zu, \"%s has another size on the host\");\n",
             layout->name, layout->size > 0 ? layout->size : 1, layout->name);
    inquiry_answer(q, "struct", layout->name);
    inquiry_answer(q, "definition", text_of(text));
    inquiry_answer(q, "members", text_of(members));
}

static void ask_variant(inquiry *q) {
    const host_op_def *def = chosen_definition(q);
    for (size_t i = 0; i < def->input_count + def->output_count; i++) {
        if (q->variant->tensors[i].is_present) {
            answer_tensor(q, tensor_at(def, i), i >= def->input_count, q->variant->tensors[i]);
        }
    }
    const host_struct *layout = NULL;
    for (size_t i = 0; (layout = q->bridge->struct_at(i)) != NULL; i++) {
        answer_struct(q, layout);
    }
    layout = q->bridge->struct_for_key(def->type, q->variant->key);
    inquiry_answer(q, "registered", layout != NULL ? layout->name : NULL);
    const char *prefix = aiv_arena_printf(q->arena, "%s_", def->type);
    const char *name = NULL;
    for (size_t i = 0; (name = q->bridge->struct_registration_at(i, &layout)) != NULL; i++) {
        inquiry_answer(q, "registered_for_a_key",
                       text_starts_with(name, prefix) ? layout->name : NULL);
    }
}

bool describe_variant(toolchain_build *build, const toolchain_variant *variant, word_list *answer,
                      aiv_error *error) {
    return inquiry_run(
        (inquiry){
            .build = build, .library = build->host.product, .ask = ask_variant, .variant = variant},
        answer, error);
}
