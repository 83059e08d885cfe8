/* From a tiling key to the template arguments of the entry. */
#include "host/toolchain/inquiry.h"

#include <inttypes.h>
#include <string.h>

/* NULL for a dtype that kernels have no type for. */
static const char *argument_text(const inquiry *q, const host_template_param *param,
                                 uint64_t value) {
    const template_question *question = q->question;
    const int64_t index =
        param->output >= 0 ? param->output + (int64_t)question->input_count : param->input;
    const bool is_shown = question->scope == KEYS_AS_DECLARED;
    if (!is_shown && index >= 0 && (size_t)index < question->tensor_count) {
        const toolchain_tensor tensor = question->variant->tensors[index];
        value = !tensor.is_present                    ? value
                : param->kind == HOST_TEMPLATE_FORMAT ? (uint64_t)tensor.format
                                                      : (uint64_t)tensor.dtype;
    }
    if (param->kind == HOST_TEMPLATE_DATATYPE) {
        const host_dtype *dtype = inquiry_dtype(q, (int64_t)value);
        const char *type = dtype != NULL ? dtype->kernel_type : NULL;
        if (type != NULL || !is_shown) {
            return type;
        }
    }
    return aiv_arena_printf(q->arena, "%" PRIu64 "%s", value, value > INT64_MAX ? "U" : "");
}

static void answer_key(const inquiry *q, const host_template *declaration, uint64_t key) {
    const host_template_choice *choice = q->bridge->decode_key(declaration, key);
    word_list arguments = {0};
    int64_t kernel_type = choice->kernel_type;
    inquiry_answer(q, "error", choice->error);
    for (size_t i = 0; choice->error == NULL && i < declaration->param_count; i++) {
        const host_template_param *param = &declaration->params[i];
        const char *text = argument_text(q, param, choice->arguments[i]);
        if (text == NULL) {
            inquiry_answer(q, "error",
                           aiv_arena_printf(q->arena, "kernels have no type for the dtype of %s",
                                            param->name));
        }
        if (param->kind == HOST_TEMPLATE_KERNEL_TYPE) {
            kernel_type = (int64_t)choice->arguments[i];
        }
        list_add(q->arena, &arguments, text != NULL ? text : "");
    }
    inquiry_answer(q, "key", aiv_arena_printf(q->arena, "%" PRIu64, key));
    inquiry_answer(q, "arguments", list_joined(q->arena, arguments, ", "));
    inquiry_answer(q, "tiling_struct", choice->tiling_struct != NULL ? choice->tiling_struct : "");
    inquiry_answer_number(q, "kernel_type", kernel_type);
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
    inquiry_answer(q, "declared", declaration->file);
    size_t count = 1;
    const uint64_t *keys = question->scope != KEY_OF_VARIANT
                               ? q->bridge->selected_keys(declaration, &count)
                               : &question->variant->key;
    if (count == 0) { /* decoding any key tells what is wrong with the selection */
        inquiry_answer(q, "error", q->bridge->decode_key(declaration, 0)->error);
    }
    for (size_t i = 0; i < count; i++) {
        answer_key(q, declaration, keys[i]);
    }
}

bool describe_template(toolchain_build *build, const template_question *question, word_list *answer,
                       aiv_error *error) {
    return inquiry_run((inquiry){.build = build,
                                 .library = question->library,
                                 .ask = ask_template,
                                 .question = question},
                       answer, error);
}
