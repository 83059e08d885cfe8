/* `reference: {python: FILE}`: a golden in a Python process, which shares memory with this one. */
#include "host/base/json.h"
#include "host/run/trial.h"
#include "host/tensor/memory.h"
#include "kernels/call/lists.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct action {
    const char *name;
    const char *actor; /* for messages */
    bool sends_inputs, sends_outputs;
    bool (*take_answer)(trial *t, const json_t *answer, int data);
} action;

static bool fail(trial *t, const char *actor, const char *what) {
    const aiv_reference_spec *reference = &t->c.reference;
    aiv_error_set(&t->error, reference->at, "%s %s%s%s %s", actor, reference->python,
                  reference->function != NULL ? ":" : "",
                  reference->function != NULL ? reference->function : "", what);
    return trial_blame(t, CAUSE_GOLDEN);
}

static bool transfer(int data, int64_t offset, const aiv_tensor *tensor, bool writes) {
    const int64_t bytes = aiv_tensor_bytes(tensor);
    for (int64_t done = 0, count = 0; done < bytes; done += count) {
        char *at = (char *)tensor->data + done;
        count = writes ? pwrite(data, at, (size_t)(bytes - done), offset + done)
                       : pread(data, at, (size_t)(bytes - done), offset + done);
        if (count <= 0) {
            return false;
        }
    }
    return true;
}

static bool send_tensors(const trial *t, const action *wanted, int data) {
    const int32_t count = (wanted->sends_inputs ? t->call.inputs.count : 0) +
                          (wanted->sends_outputs ? t->call.outputs.count : 0);
    bool sent = true;
    for (int32_t i = 0; sent && i < count; i++) {
        const aiv_tensor *tensor = trial_shared_tensor(t, i);
        sent = !tensor->present || transfer(data, trial_shared_offset(t, i), tensor, true);
    }
    return sent;
}

static json_t *ask(trial *t, const action *wanted, int data, const char **failure) {
    char path[PATH_MAX];
    char folder[PATH_MAX];
    if (realpath(t->c.reference.python, path) == NULL ||
        realpath(t->c.reference.folder, folder) == NULL || data < 0 ||
        !send_tensors(t, wanted, data)) {
        *failure = aiv_arena_printf(t->c.arena, "could not be run: %s", strerror(errno));
        return NULL;
    }
    json_t *request = trial_python_request(t);
    (void)json_object_set_new(request, "action", json_string(wanted->name));
    (void)json_object_set_new(request, "file", aiv_json_text(path));
    (void)json_object_set_new(request, "folder", aiv_json_text(folder));
    /* The session keeps the time, so that a golden's hang is not taken for the kernel's. */
    trial_enter(t, PHASE_REFERENCE);
    const python_call call = {path, request, data, t->runner->watch->limit};
    watch_enter(t->runner->watch, PHASE_REFERENCE, 0);
    json_t *answer = python_session_call(&t->runner->python, t->c.arena, call, failure);
    trial_enter(t, PHASE_LOAD);
    json_decref(request);
    return answer;
}

static bool perform(trial *t, const action *wanted) {
    const char *failure = NULL;
    const int data = memfd_create("tensors", MFD_CLOEXEC);
    json_t *answer = ask(t, wanted, data, &failure);
    const bool done =
        answer != NULL ? wanted->take_answer(t, answer, data) : fail(t, wanted->actor, failure);
    json_decref(answer);
    (void)close(data);
    return done;
}

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

static bool has_own_rule(const aiv_case *c) {
    bool found = c->has_tolerance || (c->standard != NULL && strcmp(c->standard, "spec") != 0);
    for (size_t i = 0; !c->ttk_row && i < c->expected.count; i++) {
        found = found || c->expected.items[i].has_rule;
    }
    return found;
}

static bool take_description(trial *t, const json_t *answer, int data) {
    (void)data;
    t->has_input_hook = json_is_true(json_object_get(answer, "has_hook"));
    for (int dtype = 0; dtype < AIV_DTYPE_COUNT; dtype++) {
        const json_t *entry =
            json_object_get(json_object_get(answer, "standards"), aiv_dtype_name((aiv_dtype)dtype));
        t->spec_standards[dtype] =
            (trial_standard){aiv_arena_printf(t->c.arena, "%s", text_at(entry, "standard")),
                             json_number_value(json_object_get(entry, "threshold"))};
    }
    if (text_at(answer, "misplaced")[0] != '\0') {
        result_warn(t->result,
                    "the golden's parameters are in another order than the inputs, so it takes %s",
                    text_at(answer, "misplaced"));
    }
    t->has_compare_hooks = json_is_true(json_object_get(answer, "has_own_comparison"));
    if (t->has_compare_hooks && has_own_rule(&t->c)) {
        t->has_compare_hooks = false;
        result_warn(t->result, "the case's rule replaces the golden's compare and pre_compare");
    }
    return true;
}

static bool receive(trial *t, const json_t *entry, int data, const aiv_tensor *tensor) {
    return transfer(data, json_integer_value(json_object_get(entry, "offset")), tensor, false) ||
           fail(t, "the golden", "left its results incomplete");
}

static bool take_inputs(trial *t, const json_t *answer, int data) {
    bool taken = true;
    for (int32_t i = 0; taken && i < t->call.inputs.count; i++) {
        const aiv_tensor *input = &t->call.inputs.items[i].tensor;
        const json_t *entry = json_array_get(json_object_get(answer, "tensors"), (size_t)i);
        taken = !input->present || receive(t, entry, data, input);
    }
    return taken;
}

static bool take_golden(trial *t, const json_t *entry, int data, aiv_tensor *golden) {
    const json_t *shape = json_object_get(entry, "shape");
    if (json_array_size(shape) > AIV_MAX_RANK ||
        !aiv_dtype_parse(text_at(entry, "dtype"), &golden->dtype)) {
        return fail(t, "the golden", "returned an array with too many axes");
    }
    golden->present = true;
    golden->rank = (int32_t)json_array_size(shape);
    for (int32_t axis = 0; axis < golden->rank; axis++) {
        golden->shape[axis] = json_integer_value(json_array_get(shape, (size_t)axis));
    }
    return aiv_tensor_allocate(golden, &t->error) && receive(t, entry, data, golden);
}

static bool take_goldens(trial *t, const json_t *answer, int data) {
    bool taken = true;
    for (int32_t i = 0; taken && i < t->call.outputs.count; i++) {
        const json_t *entry = json_array_get(json_object_get(answer, "tensors"), (size_t)i);
        const json_t *actual = json_array_get(json_object_get(answer, "actual"), (size_t)i);
        taken = (!json_is_object(entry) || take_golden(t, entry, data, &t->goldens[i].values)) &&
                (!json_is_object(actual) || take_golden(t, actual, data, &t->goldens[i].actual));
    }
    if (json_object_get(answer, "complaint") != NULL) {
        t->complaint = aiv_arena_printf(t->c.arena, "%s", text_at(answer, "complaint"));
    }
    return taken;
}

/* Values that a case spells out are not for a hook to replace; TTK's const inputs are. */
static bool has_fixed_inputs(const aiv_case *c) {
    bool found = false;
    for (size_t i = 0; i < c->inputs.count; i++) {
        const aiv_source source = c->inputs.items[i].source;
        const bool is_listed = source == AIV_SOURCE_VALUES || source == AIV_SOURCE_BITS;
        found = found || source == AIV_SOURCE_FILE || (is_listed && !c->ttk_row);
    }
    return found;
}

static bool host_reads_any(const op_definition *op) {
    bool found = false;
    for (const op_param *input = op->inputs; input->name != NULL; input++) {
        found = found || input->host_reads_data;
    }
    return found;
}

bool trial_open_python(trial *t) {
    static const action describe = {"describe", "the golden", false, false, take_description};
    if (!trial_has_ttk_golden(t) ||
        (t->runner->settings->mode == RUN_TILE && !host_reads_any(t->call.op))) {
        return true;
    }
    const bool described = perform(t, &describe);
    t->has_input_hook = t->has_input_hook && !has_fixed_inputs(&t->c);
    return described;
}

bool trial_run_input_hook(trial *t) {
    static const action customize = {"customize", "the input hook of the golden", true, false,
                                     take_inputs};
    return !t->has_input_hook || perform(t, &customize);
}

bool trial_run_python(trial *t) {
    static const action compute = {"compute", "the golden", true, false, take_goldens};
    static const action compare = {"compare", "the golden", true, true, take_goldens};
    return perform(t, t->has_compare_hooks ? &compare : &compute);
}
