#include "host/case/case.h"

#include "host/base/path.h"
#include "host/tensor/convert.h"
#include "host/tensor/memory.h"
#include "host/yaml/fields.h"
#include "host/yaml/scalar.h"
#include "vector_isa/numerics/formats.h"
#include "vector_isa/numerics/fp_env.h"

#include <errno.h>
#include <math.h>
#include <string.h>

/* What the case says, and where no .npy header can say it, what the output does. */
static aiv_tensor_hint hint_for(const aiv_tensor_spec *spec, const aiv_tensor *output) {
    const bool is_file = spec->source == AIV_SOURCE_FILE;
    if (output == NULL || (is_file && !aiv_path_has_extension(spec->path, ".bin"))) {
        return spec->hint;
    }
    aiv_tensor_hint hint = {true, true, spec->hint.has_shape ? spec->hint.tensor : *output};
    hint.tensor.dtype = spec->hint.has_dtype ? spec->hint.tensor.dtype : output->dtype;
    return hint;
}

/* `output` is NULL for an input. */
static bool describe(const aiv_tensor_spec *spec, const aiv_tensor *output, aiv_tensor *tensor,
                     aiv_error *error) {
    const aiv_tensor_hint hint = hint_for(spec, output);
    if (spec->source == AIV_SOURCE_FILE) {
        return aiv_tensor_file_describe(spec->path, &hint, tensor, error) ||
               aiv_error_wrap(error, spec->data->at);
    }
    *tensor = aiv_tensor_like(&hint.tensor);
    tensor->present = true;
    tensor->dtype = hint.has_dtype ? hint.tensor.dtype : AIV_FLOAT32;
    return hint.has_shape || aiv_fail(error, spec->at, "'%s' needs a shape", spec->name);
}

bool aiv_case_describe_input(const aiv_tensor_spec *spec, aiv_tensor *input, aiv_error *error) {
    return describe(spec, NULL, input, error);
}

bool aiv_case_describe_expected(const aiv_tensor_spec *spec, const aiv_tensor *output,
                                aiv_tensor *expected, aiv_error *error) {
    return describe(spec, output, expected, error);
}

static double count_elements(aiv_tensor_specs specs) {
    double count = 0;
    for (size_t i = 0; i < specs.count; ++i) {
        const aiv_tensor_spec *spec = &specs.items[i];
        aiv_tensor tensor;
        aiv_error unused;
        if ((spec->hint.has_shape || spec->source == AIV_SOURCE_FILE) &&
            describe(spec, NULL, &tensor, &unused)) {
            count += (double)aiv_tensor_count(&tensor);
        }
    }
    return count;
}

double aiv_case_element_count(const aiv_case *c) {
    return count_elements(c->inputs) +
           fmax(count_elements(c->outputs), count_elements(c->expected));
}

bool aiv_case_is_empty(const aiv_case *c) {
    const bool has_outputs = c->outputs.count + c->expected.count > 0;
    return has_outputs && c->ttk_row ? count_elements(c->outputs) + count_elements(c->expected) == 0
                                     : aiv_case_element_count(c) == 0;
}

/* Bits may be written as a signed or an unsigned number. */
static bool store_whole(const aiv_node *node, bool is_bits, const aiv_tensor *tensor, int64_t index,
                        aiv_error *error) {
    const aiv_wide half = (aiv_wide)1 << (aiv_dtype_bits(tensor->dtype) - 1);
    const bool is_signed = aiv_dtype_is_signed_integer(tensor->dtype);
    const aiv_wide greatest = is_bits ? 2 * half - 1 : (aiv_wide)aiv_exact_greatest(tensor->dtype);
    aiv_wide value = 0;
    bool flag = false;
    if (!is_bits && aiv_parse_bool(node->text, &flag)) {
        value = flag;
    } else if (!aiv_parse_integer(node->text, &value) ||
               value < (is_bits || is_signed ? -half : 0) || value > greatest) {
        return aiv_fail(error, node->at, "'%s' does not fit %s%s", node->text,
                        is_bits ? "the bits of " : "", aiv_dtype_name(tensor->dtype));
    }
    aiv_write_element(tensor->dtype, tensor->data, index, (uint64_t)value);
    return true;
}

static bool store_complex(const aiv_node *node, const aiv_tensor *tensor, int64_t index,
                          aiv_error *error) {
    double parts[2];
    if (!aiv_parse_complex(node->text, parts)) {
        return aiv_fail(error, node->at, "'%s' is not a complex number such as 1.5-2j", node->text);
    }
    aiv_store(aiv_dtype_part(tensor->dtype), tensor->data, 2 * index, parts[0]);
    aiv_store(aiv_dtype_part(tensor->dtype), tensor->data, 2 * index + 1, parts[1]);
    return true;
}

static bool store_listed(const aiv_node *node, bool is_bits, const aiv_tensor *tensor,
                         int64_t *next, aiv_error *error) {
    for (size_t i = 0; i < node->count; ++i) {
        if (!store_listed(node->items[i], is_bits, tensor, next, error)) {
            return false;
        }
    }
    if (node->kind != AIV_NODE_SCALAR) {
        return true;
    }
    if (!is_bits && aiv_dtype_is_complex(tensor->dtype)) {
        return store_complex(node, tensor, (*next)++, error);
    }
    if (is_bits || !aiv_dtype_is_float(tensor->dtype)) {
        return store_whole(node, is_bits, tensor, (*next)++, error);
    }
    double value = 0;
    if (!aiv_read_number(node, "each value", &value, error)) {
        return false;
    }
    aiv_store(tensor->dtype, tensor->data, (*next)++, value);
    return true;
}

static bool fill_constant(const aiv_tensor_spec *spec, const aiv_tensor *tensor, aiv_error *error) {
    const int64_t total = aiv_tensor_bytes(tensor);
    int64_t next = 0;
    if (total > 0 && !store_listed(spec->data, false, tensor, &next, error)) {
        return false;
    }
    if (aiv_dtype_bits(tensor->dtype) == 4 && total > 0) {
        aiv_write_element(tensor->dtype, tensor->data, 1,
                          aiv_read_element(tensor->dtype, tensor->data, 0));
    }
    for (int64_t filled = aiv_dtype_bytes(tensor->dtype); filled < total; filled *= 2) {
        memcpy((char *)tensor->data + filled, tensor->data,
               (size_t)aiv_lesser(filled, total - filled));
    }
    return true;
}

static bool check_range(const aiv_tensor_spec *spec, aiv_dtype dtype, aiv_error *error) {
    const bool whole = spec->distribution == AIV_UNIFORM && !aiv_dtype_is_float(dtype);
    const long double low = whole ? ceill(spec->a) : spec->a;
    return spec->distribution == AIV_NORMAL ||
           (low <= spec->b && low <= aiv_exact_greatest(dtype) &&
            spec->b >= aiv_dtype_least(dtype)) ||
           aiv_fail(error, spec->data->at, "the range [%Lg, %Lg] holds no finite %s value", spec->a,
                    spec->b, aiv_dtype_name(dtype));
}

static bool fill(const aiv_tensor_spec *spec, aiv_stream stream, aiv_tensor *tensor,
                 aiv_error *error) {
    int64_t next = 0;
    if (spec->source == AIV_SOURCE_CONSTANT) {
        return fill_constant(spec, tensor, error);
    }
    if (spec->source != AIV_SOURCE_GENERATED) {
        return store_listed(spec->data, spec->source == AIV_SOURCE_BITS, tensor, &next, error);
    }
    aiv_tensor parts = aiv_tensor_parts(tensor);
    if (!check_range(spec, parts.dtype, error)) {
        return false;
    }
    aiv_generate(&parts, stream, spec->distribution, spec->a, spec->b);
    return true;
}

bool aiv_case_fill(const aiv_case *c, const aiv_tensor_spec *spec, aiv_tensor *tensor,
                   aiv_error *error) {
    if (spec->source == AIV_SOURCE_NONE) {
        return aiv_tensor_count(tensor) == 0 ||
               aiv_fail(error, spec->at,
                        "input '%s' has no values; give it one of file, values, bits, constant, "
                        "uniform, log_uniform or normal",
                        spec->name);
    }
    if (spec->source == AIV_SOURCE_SHARED) {
        return shared_read(spec->place, tensor->data, aiv_tensor_bytes(tensor)) ||
               aiv_fail(error, spec->at, "cannot read '%s': %s", spec->name, strerror(errno));
    }
    const aiv_stream stream = {c->seed, spec->name};
    const fenv_t callers = aiv_fp_env_enter();
    const bool filled = spec->source == AIV_SOURCE_FILE
                            ? aiv_tensor_file_fill(spec->path, tensor, error) ||
                                  aiv_error_wrap(error, spec->data->at)
                            : fill(spec, stream, tensor, error);
    aiv_fp_env_leave(&callers);
    aiv_tensor parts = aiv_tensor_parts(tensor);
    if (filled) {
        aiv_plant(&parts, stream, spec->planted, spec->planted_count);
    }
    if (filled && spec->specials) {
        aiv_plant_specials(&parts, stream);
    }
    return filled;
}
