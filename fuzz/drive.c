#include "fuzz/drive.h"

#include "host/tensor/memory.h"
#include "kernels/call/c_op.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_CASES = 16, MOST_ELEMENTS = 2048 };

const char *fuzz_file_with(const void *bytes, size_t size) {
    static int descriptor = -1;
    static char path[64];
    if (descriptor < 0) {
        descriptor = memfd_create("input", 0);
        (void)snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    }
    if (ftruncate(descriptor, 0) != 0 || pwrite(descriptor, bytes, size, 0) != (ssize_t)size) {
        abort();
    }
    return path;
}

static void fill_if_small(const aiv_case *c, const aiv_tensor_spec *spec, aiv_tensor tensor) {
    aiv_error error;
    if (aiv_tensor_count(&tensor) <= MOST_ELEMENTS && aiv_tensor_allocate(&tensor, &error)) {
        (void)aiv_case_fill(c, spec, &tensor, &error);
        aiv_tensor_free(&tensor);
    }
}

static void make_tensors(const aiv_case *c, const op_call *call) {
    static const aiv_tensor output = {
        .present = true, .dtype = AIV_FLOAT16, .rank = 1, .shape = {3}};
    aiv_error error;
    for (size_t i = 0; i < c->inputs.count; ++i) {
        const aiv_tensor_spec *spec = &c->inputs.items[i];
        fill_if_small(c, spec, call->inputs.items[spec->index].tensor);
    }
    for (size_t i = 0; i < c->expected.count; ++i) {
        aiv_tensor expected;
        if (aiv_case_describe_expected(&c->expected.items[i], &output, &expected, &error)) {
            fill_if_small(c, &c->expected.items[i], expected);
        }
    }
}

static void bind_and_make(aiv_case *c) {
    aiv_error error;
    op_call call;
    const aiv_operator *op = c->skip == NULL ? aiv_case_builtin(c, &error) : NULL;
    if (op != NULL && aiv_case_bind(c, c_op_define(aiv_case_pool(c), op), &call, &error)) {
        make_tensors(c, &call);
    }
}

bool fuzz_cases(const char *name, const void *bytes, size_t size, const aiv_overrides *overrides,
                void (*inspect)(const aiv_case *c)) {
    if (memchr(bytes, '/', size) != NULL) {
        return false; /* keeps the cases' paths inside the working folder */
    }
    aiv_error error;
    aiv_case_file *file = aiv_case_file_parse(name, bytes, size, overrides, &error);
    aiv_case_entry entry;
    for (int i = 0; file != NULL && i < MOST_CASES && aiv_case_file_next(file, &entry); ++i) {
        aiv_case c;
        error.message[0] = '\0';
        if (aiv_case_file_load(file, &c, &error)) {
            inspect(&c);
            bind_and_make(&c);
        } else if (error.message[0] == '\0') {
            abort(); /* a refusal must say why */
        }
    }
    const bool is_profile = file != NULL && aiv_case_file_is_profile(file);
    aiv_case_file_close(file);
    return is_profile;
}
