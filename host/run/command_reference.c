/* `reference: {command: [...]}`: a golden from another program. It gets two more arguments, a
 * folder with <input>.npy and attrs.json, and a folder in which to leave <output>.npy. */
#include "host/base/json.h"
#include "host/base/notice.h"
#include "host/base/output.h"
#include "host/process/process.h"
#include "host/process/scratch.h"
#include "host/run/trial.h"
#include "host/tensor/memory.h"

#include <string.h>
#include <unistd.h>

/* The case's operator, with the command as its reference. */
typedef struct commanded {
    aiv_operator op;
    trial *t;
} commanded;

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

static json_t *number_as_json(aiv_attr_kind kind, double number) {
    if (kind == AIV_ATTR_BOOL) {
        return json_boolean(number != 0);
    }
    return kind == AIV_ATTR_INT || kind == AIV_ATTR_INTS ? json_integer((json_int_t)number)
                                                         : aiv_json_real(number);
}

static json_t *attr_as_json(const aiv_attr_spec *spec, const aiv_attr *attr) {
    if (attr->word != NULL) {
        return json_string(attr->choice >= 0 ? spec->choices[attr->choice] : attr->word);
    }
    if (attr->count <= 1) {
        return attr->count == 0 ? json_null() : number_as_json(spec->kind, attr->number);
    }
    json_t *list = json_array();
    for (int64_t i = 0; i < attr->count; i++) {
        (void)json_array_append_new(list, number_as_json(spec->kind, attr->numbers[i]));
    }
    return list;
}

static bool write_attrs(trial *t, const char *path) {
    aiv_output output;
    if (!aiv_output_open(&output, path, &t->error)) {
        return false;
    }
    const aiv_attr_spec *specs = t->call.op->attrs;
    json_t *attrs = json_object();
    for (int32_t i = 0; specs != NULL && specs[i].name != NULL; i++) {
        (void)json_object_set_new(attrs, specs[i].name, attr_as_json(&specs[i], &t->call.attrs[i]));
    }
    (void)json_dumpf(attrs, output.stream, 0);
    json_decref(attrs);
    return aiv_output_commit(&output, &t->error);
}

static bool write_inputs(trial *t, const char *folder) {
    for (int32_t i = 0; i < AIV_MAX_TENSORS; i++) {
        if (t->call.inputs[i].present &&
            !write_input(t, file_in(t, folder, t->call.op->inputs[i].name, ".npy"),
                         &t->call.inputs[i])) {
            return false;
        }
    }
    return write_attrs(t, file_in(t, folder, "attrs", ".json"));
}

static bool read_values(trial *t, const char *path, int32_t output, double *values) {
    const aiv_tensor *form = &t->call.outputs[output];
    const char *name = strrchr(path, '/') + 1;
    aiv_tensor file = {0};
    if (access(path, F_OK) != 0) {
        return aiv_fail(
            &t->error, t->c.reference.at,
            "the reference command left no %s in the folder that its last argument names", name);
    }
    if (!aiv_tensor_file_read(path, NULL, &file, &t->error)) {
        return aiv_error_wrap(&t->error, t->c.reference.at);
    }
    const bool fits = aiv_same_shape(&file, form);
    for (int64_t i = fits ? aiv_tensor_count(form) : 0; i-- > 0;) {
        values[i] = aiv_tensor_get(&file, i);
    }
    aiv_tensor_free(&file);
    return fits ||
           aiv_fail(&t->error, t->c.reference.at,
                    "the reference command's %s has the shape %s, but the operator's output has %s",
                    name, aiv_shape_of(&file).text, aiv_shape_of(form).text);
}

static bool read_goldens(trial *t, const char *folder, const aiv_golden *goldens) {
    for (int32_t i = 0; trial_output_name(t, i) != NULL; i++) {
        if (!t->judged[i] || t->terms[i].expected != NULL) {
            continue;
        }
        const char *magnitudes = file_in(t, folder, trial_output_name(t, i), ".magnitude.npy");
        if (!read_values(t, file_in(t, folder, trial_output_name(t, i), ".npy"), i,
                         goldens[i].values) ||
            (access(magnitudes, F_OK) == 0 &&
             !read_values(t, magnitudes, i, goldens[i].magnitudes))) {
            return false;
        }
    }
    return true;
}

static bool exchange(trial *t, const char *folder, const aiv_golden *goldens) {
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
    return read_goldens(t, outputs, goldens);
}

static aiv_status run_command(const aiv_call *call, const aiv_golden *goldens) {
    trial *t = ((const commanded *)(const void *)call->op)->t;
    const char *folder = scratch_create(&t->error);
    t->command_failed = folder == NULL || !exchange(t, folder, goldens);
    scratch_remove();
    return t->command_failed ? AIV_INVALID : AIV_OK;
}

const aiv_operator *trial_with_reference(trial *t, const aiv_operator *op) {
    if (t->c.reference.command.count == 0) {
        return op;
    }
    commanded *own = AIV_NEW(t->c.arena, commanded, 1);
    memcpy(&own->op, op, (size_t)aiv_lesser(op->size, sizeof own->op));
    own->op.reference = run_command;
    own->op.reference_range = NULL;
    own->t = t;
    return &own->op;
}
