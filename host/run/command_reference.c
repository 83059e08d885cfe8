/* `reference: {command: [...]}`: a golden from another program. It gets two more arguments, a
 * folder with <input>.npy and attrs.json, and a folder in which to leave <output>.npy. */
#include "host/base/json.h"
#include "host/base/notice.h"
#include "host/base/output.h"
#include "host/process/process.h"
#include "host/process/scratch.h"
#include "host/run/trial.h"
#include "host/tensor/convert.h"
#include "host/tensor/memory.h"

#include <string.h>
#include <unistd.h>

static const char *file_in(const trial *t, const char *folder, const char *name,
                           const char *ending) {
    return aiv_arena_printf(t->c.arena, "%s/%s%s", folder, name, ending);
}

static bool write_input(trial *t, const char *path, const aiv_tensor *input) {
    if (input->dtype != AIV_BFLOAT16) {
        return aiv_tensor_file_write(path, input, &t->error);
    }
    /* NumPy cannot compute on bfloat16, and float32 holds it exactly. */
    aiv_tensor wide = aiv_tensor_like(input);
    wide.dtype = AIV_FLOAT32;
    if (!aiv_tensor_allocate(&wide, &t->error)) {
        return false;
    }
    for (int64_t i = aiv_tensor_count(input); i-- > 0;) {
        aiv_store(AIV_FLOAT32, wide.data, i, aiv_tensor_get(input, i));
    }
    const bool written = aiv_tensor_file_write(path, &wide, &t->error);
    aiv_tensor_free(&wide);
    return written;
}

static json_t *number_as_json(op_attr_kind kind, const op_attr *attr, size_t index) {
    if (kind == OP_ATTR_BOOL) {
        return json_boolean(attr->numbers[index] != 0);
    }
    return kind == OP_ATTR_FLOAT ? aiv_json_real(attr->numbers[index])
                                 : json_integer(attr->integers[index]);
}

static json_t *list_as_json(op_attr_kind kind, const op_attr *attr, size_t first, size_t count) {
    json_t *list = json_array();
    for (size_t i = first; i < first + count; i++) {
        (void)json_array_append_new(list, number_as_json(kind, attr, i));
    }
    return list;
}

static json_t *attr_as_json(op_attr_kind kind, const op_attr *attr) {
    if (attr->word != NULL) {
        return json_string(attr->word);
    }
    if (!attr->is_list) {
        return attr->count == 0 ? json_null() : number_as_json(kind, attr, 0);
    }
    if (kind != OP_ATTR_INT_ROWS) {
        return list_as_json(kind, attr, 0, attr->count);
    }
    json_t *rows = json_array();
    for (size_t row = 0, first = 0; row < attr->row_count; first += attr->row_sizes[row++]) {
        (void)json_array_append_new(rows, list_as_json(kind, attr, first, attr->row_sizes[row]));
    }
    return rows;
}

json_t *trial_attrs_as_json(const trial *t) {
    const op_attr_spec *specs = t->call.op->attrs;
    json_t *attrs = json_object();
    for (int32_t i = 0; specs[i].name != NULL; i++) {
        (void)json_object_set_new(attrs, specs[i].name,
                                  attr_as_json(specs[i].kind, &t->call.attrs[i]));
    }
    return attrs;
}

static bool write_attrs(trial *t, const char *path) {
    aiv_output output;
    if (!aiv_output_open(&output, path, &t->error)) {
        return false;
    }
    json_t *attrs = trial_attrs_as_json(t);
    (void)json_dumpf(attrs, output.stream, 0);
    json_decref(attrs);
    return aiv_output_commit(&output, &t->error);
}

static bool write_inputs(trial *t, const char *folder) {
    for (int32_t i = 0; i < t->call.inputs.count; i++) {
        const op_tensor *input = &t->call.inputs.items[i];
        if (input->tensor.present &&
            !write_input(t, file_in(t, folder, input->name, ".npy"), &input->tensor)) {
            return false;
        }
    }
    return write_attrs(t, file_in(t, folder, "attrs", ".json"));
}

/* The file must have the shape of `form`, if that is not NULL. */
static bool read_golden(trial *t, const char *path, const aiv_tensor *form, aiv_tensor *golden) {
    const char *name = strrchr(path, '/') + 1;
    if (access(path, F_OK) != 0) {
        return aiv_fail(
            &t->error, t->c.reference.at,
            "the reference command left no %s in the folder that its last argument names", name);
    }
    if (!aiv_tensor_file_read(path, NULL, golden, &t->error)) {
        return aiv_error_wrap(&t->error, t->c.reference.at);
    }
    return form == NULL || aiv_same_shape(golden, form) ||
           aiv_fail(&t->error, t->c.reference.at,
                    "the reference command's %s has the shape %s, but the operator's output has %s",
                    name, aiv_shape_of(golden).text, aiv_shape_of(form).text);
}

static bool widen(trial *t, aiv_tensor *golden) {
    return aiv_tensor_convert(golden, AIV_FLOAT64, &t->error) ||
           aiv_error_wrap(&t->error, t->c.reference.at);
}

/* Floating values count as exact, whatever their dtype, and integers stay integers. */
static bool read_goldens(trial *t, const char *folder, const op_tensor *output,
                         trial_golden *golden) {
    const char *magnitudes = file_in(t, folder, output->name, ".magnitude.npy");
    return read_golden(t, file_in(t, folder, output->name, ".npy"),
                       output->shape_is_computed ? NULL : &output->tensor, &golden->values) &&
           (!aiv_dtype_is_float(golden->values.dtype) || widen(t, &golden->values)) &&
           (access(magnitudes, F_OK) != 0 ||
            (read_golden(t, magnitudes, &golden->values, &golden->magnitudes) &&
             widen(t, &golden->magnitudes)));
}

static bool exchange(trial *t, const char *folder) {
    const char *inputs = file_in(t, folder, "inputs", "");
    const char *outputs = file_in(t, folder, "outputs", "");
    if (!aiv_make_folders(inputs, &t->error) || !aiv_make_folders(outputs, &t->error) ||
        !write_inputs(t, inputs)) {
        return false;
    }
    aiv_strings words = t->c.reference.command;
    words_add(t->c.arena, &words, inputs);
    words_add(t->c.arena, &words, outputs);
    const process_result result = process_run(t->c.arena, words.items, t->c.reference.folder);
    if (result.failure != NULL) {
        /* The end of a traceback is the part that names the cause. */
        const size_t shown = (size_t)aiv_lesser((int64_t)result.size, sizeof t->error.message / 2);
        return aiv_fail(&t->error, t->c.reference.at, "the reference command '%s' %s\n%s",
                        words.items[0], result.failure, result.output + result.size - shown);
    }
    aiv_notice_bytes(result.output, result.size);
    for (int32_t i = 0; i < t->call.outputs.count; i++) {
        if (trial_waits_for_reference(&t->outputs[i]) &&
            !read_goldens(t, outputs, &t->call.outputs.items[i], &t->goldens[i])) {
            return false;
        }
    }
    return true;
}

bool trial_run_command(trial *t) {
    const char *folder = scratch_create(&t->error);
    const bool ran = folder != NULL && exchange(t, folder);
    scratch_remove();
    return ran;
}
