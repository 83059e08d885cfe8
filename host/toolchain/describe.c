#include "host/toolchain/describe.h"

#include "host/process/process.h"
#include "host/toolchain/settings.h"
#include "tiling/ascendc/bridge.h"

#include <ctype.h>
#include <dlfcn.h>
#include <inttypes.h>
#include <string.h>

enum { MOST_SECONDS = 60, MOST_SHOWN_BYTES = 1000 };

typedef struct inquiry {
    toolchain_build *build;
    const char *library;
    void (*ask)(struct inquiry *);
    const toolchain_variant *variant;
    const template_question *question;
    /* In the child. */
    aiv_arena *arena;
    const host_bridge *bridge;
    FILE *stream;
} inquiry;

static void answer(const inquiry *q, const char *name, const char *value) {
    if (value != NULL) {
        (void)fprintf(q->stream, "%s%c%s%c", name, '\0', value, '\0');
    }
}

static void answer_number(const inquiry *q, const char *name, int64_t value) {
    answer(q, name, aiv_arena_printf(q->arena, "%" PRId64, value));
}

static void load_and_ask(FILE *stream, const void *argument) {
    inquiry q = *(const inquiry *)argument;
    q.stream = stream;
    void *library = dlopen(q.library, RTLD_NOW | RTLD_LOCAL);
    const void *symbol = library != NULL ? dlsym(library, AIV_HOST_BRIDGE_SYMBOL) : NULL;
    if (symbol == NULL) {
        answer(&q, "unloadable", dlerror());
    } else {
        host_bridge_function *get_bridge = NULL;
        memcpy(&get_bridge, &symbol, sizeof get_bridge);
        q.bridge = get_bridge();
        q.bridge->prefer_folder(q.build->folder);
        q.ask(&q);
    }
    answer(&q, "done", "");
}

static bool inquire(inquiry q, word_list *pairs, aiv_error *error) {
    const toolchain_build *build = q.build;
    aiv_text text;
    q.arena = build->arena;
    const process_result result = process_call(q.arena, load_and_ask, &q, MOST_SECONDS, &text);
    *pairs = list_of_parts(q.arena, text.bytes, text.size, '\0');
    if (result.failure != NULL || pairs_first(*pairs, "done") == NULL) {
        return aiv_fail(error, build->request.at,
                        "the host code of %s %s while it was loaded; look at its static objects "
                        "and its OpDef\n%.*s",
                        build->folder, result.failure != NULL ? result.failure : "exited",
                        MOST_SHOWN_BYTES, result.output);
    }
    const char *cause = pairs_first(*pairs, "unloadable");
    return cause == NULL || aiv_fail(error, build->request.at,
                                     "cannot load the host code of %s: %s", build->folder, cause);
}

static const host_dtype *dtype_of(const inquiry *q, int64_t code) {
    const host_dtype *dtype = NULL;
    for (size_t i = 0; (dtype = q->bridge->dtype_at(i)) != NULL && dtype->code != code;) {
        i++;
    }
    return dtype;
}

static const host_tensor_def *tensor_at(const host_op_def *def, size_t index) {
    return index < def->input_count ? &def->inputs[index] : &def->outputs[index - def->input_count];
}

/* The first column whose dtypes are all ordinary ones, else the first. */
static size_t plain_column(const inquiry *q, const host_op_def *def) {
    for (size_t column = 0; column < def->column_count; column++) {
        bool is_plain = true;
        for (size_t i = 0; i < def->input_count + def->output_count; i++) {
            const host_dtype *dtype = dtype_of(q, tensor_at(def, i)->dtypes[column]);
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
    answer(q, "chosen", def->type);
    answer(q, "error", def->error);
    answer(q, "tiling", files.tiling);
    answer(q, "infer_shape", files.infer_shape);
    answer(q, "infer_dtype", files.infer_dtype);
    for (size_t i = 0; i < def->chip_count; i++) {
        answer(q, "chip", def->chips[i]);
    }
    for (size_t i = 0; i < def->setting_count; i++) {
        const host_setting setting = def->settings[i];
        answer(q, "file", strcmp(setting.key, "opFile.value") == 0 ? setting.value : NULL);
        answer(q, "function", strcmp(setting.key, "opInterface.value") == 0 ? setting.value : NULL);
    }
    if (def->column_count == 0 && def->input_count + def->output_count > 0) {
        answer(q, "error", "its tensors have no DataType");
    } else if (def->error == NULL) {
        const size_t column = plain_column(q, def);
        bool has_shape_buffer = false;
        for (size_t i = 0; i < def->input_count + def->output_count; i++) {
            answer_number(q, "dtype", tensor_at(def, i)->dtypes[column]);
            answer_number(q, "format", tensor_at(def, i)->formats[column]);
            has_shape_buffer |= tensor_at(def, i)->shape_depends_on_compute;
        }
        answer_number(q, "inputs", (int64_t)def->input_count);
        answer_number(q, "arguments",
                      (int64_t)(def->input_count + def->output_count + has_shape_buffer + 2));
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
        answer(q, "type", type);
        answer(q, "chips", list_joined(q->arena, chips, " "));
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
    return inquire((inquiry){.build = build, .library = library, .ask = ask_operator}, answer,
                   error);
}

static const host_op_def *chosen_definition(const inquiry *q) {
    return q->bridge->definition(pairs_first(q->build->host.facts, "chosen"), q->build->chip->name);
}

static void answer_macro(const inquiry *q, const char *prefix, const char *name,
                         const char *value) {
    if (value != NULL) {
        answer(q, "macro", aiv_arena_printf(q->arena, "%s%s", prefix, name));
        answer(q, "value", value);
    }
}

static void answer_tensor(const inquiry *q, const host_tensor_def *def, bool is_output,
                          toolchain_tensor tensor) {
    const host_dtype *dtype = dtype_of(q, tensor.dtype);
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
    text_add(q->arena, &text, "struct %s {\n", layout->name);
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
             "};\nstatic_assert(sizeof(%s) == %zu, \"%s has another size on the host\");\n",
             layout->name, layout->size > 0 ? layout->size : 1, layout->name);
    answer(q, "struct", layout->name);
    answer(q, "definition", text_of(text));
    answer(q, "members", text_of(members));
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
    answer(q, "registered", layout != NULL ? layout->name : NULL);
    const char *prefix = aiv_arena_printf(q->arena, "%s_", def->type);
    const char *name = NULL;
    for (size_t i = 0; (name = q->bridge->struct_registration_at(i, &layout)) != NULL; i++) {
        answer(q, "registered_for_a_key", text_starts_with(name, prefix) ? layout->name : NULL);
    }
}

bool describe_variant(toolchain_build *build, const toolchain_variant *variant, word_list *answer,
                      aiv_error *error) {
    return inquire(
        (inquiry){
            .build = build, .library = build->host.product, .ask = ask_variant, .variant = variant},
        answer, error);
}

/* NULL for a dtype that kernels have no type for. */
static const char *argument_text(const inquiry *q, const host_template_param *param,
                                 uint64_t value) {
    const template_question *question = q->question;
    const int64_t index =
        param->output >= 0 ? param->output + (int64_t)question->input_count : param->input;
    if (index >= 0 && (size_t)index < question->tensor_count) {
        const toolchain_tensor tensor = question->variant->tensors[index];
        value = !tensor.is_present                    ? value
                : param->kind == HOST_TEMPLATE_FORMAT ? (uint64_t)tensor.format
                                                      : (uint64_t)tensor.dtype;
    }
    if (param->kind == HOST_TEMPLATE_DATATYPE) {
        const host_dtype *dtype = dtype_of(q, (int64_t)value);
        return dtype != NULL ? dtype->kernel_type : NULL;
    }
    return aiv_arena_printf(q->arena, "%" PRIu64 "%s", value, value > INT64_MAX ? "U" : "");
}

static void answer_key(const inquiry *q, const host_template *declaration, uint64_t key) {
    const host_template_choice *choice = q->bridge->decode_key(declaration, key);
    word_list arguments = {0};
    int64_t kernel_type = choice->kernel_type;
    answer(q, "error", choice->error);
    for (size_t i = 0; choice->error == NULL && i < declaration->param_count; i++) {
        const host_template_param *param = &declaration->params[i];
        const char *text = argument_text(q, param, choice->arguments[i]);
        if (text == NULL) {
            answer(q, "error",
                   aiv_arena_printf(q->arena, "kernels have no type for the dtype of %s",
                                    param->name));
        }
        if (param->kind == HOST_TEMPLATE_KERNEL_TYPE) {
            kernel_type = (int64_t)choice->arguments[i];
        }
        list_add(q->arena, &arguments, text != NULL ? text : "");
    }
    answer(q, "key", aiv_arena_printf(q->arena, "%" PRIu64, key));
    answer(q, "arguments", list_joined(q->arena, arguments, ", "));
    answer(q, "tiling_struct", choice->tiling_struct != NULL ? choice->tiling_struct : "");
    answer_number(q, "kernel_type", kernel_type);
}

static void ask_template(inquiry *q) {
    const template_question *question = q->question;
    const host_template *declaration = NULL;
    for (size_t i = 0; (declaration = q->bridge->template_at(i)) != NULL &&
                       question->file != NULL && strcmp(declaration->file, question->file) != 0;) {
        i++;
    }
    if (declaration == NULL) {
        return;
    }
    answer(q, "declared", declaration->file);
    size_t count = 1;
    const uint64_t *keys = question->wants_all_keys ? q->bridge->selected_keys(declaration, &count)
                                                    : &question->variant->key;
    for (size_t i = 0; i < count; i++) {
        answer_key(q, declaration, keys[i]);
    }
}

bool describe_template(toolchain_build *build, const template_question *question, word_list *answer,
                       aiv_error *error) {
    return inquire((inquiry){.build = build,
                             .library = question->library,
                             .ask = ask_template,
                             .question = question},
                   answer, error);
}
